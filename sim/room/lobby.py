"""What is settled before a game starts: which game, with which options, and who sits where."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import say
from tada.sim.games import GAMES
from tada.sim.room import requests as r
from tada.sim.room.master import master_of
from tada.sim.room.seating import Seating
from tada.sim.turns import Json, Match, Seat

USUAL_BOTS = {"circus": "novice", "leo": "forgetful"}


class Lobby:
    def __init__(self, game: str, setups: Mapping[str, Json], seed: int | None = None) -> None:
        """`setups` has a whole set-up for each game that can be chosen. The `seed` is for the first game only."""
        self.game = game
        self.setups = {name: dict(setup) for name, setup in setups.items()}
        self.seed = seed
        self.setups[game] = master_of(game).completed(self.setups[game])

    @property
    def options(self) -> dict[str, Json]:
        hidden = master_of(self.game).hidden_setup
        return {key: value for key, value in self.setups[self.game].items() if key not in hidden}

    def offer(self, setups: Mapping[str, Json]) -> None:
        """Let these games be chosen too. One that can be already keeps its set-up."""
        self.setups = {name: dict(setup) for name, setup in setups.items()} | self.setups

    def may_start(self, seating: Seating) -> bool:
        chairs = seating.chairs
        return len(chairs) in GAMES[self.game].seat_counts and not any(chair.is_free for chair in chairs)

    def change(self, request: r.Configure | r.AddSeat | r.ChangeBot, seating: Seating) -> None:
        match request:
            case r.Configure(game, options):
                self._configure(game, options, seating)
            case r.AddSeat(name, bot):
                seating.add(Seat(name, bot and self._known(bot)))
            case r.ChangeBot(seat, bot):
                seating.change_bot(seat, self._known(bot))

    def _known(self, bot: str) -> str:
        if bot not in GAMES[self.game].bots:
            raise BadInput(unknown(say("bot"), bot, GAMES[self.game].bots), place="bot")
        return bot

    def _configure(self, game: str, options: Mapping[str, Json], seating: Seating) -> None:
        if game not in self.setups:
            raise BadInput(unknown(say("game"), game, self.setups), place="game")
        master = master_of(game)
        setup = master.completed(self.setups[game])
        options = {key: master.expanded(key, value) for key, value in options.items()}
        for key, value in options.items():
            if key not in setup or key in master.hidden_setup:
                raise BadInput(unknown(say("key"), key, setup.keys() - master.hidden_setup), place="options")
            if type(value) is not type(setup[key]):
                cause = say("expected {choices}, not {value}", choices=type(setup[key]).__name__, value=quoted(value))
                raise BadInput(cause, place=key)
        self.game = game
        self.setups[game] = master.completed(setup | options)
        for seat, chair in enumerate(seating.chairs):
            if chair.seat.bot and chair.seat.bot not in GAMES[game].bots:
                seating.change_bot(seat, USUAL_BOTS[game])

    def pass_the_start(self, seats: int) -> None:
        """The next game is started by the next seat."""
        setup = self.setups[self.game]
        first = master_of(self.game).first_key
        setup[first] = (setup.get(first, 0) + 1) % seats

    def new_match(self, seating: Seating) -> Match[Any, Any]:
        seats = [c.seat for c in seating.chairs]
        setup = dict(self.setups[self.game])
        first = master_of(self.game).first_key
        setup[first] = setup.get(first, 0) % max(1, len(seats))
        if len(setup.get("rings", seats)) != len(seats):
            setup["rings"] = []
        match = Match(GAMES[self.game], seats, setup, self.seed)
        self.seed = None
        return match

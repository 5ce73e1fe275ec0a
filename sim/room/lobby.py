"""What is settled before a game starts: which game, with which options, and who sits where."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import say
from tada.sim.room import requests as r
from tada.sim.room.entry import Entries, GameEntry
from tada.sim.room.seating import Seating
from tada.sim.turns import Json, Match, Seat


class Lobby:
    def __init__(self, entries: Entries, game: str, setups: Mapping[str, Json], seed: int | None = None) -> None:
        """`setups` has a whole set-up for each game that can be chosen. The `seed` is for the first game only."""
        self.entries = entries
        self.game = game
        self.setups = {name: dict(setup) for name, setup in setups.items()}
        self.seed = seed
        self.setups[game] = self.entry.options.completed(self.setups[game])

    @property
    def entry(self) -> GameEntry:
        return self.entries[self.game]

    @property
    def options(self) -> dict[str, Json]:
        hidden = self.entry.options.hidden
        return {key: value for key, value in self.setups[self.game].items() if key not in hidden}

    def offer(self, setups: Mapping[str, Json]) -> None:
        """Let these games be chosen too. One that can be already keeps its set-up."""
        self.setups = {name: dict(setup) for name, setup in setups.items()} | self.setups

    def may_start(self, seating: Seating) -> bool:
        chairs = seating.chairs
        return len(chairs) in self.entry.rules.seat_counts and not any(chair.is_free for chair in chairs)

    def change(self, request: r.Configure | r.AddSeat | r.ChangeBot, seating: Seating) -> None:
        match request:
            case r.Configure(game, options):
                self._configure(game, options, seating)
            case r.AddSeat(name, bot):
                seating.add(Seat(name, bot and self._known(bot)))
            case r.ChangeBot(seat, bot):
                seating.change_bot(seat, self._known(bot))

    def _known(self, bot: str) -> str:
        if bot not in self.entry.rules.bots:
            raise BadInput(unknown(say("bot"), bot, self.entry.rules.bots), place="bot")
        return bot

    def _configure(self, game: str, options: Mapping[str, Json], seating: Seating) -> None:
        if game not in self.setups:
            raise BadInput(unknown(say("game"), game, self.setups), place="game")
        rules = self.entries[game].options
        setup = rules.completed(self.setups[game])
        options = {key: rules.expanded(key, value) for key, value in options.items()}
        for key, value in options.items():
            if key not in setup or key in rules.hidden:
                raise BadInput(unknown(say("key"), key, setup.keys() - rules.hidden), place="options")
            if type(value) is not type(setup[key]):
                cause = say("expected {choices}, not {value}", choices=type(setup[key]).__name__, value=quoted(value))
                raise BadInput(cause, place=key)
        self.game = game
        self.setups[game] = rules.completed(setup | options)
        for seat, chair in enumerate(seating.chairs):
            if chair.seat.bot and chair.seat.bot not in self.entry.rules.bots:
                seating.change_bot(seat, self.entry.usual_bot)

    def pass_the_start(self, seats: int) -> None:
        """The next game is started by the next seat."""
        setup = self.setups[self.game]
        first = self.entry.options.first_key
        setup[first] = (setup.get(first, 0) + 1) % seats

    def new_match(self, seating: Seating) -> Match[Any, Any]:
        seats = [c.seat for c in seating.chairs]
        setup = dict(self.setups[self.game])
        first = self.entry.options.first_key
        setup[first] = setup.get(first, 0) % max(1, len(seats))
        setup = self.entry.options.for_seats(setup, len(seats))
        match = Match(self.entry.rules, seats, setup, self.seed)
        self.seed = None
        return match

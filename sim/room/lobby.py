"""What is settled before a game starts: which game, with which options, and who sits where."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, assert_never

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

    def offer_every_game(self, setups: Mapping[str, Json]) -> None:
        """One that cannot be chosen yet gets its set-up from `setups`, or else its usual one."""
        for name, entry in self.entries.items():
            if name not in self.setups:
                self.setups[name] = dict(setups[name] if name in setups else entry.options.usual())
        self.setups = {name: self.setups[name] for name in self.entries}

    def may_start(self, seating: Seating) -> bool:
        seats = seating.seats
        return len(seats) in self.entry.rules.seat_counts and not any(seat.is_open for seat in seats)

    def change(self, request: r.Configure | r.AddSeat | r.ChangeBot, seating: Seating) -> None:
        match request:
            case r.Configure(game, options):
                self._configure(game, options, seating)
            case r.AddSeat(name, bot, face):
                seating.add(Seat(name, self._known(bot) if bot else None, face=face))
            case r.ChangeBot(seat, bot):
                seating.change_bot(seating.seat(seat), self._known(bot))
            case _:
                assert_never(request)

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
        self.setups[game] = rules.completed(setup | options)
        self.game = game
        for seat in seating.seats:
            if seat.seat.bot and seat.seat.bot not in self.entry.rules.bots:
                seating.change_bot(seat, self.entry.usual_bot)

    def pass_the_start(self, seats: int) -> None:
        """The next game is started by the next seat."""
        setup = self.setups[self.game]
        first = self.entry.options.first_key
        setup[first] = (setup.get(first, 0) + 1) % max(1, seats)

    def new_match(self, seating: Seating) -> Match[Any, Any]:
        seats = [seat.seat for seat in seating.seats]
        setup = dict(self.setups[self.game])
        first = self.entry.options.first_key
        setup[first] = setup.get(first, 0) % max(1, len(seats))
        setup = self.entry.options.for_seats(setup, len(seats))
        match = Match(self.entry.rules, seats, setup, self.seed)
        self.seed = None
        return match

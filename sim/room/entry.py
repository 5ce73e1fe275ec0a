"""All that a room and its clients know of a game. `sim/games.py` has the entry of each."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from tada.sim.room.driver import GameDriver
from tada.sim.room.reports import GameReport
from tada.sim.room.requests import GameRequest
from tada.sim.turns import Json
from tada.sim.turns.game import AnyGame

Send = Callable[[GameRequest], None]


class GameOptions:
    """How a lobby treats a game's set-up. Each key of the set-up is an option, unless it is `hidden`."""

    first_key: ClassVar[str] = "first"  # the option that says which seat starts
    hidden: ClassVar[tuple[str, ...]] = ()

    def usual(self) -> Json:
        """The set-up that a lobby offers when it was given none."""
        return {self.first_key: 0}

    def completed(self, setup: Json) -> Json:
        """A set-up with every option that can be chosen, as it will be saved. A bad one raises `BadInput`."""
        return setup

    def expanded(self, key: str, value: Json) -> Json:
        """An option that a client gave in short, in full."""
        return value

    def for_seats(self, setup: Json, count: int) -> Json:
        """The set-up with which a game of `count` seats starts."""
        return setup


class Feed:
    """A client's store of what a game's own messages have told it. This one keeps nothing, and passes them all on."""

    def __init__(self, send: Send) -> None:
        self.send = send

    def take(self, report: GameReport) -> list[GameReport]:
        """Take in a message, and return it if the screen should be given it too."""
        return [report]

    def begin_frame(self) -> None:
        """The screen is about to ask what has come since its last frame."""

    def restart(self) -> None:
        """The client has been welcomed, and will be told everything afresh."""


@dataclass(frozen=True)
class GameEntry:
    rules: type[AnyGame]
    view: type  # of the rules' views...
    events: tuple[type, ...]  # ...and events, so that a client can read them
    driver: type[GameDriver[Any, Any]]
    usual_bot: str
    options: GameOptions = field(default_factory=GameOptions)
    requests: tuple[type[GameRequest], ...] = ()
    reports: tuple[type[GameReport], ...] = ()
    wants: tuple[str, ...] = ()  # what a client lists in its `join`, to be sent the reports that it does not ask for
    feed: type[Feed] = Feed
    status: object = None  # the fields that it adds to `table`, as they are while its driver has nothing to say


Entries = Mapping[str, GameEntry]

"""What the room sends. On the wire each is a JSON object whose `type` is its `tag`, or its name in snake case."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from tada.models.base.errors import BadInput
from tada.models.base.text import Text
from tada.sim.room.requests import PROTOCOL
from tada.sim.room.states import RoomState, SeatState
from tada.sim.state.codec import tagged
from tada.sim.state.hands import HandStyle
from tada.sim.turns import Json, Standing


@dataclass(frozen=True)
class BaseReport:
    """The room knows each message whole. A session is sent only what `visible_to` leaves of it."""

    def visible_to(self, seats: tuple[int, ...]) -> Self:
        return self

    def to_message(self) -> dict[str, Json]:
        return tagged(self)


@dataclass(frozen=True)
class GameReport(BaseReport):
    """What a game's own messages derive from."""


@dataclass(frozen=True)
class Welcome(BaseReport):
    """It is sent again if the seat's number changes. A watcher has no seat, and has a token too."""

    seat: int | None
    token: str | None
    protocol: int = PROTOCOL


@dataclass(frozen=True)
class SeatView:
    """One seat's share of a state."""

    view: Json
    legal: tuple[dict[str, Any], ...]
    notes: Json  # what follows from the view by the rules, for a client that does not have them


@dataclass(frozen=True)
class State(BaseReport):
    """A device with one seat has that seat's view. Any other has an onlooker's, and its own seats' in `shared`."""

    n: int  # how many actions there have been
    game: str
    view: Json
    legal: tuple[dict[str, Any], ...]
    notes: Json
    events: tuple[dict[str, Any], ...]
    over: bool
    acting: tuple[int, ...]
    standing: Standing
    shared: Mapping[int, SeatView] = field(default_factory=dict)

    def visible_to(self, seats: tuple[int, ...]) -> Self:
        if len(seats) == 1:
            return replace(self, **vars(self.shared[seats[0]]), shared={})
        return replace(self, shared={seat: self.shared[seat] for seat in seats})


@dataclass(frozen=True)
class SeatInfo:
    name: str
    bot: str | None
    taken: bool  # by a person, who may have dropped
    here: bool
    at_host: bool
    stand_in: bool  # a bot is playing for the person
    hand: HandStyle = "gentle"
    state: SeatState = SeatState.OPEN  # never "lent": whichever way a bot has the seat, it is "covered"
    colour: str = ""  # as #rrggbb
    face: int = 0
    asked: bool = False  # someone is asking for it, and the host has to answer
    overdue: bool = False  # it has kept the table waiting for so long that any player may let a bot play
    may_take: bool = False  # a watcher may take it, or ask for it


@dataclass(frozen=True)
class Halt:
    """Why the game is not going on."""

    missing: tuple[int, ...] = ()  # nobody is at these seats, and the game can do nothing more without them
    paused_by: tuple[int | None, ...] = ()  # None is a host who has no seat
    may_go_on: bool = True  # false if there is no pause to end
    count: int = 0  # the seconds until this device's clock runs again
    may_decide: bool = False  # this device may end the pause or, with none, let bots play for the missing


@dataclass(frozen=True)
class Replay:
    moves: int
    speed: float
    running: bool


@dataclass(frozen=True)
class RoomStatus(BaseReport):
    """Everything about the room but the game itself. It is sent whenever it changes."""

    tag = "table"
    game: str
    games: tuple[str, ...]  # that can be chosen
    options: Mapping[str, Any]
    serial: int  # it rises with each game, and each replay, that starts
    started: bool
    fixed: bool  # a saved game has its seats and its options already
    may_start: bool
    seats: tuple[SeatInfo, ...]
    onlookers: int
    phase: RoomState = RoomState.LOBBY
    halt: Halt | None = None
    speed: float = 1.0
    pointing: dict[str, Any] | None = None  # the open choice that a bot is about to make
    replay: Replay | None = None
    mine: tuple[int, ...] = ()
    is_host: bool = False
    name: str | None = None  # this device's
    asking: int | None = None  # the seat that this watcher has asked for
    may_sit: bool = False  # this watcher can have a seat in the next game
    unsaved: Text | None = None  # why the latest save failed
    trouble: Text | None = None  # why the game cannot start, or has stopped
    games_own: Mapping[str, Json] = field(default_factory=dict)  # the fields that games add. See `GameEntry.status`

    def to_message(self) -> dict[str, Json]:
        message = super().to_message()
        games_own: dict[str, Json] = message.pop("games_own")
        return games_own | message

    @property
    def may_change(self) -> bool:
        """Whether this client may change the seats and the options."""
        return self.is_host and not self.fixed


@dataclass(frozen=True)
class Notice(BaseReport):
    text: Text
    warning: bool = False


@dataclass(frozen=True)
class Pong(BaseReport):
    pass


@dataclass(frozen=True)
class Error(BaseReport):
    code: str
    reason: str  # in English
    text: Text


RoomReport = Welcome | State | RoomStatus | Notice | Pong | Error


# The codes of the errors after which a device is no longer in the room.
DISMISSALS = ("replaced", "unseated", "wrong_token", "left")


class Refusal(BadInput):
    """A request that is refused, with a `code` that a client can act on."""

    def __init__(self, code: str, cause: Text) -> None:
        super().__init__(cause)
        self.code = code

    @property
    def report(self) -> Error:
        return Error(self.code, str(self.cause), self.cause)

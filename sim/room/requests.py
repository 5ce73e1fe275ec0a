"""What a client may send. On the wire each is a JSON object whose `type` is its `tag`, or its name in snake case."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from tada.sim.state.hands import HandStyle
from tada.sim.turns.game import FACE_COUNT

PROTOCOL = 1

Face = Annotated[int, Field(ge=0, lt=FACE_COUNT)]


@dataclass(frozen=True)
class GameRequest:
    """What a game's own requests derive from. The room hands them to its driver."""

    is_frequent = False  # it comes in every frame, and what it changes can wait for the next

    @property
    def passes_in_a_pause(self) -> bool:
        return False


@dataclass(frozen=True)
class Join:
    """With the `code` and a `name` it comes in as a new person, and with a `token` it comes back."""

    protocol: int
    code: str | None = None
    name: str | None = None
    token: str | None = None
    wants: tuple[str, ...] = ()  # with none, it is sent only `welcome`, `state` and `error`
    attempt: str | None = None  # a random string, the same on each retry, so that a lost welcome takes no second seat
    hidden: bool = False
    face: Face | None = None


@dataclass(frozen=True)
class Presence:
    """A page that is hidden counts as away."""

    hidden: bool


@dataclass(frozen=True)
class SetProfile:
    """Change one's name, or one's face."""

    tag = "profile"
    name: str | None = None
    face: Face | None = None


@dataclass(frozen=True)
class Sit:
    """Take a free seat, or ask for that of a player who is away. With no `seat`: any free one, or a new one."""

    seat: int | None = None


@dataclass(frozen=True)
class Leave:
    """Give up one's seat and one's token."""


@dataclass(frozen=True)
class Act:
    n: int  # of the state in which it was chosen
    action: dict[str, Any]


@dataclass(frozen=True)
class ChooseHand:
    """For the device's own seat, or for `seat`. It cannot be changed in the middle of an act."""

    hand: HandStyle
    seat: int | None = None


@dataclass(frozen=True)
class SetPause:
    tag = "pause"
    on: bool


@dataclass(frozen=True)
class Hurry:
    """Let what no person is doing pass this many times as fast, for the rest of this turn."""

    speed: float


@dataclass(frozen=True)
class Ping:
    """A page cannot see the socket's own pings, so this is how it learns that the host is still there."""


@dataclass(frozen=True)
class Configure:
    """Choose the game, and change some of its options."""

    game: str
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class AddSeat:
    """For a bot, or for a person at the host's own mouse."""

    name: str
    bot: str | None = None
    face: Face | None = None


@dataclass(frozen=True)
class ChangeBot:
    seat: int
    bot: str


@dataclass(frozen=True)
class Unseat:
    """Before the game the seat goes. During it, the seat is left for whoever joins next."""

    seat: int


@dataclass(frozen=True)
class Allow:
    """Answer whoever is asking for a seat."""

    seat: int
    on: bool = True


@dataclass(frozen=True)
class Start:
    pass


@dataclass(frozen=True)
class GoOn:
    """End every pause."""


@dataclass(frozen=True)
class StandIn:
    """Hand a person's seat to a bot, or back."""

    seat: int
    on: bool


@dataclass(frozen=True)
class Again:
    """After the end: another game with the same seats, or to `watch` this one from its start."""

    watch: bool = False
    options: dict[str, Any] = field(default_factory=dict)  # to change for the next game


@dataclass(frozen=True)
class SetPlayback:
    """In a replay: set its speed, or `step` one move on and stop."""

    tag = "playback"
    speed: float = 1.0
    step: bool = False


@dataclass(frozen=True)
class Save:
    pass


@dataclass(frozen=True)
class Retry:
    """Go on, after `trouble`."""


PersonRequest = Presence | SetProfile | Sit | Leave | ChooseHand  # from anyone who has joined
PlayerRequest = Act | SetPause | GoOn | Hurry | StandIn  # from a player, or from the host
HostRequest = Configure | AddSeat | ChangeBot | Start | Unseat | Allow | Again | SetPlayback | Save | Retry
Request = Join | Ping | PersonRequest | PlayerRequest | HostRequest

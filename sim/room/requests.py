"""What a client may send. On the wire each is a JSON object whose `type` is the class's name in snake case."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from tada.sim.state.hands import HandStyle

PROTOCOL = 1


@dataclass(frozen=True)
class GameRequest:
    """What a game's own requests derive from. The room hands them to its driver."""

    is_frequent = False  # it comes in every frame, and what it changes can wait for the next


@dataclass(frozen=True)
class Join:
    """With the `code` and a `name` it takes a seat, and with a `token` it returns to one."""

    protocol: int
    code: str | None = None
    name: str | None = None
    token: str | None = None
    wants: tuple[str, ...] = ()  # with none, it is sent only `welcome`, `state` and `error`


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


PlayerRequest = Act | SetPause | Hurry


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


@dataclass(frozen=True)
class ChangeBot:
    seat: int
    bot: str


@dataclass(frozen=True)
class Unseat:
    """Before the game the seat goes. During it, the seat is left for whoever joins next."""

    seat: int


@dataclass(frozen=True)
class Sit:
    """Give a free seat to the host's own mouse."""

    seat: int


@dataclass(frozen=True)
class Start:
    pass


@dataclass(frozen=True)
class GoOn:
    """End every pause, and stop waiting for those who have dropped."""


@dataclass(frozen=True)
class StandIn:
    """Hand a person's seat to a bot, or back."""

    seat: int
    on: bool


@dataclass(frozen=True)
class Again:
    """After the end: another game with the same seats, or to `watch` this one from its start."""

    watch: bool = False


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
    """Start the bots again, after `trouble`."""


LobbyRequest = Configure | AddSeat | ChangeBot | Start
HostRequest = LobbyRequest | Unseat | Sit | GoOn | StandIn | Again | SetPlayback | Save | Retry
Request = Join | Ping | ChooseHand | PlayerRequest | HostRequest

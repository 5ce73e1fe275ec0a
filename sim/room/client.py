"""A device's side of a room. It has its own seats' views and nothing else, whether the room is here or far away."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from tada.sim.room import reports
from tada.sim.room import requests as r
from tada.sim.state.wire import from_json, from_tagged, tagged
from tada.sim.turns import Action, Json, Standing

if TYPE_CHECKING:
    from tada.sim.circus.box.box import Box
    from tada.sim.circus.live.act import ActCommand
    from tada.sim.circus.live.sight import Sight
    from tada.sim.state.snapshot import Impact

View = TypeVar("View")
WANTS: tuple[r.Extra, ...] = ("table", "acts", "box")
_TYPES = {  # of each game's views and events
    "circus": ("tada.sim.circus.game.view:View", "tada.sim.circus.game.view:Event"),
    "leo": ("tada.sim.leo.view:View", "tada.sim.leo.events:Event"),
}


class Link(Protocol):
    """Carries JSON to a room and back. It joins by itself, and again after a drop."""

    is_remote: bool

    @property
    def connected(self) -> bool: ...

    def send(self, message: Json) -> None: ...

    def receive(self, seconds: float) -> list[Json]:
        """What has come. `seconds` have passed since the last call."""
        ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Turn(Generic[View]):
    """A state of the game, as this device knows it."""

    n: int
    view: View  # of its one seat, or else an onlooker's
    views: dict[int, View]  # of each of its seats
    legal: tuple[Action, ...]  # for whichever of its seats is acting
    events: tuple[Any, ...]
    over: bool
    acting: tuple[int, ...]
    standing: Standing
    notes: Json  # on `view`


class Invitation(NamedTuple):
    urls: tuple[str, ...]  # the likeliest first
    code: str


News = Turn[Any] | reports.Advice | reports.Notice | reports.Error


class Client(Generic[View]):
    """`table` is there once `is_ready`, and so is `turn` if the game has started."""

    table: reports.Table
    turn: Turn[View]
    box: Box

    def __init__(self, link: Link, invitation: Invitation | None = None) -> None:
        self.link = link
        self.invitation = invitation  # the host's own window has one, to show
        self._news: list[News] = []
        self.sights: dict[int, Sight] = {}
        self.impacts: dict[int, tuple[Impact, ...]] = {}  # since the poll before
        self.sent = self.heard = 0  # hand commands
        self._turn_of: int | None = None  # the serial of the game that `turn` belongs to

    @property
    def is_ready(self) -> bool:
        return hasattr(self, "table") and (not self.table.started or self._turn_of == self.table.serial)

    @property
    def is_alone(self) -> bool:
        """Whether no other device is at the table, so that it may stop the clocks as it likes."""
        return not self.link.is_remote

    def send(self, request: r.Request) -> None:
        self.link.send(tagged(request))

    def act(self, action: Action) -> None:
        self.send(r.Act(self.turn.n, dict(action)))

    def hand(self, command: ActCommand) -> None:
        self.sent += 1
        self.send(r.Hand(tagged(command, "do"), self.sent))

    def poll(self, seconds: float = 0.0) -> list[News]:
        """Take in what has come, and return what a screen should act out or say."""
        self.impacts = {}
        self.refresh(seconds)
        news = self._news
        self._news = []
        return news

    def refresh(self, seconds: float = 0.0) -> None:
        """Take in what has come, and keep its news for the next `poll`."""
        news = self._news
        for message in self.link.receive(seconds):
            match report := from_tagged(reports.Report, message):
                case reports.Welcome():
                    self.sights, self.heard = {}, self.sent
                case reports.Table():
                    self.table = report
                case reports.Box(contents):
                    unpack: Callable[[Json], Box] = resolve_name("tada.sim.circus.box.packing:unpack")
                    self.box = unpack(contents)
                case reports.State():
                    self.turn, self._turn_of = self._turn(report), self.table.serial
                    news.append(self.turn)
                case reports.Acts():
                    self._show(report)
                case reports.Advice() | reports.Notice() | reports.Error():
                    news.append(report)

    def _turn(self, state: reports.State) -> Turn[View]:
        view_type, event_type = map(resolve_name, _TYPES[state.game])
        view = from_json(view_type, state.view)
        views = {seat: from_json(view_type, share.view) for seat, share in state.shared.items()}
        legal = next((share.legal for share in state.shared.values() if share.legal), state.legal)
        events = tuple(from_tagged(event_type, event) for event in state.events)
        views |= {} if view.seat is None else {view.seat: view}
        return Turn(state.n, view, views, legal, events, state.over, state.acting, state.standing, state.notes)

    def _show(self, report: reports.Acts) -> None:
        from tada.sim.room.sights import changed  # Leo needs none of the physics

        self.heard = max(self.heard, report.heard)
        for seat, news in report.acts.items():
            if news is None:
                self.sights.pop(seat, None)
            else:
                self.sights[seat], impacts = changed(self.sights.get(seat), news)
                self.impacts[seat] = (*self.impacts.get(seat, ()), *impacts)

    def close(self) -> None:
        self.link.close()

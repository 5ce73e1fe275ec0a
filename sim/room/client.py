"""A device's side of a room. It has its own seats' views and nothing else, whether the room is here or far away."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, get_args

from tada.sim.room import reports
from tada.sim.room import requests as r
from tada.sim.room.entry import Entries, Feed
from tada.sim.state.codec import from_json, from_tagged, tagged
from tada.sim.turns import Action, Json, Standing

View = TypeVar("View")
AnyFeed = TypeVar("AnyFeed", bound=Feed)


def wants(entries: Entries, games: Iterable[str]) -> tuple[str, ...]:
    """What a client that shows these games asks for when it joins."""
    return ("table", *(want for game in games for want in entries[game].wants))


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
class GameState(Generic[View]):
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


News = GameState[Any] | reports.GameReport | reports.Notice | reports.Error


class Client(Generic[View]):
    """`status` is there once `is_ready`, and so is `turn` if the game has started."""

    status: reports.RoomStatus
    turn: GameState[View]

    def __init__(self, link: Link, entries: Entries, invitation: Invitation | None = None) -> None:
        self.link = link
        self.invitation = invitation  # the host's own window has one, to show
        self._news: list[News] = []
        self._entries = entries
        self._feeds: dict[str, Feed] = {}  # by game
        self._turn_of: int | None = None  # the serial of the game that `turn` belongs to

    @property
    def is_ready(self) -> bool:
        return hasattr(self, "status") and (not self.status.started or self._turn_of == self.status.serial)

    @property
    def is_alone(self) -> bool:
        """Whether no other device is at the table, so that it may stop the clocks as it likes."""
        return not self.link.is_remote

    def send(self, request: r.Request | r.GameRequest) -> None:
        self.link.send(tagged(request))

    def act(self, action: Action) -> None:
        self.send(r.Act(self.turn.n, dict(action)))

    def feed(self, kind: type[AnyFeed]) -> AnyFeed:
        """What the game's own messages have told so far."""
        game = self.status.game
        if game not in self._feeds:
            self._feeds[game] = self._entries[game].feed(self.send)
        feed = self._feeds[game]
        assert isinstance(feed, kind)
        return feed

    def poll(self, seconds: float = 0.0) -> list[News]:
        """Take in what has come, and return what a screen should act out or say."""
        for feed in self._feeds.values():
            feed.begin_frame()
        self.refresh(seconds)
        news = self._news
        self._news = []
        return news

    def take_errors(self) -> list[reports.Error]:
        """Like `poll`, for a screen that only waits to get in. Notices are kept for the screen that comes next."""
        self.refresh()
        errors = [item for item in self._news if isinstance(item, reports.Error)]
        self._news = [item for item in self._news if isinstance(item, reports.Notice)]
        return errors

    def refresh(self, seconds: float = 0.0) -> None:
        """Take in what has come, and keep its news for the next `poll`."""
        news = self._news
        for message in self.link.receive(seconds):
            own = self._entries[self.status.game].reports if hasattr(self, "status") else ()
            match report := from_tagged((*get_args(reports.RoomReport), *own), message):
                case reports.Welcome():
                    for feed in self._feeds.values():
                        feed.restart()
                case reports.RoomStatus():
                    self.status = replace(report, games_own=message)  # it has them beside the others
                case reports.State():
                    self.turn = self._turn(report)
                    self._turn_of = self.status.serial
                    news.append(self.turn)
                case reports.GameReport():
                    news += self.feed(Feed).take(report)
                case reports.Notice() | reports.Error():
                    news.append(report)

    def _turn(self, state: reports.State) -> GameState[View]:
        entry = self._entries[state.game]
        view = from_json(entry.view, state.view)
        views = {seat: from_json(entry.view, share.view) for seat, share in state.shared.items()}
        legal = next((share.legal for share in state.shared.values() if share.legal), state.legal)
        events = tuple(from_tagged(entry.events, event) for event in state.events)
        if len(self.status.mine) == 1:
            views[self.status.mine[0]] = view
        return GameState(state.n, view, views, legal, events, state.over, state.acting, state.standing, state.notes)

    def close(self) -> None:
        self.link.close()

"""One connection to the room, and the messages that are waiting for it."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from tada.sim.room.reports import Acts, Report, Table, Welcome
from tada.sim.room.visibility import Performing, visible
from tada.sim.state.wire import Json, tagged

if TYPE_CHECKING:
    from tada.sim.circus.live.sight import Sight
    from tada.sim.state.snapshot import Impact


class Guest:
    def __init__(self) -> None:
        self.joined = False
        self.dismissed = False  # its connection should be closed, once its messages have gone
        self.is_stage = False  # it is the host's own window
        self.is_host = False  # it is the stage, or in a room with none it has the first seat
        self.seats: tuple[int, ...] = ()
        self.token: str | None = None
        self.wants: Collection[str] = ()
        self.pausing = False
        self.heard = 0
        self._outbox: list[Report] = []
        self._latest: dict[type, Report] = {}
        self._sights: dict[int, Sight] = {}
        self._impacts: dict[int, list[Impact]] = {}
        self._sent: dict[int, Sight] = {}
        self._sent_heard = 0

    @property
    def is_holding(self) -> bool:
        return any(sight.held for seat, sight in self._sights.items() if seat in self.seats)

    def post(self, whole: Report) -> None:
        """A `Welcome` or a `Table` that is the same as the last is left out."""
        report = visible(whole, self.seats, is_host=self.is_host)
        if isinstance(report, Welcome | Table):
            if self._latest.get(type(report)) == report:
                return
            self._latest[type(report)] = report
        if isinstance(report, Welcome):  # a client forgets its sights at a welcome
            self._sent = {}
        self._outbox.append(report)

    def show(self, acts: Collection[Performing]) -> None:
        """These are all the acts that there are just now."""
        seen: list[Performing] = [visible(act, self.seats, is_host=self.is_host) for act in acts]
        self._sights = {act.seat: act.sight for act in seen}
        self._impacts = {act.seat: [*self._impacts.get(act.seat, ())[-8:], *act.impacts] for act in seen}

    def collect(self, *, rivals: bool = True) -> list[Json]:
        """Take the waiting messages. Without `rivals`, the news of other seats' acts waits for a later call."""
        reports = self._outbox
        self._outbox = []
        acts: dict[int, dict[str, Any] | None] = dict.fromkeys(self._sent.keys() - self._sights.keys())
        self._sent = {seat: sight for seat, sight in self._sent.items() if seat in self._sights}
        for seat, sight in self._sights.items():
            if rivals or reports or seat in self.seats:
                from tada.sim.room.sights import changes  # Leo needs none of the physics

                news, self._sent[seat] = changes(self._sent.get(seat), sight, self._impacts.pop(seat, []))
                acts |= {seat: news} if news else {}
        if acts or self.heard != self._sent_heard:
            reports.append(Acts(acts, self.heard))
            self._sent_heard = self.heard
        return [tagged(report) for report in reports]

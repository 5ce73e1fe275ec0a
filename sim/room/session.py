"""One connection to the room, and the messages that are waiting for it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection

from tada.sim.room.reports import BaseReport, Notice, Refusal, RoomStatus, Welcome
from tada.sim.state.codec import Json


class Stream(ABC):
    """Part of a game that changes in every frame. It is not queued: a session is sent what is new when it collects."""

    @abstractmethod
    def collect(self, *, rivals: bool) -> list[BaseReport]:
        """What is new. Without `rivals`, the news of other seats may wait for a later call."""

    @abstractmethod
    def restart(self) -> None:
        """The client has forgotten all that it was sent."""

    @abstractmethod
    def end(self) -> list[BaseReport]:
        """The last messages, now that the game is being put away."""

    @property
    @abstractmethod
    def is_busy(self) -> bool:
        """Whether the session's own seats are making work for the host in every frame."""


class Session:
    def __init__(self) -> None:
        self.joined = False
        self.dismissed = False  # its connection should be closed, once its messages have gone
        self.is_stage = False  # it is the host's own window
        self.seats: tuple[int, ...] = ()
        self.token: str | None = None
        self.wants: Collection[str] = ()
        self.silent_s = 0.0  # since its last sign of life, where its connection keeps count
        self.told_serial = 0  # of the game that it has been greeted with
        self.told_turn: object = None  # what its latest state was made from
        self.stream: Stream | None = None
        self._outbox: list[BaseReport] = []
        self._latest: dict[type, BaseReport] = {}

    @property
    def is_busy(self) -> bool:
        return self.stream is not None and self.stream.is_busy

    def post(self, whole: BaseReport) -> None:
        """Queue what this session may know of a message. A welcome or a status that is no news is left out."""
        report = whole.visible_to(self.seats)
        if isinstance(report, Welcome | RoomStatus):
            if self._latest.get(type(report)) == report:
                return
            self._latest[type(report)] = report
        if isinstance(report, Welcome) and self.stream:
            self.stream.restart()
        self._outbox.append(report)

    def notify(self, notice: Notice) -> None:
        if "table" in self.wants:
            self.post(notice)

    def dismiss(self, why: Refusal) -> None:
        self.post(why.report)
        self.dismissed = True

    def end_stream(self) -> None:
        if self.stream:
            self._outbox += self.stream.end()
        self.stream = None

    def collect(self, *, rivals: bool = True) -> list[Json]:
        """Take the waiting messages. Without `rivals`, the stream's news of other seats waits for a later call."""
        reports = self._outbox
        self._outbox = []
        if self.stream:
            reports += self.stream.collect(rivals=rivals or bool(reports))
        return [report.to_message() for report in reports]

"""The part of a room that knows one game: it takes the turns that no person takes, at a pace that can be followed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic

from tada.models.base.text import Text, say
from tada.sim.room.reports import Highlight, Refusal, Report
from tada.sim.room.requests import GameRequest
from tada.sim.room.seating import Seating
from tada.sim.room.session import Session
from tada.sim.turns import Action, Json, Match, Move
from tada.sim.turns.game import Event, View


class GameDriver(ABC, Generic[View, Event]):
    def __init__(
        self, match: Match[View, Event], seating: Seating, save: Callable[[], object], script: Sequence[Move] | None
    ) -> None:
        """With a `script`, every seat plays its moves: the game is a replay."""
        self.match = match
        self.seating = seating
        self.script = script
        self._save = save
        self.n = len(match.record.moves)
        self.speed = 1.0
        self.pointing: Action | None = None
        self.trouble: Text | None = None
        self.notices: list[tuple[int, Text]] = []  # for seats
        self._waited_s = self._showing_s = 0.0
        self._decision: Action | None = None

    def happened(self, events: Sequence[Event], /) -> None:
        """Called after every action."""
        self.n += 1
        self._showing_s += self.showing_s(events)
        self.speed = 1.0
        self._waited_s = 0.0
        self.reseated()

    def reseated(self) -> None:
        """Called when a seat may have changed hands."""
        self._decision = self.pointing = None

    def is_automatic(self, seat: int) -> bool:
        return self.script is not None or self.seating.chairs[seat].is_played_by_a_bot

    def advance(self, seconds: float, *, watched: bool) -> None:
        """Let game time pass. Bots take their time only while there is a screen to follow them on."""
        shown_s = min(self._showing_s, seconds * self.speed)
        self._showing_s -= shown_s
        if self.match.over or not self.is_automatic(seat := self.match.acting[0]):
            return
        if self.script is not None and self.n == len(self.script):
            return
        self._decision = self._decision or (self.decide(seat) if self.script is None else self.script[self.n].action)
        self._waited_s += seconds * self.speed - shown_s
        thinking_s, pointing_s = self.thinking_s()
        self.pointing = self._decision if pointing_s and self._waited_s > thinking_s else None
        if not watched or self._waited_s > thinking_s + pointing_s:
            self.match.act(seat, self._decision)

    def rest(self, seconds: float) -> None:
        """Let time pass in a pause."""

    def act(self, seat: int, action: Action) -> None:
        """A person's choice."""
        self.match.act(seat, action)

    def request(self, session: Session, request: GameRequest) -> None:
        raise Refusal("not_now", say("that cannot be done now: {state}", state=self.match.standing.summary))

    @abstractmethod
    def decide(self, seat: int) -> Action:
        """A bot's choice."""

    @abstractmethod
    def thinking_s(self) -> tuple[float, float]:
        """How long a bot thinks in this phase, and how long it then points at its choice."""

    def showing_s(self, events: Sequence[Event]) -> float:
        """About how long a screen takes to act out some events. Bots wait that long, whatever the screens do."""
        return 0.0

    @abstractmethod
    def notes(self, view: View) -> Json:
        """What follows from a view by the rules."""

    @property
    def is_timed(self) -> bool:
        """Whether people are working against a clock just now, so that a pause should end with a count."""
        return False

    def is_performing(self, seat: int) -> bool:
        """Whether a seat's hand is at work."""
        return False

    def preface(self) -> dict[str, Report]:
        """What a client needs before the first state, by the name under which it asks for it."""
        return {}

    def publish(self, sessions: Sequence[Session]) -> None:
        """Bring each session's stream up to date. Called in every frame."""

    @property
    def highlights(self) -> tuple[Highlight, ...]:
        return ()

    @property
    def encore(self) -> str | None:
        return None

    def keep(self) -> None:
        """Put the work in progress into the match, for the next save."""

    def retry(self) -> None:
        """After `trouble`."""

    def close(self) -> None:
        """Give back worlds and processes."""

"""The part of a room that knows one game: it takes the turns that no person takes, at a pace that can be followed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic

from tada.models.base.text import Text, say
from tada.sim.room.reports import BaseReport, Refusal
from tada.sim.room.requests import GameRequest
from tada.sim.room.seating import Seating
from tada.sim.room.session import Session
from tada.sim.room.states import SeatState
from tada.sim.state.presentation import SEAT_COLOURS
from tada.sim.turns import Action, Match, Move, clockwise_from
from tada.sim.turns.game import Event, View


class GameDriver(ABC, Generic[View, Event]):
    """A game that is played turn by turn needs only `decide`. The rest is for pace, and for play in real time."""

    def __init__(
        self, match: Match[View, Event], seating: Seating, save: Callable[[], object], script: Sequence[Move] | None
    ) -> None:
        """`save` returns at once. With a `script`, every seat plays its moves: the game is a replay."""
        self.match = match
        self.seating = seating
        self.script = script
        self._save = save
        self.n = len(match.record.moves)
        self.acting = match.acting  # whose devices may act: the match's acting seats, or who acts for them
        self.colours: Sequence[str] = SEAT_COLOURS
        self.speed = 1.0
        self.pointing: Action | None = None
        self.trouble: Text | None = None
        self.notices: list[tuple[int, Text]] = []  # for seats
        self._deputies: set[int] = set()  # who have been offered this turn in its own seat's place
        self._waited_s = 0.0
        self._showing_s = 0.0
        self._decision: Action | None = None

    # Who plays.

    def is_automatic(self, seat: int) -> bool:
        return self.script is not None or self.seating.seats[seat].is_automatic

    def present_seats(self) -> tuple[int, ...]:
        """Those that a person is playing just now."""
        return tuple(number for number, seat in enumerate(self.seating.seats) if seat.state is SeatState.PLAYED)

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats whose people the game is waiting for, whether they are there or not."""
        return tuple(seat for seat in self.acting if not self.is_automatic(seat))

    def is_formality(self) -> bool:
        """Whether this turn only says "go on" for the whole table. It then passes to a person who is present."""
        return False

    def happened(self, events: Sequence[Event], /) -> None:
        """Called after every action."""
        self.n += 1
        self._deputies = set()
        self._showing_s += self.showing_s(events)
        self.speed = 1.0
        self._waited_s = 0.0
        self.reseated()

    def reseated(self) -> None:
        """Called when a seat has changed its state."""
        self._decision = None
        self.pointing = None
        self.acting = self.match.acting
        present = self.present_seats()
        if self.acting and present and self.is_formality():
            around = clockwise_from(self.acting[0], len(self.match.seats))
            self.acting = (next(seat for seat in around if seat in present),)
            self._deputies.update(self.acting)

    # Moves.

    def _turn_of(self, seat: int) -> int:
        """The seat whose turn this one takes: its own, unless it is taking a formality for another."""
        return self.match.acting[0] if seat in self._deputies else seat

    def legal_actions(self, seat: int) -> Sequence[Action]:
        return self.match.legal_actions(self._turn_of(seat)) if seat in self.acting else ()

    def act(self, seat: int, action: Action) -> None:
        """A person's choice."""
        self.match.act(self._turn_of(seat), action)

    def request(self, session: Session, request: GameRequest) -> None:
        """One of the game's own messages. It may be another game's, which is refused."""
        raise self.not_now()

    def not_now(self) -> Refusal:
        return Refusal("not_now", say("that cannot be done now: {state}", state=self.match.standing.summary))

    @abstractmethod
    def decide(self, seat: int) -> Action:
        """A bot's choice."""

    # Time.

    def advance(self, seconds: float, *, watched: bool) -> None:
        """Let game time pass. Bots take their time only while there is a screen to follow them on."""
        shown_s = min(self._showing_s, seconds * self.speed)
        self._showing_s -= shown_s
        seat = next((seat for seat in self.acting if self.is_automatic(seat)), None)
        if seat is None or (self.script is not None and self.n == len(self.script)):
            return
        if self.script is not None:
            seat, self._decision, _time_s = self.script[self.n]
        elif self._decision is None:
            self._decision = self.decide(seat)
        self._waited_s += seconds * self.speed - shown_s
        thinking_s, pointing_s = self.thinking_s()
        self.pointing = self._decision if pointing_s and self._waited_s > thinking_s else None
        if not watched or self._waited_s > thinking_s + pointing_s:
            self.match.act(seat, self._decision)

    def thinking_s(self) -> tuple[float, float]:
        """How long a bot thinks in this phase, and how long it then points at its choice."""
        return 0.0, 0.0

    def showing_s(self, events: Sequence[Event]) -> float:
        """How long a screen takes to act out some events. Bots wait that long, whatever the screens do."""
        return 0.0

    # Telling.

    def notify(self, seat: int, text: Text) -> None:
        """Warn a seat's person, or for a bot's seat the host, as soon as they are there."""
        self.notices.append((seat, text))

    def notes(self, view: View) -> object:
        """What follows from a view by the rules, as annotated data."""
        return None

    def preface(self) -> dict[str, BaseReport]:
        """What a client needs before the first state, by the name under which it asks for it."""
        return {}

    def publish(self, sessions: Sequence[Session]) -> None:
        """Bring each session's stream up to date. Called in every frame."""

    def status(self) -> object:
        """What this game adds to the room's status just now. See `GameEntry.status`."""
        return None

    # Turns that are played in real time.

    @property
    def is_timed(self) -> bool:
        """Whether people are working against a clock just now, so that a pause should end with a count."""
        return any(map(self.is_performing, self.acting))

    def is_performing(self, seat: int) -> bool:
        """Whether a seat's person is in the middle of such a turn."""
        return False

    def interrupt(self, seat: int, give_back_s: float) -> None:
        """A performing seat's person has gone, and had been gone for this long before it was noticed."""

    def rest(self, seconds: float) -> None:
        """Let time pass in a pause."""

    def keep(self) -> None:
        """Put the work in progress into the match, for the next save."""

    def retry(self) -> None:
        """After `trouble`."""

    def close(self) -> None:
        """Give back worlds and processes."""

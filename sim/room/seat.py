"""One seat in a room: its state, and whose it is."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count

from tada.models.base.documents import MAX_NAME_LENGTH, fold
from tada.models.base.text import say
from tada.sim.room.people import USUAL_SILENCE_S, Person
from tada.sim.room.reports import Refusal
from tada.sim.room.states import SEAT_TRANSITIONS, SeatEvent, SeatState
from tada.sim.turns import Seat
from tada.sim.turns.game import FACE_COUNT


@dataclass(eq=False)
class RoomSeat:
    seat: Seat  # what a save keeps of it
    state: SeatState
    person: Person | None = None
    former: list[Person] = field(default_factory=list)  # who had it before it was asked for, and may take it back
    asker: Person | None = None
    covered_since_move: bool = False  # a bot has had to play it since its person last did
    delay: float = 0.0  # how long it has kept the table waiting, as a share of the table's patience
    count_s: float = 0.0  # until its clock runs again, after a drop

    def allows(self, event: SeatEvent) -> bool:
        return event in SEAT_TRANSITIONS[self.state]

    def apply(self, event: SeatEvent) -> None:
        if not self.allows(event):
            raise Refusal("not_now", say("that cannot be done with {name}'s seat now", name=self.seat.name))
        self.state = SEAT_TRANSITIONS[self.state][event]

    @property
    def is_open(self) -> bool:
        return self.state is SeatState.OPEN

    @property
    def has_stand_in(self) -> bool:
        return self.state in (SeatState.COVERED, SeatState.LENT)

    @property
    def is_automatic(self) -> bool:
        return self.has_stand_in or self.state is SeatState.BOT

    @property
    def is_vacant(self) -> bool:
        """Whether whoever comes next may have it."""
        return self.person is None and self.allows(SeatEvent.TAKE)

    @property
    def is_at_host(self) -> bool:
        return self.person is not None and self.person.is_stage

    @property
    def is_person_here(self) -> bool:
        return self.person is not None and self.person.is_present

    @property
    def is_in_touch(self) -> bool:
        session = self.person.session if self.person else None
        return session is not None and session.silent_s < USUAL_SILENCE_S

    @property
    def may_be_asked_for(self) -> bool:
        return self.person is not None and not self.person.is_present and not self.person.is_stage

    @property
    def is_asked_for(self) -> bool:
        return self.asker is not None and self.asker.is_present

    @property
    def is_overdue(self) -> bool:
        return self.delay >= 1


def told_apart(seat: Seat, others: Iterable[Seat]) -> Seat:
    """The seat with a name and a face that none of the others has: a second Mina is "Mina 2"."""
    others = list(others)
    names = {fold(other.name) for other in others}
    faces = {other.face for other in others}
    name = seat.name
    numbers = count(2)
    while fold(name) in names:
        name = f"{seat.name[: MAX_NAME_LENGTH - 2]} {next(numbers)}"
    face = next(face for face in (seat.face, *range(FACE_COUNT)) if face is not None and face not in faces)
    return replace(seat, name=name, face=face)

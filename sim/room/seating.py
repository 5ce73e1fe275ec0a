"""Who sits where. Every change of a seat's state is made here."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tada.models.base.errors import quoted
from tada.models.base.text import say
from tada.sim.room.people import People, Person
from tada.sim.room.reports import Refusal
from tada.sim.room.seat import RoomSeat, told_apart
from tada.sim.room.states import SeatEvent, SeatState
from tada.sim.state.hands import HandStyle, hand_for
from tada.sim.turns import Seat

MAX_SEATS = 5


class Seating:
    def __init__(self, seats: Iterable[Seat], people: People, on_drop: Callable[[int, float], object]) -> None:
        """`on_drop` is given a seat that was being played, and how long its person had been silent by then."""
        self.people = people
        self.seats: list[RoomSeat] = []
        self.hands: Sequence[HandStyle] = ()  # that people start with, in the order in which they are seated
        self._on_drop = on_drop
        for seat in seats:
            self._append(seat)

    @property
    def code(self) -> str:
        return self.people.code

    @property
    def stage_token(self) -> str | None:
        return self.people.stage_token

    def seat(self, number: int) -> RoomSeat:
        if not 0 <= number < len(self.seats):
            raise Refusal("no_seat", say("there is no seat {seat}", seat=quoted(number)))
        return self.seats[number]

    def numbers_of(self, person: Person) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.person is person)

    @property
    def host(self) -> Person | None:
        """Who has the host's say: the host's window or, with none, the first player who is present."""
        if self.people.stage:
            return self.people.stage
        here = [seat for seat in self.seats if seat.is_person_here]
        playing = [seat for seat in here if seat.state is SeatState.PLAYED]
        return next((seat.person for seat in playing or here), None)

    @property
    def is_deserted(self) -> bool:
        """Whether it is a game for people, and none of them is there to see it."""
        for_people = any(seat.state is not SeatState.BOT for seat in self.seats)
        return for_people and not any(person.is_present for person in self.people.everyone)

    # Adding and removing seats.

    def _append(self, seat: Seat) -> RoomSeat:
        distinct = told_apart(seat, (other.seat for other in self.seats))
        self.seats.append(RoomSeat(distinct, SeatState.BOT if seat.bot else SeatState.OPEN))
        return self.seats[-1]

    def add(self, seat: Seat) -> RoomSeat:
        if len(self.seats) == MAX_SEATS:
            raise Refusal("full", say("The room is full."))
        people = sum(other.state is not SeatState.BOT for other in self.seats)
        return self._append(replace(seat, hand=hand_for(people, self.hands)))

    @property
    def has_room_for_a_person(self) -> bool:
        return len(self.seats) < MAX_SEATS or any(seat.state is SeatState.BOT for seat in self.seats)

    def add_for_a_person(self, seat: Seat) -> RoomSeat:
        """At a full table, the last bot makes way."""
        bots = [other for other in self.seats if other.state is SeatState.BOT]
        if len(self.seats) == MAX_SEATS and bots:
            self.seats.remove(bots[-1])
        return self.add(seat)

    def change_bot(self, seat: RoomSeat, bot: str) -> None:
        if not seat.allows(SeatEvent.SEAT_BOT):
            raise Refusal("taken", say("{name} is not a bot", name=seat.seat.name))
        seat.apply(SeatEvent.SEAT_BOT)
        seat.seat = replace(seat.seat, bot=bot)

    def distinct(self, seat: RoomSeat, wanted: Seat) -> Seat:
        return told_apart(wanted, (other.seat for other in self.seats if other is not seat))

    # Changing hands.

    def _stop_playing(self, seat: RoomSeat) -> None:
        if seat.state is SeatState.PLAYED:
            self._on_drop(self.seats.index(seat), 0.0)

    def give(self, seat: RoomSeat, person: Person) -> None:
        """Whoever had the seat is a watcher from now on."""
        self._stop_playing(seat)
        seat.apply(SeatEvent.TAKE)
        if seat.person:
            seat.person.pausing = False
        seat.person = person
        seat.covered_since_move = False
        seat.delay = 0.0
        for other in self.seats:
            if other is seat or other.asker is person:
                other.asker = None
            if person in other.former and other is not seat:
                other.former.remove(person)

    def free(self, seat: RoomSeat, why: Refusal | None = None) -> None:
        """Its person is sent away with the reason, unless that is the host's own window."""
        self._stop_playing(seat)
        seat.apply(SeatEvent.FREE)
        if seat.person and not seat.person.is_stage:
            self.people.forget(seat.person, why)
        seat.person = None
        seat.former = []

    def cover(self, seat: RoomSeat, *, for_good: bool = False) -> None:
        """A phone that keeps coming back, and never plays, stops the bot only once."""
        self._stop_playing(seat)
        lends = (for_good or seat.covered_since_move) and seat.allows(SeatEvent.LEND)
        seat.apply(SeatEvent.LEND if lends else SeatEvent.COVER)
        seat.covered_since_move = True
        if seat.person and not seat.person.is_stage:
            seat.person.pausing = False

    def hand_back(self, seat: RoomSeat) -> None:
        seat.apply(SeatEvent.HAND_BACK)
        if seat.person is None:
            seat.apply(SeatEvent.FREE)

    def follow_presence(self, unnoticed_s: float = 0.0) -> None:
        """Drop the seats whose people have gone, and return those whose people are back.

        `unnoticed_s` is how long ago a connection that has just been given up was last heard from.
        """
        for number, seat in enumerate(self.seats):
            if seat.person is None:
                continue
            if seat.person.is_present and seat.allows(SeatEvent.RETURN):
                seat.apply(SeatEvent.RETURN)
            elif not seat.person.is_present and seat.allows(SeatEvent.DROP):
                seat.apply(SeatEvent.DROP)
                session = seat.person.session
                self._on_drop(number, session.silent_s if session else unnoticed_s)

    def clear_for_the_next_game(self) -> None:
        """The bots hand back what they were playing, and the seats of those who have left go."""
        self.seats[:] = [seat for seat in self.seats if not seat.is_vacant]
        for seat in self.seats:
            seat.covered_since_move = False
            if seat.has_stand_in:
                self.hand_back(seat)

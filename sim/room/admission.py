"""How people get into a room and into its seats. Anyone can get back in, and nobody gets a seat by accident."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tada.models.base.documents import fold
from tada.models.base.text import Text, say
from tada.sim.room.people import Person, digest, new_token
from tada.sim.room.reports import Notice, Refusal
from tada.sim.room.requests import PROTOCOL, Join
from tada.sim.room.seat import RoomSeat
from tada.sim.room.seating import Seating
from tada.sim.room.session import Session
from tada.sim.turns import Seat

MAX_WATCHERS = 20
_WATCHERS_REMEMBERED = 60  # of those who have gone


class Admission:
    def __init__(self, seating: Seating, announce: Callable[[Text], object]) -> None:
        """`announce` tells everyone."""
        self._seating = seating
        self._people = seating.people
        self._announce = announce
        self._anyone_has_joined = False

    @property
    def watchers(self) -> list[Person]:
        """With those who have gone, and still have a token."""
        seated = [seat.person for seat in self._seating.seats]
        return [person for person in self._people.everyone if person not in seated and not person.is_stage]

    # Joining.

    def admit(self, session: Session, join: Join, *, in_lobby: bool) -> None:
        if session.joined:
            raise Refusal("joined", say("this connection has joined already"))
        if join.protocol != PROTOCOL:
            cause = say("this Tada speaks protocol {ours}, not {theirs}", ours=PROTOCOL, theirs=join.protocol)
            raise Refusal("protocol", cause)
        if join.token is not None:
            person = self._people.with_token(join.token)
            if person is None:
                raise Refusal("wrong_token", say("That seat is no longer yours. Join again with the code."))
            person.attempt = None
            self._connect(person, session, join, join.token)
        elif not self._people.is_code(join.code or ""):
            raise Refusal("wrong_code", say("That is not this game's code."))
        elif join.attempt and (person := self._people.with_attempt(join.attempt)):  # its welcome was lost
            self._connect(person, session, join, new_token())
        else:
            person = self._admit_newcomer(session, join, in_lobby=in_lobby)
        self._anyone_has_joined |= not person.is_stage

    def _connect(self, person: Person, session: Session, join: Join, token: str) -> None:
        self.disconnect(person, Refusal("replaced", say("This seat is now being played from somewhere else.")))
        person.key = digest(token)
        person.session = session
        person.hidden = join.hidden
        session.joined = True
        session.token = token
        session.wants = join.wants
        session.is_stage = person.is_stage

    def disconnect(self, person: Person, why: Refusal | None = None) -> None:
        """Its seats wait for its return."""
        if session := person.session:
            self._people.disconnect(person, why)
            self._seating.follow_presence(session.silent_s)

    def _admit_newcomer(self, session: Session, join: Join, *, in_lobby: bool) -> Person:
        name = Seat(join.name).name if join.name and join.name.strip() else None
        namesake = next((s for s in self._seating.seats if name and fold(s.seat.name) == fold(name)), None)
        if namesake and namesake.may_be_asked_for:
            wanted: RoomSeat | None = namesake
        else:
            wanted = namesake if namesake and namesake.is_vacant else self._first_vacant()
        gets_a_new_seat = wanted is None and name is not None and self.may_add_a_seat(in_lobby=in_lobby)
        watching = sum(watcher.session is not None for watcher in self.watchers)
        if wanted is None and not gets_a_new_seat and watching >= MAX_WATCHERS:
            raise Refusal("full", say("The room is full."))

        token = new_token()
        person = Person(digest(token), name, join.face, attempt=join.attempt and digest(join.attempt))
        self._forget_old_watchers()
        self._people.everyone.append(person)
        self._connect(person, session, join, token)
        if wanted or gets_a_new_seat:
            self.sit(person, wanted, in_lobby=in_lobby)
        return person

    def _first_vacant(self) -> RoomSeat | None:
        return next((seat for seat in self._seating.seats if seat.is_vacant), None)

    def _forget_old_watchers(self) -> None:
        entitled = [person for seat in self._seating.seats for person in seat.former]
        gone = [person for person in self.watchers if person.session is None and person not in entitled]
        for person in gone[:-_WATCHERS_REMEMBERED]:
            self._people.forget(person)

    # Getting a seat.

    def may_add_a_seat(self, *, in_lobby: bool) -> bool:
        return in_lobby and self._seating.has_room_for_a_person

    def sit(self, person: Person, seat: RoomSeat | None, *, in_lobby: bool) -> None:
        """Take a vacant seat, or ask for that of someone who is away. With no `seat`: any vacant one, or a new one."""
        seating = self._seating
        if seating.numbers_of(person) and not person.is_stage:
            raise Refusal("seated", say("you have a seat already"))
        seat = seat or self._first_vacant()
        if seat is None and self.may_add_a_seat(in_lobby=in_lobby):
            seat = seating.add_for_a_person(Seat(person.name or "?", face=person.face))
        if seat and seat.is_vacant:
            self._take(seat, person, in_lobby=in_lobby)
        elif seat and seat.may_be_asked_for and not person.is_stage:
            self._ask(seat, person)
        else:
            raise Refusal("taken", say("that seat is not free"))

    def _take(self, seat: RoomSeat, person: Person, *, in_lobby: bool) -> None:
        """In a lobby the seat is named after the person. A game that has begun keeps its names."""
        if in_lobby:
            name = person.name if person.name and fold(person.name) != fold(seat.seat.name) else seat.seat.name
            face = seat.seat.face if person.face is None else person.face
            seat.seat = self._seating.distinct(seat, replace(seat.seat, name=name, face=face))
        self._seating.give(seat, person)

    def _ask(self, seat: RoomSeat, person: Person) -> None:
        """After a resume there is nobody to ask until someone has joined, so the first to come is let in."""
        for other in self._seating.seats:
            if other.asker is person:
                other.asker = None
        seat.asker = person
        if not self._anyone_has_joined:
            self.answer(seat, allowed=True)

    def answer(self, seat: RoomSeat, *, allowed: bool) -> None:
        asker = seat.asker
        if asker is None or not asker.is_present:
            raise Refusal("not_now", say("nobody is asking for that seat"))
        seat.asker = None
        if not allowed:
            _tell(asker, say("The host has not given you the seat. You are watching."))
            return
        if seat.person:
            seat.former.append(seat.person)
        self._seating.give(seat, asker)
        self._announce(say("{name} is now playing on another device.", name=seat.seat.name))

    def settle_claims(self) -> None:
        """Call after every change. A seat goes to an earlier holder who is back, and once freed to whoever asked."""
        for seat in self._seating.seats:
            if back := next((person for person in seat.former if person.is_present), None):
                del seat.former[seat.former.index(back) :]
                self._seating.give(seat, back)
                self._announce(say("{name} is back on the device that had the seat before.", name=seat.seat.name))
            elif seat.is_asked_for and seat.is_vacant:
                self.answer(seat, allowed=True)
            elif seat.asker and seat.is_person_here:
                _tell(seat.asker, say("{name} is back, and keeps the seat. You are watching.", name=seat.seat.name))
                seat.asker = None

    # Changing a name, and leaving.

    def change_profile(self, person: Person, name: str | None, face: int | None) -> None:
        numbers = self._seating.numbers_of(person)
        if len(numbers) > 1:
            raise Refusal("not_now", say("this device has several seats"))
        name = None if name is None else Seat(name).name
        for seat in map(self._seating.seat, numbers):
            wanted = replace(seat.seat, name=name or seat.seat.name, face=seat.seat.face if face is None else face)
            possible = self._seating.distinct(seat, wanted)
            if possible.name != wanted.name:
                raise Refusal("name_taken", say("Someone at this table is called {name} already.", name=wanted.name))
            if possible.face != wanted.face:
                raise Refusal("face_taken", say("Someone at this table has that face already."))
            seat.seat = wanted
        person.name = name or person.name
        person.face = person.face if face is None else face

    def let_go(self, person: Person) -> RoomSeat | None:
        """Someone leaves for good. Returns the seat that they had."""
        if person.is_stage:
            raise Refusal("not_now", say("the host's own window cannot leave the game"))
        why = Refusal("left", say("You have left the game."))
        for seat in self._seating.seats:
            if seat.person is person:
                self._seating.free(seat, why)
                self._announce(say("{name} has left the game.", name=seat.seat.name))
                return seat
        self._people.forget(person, why)
        return None


def _tell(person: Person, text: Text) -> None:
    if person.session:
        person.session.notify(Notice(text))

"""The room. It is given messages and time, and each session's replies wait to be collected."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say
from tada.sim.room import reports
from tada.sim.room import requests as r
from tada.sim.room.admission import Admission
from tada.sim.room.dispatch import Dispatcher
from tada.sim.room.driver import GameDriver
from tada.sim.room.entry import Entries
from tada.sim.room.lobby import Lobby
from tada.sim.room.people import USUAL_SILENCE_S, People
from tada.sim.room.play import Play
from tada.sim.room.publishing import Publisher
from tada.sim.room.reports import Refusal
from tada.sim.room.seat import RoomSeat
from tada.sim.room.seating import Seating
from tada.sim.room.session import Session
from tada.sim.room.states import RoomState
from tada.sim.room.waiting import COUNT_S, Waiting
from tada.sim.turns import Autosaver, IllegalAction, Json, Match, Seat


class Room:
    def __init__(self, lobby: Lobby, seats: Iterable[Seat], folder: Path, *, staged: bool) -> None:
        """A room before its game, which will be saved in `folder`.

        One that is not `staged` has no host's window, and starts by itself once every person's seat is taken.
        """
        self.lobby = lobby
        self.people = People(staged=staged)
        self.seating = Seating(seats, self.people, self._dropped)
        self.admission = Admission(self.seating, self.announce)
        self.play = Play(lobby, self.seating, folder, self._happened)
        self.on_announcement: Callable[[Text], object] = lambda text: None  # for a terminal
        self._waiting = Waiting(self.seating)
        self._publisher = Publisher(lobby, self.seating, self.admission, self.play, self._waiting)
        self._dispatcher = Dispatcher(lobby, self.seating, self.admission, self.play, self._waiting)
        self._seated_as: object = None  # as the driver last saw it
        self.play.starts_itself = not staged

    @classmethod
    def resuming(cls, saver: Autosaver, entries: Entries, folder: Path, *, staged: bool = True) -> Self:
        """A room for a match that exists already. `folder` is for the saves of the games that follow it."""
        room = cls._for_match(saver.match, entries, folder, staged=staged)
        room.play.saver = saver
        return room

    @classmethod
    def at_one_screen(cls, saver: Autosaver, entries: Entries, folder: Path) -> Self:
        """All the people share the host's mouse, and play has begun."""
        room = cls.resuming(saver, entries, folder)
        room.play.is_local = True
        for seat in room.seating.seats:
            if seat.is_vacant and room.people.stage:
                room.seating.give(seat, room.people.stage)
        room.play.start()
        return room

    @classmethod
    def replaying(cls, match: Match[Any, Any], entries: Entries) -> Self:
        """It shows a match again, and neither changes nor saves it."""
        room = cls._for_match(match, entries, Path(), staged=True)
        room.play.is_local = True
        room.play.watch(match)
        return room

    @classmethod
    def _for_match(cls, match: Match[Any, Any], entries: Entries, folder: Path, *, staged: bool) -> Self:
        name = match.game.name
        room = cls(Lobby(entries, name, {name: match.record.setup}), match.seats, folder, staged=staged)
        room.play.state = RoomState.RESUMING
        return room

    @property
    def driver(self) -> GameDriver[Any, Any] | None:
        return self.play.driver

    @property
    def saver(self) -> Autosaver | None:
        return self.play.saver

    def close(self) -> None:
        """Save, and give back worlds and processes. If the save fails, `play.lost` says why."""
        self.play.close()

    # Messages.

    def receive(self, session: Session, message: Json) -> None:
        """Carry out one message. Anything that is refused is answered with an `error`, and changes nothing."""
        request = None
        try:
            request = self._dispatcher.read(message)
            self._dispatcher.obey(session, request)
        except Refusal as refusal:
            session.post(refusal.report)
        except BadInput as error:
            code = "illegal" if isinstance(error, IllegalAction) else "malformed"
            session.post(reports.Error(code, str(error), error.cause))
        if not (isinstance(request, r.GameRequest) and request.is_frequent):
            self._settle()
            self._publisher.publish()

    def leave(self, session: Session, why: Refusal | None = None) -> None:
        """A session's connection has closed or, with a reason, is to be closed. Its seat waits for its return."""
        if person := self.people.of(session):
            self.admission.disconnect(person, why)
            self._settle()
            self._publisher.publish()
        elif why:
            session.dismiss(why)

    def announce(self, text: Text, *, warning: bool = False) -> None:
        """Tell everyone."""
        self._publisher.announce(text, warning=warning)
        self.on_announcement(text)

    def warn_the_host(self, text: Text) -> None:
        self._publisher.for_the_host.append(text)
        self.on_announcement(text)

    def allow(self, seat: RoomSeat, *, allowed: bool) -> None:
        """Answer, from the host's terminal, someone who is asking for a seat."""
        self.admission.answer(seat, allowed=allowed)

    def stop_for(self, trouble: Text) -> None:
        """Something has gone wrong. The game stands still until the host says `retry`."""
        self.play.starts_itself = False
        if trouble != self.play.trouble:
            self.play.trouble = trouble
            self.announce(trouble, warning=True)

    # Time.

    def advance(self, seconds: float) -> None:
        self._settle()
        if driver := self.driver:
            self._waiting.advance(seconds, driver)
            if self._is_running(driver):
                speed = 1.0 if driver.match.over else self.play.replay_speed
                watched = any("table" in session.wants for session in self.people.sessions)
                driver.advance(seconds * speed, watched=watched)
            else:
                driver.rest(seconds)
        self._publisher.publish()

    def _is_running(self, driver: GameDriver[Any, Any]) -> bool:
        if self.play.trouble or self.seating.is_deserted:
            return False
        return driver.match.over or driver.n < self.play.step_to or not self._waiting.stops_the_game

    # What follows from a change.

    def _settle(self) -> None:
        """Bring the seats into line with who is present, and the game into line with the seats."""
        self.admission.settle_claims()
        self.seating.follow_presence()
        if self.play.starts_itself and self.play.may_start and not any(s.is_open for s in self.seating.seats):
            self._start_by_itself()
        seated_as = (self.play.serial, [(seat.state, seat.person) for seat in self.seating.seats])
        if self.driver and seated_as != self._seated_as:
            self._seated_as = seated_as
            self.driver.reseated()

    def _start_by_itself(self) -> None:
        try:
            self.play.start()
        except BadInput as error:
            self.stop_for(say("The game cannot start: {reason}", reason=error.cause))

    def _dropped(self, number: int, silent_s: float) -> None:
        if self.driver and self.driver.is_performing(number):
            is_stopped = self._waiting.stops_the_game or self.seating.seats[number].count_s > 0
            self.driver.interrupt(number, 0.0 if is_stopped or silent_s < USUAL_SILENCE_S else silent_s)
            self.seating.seats[number].count_s = COUNT_S

    def _happened(self, events: Sequence[object]) -> None:
        self._publisher.publish(events)

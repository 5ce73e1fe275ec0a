"""What each person is told: the room's status, and their own view of the game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tada.models.base.text import Text
from tada.sim.room import reports
from tada.sim.room.admission import Admission
from tada.sim.room.driver import GameDriver
from tada.sim.room.lobby import Lobby
from tada.sim.room.people import Person
from tada.sim.room.play import Play
from tada.sim.room.seat import RoomSeat
from tada.sim.room.seating import Seating
from tada.sim.room.session import Session
from tada.sim.room.states import RoomState, SeatState
from tada.sim.room.waiting import Waiting
from tada.sim.state.codec import Json, tagged, to_json
from tada.sim.state.presentation import SEAT_COLOURS


class Publisher:
    def __init__(self, lobby: Lobby, seating: Seating, admission: Admission, play: Play, waiting: Waiting) -> None:
        self._lobby = lobby
        self._seating = seating
        self._admission = admission
        self._play = play
        self._waiting = waiting
        self.for_the_host: list[Text] = []  # warnings that wait until someone has the host's say

    def announce(self, text: Text, *, warning: bool = False) -> None:
        for session in self._seating.people.sessions:
            session.notify(reports.Notice(text, warning))

    def publish(self, events: Sequence[object] = ()) -> None:
        """Tell everyone whatever is news to them. `events` are those of an action that has just been made."""
        driver = self._play.driver
        status = self._status()
        state = None
        for person in self._seating.people.everyone:
            if (session := person.session) is None:
                continue
            session.seats = self._seating.numbers_of(person)
            session.post(reports.Welcome(next(iter(session.seats), None), session.token))
            if "table" in session.wants:
                session.post(self._status_for(person, status))
            if driver and self._catch_up(session, driver):
                state = state or _state(driver, events)
                session.post(state)
        if driver:
            driver.publish(self._seating.people.sessions)
            self._deliver_notices(driver)
        while self.for_the_host and _warn(self._seating.host, self.for_the_host[0]):
            del self.for_the_host[0]

    def _catch_up(self, session: Session, driver: GameDriver[Any, Any]) -> bool:
        """Give a session what must come before a game's first state. Returns whether it is due a state."""
        if session.told_serial != self._play.serial:
            session.told_serial = self._play.serial
            session.told_turn = None
            for want, report in driver.preface().items():
                if want in session.wants:
                    session.post(report)
        turn = (driver.n, driver.acting, session.seats)
        is_due = turn != session.told_turn
        session.told_turn = turn
        return is_due

    def _deliver_notices(self, driver: GameDriver[Any, Any]) -> None:
        """A notice for a seat waits until someone is there to read it: its person or, for a bot's, the host."""
        for number, text in list(driver.notices):
            if _warn(self._seating.seats[number].person or self._seating.host, text):
                driver.notices.remove((number, text))

    def _status(self) -> reports.RoomStatus:
        """The part that is the same for everyone."""
        play = self._play
        driver = play.driver
        colours = driver.colours if driver else SEAT_COLOURS
        status = reports.RoomStatus(
            game=self._lobby.game,
            games=tuple(self._lobby.setups),
            options=self._lobby.options,
            serial=play.serial,
            phase=play.state,
            started=driver is not None,
            fixed=play.saver is not None,
            may_start=play.may_start,
            seats=tuple(map(_seat_info, self._seating.seats, colours)),
            onlookers=sum(watcher.session is not None for watcher in self._admission.watchers),
            unsaved=play.unsaved,
            trouble=play.trouble,
            games_own=self._games_own_status(),
        )
        if driver is None:
            return status
        replay = None
        if driver.script is not None:
            is_running = not self._waiting.is_paused or driver.n < play.step_to or driver.match.over
            replay = reports.Replay(len(driver.script), play.replay_speed, is_running)
        return replace(
            status,
            speed=driver.speed,
            pointing=to_json(driver.pointing),
            replay=replay,
            trouble=play.trouble or driver.trouble,
        )

    def _games_own_status(self) -> dict[str, Json]:
        """Those of every game on offer, so that a client finds the same keys all evening."""
        parts = [self._lobby.entries[game].status for game in self._lobby.setups]
        parts.append(self._play.driver and self._play.driver.status())
        return {key: value for part in parts if part for key, value in to_json(part).items()}

    def _status_for(self, person: Person, status: reports.RoomStatus) -> reports.RoomStatus:
        seating = self._seating
        driver = self._play.driver
        mine = seating.numbers_of(person)
        is_halted = driver is not None and not driver.match.over and driver.n >= self._play.step_to
        in_lobby = self._play.state is RoomState.LOBBY
        has_a_place = self._admission.may_add_a_seat(in_lobby=in_lobby) or any(s.is_vacant for s in seating.seats)
        return replace(
            status,
            mine=mine,
            is_host=person is seating.host,
            name=seating.seats[mine[0]].seat.name if len(mine) == 1 else person.name,
            halt=self._waiting.halt_for(person, driver) if driver and is_halted else None,
            asking=next((number for number, seat in enumerate(seating.seats) if seat.asker is person), None),
            may_sit=in_lobby and has_a_place and not mine and not person.is_stage,
        )


def _warn(person: Person | None, text: Text) -> bool:
    """Returns whether there was anyone to read it."""
    if person is None or person.session is None or not person.is_present:
        return False
    person.session.notify(reports.Notice(text, warning=True))
    return True


def _seat_info(seat: RoomSeat, colour: str) -> reports.SeatInfo:
    return reports.SeatInfo(
        name=seat.seat.name,
        bot=seat.seat.bot,
        taken=seat.person is not None,
        here=seat.is_person_here,
        at_host=seat.is_at_host,
        stand_in=seat.has_stand_in,
        hand=seat.seat.hand,
        state=SeatState.COVERED if seat.has_stand_in else seat.state,
        colour=colour,
        face=seat.seat.face or 0,
        asked=seat.is_asked_for,
        overdue=seat.is_overdue,
        may_take=seat.is_vacant or seat.may_be_asked_for,
    )


def _state(driver: GameDriver[Any, Any], events: Sequence[object]) -> reports.State:
    """With every seat's view. A session is sent only its own."""
    match = driver.match

    def seen_by(seat: int | None) -> reports.SeatView:
        view = match.view(seat)
        legal = () if seat is None else driver.legal_actions(seat)
        return reports.SeatView(to_json(view), tuple(map(dict, legal)), to_json(driver.notes(view)))

    return reports.State(
        n=driver.n,
        game=match.game.name,
        **vars(seen_by(None)),
        events=tuple(map(tagged, events)),
        over=match.over,
        acting=driver.acting,
        standing=match.standing,
        shared={seat: seen_by(seat) for seat in range(len(match.seats))},
    )

"""Pauses, the count that follows one, and how long the table waits for somebody before anyone may go on."""

from __future__ import annotations

import math
from typing import Any

from tada.sim.room.driver import GameDriver
from tada.sim.room.people import Person
from tada.sim.room.reports import Halt
from tada.sim.room.seating import Seating
from tada.sim.room.states import SeatState

COUNT_S = 3.0  # before a clock runs again
PAUSE_PATIENCE_S = 30.0  # after this long, any player may end a pause...
AWAY_PATIENCE_S = 20.0  # ...or let a bot play for someone who is away...
IDLE_PATIENCE_S = 120.0  # ...or for someone who is there, and does nothing


class Waiting:
    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        self._paused_s = 0.0
        self._count_s = 0.0

    @property
    def _pausing(self) -> list[Person]:
        return [person for person in self._seating.people.everyone if person.pausing]

    @property
    def is_paused(self) -> bool:
        return bool(self._pausing)

    @property
    def stops_the_game(self) -> bool:
        return self.is_paused or self._count_s > 0

    def end_pauses(self) -> None:
        for person in self._pausing:
            person.pausing = False

    def reset(self) -> None:
        """For a game that is starting."""
        self.end_pauses()
        self._count_s = 0.0
        for seat in self._seating.seats:
            seat.delay = 0.0
            seat.count_s = 0.0

    def may_end_pauses(self, person: Person) -> bool:
        is_overdue = self._paused_s >= PAUSE_PATIENCE_S and bool(self._seating.numbers_of(person))
        return is_overdue or person is self._seating.host or self._pausing == [person]

    def moved(self, person: Person) -> None:
        """Someone has done something in the game, and so is keeping nobody waiting."""
        for seat in map(self._seating.seat, self._seating.numbers_of(person)):
            if seat.state is SeatState.PLAYED:
                seat.delay = 0.0
                seat.covered_since_move = False

    def advance(self, seconds: float, driver: GameDriver[Any, Any]) -> None:
        if self.is_paused:
            self._paused_s += seconds
            is_shared = len(self._seating.people.everyone) > 1
            self._count_s = COUNT_S if is_shared and driver.is_timed else 0.0
        else:
            self._paused_s = 0.0
            self._count_s = max(0.0, self._count_s - seconds)
        awaited = driver.awaited
        for number, seat in enumerate(self._seating.seats):
            is_played = seat.state is SeatState.PLAYED
            is_pausing = seat.person is not None and seat.person.pausing
            if not driver.is_performing(number):
                seat.count_s = 0.0
            elif is_played and not self.is_paused:
                seat.count_s = max(0.0, seat.count_s - seconds)
            if number not in awaited:
                seat.delay = 0.0
            elif not is_played or is_pausing:
                seat.delay += seconds / AWAY_PATIENCE_S
            elif not self.is_paused:
                seat.delay += seconds / IDLE_PATIENCE_S

    def halt_for(self, person: Person, driver: GameDriver[Any, Any]) -> Halt | None:
        """Why the game is not going on, as this person is to be told."""
        seating = self._seating
        own = seating.numbers_of(person)
        awaited = driver.awaited
        is_stuck = all(seating.seats[number].state is not SeatState.PLAYED for number in awaited)
        missing = awaited if is_stuck else ()
        if self.is_paused:
            paused_by = tuple(next(iter(seating.numbers_of(other)), None) for other in self._pausing)
            return Halt(missing, paused_by, may_decide=self.may_end_pauses(person))
        if missing:
            are_overdue = bool(own) and all(seating.seats[number].is_overdue for number in missing)
            return Halt(missing, may_go_on=False, may_decide=are_overdue or person is seating.host)
        own_counts = [seating.seats[number].count_s for number in own if driver.is_performing(number)]
        count_s = max([self._count_s, *own_counts])
        return Halt(count=math.ceil(count_s)) if count_s > 0 else None

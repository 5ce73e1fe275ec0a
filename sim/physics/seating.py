"""Whether pieces that move when they are let go stay in their seats, by time stepping."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from tada.models.geometry.pose import Vec
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Loading
from tada.sim.physics.following import StaticPath, follow, furthest_mm
from tada.sim.physics.groups import Groups
from tada.sim.physics.solids import Solid
from tada.sim.physics.statics import Statics
from tada.sim.physics.time_stepping import NoSolution, Step, TimeStepper
from tada.sim.state.layout import STILL


@dataclass(frozen=True)
class Seating:
    stable: bool | None  # None if the pieces neither came to a stable balance nor fell
    end: StaticPath
    steps: Sequence[Step]
    moved_mm: float  # the furthest that a point is from its place in the end...
    furthest_mm: float  # ...and that one has been
    faller: int | None  # the piece that was furthest from its place when one first passed the seating limit
    is_brisk: bool  # it left its seat quickly, and went far with nothing to check it


def seating_of(statics: Statics, push_factor: float = 1.0) -> Seating:
    """Step until all rests, or a piece has gone where it cannot come back from."""
    run = _Run(statics, push_factor)
    end = None
    with suppress(NoSolution):
        while end is None and run.stepper.steps_under_loading < t.MOST_STEPS:
            end = run.step()
    end = end or StaticPath("unknown", run.stepper.solids, [])
    moved_mm = furthest_mm(statics.solids, end.solids)
    stable = {"rests": moved_mm <= statics.layout.surroundings.seating_mm, "falls": False}.get(end.ending)
    return Seating(stable, end, run.stepper.steps, moved_mm, run.furthest_mm, run.faller, run.is_brisk)


class _Run:
    def __init__(self, statics: Statics, push_factor: float) -> None:
        layout = statics.layout
        self._groups = statics.groups
        self._gravity = statics.gravity
        self._seating_mm = layout.surroundings.seating_mm
        schedule = [(end_s, loading.pushed_harder(push_factor)) for end_s, loading in statics.schedule]
        if statics.is_unstable and not layout.motion:
            schedule.insert(0, (t.NUDGE_S, statics.gravity.nudged(t.NUDGE_SLOPE)[0]))
        velocities = layout.motion.velocities if layout.motion else {}
        twists = np.reshape([velocities.get(name, (STILL, STILL)) for name in layout.pieces], (-1, 6))
        self.stepper = TimeStepper(statics.groups, schedule, layout.surroundings.gravity_mm_s2, twists.astype(float))
        self.furthest_mm = 0.0
        self.faller: int | None = None
        self.is_brisk = True
        self._moved_mm = [0.0] * len(layout.pieces)
        self._most_energy = 0.0
        self._creeping_steps = 0
        self._swings = 0  # under the present loading

    def step(self) -> StaticPath | None:
        """Says how it ends, once that is known.

        Pieces that have swung to and fro will go no further. They are brought to rest by kinetic damping, which stops
        them whenever they begin to slow.
        """
        stepper = self.stepper
        energy_before = stepper.energy
        furthest_before_mm = self.furthest_mm
        end = stepper.step(min(t.LONGEST_STEP_MM, max(t.STEP_MM, t.STEP_SHARE * max(self._moved_mm))))
        piece = self._note_progress()
        if end:
            return end
        if stepper.steps_under_loading <= 1:  # the step still felt the loading before
            self._swings = 0
            return None
        is_slowing = stepper.energy < energy_before
        if self.furthest_mm > furthest_before_mm and self._is_lost(piece, is_slowing=is_slowing):
            return StaticPath("falls", stepper.solids, [])
        is_creeping = stepper.speed < t.CREEP_MM_S and stepper.energy <= energy_before
        self._creeping_steps = self._creeping_steps + 1 if is_creeping else 0
        if self._creeping_steps > t.MOST_CREEPING_STEPS:
            return StaticPath("unknown", stepper.solids, [])
        self._swings += stepper.has_turned_back
        if self._swings >= t.FREE_SWINGS and is_slowing:
            stepper.stop()
        return None

    def _note_progress(self) -> int:
        """Says which piece is furthest from its place."""
        stepper = self.stepper
        self._moved_mm = [now.furthest_from(then) for now, then in zip(stepper.solids, self._groups.start, strict=True)]
        mm = max(self._moved_mm)
        piece = self._moved_mm.index(mm)
        self.furthest_mm = max(self.furthest_mm, mm)
        self._most_energy = max(self._most_energy, stepper.energy)
        if stepper.energy < t.CHECKED * self._most_energy and mm <= t.FAR_FALL * self._seating_mm:
            self.is_brisk = False
        if self.faller is None and mm > self._seating_mm:
            self.faller = piece
            if sum(step.seconds for step in stepper.steps) > t.QUICK_FALL_S:
                self.is_brisk = False
        return piece

    def _is_lost(self, piece: int, *, is_slowing: bool) -> bool:
        """Whether a piece that is further from its place than any has been will never be back.

        With no push left, it must be past the seating limit and gathering speed, or else far gone. Under the last push
        it must be both, since that may be holding it up or bringing it home.
        """
        start = self._groups.start[piece]
        solids = self.stepper.solids
        runs_away = not is_slowing and self._moved_mm[piece] > self._seating_mm + t.FALL_MM
        is_far = is_far_gone(start, solids[piece].centre, self._gravity, self._seating_mm)
        to_come = self.stepper.loadings_to_come
        has_left = (runs_away or is_far) if to_come == 0 else (runs_away and is_far and to_come == 1)
        return has_left and not swings_back(self._groups, solids, piece, start, self._gravity)


def is_far_gone(start: Solid, centre: Vec, gravity: Loading, seating_mm: float) -> bool:
    """Whether a piece's centre has gone far past the seating limit, and has not risen so that it could fall back."""
    shift = np.subtract(centre, start.centre)
    return math.hypot(*shift) > seating_mm + t.PAST_RETURN_MM and bool(shift @ gravity.down >= -t.FALL_MM)


def swings_back(groups: Groups, solids: Sequence[Solid], piece: int, start: Solid, gravity: Loading) -> bool:
    """Whether a piece that was let go where it is would head for its `start`, as one that rides a rocker does."""
    released = follow(groups, solids, gravity, t.SWING_BACK_MM).solids[piece]
    return released.furthest_from(start) < solids[piece].furthest_from(start) - k.REACH_MM

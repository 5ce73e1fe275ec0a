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
from tada.sim.physics.time_stepping import NoSolution, Schedule, Step, TimeStepper
from tada.sim.state.layout import Surroundings


@dataclass(frozen=True)
class Seating:
    stable: bool | None  # None if the pieces neither came to a stable balance nor fell
    end: StaticPath
    steps: Sequence[Step]
    moved_mm: float  # the furthest that a point is from its place in the end...
    furthest_mm: float  # ...and that one has been
    faller: int | None  # the piece that was furthest from its place when one first passed the seating limit
    is_brisk: bool  # it left its seat quickly, and went far with nothing to check it


def seating_of(statics: Statics, push_factor: float = 1.0) -> Seating | None:
    """Step until all rests, or a piece has gone where it cannot come back from. `None` if pieces start at a speed."""
    motion = statics.layout.motion
    surroundings = statics.layout.surroundings
    if motion and motion.velocities:
        return None
    schedule = [(end_s, loading.pushed_harder(push_factor)) for end_s, loading in statics.schedule]
    if statics.is_unstable and not motion:
        schedule.insert(0, (t.NUDGE_S, statics.gravity.nudged(t.NUDGE_SLOPE)[0]))
    run = _Run(statics.groups, schedule, surroundings)
    end = None
    with suppress(NoSolution):
        while end is None and len(run.stepper.steps) < t.MOST_STEPS:
            end = run.step()
    end = end or StaticPath("unknown", run.stepper.solids, [])
    moved_mm = furthest_mm(statics.solids, end.solids)
    stable = {"rests": moved_mm <= surroundings.seating_mm, "falls": False}.get(end.ending)
    return Seating(stable, end, run.stepper.steps, moved_mm, run.furthest_mm, run.faller, run.is_brisk)


class _Run:
    def __init__(self, groups: Groups, schedule: Schedule, surroundings: Surroundings) -> None:
        self._groups = groups
        self._gravity = schedule[-1][1]
        self._seating_mm = surroundings.seating_mm
        self.stepper = TimeStepper(groups, schedule, surroundings.gravity_mm_s2)
        self.furthest_mm = 0.0
        self.faller: int | None = None
        self.is_brisk = True
        self._moved_mm = [0.0] * len(groups.start)
        self._most_energy = 0.0
        self._swings = 0  # under the present loading

    def step(self) -> StaticPath | None:
        """Says how it ends, once that is known.

        Pieces that have swung to and fro will go no further. They are brought to rest by kinetic damping, which stops
        them whenever they begin to slow.
        """
        stepper = self.stepper
        energy_before = stepper.energy
        loadings = stepper.loadings_to_come
        before_mm = self._moved_mm
        end = stepper.step(min(t.LONGEST_STEP_MM, max(t.STEP_MM, t.STEP_SHARE * max(before_mm))))
        piece = self._note_progress()
        if end:
            return end
        is_slowing = stepper.energy < energy_before
        is_leaving = self._moved_mm[piece] > max(before_mm[piece], self._seating_mm + t.FALL_MM)
        if (is_leaving and not (loadings or is_slowing)) or (loadings <= 1 and self._is_lost(piece)):
            return StaticPath("falls", stepper.solids, [])
        self._swings = self._swings + stepper.has_turned_back if stepper.loadings_to_come == loadings else 0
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

    def _is_lost(self, piece: int) -> bool:
        """Even if the last push is still driving it."""
        start = self._groups.start[piece]
        solids = self.stepper.solids
        is_far = is_far_gone(start, solids[piece].centre, self._gravity, self._seating_mm)
        return is_far and not swings_back(self._groups, solids, piece, start, self._gravity)


def is_far_gone(start: Solid, centre: Vec, gravity: Loading, seating_mm: float) -> bool:
    """Whether a piece's centre has gone far past the seating limit, and has not risen so that it could fall back."""
    shift = np.subtract(centre, start.centre)
    return math.hypot(*shift) > seating_mm + t.PAST_RETURN_MM and bool(shift @ gravity.down >= -t.FALL_MM)


def swings_back(groups: Groups, solids: Sequence[Solid], piece: int, start: Solid, gravity: Loading) -> bool:
    """Whether a piece that was let go where it is would head for its `start`, as one that rides a rocker does."""
    released = follow(groups, solids, gravity, t.SWING_BACK_MM).solids[piece]
    return released.furthest_from(start) < solids[piece].furthest_from(start) - k.REACH_MM

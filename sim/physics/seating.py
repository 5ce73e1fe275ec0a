"""Whether pieces that move when they are let go stay in their seats, by time stepping."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tada.models.geometry.pose import Array, Vec
from tada.sim.physics import tolerances as t
from tada.sim.physics.following import StaticPath, furthest_mm
from tada.sim.physics.groups import Groups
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


def seating_of(groups: Groups, schedule: Schedule, surroundings: Surroundings) -> Seating:
    """Step until all rests, or a piece has gone where it cannot come back from.

    That is past the seating limit and gathering speed. While a push lasts it is much further, since a piece that was
    pushed up may fall back. Pieces that have swung to and fro will go no further, and are brought to rest by kinetic
    damping: they are stopped whenever they begin to slow.
    """
    stepper = TimeStepper(groups, schedule, surroundings.gravity_mm_s2)
    seating_mm = surroundings.seating_mm
    start = groups.start
    moved = np.zeros(len(start))
    furthest = most_energy = 0.0
    is_brisk = True
    faller = end = None
    swings = 0
    while end is None and len(stepper.steps) < t.MOST_STEPS:
        energy = stepper.energy
        loadings = stepper.loadings_to_come
        try:
            end = stepper.step(min(t.LONGEST_STEP_MM, max(t.STEP_MM, t.STEP_SHARE * moved.max())))
        except NoSolution:
            break
        before = moved
        moved = np.array([now.furthest_from(then) for now, then in zip(stepper.solids, start, strict=True)])
        piece = int(moved.argmax())
        furthest = max(furthest, float(moved[piece]))
        if faller is None and moved[piece] > seating_mm:
            faller = piece
            is_brisk &= sum(step.seconds for step in stepper.steps) < t.QUICK_FALL_S
        most_energy = max(most_energy, stepper.energy)
        is_brisk &= stepper.energy >= t.CHECKED * most_energy or moved[piece] > t.FAR_FALL * seating_mm
        gains = stepper.energy >= energy and moved[piece] > max(before[piece], seating_mm + t.FALL_MM)
        shift = np.subtract(stepper.solids[piece].centre, start[piece].centre)
        if (gains and not loadings) or (loadings <= 1 and is_far_gone(shift, schedule[-1][1].down, seating_mm)):
            end = StaticPath("falls", stepper.solids, [])
        swings = swings + stepper.has_turned_back if stepper.loadings_to_come == loadings else 0
        if swings >= t.FREE_SWINGS and stepper.energy < energy:
            stepper.stop()
    end = end or StaticPath("unknown", stepper.solids, [])
    moved_mm = furthest_mm(start, end.solids)
    stable = {"rests": moved_mm <= seating_mm, "falls": False}.get(end.ending)
    return Seating(stable, end, stepper.steps, moved_mm, furthest, faller, bool(is_brisk))


def is_far_gone(shift: Array, down: Vec, seating_mm: float) -> bool:
    """Whether a piece's centre has shifted so far without rising that it will not swing back."""
    return math.hypot(*shift) > seating_mm + t.PAST_RETURN_MM and bool(shift @ down >= -t.FALL_MM)

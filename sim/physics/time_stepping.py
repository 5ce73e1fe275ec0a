"""Following pieces with their momentum, on the exact geometry and the exact friction of statics.

This is time stepping as Stewart and Trinkle have it. The equations of `springs.py` are one step from rest. With the
momentum P that the pieces already have, a step of h is the same equations under the load

    w + P / (G h)

where G is gravity. Impacts are in it too, and nothing bounces. Velocities are half a step ahead of places, as in the
leapfrog method. It costs far more than a step of the engine, but a few dozen steps are enough to leave a seat.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Assembly, Loading
from tada.sim.physics.following import StaticPath, follow
from tada.sim.physics.groups import Groups
from tada.sim.physics.interior_point import solve_interior
from tada.sim.physics.solids import Solid
from tada.sim.physics.touching import deepening_mm

Schedule = Sequence[tuple[float, Loading]]  # each loading, with the time at which it ends. The last never does


class Step(NamedTuple):
    start_s: float
    seconds: float
    solids: Sequence[Solid]  # at its start
    twists: Array  # of each piece, in a second


class NoSolution(Exception):
    """The forces of a step could not be worked out."""


class TimeStepper:
    def __init__(self, groups: Groups, schedule: Schedule, gravity_mm_s2: float, twists: Array) -> None:
        """`twists` has each piece's velocity and spin at time 0."""
        self._groups = groups
        self._schedule = list(schedule)
        self._gravity = gravity_mm_s2
        self.solids: Sequence[Solid] = groups.start
        self.time_s = 0.0
        self.steps: list[Step] = []
        self.energy = 0.0  # of motion
        self.has_turned_back = False  # in the latest step
        self._touches = groups.touches(self.solids)
        self._twists = twists
        self._momenta = np.array([_momentum(solid, twist) for solid, twist in zip(self.solids, twists, strict=True)])
        self.speed = max(map(Solid.reach_mm, self.solids, twists))  # of the fastest point
        self._step_s = self._first_step_s(1.0) if self.speed else math.inf
        self.steps_under_loading = 0
        self._lead_s = 0.0  # how far the velocities are ahead of the places
        self._last_loading = schedule[0][1]  # of the latest step

    @property
    def loadings_to_come(self) -> int:
        return len(self._schedule) - 1

    def step(self, stride_mm: float) -> StaticPath | None:
        """No point goes much further than the stride. If nothing will ever move again, says how the pieces stand."""
        while not (moving := self._moving()):
            if not self.loadings_to_come:
                return follow(self._groups, self.solids, self._schedule[0][1], 0.0)
            self.time_s = self._schedule[0][0]
            self._lead_s = 0.0
            self._next_loading()
        step_s = min(t.STEP_GROWTH * self._step_s, stride_mm / (self.speed + 1e-9), t.LONGEST_STEP_S)
        step_s = min(step_s, self._schedule[0][0] - self.time_s)
        while True:
            momenta, twists, speed = self._kicked(moving, step_s)
            if speed * step_s < 2 * stride_mm:
                break
            step_s /= 2
        self.has_turned_back = bool(np.vdot(self._momenta, twists) < 0)
        self.energy = float(np.vdot(momenta, twists)) / 2
        self._momenta = momenta
        self._twists = twists
        self.speed = speed
        self._step_s = step_s
        before = self.solids
        taken_s = self._drift(step_s)
        self.steps.append(Step(self.time_s, taken_s, before, twists))
        self._lead_s = step_s / 2 - taken_s
        self._last_loading = self._schedule[0][1]
        self.steps_under_loading += 1
        self.time_s += taken_s
        if self.time_s > self._schedule[0][0] - 1e-9:
            self._next_loading()
        return None

    def stop(self) -> None:
        """Take all the momentum away."""
        self._momenta[:] = 0
        self.energy = self.speed = self._lead_s = 0.0

    def _next_loading(self) -> None:
        del self._schedule[0]
        self.steps_under_loading = 0
        self._step_s = min(self._step_s, self._first_step_s(1.0))

    def _moving(self) -> list[Assembly]:
        """The groups that move, or start to. The step is cut for one that starts, so that it gathers speed truly."""
        moving = []
        under_way = set(self._momenta.nonzero()[0].tolist())
        for group in self._groups.split(self.solids, self._touches):
            if not under_way.isdisjoint(group.members):
                moving.append(self._groups.assembly(group))
                continue
            ending, found = self._groups.state(group, self._schedule[0][1])
            if found is None:
                raise NoSolution
            if ending == "falls":
                moving.append(found.assembly)
                acceleration = 1.0 if found.closes_a_gap else found.travel_mm / t.FREE_FALL_MM
                self._step_s = min(self._step_s, self._first_step_s(acceleration))
        return moving

    def _first_step_s(self, gravities: float) -> float:
        return math.sqrt(2 * t.FIRST_STRIDE_MM / (gravities * self._gravity))

    def _kicked(self, moving: Sequence[Assembly], step_s: float) -> tuple[Array, Array, float]:
        """The momenta and the twists for the next step, and the greatest speed.

        The equations are scaled so that their load is about the pieces' weight, which their tolerances are made for.
        """
        behind_s = max(0.0, -self._lead_s)  # the end of the last step, and its loading, are still to be felt
        ahead_s = max(step_s / 2 - max(0.0, self._lead_s), step_s / 4)
        scale = max(self._gravity * (behind_s + ahead_s), self.speed)
        to_speed = scale / t.FREE_FALL_MM
        momenta = np.zeros_like(self._momenta)
        twists = np.zeros_like(self._twists)
        speed = 0.0
        for assembly in moving:
            members = np.array(assembly.members)
            impulse = behind_s * assembly.load(self._last_loading) + ahead_s * assembly.load(self._schedule[0][1])
            load = (self._gravity * impulse + assembly.scaled(self._momenta[members])) / scale
            hovers = np.repeat([touch.hover_mm for touch in assembly.touches], np.diff(assembly.touch_starts))
            gaps = np.maximum((assembly.gaps + hovers) / step_s, -t.PARTING_MM_S) / to_speed
            found = solve_interior(assembly, load, gaps, self._groups.budget, t.LEAST_STEP_MOTION_MM)
            if found is None:
                raise NoSolution
            travels = assembly.travels(found[1])
            movers = travels > max(t.STILL_MM, t.LEFT_BEHIND * travels.max())
            momenta[members[movers]] = assembly.momenta(found[1])[movers] * to_speed
            twists[members[movers]] = assembly.twists(found[1])[movers] * to_speed
            speed = max(speed, float(travels.max()) * to_speed)
        return momenta, twists, speed

    def _drift(self, seconds: float) -> float:
        """Move the pieces for so long, or until they strike something that was out of reach. Says for how long."""
        before = self.solids
        touches_before = self._touches
        movers = np.flatnonzero(self._twists.any(axis=1)).tolist()
        while True:
            self.solids = solids = list(before)
            for mover in movers:
                solids[mover] = before[mover].screwed(self._twists[mover] * seconds)
            self._touches = self._groups.touches(solids)
            travel_mm = self.speed * seconds
            sunk_mm = deepening_mm(touches_before, self._touches)
            if min(sunk_mm, travel_mm / 2) < t.TOUCHING_MM:
                return seconds
            seconds *= max(t.SHORTER_STRIDE, 1 - (sunk_mm + t.TOUCHING_MM) / travel_mm)


def _momentum(solid: Solid, twist: Array) -> Array:
    inertia = solid.turn @ solid.kind.inertia_g_mm2 @ solid.turn.T
    return np.append(solid.kind.mass_g * twist[:3], inertia @ twist[3:])

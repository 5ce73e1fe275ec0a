"""Deciding by statics whether a layout stands, so that it need not be simulated.

Pieces stand if they are in a stable balance, under their weight and under each set of pushes that act together. Those
that have no balance are followed. If that takes one past the seating limit, the layout falls. If it ends gently in a
stable balance, the pieces have only seated themselves. Whatever depends on speed or on time is left to a simulation:
a knock, a starting speed, or a push that the pieces give way to.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from tada.models.geometry.pose import vec
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Loading, PointLoad
from tada.sim.physics.budget import UNLIMITED, Budget
from tada.sim.physics.following import StaticPath, drop_mm, follow, furthest_mm, mean_shift_mm
from tada.sim.physics.groups import Groups
from tada.sim.physics.resting import Resting
from tada.sim.physics.time_stepping import Schedule
from tada.sim.state.layout import InitialMotion, Layout, down_on


class Statics:
    def __init__(self, layout: Layout, budget: Budget = UNLIMITED, groups: Groups | None = None) -> None:
        """`groups` saves work, and must be of the same pieces at the same poses."""
        self.layout = layout
        self.budget = budget
        self.names = list(layout.pieces)
        self.groups = groups or Groups(layout, budget)
        self.solids = self.groups.start
        self.gravity = Loading(down_on(layout.tilt_deg))
        self._motion = layout.motion or InitialMotion()
        self._seating_mm = layout.surroundings.seating_mm
        self._limit_mm = self._seating_mm + t.FALL_MM

    @cached_property
    def _unnudged(self) -> StaticPath:
        return follow(self.groups, self.solids, self.gravity, self._limit_mm)

    @property
    def is_unstable(self) -> bool:
        """Whether the pieces stop in a balance that the least touch would upset."""
        return self._unnudged.ending in ("unstable", "edge")

    @property
    def is_at_limit(self) -> bool:
        """Whether they stay in place, but only just: a nudge one way would hold them, and another move them."""
        if self._motion.velocities:
            return False
        paths = [self._unnudged, *self._pushed_paths]
        stay = all(path.ending in ("rests", "edge") and self._is_in_place(path) for path in paths)
        return stay and any(path.ending == "edge" for path in paths)

    def _is_in_place(self, path: StaticPath) -> bool:
        return furthest_mm(self.solids, path.solids) <= k.REACH_MM

    @cached_property
    def path(self) -> StaticPath:
        """What the pieces do when they are let go, under their weight alone."""
        path = self._nudged(self._unnudged) if self.is_unstable else self._unnudged
        if path.ending != "rests" or self._is_in_place(path):
            return path
        if drop_mm(self.solids, path.solids, self.gravity) <= t.GENTLE_DROP_MM:
            swing = self._swing(path)
            if swing.ending == "rests":
                return path
            if swing.ending == "falls" and self.is_unstable:
                return swing
        return replace(path, ending="knocks")

    @property
    def end(self) -> Resting:
        return Resting(self.layout, self.groups, self.path)

    @cached_property
    def schedule(self) -> Schedule:
        """The loadings from time 0, as pushes start and end."""
        pushes = self._motion.pushes
        loads = []
        for push in pushes:
            centre = self.layout.pieces[push.piece].kind.centre_of_mass_mm
            arm = vec(np.subtract(push.on_mm or centre, centre))
            loads.append(PointLoad(self.names.index(push.piece), push.force_g, arm))
        spans = [(push.from_s, push.from_s + push.for_s) for push in pushes]
        schedule = []
        for start, end in pairwise(sorted({0.0, math.inf, *(time for span in spans for time in span)})):
            acting = tuple(load for load, span in zip(loads, spans, strict=True) if span[0] <= start < span[1])
            schedule.append((end, Loading(self.gravity.down, acting)))
        return schedule

    @property
    def pushed_loadings(self) -> list[Loading]:
        """One for each set of pushes that act together."""
        return list(dict.fromkeys(loading for _, loading in self.schedule if loading.pushes))

    @cached_property
    def _pushed_paths(self) -> list[StaticPath]:
        """Some must bear somewhat harder pushes too: a twisted face, and pieces that hover and so land with a jolt."""
        loadings = self.pushed_loadings
        paths = [follow(self.groups, self.solids, loading, k.REACH_MM) for loading in loadings]
        is_twisted = any(found.is_twisted for path in paths for found in path.resting)
        if paths and (is_twisted or self.groups.widest_gap_mm > t.SEATED_MM):
            paths += [follow(self.groups, self.solids, each.pushed_harder(t.JOLT), k.REACH_MM) for each in loadings]
        return paths

    @property
    def comes_to_rest(self) -> bool:
        """Whether the path ends in a stable balance, and is all that happens: no speed or push moves the pieces."""
        if self._motion.velocities or self.path.ending != "rests":
            return False
        paths = [self.path, *self._pushed_paths] if self._motion.pushes else []
        return all(path.ending == "rests" and self._is_in_place(path) for path in paths)

    @property
    def gathers_momentum(self) -> bool:
        """Whether pieces that come to rest move far enough for their speed to carry them on."""
        return any(furthest_mm(self.solids, path.solids) > t.STILL_MM for path in (self.path, *self._pushed_paths))

    @property
    def stands(self) -> bool | None:
        """`None` if only a simulation can tell."""
        if self.comes_to_rest:
            return furthest_mm(self.solids, self.path.solids) <= self._seating_mm
        return False if self.path.ending == "falls" and not self.layout.motion else None

    def moved_mm(self) -> list[float]:
        """How far each piece goes along the path."""
        return [now.furthest_from(start) for now, start in zip(self.path.solids, self.solids, strict=True)]

    @property
    def faller(self) -> str:
        """The piece that goes furthest."""
        return self.names[int(np.argmax(self.moved_mm()))]

    def undisturbed(self) -> list[Sequence[int]]:
        """The groups that are in a stable balance where the layout has them, pushed or not, and start at no speed."""
        launched = {self.names.index(name) for name in self._motion.velocities}
        pushed = [self._unmoved_groups(path) for path in self._pushed_paths]
        unmoved = (group for group in self._unmoved_groups(self.path) if launched.isdisjoint(group))
        return [group for group in unmoved if all(group in still for still in pushed)]

    def _unmoved_groups(self, path: StaticPath) -> list[Sequence[int]]:
        groups = (found.assembly.members for found in path.resting)
        return [group for group in groups if all(path.solids[i] is self.solids[i] for i in group)]

    def _nudged(self, path: StaticPath) -> StaticPath:
        """Where a balance that is not stable leads, when the table leans a very little each way in turn."""
        ends = []
        for loading in self.gravity.nudged(t.NUDGE_SLOPE):
            end = follow(self.groups, path.solids, loading, self._limit_mm)
            if end.ending == "falls":
                return end
            ends.append(end)
        if all(end.ending == "rests" for end in ends):
            return follow(self.groups, ends[0].solids, self.gravity, self._limit_mm)
        return path

    def _swing(self, path: StaticPath) -> StaticPath:
        """Where their speed takes pieces that arrive gently at a balance.

        They swing on as far again. After a drop h over a level distance d, so would they on a table of slope 2 h / d.
        """
        down = np.array(self.gravity.down)
        shift = mean_shift_mm(self.solids, path.solids)
        drop = shift @ down
        level = shift - drop * down
        distance = math.hypot(*level) + 1e-12
        slope = min(2 * max(drop, 0.0) / distance, t.STEEPEST_SWING)
        return follow(self.groups, path.solids, Loading(vec(down + level * slope / distance)), 2 * self._seating_mm)

"""Deciding by statics whether a layout stands, so that it need not be simulated.

Pieces stand if they are in a stable balance, under their weight and under each set of pushes that act together. Those
that have no balance are followed. If that takes one past the seating limit, the layout falls. If it ends gently in a
stable balance, the pieces have only seated themselves. Whatever depends on speed or on time is left to the simulation:
a knock, a starting speed, or a push that the pieces give way to.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from tada.models.geometry.pose import Pose, vec
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Loading, PointLoad
from tada.sim.physics.budget import UNLIMITED, Budget
from tada.sim.physics.following import PathFollower, StaticPath, drop_mm, furthest_mm, mean_shift_mm
from tada.sim.state.layout import InitialMotion, Layout, down_on
from tada.sim.state.reading import Contact


class Statics:
    def __init__(self, layout: Layout, budget: Budget = UNLIMITED, follower: PathFollower | None = None) -> None:
        """A `follower` saves work, and must be of the same pieces at the same poses."""
        self.layout = layout
        self.budget = budget
        self.names = list(layout.pieces)
        self.follower = follower or PathFollower(layout, budget)
        self.solids = self.follower.solids
        self.gravity = Loading(down_on(layout.tilt_deg))
        self._motion = layout.motion or InitialMotion()
        self._seating_mm = layout.surroundings.seating_mm
        self._limit_mm = self._seating_mm + t.FALL_MM

    @cached_property
    def _unnudged(self) -> StaticPath:
        return self.follower.follow(self.solids, self.gravity, self._limit_mm)

    @property
    def is_unstable(self) -> bool:
        """Whether the pieces stop in a balance that the least touch would upset."""
        return self._unnudged.ending in ("unstable", "edge")

    @property
    def is_on_edge(self) -> bool:
        """Whether they are placed so exactly at a limit that they stay if nudged one way, and go if nudged another."""
        if self._motion.velocities:
            return False
        paths = [self._unnudged, *self._pushed_paths]
        stay = all(path.ending in ("rests", "edge") and self._is_in_place(path) for path in paths)
        if not stay or all(path.ending == "rests" for path in paths):
            return False
        return self.path.ending == "falls" or self.is_pushed_over(t.NUDGE_PUSH)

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

    @cached_property
    def _push_sets(self) -> dict[tuple[PointLoad, ...], float]:
        """Each set of pushes that act together, and the longest that it lasts, in seconds."""
        pushes = self._motion.pushes
        loads = []
        for push in pushes:
            centre = self.layout.pieces[push.piece].kind.centre_of_mass_mm
            arm = vec(np.subtract(push.on_mm or centre, centre))
            loads.append(PointLoad(self.names.index(push.piece), push.force_g, arm))
        spans = [(push.from_s, push.from_s + push.for_s) for push in pushes]
        sets: dict[tuple[PointLoad, ...], float] = {}
        for start, end in pairwise(sorted({time for span in spans for time in span})):
            if acting := tuple(load for load, span in zip(loads, spans, strict=True) if span[0] <= start < span[1]):
                sets[acting] = max(sets.get(acting, 0.0), end - start)
        return sets

    @property
    def pushed_loadings(self) -> list[Loading]:
        return [Loading(self.gravity.down, pushes) for pushes in self._push_sets]

    @cached_property
    def _pushed_paths(self) -> list[StaticPath]:
        """Pieces that hover within touching distance land with a jolt, so they must bear somewhat harder pushes."""
        loadings = self.pushed_loadings
        if loadings and self.follower.widest_gap_mm > t.SEATED_MM:
            loadings += [loading.pushed_harder(t.JOLT) for loading in loadings]
        return [self.follower.follow(self.solids, loading, k.REACH_MM) for loading in loadings]

    def is_pushed_over(self, factor: float = 1.0) -> bool:
        """Whether some push, times a `factor`, lasts long enough to unseat a piece at its least acceleration."""
        for pushes, seconds in self._push_sets.items():
            loading = Loading(self.gravity.down, pushes).pushed_harder(factor)
            path = self.follower.follow(self.solids, loading, self._limit_mm)
            distance_mm = path.least_acceleration * self.layout.surroundings.gravity_mm_s2 * seconds**2 / 2
            if path.ending == "falls" and distance_mm > self._limit_mm:
                return True
        return False

    @property
    def comes_to_rest(self) -> bool:
        """Whether the path ends in a stable balance, and is all that happens: no speed or push moves the pieces."""
        if self._motion.velocities or self.path.ending != "rests":
            return False
        paths = [self.path, *self._pushed_paths] if self._motion.pushes else []
        return all(path.ending == "rests" and self._is_in_place(path) for path in paths)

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

    def poses(self) -> dict[str, Pose]:
        """Where the path ends."""
        return {name: solid.pose for name, solid in zip(self.names, self.path.solids, strict=True)}

    def undisturbed(self) -> list[Sequence[int]]:
        """The groups that are in a stable balance where the layout has them, pushed or not, and start at no speed."""
        launched = {self.names.index(name) for name in self._motion.velocities}
        pushed = [self._unmoved_groups(path) for path in self._pushed_paths]
        groups = (group for group in self._unmoved_groups(self.path) if launched.isdisjoint(group))
        return [group for group in groups if all(group in still for still in pushed)]

    def _unmoved_groups(self, path: StaticPath) -> list[Sequence[int]]:
        groups = (found.assembly.members for found in path.resting)
        return [group for group in groups if all(path.solids[i] is self.solids[i] for i in group)]

    def contacts(self) -> list[Contact]:
        """The closed contact points of the groups that rest, once for each piece in them."""
        names = [*self.names, None]
        contacts = []
        for found in self.path.resting:
            touches = found.assembly.touches
            points = ((names[touch.on], names[touch.by], point) for touch in touches for point in touch.bearing_points)
            forces = (found.vectors * self.layout.surroundings.gravity_mm_s2).tolist()
            for (on, by, (x, y, z, u, v, w, gap)), (p, q, r) in zip(points, forces, strict=True):
                if gap == 0 and on is not None:
                    contacts.append(Contact(on, by, (x, y, z), (u, v, w), (p, q, r)))
                if gap == 0 and by is not None:
                    contacts.append(Contact(by, on, (x, y, z), (-u, -v, -w), (-p, -q, -r)))
        return contacts

    def _nudged(self, path: StaticPath) -> StaticPath:
        """Where a balance that is not stable leads, when the table leans a very little each way in turn."""
        ends = []
        for loading in self.gravity.nudged(t.NUDGE_SLOPE):
            end = self.follower.follow(path.solids, loading, self._limit_mm)
            if end.ending == "falls":
                return end
            ends.append(end)
        if all(end.ending == "rests" for end in ends):
            return self.follower.follow(ends[0].solids, self.gravity, self._limit_mm)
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
        return self.follower.follow(path.solids, Loading(down + level * slope / distance), 2 * self._seating_mm)

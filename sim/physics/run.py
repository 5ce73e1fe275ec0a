"""Simulating a layout until it rests or falls, with statics asked again at every lull."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Self

from tada.models.geometry.pose import Pose, vec
from tada.sim.physics import constants as k
from tada.sim.physics.initial_motion import last_tick, launch, pushing
from tada.sim.physics.initial_poses import world_of
from tada.sim.physics.placing import boxes_meet
from tada.sim.physics.rest_monitor import RestMonitor, moved_mm, moved_over
from tada.sim.physics.solids import Solid, boxes_of
from tada.sim.physics.statics import Statics
from tada.sim.physics.world import Box
from tada.sim.state.layout import InitialMotion, Layout

LIMIT_TICKS = round(k.SETTLE_LIMIT_S * k.TICKS_PER_S)


class Run:
    """A fresh world. Groups that statics finds in balance sleep outside it until something moves near them."""

    def __init__(self, statics: Statics, fineness: int, *, sleep: bool = True) -> None:
        self.layout = statics.layout
        self.fineness = fineness
        self.motion = self.layout.motion or InitialMotion()
        self._seating_mm = self.layout.surroundings.seating_mm
        self._pushed_ticks = last_tick(self.motion)
        self.limit_ticks = self._pushed_ticks + math.ceil(self.layout.surroundings.settle_s * k.TICKS_PER_S)
        groups = ([statics.names[member] for member in group] for group in statics.undisturbed() if sleep)
        self.asleep = [group for group in groups if self.motion.pieces.isdisjoint(group)]
        self.woken: list[list[str]] = []
        self._solids: Mapping[str, Solid] = dict(zip(statics.names, statics.solids, strict=True))
        self._beds = [_box(self._solids[name] for name in group) for group in self.asleep]
        sleepers = {name for group in self.asleep for name in group}
        self.world = world_of(self.layout.moved_to({n: s.pose for n, s in self._solids.items() if n not in sleepers}))
        self.world.refine(fineness)
        launch(self.world, self.motion)
        self.monitor = RestMonitor(self.world)
        self.faller: str | None = None  # the piece that was furthest from its place when one first passed the limit
        self.rest: Statics | None = None  # once the pieces have come to a steady balance
        self.last_look = statics
        self.caught: Layout | None = None  # where they were slowest, if they were checked before any passed the limit
        self._shiver = list(k.SHIVER_DEG) if statics.wavers and not self.layout.motion else []
        self._fastest = 0.0
        self._slowest = math.inf
        self._speed = 0.0
        self._next_look = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.world.close()

    @property
    def settled(self) -> bool:
        return self.rest is not None or self.monitor.at_rest

    @property
    def over(self) -> bool:
        return self.settled or self.monitor.ticks >= self.limit_ticks

    def poses(self) -> dict[str, Pose]:
        """Of the pieces that are still on the table."""
        return {**self.monitor.poses, **{name: self._solids[name].pose for group in self.asleep for name in group}}

    def until_known(self) -> bool:
        """Step until the run is over, or a piece has gone where it cannot come back from. Says if one has."""
        while not self.over:
            self.tick()
            if not self.monitor.still_ticks:
                self.faller = self.faller or self.furthest_gone()
                if self.faller is not None and self._is_past_return():
                    return True
            self._look()
        return False

    def until_over(self) -> None:
        while not self.over:
            self.tick()
            self._look()

    def tick(self) -> None:
        self._wake()
        if self._shiver:  # there and back, which leaves a steady piece where it was
            (x, y) = self.layout.tilt_deg
            by = self._shiver.pop(0)
            self.world.tilt((x + by, y + by * k.SKEW))
        self.world.tick(pushing(self.world, self.motion.pushes, self.monitor.ticks))
        self.monitor.observe(
            contacts=self.monitor.still_ticks > 0 or self.monitor.ticks > self.limit_ticks - k.TICKS_PER_S
        )
        if self.monitor.ticks <= self._pushed_ticks:  # nothing is at rest while a push is still to come
            self.monitor.disturb()

    def _wake(self) -> None:
        for name in list(self.world.bodies) if self.asleep else ():
            if self.world.bodies[name].fixed:
                continue
            box = self.world.box(name)
            reach = 2 * self.world.speed(name) / k.TICKS_PER_S + k.WAKE_MM
            for group, bed in list(zip(self.asleep, self._beds, strict=True)):
                if boxes_meet(box, bed, reach):
                    del self._beds[self.asleep.index(group)]
                    self.asleep.remove(group)
                    self.woken.append(group)
                    for sleeper in group:
                        self.world.add(sleeper, self._solids[sleeper].kind, self._solids[sleeper].pose)
                    self.monitor.disturb()

    def _look(self) -> None:
        """Note where the pieces are checked, and when they are all but still, ask statics whether they would stay."""
        speeds = [(body.kind.mass_g, self.world.speed(name)) for name, body in self.world.bodies.items()]
        energy = sum(mass * speed**2 for mass, speed in speeds)
        before = self._speed
        self._fastest = max(self._fastest, energy)
        self._speed = max((speed for _, speed in speeds), default=0.0)
        if self.faller is None and energy < min(self._slowest, k.CHECKED * self._fastest):
            self._slowest, self.caught = energy, self.layout.moved_to(self.poses())
        lull = self._speed < min(before, k.LULL_MM_S) and self.monitor.ticks >= self._next_look
        if (lull and not self.layout.motion) or self.monitor.at_rest:
            self._next_look = round(self.monitor.ticks * k.LOOK_LATER) + 2
            self.last_look = Statics(self.layout.moved_to(self.poses()))
            self.rest = self.last_look if self.last_look.path.ending == "rests" else None

    def furthest_gone(self) -> str | None:
        """Of the pieces that are past the seating limit now, the one that is furthest from its place."""
        start = self.layout.pieces
        now = self.monitor.poses
        bodies = self.world.bodies
        far = [name for name in now if moved_over(bodies[name], start[name].pose, now[name], self._seating_mm)]
        furthest = max(far, key=lambda name: moved_mm(start[name].kind, start[name].pose, now[name]), default=None)
        return furthest or next(iter(self.monitor.fallen), None)

    def _is_past_return(self) -> bool:
        """A piece may swing past the seating limit and back, but not once it has dropped, or gone far to one side."""
        for name, pose in self.monitor.poses.items() if not self.layout.motion else ():  # a push may bring it back
            hulls = self.world.bodies[name].hulls
            start = self._solids[name].centre
            now = pose.point(hulls.centroid)
            if max(start[2] - now[2] - k.FALL_MM, math.dist(start, now) - k.PAST_RETURN_MM) > self._seating_mm:
                return True
        return bool(self.monitor.fallen)


def _box(solids: Iterable[Solid]) -> Box:
    low, high = boxes_of(list(solids))
    return vec(low.min(axis=0)), vec(high.max(axis=0))

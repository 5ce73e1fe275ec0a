"""Simulating a layout until it rests or falls, with statics asked again at every lull."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Self

from tada.models.geometry.pose import Pose, vec
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.boxes import Box, boxes_meet
from tada.sim.physics.initial_motion import last_tick, launch, pushing
from tada.sim.physics.initial_poses import world_of
from tada.sim.physics.rest_monitor import RestMonitor, moved_mm, moved_over
from tada.sim.physics.resting import Resting
from tada.sim.physics.seating import is_far_gone, swings_back
from tada.sim.physics.solids import Solid, boxes_of
from tada.sim.physics.statics import Statics
from tada.sim.state.layout import InitialMotion, Layout


class Simulation:
    """A fresh world. Groups that statics finds in balance sleep outside it until something moves near them."""

    def __init__(self, statics: Statics, fineness: int, *, sleep: bool = True) -> None:
        self.layout = statics.layout
        self.statics = statics
        self._motion = self.layout.motion or InitialMotion()
        self._seating_mm = self.layout.surroundings.seating_mm
        self._pushed_ticks = last_tick(self._motion)
        self._limit_ticks = self._pushed_ticks + math.ceil(self.layout.surroundings.settle_s * k.TICKS_PER_S)
        self._solids: Mapping[str, Solid] = dict(zip(statics.names, statics.solids, strict=True))
        self.asleep = [[statics.names[member] for member in group] for group in statics.undisturbed()] if sleep else []
        self.woken: list[list[str]] = []
        self._sleepers_boxes = [_box(self._solids[name] for name in group) for group in self.asleep]
        sleepers = {name for group in self.asleep for name in group}
        self.world = world_of(self.layout.moved_to({n: s.pose for n, s in self._solids.items() if n not in sleepers}))
        self.world.refine(fineness)
        launch(self.world, self._motion)
        self.monitor = RestMonitor(self.world)
        self.faller: str | None = None  # the piece that was furthest from its place when one first passed the limit
        self.furthest_mm = 0.0  # the furthest that a piece has been, once one has passed the limit
        self.last_look = statics
        self.rest: Resting | None = None  # if the last look found a stable balance
        self._shiver = list(t.SHIVER_DEG) if statics.is_unstable and not self.layout.motion else []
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
        return self.settled or self.monitor.ticks >= self._limit_ticks

    def poses(self) -> dict[str, Pose]:
        """Of the pieces that are still on the table."""
        return {**self.monitor.poses, **{name: self._solids[name].pose for group in self.asleep for name in group}}

    def until_known(self) -> bool:
        """Step until it is over, or a piece has gone where it cannot come back from. Says if one has."""
        while not self.over:
            self.tick()
            if not self.monitor.still_ticks:
                self._note_departure()
                if self.faller is not None and self._is_past_return():
                    return True
            self._look()
        return False

    def until_over(self) -> None:
        while not self.over:
            self.tick()
            self._look()

    def tick(self) -> None:
        self.statics.budget.check()
        self._wake()
        if self._shiver:  # there and back, which leaves a stable piece where it was
            (x, y) = self.layout.tilt_deg
            by = self._shiver.pop(0)
            self.world.tilt((x + by, y + by * t.SHIVER_SKEW))
        monitor = self.monitor
        self.world.tick(pushing(self.world, self._motion.pushes, monitor.ticks))
        monitor.observe(contacts=monitor.still_ticks > 0 or monitor.ticks > self._limit_ticks - k.TICKS_PER_S)
        if monitor.ticks <= self._pushed_ticks:  # only statics can tell that a push to come will move nothing
            monitor.disturb()

    def furthest_gone(self) -> str | None:
        """Of the pieces that are past the seating limit now, the one that is furthest from its place."""
        start = self.layout.pieces
        now = self.monitor.poses
        bodies = self.world.bodies
        far = [name for name in now if moved_over(bodies[name], start[name].pose, now[name], self._seating_mm)]
        furthest = max(far, key=lambda name: moved_mm(start[name].kind, start[name].pose, now[name]), default=None)
        return furthest or next(iter(self.monitor.fallen), None)

    def _note_departure(self) -> None:
        name = self.furthest_gone()
        self.faller = self.faller or name
        if name in self.monitor.poses:
            start = self.layout.pieces[name]
            self.furthest_mm = max(self.furthest_mm, moved_mm(start.kind, start.pose, self.monitor.poses[name]))

    def _wake(self) -> None:
        for name in list(self.world.bodies) if self.asleep else ():
            if self.world.bodies[name].fixed:
                continue
            box = self.world.box(name)
            reach = 2 * self.world.speed(name) / k.TICKS_PER_S + k.WAKE_MM
            near = [index for index, other in enumerate(self._sleepers_boxes) if boxes_meet(box, other, reach)]
            for index in reversed(near):
                del self._sleepers_boxes[index]
                group = self.asleep.pop(index)
                self.woken.append(group)
                for sleeper in group:
                    self.world.add(sleeper, self._solids[sleeper].kind, self._solids[sleeper].pose)
                self.monitor.disturb()

    def _look(self) -> None:
        """When the pieces are all but still, ask statics whether they would stay."""
        speed_before = self._speed
        self._speed = max(map(self.world.speed, self.world.bodies), default=0.0)
        lull = self._speed < min(speed_before, t.LULL_MM_S) and self.monitor.ticks >= self._next_look
        if (lull and not self._motion.velocities) or self.monitor.at_rest:
            self._next_look = round(self.monitor.ticks * t.LOOK_LATER) + 2
            self.last_look = Statics(self._layout_now(), self.statics.budget)
            self.rest = self.last_look.end if self.last_look.comes_to_rest else None

    def _layout_now(self) -> Layout:
        """With the pushes that have not ended."""
        layout = self.layout.moved_to(self.poses())
        now_s = self.monitor.ticks / k.TICKS_PER_S
        pushes = tuple(p for p in self._motion.pushes if p.from_s + p.for_s > now_s and p.piece in layout.pieces)
        return replace(layout, motion=InitialMotion(pushes=pushes)) if pushes else layout

    def _is_past_return(self) -> bool:
        """A piece may swing past the seating limit and back, but not once it has dropped, or gone far without rising.

        While there is a push to come, any piece on the table may be brought back.
        """
        if self.monitor.fallen or self.monitor.ticks < self._pushed_ticks:
            return bool(self.monitor.fallen)
        for name, pose in self.monitor.poses.items():
            start = self._solids[name]
            centre = pose.point(start.kind.centre_of_mass_mm)
            has_dropped = start.centre[2] - centre[2] > self._seating_mm + t.FALL_MM
            is_far = is_far_gone(start, centre, self.statics.gravity, self._seating_mm)
            if (is_far and not self._swings_back(name)) if self.layout.motion else (is_far or has_dropped):
                return True
        return False

    def _swings_back(self, name: str) -> bool:
        now = Statics(self.layout.moved_to(self.poses()), self.statics.budget)
        return swings_back(now.groups, now.solids, now.names.index(name), self._solids[name], now.gravity)


def _box(solids: Iterable[Solid]) -> Box:
    low, high = boxes_of(list(solids))
    return vec(low.min(axis=0)), vec(high.max(axis=0))

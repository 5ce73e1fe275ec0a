"""The pieces of a live ring that are not stepped, until something could touch them or the table tilts.

A piece falls asleep once it and all its neighbours have been at rest. A delicate act that a ring opens with is asleep
from the start: where statics is sure and the stepping is too soft, statics wins.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from tada.models.geometry.pose import Pose
from tada.sim.physics import constants as k
from tada.sim.physics.margin import peril
from tada.sim.physics.rest_monitor import REST_TICKS, moved_over
from tada.sim.physics.statics import Statics
from tada.sim.physics.world import World
from tada.sim.ring import constants as h
from tada.sim.state.layout import Layout


class _Rest(NamedTuple):
    pose: Pose
    since_tick: int


class Sleepers:
    def __init__(self, world: World, layout: Layout) -> None:
        self._world = world
        self._layout = layout
        self._ticks = 0
        self._rests = {name: _Rest(piece.pose, 0) for name, piece in layout.pieces.items()}
        self._delicate: list[list[str]] = []  # the groups that still stand as they stood
        heights = (piece.pose.points(piece.kind.shape.corners)[:, 2].min() for piece in layout.pieces.values())
        if len(layout.pieces) > h.MOST_SLEEPERS or not any(height > k.REACH_MM for height in heights):
            return
        statics = Statics(layout)
        groups = ([statics.names[member] for member in members] for members in statics.undisturbed())
        self._delicate = [group for group in groups if self._is_delicate(group)]
        world.sleep([name for group in self._delicate for name in group], statics.end.contacts())

    def _is_delicate(self, group: list[str]) -> bool:
        if len(group) == 1 or len(group) > h.DELICATE_PIECES:
            return len(group) > 1
        pieces = self._layout.pieces.items()
        alone = self._layout.moved_to({name: piece.pose for name, piece in pieces if name in group or piece.fixed})
        return peril(alone) > 1 - h.DELICATE_DEG / k.CALM_DEG

    def fineness(self, poses: Mapping[str, Pose]) -> int:
        """A delicate group that is awake gets finer steps for as long as it stands as it stood."""

        def has_stayed(name: str) -> bool:
            return name in poses and math.dist(poses[name].at, self._layout.pieces[name].pose.at) < h.INTACT_MM

        self._delicate = [group for group in self._delicate if all(map(has_stayed, group))]
        awake = self._world.awake
        return h.DELICATE_FINENESS if any(group[0] in awake for group in self._delicate) else 1

    def update(self, poses: Mapping[str, Pose], pushed: Collection[str], carried: Collection[str]) -> None:
        """Call before each tick. The `pushed` pieces may start to move, and the `carried` are clear of all others."""
        self._ticks += 1
        world = self._world
        others = [name for name in world.awake if name not in pushed and name not in carried]
        self.wake([*pushed, *(name for name in others if self._is_moving(name, poses[name]))])
        if rested := [name for name in others if self._ticks - self._rests[name].since_tick >= REST_TICKS]:
            world.sleep(rested, world.contacts())

    def wake(self, names: Iterable[str]) -> None:
        """These pieces, all that they could reach in the next tick, and all that those could be knocked into."""
        world = self._world
        reaches_mm = {name: 2 * world.speed(name) / k.TICKS_PER_S + k.WAKE_MM for name in names}
        woken: set[str] = set()
        for first in sorted(reaches_mm, key=reaches_mm.__getitem__, reverse=True):
            waiting = [first]
            while waiting:
                name = waiting.pop()
                if name not in woken and not world.bodies[name].fixed:
                    woken.add(name)
                    world.wake(name)
                    self._rests[name] = _Rest(world.pose(name), self._ticks)
                    waiting += world.near(world.box(name), reaches_mm[first])

    def _is_moving(self, name: str, pose: Pose) -> bool:
        has_moved = moved_over(self._world.bodies[name], self._rests[name].pose, pose, k.REST_MM)
        return has_moved or self._world.speed(name) > k.SLIDE_MM_S

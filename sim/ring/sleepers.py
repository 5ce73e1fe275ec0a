"""Delicate acts that a ring opens with. Where statics is sure and the stepping is too soft, statics wins."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping

from tada.models.geometry.pose import Pose
from tada.sim.physics import constants as k
from tada.sim.physics.margin import peril
from tada.sim.physics.statics import Statics
from tada.sim.physics.world import World
from tada.sim.ring import constants as h
from tada.sim.state.layout import Layout


class Sleepers:
    """As in the judge, a group in proven balance is not stepped until something could touch it or the table tilts."""

    def __init__(self, world: World, layout: Layout) -> None:
        self._world = world
        self._layout = layout
        self.groups: list[list[str]] = []
        self._woken: list[list[str]] = []  # and still as they stood
        heights = (piece.pose.points(piece.kind.shape.corners)[:, 2].min() for piece in layout.pieces.values())
        if len(layout.pieces) > h.MOST_SLEEPERS or not any(height > k.REACH_MM for height in heights):
            return
        statics = Statics(layout)
        contacts = statics.contacts()
        for members in statics.undisturbed():
            group = [statics.names[member] for member in members]
            if self._is_delicate(group):
                self.groups.append(group)
                for name in group:
                    world.sleep(name, [contact for contact in contacts if contact.on == name])

    def _is_delicate(self, group: list[str]) -> bool:
        if len(group) == 1 or len(group) > h.DELICATE_PIECES:
            return len(group) > 1
        pieces = self._layout.pieces.items()
        alone = self._layout.moved_to({name: piece.pose for name, piece in pieces if name in group or piece.fixed})
        return peril(alone) > 1 - h.DELICATE_DEG / k.CALM_DEG

    def fineness(self, poses: Mapping[str, Pose]) -> int:
        """A group that has been woken gets finer steps for as long as it stands as it stood."""

        def has_stayed(name: str) -> bool:
            return name in poses and math.dist(poses[name].at, self._layout.pieces[name].pose.at) < h.INTACT_MM

        self._woken = [group for group in self._woken if all(map(has_stayed, group))]
        return h.DELICATE_FINENESS if self._woken else 1

    def wake(self, names: Collection[str]) -> None:
        """Every group that has one of these pieces."""
        for group in [group for group in self.groups if any(name in names for name in group)]:
            self.groups.remove(group)
            self._woken.append(group)
            for name in group:
                self._world.wake(name)

    def wake_near(self, pushed: Collection[str]) -> None:
        """Those that a piece in a hand, or one that is moving at all, could reach in the next tick."""
        world = self._world
        asleep = {name for group in self.groups for name in group}
        for name in [name for name in world.bodies if name not in asleep] if asleep else ():
            if (speed := world.speed(name)) > k.LEAST_ROLL_MM_S or name in pushed:
                reach = 2 * speed / k.TICKS_PER_S + k.WAKE_MM
                self.wake(world.near(world.box(name), reach))

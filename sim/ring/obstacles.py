"""What a carried piece has to avoid: a box round each part of each other piece."""

from __future__ import annotations

from collections.abc import Collection, Mapping

import numpy as np

from tada.models.geometry.pose import Array, Pose
from tada.sim.physics.world import World
from tada.sim.ring.route import part_boxes
from tada.sim.state.layout import Placed

_NO_BOXES = np.zeros((0, 2, 3))


class Obstacles:
    """It gives the very same array for as long as nothing moves, so that a route need not be worked out again."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._boxes: dict[Placed, Array] = {}
        self._all = _NO_BOXES

    def boxes(self, poses: Mapping[str, Pose], ignored: Collection[str]) -> Array:
        pieces = [Placed(self._world.bodies[name].kind, pose) for name, pose in poses.items() if name not in ignored]
        if pieces != list(self._boxes):
            known = self._boxes
            self._boxes = {p: known[p] if p in known else part_boxes(p.kind.shape, [p.pose]) for p in pieces}
            self._all = np.concatenate([_NO_BOXES, *self._boxes.values()])
        return self._all

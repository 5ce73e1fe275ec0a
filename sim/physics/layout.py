"""Pieces at exact poses: what is judged, and what a ring starts from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tada.models.kind import Kind
from tada.models.pose import Pose
from tada.sim.physics import placing
from tada.sim.physics.world import World


@dataclass(frozen=True)
class Placed:
    kind: Kind
    pose: Pose


@dataclass(frozen=True)
class Layout:
    """Named pieces at exact poses that do not overlap, on a table tilted about x and then y."""

    pieces: Mapping[str, Placed]
    tilt_deg: tuple[float, float] = (0.0, 0.0)

    def world(self, *, anchored: bool = False) -> World:
        world = World(self.tilt_deg, anchored=anchored)
        for name, piece in self.pieces.items():
            world.add(name, piece.kind, piece.pose)
        return world

    def parted(self) -> Layout:
        """With the overlaps of a moment in mid-fall eased apart, so that it can be written as a scene."""
        with self.world() as world:
            placing.part(world)
            return Layout({n: Placed(p.kind, world.pose(n)) for n, p in self.pieces.items()}, self.tilt_deg)

    def restacked(self) -> Layout:
        """With every piece lowered again where it is, from the lowest up: for after one has changed its shape."""
        with World() as world:
            for name, p in sorted(self.pieces.items(), key=lambda item: placing.bottom_mm(item[1].kind, item[1].pose)):
                placing.lower(world, name, p.kind, p.pose)
            return Layout({n: Placed(p.kind, world.pose(n)) for n, p in self.pieces.items()}, self.tilt_deg)

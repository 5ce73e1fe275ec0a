"""PyBullet itself, without its banner, and our shapes in the form that it needs."""

from __future__ import annotations

import importlib
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from scipy.spatial import HalfspaceIntersection, QhullError
from scipy.spatial.transform import Rotation

from tada.models.base.quiet import STDERR, silenced
from tada.models.geometry.pose import UPRIGHT, Array, Pose, Quat, Vec, compose, inverse, rotate, vec
from tada.models.geometry.shape import Shape
from tada.sim.physics.constants import HULL_MARGIN_MM, MM_PER_UNIT
from tada.sim.physics.solids import distinct, walls_of

with silenced(STDERR):
    bullet: Any = importlib.import_module("pybullet")

_MARGIN = np.array([0, 0, 0, HULL_MARGIN_MM])
_idle_clients: list[int] = []


def open_client() -> int:
    """An empty engine. Starting one costs 36 MB and many times as long as wiping one, so they are reused."""
    return _idle_clients.pop() if _idle_clients else int(bullet.connect(bullet.DIRECT))


def close_client(client: int) -> None:
    if len(_idle_clients) < 2:
        bullet.resetSimulation(physicsClientId=client)
        _idle_clients.append(client)
    else:
        bullet.disconnect(client)


@dataclass(frozen=True)
class Hulls:
    """A shape in its principal frame, since Bullet takes a body's origin for its centre of mass and computes none."""

    centroid: Vec
    principal: Quat  # the principal frame, seen from the piece's
    moments_mm5: Vec
    radius_mm: float  # from the centroid to the furthest point
    wavefront: str

    def to_engine(self, pose: Pose) -> tuple[Vec, Quat]:
        x, y, z = pose.point(self.centroid)
        return (x / MM_PER_UNIT, y / MM_PER_UNIT, z / MM_PER_UNIT), compose(pose.turn, self.principal)

    def from_engine(self, centre: Vec, turn: Quat) -> Pose:
        turn = compose(turn, inverse(self.principal))
        x, y, z = rotate(turn, self.centroid)
        return Pose((centre[0] * MM_PER_UNIT - x, centre[1] * MM_PER_UNIT - y, centre[2] * MM_PER_UNIT - z), turn)

    def create(self, client: int) -> int:
        """A collision shape. It goes through a file because `createCollisionShapeArray` drops hulls past the 16th."""
        handle, path = tempfile.mkstemp(prefix="tada-", suffix=".obj")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(self.wavefront.encode())
            return int(bullet.createCollisionShape(bullet.GEOM_MESH, fileName=path, physicsClientId=client))
        finally:
            Path(path).unlink()


_hulls: WeakKeyDictionary[Shape, Hulls] = WeakKeyDictionary()


def hulls_of(shape: Shape) -> Hulls:
    if shape not in _hulls:
        moments, principal = _principal_axes(shape.inertia)
        into_frame = Pose(rotate(inverse(principal), vec(-np.array(shape.centroid))), inverse(principal))
        lines, count = [], 0
        for number, part in enumerate(shape.parts):
            points = into_frame.points(_shrunk(part, walls_of(shape, number))) / MM_PER_UNIT
            # The loader makes one hull of the corners of each object's faces, so any faces will do.
            indices = [count + 1 + i % len(points) for i in range(len(points) + -len(points) % 3)]
            lines += [f"o part{number}", *(f"v {x:.9f} {y:.9f} {z:.9f}" for x, y, z in points.tolist())]
            lines += [f"f {a} {b} {c}" for a, b, c in np.reshape(indices, (-1, 3)).tolist()]
            count += len(points)
        radius = float(np.linalg.norm(shape.corners - shape.centroid, axis=1).max())
        _hulls[shape] = Hulls(shape.centroid, principal, moments, radius, "\n".join(lines) + "\n")
    return _hulls[shape]


def _principal_axes(inertia: Array) -> tuple[Vec, Quat]:
    diagonal = np.diag(inertia)
    if abs(inertia - np.diag(diagonal)).max() < 1e-7 * diagonal.max():
        return vec(diagonal), UPRIGHT
    moments, axes = np.linalg.eigh(inertia)
    axes[:, 2] *= np.sign(np.linalg.det(axes))
    x, y, z, w = (float(value) for value in Rotation.from_matrix(axes).as_quat())
    return vec(moments), (x, y, z, w)


def _shrunk(part: Array, walls: Array) -> Array:
    """The corners of a convex part with every face moved in by Bullet's margin. A sliver is left as it is."""
    try:
        return distinct(HalfspaceIntersection(walls + _MARGIN, part.mean(axis=0)).intersections, 4)
    except (QhullError, ValueError):
        return part

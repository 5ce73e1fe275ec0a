"""PyBullet itself, without its banner, and our shapes in the form that it needs."""

from __future__ import annotations

import importlib
import os
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from scipy.spatial import HalfspaceIntersection, QhullError
from scipy.spatial.transform import Rotation

from tada.models.base.quiet import STDERR, silenced
from tada.models.geometry.pose import UPRIGHT, Array, Pose, Quat, Vec, compose, inverse, rotate, vec
from tada.models.geometry.shape import Shape
from tada.models.pieces.kind import Kind
from tada.sim.physics.constants import HULL_MARGIN_MM, MM_PER_UNIT, SHARPEST_SHRINK
from tada.sim.physics.solids import Part, parts_of

with silenced(STDERR):
    bullet: Any = importlib.import_module("pybullet")
from tada.sim.physics.temp_folder import ascii_temp_folder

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
    parts: tuple[Array, ...]  # the corners of each, in the engine's units

    def to_engine(self, pose: Pose) -> tuple[Vec, Quat]:
        x, y, z = pose.point(self.centroid)
        return (x / MM_PER_UNIT, y / MM_PER_UNIT, z / MM_PER_UNIT), compose(pose.turn, self.principal)

    def from_engine(self, centre: Vec, turn: Quat) -> Pose:
        turn = compose(turn, inverse(self.principal))
        x, y, z = rotate(turn, self.centroid)
        return Pose((centre[0] * MM_PER_UNIT - x, centre[1] * MM_PER_UNIT - y, centre[2] * MM_PER_UNIT - z), turn)

    @cached_property
    def wavefront(self) -> str:
        lines = []
        count = 0
        for number, points in enumerate(self.parts):
            # The loader makes one hull of the corners of each object's faces, so any faces will do.
            indices = [count + 1 + i % len(points) for i in range(len(points) + -len(points) % 3)]
            lines += [f"o part{number}", *(f"v {x:.9f} {y:.9f} {z:.9f}" for x, y, z in points.tolist())]
            lines += [f"f {a} {b} {c}" for a, b, c in np.reshape(indices, (-1, 3)).tolist()]
            count += len(points)
        return "\n".join(lines) + "\n"

    def shape_in(self, client: int) -> int:
        """A collision shape. One of a single part needs no file."""
        if len(self.parts) > 1:
            return self.create(client)
        return int(
            bullet.createCollisionShape(bullet.GEOM_MESH, vertices=self.parts[0].tolist(), physicsClientId=client)
        )

    def create(self, client: int) -> int:
        """A collision shape. It goes through a file because `createCollisionShapeArray` drops hulls past the 16th."""
        handle, path = tempfile.mkstemp(prefix="tada-", suffix=".obj", dir=ascii_temp_folder())
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(self.wavefront.encode())
            return int(bullet.createCollisionShape(bullet.GEOM_MESH, fileName=path, physicsClientId=client))
        finally:
            Path(path).unlink()


@dataclass(frozen=True)
class Body:
    kind: Kind
    hulls: Hulls
    number: int
    moments_g_mm2: Vec  # about its principal axes
    fixed: bool


_hulls: WeakKeyDictionary[Shape, Hulls] = WeakKeyDictionary()


def hulls_of(shape: Shape) -> Hulls:
    if shape not in _hulls:
        moments, principal = _principal_axes(shape.inertia)
        into_frame = Pose(rotate(inverse(principal), vec(-np.array(shape.centroid))), inverse(principal))
        parts = (into_frame.points(_shrunk(parts_of(shape)[i])) / MM_PER_UNIT for i in range(len(shape.parts)))
        _hulls[shape] = Hulls(shape.centroid, principal, moments, parts_of(shape).radius_mm, tuple(parts))
    return _hulls[shape]


def _principal_axes(inertia: Array) -> tuple[Vec, Quat]:
    diagonal = np.diag(inertia)
    if abs(inertia - np.diag(diagonal)).max() < 1e-7 * diagonal.max():
        return vec(diagonal), UPRIGHT
    moments, axes = np.linalg.eigh(inertia)
    axes[:, 2] *= np.sign(np.linalg.det(axes))
    x, y, z, w = (float(value) for value in Rotation.from_matrix(axes).as_quat())
    return vec(moments), (x, y, z, w)


def _shrunk(part: Part) -> Array:
    """The corners of a convex part with every face moved in by Bullet's margin. A sliver is left as it is."""
    try:
        if all(len(faces) == 3 for faces in part.faces_at):
            inward = np.linalg.solve(part.walls[part.faces_at, :3], np.full((len(part.points), 3, 1), -HULL_MARGIN_MM))
            if abs(inward).max() < SHARPEST_SHRINK * HULL_MARGIN_MM:
                return np.asarray(part.corners + inward[:, :, 0])
        corners: Array = HalfspaceIntersection(part.walls + _MARGIN, part.corners.mean(axis=0)).intersections
    except (QhullError, ValueError):
        return part.corners
    return corners[np.sort(np.unique(corners.round(4), axis=0, return_index=True)[1])]

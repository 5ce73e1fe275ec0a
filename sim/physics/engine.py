"""PyBullet itself, without its banner, and our shapes in the form that it needs."""

from __future__ import annotations

import importlib
import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from scipy.spatial import HalfspaceIntersection, KDTree, QhullError
from scipy.spatial.transform import Rotation

from tada.models.base.quiet import STDERR, silenced
from tada.models.geometry.pose import UPRIGHT, Array, Pose, Quat, Vec, compose, inverse, rotate, vec
from tada.models.geometry.shape import Shape
from tada.sim.physics.constants import HULL_MARGIN_MM, MM_PER_UNIT, SHARPEST_SHRINK, TIP_SHRINK_MM
from tada.sim.physics.convex_part import ConvexPart
from tada.sim.physics.solids import parts_of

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
    shrunk_parts: tuple[Array, ...]  # by the margin that Bullet adds

    def to_engine(self, pose: Pose) -> tuple[Vec, Quat]:
        x, y, z = pose.point(self.centroid)
        return (x / MM_PER_UNIT, y / MM_PER_UNIT, z / MM_PER_UNIT), compose(pose.turn, self.principal)

    def from_engine(self, centre: Vec, turn: Quat) -> Pose:
        turn = compose(turn, inverse(self.principal))
        x, y, z = rotate(turn, self.centroid)
        return Pose((centre[0] * MM_PER_UNIT - x, centre[1] * MM_PER_UNIT - y, centre[2] * MM_PER_UNIT - z), turn)

    @cached_property
    def corners_mm(self) -> Array:
        return np.concatenate(self.parts) * MM_PER_UNIT

    def shape_in(self, client: int, *, clipped: bool = False) -> int:
        """A collision shape. Two that are `clipped` meet face to face, with no margin, so these are not shrunk."""
        if clipped:
            return shape_of_parts(client, self.parts, bullet.URDF_INITIALIZE_SAT_FEATURES)
        if len(self.shrunk_parts) > 1:
            return shape_of_parts(client, self.shrunk_parts)
        corners = self.shrunk_parts[0].tolist()
        return int(bullet.createCollisionShape(bullet.GEOM_MESH, vertices=corners, physicsClientId=client))


def shape_of_parts(client: int, parts: Sequence[Array], flags: int = 0) -> int:
    """Through a file: only then are `flags` heeded, and `createCollisionShapeArray` drops hulls past the 16th."""
    handle, path = tempfile.mkstemp(prefix="tada-", suffix=".obj", dir=ascii_temp_folder())
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(_wavefront(parts).encode())
        return int(bullet.createCollisionShape(bullet.GEOM_MESH, fileName=path, flags=flags, physicsClientId=client))
    finally:
        Path(path).unlink()


def _wavefront(parts: Sequence[Array]) -> str:
    lines = []
    count = 0
    for number, points in enumerate(parts):
        # The loader makes one hull of the corners of each object's faces, so any faces will do.
        indices = [count + 1 + i % len(points) for i in range(len(points) + -len(points) % 3)]
        lines += [f"o part{number}", *(f"v {x:.9f} {y:.9f} {z:.9f}" for x, y, z in points.tolist())]
        lines += [f"f {a} {b} {c}" for a, b, c in np.reshape(indices, (-1, 3)).tolist()]
        count += len(points)
    return "\n".join(lines) + "\n"


_hulls: WeakKeyDictionary[Shape, Hulls] = WeakKeyDictionary()


def hulls_of(shape: Shape) -> Hulls:
    if shape not in _hulls:
        moments, principal = _principal_axes(shape.inertia)
        into_frame = Pose(rotate(inverse(principal), vec(-np.array(shape.centroid))), inverse(principal))
        exact = parts_of(shape)
        parts = tuple(into_frame.points(part) / MM_PER_UNIT for part in shape.parts)
        shrunk = tuple(into_frame.points(_shrunk(exact[i])) / MM_PER_UNIT for i in range(len(parts)))
        _hulls[shape] = Hulls(shape.centroid, principal, moments, exact.radius_mm, parts, shrunk)
    return _hulls[shape]


def _principal_axes(inertia: Array) -> tuple[Vec, Quat]:
    diagonal = np.diag(inertia)
    if abs(inertia - np.diag(diagonal)).max() < 1e-7 * diagonal.max():
        return vec(diagonal), UPRIGHT
    moments, axes = np.linalg.eigh(inertia)
    axes[:, 2] *= np.sign(np.linalg.det(axes))
    x, y, z, w = (float(value) for value in Rotation.from_matrix(axes).as_quat())
    return vec(moments), (x, y, z, w)


def _shrunk(part: ConvexPart) -> Array:
    """The corners of a convex part with every face moved in by Bullet's margin. A sliver is left as it is."""
    try:
        if all(len(faces) == 3 for faces in part.faces_at):
            inward = np.linalg.solve(part.walls[part.faces_at, :3], np.full((len(part.points), 3, 1), -HULL_MARGIN_MM))
            if abs(inward).max() < SHARPEST_SHRINK * HULL_MARGIN_MM:
                return np.asarray(part.corners + inward[:, :, 0])
        corners: Array = HalfspaceIntersection(part.walls + _MARGIN, part.corners.mean(axis=0)).intersections
    except (QhullError, ValueError):
        return part.corners
    corners = corners[np.sort(np.unique(corners.round(4), axis=0, return_index=True)[1])]
    distances = KDTree(corners).query(part.corners)[0]
    lost = np.flatnonzero(distances > SHARPEST_SHRINK * HULL_MARGIN_MM).tolist()
    return np.vstack([corners, *(_tip(part, corner) for corner in lost if len(part.faces_at[corner]) >= 3)])


def _tip(part: ConvexPart, corner: int) -> Array:
    """A corner so sharp that moving its faces in would cut it far back.

    With N its faces' normals and m the margin, it moves by the d that solves N d = -m, but only a little along any of
    N's singular directions. So it still sinks fully under a blunt face, such as a flat piece's side. There it would
    stand out as a bump, on which the piece would pivot.
    """
    left, values, directions = np.linalg.svd(part.walls[part.faces_at[corner], :3], full_matrices=False)
    moves = -HULL_MARGIN_MM * left.sum(axis=0) / np.maximum(values, 1e-9)
    tip: Array = part.corners[corner] + moves.clip(-TIP_SHRINK_MM, TIP_SHRINK_MM) @ directions
    return tip

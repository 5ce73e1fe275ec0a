"""One convex part of a shape, with its faces and edges."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import ConvexHull, QhullError

from tada.models.geometry.pose import Array

Indices = NDArray[np.intp]


class ConvexPart:
    """A convex part in its piece's frame. A sliver with no volume has no faces."""

    def __init__(self, corners: Array) -> None:
        self.corners = corners
        self.points: list[list[float]] = corners.tolist()
        walls, self.faces = _prism(self.points) or _hull(corners)  # each face's corners, anticlockwise from outside
        self.walls: Array = np.array(walls).reshape(-1, 4)  # each face's outward normal and offset

    @cached_property
    def faces_at(self) -> list[list[int]]:
        """For each corner, the faces that meet there. One that only lies along an edge has that edge's two."""
        found: list[list[int]] = [[] for _ in self.points]
        for number, face in enumerate(self.faces):
            for corner in face:
                found[corner].append(number)
        return [faces or self._faces_through(corner) for corner, faces in enumerate(found)]

    def _faces_through(self, corner: int) -> list[int]:
        heights = self.walls[:, :3] @ self.corners[corner] + self.walls[:, 3]
        faces: list[int] = np.flatnonzero(heights >= heights.max(initial=-math.inf) - 1e-6).tolist()
        return faces

    @cached_property
    def edges(self) -> Indices:
        """A row for each edge: its two corners, and the two faces that it parts."""
        owner = {(face[i - 1], face[i]): number for number, face in enumerate(self.faces) for i in range(len(face))}
        rows = [(a, b, face, owner[b, a]) for (a, b), face in owner.items() if a < b and (b, a) in owner]
        return np.array(rows, dtype=np.intp).reshape(-1, 4)


def _prism(points: list[list[float]]) -> tuple[list[Sequence[float]], list[list[int]]] | None:
    """The faces of a polygon that is given twice, at two depths along y. Most parts are such, and need no search."""
    n = len(points) // 2
    front = points[0][1]
    back = points[-1][1]
    ring = [(x, z) for x, y, z in points[:n] if y == front]
    if n < 3 or front >= back or len(ring) != n or points[n:] != [[x, back, z] for x, z in ring]:
        return None
    walls: list[Sequence[float]] = [(0.0, -1.0, 0.0, front), (0.0, 1.0, 0.0, -back)]
    faces = [list(range(n)), list(range(2 * n - 1, n - 1, -1))]
    for i in range(n):
        (x, z) = ring[i - 2]
        (u, w) = ring[i - 1]
        (p, q) = ring[i]
        length = math.hypot(p - u, q - w)
        if length < 1e-9 or (u - x) * (q - w) - (w - z) * (p - u) < 1e-9:
            return None
        across = (q - w) / length
        up = (u - p) / length
        walls.append((across, 0.0, up, -across * u - up * w))
        faces.append([(i - 1) % n, n + (i - 1) % n, n + i, i])
    return walls, faces


def _hull(corners: Array) -> tuple[list[Sequence[float]], list[list[int]]]:
    try:
        hull = ConvexHull(corners)
    except QhullError:
        return [], []
    members: dict[tuple[float, ...], set[int]] = {}
    walls: list[Sequence[float]] = []
    for wall, key, triangle in zip(
        hull.equations, hull.equations.round(7).tolist(), hull.simplices.tolist(), strict=True
    ):
        if tuple(key) not in members:
            walls.append(wall.tolist())
        members.setdefault(tuple(key), set()).update(triangle)
    faces = []
    for (a, b, c, _), face in zip(walls, map(sorted, members.values()), strict=True):
        spokes = corners[face] - corners[face].mean(axis=0)
        x, y, z = spokes[0]
        angles = np.arctan2(spokes @ (b * z - c * y, c * x - a * z, a * y - b * x), spokes @ spokes[0])
        faces.append([face[i] for i in angles.argsort()])
    return walls, faces

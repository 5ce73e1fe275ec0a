"""Exact geometry without the engine: a shape's convex parts with their faces and edges, and pieces at poses."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain, compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import ConvexHull, QhullError

from tada.models.geometry.pose import Array, Pose, about, compose, cross_vec, matrix, rotate, vec
from tada.models.geometry.shape import Shape
from tada.models.pieces.kind import Kind
from tada.sim.physics.tolerances import PROBE_MM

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


class Seams(NamedTuple):
    """Where a convex part meets the others of its piece."""

    hidden: list[int]  # the faces that are inside the piece
    edges: frozenset[tuple[int, int]]  # of the other faces, by their corners: those past which the wood goes on
    corners: frozenset[int]  # of those edges


_NO_SEAMS = Seams([], frozenset(), frozenset())


class ConvexParts:
    """A shape's parts, each worked out when it is first needed."""

    def __init__(self, shape: Shape) -> None:
        self._corners = shape.parts
        self._made: dict[int, ConvexPart] = {}
        self._seams: dict[int, Seams] = {}
        self.points = np.concatenate(shape.parts)
        self.starts = list(accumulate(map(len, shape.parts), initial=0))
        from_centre = self.points - shape.centroid
        self.radius_mm = math.sqrt(np.square(from_centre).sum(axis=1).max())

    def __getitem__(self, index: int) -> ConvexPart:
        if index not in self._made:
            self._made[index] = ConvexPart(self._corners[index])
        return self._made[index]

    def seams(self, index: int) -> Seams:
        """Found by probing just over the middle of each face, and just past the middle of each of its edges."""
        if len(self._corners) == 1:
            return _NO_SEAMS
        if index not in self._seams:
            part = self[index]
            sides = [(n, face[i - 1], face[i]) for n, face in enumerate(part.faces) for i in range(len(face))]
            numbers, starts, ends = np.array(sides).T
            normals = part.walls[numbers, :3]
            outward = np.cross(part.corners[ends] - part.corners[starts], normals)
            outward /= np.linalg.norm(outward, axis=1, keepdims=True) + 1e-12
            past = (part.corners[starts] + part.corners[ends]) / 2 + (outward - normals / 10) * PROBE_MM
            over = [part.corners[face].mean(axis=0) for face in part.faces] + part.walls[:, :3] * PROBE_MM
            hidden, covered = np.split(self._in_other_parts(index, np.vstack([over, past])), [len(over)])
            edges = {(start, end) for number, start, end in compress(sides, covered) if not hidden[number]}
            self._seams[index] = Seams(np.flatnonzero(hidden).tolist(), frozenset(edges), frozenset(chain(*edges)))
        return self._seams[index]

    def _in_other_parts(self, index: int, points: Array) -> NDArray[np.bool_]:
        low = np.minimum.reduceat(self.points, self.starts[:-1])
        high = np.maximum.reduceat(self.points, self.starts[:-1])
        near = ((low < points.max(axis=0)) & (points.min(axis=0) < high)).all(axis=1)
        inside = np.zeros(len(points), dtype=bool)
        for other in np.flatnonzero(near).tolist():
            if other != index and len(walls := self[other].walls):
                inside |= (points @ walls[:, :3].T + walls[:, 3]).max(axis=1) < 0
        return inside


_parts: WeakKeyDictionary[Shape, ConvexParts] = WeakKeyDictionary()


def parts_of(shape: Shape) -> ConvexParts:
    if (parts := _parts.get(shape)) is None:
        parts = _parts[shape] = ConvexParts(shape)
    return parts


class Solid:
    """A piece at a pose. `low` and `high` have a row for each convex part: the corners of an upright box round it."""

    def __init__(self, kind: Kind, pose: Pose) -> None:
        self.kind = kind
        self.pose = pose
        self.parts = parts_of(kind.shape)
        self.turn = matrix(pose.turn)
        self.points: Array = self.parts.points @ self.turn.T + pose.at
        self.low: Array = np.minimum.reduceat(self.points, self.parts.starts[:-1])
        self.high: Array = np.maximum.reduceat(self.points, self.parts.starts[:-1])
        self.centre = pose.point(kind.centre_of_mass_mm)
        self._placed: dict[int, tuple[Array, Array, Array]] = {}

    def part(self, index: int) -> tuple[Array, Array, Array]:
        """A part's corners, and its faces' outward normals and offsets, in the table's frame."""
        if index not in self._placed:
            walls = self.parts[index].walls
            starts = self.parts.starts
            normals = walls[:, :3] @ self.turn.T
            self._placed[index] = (
                self.points[starts[index] : starts[index + 1]],
                normals,
                walls[:, 3] - normals @ self.pose.at,
            )
        return self._placed[index]

    def depth_past(self, index: int, corner: int, normal: Array) -> float:
        """How far the parts that meet at a part's corner reach past it, against a normal."""
        point = self.points[self.parts.starts[index] + corner]
        is_there = abs(self.points - point).max(axis=1) < PROBE_MM
        meet = np.logical_or.reduceat(is_there, self.parts.starts[:-1])
        lowest = np.minimum.reduceat(self.points @ normal, self.parts.starts[:-1])
        return float(point @ normal - lowest[meet].min())

    def screwed(self, twist: Array) -> Solid:
        """The piece after a screw motion, which leaves a hinge exactly where it is.

        With a shift v and a turn ω of angle θ, to third order the centre goes

            v + (½ - θ²/24) cross(ω, v) + cross(ω, cross(ω, v)) / 6
        """
        x, y, z, p, q, r = twist.tolist()
        angle = math.hypot(p, q, r) + 1e-12
        sideways = cross_vec((p, q, r), (x, y, z))
        inward = cross_vec((p, q, r), sideways)
        turn = compose(about((p / angle, q / angle, r / angle), math.degrees(angle)), self.pose.turn)
        arm = rotate(turn, self.kind.centre_of_mass_mm)
        parts = zip(self.centre, (x, y, z), sideways, inward, arm, strict=True)
        at = vec([centre + v + s * (0.5 - angle**2 / 24) + i / 6 - a for centre, v, s, i, a in parts])
        return Solid(self.kind, Pose(at, turn))

    def furthest_from(self, other: Solid) -> float:
        """The furthest that any point is from where it is in another pose of the same piece."""
        return 0.0 if other is self else math.sqrt(np.square(self.points - other.points).sum(axis=1).max())


def near_parts(a: Solid, b: Solid, within_mm: float) -> list[list[int]]:
    """The pairs of parts whose boxes are nearer than a distance, for two pieces whose own boxes are."""
    if len(a.low) == len(b.low) == 1:
        return [[0, 0]]
    gaps = np.maximum(a.low[:, None] - b.high, b.low - a.high[:, None]).max(axis=2)
    pairs: list[list[int]] = np.argwhere(gaps < within_mm).tolist()
    return pairs


def boxes_of(solids: Sequence[Solid]) -> tuple[Array, Array]:
    """The least and the greatest corner of an upright box round each piece."""
    starts = list(accumulate((len(solid.low) for solid in solids[:-1]), initial=0))
    low = np.concatenate([solid.low for solid in solids])
    high = np.concatenate([solid.high for solid in solids])
    return np.minimum.reduceat(low, starts), np.maximum.reduceat(high, starts)


def near_pieces(low: Array, high: Array, within_mm: float) -> list[tuple[int, int]]:
    """Each pair of boxes that are nearer than a distance, the later one first."""
    below = np.ones((len(low), len(low)), dtype=bool)
    for axis in range(3):
        below &= low[:, None, axis] < high[:, axis] + within_mm
    later, earlier = np.nonzero(below & below.T)
    return [(i, j) for i, j in zip(later.tolist(), earlier.tolist(), strict=True) if i > j]

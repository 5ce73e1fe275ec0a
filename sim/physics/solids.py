"""Exact geometry without the engine: a shape's convex parts, and pieces at poses."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate
from weakref import WeakKeyDictionary

import numpy as np

from tada.models.geometry.pose import Array, Pose, about, compose, cross_vec, matrix, rotate, vec
from tada.models.geometry.shape import Shape
from tada.models.pieces.kind import Kind
from tada.sim.physics.convex_part import ConvexPart
from tada.sim.physics.seams import NO_SEAMS, Seams, seams_of
from tada.sim.physics.tolerances import PROBE_MM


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
        if len(self._corners) == 1:
            return NO_SEAMS
        if index not in self._seams:
            low = np.minimum.reduceat(self.points, self.starts[:-1]) - PROBE_MM
            high = np.maximum.reduceat(self.points, self.starts[:-1]) + PROBE_MM
            near = np.flatnonzero(((low < high[index]) & (low[index] < high)).all(axis=1)).tolist()
            self._seams[index] = seams_of(self[index], [self[other] for other in near if other != index])
        return self._seams[index]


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

    def reach_mm(self, twist: Array) -> float:
        """How far a small shift and turn take the piece's furthest point."""
        _, _, _, p, q, r = twist.tolist()
        moves = twist[:3] + (self.points - self.centre) @ [[0, r, -q], [-r, 0, p], [q, -p, 0]]
        return math.sqrt(np.square(moves).sum(axis=1).max())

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

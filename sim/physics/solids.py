"""Exact geometry without the engine: the convex parts of placed pieces, which are near, and how far apart."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from weakref import WeakKeyDictionary

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from tada.models.geometry.pose import Array, Pose, matrix
from tada.models.geometry.shape import Shape
from tada.models.pieces.kind import Kind

_walls: WeakKeyDictionary[Shape, dict[int, Array]] = WeakKeyDictionary()


def distinct(rows: Array, places: int) -> Array:
    """The rows, less those that repeat an earlier one to so many decimal places."""
    first: dict[tuple[float, ...], int] = {}
    for index, row in enumerate(rows.round(places).tolist()):
        first.setdefault(tuple(row), index)
    return rows[list(first.values())]


def walls_of(shape: Shape, part: int) -> Array:
    """An outward normal and an offset for each face of a convex part. A sliver with no volume has none."""
    known = _walls.setdefault(shape, {})
    if part not in known:
        try:
            known[part] = distinct(ConvexHull(shape.parts[part]).equations, 10)
        except QhullError:
            known[part] = np.zeros((0, 4))
    return known[part]


class Solid:
    """A piece at a pose. `low` and `high` have a row for each convex part: the corners of an upright box round it."""

    def __init__(self, kind: Kind, pose: Pose) -> None:
        self.kind, self.pose = kind, pose
        self.points = pose.points(np.concatenate(kind.shape.parts))
        self._ends = list(accumulate(map(len, kind.shape.parts), initial=0))
        self.low: Array = np.minimum.reduceat(self.points, self._ends[:-1])
        self.high: Array = np.maximum.reduceat(self.points, self._ends[:-1])
        self.centre = pose.point(kind.centre_of_mass_mm)

    @cached_property
    def bottom(self) -> float:
        return float(self.low[:, 2].min())

    def part(self, index: int) -> Array:
        return self.points[self._ends[index] : self._ends[index + 1]]

    def clearance(self, index: int, points: Array) -> float:
        """How far all the points are beyond one face of a part, for the face that makes this the most."""
        walls = walls_of(self.kind.shape, index)
        local = (points - self.pose.at) @ matrix(self.pose.turn)
        return float(((local @ walls[:, :3].T).min(axis=0) + walls[:, 3]).max(initial=-np.inf))


def near_parts(a: Solid, b: Solid, within_mm: float) -> list[list[int]]:
    """The pairs of parts whose boxes are nearer than a distance, which is negative for an overlap."""
    gaps = np.maximum(a.low[:, None] - b.high, b.low - a.high[:, None]).max(axis=2)
    pairs: list[list[int]] = np.argwhere(gaps < within_mm).tolist()
    return pairs


def near_pieces(these: Sequence[Solid], those: Sequence[Solid], within_mm: float) -> Iterator[tuple[int, int]]:
    """An index into each, for every pair whose boxes are nearer than a distance."""
    if these and those:
        low, high = _boxes(these)
        least, most = (low, high) if those is these else _boxes(those)
        gaps = np.maximum(low[:, None] - most, least - high[:, None]).max(axis=2)
        yield from ((i, j) for i, j in np.argwhere(gaps < within_mm).tolist())


def _boxes(solids: Sequence[Solid]) -> tuple[Array, Array]:
    starts = list(accumulate((len(solid.low) for solid in solids[:-1]), initial=0))
    low, high = np.concatenate([solid.low for solid in solids]), np.concatenate([solid.high for solid in solids])
    return np.minimum.reduceat(low, starts), np.maximum.reduceat(high, starts)


def parts_apart(a: Solid, i: int, b: Solid, j: int, mm: float) -> bool:
    """Whether a face of either part shows them to be this far apart. No may only mean that no face shows it."""
    return a.clearance(i, b.part(j)) >= mm or b.clearance(j, a.part(i)) >= mm


def apart(a: Solid, b: Solid, mm: float) -> bool:
    return all(parts_apart(a, i, b, j, mm) for i, j in near_parts(a, b, mm))


def all_apart(solids: Sequence[Solid], mm: float) -> bool:
    """Whether every piece is surely this far from the floor and from every other."""
    pairs = near_pieces(solids, solids, mm)
    return all(s.bottom >= mm for s in solids) and all(apart(solids[i], solids[j], mm) for i, j in pairs if i < j)

"""A piece with a round bottom rolls about that curve's centre. It stands only with its weight below that axle."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from scipy.spatial import ConvexHull

from tada.models.geometry.pose import Array, vec
from tada.models.pieces.kind import Kind
from tada.sim.lab.balance import skin
from tada.sim.lab.places import OnPiece

_SLOPE = math.radians(25)  # the bottom is the edge that slopes less than this
_MOST_BEND = math.radians(16)  # between two facets of a curve
_ROUND_MM = 0.1  # how far a round bottom may stray from its circle


@dataclass(frozen=True)
class Axle(OnPiece):
    JSON = ("at_mm", "in_drawing", "radius_mm", "weight_above_mm")

    radius_mm: float
    weight_above_mm: float  # negative if the centre of mass is below it


def axle_of(kind: Kind) -> Axle | None:
    """Of a bottom that is round from side to side, or else from front to back."""
    for axis in (0, 1):
        if circle := _bottom_circle(skin(kind)[:, [axis, 2]]):
            across, z, radius = circle
            at = list(kind.centre_of_mass_mm)
            at[axis] = across
            at[2] = z
            return Axle(kind, vec(at), radius, kind.centre_of_mass_mm[2] - z)
    return None


def _bottom_circle(side: Array) -> tuple[float, float, float] | None:
    """The centre and the radius, by least squares on x² + z² = 2ax + 2bz + c."""
    rim = side[ConvexHull(side).vertices]  # anticlockwise
    edges = np.roll(rim, -1, axis=0) - rim
    slopes = np.arctan2(edges[:, 1], edges[:, 0])
    low = abs(slopes) < _SLOPE
    if (
        low.sum() < 3
        or np.diff(np.sort(slopes[low])).max() > _MOST_BEND
        or not slopes[low].min() < 0 < slopes[low].max()
    ):
        return None
    points = np.vstack([rim[low], rim[low] + edges[low] / 2, rim[low] + edges[low]])
    a, b, c = np.linalg.lstsq(np.column_stack([2 * points, np.ones(len(points))]), np.square(points).sum(axis=1))[0]
    radius = math.sqrt(c + a * a + b * b)
    strays = abs(np.hypot(*(points - [a, b]).T) - radius)
    return (float(a), float(b), radius) if strays.max() < _ROUND_MM else None

"""One piece on a table, by geometry alone: what it stands on, and where it rolls to."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.pose import UPRIGHT, Array, Pose, Quat, Vec, X, about, compose, vec
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k

_TOUCH_MM = 1e-4
_MOST_ROLLS = 2000


@dataclass(frozen=True)
class SupportArea:
    """What a piece stands on, in the table's x and y."""

    area: tuple[tuple[float, float], ...]  # the convex polygon round its lowest points; it may be a line or a point
    centre: tuple[float, float]  # the point under its centre of mass
    margin_mm: float  # from that point to the edge of the area; negative outside it, where the piece topples


def support(kind: Kind, pose: Pose, touch_mm: float = k.FOOTPRINT_MM) -> SupportArea:
    """The support area of a piece that rests at `pose` on something level."""
    area = _lowest(pose.points(skin(kind)), touch_mm)
    x, y, _ = pose.point(kind.centre_of_mass_mm)
    centre = shapely.Point(x, y)
    flat = isinstance(area, shapely.Polygon)
    margin = area.boundary.distance(centre) if flat and area.contains(centre) else -area.distance(centre)
    corners = shapely.get_coordinates(area)[: -1 if flat else None]
    return SupportArea(tuple((a, b) for a, b in corners.tolist()), (x, y), float(margin))


def flat_hull(points: Array) -> BaseGeometry:
    """The convex hull of points in a plane. A line string is the quickest geometry to make of many points."""
    return shapely.LineString(np.vstack([points, points[:1]])).convex_hull


def _lowest(points: Array, within_mm: float) -> BaseGeometry:
    return flat_hull(points[points[:, 2] < points[:, 2].min() + within_mm, :2])


def skin(kind: Kind) -> Array:
    """Points of its true surface, among which is the furthest in every direction."""
    return kind.shape.corners if kind.shape.skin is None else kind.shape.skin


def on_table(kind: Kind, turn: Quat) -> Pose:
    """The piece turned, with its centre of mass over the origin and its lowest point on the table."""
    pose = Pose((0.0, 0.0, 0.0), turn)
    x, y, _ = pose.point(kind.centre_of_mass_mm)
    return pose.shifted(-x, -y, -float(pose.points(kind.shape.corners)[:, 2].min()))


def facing_down(normal: Vec) -> Quat:
    """The least turn that points a unit vector of the piece at the table."""
    x, y, z = normal
    level = math.hypot(x, y)
    axis = (-y / level, x / level, 0.0) if level > 1e-6 else (0.0, 1.0, 0.0) if z > 0 else X
    return about(axis, math.degrees(math.atan2(level, -z)))


def seated(kind: Kind, turn: Quat = UPRIGHT, limit_mm: float = k.SEATING_MM) -> Quat | None:
    """The turn at which a piece that is set down at `turn` rests, or `None` if it rolls further than the limit."""
    start = points = Pose((0.0, 0.0, 0.0), turn).points(skin(kind) - kind.centre_of_mass_mm)
    for _ in range(_MOST_ROLLS):
        line = shapely.shortest_line(_lowest(points, _TOUCH_MM), shapely.Point(0, 0))
        pivot = shapely.get_coordinates(line)[0]
        if (reach := math.hypot(*pivot)) < _TOUCH_MM:
            return turn
        way = -pivot / reach
        ahead = (points[:, :2] - pivot) @ way
        above = points[:, 2] - points[:, 2].min()
        angle = np.arctan2(above, ahead)[ahead > _TOUCH_MM / 2].min(initial=math.pi / 2)
        step = about(vec([-way[1], way[0], 0.0]), math.degrees(max(angle, 1e-6)))
        turn = compose(step, turn)
        points = Pose((0.0, 0.0, 0.0), step).points(points)
        moved = points - start
        if np.linalg.norm(moved - moved[start[:, 2].argmin()], axis=1).max() > limit_mm:
            break
    return None

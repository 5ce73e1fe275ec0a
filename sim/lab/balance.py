"""One piece on a table, by geometry alone: what it stands on, where it rolls to, and how far it can be tilted."""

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
_ROCKING_STEPS = 24


@dataclass(frozen=True)
class Support:
    """What a piece stands on, in the table's x and y."""

    area: tuple[tuple[float, float], ...]  # the convex polygon round its lowest points; it may be a line or a point
    centre: tuple[float, float]  # the point under its centre of mass
    margin_mm: float  # from that point to the edge of the area; negative outside it, where the piece topples


def support(kind: Kind, pose: Pose) -> Support:
    """The support area of a piece that rests at `pose` on something level."""
    area = _lowest(pose.points(kind.shape.corners), k.FOOTPRINT_MM)
    x, y, _ = pose.point(kind.centre_of_mass_mm)
    centre = shapely.Point(x, y)
    flat = isinstance(area, shapely.Polygon)
    margin = area.boundary.distance(centre) if flat and area.contains(centre) else -area.distance(centre)
    corners = shapely.get_coordinates(area)[: -1 if flat else None]
    return Support(tuple((a, b) for a, b in corners.tolist()), (x, y), float(margin))


def flat_hull(points: Array) -> BaseGeometry:
    """The convex hull of points in a plane. A line string is the quickest geometry to make of many points."""
    return shapely.LineString(np.vstack([points, points[:1]])).convex_hull


def _lowest(points: Array, within_mm: float) -> BaseGeometry:
    return flat_hull(points[points[:, 2] < points[:, 2].min() + within_mm, :2])


def _about_centre(kind: Kind, turn: Quat) -> Array:
    shape = kind.shape
    return Pose((0.0, 0.0, 0.0), turn).points((shape.corners if shape.skin is None else shape.skin) - shape.centroid)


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


def seated(kind: Kind, turn: Quat = UPRIGHT) -> Quat | None:
    """The turn at which a piece that is set down at `turn` rests, or `None` if it rolls further than seating allows."""
    start = points = _about_centre(kind, turn)
    for _ in range(_MOST_ROLLS):
        line = shapely.shortest_line(_lowest(points, _TOUCH_MM), shapely.Point(0, 0))
        pivot = shapely.get_coordinates(line)[0]
        if (reach := math.hypot(*pivot)) < _TOUCH_MM:
            return turn
        way = -pivot / reach
        ahead, above = (points[:, :2] - pivot) @ way, points[:, 2] - points[:, 2].min()
        angle = np.arctan2(above, ahead)[ahead > _TOUCH_MM / 2].min(initial=math.pi / 2)
        step = about(vec([-way[1], way[0], 0.0]), math.degrees(max(angle, 1e-6)))
        turn, points = compose(step, turn), Pose((0.0, 0.0, 0.0), step).points(points)
        moved = points - start
        if np.linalg.norm(moved - moved[start[:, 2].argmin()], axis=1).max() > k.SEATING_MM:
            break
    return None


def tipping_deg(kind: Kind, turn: Quat) -> tuple[float, Array]:
    """The least tilt that topples a resting piece, and the tilt for each whole degree of downhill, from +x towards +y.

    Sliding is ruled out. A piece may rock from a worn edge onto the next, as far as seating allows, without toppling.
    """
    points = _about_centre(kind, turn)
    radius = float(np.linalg.norm(points - points[points[:, 2].argmin()], axis=1).max())
    rocking = min(k.SEATING_MM / radius, 0.2)
    feet = points[points[:, 2] <= points[:, 2].min() + radius * rocking]
    # The tilt is least square to an edge, so each edge's own direction is tried beside the whole degrees.
    base = _lowest(points, 10 * _TOUCH_MM)
    edges = np.diff(shapely.get_coordinates(base.simplify(0.01)), axis=0)
    square = np.arctan2(-edges[:, 0], edges[:, 1])
    degrees = np.radians(np.arange(360))
    ways = np.concatenate([degrees, square, square + math.pi])
    limits = np.array([_limit(feet[:, :2] @ [math.cos(a), math.sin(a)], feet[:, 2], rocking) for a in ways])
    # Downhill in one direction, the piece goes over whichever edge it reaches first.
    lean = np.cos(degrees[:, None] - ways)
    tilts = np.where(lean > 1e-9, np.arctan2(np.tan(limits), lean), math.pi / 2).min(axis=1)
    return math.degrees(limits.min()), np.degrees(tilts)


def _limit(along: Array, height: Array, rocking: float) -> float:
    """The greatest angle from the centre of mass to the pivot, as the piece rocks one way."""
    angles = np.linspace(1e-4, rocking, _ROCKING_STEPS)
    pivots = (np.outer(np.cos(angles), height) - np.outer(np.sin(angles), along)).argmin(axis=1)
    return max(0.0, float((np.arctan2(along[pivots], -height[pivots]) - angles + angles[0]).max()))

"""From the facets of an outline to the lines and arcs that a cutter follows."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import polygons
from tada.models.geometry.pose import Array

_PUSH_MM = 0.041  # half the depth of a built-in piece's facets
_SMOOTHING_MM = 0.045  # the furthest that smoothing moves an edge
_FIT_MM = 0.003  # and that the arcs then stray from it
_SAMPLE_MM = 0.001
_WIDEST_FACET = math.radians(66)  # a corner that turns further was meant as one
_LONGEST_ARC = math.radians(150)


class Toolpath(NamedTuple):
    """Each row of `steps` is x, y and the bulge of the way to the next: the tangent of a quarter of its turn."""

    steps: Array
    closed: bool

    def moved(self, x: float, y: float) -> Toolpath:
        return Toolpath(self.steps + np.array([x, y, 0.0]), self.closed)

    def turned(self) -> Toolpath:
        """A quarter turn about the origin, from x towards y."""
        return Toolpath(self.steps[:, [1, 0, 2]] * [-1, 1, 1], self.closed)


def smoothed(area: BaseGeometry) -> BaseGeometry:
    """The area with each run of facets made into the curve that it stands for. Flats and corners stay."""
    bodies = [
        shapely.Polygon(_smooth_ring(body.exterior), [_smooth_ring(hole) for hole in body.interiors])
        for body in polygons(area.simplify(1e-5))
    ]
    result = shapely.MultiPolygon(bodies)
    return result if result.is_valid else area  # it has gaps that are finer than the smoothing


def bends(corners: Array) -> tuple[Array, Array, Array, Array]:
    """At each corner of a ring: the unit vectors of the edges in and out, its turn, and its shorter edge's length."""
    ahead = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(ahead, axis=1)
    out = ahead / lengths[:, None]
    into = np.roll(out, 1, axis=0)
    turn = np.arctan2(into[:, 0] * out[:, 1] - into[:, 1] * out[:, 0], (into * out).sum(axis=1))
    return into, out, turn, np.minimum(lengths, np.roll(lengths, 1))


def _smooth_ring(ring: BaseGeometry) -> Array:
    """Shallow corners become fillets that meet each other. A fillet cuts its corner, so those in the midst of a curve
    are first pushed out, and the curve runs between the corners and the middles of the facets."""
    corners = shapely.get_coordinates(ring)[:-1]
    into, out, turn, shorter = bends(corners)
    lengths = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    depth = shorter / 2 * np.tan(abs(turn) / 4)
    shallow = (abs(turn) < _WIDEST_FACET) & (abs(turn) > 1e-6)
    midst = shallow & (np.maximum(lengths, np.roll(lengths, 1)) < 1.6 * shorter) & (depth < 2.1 * _SMOOTHING_MM)
    soft = midst | (shallow & (depth < _SMOOTHING_MM))
    outward = (into - out) / np.maximum(np.linalg.norm(into - out, axis=1, keepdims=True), 1e-12)
    pushes = outward * (midst * np.minimum(depth, _PUSH_MM))[:, None]
    while True:  # where the facets are uneven a fillet may stray too far, and its corner is then left as it was
        fillets = _fillets(corners + pushes * soft[:, None], soft)
        strays = [
            index
            for index in np.flatnonzero(soft & (depth > _SMOOTHING_MM / 8)).tolist()
            if shapely.distance(shapely.Point(corners[index]), shapely.LineString(fillets[index])) > _SMOOTHING_MM
            or shapely.distance(ring, shapely.points(fillets[index])).max() > _SMOOTHING_MM
        ]
        if not strays:
            return np.vstack(fillets)
        soft[strays] = False


def _fillets(corners: Array, soft: NDArray[np.bool_]) -> list[Array]:
    into, _, turn, shorter = bends(corners)
    return [
        _fillet(corner, into[i], turn[i], shorter[i] / 2) if soft[i] and abs(turn[i]) > 1e-6 else np.array([corner] * 2)
        for i, corner in enumerate(corners)
    ]


def _fillet(corner: Array, into: Array, turn: float, reach: float) -> Array:
    radius = reach / math.tan(turn / 2)
    facets = math.ceil(abs(turn) * math.sqrt(abs(radius) / (8 * _SAMPLE_MM)))
    angles = np.linspace(0, turn, max(2, facets) + 1)[:, None]
    points: Array = (
        corner - reach * into + radius * (np.sin(angles) * into + (1 - np.cos(angles)) * into[::-1] * [-1, 1])
    )
    return points


def paths(lines: BaseGeometry) -> list[Toolpath]:
    """Lines, or an area's edges with the holes first, as a cutter needs them while the piece is still held."""
    bodies = polygons(shapely.orient_polygons(lines))
    rings = [hole for body in bodies for hole in body.interiors] + [body.exterior for body in bodies]
    found = (shapely.remove_repeated_points(line, 1e-5) for line in rings or shapely.get_parts(lines))
    return [_fitted(shapely.get_coordinates(line), line.is_closed) for line in found if line.length > 0]


def _fitted(points: Array, closed: bool) -> Toolpath:
    if closed:  # it starts at its sharpest corner, which no arc could pass
        points = np.roll(points[:-1], -int(abs(bends(points[:-1])[2]).round(3).argmax()), axis=0)
        points = np.vstack([points, points[:1]])
    steps = []
    start = 0
    while start < len(points) - 1:
        count, bulge = _longest(points[start:])
        steps.append((*points[start], bulge))
        start += count
    return Toolpath(np.array(steps if closed else [*steps, (*points[-1], 0.0)]), closed)


def _longest(points: Array) -> tuple[int, float]:
    """How many edges from the start one line or arc can stand for, and its bulge."""
    good = 1
    bulge = 0.0
    bad = len(points)
    while bad - good > 1:
        tried = min(2 * good, (good + bad) // 2)
        if (found := _bulge(points[: tried + 1])) is None:
            bad = tried
        else:
            good = tried
            bulge = found
    return good, bulge


def _bulge(points: Array) -> float | None:
    """Of the line or arc from the first point to the last that keeps close to all the edges between, if one does."""
    chord = points[-1] - points[0]
    if (half := math.hypot(*chord) / 2) < 1e-6:
        return None
    tested = np.vstack([points, (points[1:] + points[:-1]) / 2]) - points[0] - chord / 2
    along = tested @ chord / (2 * half)
    aside = tested @ (chord[::-1] * [1, -1]) / (2 * half)
    if abs(aside).max() < _FIT_MM / 2:
        return 0.0 if abs(along).max() < half + _FIT_MM else None
    centre = float(((along**2 + aside**2 - half**2) * aside).sum() / (2 * (aside**2).sum()))
    radius = math.hypot(half, centre)
    side = math.copysign(1, aside.sum())
    bulge = (centre + side * radius) / half
    fits = abs(np.hypot(along, aside - centre) - radius).max() < _FIT_MM and (side * aside).min() > -_FIT_MM
    return bulge if fits and abs(bulge) < math.tan(_LONGEST_ARC / 4) else None

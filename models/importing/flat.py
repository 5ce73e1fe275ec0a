"""Detailed outlines: filling them, and finding a few convex polygons that stand in for them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.outline import convex_pieces
from tada.models.geometry.pose import Array

MAX_PARTS = 20
MAX_CORNERS = 160
_TOLERANCES_MM = (0.03, 0.06, 0.1, 0.15, 0.25, 0.4, 0.7, 1.2, 2.0, 4.0)
_FOOT_MM = 0.8  # a level or plumb edge this long can be stood on, so its ends are never moved


def polygons(area: BaseGeometry) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(area) if isinstance(part, shapely.Polygon) and not part.is_empty]


def filled(loops: Sequence[Array], *, even_odd: bool) -> BaseGeometry:
    """What closed loops enclose, by either of SVG's fill rules. They may cross themselves and each other."""
    rings = [np.vstack([loop, loop[:1]]) for loop in loops if len(loop) > 2]
    if not rings:
        return shapely.Polygon()
    cells = shapely.get_parts(shapely.polygonize([shapely.union_all([shapely.LineString(ring) for ring in rings])]))
    start, end = np.vstack([ring[:-1] for ring in rings]), np.vstack([ring[1:] for ring in rings])

    def is_inside(cell: BaseGeometry) -> bool:
        x, y = shapely.get_coordinates(shapely.point_on_surface(cell))[0]
        crossing = (start[:, 1] <= y) != (end[:, 1] <= y)
        a, b = start[crossing], end[crossing]
        beyond = a[:, 0] + (y - a[:, 1]) / (b[:, 1] - a[:, 1]) * (b[:, 0] - a[:, 0]) > x
        winding = int(np.sign(b[beyond, 1] - a[beyond, 1]).sum())
        return bool(winding % 2 if even_odd else winding)

    return shapely.union_all([cell for cell in cells if is_inside(cell)])


def thinned(area: BaseGeometry, tolerance: float) -> BaseGeometry:
    """`area` with fewer corners, and with its flats and its furthest points where they were."""
    bounds = np.reshape(area.bounds, (2, 2))
    chains: list[Array] = []
    for polygon in polygons(area):
        holes = [ring for ring in polygon.interiors if shapely.Polygon(ring).area > (6 * tolerance) ** 2]
        for ring in (polygon.exterior, *holes):
            chains += _chains(shapely.get_coordinates(ring), bounds, tolerance)
    lines = shapely.MultiLineString(chains).simplify(tolerance, preserve_topology=True)
    return shapely.build_area(shapely.node(lines))


def _chains(ring: Array, bounds: Array, tolerance: float) -> list[Array]:
    """A closed ring, cut at each corner that has to stay."""
    edges = abs(np.diff(ring, axis=0))
    flat = (edges.min(axis=1) < 1e-3) & (edges.max(axis=1) > max(_FOOT_MM, 4 * tolerance))
    furthest = (abs(ring[:-1, None] - bounds) < 1e-6).any(axis=(1, 2))
    kept = np.flatnonzero(flat | np.roll(flat, 1) | furthest)
    if len(kept) < 2:
        kept = np.unique([*ring[:-1].argmin(axis=0), *ring[:-1].argmax(axis=0)])
    twice = np.vstack([ring[:-1], ring])
    return [twice[a : b + 1] for a, b in pairwise([*kept, kept[0] + len(edges)])]


def few_pieces(area: BaseGeometry) -> list[Array]:
    """Convex polygons that fill `area` as closely as the limits on parts and corners allow."""
    for tolerance in _TOLERANCES_MM if len(polygons(area)) <= MAX_PARTS else ():
        simple = thinned(area, tolerance)
        if 0 < shapely.get_num_coordinates(simple) <= MAX_CORNERS:
            tidy = polygons(shapely.orient_polygons(simple.simplify(1e-6)))
            pieces = [piece for polygon in tidy for piece in convex_pieces(polygon)]
            if len(pieces) <= MAX_PARTS:
                return pieces
    return [shapely.get_coordinates(thinned(area.convex_hull, 0.1))[:-1]]


def prisms(pieces: Sequence[Array], axis: int, low: float, high: float) -> list[Array]:
    """The corners of convex polygons that are drawn out along an axis."""
    return [np.vstack([np.insert(piece, axis, level, axis=1) for level in (low, high)]) for piece in pieces]

"""Detailed outlines: filling them, and finding a few convex polygons that stand in for them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from manifold3d import CrossSection
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.drawing import polygons
from tada.models.geometry.outline import convex_pieces
from tada.models.geometry.pose import Array

MAX_CROSSINGS = 1_000_000
_SAMPLE = 64
MAX_PARTS = 20
MAX_CORNERS = 160
_TOLERANCES_MM = (0.03, 0.06, 0.1, 0.15, 0.25, 0.4, 0.7, 1.2, 2.0, 4.0)
_FOOT_MM = 0.8  # a level or plumb edge this long can be stood on, so its ends are never moved


def filled(loops: Sequence[Array], *, even_odd: bool) -> BaseGeometry:
    """What closed loops enclose, by either of SVG's fill rules. They may cross themselves and each other."""
    rings = [np.vstack([loop, loop[:1]]) for loop in loops if len(loop) > 2]
    if not rings:
        return shapely.Polygon()
    if len(rings) > 1 or len(rings[0]) > 100:
        check_crossings(rings)
    if len(rings) == 1 and (simple := shapely.Polygon(rings[0])).is_valid:
        return simple
    section = (CrossSection.even_odd if even_odd else CrossSection.non_zero)([ring[:-1] for ring in rings])
    if section.is_empty():
        return shapely.Polygon()
    # Its contours may touch themselves, which shapely's may not, so they are traced again as cells.
    contours = section.to_polygons()
    corners = np.vstack(contours)
    which = np.repeat(np.arange(len(contours)), [len(each) for each in contours])
    outlines = np.asarray(shapely.linearrings(corners, indices=which))
    cells = np.asarray(shapely.orient_polygons(cells_of(list(outlines))))
    # A cell is filled if it runs the way that the contours do. One whose first edge was split is asked about.
    points, owners = shapely.get_coordinates(outlines, return_index=True)
    steps = set(map(tuple, np.hstack([points[:-1], points[1:]])[owners[:-1] == owners[1:]].tolist()))
    counts = shapely.get_num_coordinates(cells)
    firsts = shapely.get_coordinates(cells)[(np.cumsum(counts) - counts)[:, None] + [0, 1]].reshape(-1, 4).tolist()
    ways = np.array([((a, b, c, d) in steps) - ((c, d, a, b) in steps) for a, b, c, d in firsts])
    if (unsure := ways == 0).any():
        ways[unsure] = section.winding_number(shapely.get_coordinates(shapely.point_on_surface(cells[unsure])))
    return united(cells[ways > 0])


def check_crossings(paths: Sequence[Array]) -> None:
    """Refuse a tangle before it is untangled. The count is an estimate, from a sample of its edges."""
    if sum(map(len, paths)) ** 2 / 2 < MAX_CROSSINGS:
        return
    ends = np.vstack([np.stack([path[:-1], path[1:]], axis=1) for path in paths])
    low = ends.min(axis=1)
    high = ends.max(axis=1)
    crossings = 0
    sample = ends[np.random.default_rng(0).integers(len(ends), size=_SAMPLE)]

    def side(a: Array, b: Array, point: Array) -> Array:
        turn: Array = (b - a)[..., 0] * (point - a)[..., 1] - (b - a)[..., 1] * (point - a)[..., 0]
        return turn

    for a, b in sample:
        (left, bottom) = np.minimum(a, b)
        (right, top) = np.maximum(a, b)
        near = ends[(low[:, 0] <= right) & (high[:, 0] >= left) & (low[:, 1] <= top) & (high[:, 1] >= bottom)]
        c = near[:, 0]
        d = near[:, 1]
        crossings += int(((side(a, b, c) * side(a, b, d) < 0) & (side(c, d, a) * side(c, d, b) < 0)).sum())
    if crossings / _SAMPLE * len(ends) / 2 > MAX_CROSSINGS:
        raise BadInput(say("lines in the drawing cross over {limit:,} times; simplify its paths", limit=MAX_CROSSINGS))


def cells_of(linework: Sequence[BaseGeometry]) -> NDArray[np.object_]:
    """The areas that lines fence off."""
    return shapely.get_parts(shapely.polygonize([shapely.union_all(linework)]))


def united(cells: NDArray[np.object_]) -> BaseGeometry:
    """Cells of one drawing as one area. They meet only edge to edge, which makes it quick."""
    for join in (shapely.multipolygons, shapely.coverage_union_all):
        if len(cells) and isinstance(area := join(cells), BaseGeometry) and area.is_valid:
            return area
    return shapely.union_all(cells)


def union(areas: Sequence[BaseGeometry]) -> BaseGeometry:
    """One area alone is left as it is, where shapely would join its bodies anew."""
    real = [area for area in areas if not area.is_empty]
    return real[0] if len(real) == 1 else shapely.union_all(real)


def without_holes(area: BaseGeometry) -> BaseGeometry:
    bodies = polygons(area)
    if not any(body.interiors for body in bodies):
        return shapely.MultiPolygon(bodies)
    return shapely.union_all([shapely.Polygon(body.exterior) for body in bodies])


def thinned(area: BaseGeometry, tolerance: float, most: float = math.inf) -> BaseGeometry:
    """`area` with fewer corners, and with its flats and its furthest points where they were.

    It is empty if it would plainly need more than `most` corners.
    """
    bounds = np.reshape(area.bounds, (2, 2))
    rings, body = shapely.get_rings(polygons(area), return_index=True)
    is_outer = np.diff(body, prepend=-1) > 0
    kept = rings[is_outer | (shapely.area(shapely.polygons(rings)) > (6 * tolerance) ** 2)]
    rough = shapely.simplify(kept, 2 * tolerance, preserve_topology=False)
    if 4 * len(kept) > most or shapely.get_num_coordinates(rough).sum() > 1.5 * most:
        return shapely.Polygon()
    chains = [chain for ring in kept for chain in _chains(shapely.get_coordinates(ring), bounds, tolerance)]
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
        simple = thinned(area, tolerance, MAX_CORNERS)
        if 0 < shapely.get_num_coordinates(simple) <= MAX_CORNERS:
            tidy = polygons(shapely.orient_polygons(simple.simplify(1e-6)))
            pieces = [piece for polygon in tidy for piece in convex_pieces(polygon)]
            if len(pieces) <= MAX_PARTS:
                return pieces
    return [shapely.get_coordinates(thinned(area.convex_hull, 0.1))[:-1]]


def prisms(pieces: Sequence[Array], axis: int, low: float, high: float) -> list[Array]:
    """The corners of convex polygons that are drawn out along an axis."""
    return [np.vstack([np.insert(piece, axis, level, axis=1) for level in (low, high)]) for piece in pieces]

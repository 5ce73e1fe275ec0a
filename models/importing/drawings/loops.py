"""The areas that cut lines enclose, alone or together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import polygons
from tada.models.importing.drawings.joining import LineGap, Lines, gaps_among, joined, tied
from tada.models.importing.flat import cells_of, check_crossings, filled, united, without_holes

_MOST_CELLS = 2000  # a web with more is hatching or a scribble, and is not searched for windows


@dataclass
class Loops:
    areas: list[BaseGeometry] = field(default_factory=list)  # inside each closed line, and each web of open ones
    cells: list[BaseGeometry] = field(default_factory=list)  # into which the webs are divided
    windows: list[BaseGeometry] = field(default_factory=list)  # the cells that are cut out of a neighbour
    closed_gaps: list[LineGap] = field(default_factory=list)
    loose: Lines = field(default_factory=list)  # the lines that do not close by themselves


def loops_of(paths: Sequence[shapely.LineString], colours: BaseGeometry, near: float, widest_gap: float) -> Loops:
    """Ends that are `near` always meet. A wider gap is closed only where that makes a loop."""
    check_crossings([shapely.get_coordinates(path) for path in paths])
    rings, loose = joined(paths, near)
    areas = _insides(rings)
    gaps = gaps_among(loose, areas, colours, near, widest_gap) if widest_gap > near else []
    gaps = [gap for gap in gaps if gap.is_small]
    if gaps:
        rings, loose = joined([*loose, *(gap.bridge for gap in gaps)], near)
        areas += _insides(rings)
    loops = Loops(areas, closed_gaps=gaps, loose=loose)
    if loose:
        _add_webs(loops, near)
    return loops


def _insides(rings: Lines) -> list[BaseGeometry]:
    return [area for ring in rings if not (area := _inside(ring)).is_empty]


def _inside(ring: shapely.LineString) -> BaseGeometry:
    points = [shapely.get_coordinates(ring)]
    area = filled(points, even_odd=True)
    whole = shapely.convex_hull(ring).area
    return area if area.area > 0.01 * whole else filled(points, even_odd=False)  # it may go round twice


def _add_webs(loops: Loops, near: float) -> None:
    """Loops in lines that branch, overshoot or overlap, and those that they close against the edge of another loop."""
    linework, touched = tied(loops.loose, loops.areas, near)
    cells = cells_of(linework)
    # Each web of lines has one outer edge: that of all the cells, or that of a hole in a cell of another web.
    inner = [shapely.Polygon(ring) for cell in cells for ring in cell.interiors]
    found: list[BaseGeometry] = [*polygons(without_holes(united(cells))), *inner]
    if touched:
        found = _without_tiles(found, loops.loose, touched, near)
        cells = cells_of([*linework, *(loop.boundary for loop in touched)])
        known = shapely.union_all([*touched, *found])
        found += polygons(united(cells[~shapely.intersects(known, shapely.point_on_surface(cells))]))
    cells = cells[shapely.area(cells) > near * shapely.length(cells) / 4]
    found = [loop for loop in found if loop.area > near * loop.length / 4]
    loops.areas += found
    loops.cells = list(cells)
    loops.windows = _windows(cells, [*touched, *found]) if 1 < len(cells) <= _MOST_CELLS else []


def _without_tiles(
    found: list[BaseGeometry], loose: Lines, outlines: Sequence[BaseGeometry], near: float
) -> list[BaseGeometry]:
    """What lies between cuts that all run from edge to edge, as the middle of a grid does, is a piece and no hole."""
    edges = shapely.GeometryCollection([outline.boundary for outline in outlines])
    shapely.prepare(edges)
    reaches = [shapely.dwithin(edges, shapely.get_point(loose, end), near) for end in (0, -1)]
    through = np.array(loose, dtype=object)[reaches[0] & reaches[1]]
    if not found or len(through) < 3:
        return found
    band = shapely.union_all(shapely.buffer(through, near, quad_segs=2))
    return [loop for loop in found if not band.covers(loop.boundary)]


def _windows(cells: NDArray[np.object_], outlines: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """Lines that divide an outline may part two pieces, or cut a window that has one side on the edge.

    A window lies within the convex hull of a neighbour in the same outline, and has most of its own edge against it.
    """
    by_size = sorted(outlines, key=lambda outline: -outline.area)
    cell, outline = shapely.STRtree(by_size).query(shapely.point_on_surface(cells), "within")
    owners = np.full(len(cells), -1)
    np.maximum.at(owners, cell, outline)  # the smallest outline round each cell
    hulls = shapely.convex_hull(cells)
    windows = {}
    for small, large in zip(*shapely.STRtree(cells).query(cells, "touches").tolist(), strict=True):
        window = cells[small]
        host = cells[large]
        if owners[small] != owners[large] or window.area >= host.area:
            continue
        is_within = (window - hulls[large]).area < 0.01 * window.area
        if is_within and (window.boundary & host.boundary).length > window.length / 2:
            windows[small] = window
    return list(windows.values())

"""Cutting lines: joining them into loops, and telling which loops are holes."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import shapely
from scipy.spatial import cKDTree
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import lines, polygons
from tada.models.importing.flat import cells_of, check_crossings, filled, union, united, without_holes

_MOST_NEIGHBOURS = 24  # a loop is held against no more than this many that overlap it
_ALONG = 0.05  # of a loop's length: one that follows a filled edge so far is that shape's outline


def loops_of(paths: Sequence[shapely.LineString], near: float) -> list[BaseGeometry]:
    """What each closed line encloses, and each ring of loose ones. Ends that are `near` meet."""
    check_crossings([shapely.get_coordinates(path) for path in paths])
    every = np.array(paths, dtype=object)
    rings = list(every[shapely.is_closed(every)])
    loose = list(every[~shapely.is_closed(every)])
    # Lines that meet end to end come first, so that a centre line which crosses a hole does not tie it to the edge.
    for reach in (near / 1000, near):
        merged = lines(shapely.line_merge(shapely.MultiLineString(_once_each(_met(loose, reach), reach))))
        rings += [line for line in merged if line.is_closed]
        loose = [line for line in merged if not line.is_closed]
    loops = [loop for ring in _once_each(rings, near / 1000) if not (loop := _inside(ring)).is_empty]
    return loops + (_found_among(loose, loops, near) if loose else [])


def _inside(ring: shapely.LineString) -> BaseGeometry:
    points = [shapely.get_coordinates(ring)]
    area = filled(points, even_odd=True)
    whole = shapely.convex_hull(ring).area
    return area if area.area > 0.01 * whole else filled(points, even_odd=False)  # it may go round twice


def _met(paths: list[shapely.LineString], reach: float) -> list[shapely.LineString]:
    """The lines with each end moved to the first that is within reach."""
    if not paths:
        return []
    points, which = shapely.get_coordinates(paths, return_index=True)
    firsts = np.flatnonzero(np.diff(which, prepend=-1))
    places = np.hstack([firsts, firsts[1:] - 1, -1])
    ends = points[places]
    nearest = np.asarray(cKDTree(ends).query(ends, k=8, distance_upper_bound=reach)[1]).min(axis=1)
    points[places] = ends[nearest[nearest]]
    moved = np.asarray(shapely.linestrings(points, indices=which))
    return list(moved[shapely.length(moved) > 0])


def _once_each(paths: list[shapely.LineString], grain: float) -> list[shapely.LineString]:
    rounded = shapely.transform(np.array(paths, dtype=object), lambda points: np.rint(points / grain) + 0.0)
    return list(dict(zip(shapely.to_wkb(shapely.normalize(rounded)), paths, strict=True)).values())


def _found_among(loose: list[shapely.LineString], loops: list[BaseGeometry], near: float) -> list[BaseGeometry]:
    """Loops in lines that branch, overshoot or overlap, and those that they close against the edge of another loop."""
    edges = [loop.boundary for loop in loops]
    everything = np.array([*loose, *edges], dtype=object)
    tree = shapely.STRtree(everything)
    ends = np.asarray(shapely.points(np.vstack([shapely.get_coordinates(line)[[0, -1]] for line in loose])))
    end, other = tree.query(ends, "dwithin", near)
    end, other = end[end // 2 != other], other[end // 2 != other]
    gaps = shapely.get_coordinates(shapely.shortest_line(ends[end], everything[other])).reshape(-1, 2, 2)
    ways = np.array([_way_out(loose[each // 2], each % 2) for each in end]).reshape(-1, 2)
    # A bridge runs a hair beyond the line that it reaches, since a point is seldom exactly on a line.
    reaches = gaps[:, 1] - gaps[:, 0]
    spans = np.hypot(*reaches.T)[:, None]
    gaps[:, 1] += near / 1000 * np.where(spans > near / 1e6, reaches / np.maximum(spans, 1e-300), ways)
    linework = [*loose, *np.asarray(shapely.linestrings(gaps))]
    cells = cells_of(linework)
    # Each web of lines has one outer edge: that of all the cells, or that of a hole in a cell of another web.
    holes = [
        shapely.Polygon(ring) for cell in cells[shapely.get_num_interior_rings(cells) > 0] for ring in cell.interiors
    ]
    found: list[BaseGeometry] = [*polygons(without_holes(united(cells))), *holes]
    if touched := [loops[each - len(loose)] for each in np.unique(other[other >= len(loose)])]:
        cells = cells_of([*linework, *(loop.boundary for loop in touched)])
        known = shapely.union_all([*touched, *found])
        found += polygons(united(cells[~shapely.intersects(known, shapely.point_on_surface(cells))]))
    return [loop for loop in found if loop.area > near * loop.length / 4]


def _way_out(line: shapely.LineString, is_last: int) -> np.ndarray:
    points = shapely.get_coordinates(line)[:: 1 if is_last else -1]
    steps = points[-1] - points[:-1]
    step = steps[steps.any(axis=1)][-1]
    way: np.ndarray = step / np.hypot(*step)
    return way


def tracer(areas: Sequence[BaseGeometry], near: float) -> Callable[[BaseGeometry], bool]:
    """A test of whether a closed line runs right round one of the areas."""
    edges = shapely.get_exterior_ring(shapely.get_parts(np.array(areas, dtype=object)))
    boxes = shapely.bounds(edges)

    def traces(line: BaseGeometry) -> bool:
        alike = edges[abs(boxes - line.bounds).max(axis=1) < 2 * near][:_MOST_NEIGHBOURS]
        return any(edge.buffer(2 * near, 2).covers(line) for edge in alike)

    return traces


def cut(solid: BaseGeometry, loops: Sequence[BaseGeometry], near: float) -> tuple[BaseGeometry, list[BaseGeometry]]:
    """The wood that is left of filled shapes and loops, and the loops that made holes in the filled shapes."""
    if not loops:
        return solid, []
    ordered = sorted(loops, key=lambda loop: -loop.area)
    parents = _parents(ordered, near)
    covered = np.zeros(len(ordered) + 1)
    for index, parent in parents.items():
        covered[parent] += ordered[index].area
    # An outline round pieces that share all their edges only doubles their lines.
    if tiled := {index for index in parents if abs(covered[index] / ordered[index].area - 1) < 0.005}:
        ordered = [ordered[index] for index in parents if index not in tiled]
        parents = _parents(ordered, near)
    shell = without_holes(solid)
    shapely.prepare([shell, solid])
    depths: dict[int, int] = {}
    for index, parent in parents.items():
        depths[index] = depths[parent] + 1 if parent >= 0 else int(_is_hole_in(ordered[index], solid, shell, near))
    for depth in range(max(depths.values()) + 1):
        level = union([ordered[index] for index in depths if depths[index] == depth])
        solid = solid - level if depth % 2 else union([solid, level])
    return solid, [ordered[index] for index in depths if parents[index] < 0 and depths[index]]


def _parents(ordered: list[BaseGeometry], near: float) -> dict[int, int]:
    """The smallest loop that each one lies in, or -1. A loop that doubles a larger one is left out."""
    loops = np.array(ordered, dtype=object)
    shapely.prepare(loops)
    tree = shapely.STRtree(loops)
    areas = shapely.area(loops)
    parents: dict[int, int] = {}
    is_kept = np.zeros(len(loops), dtype=bool)
    for index, loop in enumerate(ordered):
        around = np.sort(tree.query(loop))[::-1]
        around = around[is_kept[around]]
        around = around[shapely.intersects(loops[around], loop)] if len(around) < 500 else around
        slack = min(near * loop.length / 2, 0.2 * loop.area)
        is_inside = (loops[each].covers(loop) or (loop - loops[each]).area < slack for each in around)
        parent = next((int(each) for each, fits in zip(around[:_MOST_NEIGHBOURS], is_inside, strict=False) if fits), -1)
        if parent >= 0 and areas[parent] - loop.area < 2 * slack:
            continue
        if parent < 0 and len(around) > _MOST_NEIGHBOURS:
            parent = next((int(each) for each in around[shapely.covers(loops[around], loop)]), -1)
        # A hole may lie across two outlines that overlap.
        peers = [each for each in around[:_MOST_NEIGHBOURS] if parents[each] == parent]
        if len(peers) > 1 and shapely.union_all(loops[peers]).contains_properly(loop):
            parent = int(peers[0])
        parents[index] = parent
        is_kept[index] = True
    return parents


def _is_hole_in(loop: BaseGeometry, solid: BaseGeometry, shell: BaseGeometry, near: float) -> bool:
    if solid.is_empty or not solid.dwithin(loop, near) or not shell.covers(loop):
        return False
    edge = shell.boundary
    return not edge.dwithin(loop, near) or (loop.boundary & edge.buffer(near, 2)).length < _ALONG * loop.length

"""Telling which loops are outlines, which are holes, and which only trace a filled shape."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.importing.flat import union, without_holes

_MOST_NEIGHBOURS = 24  # a loop is held against no more than this many that overlap it
_ALONG = 0.05  # of a loop's length: one that follows a filled edge so far is that shape's outline


def tracer(areas: Sequence[BaseGeometry], near: float) -> Callable[[BaseGeometry], bool]:
    """A test of whether a line runs right round one of the areas."""
    edges = shapely.get_exterior_ring(shapely.get_parts(np.array(areas, dtype=object)))
    boxes = shapely.bounds(edges)
    if not len(edges):
        return lambda _line: False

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

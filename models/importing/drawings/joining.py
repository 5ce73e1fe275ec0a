"""Joining cut lines end to end, and closing or finding the gaps between them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from scipy.spatial import cKDTree
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from tada.models.geometry.drawing import lines
from tada.models.geometry.pose import Array
from tada.models.importing.flat import cells_of
from tada.models.importing.surface import Indices

Lines = list[shapely.LineString]

_GAP_SHARE = 0.1  # of a loop's length: with more missing, it was never meant to close
_LONG_GAP_SHARE = 0.3


class LineGap(NamedTuple):
    bridge: shapely.LineString
    loop: shapely.Polygon  # what the lines enclose once it is bridged
    is_small: bool  # all the gaps in that loop are a small share of its length


def joined(paths: Sequence[shapely.LineString], near: float) -> tuple[Lines, Lines]:
    """The closed lines, and the open ones, that the paths make when ends that are `near` meet."""
    rings = [path for path in paths if path.is_closed]
    loose = [path for path in paths if not path.is_closed]
    # Lines that meet exactly come first, so that a centre line which crosses a hole does not tie it to the edge.
    for reach in (near / 1000, near):
        merged = lines(shapely.line_merge(shapely.MultiLineString(_once_each(_met(loose, reach), reach))))
        rings += [line for line in merged if line.is_closed]
        loose = [line for line in merged if not line.is_closed]
    return _once_each(rings, near / 1000), loose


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


def _ends(loose: Lines) -> Array:
    """End 2n is the start of line n, and end 2n + 1 is its finish."""
    return np.vstack([shapely.get_coordinates(line)[[0, -1]] for line in loose])


def _ends_near(loose: Lines, others: Sequence[BaseGeometry], reach: float) -> tuple[Indices, Indices]:
    """Each pair of an end and a line other than its own that is within reach. `others` begin with `loose`."""
    end, other = shapely.STRtree(others).query(shapely.points(_ends(loose)), "dwithin", reach)
    is_apart = end // 2 != other
    return end[is_apart], other[is_apart]


def tied(loose: Lines, loops: Sequence[BaseGeometry], near: float) -> tuple[Lines, list[BaseGeometry]]:
    """The open lines with a tie from each end to the lines that are `near` it, and the loops that they reach."""
    everything = np.array([*loose, *(loop.boundary for loop in loops)], dtype=object)
    end, other = _ends_near(loose, list(everything), near)
    starts = shapely.points(_ends(loose)[end])
    ties = shapely.get_coordinates(shapely.shortest_line(starts, everything[other])).reshape(-1, 2, 2)
    ways = np.array([_way_out(loose[each // 2], each % 2) for each in end]).reshape(-1, 2)
    # A tie runs a hair beyond the line that it reaches, since a point is seldom exactly on a line.
    reaches = ties[:, 1] - ties[:, 0]
    spans = np.hypot(*reaches.T)[:, None]
    ties[:, 1] += near / 1000 * np.where(spans > near / 1e6, reaches / np.maximum(spans, 1e-300), ways)
    touched = [loops[each - len(loose)] for each in np.unique(other[other >= len(loose)])]
    return [*loose, *np.asarray(shapely.linestrings(ties))], touched


def _way_out(line: shapely.LineString, is_last: int) -> Array:
    points = shapely.get_coordinates(line)[:: 1 if is_last else -1]
    steps = points[-1] - points[:-1]
    step = steps[steps.any(axis=1)][-1]
    way: Array = step / np.hypot(*step)
    return way


def gaps_among(
    loose: Lines, loops: Sequence[BaseGeometry], colours: BaseGeometry, near: float, widest: float
) -> list[LineGap]:
    """The gaps, up to `widest`, that keep open lines from enclosing something.

    Strokes on `colours` are fur or folds, and meet by chance. Only one that comes back to its own start has a gap.
    """
    shapely.prepare(colours)
    strokes = [line for line in loose if colours.covers(line)]
    others = [line for line in loose if not colours.covers(line)]
    bridges = _bridges(others, loops, near, widest) if others else []
    for stroke in strokes:
        bridge = shapely.LineString(_ends([stroke]))
        if bridge.length <= min(widest, _LONG_GAP_SHARE * stroke.length):
            others.append(stroke)
            bridges.append(bridge)
    if not bridges:
        return []
    linework, _touched = tied([*others, *bridges], [], near)
    cells = cells_of(linework)
    middles = shapely.centroid(bridges)
    bridge, cell = shapely.STRtree(shapely.boundary(cells)).query(middles, "dwithin", near / 100)
    missing = np.bincount(cell, shapely.length(bridges)[bridge], len(cells))
    # Two strokes side by side, or two that overshoot a corner, would enclose only a sliver.
    breadths = 2 * shapely.area(cells) / shapely.length(cells)
    is_loop = (missing < _LONG_GAP_SHARE * shapely.length(cells)) & (breadths > np.minimum(missing, 10 * near))
    spoilt = set(bridge[~is_loop[cell]].tolist())
    is_small = (missing < _GAP_SHARE * shapely.length(cells)).tolist()
    pairs = zip(bridge.tolist(), cell.tolist(), strict=True)
    found = {index: LineGap(bridges[index], cells[each], is_small[each]) for index, each in pairs}
    return [gap for index, gap in found.items() if index not in spoilt]


def _bridges(loose: Lines, loops: Sequence[BaseGeometry], near: float, widest: float) -> Lines:
    """Loose ends are paired, the nearest first. One that is left over may stop just short of another open line."""
    ends = _ends(loose)
    met, _ = _ends_near(loose, [*loose, *(loop.boundary for loop in loops)], near)
    free = np.setdiff1d(np.arange(len(ends)), met)
    if not len(free):
        return []
    nearest = cKDTree(ends[free]).query(ends[free], k=6, distance_upper_bound=widest * (1 + 1e-6))
    distances, others = map(np.asarray, nearest)
    rows, columns = np.nonzero(np.isfinite(distances) & (distances > 0))
    pairs = zip(distances[rows, columns], free[rows], free[others[rows, columns]], strict=True)
    left = set(free.tolist())
    bridges = []
    for distance, first, second in sorted(pairs):
        is_one_short_line = first // 2 == second // 2 and loose[first // 2].length < 2 * distance
        if {first, second} <= left and not is_one_short_line:
            left -= {first, second}
            bridges.append(shapely.LineString(ends[[first, second]]))
    reach = min(widest, 20 * near)
    tree = shapely.STRtree(loose)
    for end in sorted(left):
        point = shapely.Point(ends[end])
        own = loose[end // 2]
        targets = [loose[other] for other in tree.query(point, "dwithin", reach) if other != end // 2]
        if own.length > 6 * reach:  # a line may come back to itself, as a P does
            targets.append(substring(own.reverse() if end % 2 else own, 3 * reach, own.length))
        if targets and 0 < (bridge := shapely.shortest_line(point, min(targets, key=point.distance))).length <= reach:
            bridges.append(bridge)
    return bridges

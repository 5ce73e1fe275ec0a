"""The contact search: which pieces touch, as they move, and which of their points can bear a load."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from tada.models.geometry.pose import Array
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.contact_points import ContactPoint, between, on_floor
from tada.sim.physics.solids import Solid, boxes_of, near_pieces
from tada.sim.state.layout import Layout, Placed

FLOOR = -1


@dataclass(frozen=True, eq=False)
class Touch:
    """Two pieces that are within reach of each other. Each point's normal is the way in which `on` is pushed."""

    on: int
    by: int  # another piece, or the `FLOOR`
    points: list[ContactPoint]
    gap_mm: float  # the least of the points', which is negative in an overlap
    first_gap_mm: float  # at the start, if they touched then. It is rounding, which moves nothing

    @property
    def sunk_mm(self) -> float:
        """The overlap that the two started with, as a gap."""
        return min(0.0, self.first_gap_mm)

    @property
    def hover_mm(self) -> float:
        """How much further apart they are than at the start, if they count as touching."""
        return max(0.0, self.gap_mm - self.first_gap_mm) if self.is_closed else 0.0

    @property
    def is_closed(self) -> bool:
        """Whether the two are as near as wood can be."""
        return self.sunk_mm - t.TOUCHING_MM < self.gap_mm < t.TOUCHING_MM

    @property
    def depth_mm(self) -> float:
        """How much further they are into each other than at the start."""
        return self.sunk_mm - self.gap_mm

    @cached_property
    def bearing_points(self) -> list[ContactPoint]:
        """The points for statics. In a closed touch the nearest, and all that lie flat with it, have no gap."""
        if not self.is_closed:
            return [(x, y, z, u, v, w, gap - self.sunk_mm) for x, y, z, u, v, w, gap in self.points]
        if len(self.points) <= t.MOST_INNER_POINTS and max(p[6] for p in self.points) <= self.gap_mm + k.TOUCH_MM:
            return [(x, y, z, u, v, w, 0.0) for x, y, z, u, v, w, _ in self.points]
        rows = np.array(self.points)
        gaps = rows[:, 6]
        distances = np.sqrt(np.square(rows[:, None, :3] - rows[:, :3]).sum(axis=2))
        flat = (gaps[:, None] - gaps <= k.TOUCH_MM + t.FLAT_SLOPE * distances).all(axis=1)
        rows[:, 6] = np.where(flat, 0.0, gaps - self.gap_mm)
        return list(map(tuple, _without_inner_points(rows).tolist()))


def deepening_mm(before: Sequence[Touch], after: Sequence[Touch]) -> float:
    """The most that any two pieces have gone further into each other."""
    depths = {(touch.on, touch.by): touch.depth_mm for touch in before if touch.depth_mm > 0}
    return max((touch.depth_mm - depths.get((touch.on, touch.by), 0.0) for touch in after), default=0.0)


def meet_anew(before: Sequence[Touch], after: Sequence[Touch], stride_mm: float) -> bool:
    """Whether a stride has taken two pieces into each other where they did not touch.

    Points that did touch may sink a little too, as a straight stride leaves their curved path.
    """
    earlier = {(touch.on, touch.by): touch for touch in before}
    for touch in after:
        old = earlier.get((touch.on, touch.by))
        closed = [point for point in old.points if point[6] < t.TOUCHING_MM] if old else []
        for point in touch.points:
            is_sunk = point[6] < touch.sunk_mm - t.TOUCHING_MM
            if is_sunk and not any(is_carried(other, point, stride_mm) for other in closed):
                return True
    return False


def is_carried(before: ContactPoint, after: ContactPoint, stride_mm: float) -> bool:
    """Whether two points are one contact, before a stride and after it."""
    return (
        math.dist(before[:3], after[:3]) < stride_mm + k.REACH_MM
        and math.dist(before[3:6], after[3:6]) < t.TURNED_NORMAL
    )


def _without_inner_points(rows: Array) -> Array:
    """Whatever a flat patch can bear, the corners of its convex hull can."""
    gaps = rows[:, 6]
    patch = (gaps < gaps.min() + k.TOUCH_MM) & (rows[:, 3:6] @ rows[gaps.argmin(), 3:6] > 1 - 1e-9)
    if patch.sum() <= t.MOST_INNER_POINTS:
        return rows
    normal = rows[gaps.argmin(), 3:6]
    across = np.delete(rows[patch, :3], abs(normal).argmax(), axis=1)
    numbered = shapely.linestrings(np.column_stack([across, np.flatnonzero(patch)]))  # z carries each point's row
    hull = shapely.simplify(shapely.convex_hull(numbered), t.HULL_ERROR_MM)
    kept = ~patch
    kept[shapely.get_coordinates(hull, include_z=True)[:, 2].astype(np.intp)] = True
    outer: Array = rows[kept]
    return outer


class ContactSearch:
    """Finds the touches among a layout's pieces as they move. It remembers those at the start, and the latest."""

    def __init__(self, pieces: Mapping[str, Placed]) -> None:
        self.pieces = pieces
        self.solids = [Solid(piece.kind, piece.pose) for piece in pieces.values()]
        self._first = {(on, by): _touch(self.solids, on, by, None) for on, by in _near_pairs(self.solids)}
        self._latest: dict[tuple[Solid, Solid | None], Touch | None] = {}
        self.touches = [touch for touch in self._first.values() if touch]

    def among(self, solids: Sequence[Solid]) -> list[Touch]:
        known = self._latest
        self._latest = {}
        for on, by in _near_pairs(solids):
            key = (solids[on], None if by == FLOOR else solids[by])
            self._latest[key] = known[key] if key in known else self._moved_touch(solids, on, by)
        return [touch for touch in self._latest.values() if touch]

    def _moved_touch(self, solids: Sequence[Solid], on: int, by: int) -> Touch | None:
        """Two pieces that have moved as one still touch as they did at the start."""
        if (on, by) not in self._first:
            return _touch(solids, on, by, 0.0)
        first = self._first[on, by]
        if solids[on] is self.solids[on] and (by == FLOOR or solids[by] is self.solids[by]):
            return first
        if by != FLOOR:
            turn = solids[on].turn @ self.solids[on].turn.T
            shift = solids[on].pose.at - turn @ self.solids[on].pose.at
            if abs(self.solids[by].points @ turn.T + shift - solids[by].points).max() < k.TOUCH_MM:
                return first and _carried(first, turn, shift)
        return _touch(solids, on, by, first.first_gap_mm if first else 0.0)


def _near_pairs(solids: Sequence[Solid]) -> list[tuple[int, int]]:
    if not solids:
        return []
    low, high = boxes_of(solids)
    grounded = [(i, FLOOR) for i, bottom in enumerate(low[:, 2].tolist()) if bottom < k.REACH_MM]
    return grounded + near_pieces(low, high, k.REACH_MM)


def _touch(solids: Sequence[Solid], on: int, by: int, first_gap_mm: float | None) -> Touch | None:
    """With no `first_gap_mm`, this is the start."""
    points = on_floor(solids[on]) if by == FLOOR else between(solids[on], solids[by])
    if not points:
        return None
    if len(points) > t.MOST_INNER_POINTS:
        points = list(map(tuple, _without_inner_points(np.array(points)).tolist()))
    gap = min(point[6] for point in points)
    if first_gap_mm is None:
        first_gap_mm = gap if gap < t.TOUCHING_MM else 0.0
    return Touch(on, by, points, gap, first_gap_mm)


def _carried(touch: Touch, turn: Array, shift: Array) -> Touch:
    rows = np.array(touch.points)
    rows[:, :3] = rows[:, :3] @ turn.T + shift
    rows[:, 3:6] = rows[:, 3:6] @ turn.T
    return Touch(touch.on, touch.by, list(map(tuple, rows.tolist())), touch.gap_mm, touch.first_gap_mm)


_latest_search: deque[ContactSearch] = deque(maxlen=1)


def survey(layout: Layout) -> ContactSearch:
    """The latest search is kept, since a scene that has been checked for overlaps is judged next."""
    for search in list(_latest_search):
        if search.pieces is layout.pieces:
            return search
    search = ContactSearch(layout.pieces)
    _latest_search.append(search)
    return search

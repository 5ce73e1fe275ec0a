"""The contact search: where pieces touch, by exact geometry.

Boxes pick the pairs of convex parts that may touch. The separating axis test then finds the face, or the two crossed
edges, that part each pair. A face's patch of contact is cut out by Sutherland-Hodgman clipping, and each corner of the
patch is a contact point, with a normal and a gap.
"""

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
from tada.sim.physics.solids import Solid, boxes_of, near_parts, near_pieces
from tada.sim.state.layout import Layout, Placed

FLOOR = -1
ContactPoint = tuple[float, float, float, float, float, float, float]  # its x, y and z, its normal's, and its gap


@dataclass(frozen=True, eq=False)
class Touch:
    """Two pieces that are within reach of each other. Each point's normal is the way in which `on` is pushed."""

    on: int
    by: int  # another piece, or the `FLOOR`
    points: list[ContactPoint]
    gap_mm: float  # the least of the points', which is negative in an overlap
    sunk_mm: float  # the overlap that the two started with, as a gap. It is rounding, and pushes nothing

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
        return _touch(solids, on, by, first.sunk_mm if first else 0.0)


def _near_pairs(solids: Sequence[Solid]) -> list[tuple[int, int]]:
    if not solids:
        return []
    low, high = boxes_of(solids)
    on_floor = [(i, FLOOR) for i, bottom in enumerate(low[:, 2].tolist()) if bottom < k.REACH_MM]
    return on_floor + near_pieces(low, high, k.REACH_MM)


def _touch(solids: Sequence[Solid], on: int, by: int, sunk_mm: float | None) -> Touch | None:
    """With no `sunk_mm`, this is the start."""
    points = _on_floor(solids[on]) if by == FLOOR else between(solids[on], solids[by])
    if not points:
        return None
    if len(points) > t.MOST_INNER_POINTS:
        points = list(map(tuple, _without_inner_points(np.array(points)).tolist()))
    gap = min(point[6] for point in points)
    return Touch(on, by, points, gap, min(0.0, gap) if sunk_mm is None else sunk_mm)


def _carried(touch: Touch, turn: Array, shift: Array) -> Touch:
    rows = np.array(touch.points)
    rows[:, :3] = rows[:, :3] @ turn.T + shift
    rows[:, 3:6] = rows[:, 3:6] @ turn.T
    return Touch(touch.on, touch.by, list(map(tuple, rows.tolist())), touch.gap_mm, touch.sunk_mm)


_latest_search: deque[ContactSearch] = deque(maxlen=1)


def survey(layout: Layout) -> ContactSearch:
    """The latest search is kept, since a scene that has been checked for overlaps is judged next."""
    for search in list(_latest_search):
        if search.pieces is layout.pieces:
            return search
    search = ContactSearch(layout.pieces)
    _latest_search.append(search)
    return search


def _on_floor(solid: Solid) -> list[ContactPoint]:
    points = solid.points[solid.points[:, 2] < k.REACH_MM].tolist()
    return list(dict.fromkeys((x, y, z, 0.0, 0.0, 1.0, z) for x, y, z in points))


def between(a: Solid, b: Solid) -> list[ContactPoint]:
    """The points at which `b` would push `a`."""
    return [contact for i, j in near_parts(a, b, k.REACH_MM) for contact in _between_parts(a, i, b, j)]


def _between_parts(a: Solid, i: int, b: Solid, j: int) -> list[ContactPoint]:
    """Two convex parts are parted by a face of one, or else by a plane through an edge of each."""
    (ours, our_normals, our_offsets) = a.part(i)
    (theirs, their_normals, their_offsets) = b.part(j)
    if not (len(our_offsets) and len(their_offsets)):
        return []
    over_them = ours @ their_normals.T + their_offsets
    clear_of_them = over_them.min(axis=0)
    their_face = int(clear_of_them.argmax())
    if (clear := clear_of_them[their_face]) > k.REACH_MM:
        return []
    over_us = theirs @ our_normals.T + our_offsets
    clear_of_us = over_us.min(axis=0)
    our_face = int(clear_of_us.argmax())
    if clear_of_us[our_face] > k.REACH_MM:
        return []
    if clear_of_us[our_face] > clear + 1e-9:
        clear = clear_of_us[our_face]
        against = _on_face(a, i, our_face, b, j, over_us[:, our_face].tolist())
        contacts = [(x, y, z, -u, -v, -w, gap) for x, y, z, u, v, w, gap in against]
    else:
        contacts = _on_face(b, j, their_face, a, i, over_them[:, their_face].tolist())
    least = min((contact[6] for contact in contacts), default=math.inf)
    if clear > -k.TOUCH_MM or least < clear + k.GRAZE_MM:
        return contacts
    crossing = _crossing(a, i, b, j)
    if crossing and crossing[6] > clear + k.TOUCH_MM:
        if contacts and np.dot(crossing[3:6], contacts[0][3:6]) > math.cos(math.radians(t.SAME_NORMAL_DEG)):
            return contacts
        return [crossing] if crossing[6] < k.REACH_MM else []
    if least > clear + k.SNUG_MM and clear < -k.SNUG_MM:  # they overlap, and not where the faces do
        normal = their_normals[their_face] if clear == clear_of_them[their_face] else -our_normals[our_face]
        x, y, z = ours[(ours @ normal).argmin()].tolist()
        contacts.append((x, y, z, normal[0], normal[1], normal[2], clear))
    return contacts


def _on_face(host: Solid, i: int, face: int, guest: Solid, j: int, heights: list[float]) -> list[ContactPoint]:
    """The guest's nearest face, cut down to what lies over the host's `face`. `heights` are the guest's over that."""
    corners, normals, _ = host.part(i)
    points, slants, _ = guest.part(j)
    part = guest.parts[j]
    lowest, second = sorted(range(len(heights)), key=heights.__getitem__)[:2]
    choice = part.faces_at[lowest]
    if heights[second] < k.REACH_MM:
        choice = [number for number in choice if number in part.faces_at[second]] or choice
    facing = (slants @ normals[face]).tolist()
    rows = points.tolist()
    rim = corners.tolist()
    polygon = [(*rows[c], heights[c]) for c in part.faces[min(choice, key=facing.__getitem__)]]
    u, v, w = normals[face].tolist()
    loop = host.parts[i].faces[face]
    x, y, z = rim[loop[-1]]
    for corner in loop:
        p, q, r = rim[corner]
        dx, dy, dz = p - x, q - y, r - z
        ox, oy, oz = dy * w - dz * v, dz * u - dx * w, dx * v - dy * u  # outward, and as long as the edge
        limit = ox * x + oy * y + oz * z + 1e-6
        beyond = [ox * s[0] + oy * s[1] + oz * s[2] - limit for s in polygon]
        if max(beyond) > 0:
            if min(beyond) > -t.RIM_MM * math.hypot(dx, dy, dz):
                return []
            polygon = _clipped(polygon, beyond)
        x, y, z = p, q, r
    return [(x, y, z, u, v, w, gap) for x, y, z, gap in polygon if gap < k.REACH_MM]


def _clipped(polygon: list[tuple[float, ...]], beyond: list[float]) -> list[tuple[float, ...]]:
    kept: list[tuple[float, ...]] = []
    last = polygon[-1]
    before = beyond[-1]
    for point, now in zip(polygon, beyond, strict=True):
        if (now > 0) != (before > 0):
            share = before / (before - now)
            (a, b, c, d) = last
            (e, f, g, h) = point
            kept.append((a + share * (e - a), b + share * (f - b), c + share * (g - c), d + share * (h - d)))
        if now <= 0:
            kept.append(point)
        last = point
        before = now
    return kept


def _crossing(a: Solid, i: int, b: Solid, j: int) -> ContactPoint | None:
    """Of the pairs of edges that face each other, the one that is furthest apart."""
    (ours, our_normals, _) = a.part(i)
    (theirs, their_normals, _) = b.part(j)
    mine = a.parts[i].edges
    yours = b.parts[j].edges
    along = ours[mine[:, 1]] - ours[mine[:, 0]]
    across = theirs[yours[:, 1]] - theirs[yours[:, 0]]
    # Two edges face each other if some direction is outward at one and inward at the other.
    our_sides = our_normals @ across.T
    their_sides = along @ their_normals.T
    p = our_sides[mine[:, 2]]
    q = our_sides[mine[:, 3]]
    r = their_sides[:, yours[:, 2]]
    s = their_sides[:, yours[:, 3]]
    rows, columns = np.nonzero((p * q < -1e-12) & (r * s < -1e-12))
    outward = our_normals[mine[rows, 2]] * abs(q[rows, columns, None])
    outward += our_normals[mine[rows, 3]] * abs(p[rows, columns, None])
    outward /= np.sqrt(np.square(outward).sum(axis=1, keepdims=True))
    facing = (outward * (their_normals[yours[columns, 2]] + their_normals[yours[columns, 3]])).sum(axis=1) < 0
    if not facing.any():
        return None
    apart = theirs[yours[columns, 0]] - ours[mine[rows, 0]]
    gaps = np.where(facing, (outward * apart).sum(axis=1), -np.inf)
    best = int(gaps.argmax())
    one = along[rows[best]]
    other = across[columns[best]]
    square: Array = one * (other @ other) - other * (one @ other)
    x, y, z = (ours[mine[rows[best], 0]] + one * min(1.0, max(0.0, (apart[best] @ square) / (one @ square)))).tolist()
    u, v, w = (-outward[best]).tolist()
    return x, y, z, u, v, w, float(gaps[best])

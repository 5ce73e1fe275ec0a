"""Where pieces touch, by exact geometry: the corners of every patch of contact, each with its normal and its gap."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.physics import constants as k
from tada.sim.physics.solids import Solid, boxes_of, near_parts, near_pieces
from tada.sim.state.layout import Layout

FLOOR = -1
Point = Sequence[float]
Spot = tuple[float, float, float, float, float, float, float]  # its x, y and z, those of its normal, and its gap
_ROUND = np.radians(np.arange(0, 360, 360 / k.MOST_PATCH_CORNERS) + 0.5)


class Touch(NamedTuple):
    """Two pieces that are within reach of each other. Each spot's normal is the way in which `on` is pushed."""

    on: int
    by: int  # another piece, or the `FLOOR`
    spots: list[Spot]
    gap_mm: float  # the least of the spots', which is negative in an overlap


class Touching:
    """Finds the touches among pieces, and remembers them for those that have not moved."""

    def __init__(self) -> None:
        self._known: dict[tuple[Solid, Solid | None], Touch | None] = {}

    def among(self, solids: Sequence[Solid]) -> list[Touch]:
        if not solids:
            return []
        low, high = boxes_of(solids)
        pairs = [(i, FLOOR) for i, bottom in enumerate(low[:, 2].tolist()) if bottom < k.REACH_MM]
        found = []
        for on, by in pairs + near_pieces(low, high, k.REACH_MM):
            key = a, b = solids[on], None if by == FLOOR else solids[by]
            if key not in self._known:
                spots = _few(_on_floor(a) if b is None else between(a, b))
                self._known[key] = Touch(on, by, spots, min(spot[6] for spot in spots)) if spots else None
            if touch := self._known[key]:
                found.append(touch)
        return found


class Survey(NamedTuple):
    layout: Layout
    solids: list[Solid]
    touching: Touching
    touches: list[Touch]


_latest: deque[Survey] = deque(maxlen=1)


def survey(layout: Layout) -> Survey:
    """A layout's touches. The latest are kept, since a scene that has been checked for overlaps is judged next."""
    for known in list(_latest):
        if known.layout is layout:
            return known
    solids = [Solid(piece.kind, piece.pose) for piece in layout.pieces.values()]
    touching = Touching()
    _latest.append(found := Survey(layout, solids, touching, touching.among(solids)))
    return found


def _on_floor(solid: Solid) -> list[Spot]:
    points = solid.points[solid.points[:, 2] < k.REACH_MM].tolist()
    return list(dict.fromkeys((x, y, z, 0.0, 0.0, 1.0, z) for x, y, z in points))


def _few(spots: list[Spot]) -> list[Spot]:
    """Of a great many spots on one flat face, only those round its rim matter."""
    if len(spots) <= k.MOST_PATCH_CORNERS:
        return spots
    rows = np.array(spots)
    flat = (rows[:, 6] < rows[:, 6].min() + k.TOUCH_MM) & (rows[:, 3:6] @ rows[rows[:, 6].argmin(), 3:6] > 1 - 1e-9)
    points = rows[flat, :3] - rows[flat, :3].mean(axis=0)
    plane = points @ np.linalg.eigh(points.T @ points)[1][:, 1:]
    rim = np.flatnonzero(flat)[(plane @ [np.cos(_ROUND), np.sin(_ROUND)]).argmax(axis=0)]
    return [spots[i] for i in np.union1d(rim, np.flatnonzero(~flat))]


def between(a: Solid, b: Solid) -> list[Spot]:
    """The spots at which `b` would push `a`."""
    return [spot for i, j in near_parts(a, b, k.REACH_MM) for spot in _between_parts(a, i, b, j)]


def _between_parts(a: Solid, i: int, b: Solid, j: int) -> list[Spot]:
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
        spots = [(x, y, z, -u, -v, -w, gap) for x, y, z, u, v, w, gap in against]
    else:
        spots = _on_face(b, j, their_face, a, i, over_them[:, their_face].tolist())
    least = min((spot[6] for spot in spots), default=math.inf)
    if clear > -k.TOUCH_MM or least < clear + k.GRAZE_MM:
        return spots
    crossing = _crossing(a, i, b, j)
    if crossing and crossing[6] > clear + k.TOUCH_MM:
        if spots and np.dot(crossing[3:6], spots[0][3:6]) > math.cos(math.radians(k.SAME_NORMAL_DEG)):
            return spots
        return [crossing] if crossing[6] < k.REACH_MM else []
    if least > clear + k.SNUG_MM and clear < -k.SNUG_MM:  # they overlap, and not where the faces do
        normal = their_normals[their_face] if clear == clear_of_them[their_face] else -our_normals[our_face]
        x, y, z = ours[(ours @ normal).argmin()].tolist()
        spots.append((x, y, z, normal[0], normal[1], normal[2], clear))
    return spots


def _on_face(host: Solid, i: int, face: int, guest: Solid, j: int, heights: list[float]) -> list[Spot]:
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
    polygon = [(*rows[c], heights[c]) for c in part.faces[min(choice or [0], key=facing.__getitem__)]]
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
            if min(beyond) > -k.RIM_MM * math.hypot(dx, dy, dz):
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
            t = before / (before - now)
            (a, b, c, d) = last
            (e, f, g, h) = point
            kept.append((a + t * (e - a), b + t * (f - b), c + t * (g - c), d + t * (h - d)))
        if now <= 0:
            kept.append(point)
        last = point
        before = now
    return kept


def _crossing(a: Solid, i: int, b: Solid, j: int) -> Spot | None:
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

"""The points at which two pieces touch, by exact geometry.

Boxes pick the pairs of convex parts that may touch. The separating axis test then finds the face, or the two crossed
edges, that part each pair. A face's patch of contact is cut out by Sutherland-Hodgman clipping, and each corner of the
patch is a contact point, with a normal and a gap.

The seams between a piece's parts are not its surface. Nothing catches on them, and nothing slips through them.
"""

from __future__ import annotations

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.solids import Solid, near_parts

ContactPoint = tuple[float, float, float, float, float, float, float]  # its x, y and z, its normal's, and its gap
_SAME_NORMAL = math.cos(math.radians(t.SAME_NORMAL_DEG))


class _Face(NamedTuple):
    """A face of a part of one piece, with a part of another over it."""

    host: Solid
    host_part: int
    number: int
    guest: Solid
    guest_part: int
    heights: list[float]  # of the guest's corners
    clear_mm: float
    is_hidden: bool  # inside its piece

    @property
    def normal(self) -> Array:
        normal: Array = self.host.part(self.host_part)[1][self.number]
        return normal

    @property
    def meets_a_seam(self) -> bool:
        """Whether the guest's nearest corner is only the end of a seam, from which its piece goes on past the face."""
        if not (on_seams := self.guest.parts.seams(self.guest_part).corners):
            return False
        corner = self.heights.index(min(self.heights))
        return corner in on_seams and self.guest.depth_past(self.guest_part, corner, self.normal) > t.TOUCHING_MM


class _Crossing(NamedTuple):
    point: ContactPoint
    is_seam: bool  # one of the two edges is no edge of its piece
    ends_at_seam: bool  # they cross just where one of them goes on as an edge of another part


def on_floor(solid: Solid) -> list[ContactPoint]:
    points = solid.points[solid.points[:, 2] < k.REACH_MM].tolist()
    return list(dict.fromkeys((x, y, z, 0.0, 0.0, 1.0, z) for x, y, z in points))


def between(a: Solid, b: Solid) -> list[ContactPoint]:
    """The points at which `b` would push `a`."""
    return [contact for i, j in near_parts(a, b, k.REACH_MM) for contact in _between_parts(a, i, b, j)]


def _between_parts(a: Solid, i: int, b: Solid, j: int) -> list[ContactPoint]:
    """Two convex parts are parted by a face of one, or else by a plane through an edge of each."""
    if not ((theirs := _parting_face(b, j, a, i)) and (ours := _parting_face(a, i, b, j))):
        return []
    face = _better(theirs, ours)
    if face.is_hidden and face.clear_mm > -t.TOUCHING_MM:
        return []  # they meet only along a seam, where other parts bear
    patch = _patch(face)
    if face is ours:
        patch = [(x, y, z, -u, -v, -w, gap) for x, y, z, u, v, w, gap in patch]
    least_mm = min((point[6] for point in patch), default=math.inf)
    if least_mm < face.clear_mm + k.GRAZE_MM:  # the patch has the nearest point
        return patch
    if (at_edges := _at_crossed_edges(a, i, b, j, face.clear_mm, patch)) is not None:
        return at_edges
    if least_mm > face.clear_mm + k.SNUG_MM and face.clear_mm < -k.SNUG_MM:  # they overlap, and not where the faces do
        normal = -face.normal if face is ours else face.normal
        corners = a.part(i)[0]
        x, y, z = corners[(corners @ normal).argmin()].tolist()
        patch.append((x, y, z, normal[0], normal[1], normal[2], face.clear_mm))
    return patch


def _better(one: _Face, other: _Face) -> _Face:
    """The face that parts them more. If either would do, one that is on the surface and meets a real corner."""
    if min(one.clear_mm, other.clear_mm) > -t.TOUCHING_MM:
        is_false = one.is_hidden or one.meets_a_seam
        if is_false != (other.is_hidden or other.meets_a_seam):
            return other if is_false else one
    return other if other.clear_mm > one.clear_mm + 1e-9 else one


def _at_crossed_edges(
    a: Solid, i: int, b: Solid, j: int, clear_mm: float, patch: list[ContactPoint]
) -> list[ContactPoint] | None:
    """The contact, if two edges part them better than the face that they are `clear_mm` from, with its `patch`.

    An edge that lies in a notch crosses the notch's rim just at a seam, where a face seems as good and has no patch.
    """
    may_be_in_notch = not patch and clear_mm < t.TOUCHING_MM and (a.parts.seams(i).edges or b.parts.seams(j).edges)
    if (clear_mm > -k.TOUCH_MM and not may_be_in_notch) or not (crossing := _crossing(a, i, b, j)):
        return None
    gap_mm = crossing.point[6]
    is_in_notch = may_be_in_notch and crossing.ends_at_seam and gap_mm > clear_mm - k.SNUG_MM
    if gap_mm <= clear_mm + k.TOUCH_MM and not is_in_notch:
        return None
    is_the_patch = patch and np.dot(crossing.point[3:6], patch[0][3:6]) > _SAME_NORMAL
    if is_the_patch or (crossing.is_seam and gap_mm > -t.TOUCHING_MM):
        return patch
    return [crossing.point] if gap_mm < k.REACH_MM else []


def _parting_face(host: Solid, i: int, guest: Solid, j: int) -> _Face | None:
    """The face of the host's part that the guest's is most clear of. `None` if that is out of reach."""
    _, normals, offsets = host.part(i)
    if not len(offsets):
        return None
    heights = guest.part(j)[0] @ normals.T + offsets
    clear = heights.min(axis=0)
    number = int(clear.argmax())
    if clear[number] > k.REACH_MM:
        return None
    hidden = host.parts.seams(i).hidden
    if number in hidden:  # a corner in a notch is as near to the faces inside the piece as to those that it presses on
        ranks = clear.copy()
        ranks[hidden] -= t.TOUCHING_MM
        number = int(ranks.argmax())
    return _Face(host, i, number, guest, j, heights[:, number].tolist(), float(clear[number]), number in hidden)


def _patch(found: _Face) -> list[ContactPoint]:
    """The guest's nearest face, cut down to what lies over the host's."""
    host, i, face, guest, j, heights, *_ = found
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
    seams = host.parts.seams(i).edges
    for edge in pairwise([loop[-1], *loop]):
        x, y, z = rim[edge[0]]
        p, q, r = rim[edge[1]]
        dx, dy, dz = p - x, q - y, r - z
        ox, oy, oz = dy * w - dz * v, dz * u - dx * w, dx * v - dy * u  # outward, and as long as the edge
        length = math.hypot(dx, dy, dz)
        limit = ox * x + oy * y + oz * z + (t.TOUCHING_MM * length if edge in seams else 1e-6)
        beyond = [ox * s[0] + oy * s[1] + oz * s[2] - limit for s in polygon]
        if max(beyond) > 0:
            if min(beyond) > -t.RIM_MM * length:
                return []
            polygon = _clipped(polygon, beyond)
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


def _crossing(a: Solid, i: int, b: Solid, j: int) -> _Crossing | None:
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
    point = ours[mine[rows[best], 0]] + one * min(1.0, max(0.0, (apart[best] @ square) / (one @ square)))
    x, y, z = point.tolist()
    u, v, w = (-outward[best]).tolist()
    is_seam = ends_at_seam = False
    for solid, part, edge in ((a, i, mine[rows[best]]), (b, j, yours[columns[best]])):
        seams = solid.parts.seams(part)
        ends = tuple(edge[:2].tolist())
        is_seam |= ends in seams.edges or ends[::-1] in seams.edges
        corners = solid.part(part)[0]
        ends_at_seam |= any(end in seams.corners and math.dist(corners[end], point) < k.REACH_MM for end in ends)
    return _Crossing((x, y, z, u, v, w, float(gaps[best])), is_seam, ends_at_seam)

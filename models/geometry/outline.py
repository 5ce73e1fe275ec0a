"""Flat outlines: rounding their corners, checking them, and cutting them into convex polygons."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import shapely

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.pose import Array

Point = tuple[float, float]

_ARC_ERROR_MM = 0.08  # how far the facets of a rounded corner may stray from the true arc
_STRAIGHT_MM2 = 1e-9  # a corner that turns through less area than this is straight
_LEAST_AREA_MM2 = 0.1
_PLAIN_MM2 = 2 * _LEAST_AREA_MM2
_CHORD_TRIES = 12


def rounded(corners: Sequence[Sequence[float]], error_mm: float = _ARC_ERROR_MM) -> list[Point]:
    """The points of a closed outline whose corners are `[x, z]`, or `[x, z, radius]` to round them."""
    points = [np.array(corner[:2], dtype=float) for corner in corners]
    result: list[Point] = []
    for index, (corner, here) in enumerate(zip(corners, points, strict=True)):
        back = points[index - 1] - here
        ahead = points[(index + 1) % len(points)] - here
        result += _fillet(here, back, ahead, corner[2] if len(corner) > 2 else 0.0, error_mm)
    return result


def radius_fits(corners: Sequence[Sequence[float]], index: int) -> bool:
    """Whether a corner's arc takes no more than half of either edge. One that would is made smaller."""
    back, here, ahead = (np.array(corners[(index + step) % len(corners)][:2], dtype=float) for step in (-1, 0, 1))
    room, turn = _room_and_turn(back - here, ahead - here)
    return corners[index][2] * math.tan(abs(turn) / 2) <= room + 1e-9


def _room_and_turn(back: Array, ahead: Array) -> tuple[float, float]:
    turn = math.atan2(back[1] * ahead[0] - back[0] * ahead[1], -back[0] * ahead[0] - back[1] * ahead[1])
    return min(math.hypot(*back), math.hypot(*ahead)) / 2, turn


def _fillet(corner: Array, back: Array, ahead: Array, radius: float, error_mm: float) -> list[Point]:
    room, turn = _room_and_turn(back, ahead)
    if radius <= 0 or room == 0 or not 1e-3 < abs(turn) < math.pi - 1e-3:
        return [(float(corner[0]), float(corner[1]))]
    reach = min(room, radius * math.tan(abs(turn) / 2))
    radius = reach / math.tan(abs(turn) / 2)
    towards = back / math.hypot(*back)
    inward = math.copysign(radius, turn) * np.array([towards[1], -towards[0]])
    x, z = corner + towards * reach + inward
    start = math.atan2(-inward[1], -inward[0])
    facets = max(1, math.ceil(abs(turn) / (2 * math.acos(max(0.0, 1 - error_mm / radius)))))
    angles = [start + turn * step / facets for step in range(facets + 1)]
    return [(round(x + radius * math.cos(a), 9), round(z + radius * math.sin(a), 9)) for a in angles]


def star(x: float, y: float, radius: float, points: int = 5, waist: float = 0.45) -> list[Point]:
    """The corners of a star with one point towards +y."""
    steps = [(math.pi * i / points, radius * (waist if i % 2 else 1)) for i in range(2 * points)]
    return [(x + reach * math.sin(angle), y + reach * math.cos(angle)) for angle, reach in steps]


def smooth(points: Sequence[Sequence[float]]) -> list[Point]:
    """A Catmull-Rom curve through `points`."""
    p = np.array([point[:2] for point in (points[0], *points, points[-1])], dtype=float)
    t = np.linspace(0, 1, 9)[:, None]
    spans = [
        b + t * (c - a) / 2 + t**2 * (a - 2.5 * b + 2 * c - d / 2) + t**3 * (1.5 * (b - c) + (d - a) / 2)
        for a, b, c, d in zip(p, p[1:], p[2:], p[3:], strict=False)
    ]
    return [(x, y) for x, y in np.vstack(spans)]


def convex_way(points: Sequence[Sequence[float]], least_mm2: float = 0.0) -> int:
    """1 for points that go anticlockwise once round a convex polygon, -1 for clockwise, and otherwise 0.

    The edges at each corner must span at least so much area.
    """
    edges = [(p - x, q - z) for (x, z), (p, q) in zip(points, [*points[1:], *points[:1]], strict=True)]
    turns = [(a * d - b * c, a * c + b * d) for (a, b), (c, d) in zip(edges, [*edges[1:], *edges[:1]], strict=True)]
    for way in (1, -1):
        if all(way * across >= least_mm2 for across, _ in turns):
            return way if abs(way * sum(math.atan2(*turn) for turn in turns) - math.tau) < 1e-6 else 0
    return 0


def polygon(corners: Sequence[Sequence[float]], holes: Sequence[Sequence[Sequence[float]]] = ()) -> shapely.Polygon:
    """A checked outline. It may run either way round, and may repeat its first point at the end."""
    if not holes and all(len(corner) == 2 for corner in corners) and (way := convex_way(corners, _PLAIN_MM2)):
        return shapely.polygons([corners[0], *corners[1:][::way]])  # such as a brick, which needs no more checking
    shape = shapely.Polygon(rounded(corners), [rounded(hole) for hole in holes])
    if shape.convex_hull.area >= _LEAST_AREA_MM2 and not shape.is_valid:
        numbers = re.findall(r"-?[\d.]+(?:e[-+]?\d+)?", shapely.is_valid_reason(shape).partition("[")[2])
        x, z = (float(number) for number in [*numbers, "0", "0"][:2])
        if holes and shapely.Polygon(shape.exterior).is_valid:
            raise BadInput(say("a hole crosses an edge or lies outside the outline, near [{x:g}, {z:g}]", x=x, z=z))
        raise BadInput(say("the outline crosses itself near [{x:g}, {z:g}]", x=x, z=z))
    if shape.area < _LEAST_AREA_MM2:
        raise BadInput(say("the outline encloses no area"))
    tidy = shapely.orient_polygons(shape.simplify(1e-7))
    assert isinstance(tidy, shapely.Polygon)
    return tidy


def convex_pieces(shape: shapely.Polygon) -> list[Array]:
    """Few convex polygons that exactly fill `shape`: its triangles, merged wherever the result stays convex."""
    chords = _notch_chords(shape)
    faces = shapely.get_parts(
        shapely.polygonize([shapely.union_all([shape.boundary, *map(shapely.LineString, chords)])])
    )
    faces = faces[shapely.contains(shape, shapely.point_on_surface(faces))]
    triangles = [
        [(x, z) for x, z in triangle.exterior.coords[:3]]
        for triangle in shapely.orient_polygons(shapely.get_parts(shapely.constrained_delaunay_triangles(faces)))
    ]
    edges = {(loop[i - 1], loop[i]) for loop in triangles for i in range(3)}
    cuts = [(a, b) for a, b in edges - set(chords) if a < b and (b, a) in edges]
    cuts.sort(key=lambda cut: (-round(math.dist(*cut), 6), cut))
    # Which chords can go depends on which go first, so each has a turn at being the last.
    orders = [cuts + [c for c in reversed(chords) if c != last] + [last] for last in chords[:_CHORD_TRIES]] or [cuts]
    return [np.array(loop) for loop in min((_merged(triangles, order) for order in orders), key=len)]


def _merged(triangles: list[list[Point]], cuts: list[tuple[Point, Point]]) -> list[list[Point]]:
    loops = dict(enumerate(triangles))
    owner = {(loop[i - 1], loop[i]): number for number, loop in loops.items() for i in range(3)}
    for a, b in cuts:
        keep = owner[a, b]
        drop = owner[b, a]
        left = _starting_at(loops[keep], b)
        right = _starting_at(loops[drop], a)
        if _is_convex(left[-2], a, right[1]) and _is_convex(right[-2], b, left[1]):
            loops[keep] = left + right[1:-1]
            owner.update({(right[i - 1], right[i]): keep for i in range(1, len(right))})
            del loops[drop]
    return list(loops.values())


def _notch_chords(shape: shapely.Polygon) -> list[tuple[Point, Point]]:
    """Short cuts from one concave corner to another that do not cross. Each can mend two corners at once."""
    rings = [[(x, z) for x, z in ring.coords[:-1]] for ring in (shape.exterior, *shape.interiors)]
    notches = sorted(r[i - 1] for r in rings for i in range(len(r)) if not _is_convex(r[i - 2], r[i - 1], r[i]))
    pairs = sorted(combinations(notches, 2), key=lambda pair: round(math.dist(*pair), 6)) if len(notches) < 40 else []
    corners = shapely.points([point for ring in rings for point in ring])
    chords: dict[tuple[Point, Point], shapely.LineString] = {}
    for pair in pairs:
        line = shapely.LineString(pair)
        grazes = shapely.dwithin(line, corners, 1e-6).sum() > 2  # a third corner would split the chord in two
        if (
            not grazes
            and line.relate_pattern(shape, "TFF******")
            and not shapely.crosses(line, [*chords.values()]).any()
        ):
            chords[pair] = line
    return list(chords)


def _starting_at(loop: list[Point], point: Point) -> list[Point]:
    index = loop.index(point)
    return loop[index:] + loop[:index]


def _is_convex(a: Point, b: Point, c: Point) -> bool:
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) >= -_STRAIGHT_MM2

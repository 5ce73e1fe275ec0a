"""What would go wrong in making a piece, and where."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.text import Text, say
from tada.models.geometry.drawing import polygons
from tada.models.geometry.pose import Vec
from tada.models.geometry.shape import Shape
from tada.models.making import small_parts
from tada.models.making.curves import bends
from tada.models.making.plank import plank_of
from tada.models.making.widths import Narrow, Skeleton

Code = Literal["loose_part", "thin_neck", "thin_feature", "small_hole", "narrow_gap", "tight_corner", "small_part"]

_LEFT_MM = 0.1  # a bit that leaves less wood than this in a corner has cut it
_SHARP = math.radians(25)  # a bend at one point that turns further is no facet of a curve
_NEAR = 0.98  # of a limit: what was drawn at the limit passes, facets and all


@dataclass(frozen=True)
class Limits:
    """The least that a cutter can make, in millimetres."""

    feature_mm: float = 1.0
    hole_mm: float = 1.0
    inner_radius_mm: float = 0.0
    kerf_mm: float = 0.0
    neck_mm: float = 2.0  # thinner wood snaps in play, however well it is cut

    @property
    def gap_mm(self) -> float:
        return max(self.feature_mm, 2 * self.inner_radius_mm, self.kerf_mm)


LASER = Limits()
CUTTERS = {"laser": LASER, "router": Limits(hole_mm=3.2, inner_radius_mm=1.6)}


@dataclass(frozen=True)
class Problem:
    problem: Code
    at_mm: Vec  # in the piece's frame
    size_mm: float
    limit_mm: float

    @property
    def text(self) -> Text:
        size = f"{round(self.size_mm, 2 if self.size_mm < 10 else 0):g}"
        limit = self.limit_mm
        if self.problem == "tight_corner" and not self.size_mm:
            return say("a sharp inner corner would come out rounded to a radius of {limit:g} mm", limit=limit)
        return {
            "loose_part": say("a part {size} mm long is joined to nothing, and would come loose", size=size),
            "thin_neck": say("a neck of {size} mm may snap; make it {limit:g} mm or more", size=size, limit=limit),
            "thin_feature": say(
                "a tip of {size} mm is finer than the {limit:g} mm that the cutter can leave", size=size, limit=limit
            ),
            "small_hole": say(
                "a hole of {size} mm is smaller than the {limit:g} mm that the cutter can make", size=size, limit=limit
            ),
            "narrow_gap": say(
                "a gap of {size} mm is narrower than the {limit:g} mm that the cutter needs", size=size, limit=limit
            ),
            "tight_corner": say(
                "an inner corner of radius {size} mm would come out rounded to {limit:g} mm", size=size, limit=limit
            ),
            "small_part": say(
                "it fits the {limit:g} mm small-parts cylinder, so a child under three could choke on it", limit=limit
            ),
        }[self.problem]


def problems_of(shape: Shape, limits: Limits = LASER) -> tuple[Problem, ...]:
    """The gravest first. A piece that is not cut from a plank is held only against the small-parts cylinder."""
    plank = plank_of(shape)
    found = list(_of_outline(plank.outline, limits)) if plank else []
    if small_parts.is_small_part(shape):
        found.append(Problem("small_part", shape.centroid, max(shape.size), small_parts.DIAMETER_MM))
    return tuple(found)


def _of_outline(area: BaseGeometry, limits: Limits) -> Iterator[Problem]:
    def each(code: Code, narrows: list[Narrow], limit: float) -> list[Problem]:
        return [Problem(code, (x, 0.0, z), size, limit) for x, z, size in sorted(narrows) if size < _NEAR * limit]

    bodies = sorted(polygons(area), key=lambda body: -body.area)
    skeleton = Skeleton(area)
    for body in bodies[1:]:
        x, z, _ = _roomiest(body)
        yield Problem("loose_part", (x, 0.0, z), 2 * float(shapely.minimum_bounding_radius(body)), 0.0)
    neck_mm = max(limits.neck_mm, limits.feature_mm)
    yield from each("thin_neck", skeleton.necks(neck_mm), neck_mm)
    yield from each("thin_feature", skeleton.tips(limits.feature_mm), limits.feature_mm)
    holes = {hole: _roomiest(hole) for body in bodies for hole in map(shapely.Polygon, body.interiors)}
    hole_mm = max(limits.hole_mm, limits.kerf_mm)
    small = {hole: room for hole, room in holes.items() if room.width_mm < _NEAR * hole_mm}
    yield from each("small_hole", list(small.values()), hole_mm)
    slits = skeleton.necks(limits.gap_mm, waste=True) + skeleton.slots(limits.gap_mm)
    gaps = _clear_of(list(small), {shapely.Point(gap[:2]): gap for gap in slits})
    yield from each("narrow_gap", gaps, limits.gap_mm)
    if radius := limits.inner_radius_mm:
        told = [*small, *(shapely.Point(gap[:2]) for gap in gaps)]
        yield from each("tight_corner", _clear_of(told, _corners(area, _NEAR * radius)), radius)


def _clear_of(told: Sequence[BaseGeometry], found: Mapping[BaseGeometry, Narrow]) -> list[Narrow]:
    """Those that are not part of a problem which has been told already."""
    tree = shapely.STRtree(told)
    return [narrow for place, narrow in found.items() if not len(tree.query(place, "intersects"))]


def _roomiest(area: shapely.Polygon) -> Narrow:
    """The largest circle in it."""
    spoke = shapely.maximum_inscribed_circle(area, 0.002 * area.length**0.5)
    x, z = shapely.get_coordinates(spoke)[0].tolist()
    return Narrow(x, z, 2 * spoke.length)


def _corners(area: BaseGeometry, radius: float) -> dict[BaseGeometry, Narrow]:
    """Each bit of waste that a round bit cannot reach, with the place and the radius of its tightest bend."""
    rings = shapely.get_rings(shapely.orient_polygons(polygons(area.simplify(1e-4))))
    points = [shapely.get_coordinates(ring)[:-1] for ring in rings]
    turn, shorter = np.hstack([bends(ring)[2:] for ring in points])
    corners, turn, shorter = np.vstack(points)[turn < -1e-6], -turn[turn < -1e-6], shorter[turn < -1e-6]
    radii = np.where(turn > _SHARP, 0.0, shorter / (2 * np.tan(turn / 2)))
    tree = shapely.STRtree(shapely.points(corners))
    found: dict[BaseGeometry, Narrow] = {}
    wastes = polygons(area.envelope.buffer(3 * radius) - area)
    for uncut in (
        part for each in wastes for part in polygons(each.buffer(-_LEFT_MM / 2) - each.buffer(-radius).buffer(radius))
    ):
        if len(near := np.sort(tree.query(uncut, "dwithin", 3 * _LEFT_MM))):
            tightest = near[radii[near] < radii[near].min() + 0.05]
            x, z = corners[tightest[len(tightest) // 2]].tolist()
            found[uncut] = Narrow(x, z, float(radii[near].min()))
    return found

"""Changes to the bottom of an outline that put its feet under its weight."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import scale
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import polygons
from tada.sim.physics import constants as k

_TOE_MM = 1.5  # the height of a new toe's tip, which a laser can leave
_INSTEP = 0.3  # it rises this much for each millimetre of its length
_ROUNDS = 12
_REACH = 0.25  # of the height: a leg that ends higher is not meant to stand on, and no more is cut off a sole
_TRIM_STEPS = 40

Centre = Callable[[BaseGeometry], tuple[float, float]]  # of mass, for an outline


class Recut(NamedTuple):
    outline: BaseGeometry
    at: tuple[float, float]
    size_mm: float


class Feet:
    def __init__(self, centre: Centre, tip_deg: float) -> None:
        self._centre = centre
        self._slope = math.tan(math.radians(tip_deg))

    def lacking(self, outline: BaseGeometry) -> dict[int, float]:
        """How much further the sole would have to reach to the left, -1, and to the right, 1."""
        x, z = self._centre(outline)
        reach = (z - outline.bounds[1]) * self._slope
        return {side: side * (x - toe(outline, side)) + reach for side in (-1, 1)}

    def lengthened(self, outline: BaseGeometry) -> tuple[BaseGeometry, dict[int, Recut]]:
        """With a toe on each side that needs one. A toe has weight too, so its length is found by trying again."""
        tried = {-1: 0.0, 1: 0.0}
        enough = []
        for _ in range(_ROUNDS):
            result = shapely.union_all([outline, *(_toe(outline, side, mm) for side, mm in tried.items() if mm)])
            lacking = self.lacking(result)
            if max(lacking.values()) <= 0:
                enough.append((tried, result))
            better = {side: max(0.0, round(mm + math.ceil(10 * lacking[side]) / 10, 1)) for side, mm in tried.items()}
            if better == tried:
                break
            tried = better
        lengths, result = min(enough, key=lambda each: sum(each[0].values()), default=({}, outline))
        floor = outline.bounds[1]
        return result, {side: Recut(result, (toe(outline, side), floor), mm) for side, mm in lengths.items() if mm}

    def grounded(self, outline: BaseGeometry) -> Recut | None:
        """With the leg that it would fall on drawn down to the floor."""
        lacking = self.lacking(outline)
        (_, floor, _, top) = outline.bounds
        side = max(lacking, key=lambda side: lacking[side])
        rim = shapely.get_coordinates(outline.convex_hull) - [toe(outline, side), floor]
        beyond = rim[side * rim[:, 0] > 0.01]
        if not len(beyond):
            return None
        x, drop = beyond[(beyond[:, 1] / abs(beyond[:, 0])).argmin()].tolist()
        x += toe(outline, side)
        hoof = _nearest(outline & shapely.box(-1e4, floor, 1e4, floor + drop + 0.5), x, floor + drop)
        if drop > _REACH * (top - floor) or hoof.bounds[1] < floor + k.FOOTPRINT_MM:
            return None
        left, _, right, _ = hoof.bounds
        leg = (hoof | shapely.LineString([(left, floor), (right, floor)])).convex_hull
        return Recut(outline | leg, ((left + right) / 2, floor + drop), drop) if right - left > _TOE_MM else None

    def trimmed(self, outline: BaseGeometry) -> Recut | None:
        """With as little as will do sawn off its bottom."""
        left, floor, right, top = outline.bounds
        for depth in np.unique(np.ceil(10 * np.geomspace(0.1, _REACH * (top - floor) + 0.1, _TRIM_STEPS) - 1e-6)) / 10:
            kept = polygons(outline & shapely.box(left - 1, floor + depth, right + 1, top + 1))
            if len(kept) != len(polygons(outline)):
                break
            if max(self.lacking(result := shapely.MultiPolygon(kept)).values()) <= 0:
                return Recut(result, ((toe(result, -1) + toe(result, 1)) / 2, floor + depth), float(depth))
        return None


def toe(outline: BaseGeometry, side: int) -> float:
    """The x of the outermost point on the floor."""
    points = shapely.get_coordinates(outline)
    return float(side * (side * points[points[:, 1] < points[:, 1].min() + 1e-3, 0]).max())


def _nearest(area: BaseGeometry, x: float, z: float) -> shapely.Polygon:
    return min(polygons(area), key=shapely.Point(x, z).distance)


def _toe(outline: BaseGeometry, side: int, length_mm: float) -> BaseGeometry:
    """A wedge from the foot out to a blunt tip."""
    if side < 0:
        return scale(_toe(scale(outline, -1, 1, origin=(0, 0)), 1, length_mm), -1, 1, origin=(0, 0))
    x = toe(outline, 1)
    floor = outline.bounds[1]
    window = shapely.box(x - length_mm - 2, floor, x + length_mm, floor + _TOE_MM + _INSTEP * length_mm)
    tip = shapely.MultiPoint([(x + length_mm, floor), (x + length_mm, floor + _TOE_MM)])
    wedge = (_nearest(outline & window, x, floor) | tip).convex_hull
    added = _nearest(wedge - outline, x + length_mm / 2, floor)  # and not what the wedge fills behind the foot
    return added.buffer(1e-3, join_style="mitre") & wedge

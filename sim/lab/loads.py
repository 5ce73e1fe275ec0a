"""The greatest load that a standing piece carries on each of its ledges before it goes over."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import lines, polygons
from tada.models.geometry.pose import UPRIGHT, Array, Pose, Vec, vec
from tada.models.making.plank import silhouette
from tada.sim.lab.balance import seated, skin
from tada.sim.lab.places import OnPiece
from tada.sim.lab.standing import Stability, recentred
from tada.sim.lab.tipping import SWING_DEG
from tada.sim.physics import constants as k

MOST_LEDGES = 6
_STEEPEST = math.tan(math.radians(15))
_LEAST_LEDGE_MM = 3.0
_HEAVIEST = 1000.0  # times its own weight: a rocker that bears this is taken to bear anything
_HALVINGS = 11


@dataclass(frozen=True)
class LedgeLoad(OnPiece):
    """`at_mm` is the middle of a ledge. A load of `None` is any: it bears down between the feet."""

    JSON = ("at_mm", "in_drawing", "width_mm", "load_g", "end_load_g")

    width_mm: float
    load_g: float | None
    end_load_g: float | None  # at the worse of its ends. A rocker has none, since it rolls


def loads_of(standing: Stability) -> tuple[LedgeLoad, ...]:
    """The highest ledge first. A piece with none is loaded on its highest point."""
    view = silhouette(standing.piece.shape)
    y = standing.piece.centre_of_mass_mm[1]
    widest = sorted(_ledges(view), key=lambda ledge: -ledge.length)[:MOST_LEDGES]
    peak = max(shapely.get_coordinates(view).tolist(), key=lambda point: point[1])
    found = []
    for ledge in widest or [shapely.LineString([peak, peak])]:
        points = shapely.get_coordinates([ledge.interpolate(share, normalized=True) for share in (0.5, 0, 1)])
        middle, *ends = (vec((x, y, z)) for x, z in points)
        if standing.rocking:
            found.append(
                LedgeLoad(
                    standing.piece,
                    middle,
                    ledge.length,
                    _on_a_rocker(standing, middle, standing.rocking.towards_deg),
                    None,
                )
            )
        else:
            at_ends = [grams for end in ends if (grams := _topples(standing, end)) is not None]
            found.append(
                LedgeLoad(standing.piece, middle, ledge.length, _topples(standing, middle), min(at_ends, default=None))
            )
    return tuple(sorted(found, key=lambda load: (-round(load.at_mm[2], 2), load.at_mm[0])))


def _ledges(view: BaseGeometry) -> list[shapely.LineString]:
    """Stretches of the edge that are nearly level, and open to the sky."""
    edges: list[Array] = []
    for ring in (body.exterior for body in polygons(shapely.orient_polygons(view))):
        points = shapely.get_coordinates(ring.segmentize(1.0))
        run, rise = np.diff(points, axis=0).T
        edges += list(np.stack([points[:-1], points[1:]], axis=1)[abs(rise) < -run * _STEEPEST])
    if not edges:
        return []
    above = np.mean(edges, axis=1)[:, None] + [[0, 0.01], [0, 1e4]]
    shapely.prepare(view)
    clear = np.array(edges)[~shapely.intersects(view, shapely.linestrings(above))]
    return [
        line
        for line in lines(shapely.line_merge(shapely.MultiLineString(list(clear))))
        if line.length >= _LEAST_LEDGE_MM
    ]


def _topples(standing: Stability, at_mm: Vec) -> float | None:
    """The load that draws their joint centre of mass to the edge of the support area."""
    feet = shapely.MultiPoint(standing.support.area).convex_hull
    centre = standing.support.centre
    under = Pose((0.0, 0.0, 0.0), standing.turn or UPRIGHT).point(at_mm)[:2]
    if feet.distance(shapely.Point(under)) < k.FOOTPRINT_MM / 4:
        return None
    share = (shapely.LineString([centre, under]) & feet).length / math.dist(centre, under)
    return standing.mass_g * share / (1 - share)


def _on_a_rocker(standing: Stability, at_mm: Vec, towards_deg: float) -> float | None:
    """The load that makes it top-heavy, or rolls it further than seating allows."""
    way = math.radians(towards_deg)
    swing = math.radians(SWING_DEG)
    across = np.array([math.cos(way), math.sin(way), 0.0]) * math.sin(swing)
    downs = np.array([side * across - [0, 0, math.cos(swing * side)] for side in (0, -1, 1)])

    def bears(times: float) -> bool:
        centre = np.average([standing.piece.centre_of_mass_mm, at_mm], axis=0, weights=[1, times])
        if (turn := seated(recentred(standing.piece, vec(centre)))) is None:
            return False
        rest, *swung = (Pose((0.0, 0.0, 0.0), turn).points(skin(standing.piece) - centre) @ downs.T).max(axis=0)
        return bool(min(swung) > rest)

    light = 1 / _HEAVIEST
    heavy = _HEAVIEST
    if bears(heavy):
        return None
    for _ in range(_HALVINGS):
        tried = math.sqrt(light * heavy)
        light, heavy = (tried, heavy) if bears(tried) else (light, tried)
    return standing.mass_g * light

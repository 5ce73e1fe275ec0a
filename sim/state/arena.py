"""The ring and the ruler."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

import shapely

from tada.sim.state.reading import Footprint

RING_HALF_MM = (90.0, 65.0)  # the ellipse's semi-axes, along x and y
BORDER_MM = 10.0
RULER_MARKS_MM = (36.0, 60.0, 84.0, 108.0, 132.0, 156.0, 180.0)
RULER_TOLERANCE_MM = 0.3


def ruler_value(top_mm: float) -> int:
    """How many marks a highest point reaches."""
    return sum(top_mm >= mark - RULER_TOLERANCE_MM for mark in RULER_MARKS_MM)


def in_ring(x: float, y: float) -> bool:
    return math.hypot(x / RING_HALF_MM[0], y / RING_HALF_MM[1]) <= 1


def ring_edge(beyond_mm: float = 0.0, points: int = 360) -> list[tuple[float, float]]:
    """Points round the ellipse, moved outward by `beyond_mm`."""
    a, b = RING_HALF_MM
    edge = []
    for step in range(points):
        cos = math.cos(math.tau * step / points)
        sin = math.sin(math.tau * step / points)
        outward = beyond_mm / math.hypot(b * cos, a * sin)
        edge.append(((a + b * outward) * cos, (b + a * outward) * sin))
    return edge


@cache
def _ring_and_border() -> shapely.Polygon:
    return shapely.Polygon(ring_edge(BORDER_MM))


def all_in_ring(footprints: Sequence[Footprint]) -> bool:
    return all(in_ring(x, y) for patch in footprints for x, y in patch)


def all_beyond_border(footprints: Sequence[Footprint]) -> bool:
    """Whole patches are tested, since a beam can lie across the border with all four corners beyond it."""
    if any(in_ring(x, y) for patch in footprints for x, y in patch):
        return False
    return not any(shapely.MultiPoint(patch).convex_hull.intersects(_ring_and_border()) for patch in footprints)

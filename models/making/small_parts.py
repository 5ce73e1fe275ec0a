"""The small-parts cylinder, which stands for the throat of a child under three. Its floor slopes at 45°."""

from __future__ import annotations

import math

import numpy as np
import shapely
from scipy.spatial import ConvexHull

from tada.models.geometry.pose import Array
from tada.models.geometry.shape import Shape

DIAMETER_MM = 31.7
DEPTHS_MM = (25.4, 57.1)

_AXES = 300
_REFINED = 3
_ROUNDS = 14
_ROUND = np.radians(np.arange(0, 360, 5))


def is_small_part(shape: Shape) -> bool:
    """Whether it fits wholly inside, any way round."""
    if max(shape.size) > math.hypot(DIAMETER_MM, DEPTHS_MM[1]):
        return False
    # Directions spread over the sphere, and the piece's own, are tried for the cylinder's axis.
    heights = np.linspace(-1, 1, _AXES)
    ways = np.arange(_AXES) * math.pi * (3 - math.sqrt(5))
    across = np.sqrt(1 - heights**2)
    axes = np.vstack([np.eye(3), -np.eye(3), np.column_stack([across * np.cos(ways), across * np.sin(ways), heights])])
    points = shape.corners[ConvexHull(shape.corners).vertices]
    random = np.random.default_rng(0)
    for step in range(_ROUNDS):
        excess = []
        for axis in axes:
            excess.append(_excess(points, axis))
            if excess[-1] <= 0:
                return True
        reach = 0.15 * 0.7**step
        if min(excess) > reach * max(shape.size):
            break
        best = axes[np.argsort(excess)[:_REFINED]]
        axes = np.vstack([best, np.repeat(best, 8, axis=0) + random.normal(0, reach / 2, (8 * _REFINED, 3))])
        axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    return False


def _excess(points: Array, axis: Array) -> float:
    """By how many millimetres the points miss fitting, with the cylinder along `axis` and turned to suit them."""
    first = np.cross(axis, np.eye(3)[abs(axis).argmin()])
    first /= np.linalg.norm(first)
    flat = points @ np.column_stack([first, np.cross(axis, first)])
    height = points @ axis
    circle = shapely.minimum_bounding_circle(shapely.LineString(flat))
    radius = DIAMETER_MM / 2
    left, bottom, right, top = circle.bounds
    if (wide := (right - left) / 2 - radius) > 0:
        return float(wide + max(0.0, np.ptp(height) - DEPTHS_MM[1]))
    flat -= [(left + right) / 2, (bottom + top) / 2]
    deep = flat @ [np.cos(_ROUND), np.sin(_ROUND)]
    aside = flat @ [-np.sin(_ROUND), np.cos(_ROUND)]
    slide = (np.sqrt(np.maximum(radius**2 - aside**2, 0)) - deep).min(axis=0)  # towards the deep side, to the wall
    stands_out = height.max() - (height[:, None] + deep + slide).min(axis=0) - sum(DEPTHS_MM) / 2
    return float(stands_out.min())

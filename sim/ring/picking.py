"""Which piece is under the pointer."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from tada.models.geometry.pose import Array, Pose, Vec, inverse, rotate, vec
from tada.models.geometry.ray import Ray
from tada.models.geometry.shape import Shape
from tada.sim.state.layout import Placed


class Hit(NamedTuple):
    distance: float
    name: str
    point: Vec


@lru_cache(maxsize=128)
def _planes(shape: Shape) -> tuple[list[Array], Array, float]:
    """The faces of each convex part, those of the whole shape's hull, and its radius."""
    radius = float(np.linalg.norm(shape.corners - shape.centroid, axis=1).max())
    return (
        [ConvexHull(part, qhull_options="QJ").equations for part in shape.parts],
        ConvexHull(shape.corners).equations,
        radius,
    )


def _enters(planes: Array, origin: Vec, way: Vec, grown_mm: float) -> float:
    facing, outside = planes[:, :3] @ way, planes[:, :3] @ origin + planes[:, 3] - grown_mm
    crossing = -outside / np.where(abs(facing) < 1e-12, 1e-12, facing)
    near, far = crossing[facing < -1e-12].max(initial=0.0), crossing[facing >= -1e-12].min(initial=math.inf)
    return float(near) if near <= far else math.inf


def _distance(ray: Ray, shape: Shape, pose: Pose, *, loosely: bool) -> float:
    parts, hull, radius = _planes(shape)
    to_centre = vec(np.subtract(pose.point(shape.centroid), ray.origin))
    along = sum(a * b for a, b in zip(to_centre, ray.way, strict=True))
    if math.hypot(*to_centre) ** 2 - along**2 > (radius + 2) ** 2:
        return math.inf
    back = inverse(pose.turn)
    origin, way = rotate(back, vec(np.subtract(ray.origin, pose.at))), rotate(back, ray.way)
    return _enters(hull, origin, way, 1.2) if loosely else min(_enters(part, origin, way, 0.0) for part in parts)


def pick(ray: Ray, pieces: Mapping[str, Placed]) -> Hit | None:
    """The nearest piece on the ray. Failing that, one that it just misses or passes through a gap in."""
    for loosely in (False, True):
        hits = ((_distance(ray, p.kind.shape, p.pose, loosely=loosely), name) for name, p in pieces.items())
        distance, name = min(hits, default=(math.inf, ""))
        if distance < math.inf:
            return Hit(distance, name, ray.at(distance))
    return None

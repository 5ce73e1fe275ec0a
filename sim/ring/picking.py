"""Which piece is under the pointer: the ray is clipped by the planes of each convex part."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from tada.models.geometry.pose import Array, Pose, Vec, inverse, rotate
from tada.models.geometry.ray import Ray
from tada.models.geometry.shape import Shape
from tada.sim.ring.constants import NEAR_MISS_MM
from tada.sim.state.layout import Placed


class Hit(NamedTuple):
    distance: float
    name: str
    point: Vec


@lru_cache(maxsize=128)
def _planes(shape: Shape) -> tuple[Array, list[int], float]:
    """The faces of each convex part and last of the whole shape's hull, where each one's begin, and its radius."""
    radius = float(np.linalg.norm(shape.corners - shape.centroid, axis=1).max())
    hulls = [ConvexHull(part, qhull_options="QJ").equations for part in shape.parts]
    hulls.append(ConvexHull(shape.corners).equations - (0, 0, 0, NEAR_MISS_MM))
    return np.concatenate(hulls), list(accumulate(map(len, hulls[:-1]), initial=0)), radius


def _distances(ray: Ray, shape: Shape, pose: Pose) -> tuple[float, float]:
    """How far along the ray the piece is, and how far its slightly larger hull."""
    planes, starts, radius = _planes(shape)
    ox, oy, oz = ray.origin
    dx, dy, dz = ray.way
    centre = pose.point(shape.centroid)
    x, y, z = (centre[0] - ox, centre[1] - oy, centre[2] - oz)
    miss_squared = x * x + y * y + z * z - (x * dx + y * dy + z * dz) ** 2
    if miss_squared > (radius + 2) ** 2:
        return math.inf, math.inf
    back = inverse(pose.turn)
    origin = rotate(back, (ox - pose.at[0], oy - pose.at[1], oz - pose.at[2]))
    way = rotate(back, ray.way)
    facing = planes[:, :3] @ way
    outside = planes[:, :3] @ origin + planes[:, 3]
    crossing = -outside / np.where(abs(facing) < 1e-12, 1e-12, facing)
    entering = facing < -1e-12
    near = np.maximum.reduceat(np.where(entering, crossing, 0.0), starts)
    far = np.minimum.reduceat(np.where(entering, math.inf, crossing), starts)
    found = np.where(near <= far, near, math.inf).tolist()
    return min(found[:-1]), found[-1]


def pick(ray: Ray, pieces: Mapping[str, Placed]) -> Hit | None:
    """The nearest piece on the ray. Failing that, one that it just misses or passes through a gap in."""
    found = {name: _distances(ray, piece.kind.shape, piece.pose) for name, piece in pieces.items()}
    for loosely in (False, True):
        distance, name = min(((both[loosely], name) for name, both in found.items()), default=(math.inf, ""))
        if distance < math.inf:
            return Hit(distance, name, ray.at(distance))
    return None

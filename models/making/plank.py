"""A piece as something that is cut from a plank: an outline and a thickness."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.shape import Shape

_SAME_VOLUME = 0.002  # a model that fills this nearly all of its outline, drawn out, was cut from a plank


class Plank(NamedTuple):
    outline: BaseGeometry  # x across and z up
    thickness_mm: float


def silhouette(shape: Shape, axis: int = 1) -> BaseGeometry:
    """What the shape covers, seen along an axis. Along y that is its front view, with x across and z up."""
    if shape.exact_outline and axis == 1:
        return shape.exact_outline
    triangles = np.asarray(shapely.polygons(np.delete(shape.mesh.triangles, axis, axis=2)))
    return shapely.union_all(triangles[shapely.area(triangles) > 1e-9]).buffer(1e-5, join_style="mitre").simplify(1e-4)


def plank_of(shape: Shape) -> Plank | None:
    """`None` for a shape that is not the same from its front to its back."""
    plank = Plank(silhouette(shape), shape.size[1])
    fills = abs(plank.outline.area * plank.thickness_mm / shape.volume - 1) < _SAME_VOLUME
    return plank if shape.exact_outline or fills else None

"""Which way up a shape counts as lying. Only its geometry is read, so an outline and a mesh of it agree."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import shapely

from tada.models.geometry.pose import Array, Quat, Vec, rotate, vec
from tada.models.geometry.shape import Shape

_ALIKE = 1.1  # sides within this ratio of each other count as equal
_ROUND = 0.85  # an end view that fills less of its square than this is round: a circle fills 0.785
_SQUAT = 0.5  # a round piece shorter than this share of its diameter is a flat disc
_COS_45 = math.sqrt(0.5)


@dataclass(frozen=True)
class Stance:
    flat: bool
    axis: Vec  # the normal of a flat piece's broad face, or a round piece's axis
    length: Vec  # the direction of the longest side

    def is_lying(self, turn: Quat) -> bool:
        """Whether the broad face, or the axis, is within 45° of horizontal."""
        rise = abs(rotate(turn, self.axis)[2])
        return rise >= _COS_45 if self.flat else rise <= _COS_45

    def is_on_end(self, turn: Quat) -> bool:
        """Whether the longest side is within 45° of vertical."""
        return abs(rotate(turn, self.length)[2]) > _COS_45


def stance_of(shape: Shape, *, barrel: bool = False) -> Stance:
    """A shape is flat if one side is clearly the thinnest. A barrel is always round, however squat."""
    axes = _tightest_axes(shape)
    points = shape.corners @ axes
    sides = np.ptp(points, axis=0).round(4)
    upmost = int(np.argmax(abs(axes[2])))
    thin, middle, long = (int(index) for index in np.argsort(sides, kind="stable"))

    def unevenness(axis: int) -> float:
        across = np.delete(sides, axis)
        return float(across.max() / across.min())

    def is_round(axis: int) -> bool:
        view = shapely.MultiPoint(np.delete(points, axis, axis=1)).convex_hull
        return unevenness(axis) < _ALIKE and view.area < _ROUND * float(np.delete(sides, axis).prod())

    if barrel:
        flat = False
        axis = min(range(3), key=lambda a: (not is_round(a), round(unevenness(a), 2), a != upmost))
    elif is_round(upmost) and sides[upmost] >= _SQUAT * sides[long]:
        flat = False
        axis = upmost
    elif sides[middle] >= _ALIKE * sides[thin]:
        flat = True
        axis = thin
    else:  # a rod, or a cube, which stands the way it was drawn
        flat = False
        axis = long if sides[long] >= _ALIKE * sides[middle] else upmost
    return Stance(flat, vec(axes[:, axis]), vec(axes[:, long]))


def _tightest_axes(shape: Shape) -> Array:
    """The piece's own axes, as columns, unless it was modelled askew and its principal axes fit clearly better."""
    principal: Array = np.linalg.eigh(shape.inertia)[1]
    askew = np.ptp(shape.corners @ principal, axis=0).prod() < 0.8 * math.prod(shape.size)
    return principal if askew else np.eye(3)

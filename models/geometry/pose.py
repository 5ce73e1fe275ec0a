"""Where a piece is. Plain tuples, because the hand uses these about a thousand times a second."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tada.models.base.json_objects import json_object

Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]  # x, y, z, w
Array = NDArray[np.float64]

UPRIGHT: Quat = (0.0, 0.0, 0.0, 1.0)
X: Vec = (1.0, 0.0, 0.0)
Y: Vec = (0.0, 1.0, 0.0)
Z: Vec = (0.0, 0.0, 1.0)


def vec(values: Sequence[float] | Array) -> Vec:
    return (float(values[0]), float(values[1]), float(values[2]))


def compose(a: Quat, b: Quat) -> Quat:
    """The rotation `b`, and then `a`."""
    ax, ay, az, aw = a
    bx, by, bz, bw = b
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def inverse(q: Quat) -> Quat:
    return (-q[0], -q[1], -q[2], q[3])


def cross_vec(a: Vec, b: Vec) -> Vec:
    """numpy's cross product takes fifty times as long for one pair."""
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def rotate(q: Quat, v: Vec) -> Vec:
    x, y, z, w = q
    tx, ty, tz = 2 * (y * v[2] - z * v[1]), 2 * (z * v[0] - x * v[2]), 2 * (x * v[1] - y * v[0])
    return (v[0] + w * tx + y * tz - z * ty, v[1] + w * ty + z * tx - x * tz, v[2] + w * tz + x * ty - y * tx)


def about(axis: Vec, degrees: float) -> Quat:
    """A rotation about a unit axis."""
    half = math.radians(degrees) / 2
    sine = math.sin(half)
    return (axis[0] * sine, axis[1] * sine, axis[2] * sine, math.cos(half))


def rotation_vector(q: Quat) -> Vec:
    """The axis of `q`, as long as its angle in radians, the short way round."""
    sine = math.hypot(q[0], q[1], q[2])
    scale = math.copysign(2 * math.atan2(sine, abs(q[3])) / sine, q[3]) if sine else 0.0
    return (q[0] * scale, q[1] * scale, q[2] * scale)


def from_degrees(turn: Sequence[float]) -> Quat:
    """Turns about the fixed x, then y, then z axis."""
    return compose(about(Z, turn[2]), compose(about(Y, turn[1]), about(X, turn[0])))


def to_degrees(q: Quat) -> Vec:
    """The inverse of `from_degrees`."""
    m = matrix(q)
    level = math.hypot(m[0, 0], m[1, 0])
    pitch = math.atan2(-m[2, 0], level)
    if level < 1e-8:  # on its edge the x and z turns are the same turn, so z takes it all
        angles = (0.0, pitch, math.atan2(-m[0, 1], m[1, 1]))
    else:
        angles = (math.atan2(m[2, 1], m[2, 2]), pitch, math.atan2(m[1, 0], m[0, 0]))
    return vec([math.degrees(angle) for angle in angles])


def matrix(q: Quat) -> Array:
    return np.array([rotate(q, X), rotate(q, Y), rotate(q, Z)]).T


@json_object
class Pose(NamedTuple):
    """The place of a piece's origin in millimetres, and its rotation, in the table's frame."""

    at: Vec
    turn: Quat = UPRIGHT

    def point(self, local: Vec) -> Vec:
        x, y, z = rotate(self.turn, local)
        return (self.at[0] + x, self.at[1] + y, self.at[2] + z)

    def points(self, local: Array) -> Array:
        # Not a matrix product: BLAS kernels round differently from one processor to the next.
        placed: Array = (local[..., None, :] * matrix(self.turn)).sum(axis=-1) + self.at
        return placed

    def shifted(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Pose:
        return Pose((self.at[0] + x, self.at[1] + y, self.at[2] + z), self.turn)

"""How far the table can tilt under a resting piece, and how the piece rocks. Sliding is ruled out.

Each face of the hull balances the piece over some range of slopes. As the table tilts, the piece rocks on to a nearby
face that balances at a steeper slope, for as long as there is one. Only when there is none does it topple.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import ConvexHull

from tada.models.geometry.pose import Array, Quat, inverse, matrix, rotate
from tada.models.pieces.kind import Kind
from tada.sim.lab.balance import skin
from tada.sim.lab.fields import Fields
from tada.sim.physics import constants as k

SWING_DEG = 10.0  # each way: the period is that of a swing this wide, or of half the range if that is less
_LEAST_RANGE_DEG = 10.0  # of rolling, for a piece to be called a rocker
_BOTTOM_DEG = 15.0  # its bottom is the edge that slopes less than this
_MOST_STEP = 0.2  # radians from one face to the next, however small the piece
_MOST_FACES = 1500  # that are tried in one step
_WAYS = np.column_stack([np.cos(np.radians(np.arange(360))), np.sin(np.radians(np.arange(360)))])


@dataclass(frozen=True)
class Rocking(Fields):
    JSON = ("towards_deg", "range_deg", "period_s")

    towards_deg: float  # the way that it rocks, from +x towards +y
    range_deg: tuple[float, float]  # how far it rolls on its curve and still comes back: the other way, then that way
    period_s: float


@dataclass(frozen=True)
class Tipping:
    tips_deg: tuple[float, ...]  # for each whole degree of downhill, from +x towards +y
    rocking: Rocking | None

    @property
    def tip_deg(self) -> float:
        return min(self.tips_deg)


class Hull:
    """A piece's convex hull about its centre of mass, which serves for any way up."""

    def __init__(self, kind: Kind) -> None:
        hull = ConvexHull(skin(kind) - kind.centre_of_mass_mm)
        self._kind = kind
        self._points = hull.points[hull.vertices]
        self._normals = hull.equations[:, :3]
        self._triangles = hull.points[hull.simplices]
        beyond = self._normals[np.roll(hull.neighbors, 1, axis=1)]
        self._bends = np.arccos(np.clip((beyond * self._normals[:, None]).sum(axis=2), -1, 1))  # at each edge

    def tipping(self, turn: Quat) -> Tipping:
        """Of the piece at rest at `turn`."""
        rotation = matrix(turn)
        points = self._points @ rotation.T
        normals = self._normals @ rotation.T
        # It may rock over an edge, from one face to the next, as far as seating allows.
        step = min(k.SEATING_MM / np.linalg.norm(points - points[points[:, 2].argmin()], axis=1).max(), _MOST_STEP)
        slopes, bends = np.zeros((2, len(_WAYS)))
        down = np.tile([0.0, 0.0, -1.0], (len(_WAYS), 1))
        waiting = {-1: list(range(len(_WAYS)))}
        while waiting:
            ways = np.array(waiting.pop(min(waiting, key=lambda face: normals[face, 2])))
            here = down[ways[0]].copy()
            near = _nearest(normals @ here, math.cos(step))
            held = _passing(self._triangles[near] @ rotation.T, normals[near], _WAYS[ways])
            held[_WAYS[ways] @ (normals[near] - here)[:, :2].T < -1e-6] = 0  # nothing rocks uphill
            for way, row in zip(ways.tolist(), held, strict=True):
                if row.max(initial=0) > slopes[way] + 1e-9:
                    face = int(near[row.argmax() // 3])
                    edge = row.argmax() % 3
                    slopes[way] = row.max()
                    down[way] = normals[face]
                    bends[way] = self._bends[face, edge]
                    if down[way] @ here < 1 - 1e-12:
                        waiting.setdefault(face, []).append(way)
        # Facets stand for a curve, which at each of their edges slopes halfway between them.
        tips = np.arctan(slopes) - bends / 2 * (bends < step) * (-down[:, 2] < math.cos(step))
        furthest = down[down[:, 2].round(6).argmax()]
        rolls = -furthest[2] < math.cos(max(2 * step, math.radians(_LEAST_RANGE_DEG / 2))) and slopes.min() > 0
        rocking = self._rocking(turn, points, furthest[:2] / math.hypot(*furthest[:2]), step) if rolls else None
        return Tipping(tuple(np.degrees(np.maximum(tips, 0)).tolist()), rocking)

    def _rocking(self, turn: Quat, points: Array, way: Array, step: float) -> Rocking | None:
        towards_deg = round(math.degrees(math.atan2(way[1], way[0])), 1) % 180
        x, y = math.cos(math.radians(towards_deg)), math.sin(math.radians(towards_deg))
        side = np.column_stack([points[:, :2] @ [x, y], points[:, 2]])
        rim = side[ConvexHull(side).vertices]
        back = _range(rim[::-1] * [-1, 1], step)
        forth = _range(rim, step)
        if min(back, forth) < math.radians(_LEAST_RANGE_DEG) or _has_flat_bottom(rim):
            return None
        axis = np.array(rotate(inverse(turn), (-y, x, 0.0)))
        spread = float(axis @ self._kind.shape.inertia @ axis) / self._kind.shape.volume
        period_s = _period(rim, spread, min(math.radians(SWING_DEG), back / 2, forth / 2))
        return Rocking(towards_deg, (math.degrees(back), math.degrees(forth)), period_s)


def _nearest(cosines: Array, least: float) -> NDArray[np.intp]:
    near = np.flatnonzero(cosines > least)
    return near[np.argsort(-cosines[near], kind="stable")[:_MOST_FACES]]


def _passing(triangles: Array, normals: Array, ways: Array) -> Array:
    """For each way downhill, face and edge, the slope at which the piece's weight passes that edge; else 0."""
    height = (triangles * normals[:, None]).sum(axis=2, keepdims=True)
    # Where the corners come to be when the piece is rolled straight on to the face.
    level = triangles[..., :2] - normals[:, None, :2] * (height - triangles[..., 2:]) / (1 - normals[:, None, 2:])
    corners = level / height
    edges = np.roll(corners, -1, axis=1) - corners
    crossing = np.multiply.outer(ways[:, 0], edges[..., 1]) - np.multiply.outer(ways[:, 1], edges[..., 0])
    crossing[abs(crossing) < 1e-14] = np.inf
    share = (np.multiply.outer(ways[:, 1], corners[..., 0]) - np.multiply.outer(ways[:, 0], corners[..., 1])) / crossing
    slope = (corners[..., 0] * edges[..., 1] - corners[..., 1] * edges[..., 0]) / crossing
    passing: Array = np.where(abs(share - 0.5) < 0.5 + 1e-9, slope, 0)
    return passing


def _range(rim: Array, step: float) -> float:
    """How far a side view, whose corners run anticlockwise, rolls to the right on its curve with its weight behind."""
    edges = np.roll(rim, -1, axis=0) - rim
    rolls = np.arctan2(edges[:, 1], edges[:, 0])  # at which each edge lies on the table
    reached = 0.0
    highest = 0.0
    for edge in np.argsort(rolls)[(rolls < -1e-9).sum() :].tolist():
        roll = float(rolls[edge])
        height = rim[edge, 0] * math.sin(roll) - rim[edge, 1] * math.cos(roll)
        if roll - reached > step:
            break
        if height > highest:
            reached = roll
            highest = height
    return reached


def _has_flat_bottom(rim: Array) -> bool:
    """Whether one straight edge is most of a side view's bottom. Round corners do not make such a piece a rocker."""
    run, rise = (np.roll(rim, -1, axis=0) - rim).T
    lengths = np.hypot(run, rise)[abs(np.arctan2(rise, run)) < math.radians(_BOTTOM_DEG)]
    return bool(lengths.max() > lengths.sum() / 2)


def _period(rim: Array, spread_mm2: float, swing: float) -> float:
    """Of rolling to and fro without slip or loss, from the energy at each angle. `spread_mm2` is inertia over mass."""
    angles = np.linspace(-2 * swing, 2 * swing, 2001)
    heights = np.outer(np.sin(angles), rim[:, 0]) - np.outer(np.cos(angles), rim[:, 1])
    height = heights.max(axis=1)
    arm = np.square(rim[heights.argmax(axis=1)]).sum(axis=1)
    top = height[abs(angles) <= swing][[0, -1]].min()
    middle = len(angles) // 2
    ends = np.interp(top, height[middle::-1], angles[middle::-1]), np.interp(top, height[middle:], angles[middle:])
    # Sampled as a cosine, the slow ends of the swing take care of themselves.
    phases = (np.arange(40) + 0.5) * math.pi / 40
    half = (ends[1] - ends[0]) / 2
    at = ends[0] + half * (1 - np.cos(phases))
    drop = np.maximum(top - np.interp(at, angles, height), 1e-12)
    speeds = np.sqrt(2 * k.GRAVITY_MM_S2 * drop / (spread_mm2 + np.interp(at, angles, arm)))
    return float(2 * math.pi * half * np.mean(np.sin(phases) / speeds))

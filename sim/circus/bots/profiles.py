"""A piece's front profile in one orientation: the heights of its bottom and its top, in narrow columns."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
import shapely

from tada.models.geometry.pose import UPRIGHT, Array, Pose, Quat, Y, about, rotate
from tada.models.geometry.shape import Shape
from tada.models.pieces.kind import Kind
from tada.sim.physics.reading import read_piece
from tada.sim.state.reading import PieceReading

COLUMN_MM = 0.5
_CONTACT_MM = 0.1
UPSIDE_DOWN = about(Y, 180)
ON_EDGE = about(Y, 90)


@dataclass(frozen=True, eq=False)
class Profile:
    """Column 0 is under the centre of mass, and heights are from the lowest point."""

    kind: Kind
    turn: Quat
    first: int  # the leftmost column
    bottom: Array = field(repr=False)  # infinite in a column that the piece does not cross
    top: Array = field(repr=False)
    half_depth_mm: float
    contact_half_depth_mm: float  # of its foot or its top, whichever is narrower: a barrel's is less than its girth
    centre_height_mm: float
    read: PieceReading = field(repr=False)  # with its centre of mass over the origin, and its lowest point at z = 0

    @property
    def last(self) -> int:
        return self.first + len(self.top) - 1

    @property
    def height_mm(self) -> float:
        return self.read.top_mm


@lru_cache(maxsize=1024)
def profile_of(kind: Kind, turn: Quat = UPRIGHT) -> Profile:
    x, y, _ = rotate(turn, kind.centre_of_mass_mm)
    corners = Pose((-x, -y, 0.0), turn).points(kind.shape.corners)
    pose = Pose((-x, -y, -float(corners[:, 2].min())), turn)
    read = replace(read_piece(kind, pose), footprints=())
    depths = abs(corners[:, 1])
    heights = corners[:, 2]
    foot = depths[heights < heights.min() + _CONTACT_MM].max()
    top = depths[heights > heights.max() - _CONTACT_MM].max()
    centre_height_mm = pose.point(kind.centre_of_mass_mm)[2]
    columns = _columns(kind.shape, pose)
    return Profile(kind, turn, *columns, float(depths.max()), float(min(foot, top)), centre_height_mm, read)


@lru_cache(maxsize=1024)
def _columns(shape: Shape, pose: Pose) -> tuple[int, Array, Array]:
    hulls = [shapely.get_coordinates(shapely.MultiPoint(pose.points(p)[:, ::2]).convex_hull) for p in shape.parts]
    x0, z0 = np.vstack([h[:-1] for h in hulls]).T
    x1, z1 = np.vstack([h[1:] for h in hulls]).T
    first = math.ceil(x0.min() / COLUMN_MM - 1e-6)
    last = math.floor(x0.max() / COLUMN_MM + 1e-6)
    sloped = abs(x1 - x0) > 1e-6
    along = (np.arange(first, last + 1)[:, None] * COLUMN_MM - x0) / np.where(sloped, x1 - x0, 1.0)
    crossed = sloped & (along > -1e-6) & (along < 1 + 1e-6)
    z = (z0 + along * (z1 - z0)).round(4)
    return first, np.where(crossed, z, np.inf).min(axis=1), np.where(crossed, z, -np.inf).max(axis=1)

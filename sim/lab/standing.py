"""How a piece stands the way up that it was drawn, and whether it still would if it were cut a little off."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.pose import UPRIGHT, Pose, Quat, Vec, vec
from tada.models.importing.flat import prisms
from tada.models.making.plank import Plank
from tada.models.pieces.kind import Kind
from tada.sim.lab import balance
from tada.sim.lab.fields import Fields
from tada.sim.lab.rolling import Axle, axle_of
from tada.sim.lab.tipping import Hull, Rocking, Tipping
from tada.sim.physics import constants as k

MISCUT_MM = 0.1
_LEAST_TIP_DEG = 0.05
_FALLS = Tipping((0.0,) * 360, None)
_ON_A_CURVE_MM = 1e-3  # a rocker touches only where it is this low
_LEAST_SOLE_MM = 2.0  # a narrower one is a point or a curve, and cannot be cut askew


@dataclass(frozen=True)
class Stability(Fields):
    piece: Kind = field(repr=False)
    turn: Quat | None = field(repr=False)  # at which it rests, if it stands
    tipping: Tipping = field(repr=False)

    @property
    def kind(self) -> str:
        return self.piece.name

    @property
    def size_mm(self) -> Vec:
        return self.piece.shape.size

    @property
    def mass_g(self) -> float:
        return self.piece.mass_g

    @property
    def stands(self) -> bool:
        return self.turn is not None

    @property
    def tip_deg(self) -> float:
        return self.tipping.tip_deg

    @property
    def tip_deg_by_direction(self) -> tuple[float, ...]:
        """For each whole degree of downhill, from +x towards +y."""
        return tuple(round(tip, 2) for tip in self.tipping.tips_deg)

    @property
    def rocking(self) -> Rocking | None:
        return self.tipping.rocking

    @property
    def slide_deg(self) -> float:
        return math.degrees(math.atan(math.sqrt(self.piece.friction * self.piece.floor_friction)))

    @cached_property
    def axle(self) -> Axle | None:
        """Of a piece that does not stand because it rolls."""
        return None if self.stands else axle_of(self.piece)

    @cached_property
    def support(self) -> balance.SupportArea:
        touch_mm = _ON_A_CURVE_MM if self.rocking or self.axle else k.FOOTPRINT_MM
        return balance.support(self.piece, Pose((0.0, 0.0, 0.0), self.turn or UPRIGHT), touch_mm)

    @property
    def support_margin_mm(self) -> float:
        return self.support.margin_mm


def standing_of(kind: Kind) -> Stability:
    turn = balance.seated(kind)
    tipping = Hull(kind).tipping(turn) if turn else _FALLS
    return Stability(kind, turn, tipping) if tipping.tip_deg >= _LEAST_TIP_DEG else Stability(kind, None, _FALLS)


def recentred(kind: Kind, centre: Vec) -> Kind:
    """With its centre of mass anywhere, as under a load."""
    return replace(kind, shape=replace(kind.shape, centroid=centre))


def centre_of(kind: Kind, plank: Plank, outline: BaseGeometry) -> Vec:
    """The centre of mass of a piece whose outline is changed. Any weight that is set into it stays where it was."""
    before, after = (area.area * np.insert(area.centroid.coords[0], 1, 0.0) for area in (plank.outline, outline))
    return vec((plank.outline.area * np.array(kind.centre_of_mass_mm) + after - before) / outline.area)


def sketched(kind: Kind, plank: Plank, changed: Plank) -> Kind:
    """A changed piece with only its hull and its centre of mass: enough to tell how it stands, and quick to make."""
    rim = shapely.get_coordinates(changed.outline.convex_hull)[:-1]
    half = changed.thickness_mm / 2
    shape = replace(kind.shape, parts=tuple(prisms([rim], 1, -half, half)), skin=None)
    return recentred(replace(kind, shape=shape), centre_of(kind, plank, changed.outline))


@dataclass(frozen=True)
class Miscut(Fields):
    """The worst of cutting every edge too deep or too shallow, with one end of the sole that much shorter."""

    JSON = ("off_mm", "stands", "tip_deg")

    off_mm: float
    stands: bool
    tip_deg: float


def miscut(standing: Stability, plank: Plank) -> Miscut:
    sole_mm = float(np.ptp([x for x, _ in standing.support.area]))
    edge = plank.outline.boundary
    tips = []
    for off_mm in (-MISCUT_MM, MISCUT_MM):
        # The wood that is gained or lost is a thin band along the whole edge.
        band = off_mm * edge.length / plank.outline.area
        rim = plank.outline.convex_hull.buffer(off_mm, join_style="mitre")
        if band <= -1 or rim.is_empty:
            return Miscut(MISCUT_MM, False, 0.0)
        piece = sketched(standing.piece, plank, plank._replace(outline=rim))
        x, y, z = (standing.piece.centre_of_mass_mm + band * np.insert(edge.centroid.coords[0], 1, 0.0)) / (1 + band)
        lean_mm = z * MISCUT_MM / sole_mm if sole_mm >= _LEAST_SOLE_MM else 0.0
        tips += [standing_of(recentred(piece, (x + lean, y, z))).tip_deg for lean in {-lean_mm, lean_mm}]
    return Miscut(MISCUT_MM, min(tips) > 0, min(tips))

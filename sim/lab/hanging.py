"""Where a piece hangs from a level beam that runs through it from front to back.

For each turn of the piece in its own plane, geometry finds where the beam could hold it. The judge then lets go of it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import mapped, polygons
from tada.models.geometry.pose import Array, Pose, Y, Z, about, inverse, rotate, to_degrees, vec
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.sim.lab.balance import flat_hull
from tada.sim.lab.places import OnPiece
from tada.sim.physics import settle
from tada.sim.state.layout import Layout, Placed

MOST_PLACES = 3
_STEP_DEG = 2
_TRIES = 2  # at each place
_APART_MM = 10.0  # two grips that are nearer are one place
_CLEAR_MM = 0.02
_TOUCH_MM = 0.1
_UNSURE_MM = 2.0  # a grip that leaves it further to swing is not worth judging
_SKY_MM = 1e4


@dataclass(frozen=True)
class Hang(OnPiece):
    """`at_mm` is the middle of the beam's top, in the piece's frame."""

    JSON = ("at_mm", "in_drawing", "turn_deg", "in_scene")

    turn_deg: tuple[float, float, float]
    layout: Layout = field(repr=False)  # the piece and the beam

    @property
    def in_scene(self) -> tuple[dict[str, object], ...]:
        """The `pieces` of a scene in which it hangs."""
        tables: list[dict[str, object]] = []
        for piece in self.layout.pieces.values():
            at_mm = [round(value, 2) + 0.0 for value in piece.pose.at]
            turn_deg = [round(value, 2) + 0.0 for value in to_degrees(piece.pose.turn)]
            scenery = {"fixed": True} if piece.fixed else {}
            tables.append({"kind": piece.kind.name, "at_mm": at_mm, "turn_deg": turn_deg, **scenery})
        return tuple(tables)


class _Grip(NamedTuple):
    turn_deg: float
    x: float  # of the middle of the beam's top, from the centre of mass of the turned piece
    z: float
    unsure_mm: float  # how far the piece has still to swing or slide

    def on(self, kind: Kind) -> Array:
        return np.add(kind.centre_of_mass_mm, rotate(about(Y, -self.turn_deg), (self.x, 0.0, self.z)))


def hangs_of(kind: Kind) -> tuple[Hang, ...]:
    """Those from which it hangs lowest come first."""
    found: list[Hang] = []
    tried: list[Array] = []
    for grip in sorted(_grips(kind), key=lambda grip: (round(2 * grip.unsure_mm), -grip.z)):
        at = grip.on(kind)
        if len(tried) == MOST_PLACES * _TRIES or len(found) == MOST_PLACES:
            break
        if sum(math.dist(at, other) < _APART_MM for other in tried) < _TRIES and _is_new(at, found):
            tried.append(at)
            if (hang := _let_go(kind, grip)) and _is_new(np.array(hang.at_mm), found):
                found.append(hang)
    return tuple(sorted(found, key=lambda hang: -math.dist(hang.at_mm, kind.centre_of_mass_mm)))


def _is_new(at: Array, found: list[Hang]) -> bool:
    return all(math.dist(at, hang.at_mm) > _APART_MM for hang in found)


def _grips(kind: Kind) -> Iterator[_Grip]:
    _, width, height = BUILT_IN["beam"].shape.size
    parts = [shapely.get_coordinates(flat_hull((part - kind.centre_of_mass_mm)[:, ::2])) for part in kind.shape.parts]
    view = shapely.union_all([shapely.Polygon(part) for part in parts]).buffer(1e-3, join_style="mitre")
    if not any((hollow.area > width * height / 4) for hollow in polygons(view.convex_hull - view)):
        return
    corners = np.array([(-width / 2, 0), (width / 2, 0), (width / 2, height), (-width / 2, height)])
    owners = np.repeat(np.arange(len(parts)), [4 * len(part) for part in parts])
    window = shapely.box(-width / 2, 0, width / 2, _SKY_MM)  # the beam's top is above the weight, and on its plumb line
    steepest = math.sqrt(kind.friction * BUILT_IN["beam"].friction)
    for turn_deg in range(-180, 180, _STEP_DEG):
        cos = math.cos(math.radians(turn_deg))
        sin = math.sin(math.radians(turn_deg))
        turning = np.array([[cos, -sin], [sin, cos]])
        # Wherever the middle of the beam's top cannot be, since the beam would be in the piece.
        grown = ((np.vstack(parts) @ turning)[:, None] + corners).reshape(-1, 2)
        barred = shapely.union_all(shapely.convex_hull(shapely.linestrings(grown, indices=owners)))
        for x, z, slope in _peaks(window - barred):
            at_side = abs(x) > width / 2 - 1e-6  # no pocket holds it there, so friction must
            if not at_side or slope < steepest:
                top = shapely.LineString([(x - width / 2, z), (x + width / 2, z)]).buffer(_TOUCH_MM)
                touch = top & mapped(view, np.column_stack([turning.T, [0, 0]]))
                if touch and (unsure := max(touch.bounds[0], -touch.bounds[2], 0.0) + 0.5 * at_side) < _UNSURE_MM:
                    yield _Grip(turn_deg, x, z, unsure)


def _peaks(room: BaseGeometry) -> Iterator[tuple[float, float, float]]:
    """The x and z of each corner that is above its neighbours and under something, with the gentler slope from it."""
    for ring in shapely.get_rings(polygons(room)):
        points = shapely.get_coordinates(ring)[:-1]
        ways = np.stack([np.roll(points, side, axis=0) - points for side in (-1, 1)], axis=1)
        slopes = (abs(ways[..., 1]) / np.maximum(abs(ways[..., 0]), 1e-12)).min(axis=1)
        peaks = (ways[..., 1] <= 1e-9).all(axis=1) & (points[:, 1] > 0) & (points[:, 1] < _SKY_MM)
        yield from ((x, z, slope) for x, z, slope in np.column_stack([points, slopes])[peaks].tolist())


def _let_go(kind: Kind, grip: _Grip) -> Hang | None:
    beam = BUILT_IN["beam"]
    height = beam.shape.size[2]
    top = math.ceil(math.hypot(*kind.shape.size)) + 2 * height
    turn = about(Y, grip.turn_deg)
    x, y, z = rotate(turn, kind.centre_of_mass_mm)
    pieces = {
        "beam": Placed(beam, Pose((0.0, 0.0, top - height), about(Z, 90)), fixed=True),
        "prop": Placed(kind, Pose((-grip.x - x, -y, top - grip.z - z + _CLEAR_MM), turn)),
    }
    outcome = settle.foresee(Layout(pieces))
    if not isinstance(outcome, settle.Outcome) or outcome.reading["prop"].on_ground:
        return None
    pose = outcome.reading["prop"].pose
    at = rotate(inverse(pose.turn), vec(np.subtract((0.0, pose.at[1], top), pose.at)))
    lean = rotate(pose.turn, Z)
    turn_deg = (0.0, math.degrees(math.atan2(lean[0], lean[2])), 0.0)
    return Hang(kind, at, turn_deg, Layout({"beam": pieces["beam"], "prop": Placed(kind, pose)}))

"""Ways to make a piece stand steadily. Geometry proposes each, and the judge has the last word."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal, TypeVar

import numpy as np
import shapely
import trimesh
from shapely.geometry.base import BaseGeometry

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say
from tada.models.geometry import shape as shapes
from tada.models.geometry.drawing import lines, polygons
from tada.models.geometry.pose import UPRIGHT, Array, Pose, vec
from tada.models.importing.solids import shape_of_outline
from tada.models.making.checks import LASER
from tada.models.making.plank import Plank
from tada.models.pieces.kind import FRICTION, Kind
from tada.models.pieces.paint import PaintStroke
from tada.sim.lab import balance
from tada.sim.lab.feet import Feet, Recut, toe
from tada.sim.lab.places import OnPiece, spelled
from tada.sim.lab.standing import Stability, centre_of, recentred, sketched, standing_of
from tada.sim.physics import settle
from tada.sim.state.layout import Layout, Placed

STEADY_DEG = 5.0  # the tipping angle that fixes aim for, unless told
_AIMS_DEG = (1.0, 45.0)
STEEL_G_CM3 = 7.85
_SPARE_DEG = 0.1  # so that it is still steady when it has been saved and read again
_PLANKS_MM = (2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 18, 20, 22, 25, 30, 35, 40, 50, 60, 80)
_PINS_MM = (2, 3, 4, 5, 6, 8, 10, 12, 16, 20)
_WALL_MM = LASER.neck_mm + 0.05  # of wood, round a hollow or a pin
_BIT_MM = 1.65  # the radius of a hollow's corners, so that a router can cut it too
_HOLLOW_STEPS = 24
_BASE_MM = 2.0
_BASE_FACETS = 32
_WORTH_DEG = 2.0  # a fix that falls short of steady is still offered if it gains this much

Change = Literal["foot", "leg", "sole", "hollow", "pin", "plank", "base"]
Idea = TypeVar("Idea")


@dataclass(frozen=True)
class Fix(OnPiece):
    """Its `piece` is the changed one, in the frame of the first."""

    JSON = ("what", "change", "tip_deg", "at_mm", "in_drawing", "size_mm", "thickness_mm", "mass_g")

    change: Change
    text: Text = field(repr=False)
    size_mm: float  # how much longer, deeper, wider or thicker
    changed: BaseGeometry = field(repr=False)  # in the front view: what is added, taken away or made of steel
    tip_deg: float = 0.0
    is_steady: bool = False  # it reaches the angle that was aimed for

    @property
    def what(self) -> str:
        return str(self.text)

    @property
    def thickness_mm(self) -> float:
        return self.piece.shape.size[1]

    @property
    def mass_g(self) -> float:
        return self.piece.mass_g


def check_aim(aim_deg: float, name: str) -> None:
    least, most = _AIMS_DEG
    if not least <= aim_deg <= most:
        raise BadInput(say("expected an angle from {least:g}° to {most:g}°", least=least, most=most), place=name)


def fixes_of(standing: Stability, plank: Plank | None, aim_deg: float = STEADY_DEG) -> tuple[Fix, ...]:
    """None for a piece that is steady. Those that make it so come first: changes of outline, from the least."""
    if standing.tip_deg >= aim_deg:
        return ()
    found = []
    for fix in _PlankFixes(standing.piece, plank, aim_deg).fixes() if plank else _base(standing.piece, aim_deg):
        result = standing_of(fix.piece)
        if result.tip_deg >= min(aim_deg, standing.tip_deg + _WORTH_DEG) and _judge_agrees(result, aim_deg):
            found.append(replace(fix, tip_deg=result.tip_deg, is_steady=result.tip_deg >= aim_deg))
    return tuple(sorted(found, key=lambda fix: (not fix.is_steady, _needs_more(fix, standing), fix.changed.area)))


def _needs_more(fix: Fix, standing: Stability) -> int:
    """Beyond cutting another outline: another plank, or steel."""
    return 2 if fix.change == "pin" else int(fix.thickness_mm > standing.size_mm[1] + 1e-6)


def _judge_agrees(standing: Stability, aim_deg: float) -> bool:
    """It stands on a level table, and on one tilted its worst way to within a degree of toppling."""
    way = math.radians(int(np.argmin(standing.tipping.tips_deg)))
    tilt = min(standing.tip_deg, aim_deg) - 1
    gripping = max(FRICTION, (1.5 * math.tan(math.radians(tilt))) ** 2 / FRICTION)  # so that it cannot slide first
    piece = replace(standing.piece, friction=max(standing.piece.friction, gripping))
    pieces = {"prop": Placed(piece, balance.on_table(piece, standing.turn or UPRIGHT))}
    tilts = [(0.0, 0.0)] + [(-tilt * math.sin(way), tilt * math.cos(way))] * (tilt > 0 and not standing.rocking)
    return all(settle.stands(Layout(pieces, tilt_deg)) for tilt_deg in tilts)


def _first_steady(ideas: Sequence[Idea], piece_of: Callable[[Idea], Kind], aim_deg: float) -> Idea | None:
    """Of ideas that go further and further, the first that is steady; or else the last, if it stands."""

    @cache
    def tip_deg(index: int) -> float:
        return standing_of(piece_of(ideas[index])).tip_deg

    first = bisect_left(range(len(ideas)), True, key=lambda index: tip_deg(index) >= aim_deg + _SPARE_DEG)
    return ideas[first] if first < len(ideas) else ideas[-1] if ideas and tip_deg(first - 1) else None


class _PlankFixes:
    """The fixes for a piece that is cut from a plank."""

    def __init__(self, kind: Kind, plank: Plank, aim_deg: float) -> None:
        self._aim_deg = aim_deg
        self._kind = kind
        self._plank = plank
        self._outline = plank.outline
        self._feet = Feet(lambda outline: centre_of(kind, plank, outline)[::2], aim_deg + _SPARE_DEG)

    def fixes(self) -> Iterator[Fix]:
        kind = self._kind
        outline = self._outline
        wide = standing_of(sketched(kind, self._plank, Plank(outline, shapes.MAX_SIZE_MM)))
        if wide.tip_deg < self._aim_deg:
            yield from self._footed()
        else:
            thickness = self._thickness(outline)
            text = say("use a plank {mm:g} mm thick", mm=thickness)
            yield Fix(
                self._made(outline, thickness), kind.centre_of_mass_mm, "plank", text, thickness, shapely.Polygon()
            )
        # Weight does harm the further it is along `lever`: out over the toe that it tips on, and up.
        sides = [side for side, mm in self._feet.lacking(outline).items() if mm > 0]
        lever = np.array([sides[0], math.tan(math.radians(self._aim_deg))] if len(sides) == 1 else [0.0, 1.0])
        pivot = (toe(outline, sides[0]), outline.bounds[1]) if len(sides) == 1 else kind.centre_of_mass_mm[::2]
        yield from self._hollowed(lever / np.linalg.norm(lever), np.array(pivot))
        yield from self._pinned(lever)

    def _footed(self) -> Iterator[Fix]:
        feet = self._feet
        outline = self._outline
        result, toes = feet.lengthened(outline)
        if toes:
            longest = max(toes.values(), key=lambda change: change.size_mm)
            yield self._cut("foot", self._toes_text(toes), result, longest.at, longest.size_mm)
        if (leg := feet.grounded(outline)) and max(feet.lacking(leg.outline).values()) <= 0:
            text = say(
                "lengthen the leg at {at} by {mm:.1f} mm, down to the floor", at=self._at(leg.at), mm=leg.size_mm
            )
            yield self._cut("leg", text, *leg)
        if sole := feet.trimmed(outline):
            yield self._cut("sole", say("saw {mm:g} mm off its bottom, for a flat sole", mm=sole.size_mm), *sole)

    def _toes_text(self, toes: dict[int, Recut]) -> Text:
        if len(toes) == 2:
            left = toes[-1].size_mm
            right = toes[1].size_mm
            return say(
                "lengthen its foot by {left:.1f} mm to the left and {right:.1f} mm to the right", left=left, right=right
            )
        ((side, (_, at, mm)),) = toes.items()
        if side < 0:
            return say("lengthen the foot at {at} by {mm:.1f} mm to the left", at=self._at(at), mm=mm)
        return say("lengthen the foot at {at} by {mm:.1f} mm to the right", at=self._at(at), mm=mm)

    def _hollowed(self, lever: Array, pivot: Array) -> Iterator[Fix]:
        core = self._outline.buffer(-_WALL_MM - _BIT_MM)
        if core.is_empty:
            return
        across = lever[::-1] * [1e4, -1e4]
        furthest = float(((shapely.get_coordinates(core) - pivot) @ lever).max())

        def hollows() -> Iterator[BaseGeometry]:
            for reach in np.linspace(furthest, _BIT_MM, _HOLLOW_STEPS + 1)[1:] if furthest > _BIT_MM else ():
                edge = pivot + reach * lever
                yield (core & shapely.Polygon([edge - across, edge + across, edge + 1e4 * lever])).buffer(_BIT_MM)

        thickness = self._plank.thickness_mm

        def hollowed(area: BaseGeometry) -> Kind:
            return sketched(self._kind, self._plank, Plank(self._outline - area, thickness))

        if hollow := _first_steady(list(hollows()), hollowed, self._aim_deg):
            x, z = max(polygons(hollow), key=lambda part: part.area).representative_point().coords[0]
            text = say(
                "hollow out {area:.0f} mm² round {at}, leaving walls of 2 mm", area=hollow.area, at=self._at((x, z))
            )
            piece = self._made(self._outline - hollow, thickness)
            yield Fix(piece, (x, 0.0, z), "hollow", text, 2 * float(shapely.minimum_bounding_radius(hollow)), hollow)

    def _pinned(self, lever: Array) -> Iterator[Fix]:
        kind = self._kind

        def pins() -> Iterator[Fix]:
            for mm in _PINS_MM:
                room = shapely.get_coordinates(self._outline.buffer(-_WALL_MM - mm / 2))
                if not len(room):
                    return
                # Of places that are as good, the nearest to the plumb line.
                x, z = room[(room @ lever + 1e-3 * abs(room[:, 0] - kind.centre_of_mass_mm[0])).argmin()].tolist()
                if not lever[0]:
                    x, z = self._under_weight(mm) or (x, z)
                added_g = math.pi * mm**2 / 4 * self._plank.thickness_mm * (STEEL_G_CM3 - kind.density_g_cm3) / 1000
                centre = np.average([kind.centre_of_mass_mm, (x, 0, z)], axis=0, weights=[kind.mass_g, added_g])
                piece = replace(
                    recentred(kind, vec(centre)),
                    density_g_cm3=kind.density_g_cm3 * (1 + added_g / kind.mass_g),
                    paint=(*kind.paint, PaintStroke(colour="#8e99a4", disc=(x, z, mm / 2))),
                )
                text = say("set a steel pin of {mm:g} mm through it at {at}", mm=mm, at=self._at((x, z)))
                yield Fix(piece, (x, 0.0, z), "pin", text, float(mm), shapely.Point(x, z).buffer(mm / 2))

        is_light = kind.density_g_cm3 < STEEL_G_CM3 / 2
        if is_light and (best := _first_steady(list(pins()), lambda fix: fix.piece, self._aim_deg)):
            yield best

    def _under_weight(self, pin_mm: float) -> tuple[float, float] | None:
        """The lowest place for a pin on the plumb line."""
        x = self._kind.centre_of_mass_mm[0]
        room = self._outline.buffer(-_WALL_MM - pin_mm / 2) & shapely.LineString([(x, -1e4), (x, 1e4)])
        return None if room.is_empty else (x, room.bounds[1])

    def _at(self, point: tuple[float, float]) -> str:
        return spelled(self._kind, (point[0], 0.0, point[1]))

    def _thickness(self, outline: BaseGeometry) -> float:
        """The piece's own, or else the thinnest usual plank on which it is steady to the front and rear."""
        _, y, z = centre_of(self._kind, self._plank, outline)
        least = 2 * ((z - outline.bounds[1]) * math.tan(math.radians(self._aim_deg)) + abs(y)) + 0.01
        thicker = (mm for mm in (self._plank.thickness_mm, *_PLANKS_MM) if mm >= least)
        return float(next(thicker, math.ceil(least)))

    def _cut(self, change: Change, text: Text, outline: BaseGeometry, at: tuple[float, float], size_mm: float) -> Fix:
        thickness = self._thickness(outline)
        if thickness > self._plank.thickness_mm:
            text = say("{first}, and use a plank {mm:g} mm thick", first=text, mm=thickness)
        changed = shapely.MultiPolygon([part for part in polygons(outline ^ self._outline) if part.area > 1e-3])
        return Fix(self._made(outline, thickness), (at[0], 0.0, at[1]), change, text, size_mm, changed)

    def _made(self, outline: BaseGeometry, thickness_mm: float) -> Kind:
        kind = self._kind
        outline = shapely.MultiPolygon(polygons(shapely.set_precision(outline, 1e-6).simplify(1e-5)))
        drawing = kind.shape.drawing
        engraving = shapely.MultiLineString(lines(kind.engraving & outline))
        shape = replace(
            shape_of_outline(outline, thickness_mm, remember=False),
            centroid=centre_of(kind, self._plank, outline),
            drawing=drawing and replace(drawing, outline=outline, engraving=engraving),
        )
        return replace(kind, shape=shape, imported=None)


def _base(kind: Kind, aim_deg: float) -> Iterator[Fix]:
    """Any other piece can be stood on a disc, under its centre of mass and wide enough to reach its feet."""
    shape = kind.shape
    (x, y, z) = kind.centre_of_mass_mm
    floor = float(shape.bounds[0, 2])
    feet = np.array(balance.support(kind, Pose((0.0, 0.0, 0.0))).area)
    slope = math.tan(math.radians(aim_deg + _SPARE_DEG))
    reach = max((z - floor + _BASE_MM) * slope, *np.hypot(*(feet - [x, y]).T) + 2)
    if (across := math.ceil(2 * reach)) > shapes.MAX_SIZE_MM:
        return
    disc = shapes.turned([(across / 2, 0), (across / 2, _BASE_MM)], _BASE_FACETS)
    by = np.array([x, y, floor - _BASE_MM])
    apart = np.array(disc.centroid) + by - shape.centroid
    volume = shape.volume + disc.volume
    spread = shape.volume * disc.volume / volume * (apart @ apart * np.eye(3) - np.outer(apart, apart))
    plate = trimesh.Trimesh(disc.mesh.vertices * [1, 1, 1.005] + by, disc.mesh.faces)  # a hair into its feet
    both = shapes.Shape(
        trimesh.boolean.union([shape.mesh, plate], "manifold", check_volume=False),
        (*shape.parts, disc.corners + by),
        volume,
        vec(shape.centroid + apart * disc.volume / volume),
        shape.inertia + disc.inertia + spread,
    )
    text = say("stand it on a round base {across:g} mm across and {mm:g} mm thick", across=across, mm=_BASE_MM)
    changed = shapely.box(x - across / 2, floor - _BASE_MM, x + across / 2, floor)
    yield Fix(replace(kind, shape=both, imported=None), (x, y, floor), "base", text, float(across), changed)

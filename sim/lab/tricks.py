"""What a prop is good for in an act: where an acrobat can stand on it, and what else it can carry."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import distance_transform_edt

from tada.models.geometry.pose import UPRIGHT, Pose, Z, about, rotate
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.sim.lab.fields import Fields
from tada.sim.lab.trial import sloppily
from tada.sim.physics import placing, settle
from tada.sim.physics.constants import REST_MM
from tada.sim.physics.rebuild import Plan, plan_of
from tada.sim.physics.statics import Statics
from tada.sim.physics.world import World
from tada.sim.state.layout import Layout, Placed

ERROR_MM = 2.0  # of the hand that tries each trick: that of a player in a hurry
ACROBAT = "yellow"
RIDERS = (ACROBAT, "beam", "balloon", "barrel", "horse", "elephant")
_CELLS = 200
_MOST_ACROSS = 31
_BEYOND_MM = 2.0
_LOPSIDED_MM = 0.01
_ALONG = 0.1  # a prop that starts to move by this share of what its rider does is going over with it

Spot = tuple[float, float]
# What becomes of an acrobat that is lowered at a spot.
STANDS = "o"
FALLS = "x"
TOPPLES = "!"
MISSES = "."


@dataclass(frozen=True)
class Footing(Fields):
    """A map of the prop from above. Each row is one y, with a letter for each x."""

    JSON = ("x_mm", "y_mm", "rows", "area_mm2", "best_mm")

    x_mm: tuple[float, ...]
    y_mm: tuple[float, ...]
    rows: tuple[str, ...]

    @property
    def cell_mm(self) -> Spot:
        return self.x_mm[1] - self.x_mm[0], self.y_mm[1] - self.y_mm[0]

    @property
    def area_mm2(self) -> float:
        return "".join(self.rows).count(STANDS) * self.cell_mm[0] * self.cell_mm[1]

    @property
    def best_mm(self) -> Spot | None:
        cell = roomiest([[letter == STANDS for letter in row] for row in self.rows], self.cell_mm)
        return cell and (self.x_mm[cell[1]], self.y_mm[cell[0]])


def roomiest(stands: Sequence[Sequence[bool]], cell_mm: Spot) -> tuple[int, int] | None:
    """The row and column of the cell that is furthest from any failure; of equals, the most central."""
    if not np.any(stands):
        return None
    room = np.asarray(distance_transform_edt(np.pad(np.array(stands), 1), sampling=cell_mm[::-1]))[1:-1, 1:-1]
    cells = np.argwhere(room > room.max() - 1e-6)
    row, column = cells[np.square(cells - cells.mean(axis=0)).sum(axis=1).argmin()]
    return int(row), int(column)


def grid(kind: Kind) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """An odd number of nearly square cells each way, so that the middle is tried."""
    low, high = kind.shape.bounds[:, :2] + [[-_BEYOND_MM], [_BEYOND_MM]]
    counts = np.clip(np.sqrt(_CELLS / (high - low).prod()) * (high - low), 5, _MOST_ACROSS).astype(int) | 1
    x, y = (np.linspace(low[axis], high[axis], 2 * counts[axis] + 1)[1::2].round(3) + 0.0 for axis in (0, 1))
    return tuple(x.tolist()), tuple(y.tolist())


def _stacks(base: Kind, rider: Kind, spots: Iterable[Spot], turn_deg: float = 0.0) -> list[Layout | None]:
    """The rider with its centre of mass over each spot of the base, or `None` where it would reach the floor first."""
    turn = about(Z, turn_deg)
    x, y, _ = rotate(turn, rider.centre_of_mass_mm)
    with World() as world:
        bottom = Placed(base, placing.lower(world, "base", base, Pose((0.0, 0.0, 0.0), UPRIGHT)).pose)
        high = Pose((-x, -y, base.shape.size[2] + 1 - rider.shape.bounds[0, 2]), turn)
        world.add("rider", rider, high)
        tops = [placing.landing(world, "rider", high.shifted(*spot)) for spot in spots]
    return [Layout({"base": bottom, "rider": Placed(rider, top.pose)}) if top.on else None for top in tops]


def footing_at(kind: Kind, spots: Sequence[Spot]) -> str:
    """A letter for each spot."""
    return "".join(_letter(layout) if layout else MISSES for layout in _stacks(kind, BUILT_IN[ACROBAT], spots))


def _letter(layout: Layout) -> str:
    statics = Statics(layout)
    if statics.stands is not False and isinstance(outcome := settle.foresee(layout), settle.Outcome):
        return MISSES if outcome.reading["rider"].on_ground else STANDS
    base_mm, rider_mm = statics.moved_mm()
    return TOPPLES if base_mm > _ALONG * rider_mm + REST_MM else FALLS


def best_spot(base: Kind, rider: Kind, spots: Sequence[Spot], turn_deg: float, quietly: bool) -> Spot | None:
    """Of evenly spaced spots, the middle of the longest run on which the rider stands; `quietly`, by statics alone."""
    layouts = _stacks(base, rider, spots, turn_deg)
    stood = [bool(each and (Statics(each).stands if quietly else settle.stands(each))) for each in layouts]
    cell = roomiest([stood], (1, len(spots)))
    return cell and spots[cell[1]]


def trick(base: Kind, rider: Kind, spot: Spot, turn_deg: float = 0.0) -> Plan | None:
    (layout,) = _stacks(base, rider, [spot], turn_deg)
    return plan_of(layout) if layout else None


def attempt(plan: Plan | None, error_mm: float, seed: int, number: int) -> bool:
    """Whether a trick stands."""
    if plan is None:
        return False
    built = sloppily(plan, error_mm, seed, number)
    return not built.missed and settle.stands(built.layout)


def turns_deg(base: Kind, rider: Kind) -> list[float]:
    """The turns about z that make a different trick: straight, crosswise, and facing the other way."""
    lopsided = all(abs(kind.centre_of_mass_mm[0]) > _LOPSIDED_MM for kind in (base, rider))
    return [0.0] + [90.0] * (rider.role != "barrel") + [180.0] * lopsided


def is_alike_front_and_back(kind: Kind) -> bool:
    return kind.shape.exact_outline is not None and abs(kind.centre_of_mass_mm[1]) < _LOPSIDED_MM

"""What a prop is good for in an act: where an acrobat can stand on it, and what else it can carry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import distance_transform_edt

from tada.models.geometry.pose import UPRIGHT, Pose, Z, about, rotate
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.sim.lab.fields import Fields
from tada.sim.lab.trial import sloppily
from tada.sim.physics import placing, settle
from tada.sim.physics.constants import SEATING_MM
from tada.sim.physics.rebuild import Plan, plan_of
from tada.sim.physics.world import World
from tada.sim.state.layout import Layout, Placed

ERROR_MM = 2.0  # of the hand that tries each trick: that of a player in a hurry
ACROBAT = "yellow"
RIDERS = (ACROBAT, "beam", "balloon", "barrel", "horse", "elephant")
TURNS_DEG = (0.0, 90.0, 45.0, 180.0)  # of the upper piece, about z. Each is tried until one is easy
EASY = 0.9  # the share of tries in which an easy trick stands
_CELLS = 200
_MOST_ACROSS = 31
_BEYOND_MM = 2.0

Spot = tuple[float, float]
# What becomes of an acrobat that is lowered at a spot.
STANDS, FALLS, TOPPLES, MISSES = "o", "x", "!", "."


@dataclass(frozen=True)
class Footing(Fields):
    """A map of the prop from above. Each row is one y, with a letter for each x."""

    JSON = ("x_mm", "y_mm", "rows", "area_mm2", "best_mm")

    x_mm: tuple[float, ...]
    y_mm: tuple[float, ...]
    rows: tuple[str, ...]

    @classmethod
    def of(cls, kind: Kind, letters: Sequence[str]) -> Footing:
        x, y = _grid(kind)
        return cls(x, y, tuple("".join(letters[row * len(x) : (row + 1) * len(x)]) for row in range(len(y))))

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


def _grid(kind: Kind) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """An odd number of nearly square cells each way, so that the middle is tried."""
    low, high = kind.shape.bounds[:, :2] + [[-_BEYOND_MM], [_BEYOND_MM]]
    counts = np.clip(np.sqrt(_CELLS / (high - low).prod()) * (high - low), 5, _MOST_ACROSS).astype(int) | 1
    x, y = (np.linspace(low[axis], high[axis], 2 * counts[axis] + 1)[1::2].round(3) + 0.0 for axis in (0, 1))
    return tuple(x.tolist()), tuple(y.tolist())


def spots(kind: Kind) -> Iterator[Spot]:
    across, deep = _grid(kind)
    return ((x, y) for y in deep for x in across)


def _stack(base: Kind, rider: Kind, spot: Spot, turn_deg: float = 0.0) -> Layout | None:
    """The rider with its centre of mass over a spot of the base, or `None` if it would reach the floor first."""
    turn = about(Z, turn_deg)
    x, y, _ = rotate(turn, rider.centre_of_mass_mm)
    with World() as world:
        bottom = placing.lower(world, "base", base, Pose((0.0, 0.0, 0.0), UPRIGHT))
        top = placing.lower(world, "rider", rider, Pose((spot[0] - x, spot[1] - y, 0.0), turn))
    return Layout({"base": Placed(base, bottom.pose), "rider": Placed(rider, top.pose)}) if top.on else None


def footing_at(kind: Kind, spot: Spot) -> str:
    layout = _stack(kind, BUILT_IN[ACROBAT], spot)
    if layout is None:
        return MISSES
    outcome = settle.settle(layout)
    if outcome.stable:
        return MISSES if outcome.reading["rider"].on_ground else STANDS
    return TOPPLES if outcome.moved_mm["base"] > 3 * SEATING_MM else FALLS


def carries(base: Kind, rider: Kind, spot: Spot, turn_deg: float = 0.0) -> bool:
    layout = _stack(base, rider, spot, turn_deg)
    return layout is not None and settle.stands(layout)


def trick(base: Kind, rider: Kind, spot: Spot, turn_deg: float = 0.0) -> Plan | None:
    layout = _stack(base, rider, spot, turn_deg)
    return plan_of(layout) if layout else None


def attempt(plan: Plan | None, error_mm: float, seed: int, number: int) -> bool:
    """Whether a trick stands."""
    if plan is None:
        return False
    built = sloppily(plan, error_mm, seed, number)
    return not built.missed and settle.stands(built.layout)


def is_lopsided(kind: Kind) -> bool:
    """Whether facing the other way could make a difference."""
    return abs(kind.centre_of_mass_mm[0]) > 0.01

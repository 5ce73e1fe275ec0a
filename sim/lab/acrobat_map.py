"""Where on a prop an acrobat can stand."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import distance_transform_edt

from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.sim.lab.fields import Fields
from tada.sim.lab.stacking import Spot, stacked
from tada.sim.physics import settle
from tada.sim.physics.constants import REST_MM
from tada.sim.physics.statics import Statics
from tada.sim.state.layout import Layout

ACROBAT = "yellow"
_CELLS = 200
_MOST_ACROSS = 31
_BEYOND_MM = 2.0
_OFF_CENTRE_MM = 0.01
_ALONG = 0.1  # a prop that starts to move by this share of what its rider does is going over with it

# What becomes of an acrobat that is lowered at a spot.
STANDS = "o"
FALLS = "x"
TOPPLES = "!"
MISSES = "."


@dataclass(frozen=True)
class AcrobatMap(Fields):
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
        cell = _roomiest([[letter == STANDS for letter in row] for row in self.rows], self.cell_mm)
        return cell and (self.x_mm[cell[1]], self.y_mm[cell[0]])


def _roomiest(stands: Sequence[Sequence[bool]], cell_mm: Spot) -> tuple[int, int] | None:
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


def map_of(kind: Kind) -> AcrobatMap:
    across, deep = _grid(kind)
    is_symmetric = kind.shape.exact_outline is not None and abs(kind.centre_of_mass_mm[1]) < _OFF_CENTRE_MM
    rows = [letters_at(kind, [(x, y) for x in across]) for y in (deep[: len(deep) // 2 + 1] if is_symmetric else deep)]
    mirrored = rows[: len(deep) - len(rows)][::-1]
    return AcrobatMap(across, deep, (*rows, *mirrored))


def letters_at(kind: Kind, spots: Sequence[Spot]) -> str:
    """A letter for each spot."""
    return "".join(_letter(layout) if layout else MISSES for layout in stacked(kind, BUILT_IN[ACROBAT], spots))


def _letter(layout: Layout) -> str:
    statics = Statics(layout)
    if statics.stands is not False and isinstance(outcome := settle.foresee(layout), settle.Outcome):
        return MISSES if outcome.reading["upper"].on_ground else STANDS
    base_mm, rider_mm = statics.moved_mm()
    return TOPPLES if base_mm > _ALONG * rider_mm + REST_MM else FALLS

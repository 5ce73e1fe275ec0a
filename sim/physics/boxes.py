"""An upright box round each piece of a world, and finding those that are near a place."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from tada.models.geometry.pose import Vec
from tada.sim.physics.bodies import EngineBody
from tada.sim.physics.constants import MM_PER_UNIT
from tada.sim.physics.engine import bullet

Box = tuple[Vec, Vec]  # the least and the greatest corner


class BoxIndex:
    """Boxes are asked of the engine only when they are needed, and are kept until their pieces move."""

    def __init__(self, client: int, bodies: Mapping[str, EngineBody]) -> None:
        self._client = client
        self._bodies = bodies
        self._boxes: dict[str, Box] = {}
        self._names: list[str] = []  # in the order of `_table`
        self._rows: dict[str, int] = {}
        self._table = np.zeros((0, 2, 3))
        self._stale: set[str] = set()  # rows of the table

    def moved(self, name: str) -> None:
        """Call when a piece has been moved or added."""
        self._boxes.pop(name, None)
        self._stale.add(name)
        if name not in self._rows:
            self._rows[name] = len(self._names)
            self._names.append(name)

    def reset(self) -> None:
        """Call when all may have moved, or one has been removed."""
        self._boxes.clear()
        self._stale = set(self._bodies)
        if len(self._names) != len(self._bodies):
            self._names = list(self._bodies)
            self._rows = {name: row for row, name in enumerate(self._names)}

    def box(self, name: str) -> Box:
        if name not in self._boxes:
            (x, y, z), (p, q, r) = bullet.getAABB(self._bodies[name].number, -1, self._client)
            low = (x * MM_PER_UNIT, y * MM_PER_UNIT, z * MM_PER_UNIT)
            self._boxes[name] = low, (p * MM_PER_UNIT, q * MM_PER_UNIT, r * MM_PER_UNIT)
        return self._boxes[name]

    def near(self, box: Box, within_mm: float = 0.0) -> list[str]:
        """The pieces whose boxes are so near to this one, in the order in which they were added."""
        if len(self._table) < len(self._names):
            self._table = np.resize(self._table, (2 * len(self._names), 2, 3))
        for name in self._stale:
            self._table[self._rows[name]] = self.box(name)
        self._stale.clear()
        table = self._table[: len(self._names)]
        meets = (table[:, 0] - within_mm < box[1]) & (table[:, 1] + within_mm > box[0])
        return [self._names[row] for row in np.flatnonzero(meets.all(axis=1)).tolist()]


def boxes_meet(one: Box, other: Box, within_mm: float = 0.0) -> bool:
    low, high = one
    least, most = other
    return all(least[i] < high[i] + within_mm and low[i] < most[i] + within_mm for i in range(3))

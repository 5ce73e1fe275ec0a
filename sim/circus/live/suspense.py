"""How near a live act is to falling."""

from __future__ import annotations

import math
from collections.abc import Mapping

from tada.models.pieces.kind import Kind
from tada.sim.circus.scoring.structure import Structure
from tada.sim.physics.margin import peril
from tada.sim.state.layout import Layout, Placed, Surroundings

_SAME_MM = 0.2
_SAME_TURN = 0.005


class Suspense:
    """Statics takes some milliseconds, so it is asked only when the act has come to rest in a new way."""

    def __init__(self, owned: Mapping[str, Kind], surroundings: Surroundings) -> None:
        self._owned = owned
        self._surroundings = surroundings
        self._act: dict[str, Placed] = {}
        self._peril = 0.0

    def of(self, structure: Structure) -> float:
        """From 0 to 1, in tenths."""
        act = {name: Placed(self._owned[name], structure.pieces[name].pose) for name in structure.stacked}
        if act.keys() != self._act.keys() or not all(_same(act[name], self._act[name]) for name in act):
            self._act = act
            self._peril = round(peril(Layout(act, surroundings=self._surroundings)), 1) if act else 0.0
        return self._peril


def _same(one: Placed, other: Placed) -> bool:
    return math.dist(one.pose.at, other.pose.at) < _SAME_MM and math.dist(one.pose.turn, other.pose.turn) < _SAME_TURN

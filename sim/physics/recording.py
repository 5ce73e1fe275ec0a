"""Recording where every piece is at every tick. This always simulates, with every piece awake."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from tada.models.base.text import Text, say
from tada.models.geometry.pose import Array
from tada.sim.physics import constants as k
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.physics.simulation import Simulation
from tada.sim.physics.statics import Statics
from tada.sim.physics.substeps import fineness_for
from tada.sim.state.layout import Layout


@dataclass(frozen=True)
class Recording:
    """Each array has a row for each time. Once a piece has left the table, its rows are NaN."""

    time_s: Array
    centre_mm: Mapping[str, Array]  # of mass, in the table's frame
    turn: Mapping[str, Array]  # quaternions: w, x, y, z
    warnings: tuple[Text, ...] = ()


def record(layout: Layout, more_s: float = 0.0, *, to_rest: bool = True) -> Recording:
    """From time 0, `to_rest` or until the judge would stop waiting, and then for `more_s`."""
    statics = Statics(layout)
    first = fineness_for(layout)
    for fineness in (first, first * k.FINE, k.FINEST):
        rows, fell = _rows(statics, fineness, round(more_s * k.TICKS_PER_S), to_rest)
        if not (fell and statics.stands):
            break
    doubt = say("the recorded fall is an error of the simulation, whose contacts are too soft for this scene")
    return Recording(
        np.arange(len(rows)) / k.TICKS_PER_S,
        {name: rows[:, i, :3] for i, name in enumerate(layout.pieces)},
        {name: rows[:, i, [6, 3, 4, 5]] for i, name in enumerate(layout.pieces)},
        (doubt,) if fell and statics.stands else (),
    )


def _rows(statics: Statics, fineness: int, more_ticks: int, to_rest: bool) -> tuple[Array, bool]:
    """For each tick and piece, its centre and its turn; and whether any piece left its seat."""
    pieces = statics.layout.pieces
    rows = []

    def note() -> None:
        rows.append(row := np.full((len(pieces), 7), np.nan))
        for i, (name, piece) in enumerate(pieces.items()):
            if pose := run.monitor.poses.get(name):
                row[i] = (*pose.point(piece.kind.centre_of_mass_mm), *pose.turn)

    with Simulation(statics, fineness, sleep=False) as run:
        note()
        while to_rest and not run.over:
            run.tick()
            note()
        for _ in range(more_ticks):
            run.tick()
            note()
    moved = (moved_mm(pieces[name].kind, pieces[name].pose, pose) for name, pose in run.monitor.poses.items())
    return np.array(rows), bool(run.monitor.fallen) or max(moved, default=0.0) > statics.layout.surroundings.seating_mm

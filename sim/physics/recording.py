"""Recording where every piece is at every tick. This always simulates, with every piece awake."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from tada.models.base.text import Text, say
from tada.models.geometry.pose import Array
from tada.sim.physics import constants as k
from tada.sim.physics.handover import handed_over, stepped_poses
from tada.sim.physics.holding import Poses, going_on, run_awake, until_rest
from tada.sim.physics.seating import Seating, seating_of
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

    def run(simulation: Simulation) -> list[Poses]:
        start = dict(simulation.monitor.poses)
        return [start, *(until_rest(simulation) if to_rest else ()), *going_on(simulation, more_s)]

    ticks, really_stands = run_awake(layout, run)
    warnings: tuple[Text, ...] = ()
    if really_stands is not None:
        seating = seating_of(Statics(layout))
        if seating.stable == really_stands:
            ticks = _stepped_run(layout, seating, more_s, to_rest=to_rest)
            warnings = (say("the engine's contacts are too soft for this scene, so it was recorded with exact ones"),)
        else:
            warnings = (say("the recording goes against the verdict, by an error of the simulation"),)
    rows = _rows(layout, ticks)
    return Recording(
        np.arange(len(rows)) / k.TICKS_PER_S,
        {name: rows[:, i, :3] for i, name in enumerate(layout.pieces)},
        {name: rows[:, i, [6, 3, 4, 5]] for i, name in enumerate(layout.pieces)},
        warnings,
    )


def _stepped_run(layout: Layout, seating: Seating, more_s: float, *, to_rest: bool) -> list[Poses]:
    """The same by time stepping, until the pieces rest or the engine can take their fall over."""
    ticks: list[Poses] = [{name: piece.pose for name, piece in layout.pieces.items()}, *stepped_poses(layout, seating)]
    if seating.end.ending == "falls":
        with Simulation(Statics(handed_over(layout, seating)), fineness_for(layout), sleep=False) as simulation:
            ticks += [*(until_rest(simulation) if to_rest else ()), *going_on(simulation, more_s)]
    else:
        ticks += repeat(ticks[-1], round(more_s * k.TICKS_PER_S))
    return ticks if to_rest else ticks[: round(more_s * k.TICKS_PER_S) + 1]


def _rows(layout: Layout, ticks: Iterable[Poses]) -> Array:
    """For each tick and piece, its centre and its turn."""
    rows: list[Array] = []
    last = None
    for poses in ticks:
        rows.append(rows[-1] if poses is last else _row(layout, poses))
        last = poses
    return np.array(rows)


def _row(layout: Layout, poses: Poses) -> Array:
    row = np.full((len(layout.pieces), 7), np.nan)
    for index, (name, piece) in enumerate(layout.pieces.items()):
        if pose := poses.get(name):
            row[index] = (*pose.point(piece.kind.centre_of_mass_mm), *pose.turn)
    return row

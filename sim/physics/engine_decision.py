"""What the engine makes of a layout."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import replace

from tada.models.base.text import Text, say
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.budget import OutOfTime
from tada.sim.physics.decision import Decision, out_of_time
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.physics.seating import seating_of
from tada.sim.physics.simulation import Simulation
from tada.sim.physics.statics import Statics
from tada.sim.physics.substeps import fineness_for


def engine_decision(statics: Statics, worlds: ExitStack, *, may_stand: bool) -> Decision:
    """If there is reason to think that the pieces `may_stand`, a fall gets a second look, with finer steps."""
    usual = fineness_for(statics.layout)
    for fineness in (usual, usual * k.FINE) if may_stand else (usual,):
        simulation = worlds.enter_context(Simulation(statics, fineness))
        try:
            has_gone = simulation.until_known()
        except OutOfTime:
            return _guess(statics, simulation, out_of_time(statics.budget))
        if not (has_gone or simulation.settled):
            seconds = statics.layout.surroundings.settle_s
            return _guess(statics, simulation, say("it was still moving after {seconds:g} s", seconds=seconds))
        if not has_gone:
            return _at_rest(statics, simulation)
    return Decision(False, simulation.faller, "simulation", statics, None, simulation)


def _guess(statics: Statics, simulation: Simulation, why: Text) -> Decision:
    """It stands, unless a piece is out of its seat by now."""
    faller = simulation.furthest_gone()
    return Decision(faller is None, faller, "simulation", statics, None, simulation).doubted(why)


def furthest_at_rest(simulation: Simulation) -> tuple[float, str]:
    """The piece that rests furthest from its place, and how far."""
    poses = simulation.rest.poses() if simulation.rest else simulation.poses()
    return max(
        (moved_mm(piece.kind, piece.pose, poses[name]), name) for name, piece in simulation.layout.pieces.items()
    )


def _at_rest(statics: Statics, simulation: Simulation) -> Decision:
    mm, furthest = furthest_at_rest(simulation)
    seating_mm = statics.layout.surroundings.seating_mm
    decision = Decision(True, None, "simulation", statics, simulation.rest, simulation)
    last = simulation.last_look
    if mm > seating_mm:
        return replace(decision, stable=False, faller=simulation.faller or furthest)
    if last.stands is False and not seating_of(last).stable:  # shorter strides may yet find them a balance
        return replace(decision, stable=False, faller=last.faller, method="statics")
    if last.path.ending in ("rests", "falls", "unknown") or _is_all_but_seated(last):
        return decision
    warning = say("it stood in the simulation, but its balance is not steady: the least touch may move it")
    return replace(decision, warnings=(warning,))


def _is_all_but_seated(statics: Statics) -> bool:
    return statics.path.ending == "knocks" and max(statics.moved_mm()) < t.KNOCK_MM

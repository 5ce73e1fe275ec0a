"""What the engine makes of a layout, and how far that can be trusted by itself."""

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


def unless_near_limit(decision: Decision, simulation: Simulation, error_mm: float) -> Decision:
    """Its last distance may be out by `error_mm`, and by more if it fell back: it then lands where knocks put it."""
    mm, piece = furthest_at_rest(simulation)
    fell_back_mm = max(0.0, simulation.furthest_mm - mm) if simulation.layout.motion and mm > k.REACH_MM else 0.0
    if abs(mm - simulation.layout.surroundings.seating_mm) >= error_mm + t.RETURN_ERROR * fell_back_mm:
        return decision
    why = say("{piece} moved {mm:.2f} mm, which is too near the seating limit to tell", piece=piece, mm=mm)
    return decision.doubted(why)


def _at_rest(statics: Statics, simulation: Simulation) -> Decision:
    mm, furthest = furthest_at_rest(simulation)
    seating_mm = statics.layout.surroundings.seating_mm
    decision = Decision(True, None, "simulation", statics, simulation.rest, simulation)
    last = simulation.last_look
    if mm > seating_mm:
        decision = replace(decision, stable=False, faller=simulation.faller or furthest)
    elif last.stands is False and not _is_caught(last):
        return replace(decision, stable=False, faller=last.faller, method="statics")
    elif last.path.ending not in ("rests", "falls", "unknown") and not _is_all_but_seated(last):
        warning = say("it stood in the simulation, but its balance is not steady: the least touch may move it")
        decision = replace(decision, warnings=(warning,))
    return unless_near_limit(decision, simulation, t.DISTANCE_ERROR * seating_mm if statics.layout.motion else 0.0)


def _is_caught(statics: Statics) -> bool:
    """Of pieces that statics has fall: whether time stepping, whose strides are shorter, finds them a balance."""
    seating = seating_of(statics)
    return seating is not None and seating.stable is True


def _is_all_but_seated(statics: Statics) -> bool:
    return statics.path.ending == "knocks" and max(statics.moved_mm()) < t.KNOCK_MM

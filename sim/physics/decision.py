"""The one verdict: whether a layout stays when everything is let go, and whether that is sure.

Statics decides what it can, and its word stands against the simulation's, whose contacts are slightly soft. The rest is
simulated. What neither can tell is a guess, and is marked as one.
"""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Literal

from tada.models.base.text import Text, say
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.budget import Budget, OutOfTime
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.physics.simulation import Simulation
from tada.sim.physics.statics import Statics
from tada.sim.physics.substeps import fineness_for

Method = Literal["statics", "simulation"]


@dataclass(frozen=True)
class Decision:
    stable: bool  # only the best guess, unless it is `sure`
    faller: str | None
    method: Method
    statics: Statics = field(repr=False)  # of the layout as it was given
    simulation: Simulation | None = field(default=None, repr=False)
    warnings: tuple[Text, ...] = ()
    sure: bool = True

    @property
    def rest(self) -> Statics | None:
        """The statics whose path ends where the pieces come to rest, if that is known."""
        if self.simulation:
            return self.simulation.rest
        return self.statics if self.sure and self.statics.comes_to_rest else None


def out_of_time(budget: Budget) -> Text:
    return say("the budget of {seconds:g} s of processor time ran out", seconds=budget.seconds)


def decision_of(statics: Statics, worlds: ExitStack) -> Decision:
    """With no more work than it takes. The simulation's world stays open in `worlds`, so that a tumble can go on."""
    simulation = None
    try:
        if statics.is_on_edge:
            warning = say("it is on the very edge of balance: the least error decides whether it stands")
            return Decision(False, statics.faller, "statics", statics, None, (warning,), sure=False)
        if statics.stands is not None:
            return Decision(statics.stands, None if statics.stands else statics.faller, "statics", statics)
        usual = fineness_for(statics.layout)
        for fineness in (usual, usual * k.FINE):
            simulation = worlds.enter_context(Simulation(statics, fineness))
            if not simulation.until_known():
                return _at_rest(statics, simulation) if simulation.settled else _unsettled(statics, simulation)
            if not _needs_second_look(statics, simulation):
                break
    except OutOfTime:
        return _guess(statics, simulation, out_of_time(statics.budget))
    assert simulation is not None
    if _is_unexplained(statics):
        return _guess(
            statics, simulation, say("the fall may be an error of the simulation: statics could not confirm it")
        )
    return Decision(False, simulation.faller, "simulation", statics, simulation)


def _is_unexplained(statics: Statics) -> bool:
    """Whether statics knows of no reason why the pieces should move at all."""
    return not statics.layout.motion and statics.path.ending == "unknown" and not any(statics.moved_mm())


def _needs_second_look(statics: Statics, simulation: Simulation) -> bool:
    """A fall is believed at once if the pieces had no balance at the start, nor where they were nearest to stopping."""
    if statics.layout.motion or simulation.slowest is None:
        return _is_unexplained(statics)
    return _is_unexplained(statics) or bool(Statics(simulation.slowest, statics.budget).stands)


def _guess(statics: Statics, simulation: Simulation | None, why: Text) -> Decision:
    """It stands, unless a piece is out of its seat by now."""
    faller = simulation.furthest_gone() if simulation else None
    method: Method = "simulation" if simulation else "statics"
    return Decision(faller is None, faller, method, statics, simulation, (why,), sure=False)


def _unsettled(statics: Statics, simulation: Simulation) -> Decision:
    seconds = statics.layout.surroundings.settle_s
    return _guess(statics, simulation, say("it was still moving after {seconds:g} s", seconds=seconds))


def _error_mm(simulation: Simulation, mm: float) -> float:
    """How far out a final distance of `mm` may be. A piece that falls back lands where knocks put it."""
    fell_back_mm = max(0.0, simulation.furthest_mm - mm) if mm > k.REACH_MM else 0.0
    return t.DISTANCE_ERROR * simulation.layout.surroundings.seating_mm + t.RETURN_ERROR * fell_back_mm


def _at_rest(statics: Statics, simulation: Simulation) -> Decision:
    poses = simulation.rest.poses() if simulation.rest else simulation.poses()
    pieces = statics.layout.pieces
    mm, furthest = max((moved_mm(piece.kind, piece.pose, poses[name]), name) for name, piece in pieces.items())
    seating_mm = statics.layout.surroundings.seating_mm
    if statics.layout.motion and abs(mm - seating_mm) < _error_mm(simulation, mm):
        warning = say("{piece} moved {mm:.2f} mm, which is too near the seating limit to tell", piece=furthest, mm=mm)
        faller = furthest if mm > seating_mm else None
        return Decision(faller is None, faller, "simulation", statics, simulation, (warning,), sure=False)
    if mm > seating_mm:
        return Decision(False, simulation.faller or furthest, "simulation", statics, simulation)
    came_back = simulation.faller is not None and mm <= k.REACH_MM
    if not came_back and statics.is_pushed_over():
        return _guess(statics, simulation, say("statics finds that a push moves it too far, but the simulation held"))
    last = simulation.last_look
    if last.stands is False:
        return Decision(False, last.faller, "statics", statics, simulation)
    is_all_but_seated = last.path.ending == "knocks" and max(last.moved_mm()) < t.KNOCK_MM
    if is_all_but_seated or last.path.ending in ("rests", "unknown"):
        return Decision(True, None, "simulation", statics, simulation)
    warning = say("it stood in the simulation, but its balance is not steady: the least touch may move it")
    return Decision(True, None, "simulation", statics, simulation, (warning,))

"""The one verdict: whether a layout stays when everything is let go, and whether that is sure.

Statics decides what it can. What depends on momentum is followed by time stepping, which has the same exact geometry
and friction. Its contacts are quite dead, and the engine's are soft, so real wood is not far from either: where the
outcome is not clear by a wide margin, the two must agree. Starting speeds are left to the engine.

What none of them can tell is a guess, and is marked as one.
"""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Literal

from tada.models.base.text import Text, say
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.budget import Budget, OutOfTime
from tada.sim.physics.following import follow
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.physics.resting import Resting
from tada.sim.physics.seating import Seating, seating_of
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
    rest: Resting | None = field(default=None, repr=False)  # where the pieces come to rest, if that is known
    simulation: Simulation | None = field(default=None, repr=False)
    warnings: tuple[Text, ...] = ()
    sure: bool = True

    def doubted(self, why: Text) -> Decision:
        return replace(self, warnings=(why,), sure=False)


def out_of_time(budget: Budget) -> Text:
    return say("the budget of {seconds:g} s of processor time ran out", seconds=budget.seconds)


def decision_of(statics: Statics, worlds: ExitStack, *, checked: bool = True) -> Decision:
    """With no more work than it takes. The engine's world stays open in `worlds`, so that a tumble can go on.

    Unless it is to be `checked`, time stepping is always believed.
    """
    try:
        if _is_on_edge(statics):
            why = say("it is on the very edge of balance: the least error decides whether it stands")
            return Decision(False, statics.faller, "statics", statics).doubted(why)
        if statics.stands is False:
            return Decision(False, statics.faller, "statics", statics, statics.end if statics.comes_to_rest else None)
        if statics.stands and not statics.gathers_momentum:
            return Decision(True, None, "statics", statics, statics.end)
        seating = stepped(statics)
        if seating is None or seating.stable is None:
            return _by_engine_alone(statics, seating, worlds)
        if not checked or _is_clear(statics, seating):
            return _by_stepping(statics, seating)
        return _compared(seating, _by_engine(statics, worlds, may_stand=seating.stable))
    except OutOfTime:
        return Decision(True, None, "statics", statics).doubted(out_of_time(statics.budget))


def stepped(statics: Statics, push_factor: float = 1.0) -> Seating | None:
    """`None` if pieces start at a speed. A balance that is not stable is first nudged."""
    layout = statics.layout
    if layout.motion and layout.motion.velocities:
        return None
    schedule = [(end_s, loading.pushed_harder(push_factor)) for end_s, loading in statics.schedule]
    if statics.is_unstable and not layout.motion:
        schedule.insert(0, (t.NUDGE_S, statics.gravity.nudged(t.NUDGE_SLOPE)[0]))
    return seating_of(statics.groups, schedule, layout.surroundings)


def _is_on_edge(statics: Statics) -> bool:
    """Whether the pieces are placed so exactly at a limit that they stay if nudged one way, and fall if another."""
    if not statics.is_at_limit:
        return False
    harder = stepped(statics, t.NUDGE_PUSH) if statics.pushed_loadings else None
    return statics.path.ending == "falls" or (harder is not None and harder.stable is False)


def _is_clear(statics: Statics, seating: Seating) -> bool:
    """A clear fall is a brisk one. Pieces clearly stand if they only settle, and a jolt would not upset them."""
    if not seating.stable:
        return seating.is_brisk
    if statics.stands:
        return True
    seating_mm = statics.layout.surroundings.seating_mm
    swings_back = seating.furthest_mm > seating.moved_mm + k.REACH_MM
    if statics.layout.motion or swings_back or seating.furthest_mm > t.SETTLING * seating_mm:
        return False
    jolts = statics.gravity.nudged(t.JOLT_SLOPE)
    return all(follow(statics.groups, seating.end.solids, each, seating_mm).ending == "rests" for each in jolts)


def _by_stepping(statics: Statics, seating: Seating) -> Decision:
    """Where a fall ends is left to the engine, which has rolling resistance."""
    if not seating.stable:
        assert seating.faller is not None
        return Decision(False, statics.names[seating.faller], "simulation", statics)
    if statics.stands:
        return Decision(True, None, "statics", statics, statics.end)
    return Decision(True, None, "simulation", statics, Resting(statics.layout, statics.groups, seating.end))


def _compared(seating: Seating, by_engine: Decision) -> Decision:
    """The engine's decision, which is sure if time stepping agrees. Where they disagree, a fall is the likelier.

    Pieces that stay must also rest nearly alike in both, or else well short of the seating limit.
    """
    simulation = by_engine.simulation
    if not (by_engine.sure and simulation):
        return by_engine
    if by_engine.stable != seating.stable:
        fall = by_engine if seating.stable else replace(_by_stepping(by_engine.statics, seating), simulation=simulation)
        return fall.doubted(say("it stands or falls by how hard the pieces meet: two simulations disagree"))
    if not seating.stable:
        return by_engine
    difference_mm = abs(_furthest(simulation)[0] - seating.moved_mm) - t.TOUCHING_MM
    return _unless_near_limit(by_engine, simulation, t.DISAGREEMENT * difference_mm)


def _by_engine_alone(statics: Statics, seating: Seating | None, worlds: ExitStack) -> Decision:
    """A fall is in doubt if time stepping broke off with every piece still in its seat."""
    is_unconfirmed = seating is not None and seating.end.ending == "unknown" and seating.faller is None
    decision = _by_engine(statics, worlds, may_stand=is_unconfirmed)
    if is_unconfirmed and decision.sure and not decision.stable:
        return decision.doubted(say("the fall may be an error of the simulation: statics could not confirm it"))
    return decision


def _by_engine(statics: Statics, worlds: ExitStack, *, may_stand: bool) -> Decision:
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


def _furthest(simulation: Simulation) -> tuple[float, str]:
    """The piece that rests furthest from its place, and how far."""
    poses = simulation.rest.poses() if simulation.rest else simulation.poses()
    return max(
        (moved_mm(piece.kind, piece.pose, poses[name]), name) for name, piece in simulation.layout.pieces.items()
    )


def _unless_near_limit(decision: Decision, simulation: Simulation, error_mm: float) -> Decision:
    """Its last distance may be out by `error_mm`, and by more if it fell back: it then lands where knocks put it."""
    mm, piece = _furthest(simulation)
    fell_back_mm = max(0.0, simulation.furthest_mm - mm) if simulation.layout.motion and mm > k.REACH_MM else 0.0
    if abs(mm - simulation.layout.surroundings.seating_mm) >= error_mm + t.RETURN_ERROR * fell_back_mm:
        return decision
    why = say("{piece} moved {mm:.2f} mm, which is too near the seating limit to tell", piece=piece, mm=mm)
    return decision.doubted(why)


def _at_rest(statics: Statics, simulation: Simulation) -> Decision:
    mm, furthest = _furthest(simulation)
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
    return _unless_near_limit(decision, simulation, t.DISTANCE_ERROR * seating_mm if statics.layout.motion else 0.0)


def _is_caught(statics: Statics) -> bool:
    """Of pieces that statics has fall: whether time stepping, whose strides are shorter, finds them a balance."""
    seating = stepped(statics)
    return seating is not None and seating.stable is True


def _is_all_but_seated(statics: Statics) -> bool:
    return statics.path.ending == "knocks" and max(statics.moved_mm()) < t.KNOCK_MM

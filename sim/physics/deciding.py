"""The one verdict: whether a layout stays when everything is let go, and whether that is sure.

Statics decides what it can. What depends on momentum is followed by time stepping, which has the same exact geometry
and friction. Its contacts are quite dead, and the engine's are soft, so real wood is not far from either: where the
outcome is not clear by a wide margin, the two must agree. Starting speeds are left to the engine.

What none of them can tell is a guess, and is marked as one.
"""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import replace

from tada.models.base.text import say
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.budget import OutOfTime
from tada.sim.physics.decision import Decision, out_of_time
from tada.sim.physics.engine_decision import engine_decision, furthest_at_rest, unless_near_limit
from tada.sim.physics.following import follow
from tada.sim.physics.resting import Resting
from tada.sim.physics.seating import Seating, seating_of
from tada.sim.physics.statics import Statics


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
        seating = seating_of(statics)
        if seating is None or seating.stable is None:
            return _by_engine_alone(statics, seating, worlds)
        if not checked or _is_clear(statics, seating):
            return _by_stepping(statics, seating)
        return _compared(seating, engine_decision(statics, worlds, may_stand=seating.stable))
    except OutOfTime:
        return Decision(True, None, "statics", statics).doubted(out_of_time(statics.budget))


def _is_on_edge(statics: Statics) -> bool:
    """Whether the pieces are placed so exactly at a limit that they stay if nudged one way, and fall if another."""
    if not statics.is_at_limit:
        return False
    harder = seating_of(statics, t.NUDGE_PUSH) if statics.pushed_loadings else None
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
    if not (simulation and (by_engine.sure or simulation.settled)):
        return by_engine
    if by_engine.stable != seating.stable:
        fall = by_engine if seating.stable else replace(_by_stepping(by_engine.statics, seating), simulation=simulation)
        return fall.doubted(say("it stands or falls by how hard the pieces meet: two simulations disagree"))
    if not (seating.stable and by_engine.sure):
        return by_engine
    difference_mm = abs(furthest_at_rest(simulation)[0] - seating.moved_mm) - t.TOUCHING_MM
    return unless_near_limit(by_engine, simulation, t.DISAGREEMENT * difference_mm)


def _by_engine_alone(statics: Statics, seating: Seating | None, worlds: ExitStack) -> Decision:
    """A fall is in doubt if time stepping broke off with every piece still in its seat."""
    is_unconfirmed = seating is not None and seating.end.ending == "unknown" and seating.faller is None
    decision = engine_decision(statics, worlds, may_stand=is_unconfirmed)
    if is_unconfirmed and decision.sure and not decision.stable:
        return decision.doubted(say("the fall may be an error of the simulation: statics could not confirm it"))
    return decision

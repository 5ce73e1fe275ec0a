"""The one verdict: whether a layout stays when everything is let go, and whether that is sure.

Statics decides what it can. What depends on momentum is followed by time stepping, which has the same exact geometry
and friction. Its impacts are quite dead, and the engine's are soft, so they err in different ways. Where the outcome is
not clear by a wide margin, the two must agree.

What none of them can tell is a guess, and is marked as one.
"""

from __future__ import annotations

import math
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from tada.models.base.text import say
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.budget import OutOfTime
from tada.sim.physics.decision import Decision, out_of_time
from tada.sim.physics.engine_decision import engine_decision, furthest_at_rest
from tada.sim.physics.following import follow
from tada.sim.physics.resting import Resting
from tada.sim.physics.seating import Seating, seating_of
from tada.sim.physics.simulation import Simulation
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
        if seating.stable is not None and (not checked or _is_clear(statics, seating)):
            return _by_stepping(statics, seating)
        may_stand = seating.stable or _broke_off(seating)
        return _compared(seating, engine_decision(statics, worlds, may_stand=may_stand))
    except OutOfTime:
        return Decision(True, None, "statics", statics).doubted(out_of_time(statics.budget))


def _is_on_edge(statics: Statics) -> bool:
    """Whether the pieces are placed so exactly at a limit that they stay if nudged one way, and fall if another."""
    if not statics.is_at_limit:
        return False
    if statics.path.ending == "falls":
        return True
    return bool(statics.pushed_loadings) and seating_of(statics, t.NUDGE_PUSH).stable is False


def _is_clear(statics: Statics, seating: Seating) -> bool:
    """Whether time stepping needs no second opinion."""
    surroundings = statics.layout.surroundings
    if statics.layout.motion and _only_slides(seating):
        return abs(seating.moved_mm - surroundings.seating_mm) > t.SLIDE_ERROR * seating.furthest_mm
    if seating.stable:
        return bool(statics.stands) or _only_settles(statics, seating)
    return seating.is_brisk and surroundings.rolling_resistance <= 1  # only the engine has that


def _only_slides(seating: Seating) -> bool:
    """Whether pieces come to rest and none has turned, so that nothing hangs on how or where their faces bear."""
    if seating.end.ending != "rests" or not seating.steps:
        return False
    turns = sum(np.linalg.norm(step.twists[:, 3:], axis=1) * step.seconds for step in seating.steps)
    radii_mm = [solid.parts.radius_mm for solid in seating.end.solids]
    return bool(np.max(np.multiply(turns, radii_mm)) < t.STRAIGHT * seating.furthest_mm)


def _only_settles(statics: Statics, seating: Seating) -> bool:
    """Whether pieces drop a little into their seats, where a jolt would not upset them."""
    seating_mm = statics.layout.surroundings.seating_mm
    ends = zip(statics.solids, seating.end.solids, strict=True)
    slides = any(math.dist(then.centre[:2], now.centre[:2]) > t.SETTLING_ASIDE_MM for then, now in ends)
    overshoots = seating.furthest_mm > seating.moved_mm + k.REACH_MM
    if statics.layout.motion or slides or overshoots or seating.furthest_mm > t.SETTLING * seating_mm:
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


def _broke_off(seating: Seating) -> bool:
    """Whether time stepping could not go on, with every piece still in its seat."""
    return seating.end.ending == "unknown" and seating.faller is None


def _compared(seating: Seating, by_engine: Decision) -> Decision:
    """The engine's decision, which is sure if time stepping has nothing against it. If it has, a fall is likelier."""
    simulation = by_engine.simulation
    if not (by_engine.sure and simulation):
        return by_engine
    if seating.stable not in (None, by_engine.stable):
        fall = by_engine if seating.stable else replace(_by_stepping(by_engine.statics, seating), simulation=simulation)
        return fall.doubted(say("it stands or falls by how hard the pieces meet: two simulations disagree"))
    if _broke_off(seating) and (simulation.layout.motion or not by_engine.stable):
        return by_engine.doubted(say("this may be an error of the simulation: exact contacts could not confirm it"))
    if not simulation.settled:
        return by_engine
    mm, piece = furthest_at_rest(simulation)
    error_mm = _error_mm(seating, simulation, mm)
    if abs(mm - simulation.layout.surroundings.seating_mm) >= error_mm:
        return by_engine
    why = say(
        "{piece} moved {mm:.2f} ± {error:.2f} mm, which is too near the seating limit to tell",
        piece=piece,
        mm=mm,
        error=error_mm,
    )
    return by_engine.doubted(why)


def _error_mm(seating: Seating, simulation: Simulation, mm: float) -> float:
    """How far out it may be that the engine leaves the furthest piece `mm` from its place.

    A piece that falls back lands where knocks put it, so that counts too, unless both simulations bring it home.
    """
    seating_mm = simulation.layout.surroundings.seating_mm
    error_mm = t.DISAGREEMENT * (abs(mm - seating.moved_mm) - t.TOUCHING_MM) if seating.stable else 0.0
    if not simulation.layout.motion:
        return error_mm
    is_home = mm <= k.REACH_MM or (seating.stable and max(mm, seating.moved_mm) < t.HOME * seating_mm)
    fell_back_mm = 0.0 if is_home else max(0.0, simulation.furthest_mm - mm)
    return max(error_mm, t.DISTANCE_ERROR * seating_mm) + t.RETURN_ERROR * fell_back_mm

"""A hold: simulating pieces that have come to rest, all awake, to measure how far they drift."""

from __future__ import annotations

from tada.models.base.text import Text, say
from tada.sim.physics import constants as k
from tada.sim.physics.initial_poses import world_of
from tada.sim.physics.rest_monitor import RestMonitor, moved_mm, moved_over
from tada.sim.physics.statics import Statics
from tada.sim.physics.substeps import fineness_for
from tada.sim.state.layout import Layout

LIMIT_TICKS = round(k.SETTLE_LIMIT_S * k.TICKS_PER_S)


def hold(rest: Layout, seconds: float) -> tuple[float, tuple[Text, ...]]:
    """The furthest that any point of a layout at rest strays in so long, and any warnings."""
    first = fineness_for(rest)
    for fineness in (first, first * k.FINE, k.FINEST):
        if (drift := drift_mm(rest, fineness, seconds)) <= k.SEATING_MM:
            return drift, ()
    if Statics(rest).stands:
        return 0.0, (say("the simulation is too soft to hold this, so no drift was measured; statics finds it steady"),)
    return drift, ()


def drift_mm(layout: Layout, fineness: int, seconds: float) -> float:
    """Of a layout that has settled. Nothing in it slides, so anchors may keep the solver from creeping."""
    with world_of(layout, anchored=True) as world:
        world.refine(fineness)
        return strays_mm(RestMonitor(world), seconds, settled=True)


def strays_mm(monitor: RestMonitor, seconds: float, *, settled: bool) -> float:
    """The furthest that any point strays in so long.

    A world that has `settled` first takes up its load, and is given up at the seating limit.
    """
    start = dict(monitor.poses)
    drift = 0.0
    ticks = round(seconds * k.TICKS_PER_S)
    waiting = settled
    while ticks and not (settled and drift > k.SEATING_MM):
        monitor.world.tick()
        monitor.observe(contacts=not settled)
        for name, pose in monitor.poses.items():
            if moved_over(body := monitor.world.bodies[name], start[name], pose, drift + k.TOUCH_MM):
                drift = moved_mm(body.kind, start[name], pose)
        if not waiting:
            ticks -= 1
        elif (monitor.at_rest and monitor.ticks >= k.BEDDING_S * k.TICKS_PER_S) or monitor.ticks >= LIMIT_TICKS:
            start = dict(monitor.poses)
            drift = 0.0
            waiting = False
    return drift

"""Simulating with every piece awake, for a hold and for a recording. They take the same steps, and so agree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from itertools import repeat
from typing import TypeVar

from tada.models.base.text import Text, say
from tada.models.geometry.pose import Pose
from tada.sim.physics import constants as k
from tada.sim.physics.deciding import decision_of
from tada.sim.physics.rest_monitor import RestMonitor, moved_mm
from tada.sim.physics.simulation import Simulation
from tada.sim.physics.statics import Statics
from tada.sim.physics.substeps import fineness_for
from tada.sim.state.layout import Layout

Poses = Mapping[str, Pose]
Result = TypeVar("Result")


def hold(rest: Layout, seconds: float) -> tuple[float, tuple[Text, ...]]:
    """The furthest that any point strays in so long, once the simulation too is at rest, and any warnings."""

    def measure(simulation: Simulation) -> float:
        start = dict(simulation.monitor.poses)
        if _leaves_a_seat(simulation):
            return _furthest_mm(rest, start, [simulation.monitor.poses])
        return _furthest_mm(rest, dict(simulation.monitor.poses), going_on(simulation, seconds))

    drift, really_stands = run_awake(rest, measure)
    if really_stands:
        return 0.0, (say("the simulation is too soft to hold this, so no drift was measured; statics finds it steady"),)
    return drift, ()


def run_awake(layout: Layout, use: Callable[[Simulation], Result]) -> tuple[Result, bool | None]:
    """What `use` makes of a simulation. If that goes against a sure verdict, also whether the pieces really stand.

    A fall of pieces that stand is first tried again with finer steps, and with no contact counted as at its limit.
    """
    statics = Statics(layout)
    stands = _sure_verdict(statics)
    usual = fineness_for(layout)
    for fineness in (usual, usual * k.FINE) if stands else (usual,):
        with Simulation(statics, fineness, sleep=False) as simulation:
            if fineness > usual and statics.stands:
                simulation.world.do_without_cones()
            result = use(simulation)
            is_unseated = simulation.furthest_gone() is not None
            is_final = simulation.over or bool(statics.stands)  # or else a piece may be in mid-swing
            if not (is_final and is_unseated == stands):
                return result, None
    return result, stands


def _sure_verdict(statics: Statics) -> bool | None:
    with ExitStack() as worlds:
        decision = decision_of(statics, worlds)
    return decision.stable if decision.sure else None


def until_rest(simulation: Simulation) -> Iterator[Poses]:
    """After each tick, until all rests or the judge would stop waiting."""
    while not simulation.over:
        simulation.tick()
        yield simulation.monitor.poses


def going_on(simulation: Simulation, seconds: float) -> Iterator[Poses]:
    """After each tick of so long.

    Stepping ends once the pieces have been seen to keep still, and statics finds their balance stable: nothing could
    move them after that. They are watched for twice as long each time that they have not.
    """
    monitor = simulation.monitor
    left = round(seconds * k.TICKS_PER_S)
    window = round(k.STEADY_S * k.TICKS_PER_S)
    while left:
        start = dict(monitor.poses)
        seen = []
        for _ in range(min(window, left)):
            simulation.tick()
            seen.append(monitor.poses)
            yield monitor.poses
        left -= len(seen)
        allowed_mm = k.STEADY_MM_S * window / k.TICKS_PER_S
        is_still = left and monitor.at_rest and _furthest_mm(simulation.layout, start, seen) < allowed_mm
        if is_still and Statics(simulation.layout.moved_to(monitor.poses)).stands:
            yield from repeat(monitor.poses, left)
            return
        window = min(2 * window, k.LIMIT_TICKS)


def strays_mm(layout: Layout, monitor: RestMonitor, seconds: float) -> float:
    """The furthest that any point goes in so long, in a world that has not come to rest."""

    def ticks() -> Iterator[Poses]:
        for _ in range(round(seconds * k.TICKS_PER_S)):
            monitor.world.tick()
            monitor.observe()
            yield monitor.poses

    return _furthest_mm(layout, dict(monitor.poses), ticks())


def is_dropped(layout: Layout) -> bool:
    """Whether the simulation alone, with its usual steps, lets a piece leave its seat."""
    with Simulation(Statics(layout), 1, sleep=False) as simulation:
        return _leaves_a_seat(simulation)


def _leaves_a_seat(simulation: Simulation) -> bool:
    """Step until all rests, or until one does."""
    return any(simulation.furthest_gone() for _ in until_rest(simulation))


def _furthest_mm(layout: Layout, start: Poses, later: Iterable[Poses]) -> float:
    furthest = 0.0
    last = start
    for poses in later:
        if poses is not last:
            moves = (moved_mm(layout.pieces[name].kind, start[name], pose) for name, pose in poses.items())
            furthest = max([furthest, *moves])
        last = poses
    return furthest

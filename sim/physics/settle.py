"""The one verdict: letting go of everything, and finding whether it stays.

Statics decides what it can, and its word stands against the simulation's, whose contacts are slightly soft. The rest is
simulated. Every function here goes through `_decide`, so they cannot disagree.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Literal

from tada.models.base.text import Text, say
from tada.sim.physics import constants as k
from tada.sim.physics.holding import drift_mm, hold, strays_mm
from tada.sim.physics.reading import read
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.physics.run import LIMIT_TICKS as LIMIT_TICKS
from tada.sim.physics.run import Run
from tada.sim.physics.statics import Statics
from tada.sim.physics.substeps import fineness_for
from tada.sim.state.layout import Layout
from tada.sim.state.reading import Contact, Reading

Method = Literal["statics", "simulation"]


@dataclass(frozen=True)
class Outcome:
    reading: Reading
    stable: bool  # it settled, and no piece moved further than seating allows
    settled: bool
    moved_mm: Mapping[str, float]
    first_to_fall: str | None  # the piece that was furthest from its place when one first passed the seating limit
    method: Method  # which of them said whether it is stable
    warnings: tuple[Text, ...]
    contacts: Sequence[Contact] = field(repr=False)  # as it lies in the end
    start: Layout = field(repr=False)
    rest: Layout = field(repr=False)  # the pieces that are still on the table, as they lie in the end
    drift_mm: float = 0.0


@dataclass(frozen=True)
class Decision:
    stable: bool
    faller: str | None
    method: Method
    statics: Statics  # of the layout as it was given
    run: Run | None = None
    warnings: tuple[Text, ...] = ()


def decide(layout: Layout) -> Decision:
    """Whether a layout stands, with no more work than that takes. The tumble is not simulated."""
    with ExitStack() as worlds:
        return _decide(layout, worlds)


def stands(layout: Layout) -> bool:
    return decide(layout).stable


def foresee(layout: Layout) -> Outcome | str:
    """The outcome of a layout that stands, or else the piece that fails first."""
    with ExitStack() as worlds:
        decision = _decide(layout, worlds)
        return _outcome(decision, worlds) if decision.stable else decision.faller or ""


def settle(layout: Layout, hold_s: float = 0.0) -> Outcome:
    """Wait for rest, go on for `hold_s` more, and read the pieces."""
    with ExitStack() as worlds:
        outcome = _outcome(_decide(layout, worlds), worlds, hold_s)
    return _held(outcome, hold_s) if hold_s and outcome.settled else outcome


def final_reading(layout: Layout) -> Reading:
    """What the judge reads in a live ring's layout: that of the pieces that stay on the table."""
    return {name: piece for name, piece in settle(layout).reading.items() if not piece.off_table}


def _decide(layout: Layout, worlds: ExitStack) -> Decision:
    statics = Statics(layout)
    if statics.stands is not None:
        return Decision(statics.stands, None if statics.stands else statics.faller, "statics", statics)
    first = fineness_for(layout)
    for fineness in (first, first * k.FINE):
        run = worlds.enter_context(Run(statics, fineness))
        collapsed = run.until_known()
        if run.settled and not collapsed:
            return _at_rest(statics, run)
        # A fall is believed if the pieces had no balance at the start, nor where they were nearest to stopping.
        doubted = statics.path.ending == "unknown" or (run.caught is not None and Statics(run.caught).stands)
        if layout.motion or not doubted:
            return Decision(False, run.faller or _furthest(run)[1], "simulation", statics, run)
    warning = say("the fall may be an error of the simulation: statics could not confirm it")
    return Decision(False, run.faller or _furthest(run)[1], "simulation", statics, run, (warning,))


def _furthest(run: Run) -> tuple[float, str]:
    poses = run.rest.poses() if run.rest else run.poses()
    return max((moved_mm(piece.kind, piece.pose, poses[name]), name) for name, piece in run.layout.pieces.items())


def _at_rest(statics: Statics, run: Run) -> Decision:
    mm, name = _furthest(run)
    if mm > run.layout.surroundings.seating_mm:
        return Decision(False, run.faller or name, "simulation", statics, run)
    last = run.last_look
    if last.stands is False:
        return Decision(False, last.faller, "statics", statics, run)
    if last.path.ending in ("rests", "unknown"):
        return Decision(True, None, "simulation", statics, run)
    warning = say("it stood in the simulation, but its balance is not steady: the least touch may move it")
    return Decision(True, None, "simulation", statics, run, (warning,))


def _outcome(decision: Decision, worlds: ExitStack, hold_s: float = 0.0) -> Outcome:
    statics = decision.statics
    run = decision.run
    warnings = decision.warnings
    layout = statics.layout
    settled = True
    rest = statics if statics.path.ending == "rests" and not layout.motion else None
    found: Reading = {}
    drift = 0.0
    if rest is None:
        run = run or worlds.enter_context(Run(statics, 1))
        if not layout.motion:  # the tumble needs no care, unless it is what was asked for
            run.world.refine(1)
        run.until_over()
        rest = run.rest
        settled = run.settled
        found = run.monitor.fallen
        drift = 0.0 if settled else strays_mm(run.monitor, hold_s, settled=False)
    if rest is not None:
        poses = rest.poses()
        samples = [rest.contacts()]
    else:
        assert run is not None
        sleepers = {name for group in run.asleep for name in group}
        asleep = [contact for contact in statics.contacts() if contact.on in sleepers]
        poses = run.poses()
        samples = [[*sample, *asleep] for sample in run.monitor.still_samples() or [[]]]
    found = {**found, **read(layout.moved_to(poses), samples)}
    reading = {name: found[name] for name in layout.pieces}
    moved = {name: moved_mm(piece.kind, piece.pose, reading[name].pose) for name, piece in layout.pieces.items()}
    if run is not None:
        warnings += _doubts(run, moved, stayed=settled and not decision.stable)
    return Outcome(
        reading=reading,
        stable=decision.stable,
        settled=settled,
        moved_mm=moved,
        first_to_fall=decision.faller or (run.faller if run else None),
        method=decision.method,
        warnings=warnings,
        contacts=samples[-1],
        start=layout,
        rest=layout.moved_to(poses),
        drift_mm=drift,
    )


def _doubts(run: Run, moved: Mapping[str, float], *, stayed: bool) -> tuple[Text, ...]:
    """Where the simulation of a fall should not be trusted for how the pieces end."""
    seating_mm = run.layout.surroundings.seating_mm
    if stayed and max(moved.values()) <= seating_mm and not run.monitor.fallen:
        return (say("statics finds no balance, but the simulation held, and the pieces are where it left them"),)
    for group in run.woken:
        alone = run.layout.moved_to({n: p.pose for n, p in run.layout.pieces.items() if n in group or p.fixed})
        if max(moved[name] for name in group) > seating_mm and drift_mm(alone, 1, k.REST_S) > k.SEATING_MM:
            return (say("{pieces} stood, and may have fallen only by an error of the simulation", pieces=group),)
    return ()


def _held(outcome: Outcome, seconds: float) -> Outcome:
    drift, warnings = hold(outcome.rest, seconds)
    return replace(outcome, drift_mm=drift, warnings=outcome.warnings + warnings)

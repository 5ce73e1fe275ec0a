"""Letting go of a layout: its verdict, and how its pieces lie in the end.

Every function here goes through `decision_of`, so they cannot disagree.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from tada.models.base.text import Text, say
from tada.sim.physics.budget import UNLIMITED, Budget, OutOfTime
from tada.sim.physics.deciding import decision_of
from tada.sim.physics.decision import Decision, Method, out_of_time
from tada.sim.physics.handover import handed_over
from tada.sim.physics.holding import hold, is_dropped, strays_mm
from tada.sim.physics.reading import read
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.physics.seating import seating_of
from tada.sim.physics.simulation import Simulation
from tada.sim.physics.statics import Statics
from tada.sim.physics.substeps import fineness_for
from tada.sim.state.layout import Layout
from tada.sim.state.reading import Contact, Reading


@dataclass(frozen=True)
class Outcome:
    reading: Reading
    stable: bool  # it settled, and no piece moved further than seating allows
    sure: bool  # if not, `stable` is the best guess, and `warnings` says why
    settled: bool
    moved_mm: Mapping[str, float]
    first_to_fall: str | None  # the piece that was furthest from its place when one first passed the seating limit
    method: Method  # which of them said whether it is stable
    warnings: tuple[Text, ...]
    contacts: Sequence[Contact] = field(repr=False)  # as it lies in the end
    start: Layout = field(repr=False)
    rest: Layout = field(repr=False)  # the pieces that are still on the table, as they lie in the end
    drift_mm: float = 0.0


def decide(layout: Layout, budget: Budget = UNLIMITED) -> Decision:
    """Whether a layout stands, with no more work than that takes. The tumble is not simulated."""
    with ExitStack() as worlds:
        return decision_of(Statics(layout, budget), worlds)


def stands(layout: Layout) -> bool:
    """The best guess, if it is not sure."""
    return decide(layout).stable


def foresee(layout: Layout, budget: Budget = UNLIMITED) -> Outcome | Decision:
    """The outcome of a layout that stands. For one that falls, only the decision, which takes no tumble."""
    with ExitStack() as worlds:
        decision = decision_of(Statics(layout, budget), worlds)
        return _outcome(_tumbled(decision, worlds)) if decision.stable else decision


def settle(layout: Layout, hold_s: float = 0.0, budget: Budget = UNLIMITED) -> Outcome:
    """Wait for rest, go on for `hold_s` more, and read the pieces. The hold is not charged to the budget."""
    with ExitStack() as worlds:
        decision = _tumbled(decision_of(Statics(layout, budget), worlds), worlds)
        outcome = _outcome(_unseated(decision, worlds), hold_s)
    if not (hold_s and outcome.settled):
        return outcome
    with budget.paused():
        drift, warnings = hold(outcome.rest, hold_s)
    return replace(outcome, drift_mm=drift, warnings=outcome.warnings + warnings)


def final_reading(layout: Layout) -> Reading:
    """What the judge reads in a live ring's layout: that of the pieces that stay on the table.

    What the engine holds is read as it stands, since that is what the players see.
    """
    with ExitStack() as worlds:
        outcome = _outcome(_tumbled(decision_of(Statics(layout), worlds), worlds))
    return {name: piece for name, piece in outcome.reading.items() if not piece.off_table}


def _tumbled(decision: Decision, worlds: ExitStack) -> Decision:
    """With the simulation that shows where the pieces end, if that is not known yet."""
    statics = decision.statics
    try:
        statics.budget.check()
        if decision.rest is None:
            fineness = fineness_for(statics.layout)
            simulation = decision.simulation or worlds.enter_context(Simulation(statics, fineness))
            decision = replace(decision, simulation=simulation)
            if not statics.layout.motion:  # the tumble needs no care, unless it is what was asked for
                simulation.world.refine(1)
            simulation.until_over()
            decision = replace(decision, rest=simulation.rest)
    except OutOfTime:
        return _cut_short(decision)
    return decision


def _unseated(decision: Decision, worlds: ExitStack) -> Decision:
    """If the engine has held pieces that fall, it goes on from where time stepping has them leave their seats."""
    statics = decision.statics
    held = decision.simulation
    if decision.stable or not (held and held.settled) or held.furthest_gone():
        return decision
    try:
        seating = seating_of(statics)
        if seating.stable is False:
            start = Statics(handed_over(statics.layout, seating), statics.budget)
            simulation = worlds.enter_context(Simulation(start, fineness_for(statics.layout)))
            simulation.until_over()
            decision = replace(decision, rest=simulation.rest, simulation=simulation)
    except OutOfTime:
        return _cut_short(decision)
    return decision


def _cut_short(decision: Decision) -> Decision:
    warnings = [*decision.warnings, out_of_time(decision.statics.budget)]
    if decision.rest is None and decision.simulation is None:
        warnings.insert(0, say("no contact was found in time, so the pieces and the score are left out"))
    return replace(decision, sure=False, warnings=tuple(dict.fromkeys(warnings)))


def _outcome(decision: Decision, hold_s: float = 0.0) -> Outcome:
    layout = decision.statics.layout
    simulation = decision.simulation
    settled = simulation.settled if simulation else decision.rest is not None
    with decision.statics.budget.paused():
        drift = strays_mm(layout, simulation.monitor, hold_s) if simulation and not settled else 0.0
    rest, samples = _end(decision)
    found = {**(simulation.monitor.fallen if simulation else {}), **read(rest, samples)}
    reading = {name: found[name] for name in layout.pieces if name in found}
    start = layout.pieces
    moved = {name: moved_mm(start[name].kind, start[name].pose, now.pose) for name, now in reading.items()}
    doubts = _doubts(simulation, moved, stayed=settled and not decision.stable) if simulation and decision.sure else ()
    return Outcome(
        reading=reading,
        stable=decision.stable,
        sure=decision.sure,
        settled=settled,
        moved_mm=moved,
        first_to_fall=decision.faller or (simulation.faller if simulation else None),
        method=decision.method,
        warnings=decision.warnings + doubts,
        contacts=samples[-1],
        start=layout,
        rest=rest,
        drift_mm=drift,
    )


def _end(decision: Decision) -> tuple[Layout, list[list[Contact]]]:
    """The pieces that are still on the table, and samples of the contacts between them."""
    layout = decision.statics.layout
    if rest := decision.rest:
        return layout.moved_to(rest.poses()), [rest.contacts()]
    if simulation := decision.simulation:
        sleepers = {name for group in simulation.asleep for name in group}
        asleep = [contact for contact in simulation.statics.end.contacts() if contact.on in sleepers]
        samples = [[*sample, *asleep] for sample in simulation.monitor.still_samples() or [[]]]
        return layout.moved_to(simulation.poses()), samples
    return layout.moved_to({}), [[]]  # time ran out before anything was known


def _doubts(simulation: Simulation, moved: Mapping[str, float], *, stayed: bool) -> tuple[Text, ...]:
    """Where the simulation of a fall should not be trusted for how the pieces end."""
    layout = simulation.layout
    seating_mm = layout.surroundings.seating_mm
    if stayed and max(moved.values()) <= seating_mm and not simulation.monitor.fallen:
        return (say("it falls with exact contacts, but the engine held it, and the pieces are where that left them"),)
    for group in simulation.woken:
        alone = layout.moved_to({n: p.pose for n, p in layout.pieces.items() if n in group or p.fixed})
        if max(moved[name] for name in group) > seating_mm and is_dropped(alone):
            return (say("{pieces} stood, and may have fallen only by an error of the simulation", pieces=group),)
    return ()

"""Letting go of everything and waiting for rest."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

from tada.sim.physics import constants as k
from tada.sim.physics.laying import world_of
from tada.sim.physics.statics import Statics
from tada.sim.physics.watch import REST_TICKS, Watch, moved_mm, moved_over
from tada.sim.state.layout import Layout, Placed
from tada.sim.state.reading import Reading

LIMIT_TICKS = round(k.SETTLE_LIMIT_S * k.TICKS_PER_S)


@dataclass(frozen=True)
class Outcome:
    reading: Reading
    settled: bool
    moved_mm: Mapping[str, float]
    drift_mm: float
    first_to_fall: str | None  # the piece that was furthest from its place when one first passed the seating limit

    @property
    def stable(self) -> bool:
        on_table = not any(piece.off_table for piece in self.reading.values())
        return self.settled and on_table and all(mm <= k.SEATING_MM for mm in self.moved_mm.values())


class _Run:
    """A fresh world, stepped until it rests, runs out of time, or has a piece go where it cannot come back from."""

    def __init__(self, layout: Layout, fineness: int, *, contacts: bool, anchored: bool = False) -> None:
        self.layout, self.fineness, self.contacts = layout, fineness, contacts
        self.world = world_of(layout, anchored=anchored)
        self.world.refine(fineness)
        self.watch = Watch(self.world)
        self.faller: str | None = None
        self.collapsed = False
        while not (self.over or self.collapsed):
            self.tick()
            if not self.watch.still_ticks:
                self.faller = self.faller or self._faller()
                self.collapsed = self.faller is not None and self._is_past_return()

    @property
    def over(self) -> bool:
        return self.watch.at_rest or self.watch.ticks >= LIMIT_TICKS

    @property
    def stood(self) -> bool:
        return self.watch.at_rest and not self._faller()

    def tick(self, *, contacts: bool = True) -> None:
        self.world.tick()
        self.watch.observe(contacts=contacts and self.contacts)

    def _faller(self) -> str | None:
        start, now, bodies = self.layout.pieces, self.watch.poses, self.world.bodies
        far = [name for name in now if moved_over(bodies[name], start[name].pose, now[name], k.SEATING_MM)]
        furthest = max(far, key=lambda name: moved_mm(start[name].kind, start[name].pose, now[name]), default=None)
        return furthest or next(iter(self.watch.fallen), None)

    def _is_past_return(self) -> bool:
        """A piece may swing past the seating limit and back, but not once it has dropped or gone its own length."""
        for name, pose in self.watch.poses.items():
            hulls = self.world.bodies[name].hulls
            start, now = self.layout.pieces[name].pose.point(hulls.centroid), pose.point(hulls.centroid)
            if start[2] - now[2] > k.SEATING_MM + 1 or math.dist(start, now) > 2 * k.SEATING_MM + hulls.radius_mm:
                return True
        return bool(self.watch.fallen)

    def hold(self, seconds: float) -> float:
        """Go on with every piece awake, and return the furthest that any point strays."""
        start, drift, ticks = dict(self.watch.poses), 0.0, round(seconds * k.TICKS_PER_S)
        for tick in range(ticks):
            self.tick(contacts=ticks - tick <= REST_TICKS)
            for name, pose in self.watch.poses.items():
                if moved_over(self.world.bodies[name], start[name], pose, drift + k.TOUCH_MM):
                    drift = moved_mm(self.layout.pieces[name].kind, start[name], pose)
        gone = [(name, piece.pose) for name, piece in self.watch.fallen.items() if name in start]
        return max([drift, *(moved_mm(self.layout.pieces[name].kind, start[name], pose) for name, pose in gone)])


def _verdict_run(layout: Layout, *, contacts: bool) -> _Run:
    """Contacts are slightly soft, which can topple a sound stack but never saves an unsound one.

    So a stack that stands is believed at once. One that does not is tried again with finer steps, unless statics
    proves that it had to fall; and with the finest, if statics proves that it should not have.
    """
    first = _fineness_for(layout)
    run = _Run(layout, first, contacts=contacts)
    if run.stood:
        return run
    proof = Statics(layout).proof()
    retries = [first * k.FINE] if proof is None else [first * k.FINE, k.FINEST] if proof.stands else []
    for fineness in retries:
        if not run.stood:
            run.world.close()
            run = _Run(layout, fineness, contacts=contacts)
    return run


def _fineness_for(layout: Layout) -> int:
    """A tall stack sways on its soft contacts, and twice the steps make them four times as stiff."""
    height = max((p.pose.point(p.kind.centre_of_mass_mm)[2] for p in layout.pieces.values()), default=0.0)
    return 1 + sum(height > limit for limit in k.TALL_MM)


def stands(layout: Layout) -> bool:
    """Whether `settle` would find the layout stable. It is simulated only if it must be, and until that is known."""
    if proof := Statics(layout).proof():
        return proof.stands
    run = _verdict_run(layout, contacts=False)
    with run.world:
        return run.stood


def foresee(layout: Layout) -> Outcome | str:
    """The outcome of a layout that stands, or else the piece that fails first. It takes the shortcuts of `stands`."""
    statics = Statics(layout)
    if proof := statics.proof():
        if proof.faller is not None:
            return proof.faller
        if reading := statics.reading():
            return Outcome(reading, True, dict.fromkeys(reading, 0.0), 0.0, None)
    run = _verdict_run(layout, contacts=True)
    with run.world:
        outcome = _outcome(layout, run.watch.reading(), run.watch.at_rest, 0.0, run.faller)
    return outcome if outcome.stable else run.faller or max(outcome.moved_mm, key=lambda name: outcome.moved_mm[name])


def settle(layout: Layout, hold_s: float = 0.0) -> Outcome:
    """Wait for rest, go on for `hold_s` more, and read the pieces."""
    run = _verdict_run(layout, contacts=True)
    with run.world:
        if run.collapsed:
            run.fineness = 1  # the tumble needs no such care
            run.world.refine(1)
        while not run.over:
            run.tick()
        settled, found, drift = run.watch.at_rest, dict(run.watch.reading()), 0.0
        if hold_s and settled:
            # Plain friction has shown that nothing slides, so anchors may now keep the solver from creeping. Bullet
            # gives them only to new contacts, hence a new world.
            resting = {name: Placed(layout.pieces[name].kind, pose) for name, pose in run.watch.poses.items()}
            held = _Run(Layout(resting, layout.tilt_deg), run.fineness, contacts=True, anchored=True)
            with held.world:
                drift = held.hold(hold_s)
                found |= held.watch.reading()
        elif hold_s:
            drift = run.hold(hold_s)
            found |= run.watch.reading()
    return _outcome(layout, found, settled, drift, run.faller)


def _outcome(layout: Layout, found: Reading, settled: bool, drift_mm: float, faller: str | None) -> Outcome:
    reading = {name: found[name] for name in layout.pieces}
    moved = {name: moved_mm(piece.kind, piece.pose, reading[name].pose) for name, piece in layout.pieces.items()}
    return Outcome(reading, settled, moved, drift_mm, faller)

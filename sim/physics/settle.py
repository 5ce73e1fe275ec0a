"""Letting go of everything and waiting for rest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tada.models.kind import Kind
from tada.models.pose import Pose
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.reading import Reading
from tada.sim.physics.watch import REST_TICKS, Watch, moved_mm, moved_over
from tada.sim.physics.world import World

LIMIT_TICKS = round(k.SETTLE_LIMIT_S * k.TICKS_PER_S)


@dataclass(frozen=True)
class Placed:
    kind: Kind
    pose: Pose


@dataclass(frozen=True)
class Layout:
    """Named pieces at exact poses that do not overlap, on a table tilted about x and then y."""

    pieces: Mapping[str, Placed]
    tilt_deg: tuple[float, float] = (0.0, 0.0)

    def world(self, *, anchored: bool = False) -> World:
        world = World(self.tilt_deg, anchored=anchored)
        for name, piece in self.pieces.items():
            world.add(name, piece.kind, piece.pose)
        return world

    def parted(self) -> Layout:
        """With the overlaps of a moment in mid-fall eased apart, so that it can be written as a scene."""
        with self.world() as world:
            placing.part(world)
            return Layout({n: Placed(p.kind, world.pose(n)) for n, p in self.pieces.items()}, self.tilt_deg)

    def restacked(self) -> Layout:
        """With every piece lowered again where it is, from the lowest up: for after one has changed its shape."""
        with World() as world:
            for name, p in sorted(self.pieces.items(), key=lambda item: placing.bottom_mm(item[1].kind, item[1].pose)):
                placing.lower(world, name, p.kind, p.pose)
            return Layout({n: Placed(p.kind, world.pose(n)) for n, p in self.pieces.items()}, self.tilt_deg)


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
    """A fresh world, stepped until it rests, runs out of time, or has a piece move further than seating allows."""

    def __init__(self, layout: Layout, fineness: int, *, contacts: bool, anchored: bool = False) -> None:
        self.layout, self.fineness, self.contacts = layout, fineness, contacts
        self.world = layout.world(anchored=anchored)
        self.world.refine(fineness)
        self.watch = Watch(self.world)
        self.faller: str | None = None
        while not (self.over or self.faller):
            self.tick()
            self.faller = None if self.watch.still_ticks else self._faller()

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

    So a stack that stands is believed at once, and one that does not is tried again with finer steps.
    """
    run = _Run(layout, 1, contacts=contacts)
    if not run.stood:
        run.world.close()
        run = _Run(layout, k.FINE, contacts=contacts)
    return run


def stands(layout: Layout) -> bool:
    """Whether `settle` would find the layout stable. It stops as soon as that is known."""
    run = _verdict_run(layout, contacts=False)
    with run.world:
        return run.stood


def settle(layout: Layout, hold_s: float = 0.0) -> Outcome:
    """Wait for rest, go on for `hold_s` more, and read the pieces."""
    run = _verdict_run(layout, contacts=True)
    with run.world:
        if run.faller:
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
    reading = {name: found[name] for name in layout.pieces}
    moved = {name: moved_mm(piece.kind, piece.pose, reading[name].pose) for name, piece in layout.pieces.items()}
    return Outcome(reading, settled, moved, drift, run.faller)

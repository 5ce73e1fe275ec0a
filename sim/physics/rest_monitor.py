"""Watching a world tick by tick: how long it has been still, what has left the table, and its recent contacts."""

from __future__ import annotations

import math
from collections import deque

import numpy as np

from tada.models.geometry.pose import Pose, compose, inverse
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics.bodies import EngineBody
from tada.sim.physics.reading import read
from tada.sim.physics.world import World
from tada.sim.state.layout import Layout, Placed
from tada.sim.state.reading import Contact, PieceReading, Reading

REST_TICKS = round(k.REST_S * k.TICKS_PER_S)


def moved_mm(kind: Kind, before: Pose, after: Pose) -> float:
    """The furthest that any point of a piece is from where it was."""
    if before == after:
        return 0.0
    change = after.points(kind.shape.corners) - before.points(kind.shape.corners)
    return math.sqrt(np.square(change).sum(axis=1).max())


def moved_over(body: EngineBody, before: Pose, after: Pose, limit_mm: float) -> bool:
    """Whether `moved_mm` is over a limit. Nearly always the centre's shift and the angle settle that cheaply."""
    shift = math.dist(before.point(body.hulls.centroid), after.point(body.hulls.centroid))
    swing = 2 * body.hulls.radius_mm * math.hypot(*compose(after.turn, inverse(before.turn))[:3])
    return shift > limit_mm or (shift + swing > limit_mm and moved_mm(body.kind, before, after) > limit_mm)


class RestMonitor:
    """Rest is judged by displacement over a window: Bullet's own sleep threshold is far too coarse at this size."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.ticks = 0
        self.fallen: dict[str, PieceReading] = {}  # taken out of the world, having left the table
        self.samples: deque[list[Contact]] = deque(maxlen=REST_TICKS // k.TICKS_PER_CONTACT_SAMPLE)
        self.disturb()

    def disturb(self) -> None:
        """Start the rest window again."""
        self.poses = self.world.poses()
        self._rest_poses = self.poses
        self.still_ticks = 0

    @property
    def at_rest(self) -> bool:
        return self.still_ticks >= REST_TICKS

    def observe(self, *, held: str | None = None, contacts: bool = True) -> None:
        """Call after each tick. The `held` piece may move without disturbing the rest."""
        self.ticks += 1
        self.poses = self.world.poses()
        bodies = self.world.bodies
        before = self._rest_poses
        if any(n != held and moved_over(bodies[n], before[n], pose, k.REST_MM) for n, pose in self.poses.items()):
            self._take_out_fallen(held)
            self._rest_poses = self.poses
            self.still_ticks = 0
        else:
            self.still_ticks += 1
        if contacts and self.ticks % k.TICKS_PER_CONTACT_SAMPLE == 0:
            self.samples.append(self.world.contacts())

    def _take_out_fallen(self, held: str | None) -> None:
        for name, pose in list(self.poses.items()):
            kind = self.world.bodies[name].kind
            if name != held and math.hypot(*pose.point(kind.centre_of_mass_mm)[:2]) > k.TABLE_RADIUS_MM:
                self.fallen[name] = PieceReading(kind.name, kind.role, self.poses.pop(name), off_table=True)
                self.world.remove(name)

    def reading(self, *, held: str | None = None) -> Reading:
        """Every piece but the `held` one, with forces averaged over the time for which all has been still."""
        pieces = {name: Placed(body.kind, self.poses[name]) for name, body in self.world.bodies.items() if name != held}
        return {**read(Layout(pieces, surroundings=self.world.surroundings), self.still_samples()), **self.fallen}

    def still_samples(self) -> list[list[Contact]]:
        """Those since all has been still, or else all that are kept."""
        return list(self.samples)[-(self.still_ticks // k.TICKS_PER_CONTACT_SAMPLE) :]

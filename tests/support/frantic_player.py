"""A frantic player at a live ring, and a referee who looks at every tick for what must never happen."""

import math
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from tada.models.geometry.pose import Pose, X, Y, Z, inverse, rotate
from tada.sim.physics import constants as k
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.placing import bottom_mm, deepest_overlap
from tada.sim.ring import constants as h
from tada.sim.ring.ring import Ring
from tada.sim.state import commands as c

from .building import block, scene

DRAGS_A_BOUT = 50
TOSS_MM = 50  # a loose piece that flies up faster than would take it this high has been launched
BURIED_MM = 0.2  # the deepest overlap that may be left at rest
CRUSHING = 1000  # no piece can hold up one that is more than this many times as heavy
INSIDE_MM = 0.2  # the middle of a piece that gets this far into something solid is going through it


@cache
def casts():
    """Each has a tower to knock over. The props span the least and the greatest size that a scene may hold."""
    tower = [("blue", (0, 0))] * 3
    return {
        "standard": [*tower, ("beam", (60, 0)), ("barrel", (-40, 0)), ("elephant", (-90, 0)), ("balloon", (0, 40))],
        "tiny": [
            *tower,
            (block(0.5, 0.5, 0.5), (30, 0)),
            (block(2, 2, 2), (-30, 0)),
            (block(0.5, 12, 0.5), (45, 0), (0, 90, 0)),
            (block(30, 0.5, 20), (-60, 0)),
        ],
        "huge": [*tower, (block(400, 8, 30), (0, 70)), (block(100, 120, 40), (-110, 0)), ("barrel", (50, 0))],
    }


class Mishap(NamedTuple):
    what: str
    piece: str
    amount: float
    drag: int


@cache
def _solids(kind):
    """The walls of each convex part, and a point deep inside the piece."""
    hulls = [ConvexHull(part) for part in kind.shape.parts]
    core = max(hulls, key=lambda hull: hull.volume).points.mean(axis=0)
    return [hull.equations for hull in hulls], tuple(core.tolist())


def _crosses(walls, start, end):
    """Whether a straight path gets `INSIDE_MM` into a convex part."""
    a, b = (walls[:, :3] @ point + walls[:, 3] + INSIDE_MM for point in (start, end))
    if ((a > 0) & (b > 0)).any():
        return False
    at = a / np.where(a == b, 1, a - b)
    return at[a > 0].max(initial=0) < at[b > 0].min(initial=1)


class Bout:
    """One ring, dragged about and then left to rest."""

    def __init__(self, cast, seed):
        self.random = np.random.default_rng(seed)
        self.homes = lay_out(scene(*casts()[cast])).pieces
        self.ring = Ring(lay_out(scene(*casts()[cast])))
        self.mishaps, self.crushed, self.tally = [], set(), Counter()
        self._before = {}

    def play(self, drags=DRAGS_A_BOUT):
        gestures = (self.flick, self.press, self.snatch, self.leave_the_window, self.twirl, self.stack)
        with self.ring as ring:
            for _ in range(drags):
                self.tally["drags"] += 1
                ring.send(c.Grab(str(self.random.choice(list(self.homes)))))
                gestures[self.random.integers(len(gestures))]()
                self.do(c.Release(), most_s=0.12)
            self.calm_down()
        return self

    def flick(self):
        for _ in range(3):
            self.do(c.Aim(*self.random.normal(0, (120, 30)), self.random.uniform(0, 90)), most_s=0.08)

    def press(self):
        """Into another piece or the floor, with the wheel all the way down."""
        self.do(self._at_another(), most_s=0.3)
        self.do(c.Lift(-200), c.Aim(*self.random.normal(0, (30, 10))), most_s=0.3)

    def snatch(self):
        """Let go in mid-lift."""
        self.do(c.Lift(200), most_s=0.1)

    def leave_the_window(self):
        far = self.random.choice([400, 1e4, c.LARGEST])
        self.do(c.Aim(*(float(far * share) for share in self.random.uniform(-1, 1, 3))), most_s=0.3)
        if self.random.random() < 0.7:
            self.do(self._at_another(), most_s=0.05)

    def twirl(self):
        for _ in range(2):
            self.do(c.Turn((X, Y, Z)[self.random.integers(3)], self.random.choice([45, 90, 180])), most_s=0.12)

    def stack(self):
        self.do(self._at_another(), most_s=0.3)

    def _at_another(self):
        x, y, _ = self.ring.world.pose(str(self.random.choice(list(self.homes)))).at
        return c.Aim(x, y, h.HIGHEST_MM)

    def do(self, *commands, most_s):
        for command in commands:
            self.ring.send(command)
        if (landing := self.ring.snapshot().landing) and not math.isfinite(sum(landing.pose.at)):
            self.note("not a number", "the ghost", 0)
        for _ in range(self.random.integers(1, round(most_s * k.TICKS_PER_S) + 1)):
            self.tick()

    def calm_down(self):
        ring = self.ring
        for _ in range(25 * k.TICKS_PER_S):
            if not ring.settled:
                self.tick()
        if not ring.hands_off:
            self.note("never set down", "", 0)
        for name in self.homes:
            if (overlap := deepest_overlap(ring.world, name)).mm > BURIED_MM:
                self.sunk("buried", name, *overlap)

    def sunk(self, what, name, other, amount):
        """A piece is in the floor or in another piece. Past the stated limit of weights, that is only counted."""
        world = self.ring.world
        for light in {name, other} - {None}:
            limit = CRUSHING * self.homes[light].kind.mass_g
            heavy = [each for each, body in world.bodies.items() if body.kind.mass_g > limit]
            if any(world.gaps(light, world.pose(light), each, 1.0) for each in heavy):
                self.crushed.add(light)
                return
        self.note(what, name, amount)

    def note(self, what, name, amount):
        if not any((what, name) == mishap[:2] for mishap in self.mishaps):
            self.mishaps.append(Mishap(what, name, round(float(amount), 2), self.tally["drags"]))

    def tick(self):
        ring = self.ring
        ring.tick()
        self.tally["ticks"] += 1
        poses = ring.world.poses()
        fell_off = ring.news(ring.ticks - 1).fell_off if len(poses) < len(self.homes) else ()
        for name in self.homes.keys() - poses.keys() - set(fell_off):
            self.note("lost", name, 0)
        for name, pose in poses.items():
            if not math.isfinite(sum(pose.at) + sum(pose.turn)):
                self.note("not a number", name, 0)
            elif name in self._before:
                self._look_at(name, poses)
        self._before = poses
        for name in fell_off:  # it returns backstage, as in a game
            self.tally["fell off"] += 1
            ring.send(c.Bring(name, self.homes[name].kind, Pose((0, -150, 20))))

    def _look_at(self, name, poses):
        kind, before = self.homes[name].kind, self._before
        core = _solids(kind)[1]
        start, end = before[name].point(core), poses[name].point(core)
        if math.dist(start, end) < 1e-3:
            return
        if end[2] < -INSIDE_MM:
            self.sunk("through the floor", name, None, -bottom_mm(kind, poses[name]))
        rise = self.ring.world.velocity(name)[0][2]
        if rise > 0 and (toss := rise**2 / (2 * k.GRAVITY_MM_S2)) > TOSS_MM:
            self.note("launched", name, toss)
        for other in poses.keys() & before.keys() - {name}:
            body = self.ring.world.bodies[other]
            if math.dist(end, poses[other].point(body.hulls.centroid)) < body.hulls.radius_mm + math.dist(start, end):
                path = [_seen_from(at[other], point) for at, point in ((before, start), (poses, end))]
                if any(_crosses(walls, *path) for walls in _solids(body.kind)[0]):
                    self.sunk(f"through {other}", name, other, math.dist(*path))


def _seen_from(pose, point):
    return rotate(inverse(pose.turn), tuple(a - b for a, b in zip(point, pose.at, strict=True)))

"""Scripted players. They have a pointer, seen from the game's camera and good to a pixel, and the keys."""

from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np

from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.physics.settle import settle
from tada.sim.ring import building
from tada.sim.ring.backstage import backstage
from tada.sim.ring.ring import Ring
from tada.sim.scene.cards import card_scene
from tada.sim.scene.verdict import verdict_of
from tada.sim.state import commands as c

from .pointing import ray_to

PIXEL_MM = 0.33


class Manner(NamedTuple):
    mm_s: float  # of the pointer
    over_mm: float | None  # how far it clears the act, or None if it goes straight there
    lowering_mm_s: float
    gap_mm: float  # how far above its place the pointer stops
    pause_s: float  # before letting go


CAREFUL = Manner(250, 8, 50, 0, 0.25)
BRISK = Manner(600, 8, 400, 4, 0.05)
HASTY = Manner(900, None, 900, 4, 0)


def _glide(ring, points, mm_s):
    for start, end in pairwise(points):
        for point in np.linspace(start, end, 2 + int(np.linalg.norm(end - start) / mm_s * 60))[1:]:
            ring.send(c.Point(ray_to((point / PIXEL_MM).round() * PIXEL_MM)))
            yield


def _top_mm(ring):
    return max(p.pose.points(p.kind.shape.corners)[:, 2].max() for p in ring.layout().pieces.values())


def place(ring, name, goal, manner):
    """The piece is taken on its front face, in line with its centre."""
    kind, now = ring.kind(name), ring.world.pose(name)
    to_face = np.array([0, -kind.shape.size[1] / 2, 0])
    start, end = (pose.point(kind.centre_of_mass_mm) + to_face for pose in (now, goal))
    reach = np.linalg.norm(kind.shape.corners - kind.centre_of_mass_mm, axis=1).max()
    high, pause = _top_mm(ring) + reach + (manner.over_mm or 0), round(manner.pause_s * 60)
    ring.send(c.Grab(name, tuple(start.tolist())))
    ring.send(c.Orient(goal.turn))
    end, above = np.add(end, (0, 0, manner.gap_mm)), np.array([*end[:2], high])
    if manner.over_mm is None:
        yield from _glide(ring, [start, end], manner.mm_s)
    else:
        side = np.array([np.copysign(135, start[0]), to_face[1], max(start[2], reach)])
        yield from _glide(ring, [start, side, np.array([*side[:2], high]), above], manner.mm_s)
        yield from repeat(None, pause)
        if abs(ring.hand.centre[1] - (end - to_face)[1]) > 0.5:
            ring.send(c.Depth(True, None))
            yield from _glide(ring, [above, above], manner.mm_s)
            ring.send(c.Depth(False, None))
            yield from repeat(None, pause)
        near = np.add(end, (0, 0, 8))
        yield from _glide(ring, [above, near], manner.mm_s)
        yield from _glide(ring, [near, end], manner.lowering_mm_s)
    yield from repeat(None, pause)
    ring.send(c.Release())
    while not ring.hands_off:
        yield
    yield from repeat(None, 12)


def build(act, style, manner):
    """The layout that results, the seconds that it took, and how far the worst piece is from its place."""
    with Ring(backstage({name: piece.kind for name, piece in act.pieces.items()}), style) as ring:
        for name, piece in act.pieces.items():
            if name in ring.world.bodies:
                building.run(ring, place(ring, name, piece.pose, manner))
        seconds = ring.ticks / 60
        building.run(ring, building.wait_for_rest(ring))
        built = ring.layout()
    off = [
        moved_mm(p.kind, p.pose, built.pieces[n].pose) if n in built.pieces else np.inf for n, p in act.pieces.items()
    ]
    return built, seconds, max(off)


def performs(box, card, style, manner):
    """Whether a player's build of a card's picture stands and scores that card, and the seconds that it took."""
    scene = card_scene(box, card)
    built, seconds, off_mm = build(lay_out(scene), style, manner)
    verdict = verdict_of(scene, settle(built))
    return off_mm < 6 and verdict.stable and verdict.score.times_scored(card) > 0, seconds

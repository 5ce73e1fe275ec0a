"""The animals gathered round Leo, and the two endings."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from tada.sim.leo.parts import ANIMAL_HOURS, BED, SHOP
from tada.ui.engine import modelling as m
from tada.ui.engine import synth
from tada.ui.engine.camera import Shot
from tada.ui.engine.confetti import Confetti
from tada.ui.engine.modelling import Model
from tada.ui.pictures.leo import parts
from tada.ui.pictures.leo.animals import MANE
from tada.ui.screens.leo import layout, sounds
from tada.ui.screens.leo.cutouts import standee
from tada.ui.screens.leo.lion import bow
from tada.ui.screens.leo.timing import Script, Timeline, arch, between, springy
from tada.ui.screens.leo.world import JungleScene

_SPOTS = {
    BED: ((-44, -52), (-64, 6), (42, -58), (-2, -62), (62, 2)),
    SHOP: ((-42, -22), (-84, -12), (98, -6), (-68, 24), (72, -40)),
}
_GUEST_SCALE = 0.36


def close_up(place: int, distance: float = 310) -> Shot:
    return Shot(layout.at_end(place, z=20), distance, 24)


class Dancers:
    """One of each animal, dancing at the bed or at the shop."""

    def __init__(self, world: JungleScene, place: int) -> None:
        self._root = world.root.attach_new_node("party")
        self._root.set_pos(layout.at_end(place, z=-layout.TILE_TOP))
        self._guests = []
        for kind, colour, (x, y) in zip(ANIMAL_HOURS, parts.PAINTS.values(), _SPOTS[place], strict=True):
            guest = self._root.attach_new_node(kind)
            guest.set_pos_hpr((x, y, 0), (0, -18, 0))
            standee(guest, kind, colour).set_h(0 if x < 0 else 180)
            self._guests.append(guest)
        self._confetti: Confetti | None = None
        self._time = 0.0
        self.update(0)

    def throw_confetti(self) -> None:
        self._confetti = Confetti(self._root, 120, 140)

    def update(self, seconds: float) -> None:
        self._time += seconds
        for index, guest in enumerate(self._guests):
            guest.set_scale(_GUEST_SCALE * max(0.001, springy(min(1, max(0, self._time * 2 - index * 0.3)))))
            beat = self._time * 1.6 + index * 0.37
            guest.set_z(2 + 5 * arch(beat % 1))
            guest.set_r(5 * math.cos(math.pi * beat))
        if self._confetti:
            self._confetti.update(seconds)


def haircut(world: JungleScene, time: Timeline, fanfare: Callable[[], None]) -> Script:
    """Bobo takes the mane off piece by piece, and what is left is a fine quiff."""
    leo = world.leo
    shop = world.shop
    sound = world.app.sound
    leo.lean_deg = 16
    leo.face = "happy"
    shop.snipping = True
    start = shop.bobo.get_pos()
    near = (40, -14, 8)
    for t in time.over(0.8):
        shop.bobo.set_pos(between((start.x, start.y, start.z), near, t, 12))
        yield
    for ring in reversed(range(leo.mane + 1)):
        locks = _locks(world, ring)
        for _snip in range(2 if ring else 4):
            sound.play(sounds.snip)
            for t in time.over(0.24):
                shop.scissors.set_z(36 + 9 * arch(t))
                yield
        if ring:
            leo.set_mane(ring - 1)
        else:
            leo.rings[0].hide()
            leo.hairdo.show()
        for t in time.over(0.45):
            locks.set_pos_hpr_scale((0, 0, 0.8 + 40 * (1 - t * t)), (60 * t, 0, 0), (0.6 + 0.4 * t,) * 3)
            locks.show()
            yield
    shop.snipping = False
    for t in time.over(0.4):
        shop.bobo.set_pos(between(near, (start.x, start.y, start.z), t, 8))
        yield
    fanfare()
    sound.play(synth.applause, 0.35)
    for t in time.over(0.9):
        leo.root.set_h(360 * t)
        leo.root.set_pos(layout.at_end(SHOP, z=7 + 22 * arch(t)))
        yield


def _locks(world: JungleScene, ring: int) -> m.Node:
    model = Model()
    random = np.random.default_rng(ring)
    lock = m.slab([(-4, 0), (-1, 2.4, 2), (4.5, 1.6), (0, -1.6, 2)], 1.2).moved((21 + ring, 0, 0), (90, 0, 0))
    for degrees in np.arange(0, 360, 40) + random.uniform(0, 30, 9):
        model.add(lock.moved(turn_deg=(0, 0, degrees)), MANE[ring])
    node = model.attach(world.shop.root)
    node.hide()
    return node


def ribbons(world: JungleScene, time: Timeline, sigh: Callable[[], None]) -> Script:
    """The mane gets the better of Leo, until his friends tie it up in bows."""
    leo = world.leo
    sound = world.app.sound
    leo.lean_deg = 16
    leo.face = "surprised"
    yield from time.pause(0.7)
    sound.play(sounds.pop, pitch=0.7)
    for t in time.over(0.9):
        for ring, node in enumerate(leo.rings):
            node.set_scale(1 + (0.1 + 0.09 * ring) * springy(t), 1, 1 + (0.08 + 0.06 * ring) * springy(t))
        yield
    sigh()
    yield from time.pause(1.2)
    for index, colour in enumerate(parts.PAINTS.values()):
        degrees = 42 * (index - 2)
        node = bow(Model(), (0, 0, 0), colour, 1.15, degrees).attach(leo.head)
        node.set_pos(26 * math.sin(math.radians(degrees)), -2.5, 6 + 22 * math.cos(math.radians(degrees)))
        sound.play(synth.chime, 0.3, 0.8 + 0.1 * index)
        for t in time.over(0.35):
            node.set_scale(max(0.01, springy(t)))
            yield
    leo.face = "happy"

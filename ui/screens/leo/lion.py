"""Leo himself."""

from __future__ import annotations

import math
from functools import cache
from itertools import pairwise
from typing import Literal, get_args

import numpy as np
import panda3d.core as p3

from tada.models.geometry.pose import Vec
from tada.ui.engine import modelling as m
from tada.ui.engine.lighting import glowing, scenery
from tada.ui.engine.modelling import Model, Node, set_visible
from tada.ui.pictures import theme
from tada.ui.pictures.leo.animals import FUR, MANE, MUZZLE
from tada.ui.pictures.leo.drawing import shaggy
from tada.ui.screens.leo import layout
from tada.ui.screens.leo.cutouts import sawn
from tada.ui.screens.leo.plants import graded

LionFace = Literal["awake", "happy", "asleep", "surprised"]
_SIZE = 1.15
_DARK = "#3a2019"


def _blob(at: Vec, size: Vec | float, sides: int = 10) -> m.Part:
    return m.ball(1, sides).moved(at, scale=size)


def _curve(x: float, y: float, z: float, half: float, bulge: float) -> m.Part:
    """A painted line that bows upward, or downward for a negative `bulge`."""
    points = [(x + half * t, y, z + bulge * (1 - t * t)) for t in (-1, -0.55, 0, 0.55, 1)]
    return m.joined([m.rod(a, b, 0.42, sides=4) for a, b in pairwise(points)])


def bow(model: Model, at: Vec, colour: str, size: float = 1.0, turn_deg: float = 0) -> Model:
    loops = m.slab([(-5, -3, 1), (0, -0.8), (5, -3, 1), (5, 3, 1), (0, 0.8), (-5, 3, 1)], 1.8)
    model.add(loops.moved(at, (0, turn_deg, 0), size), colour)
    return model.add(_blob((at[0], at[1] - 0.6, at[2]), 1.5 * size, 6), theme.mix(colour, theme.WHITE, 0.35))


def _head() -> Model:
    model = Model().add(_blob((0, 0, 0), (11, 9, 10), 18), FUR)
    for side in (-1, 1):
        model.add(_blob((side * 8.2, -2, 8.2), (3.7, 2, 3.7)), FUR)
        model.add(_blob((side * 8.3, -3.4, 8.4), (2.1, 1, 2.1), 8), "#f08f7a")
        model.add(_blob((side * 2.5, -8, -3.2), (3.6, 2.6, 2.7)), MUZZLE)
        model.add(_blob((side * 7.2, -6.1, -2), (2, 0.9, 1.4), 8), "#f79a6b")
    model.add(_blob((0, -7, -6), (3, 2.2, 2.2), 8), MUZZLE)
    return model.add(_blob((0, -10.2, -1.2), (2.2, 1.3, 1.5), 8), "#8c4034")


def _face(face: LionFace) -> Model:
    model = Model()
    for x in (-4.2, 4.2):
        if face in ("awake", "surprised"):
            wide = 1.15 if face == "surprised" else 1
            model.add(_blob((x, -7.3, 2.6), (2.5 * wide, 1.4, 2.9 * wide)), theme.WHITE)
            model.add(_blob((x * 0.94, -8.3, 2.4), (1.75 / wide, 0.9, 2.1 / wide)), _DARK)
            model.add(_blob((x * 0.94 + 0.6, -9.1, 3.2), 0.6, 6), theme.WHITE)
        else:
            model.add(_curve(x, -8.5, 2.2, 2.1, 1.5 if face == "happy" else -1.1), _DARK)
    mouth = {"awake": (2, 1, 1.2), "happy": (2.7, 1.2, 2), "asleep": (0.9, 1, 0.8), "surprised": (1.4, 1.2, 2)}[face]
    return model.add(_blob((0, -8.8, -5.7), mouth, 8), "#b8343a")


def _mane(ring: int) -> Model:
    radius = 15.5 + 2.5 * ring
    part = sawn(shaggy(radius, 11 + ring, 4.4), 3).moved((0, 1 + 1.5 * ring, 0.5 + 1.5 * ring), (0, 17 * ring, 0))
    model = Model().add(part, graded(part, theme.mix(MANE[ring], _DARK, 0.2), theme.mix(MANE[ring], FUR, 0.15)))
    if ring == 0:
        for x, lean in ((-3, -35), (0, -5), (3, 30)):
            model.add(m.ball(1, 8).moved((x, -4.6, 9.6), (20, lean, 0), (2.2, 2.2, 3.8)), MANE[0])
    return model


def _hairdo() -> Model:
    model = Model().add(sawn(shaggy(12.8, 22, 1.2), 4).moved((0, 1, 0.3)), MANE[0])
    for step in range(5):  # a quiff
        at = (-4.4 + 2.2 * step, -4.4, 9 + 0.75 * step)
        model.add(m.ball(1, 10).moved(at, (15, 48 - 6 * step, 0), (2.3, 3, 3.4 + 0.45 * step)), MANE[2 * (step % 2)])
    return bow(model, (0, -7.5, -11), "#2b7fe6")


def _body() -> Model:
    model = Model().add(_blob((-3, 0, 10), (10.5, 6.6, 6.6), 12), FUR)
    for x in (-9, 3):
        for y in (-3.6, 3.6):
            model.add(m.rod((x, y, 1), (x, y, 9), 2.5, 3), FUR).add(_blob((x + 0.8, y, 1.7), (3.4, 3, 2), 8), MUZZLE)
    return model


def _tail() -> Model:
    model = Model()
    for a, b in pairwise(((0, 0, 0), (-4, 0, 1.5), (-6.4, 0, 5), (-6.4, 0, 9))):
        model.add(m.rod(a, b, 1, sides=5), FUR)
    return model.add(_blob((-6.2, 0, 11), (2.4, 2.4, 3.4), 8), MANE[1])


@cache
def _carved() -> Node:
    root: Node = p3.NodePath("leo")
    body = root.attach_new_node("body")
    head = root.attach_new_node("head")
    _body().attach(body)
    _head().attach(head)
    named = {"hairdo": _hairdo(), **{face: _face(face) for face in get_args(LionFace)}}
    for name, model in (named | {f"mane{ring}": _mane(ring) for ring in range(len(MANE))}).items():
        model.attach(head).set_name(name)
    tail = _tail().attach(body)
    tail.set_name("tail")
    tail.set_pos(-12, 0, 11)
    scenery(root)
    root.set_shader_input("glow", 0.45)  # he is easy to find at night too
    return root


class Lion:
    def __init__(self, parent: Node) -> None:
        self.root = _carved().copy_to(parent)
        self._body, self.head, self._tail = (self.root.find(f"**/{name}") for name in ("body", "head", "tail"))
        self.rings = [self.head.find(f"mane{ring}") for ring in range(len(MANE))]
        self.hairdo = self.head.find("hairdo")
        self._faces = {name: self.head.find(name) for name in get_args(LionFace)}
        shades = np.repeat([(0.1, 0.05, 0, 0), (0.1, 0.05, 0, 0.36), (0.1, 0.05, 0, 0.42)], 13, axis=0)
        self._shadow = Model().add(m.lathe([(17, 0), (11, 0), (0, 0)], 12), shades).attach(parent)
        self._shadow.set_transparency(p3.TransparencyAttrib.M_alpha)
        glowing(self._shadow)
        self.face: LionFace = "awake"
        self.heading = 1
        self.size = self._size = 1.0  # he grows or shrinks to it, to suit the tiles
        self.stretch = 0.0  # taller in the air, and squashed when below 0
        self.lean_deg = layout.LEAN_DEG
        self._turn = 1.0
        self._time = self._lying = 0.0
        self.hairdo.hide()
        self.set_mane(0)

    @property
    def at(self) -> Vec:
        x, y, z = self.root.get_pos()
        return (x, y, z)

    def set_mane(self, pieces: int) -> None:
        self.mane = pieces
        for ring, node in enumerate(self.rings):
            set_visible(node, ring <= pieces)

    def update(self, seconds: float) -> None:
        self._time += seconds
        t = self._time
        follow = 1 - math.exp(-12 * seconds)
        self._turn += (self.heading - self._turn) * follow
        self._lying += ((self.face == "asleep") - self._lying) * follow
        tall = 1 + self.stretch + 0.015 * math.sin(t * 2.6)
        self._size += (self.size - self._size) * follow
        wide = _SIZE * self._size * tall**-0.5
        self.root.set_scale(wide, wide, _SIZE * self._size * tall)
        x, y, z = self.at
        self._shadow.set_pos_hpr_scale(
            (x - 2 * self._turn, y, layout.TILE_TOP + 0.6), (0, 0, 0), (self._size / (0.95 + z / 90),) * 3
        )
        self._body.set_pos_hpr((0, 0, -5 * self._lying), (-90 + 72 * self._turn, 0, 0))
        nod = 4 * math.sin(t * 1.3) + 16 * self._lying
        self.head.set_pos_hpr((3 * self._turn, -4, 23 - 7 * self._lying), (8 * self._turn, -self.lean_deg, nod))
        self._tail.set_p(24 * math.sin(t * (11 if self.face == "happy" else 3)) * (1 - self._lying))
        shown = "asleep" if self.face == "awake" and t % 3.7 > 3.56 else self.face
        for name, node in self._faces.items():
            set_visible(node, name == shown)

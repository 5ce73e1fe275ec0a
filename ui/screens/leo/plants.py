"""What grows in the jungle."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np

from tada.models.geometry.pose import Array, Vec
from tada.ui.engine import modelling as m
from tada.ui.engine.flushing import BULKY_SCENERY
from tada.ui.engine.lighting import scenery
from tada.ui.engine.modelling import Model, Node, Part
from tada.ui.pictures import painting, theme
from tada.ui.pictures.theme import Colour

GREENS = ("#2f9a47", "#1f8449", "#4cb043", "#1b7550", "#6cbd3f", "#27a068")
PETALS = ("#ff6f61", "#ffffff", "#ffb02e", "#ff8fc7", "#b98cf2")
_IN_SIGHT = (375.0, -215.0)  # how far to the side and to the front the overview reaches
_BED_SIDE = 130.0
_TO_PLAYERS = (0, -0.8, 0.6)
_BARK = "#8b5c36"


def graded(part: Part, low: Colour, high: Colour, along: Array | None = None) -> Array:
    """A colour for each point, from `low` to `high` as `along` rises. By default that is the height."""
    values = part.points[:, 2] if along is None else along
    share = ((values - values.min()) / max(np.ptp(values), 1e-9))[:, None]
    colours: Array = np.array(theme.rgba(low)) * (1 - share) + np.array(theme.rgba(high)) * share
    return colours


@cache
def _leaf(width: float, rise: float, droop: float, rows: int, toothed: bool) -> tuple[Part, Array]:
    """A leaf of length 1 along x, creased down its middle, and how light each of its points is."""
    t = np.linspace(0, 1, rows)
    half = width * np.sin(math.pi * t**0.8) ** 0.75 * (np.where(np.arange(rows) % 2, 1, 0.45) if toothed else 1)
    z = rise * t - droop * t**2
    rib = np.column_stack([t, t * 0, z])
    edges = [np.column_stack([t + toothed * half * 0.5, side * half, z - half * 0.3]) for side in (1, -1)]
    halves = [m.sheet(np.stack(pair, axis=1)) for pair in ((edges[0], rib), (rib, edges[1]))]
    whole = m.joined(halves)
    light = np.concatenate([np.repeat(0.62 + 0.55 * t, 2) * tone for tone in (1.08, 0.88)])
    return Part(whole.points, whole.normals * 0.5 + (0, -0.2, 0.6), whole.triangles), light


@cache
def _ball(sides: int) -> Part:
    return m.ball(1, sides)


@cache
def _dome() -> Part:
    """The side of a ball that can be seen."""
    return m.lathe([(1, 0), (0.68, 0.72), (0, 1)], 10)


class Garden:
    def __init__(self, seed: int) -> None:
        self._beds: defaultdict[tuple[float, float] | None, Model] = defaultdict(Model)
        self.random = np.random.default_rng(seed)

    def add(self, part: Part, colour: Colour | Array) -> None:
        """Far plants go in beds of their own, which cost nothing while they are out of sight."""
        a, b, c = part.points[part.triangles].transpose(1, 0, 2)
        facing = np.cross(b - a, c - a)
        area = np.linalg.norm(facing, axis=1)
        seen = (area > 0.01) & (facing @ _TO_PLAYERS > -0.3 * area)  # the camera never goes round the back
        part = replace(part, triangles=part.triangles[seen])
        x, y, _z = part.points.mean(axis=0)
        in_sight = abs(x) - y * 0.3 < _IN_SIGHT[0] and y > _IN_SIGHT[1]
        self._beds[None if in_sight else (x // _BED_SIDE, y // _BED_SIDE)].add(part, colour)

    def attach(self, parent: Node) -> None:
        for bed in self._beds.values():
            node = bed.attach(parent)
            node.set_bin("background", BULKY_SCENERY)
            scenery(node)

    def _any(self, colours: tuple[Colour, ...]) -> Colour:
        return colours[self.random.integers(len(colours))]

    def _rosette(self, leaf: tuple[Part, Array], at: Vec, size: float, count: int, colour: Colour) -> None:
        part, light = leaf
        colours = np.minimum(1, np.array(theme.rgba(colour)) * np.insert(np.outer(light, [1, 1, 1]), 3, 1, axis=1))
        start = self.random.uniform(0, 360)
        for index in range(count):
            turn = (0, self.random.uniform(-16, 8), start + 360 * index / count + self.random.uniform(-12, 12))
            self.add(part.moved(at, turn, size * self.random.uniform(0.85, 1.1)), colours)

    def fern(self, at: Vec, size: float) -> None:
        self._rosette(_leaf(0.17, 1.2, 0.85, 7, True), at, size, 6, self._any(GREENS[2:]))

    def broadleaf(self, at: Vec, size: float) -> None:
        colour = self._any(GREENS)
        self._rosette(_leaf(0.27, 1.0, 0.65, 5, False), at, size, 5, colour)
        self._rosette(_leaf(0.2, 1.9, 0.6, 4, False), at, size * 0.55, 3, theme.mix(colour, "#c6e85a", 0.4))

    def bromeliad(self, at: Vec, size: float) -> None:
        self._rosette(_leaf(0.16, 0.9, 0.6, 4, False), at, size, 6, GREENS[3])
        self._rosette(_leaf(0.24, 1.7, 0.4, 4, False), at, size * 0.55, 5, self._any(("#ff5347", "#ff9b2e", "#ff70b8")))

    def grass(self, at: Vec, size: float) -> None:
        self._rosette(_leaf(0.2, 1.8, 0.5, 3, False), at, size, 4, self._any(("#8fd44e", "#3f9f45")))

    def flower(self, at: Vec, size: float) -> None:
        head = (at[0], at[1], at[2] + size * 1.2)
        turn = (35, 0, self.random.uniform(-30, 30))
        self._rosette(_leaf(0.3, 0.5, 0.3, 3, False), at, size * 1.7, 2, GREENS[1])
        self.add(_petals().moved(head, turn, size), self._any(PETALS))
        self.add(m.patch(painting.star(0, 0, 0.36, 3, 1), 0.1).moved(head, turn, size), "#ffd83d")

    def toadstool(self, at: Vec, size: float) -> None:
        self.add(m.lathe([(0.36, 0), (0.26, 1)], 6).moved(at, scale=size), theme.CREAM)
        self.add(m.lathe([(1, 0.8), (0.75, 1.3), (0, 1.6)], 8).moved(at, scale=size), "#e8462f")
        for x, y, z in ((-0.45, -0.5, 1.3), (0.45, -0.45, 1.32), (0, 0.1, 1.56)):
            self.add(_ball(4).moved((x, y, z), scale=0.2).moved(at, scale=size), theme.CREAM)

    def rock(self, at: Vec, size: float) -> None:
        part = _ball(6).moved(at, (0, 0, self.random.uniform(0, 90)), (size, size * 0.8, size * 0.7))
        self.add(part, graded(part, "#56645f", "#b5bdb0"))

    def bush(self, at: Vec, size: float, colour: Colour | None = None, puffs: int = 3) -> None:
        colour = colour or self._any(GREENS)
        for puff in range(puffs):
            radius = size * (0.68 if puff else 1)
            angle = math.pi * (1 + (puff - 1) / max(1, puffs - 2))
            x, y, z = np.multiply((math.cos(angle), 0.6 * math.sin(angle) - 0.2, -0.2), size * 0.85 * bool(puff)) + at
            part = _dome().moved((x, y, z), (60, 0, 0), radius)
            self.add(part, graded(part, theme.mix(colour, "#06301f", 0.6), theme.mix(colour, "#d4f26a", 0.22)))

    def tree(self, at: Vec, height: float) -> None:
        x, y, z = at
        trunk = m.lathe([(9, 0), (5, height * 0.15), (3.6, height * 0.9)], 6).moved(at)
        self.add(trunk, graded(trunk, "#4d3520", _BARK))
        self.bush((x, y, z + height), height * 0.33, puffs=5)
        for side in (-0.36, 0.24):  # lianas
            top = (x + side * height, y - height * 0.2, z + height * 0.85)
            self.add(m.rod(top, (top[0] + 1, top[1], z + height * (0.36 + side / 3)), 0.7, sides=3), GREENS[4])

    def palm(self, at: Vec, height: float, lean: float) -> None:
        joints = [(at[0] + lean * t**2, at[1], at[2] + height * t) for t in np.linspace(0, 1, 7)]
        for index in range(6):
            (x0, _y, z0), (x1, _y, z1) = joints[index : index + 2]
            piece = m.lathe([(3.1 - index * 0.15, 0), (4.2 - index * 0.2, math.hypot(x1 - x0, z1 - z0) + 1)], 6)
            piece = piece.moved(joints[index], (0, math.degrees(math.atan2(x1 - x0, z1 - z0)), 0))
            self.add(piece, graded(piece, "#7a4f2c", "#c0904f"))
        x, y, z = joints[-1]
        for across in (-4, 3.5):
            self.add(_ball(6).moved((x + across, y - 4, z - 3), scale=3.8), "#6b4423")
        self._rosette(_leaf(0.17, 0.6, 0.9, 7, True), joints[-1], 24 + height * 0.24, 7, GREENS[0])
        self._rosette(_leaf(0.16, 1.1, 0.85, 5, True), joints[-1], 18 + height * 0.18, 5, GREENS[4])


@cache
def _petals() -> Part:
    angles = np.linspace(0, math.tau, 20, endpoint=False)
    reach = np.tile([0.45, 0.92, 1.05, 0.92], 5)
    return m.patch(np.column_stack([reach * np.cos(angles), reach * np.sin(angles)]).tolist())

"""Confetti that falls for ever."""

from __future__ import annotations

import math

import numpy as np

from tada.ui.engine import modelling
from tada.ui.engine.lighting import glowing
from tada.ui.engine.modelling import Model, Node
from tada.ui.pictures import theme

_COLOURS = (theme.RED, theme.GOLD, theme.BLUE, theme.GREEN, theme.PURPLE, theme.WHITE)
_LAYERS = 8


class Confetti:
    """Layers of flakes, each one node, sink and turn over a disc of `radius` from `height`."""

    def __init__(self, parent: Node, radius: float = 150.0, height: float = 220.0) -> None:
        self.root = parent.attach_new_node("confetti")
        self._height = height
        self._time = 0.0
        random = np.random.default_rng(5)
        flake = modelling.patch([(-1.8, -1), (1.8, -1), (1.8, 1), (-1.8, 1)])
        for _ in range(_LAYERS):
            model = Model()
            for index in range(48):
                x, y, z = random.uniform(-1, 1, 3) * (radius, radius, height / 10)
                a, b, c = random.uniform(0, 360, 3)
                model.add(flake.moved((x, y, z), (a, b, c)), _COLOURS[index % len(_COLOURS)])
            model.attach(self.root)
        self.root.set_two_sided(True)
        glowing(self.root)

    def update(self, seconds: float) -> None:
        self._time += seconds
        for index, layer in enumerate(self.root.get_children()):
            fallen = (self._time / 4.5 + index / _LAYERS) % 1
            layer.set_pos(5 * math.sin(2 * self._time + index), 0, self._height * (1 - fallen))
            layer.set_h(self._time * (7 if index % 2 else -7))

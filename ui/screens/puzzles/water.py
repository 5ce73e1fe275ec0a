"""A puzzle's water, painted on the floor: deep in the middle, with foam at its edge, waves that roll and fish."""

from __future__ import annotations

import math

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.state import arena
from tada.ui.engine import modelling
from tada.ui.engine.modelling import Model, Node
from tada.ui.pictures import theme
from tada.ui.pictures.puzzles import DEEP_WATER, WATER
from tada.ui.ring.view import see_through

_FOAM = "#eefaff"
_DEPTHS = (  # how far from the edge each colour begins, in mm
    (0.0, _FOAM),
    (1.2, "#7fd6f2"),
    (3.5, "#4fb8ea"),
    (7.0, WATER),
    (13.0, theme.mix(WATER, DEEP_WATER, 0.5)),
    (21.0, DEEP_WATER),
)
_SWAY_MM = 2.5  # of the waves and the fish, to either side
_FISH = shapely.union(
    affinity.scale(shapely.Point(0, 0).buffer(1), 4.6, 4.0), shapely.Polygon([(-3, 0), (-8, 4.2), (-8, -4.2)])
)


class Water:
    def __init__(self, root: Node, puzzle: Puzzle) -> None:
        ring = shapely.Polygon(arena.ring_edge(0, 64))
        pools = shapely.union_all([ring & shapely.box(left, -100, right, 100) for left, right in puzzle.water_mm])
        self._swaying: list[Node] = []
        if not pools.area:
            return
        still = Model()
        for edge_mm, colour in _DEPTHS:
            _paint(still, pools.buffer(-edge_mm), colour)
        _lay(still, root, 0)
        open_water = pools.buffer(-_SWAY_MM - 1.2)
        layers = (Model(), Model())
        for row, y in enumerate(range(-52, 60, 17)):
            _paint(layers[row % 2], _waves(y, 15.0 * (row % 2)) & open_water, _FOAM)
        for pool in shapely.get_parts(open_water):
            _add_fish(layers[0], pool)
        self._swaying = [_lay(model, root, 1) for model in layers]

    def update(self, time_s: float) -> None:
        for number, node in enumerate(self._swaying):
            node.set_x(_SWAY_MM * math.sin(1.3 * time_s + math.pi * number))


def _waves(y: float, offset: float) -> BaseGeometry:
    """A row of crests across the ring, two at a time. They are deep from front to back, since they are seen aslant."""
    along = np.linspace(0, 16, 17)
    crests = np.column_stack([along, 2.5 * (1 - np.abs(np.sin(math.pi * along / 8)))])
    row = shapely.MultiLineString([np.add(crests, (x + offset, 0)) for x in range(-113, 100, 30)]).buffer(0.5, 2)
    return affinity.translate(affinity.scale(row, 1, 2), 0, y)


def _add_fish(model: Model, pool: BaseGeometry) -> None:
    """Towards the front, where there is room for one."""
    if pool.is_empty:
        return
    x = pool.centroid.x
    for y in (-41, -24):
        fish = affinity.translate(_FISH, x + 2, y)
        if pool.contains(fish):
            _paint(model, fish, "#ff9a3c")
            _paint(model, affinity.scale(shapely.Point(x + 4.2, y + 0.8).buffer(0.6, 2), 1, 2), theme.INK)
            return


def _paint(model: Model, shape: BaseGeometry, colour: theme.Colour) -> None:
    for part in shapely.get_parts(shape):
        if isinstance(part, shapely.Polygon) and part.area:
            model.add(modelling.patch(part), colour)


def _lay(model: Model, root: Node, layer: int) -> Node:
    """Over the floor's own paint, and in order, so that it needs no height to be seen."""
    node = see_through(model.attach(root))
    node.set_bin("background", 3 + layer)
    node.set_depth_test(False)
    return node

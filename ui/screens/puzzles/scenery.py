"""What a puzzle adds to the ring in the scene: water, the ropes of what hangs in the air, and a hint's ghost."""

from __future__ import annotations

import numpy as np
import shapely

from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.state import arena
from tada.sim.state.layout import Placed
from tada.ui.engine import modelling
from tada.ui.engine.lighting import scenery
from tada.ui.engine.modelling import Model, Node
from tada.ui.engine.pieces import place, surface
from tada.ui.pictures import theme
from tada.ui.pictures.puzzles import WATER
from tada.ui.ring.view import see_through

_ROOF_MM = 700.0


def add_water_and_ropes(root: Node, puzzle: Puzzle) -> None:
    ring = shapely.Polygon(arena.ring_edge(0, 64))
    water = Model()
    ropes = Model()
    pools = [ring & shapely.box(left, -100, right, 100) for left, right in puzzle.water_mm]
    for pool in (pool for pool in pools if isinstance(pool, shapely.Polygon) and pool.area):
        water.add(modelling.patch(pool), theme.mix(WATER, theme.WHITE, 0.6))
        if isinstance(deep := pool.buffer(-1), shapely.Polygon) and deep.area:
            water.add(modelling.patch(deep), WATER)
        for row, y in enumerate(range(-54, 60, 18)):
            for x in range(-90 + 13 * (row % 2), 90, 26):
                along = np.linspace(0, 12, 9)
                ripple = shapely.LineString(np.column_stack([x + along, y + 1.6 * np.cos(along)])).buffer(0.7, 2)
                if deep.contains(ripple):
                    water.add(modelling.patch(ripple), theme.mix(WATER, theme.WHITE, 0.6))
    if any(pool.area for pool in pools):
        see_through(water.attach(root))
    boxes = [piece.pose.points(piece.kind.shape.corners) for piece in puzzle.scenery.values()]
    aloft = [points for points in boxes if points[:, 2].min() > 1]
    for points in aloft:
        x = points[:, 0].mean()
        y = points[:, 1].max() - 1
        z = points[:, 2].max()
        ropes.add(modelling.rod((x, y, z - 1), (x, y, _ROOF_MM), 0.6), theme.PAPER)
    if aloft:
        scenery(ropes.attach(root))


def hint_ghost(root: Node, piece: Placed) -> Node:
    node = see_through(Model().add(surface(piece.kind.shape), theme.faded("#7dffb0", 0.6)).attach(root))
    node.set_name("hint")
    place(node, piece.pose)
    return node

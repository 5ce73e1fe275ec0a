"""What a puzzle adds to the ring in the scene: a plain curtain, the ropes of what hangs in the air, and a hint."""

from __future__ import annotations

import math

import numpy as np

from tada.sim.physics.constants import TABLE_RADIUS_MM
from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.state.layout import Placed
from tada.ui.engine import modelling
from tada.ui.engine.camera import FIELD_DEG, Shot
from tada.ui.engine.lighting import glowing, scenery
from tada.ui.engine.modelling import Model, Node
from tada.ui.engine.pieces import place, surface
from tada.ui.pictures import theme
from tada.ui.pictures.puzzles import NIGHT_SKY
from tada.ui.ring.view import see_through

HINT = "#35ea86"
_FOLDS = 60
_RAISED_MM = 480.0
_RISE_MM_S = 320.0
_ROOF_MM = 700.0


def shot_of_puzzle(puzzle: Puzzle) -> Shot:
    """From the waiting pieces, clear of the hand's buttons, to a piece's height above the highest star."""
    tops = [float(piece.pose.points(piece.kind.shape.corners)[:, 2].max()) for piece in puzzle.scenery.values()]
    high = max([star.z for star in puzzle.stars] + tops) + 36
    front = min(piece.pose.at[1] for piece in puzzle.start.pieces.values()) - 8
    low = 0.38 * front - 130 * abs(math.sin(math.radians(puzzle.known.tilt_deg[1])))
    seen = max(250.0, (high - low) / 0.8)
    return Shot((0, 0, low + 0.34 * seen), seen / 2 / math.tan(math.radians(FIELD_DEG / 2)), 15)


class Backcloth:
    """A dark cloth all round the table, for the stars to stand out against. It rises to show the crowd.

    It has only an inside, so it is never between the camera and the ring.
    """

    def __init__(self, parent: Node) -> None:
        angles = np.linspace(0, -math.tau, 2 * _FOLDS + 1)
        heights = np.array([-130.0, 0.0, 120.0, _ROOF_MM])
        radius = TABLE_RADIUS_MM - 8  # just inside the stands' fence
        grid = np.array([[(radius * math.cos(a), radius * math.sin(a), z) for a in angles] for z in heights])
        light = np.outer([0.8, 1.25, 1.0, 0.6], 1 + 0.09 * np.cos(_FOLDS * angles))
        colours = np.array(theme.rgba(NIGHT_SKY)) * np.ones((*light.shape, 1))
        colours[..., :3] *= light[..., None]
        self._node = Model().add(modelling.sheet(grid), colours).attach(parent)
        glowing(self._node)
        self._node.set_bin("background", 0)  # before the floor, which hides the hem that hangs below a tilted table

    def update(self, seconds: float, *, is_raised: bool) -> None:
        step = _RISE_MM_S * seconds * (1 if is_raised else -2)
        self._node.set_z(min(_RAISED_MM, max(0.0, self._node.get_z() + step)))


def add_ropes(root: Node, puzzle: Puzzle) -> None:
    ropes = Model()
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
    node = see_through(Model().add(surface(piece.kind.shape), theme.faded(HINT, 0.85)).attach(root))
    node.set_name("hint")
    place(node, piece.pose)
    return node

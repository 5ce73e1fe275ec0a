"""The thirty tiles. A face is made only as its tile turns up, so nothing in the scene knows what lies face down."""

from __future__ import annotations

from functools import cache

import panda3d.core as p3
import shapely

from tada.models.geometry.easing import eased
from tada.sim.leo import Tile
from tada.sim.leo.parts import BED, SHOP
from tada.sim.leo.trail import TILE_RADIUS
from tada.ui.engine import modelling as m
from tada.ui.engine.lighting import glowing, scenery
from tada.ui.engine.modelling import Model, Node
from tada.ui.pictures import theme
from tada.ui.pictures.leo import parts
from tada.ui.screens.leo import layout
from tada.ui.screens.leo.cutouts import sawn, standee
from tada.ui.screens.leo.layout import PathLayout
from tada.ui.screens.leo.plants import graded
from tada.ui.screens.leo.timing import arch, springy

_HALF = layout.TILE_TOP / 2
_ANIMAL_SCALE = 0.39
_PLAQUE = (33.0, 15.0)


@cache
def _back() -> Node:
    radius = TILE_RADIUS
    side = m.lathe([(radius, -_HALF), (radius, _HALF - 1), (radius - 1.8, _HALF)], 20)
    model = Model().add(side, graded(side, "#a8763f", "#dcb878"))
    model.add(m.patch(shapely.Point(0, 0).buffer(radius - 1.8, quad_segs=5), _HALF), parts.TILE_BACK)
    for part in shapely.get_parts(parts.leaf().simplify(0.4)):
        model.add(m.patch(part, _HALF + 0.6), parts.TILE_LEAF)
    node = model.attach(p3.NodePath("back"))
    scenery(node)
    return node


@cache
def _plaque(tile: Tile) -> Node:
    half = _PLAQUE[0] / 2
    high = _PLAQUE[1]
    board = sawn(shapely.box(6 - half, 6, half - 6, high - 6).buffer(6, quad_segs=3), 1.2).mapped(
        (-half, 0), (half, high)
    )
    image = parts.plaque(tile, 282, 128).resize((256, 128))
    node = Model().add(board).attach(p3.NodePath("plaque"), image)
    glowing(node)
    return node


class PathTile:
    def __init__(self, parent: Node, way: PathLayout, place: int) -> None:
        self._heading = way.heading(place)
        self._onward = way.heading(place + 1)
        self.root = parent.attach_new_node("tile")
        self.root.set_pos(way.places[place])
        self.root.set_scale(way.scale(place))
        self.root.set_z(_HALF)
        self._back = _back().copy_to(self.root)
        self._face: Node | None = None
        self.tile: Tile | None = None
        self.shared = 0.0  # how far the animal has stepped aside for Leo

    def lay(self, tile: Tile | None) -> None:
        """Put this face underneath, ready to be turned up; or take the face away."""
        if self._face is not None:
            self._face.remove_node()
        self._face = None
        self.tile = tile
        if tile is not None:
            colour = parts.paint_of(tile.colour)
            radius = TILE_RADIUS
            self._face = self.root.attach_new_node("face")
            self._face.set_p(180)
            disc = Model().add(m.lathe([(radius, _HALF), (radius - 2, _HALF)], 24), theme.CREAM)
            disc.add(m.lathe([(radius - 2, _HALF), (0, _HALF)], 24), theme.mix(colour, theme.INK, 0.16))
            glowing(disc.attach(self._face))
            self._label = _plaque(tile).copy_to(self._face)
            self._label.set_bin("fixed", 0)
            self._hinge = self._face.attach_new_node("hinge")
            facing = self._onward if tile.kind == "signpost" else -self._heading
            standee(self._hinge, tile.kind, colour, 256).set_h(0 if facing > 0 else 180)
        self.turn(0)

    def turn(self, share: float) -> None:
        """From face down at 0 to face up at 1. In the last part the animal springs upright."""
        over = min(1.0, share / 0.6)
        up = springy(max(0.0, share - 0.6) / 0.4)
        self.root.set_p(180 * eased(over))
        self.root.set_z(_HALF + 24 * arch(over))
        if self._face is not None:
            size = _ANIMAL_SCALE * (0.7 + 0.3 * up) * (1 - 0.14 * self.shared)
            at = (15 * self._heading * self.shared, -3 - 6 * self.shared, _HALF + 1.5)
            self._hinge.set_pos_hpr_scale(at, (0, -90 + (90 - layout.LEAN_DEG) * up, 0), (size,) * 3)
            self._label.set_pos_hpr((0, -22, _HALF + 0.8), (0, -90 + 28 * up, 0))
            self._label.set_depth_test(over < 1)  # once it is face up, no animal that stands in front may hide it

    def wiggle(self, share: float) -> None:
        if self._face is not None:
            self._hinge.set_z(_HALF + 1.5 + 5 * arch(share * 3 % 1))


def lay_path(parent: Node, way: PathLayout) -> dict[int, PathTile]:
    return {place: PathTile(parent, way, place) for place in range(BED + 1, SHOP)}

"""The two ends of the path: Leo's bed, and Bobo's barber shop."""

from __future__ import annotations

import math
from functools import cache

import numpy as np
import panda3d.core as p3
from PIL import Image

from tada.sim.leo.parts import BED, SHOP
from tada.ui.engine import modelling as m
from tada.ui.engine.lighting import glowing, scenery
from tada.ui.engine.modelling import Model, Node
from tada.ui.pictures import icons, painting, theme
from tada.ui.pictures.leo import parts
from tada.ui.screens.leo import layout
from tada.ui.screens.leo.cutouts import standee
from tada.ui.screens.leo.plants import graded

_WOOD = "#a9683a"
_TEAL = "#1fa6a0"
BED_TOP = 12.0
STOOL_TOP = 12.0


def _on_ground(parent: Node, place: int) -> Node:
    root = parent.attach_new_node("building")
    root.set_pos(layout.at_end(place, z=-layout.TILE_TOP))
    scenery(root)
    return root


@cache
def _bed() -> Model:
    model = Model().add(m.box((54, 36, 5), 1).moved((0, 0, 3)), _WOOD)
    model.add(m.box((51, 33, 5), 1.2).moved((0, 0, BED_TOP - 5.5)), theme.CREAM)
    model.add(m.box((32, 37, 7.5), 1.8).moved((9, 0, BED_TOP - 7.2)), _TEAL)
    model.add(m.box((5, 37.6, 8), 1.2).moved((-6, 0, BED_TOP - 7.2)), "#bfeee4")
    model.add(m.ball(1, 10).moved((-18, 0, BED_TOP + 1), scale=(7, 13, 3.6)), theme.WHITE)
    for x, y in ((3, -12), (18, -9), (10, 0), (19, 10), (3, 11)):
        model.add(m.patch(painting.star(x, y, 3.4), BED_TOP + 0.5), "#ffe27a")
    for x, high in ((-27, 27), (27, 15)):
        board = m.slab([(-17, 4), (17, 4), (17, high - 4), (0, high + 4, 30), (-17, high - 4)], 3)
        model.add(board.moved((x, 0, 0), (0, 0, 90)), "#c5834a")
        for y in (-18, 18):
            model.add(m.rod((x, y, 0), (x, y, high - 2), 2.2), _WOOD)
            model.add(m.ball(3.2, 8).moved((x, y, high)), theme.GOLD)
    return model


def build_bed(parent: Node) -> None:
    _bed().attach(_on_ground(parent, BED))


@cache
def _hut() -> Model:
    """Its front is at y = 0."""
    model = Model().add(m.box((82, 40, 52)).moved((0, 22, 0)), "#c99a4e")
    for index, x in enumerate(np.linspace(-40, 40, 15)):
        model.add(m.lathe([(3, 0), (3, 52)], 6).moved((x, 1.5, 0)), ("#e9c56f", "#d9ae58")[index % 2])
    model.add(m.slab([(-25, 0), (25, 0), (25, 40, 8), (-25, 40, 8)], 2).moved((0, -1.5, 0)), "#17635f")
    for radius, y, colour in ((13, -3, theme.GOLD), (11, -3.8, "#cdeff5")):  # the mirror
        model.add(m.ball(1, 14).moved((0, y, 22), scale=(radius * 1.3, 1, radius)), colour)
    for tier, (radius, z) in enumerate(((58, 50), (44, 61), (27, 72))):
        thatch = m.lathe([(radius, 0), (radius * 0.55, 13), (0, 20)], 28)
        thatch.points[:29:2, 2] -= 4
        thatch = thatch.moved((0, 24, z), (0, 0, 6 * tier), (1, 0.58, 1))
        model.add(thatch, graded(thatch, "#efc45c", "#9a6a2a"))
    for index, x in enumerate(np.linspace(-36, 36, 9)):
        stripe = m.patch([(-4.5, 0), (-4.5, -15, 4.4), (4.5, -15, 4.4), (4.5, 0)])
        model.add(stripe.moved((x, -9, 52), (48, 0, 0)), theme.CREAM if index % 2 else theme.RED)
    for z in (6, 44):
        model.add(m.ball(5.4, 8).moved((-50, -4, z)), theme.GOLD)
    return model.add(m.rod((-50, -4, 0), (-50, -4, 6), 3), _WOOD)


def _pole() -> Model:
    model = Model()
    heights = np.linspace(0, 32, 17)
    for index, colour in enumerate((theme.RED, theme.WHITE, theme.BLUE, theme.WHITE)):
        angles = heights[:, None] * 0.3 + (index + np.linspace(0, 1, 3)) * math.pi / 2
        outward = np.dstack([np.cos(angles), np.sin(angles), angles * 0])
        model.add(m.sheet(outward * 4.4 + heights[:, None, None] * (0, 0, 1), outward), colour)
    return model


@cache
def _sign() -> Node:
    image = Image.new("RGBA", (256, 256), theme.RED)
    image.alpha_composite(icons.draw("circle", 316, theme.CREAM), source=(30, 30))
    image.alpha_composite(icons.draw(parts.SCISSORS, 176, theme.WINE), (40, 36))
    disc = m.lathe([(15, -2), (15, 0), (15, 0), (0, 0)], 24).moved(turn_deg=(90, 0, 0))
    node = Model().add(disc.mapped((-15, -15), (15, 15))).attach(p3.NodePath("sign"), image)
    glowing(node)
    return node


def _blade(side: int) -> Model:
    edge = m.slab([(-1.3, -4), (1.3, -4), (1.6, 4), (0, 15), (-1.4, 4)], 0.8).moved((0, side * 0.4, 0))
    loop = m.lathe([(2, 0.6), (2, -0.6), (3.3, -0.6), (3.3, 0.6), (2, 0.6)], 10).moved((0, 0, -7), (90, 0, 0))
    return Model().add(edge, "#a9bccf").add(loop, theme.RED)


class Shop:
    def __init__(self, parent: Node) -> None:
        self.root = _on_ground(parent, SHOP)
        hut = _hut().attach(self.root)
        hut.set_pos(4, 34, 0)
        self._pole = _pole().attach(hut)
        self._pole.set_pos(-50, -4, 9)
        _sign().copy_to(hut).set_pos_hpr((0, -8, 69), (0, -layout.LEAN_DEG, 0))
        slats = Model()
        for slat in range(8):
            slats.add(
                m.rod((-26, 0, -5 * slat - 2.5), (26, 0, -5 * slat - 2.5), 2.9, sides=5), ("#8b5c36", _WOOD)[slat % 2]
            )
        self._shutter = slats.attach(hut)
        self._shutter.set_pos(0, -6, 41)
        stool = (
            Model().add(m.lathe([(29, 0.3), (26, 0.3)], 24), theme.GOLD).add(m.lathe([(26, 0.3), (0, 0.3)], 24), _TEAL)
        )
        stool.add(m.lathe([(11, 0.4), (4, 3), (4, 7)], 12), theme.GOLD)
        stool.add(m.lathe([(14, 6), (17, 8), (17, 10.5), (14, STOOL_TOP), (0, STOOL_TOP)], 20), theme.RED).attach(
            self.root
        )
        self.bobo = self.root.attach_new_node("bobo")
        standee(self.bobo, "bobo").set_scale(0.5)
        self.scissors = self.bobo.attach_new_node("scissors")
        self._blades = [_blade(side).attach(self.scissors) for side in (-1, 1)]
        self.scissors.set_pos_hpr_scale((-22, -5, 36), (0, 0, -30), (1.2,) * 3)
        self.bobo.set_pos_hpr((46, -6, 0), (0, -22, 0))
        self.snipping = False
        self._time = 0.0
        self.set_shut(0)

    def set_shut(self, share: float) -> None:
        """The shutter comes down, and Bobo goes in."""
        self.shut = share
        self._shutter.set_sz(max(0.01, share))
        self.bobo.set_scale(max(0.001, 1 - share))

    def update(self, seconds: float) -> None:
        self._time += seconds * (1 - self.shut)
        self._pole.set_h(self._time * 90)
        gape = 14 + 12 * math.sin(self._time * (26 if self.snipping else 3))
        for blade, side in zip(self._blades, (-1, 1), strict=True):
            blade.set_r(side * gape)

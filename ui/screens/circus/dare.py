"""The dare in the window: the offer, the leaning table, and the words over it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np
import panda3d.core as p3

from tada.sim.circus.live.dare import LEVEL_TABLE, TABLE_THICK_MM, DareState
from tada.sim.state import arena
from tada.ui.engine import modelling as m
from tada.ui.engine.lighting import casts_no_shadow
from tada.ui.engine.modelling import Model, set_visible
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import tr
from tada.ui.pictures import theme
from tada.ui.pictures.dare import dare_picture
from tada.ui.pictures.rect import Rect
from tada.ui.ring.theatre import ring_shadow
from tada.ui.ring.view import RingView

_TILE = (104.0, 176.0)
_SIGNS = {"offered": "tilt", "leaning": "muted", "stood": "tick", "fell": "cross"}
_COLOURS = {"offered": theme.WINE, "leaning": theme.NIGHT, "stood": theme.GREEN, "fell": theme.RED}


def table_edge() -> Model:
    """The rim of a ring that has been raised off the floor."""
    edge = arena.ring_edge(arena.BORDER_MM, 64)
    rows = [np.insert([*edge, edge[0]], 2, z, axis=1) for z in (-TABLE_THICK_MM, 0.0)]
    return Model().add(m.sheet(np.array(rows)), theme.GOLD)


class LeaningTable:
    """The physics works in the table's frame, so it is the whole of a ring's picture that leans."""

    def __init__(self, view: RingView) -> None:
        self._root = view.root
        self._edge = table_edge().attach(view.root)
        casts_no_shadow(self._edge)
        self.floor = view.root.attach_new_node("floor")  # for what stands beside the table, and stays upright
        self._shadow = ring_shadow(self.floor)
        self.follow(None)

    def follow(self, dare: DareState | None) -> None:
        (_x, _y, lift_mm), (i, j, k, w) = dare.table if dare else LEVEL_TABLE
        self._root.set_z(lift_mm * self._root.get_sz())
        turn = p3.LQuaternion(w, i, j, k)
        self._root.set_quat(turn)
        self.floor.set_transform(p3.TransformState.make_pos_quat_scale((0, 0, lift_mm), turn, (1, 1, 1)).get_inverse())
        for node in (self._edge, self._shadow):
            set_visible(node, lift_mm > 0)


def draw_caption(ui: Canvas, dare: DareState, x: float, y: float, size: float = 30) -> None:
    """A sign and a word or two, centred on a point."""
    words = tr(dare.caption)
    if dare.left_s is not None:
        words += f"  {dare.left_s}"
    width = round(ui.measure(words, size, weight="ExtraBold")[0] / 20) * 20 + 3 * size
    rect = Rect.around(x, y, width, 1.8 * size)
    ui.plate(rect, _COLOURS[dare.stage], 0.9 * size, theme.GOLD, 3)
    ui.icon(_SIGNS[dare.stage], Rect(rect.x + 0.5 * size, y - 0.6 * size, 1.2 * size, 1.2 * size), theme.CREAM)
    place = Rect(rect.x + 1.8 * size, rect.y, rect.w - 2.2 * size, rect.h)
    ui.text(words, place, size, theme.CREAM, weight="ExtraBold")


def draw_offers(ui: Canvas, dare: DareState, corner: tuple[float, float], choose: Callable[[int], object]) -> None:
    """A picture for each, with its bonus, in a panel with this lower right corner. The act stays in sight beside it."""
    wide, high = _TILE
    panel = Rect(corner[0] - 2 * wide - 22, corner[1] - 2 * high - 22, 2 * wide + 22, 2 * high + 22)
    widgets.panel(ui, panel, theme.WINE, theme.GOLD)
    tiles = [tile for row in panel.inset(8).rows(2, 6) for tile in row.columns(2, 6)]
    for offer, tile in zip(dare.offers, tiles, strict=True):
        widgets.tile(ui, f"dare-{offer.tilt_deg}", tile, partial(choose, offer.tilt_deg))
        picture = Rect(tile.x + 6, tile.y + 6, tile.w - 12, tile.h - 36)
        ui.picture(("dare", offer.tilt_deg), picture, partial(dare_picture, offer.tilt_deg))
        ui.text(tr(offer.title), Rect(tile.x + 2, tile.bottom - 28, tile.w - 4, 24), 15, weight="ExtraBold")
        if offer.bonus:
            widgets.badge(ui, tile.right - 21, tile.y + 21, f"+{offer.bonus}", theme.GOLD, 34)

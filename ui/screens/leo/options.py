"""The bots, the levels, the variants and the path, as the set-up screen and a hosted game's lobby offer them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from tada.sim.leo import BOTS, Trail
from tada.sim.leo.lessons import ABOUT_VARIANTS
from tada.sim.leo.levels import LEVELS, level_of
from tada.sim.leo.view import ADVICE, VARIANTS
from tada.sim.state.presentation import Described
from tada.sim.turns import Json
from tada.ui.app import App
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.icons import PIPS
from tada.ui.pictures.leo import chart
from tada.ui.pictures.leo.levels import level_picture
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo.lessons import VARIANT_ICONS
from tada.ui.screens.leo.paths import PENCIL, PathDialog, draw_chart
from tada.ui.screens.leo.pictures import HUSH, TALK

if TYPE_CHECKING:
    from tada.ui.screens.table.entry import ChangeOptions

_LEVEL_HEIGHT = 112.0
_ADVICE_ICONS = {"free": TALK, "three": PIPS[3], "one": PIPS[1], "none": HUSH}
BOT_KINDS = {  # the best company first
    name: Described(BOTS[name].title, BOTS[name].about) for name in ("forgetful", "expert", "biggest", "random")
}


@lru_cache(maxsize=4)
def _trail(text: str) -> Trail:
    return Trail.model_validate(json.loads(text))


def draw_levels(ui: Canvas, rect: Rect, options: Mapping[str, Json], change: ChangeOptions | None, bots: bool) -> None:
    """A picture to click for each level. With room to spare, a line or two about it stand beneath."""
    for level, place in zip(LEVELS, rect.columns(len(LEVELS), 8), strict=True):
        about = " ".join(map(tr, (level.about, level.about_bots) if bots else (level.about,)))
        tile = place._replace(h=min(place.h, _LEVEL_HEIGHT))
        choose = partial(change or (lambda _keys: None), dict(level.options))
        widgets.tile(ui, f"level-{level.name}", tile, choose, about)
        if level is level_of(options):
            ui.plate(tile, theme.GOLD, 10, theme.WINE, 3)
        ui.picture(("level", level.name), tile.inset(6)._replace(h=tile.h - 30), partial(level_picture, level))
        ui.text(tr(level.title), Rect(tile.x, tile.bottom - 26, tile.w, 22), 16, weight="ExtraBold")
        if place.h > tile.h:
            beneath = Rect(place.x + 2, tile.bottom + 4, place.w - 4, place.h - tile.h - 4)
            ui.text(about, beneath, 12, theme.SOFT_INK, top=True)


def draw_extras(app: App, rect: Rect, options: Mapping[str, Json], change: ChangeOptions | None, bots: bool) -> None:
    """The path, and beside or beneath it the way to the single options. Without `change` they are only shown."""
    ui = app.canvas
    if rect.w > 2 * rect.h:
        board = rect._replace(w=rect.h * chart.ASPECT)
        more = Rect(board.right + 10, rect.centre[1] - 24, rect.w - board.w - 10, 48)
    else:
        board = rect._replace(h=rect.h - 40)
        more = Rect(rect.x, rect.bottom - 34, rect.w, 34)
    trail = _trail(json.dumps(options["trail"]))
    if change:
        dialog = partial(PathDialog, trail, lambda laid: change({"trail": laid.model_dump(mode="json")}))
        widgets.tile(ui, "path", board, lambda: app.ask(dialog()), _("Lay the path"))
    draw_chart(ui, trail, board.inset(3))
    if change:
        pencil = Rect(board.right - 30, board.bottom - 30, 32, 32)
        ui.plate(pencil, theme.GOLD, 16, theme.CREAM)
        ui.icon(PENCIL, pencil.inset(6))
    is_mixed = level_of(options) is None
    ask = partial(app.ask, VariantsDialog(options, change, bots))
    widgets.button(ui, "variants", more, _("Mix your own"), ask, icon="gallery", colour=theme.PAPER, on=is_mixed)


class VariantsDialog(Dialog):
    """Each variant by itself, and where a bot plays, how often it may be asked."""

    def __init__(self, options: Mapping[str, Json], change: ChangeOptions | None, bots: bool) -> None:
        self._options = dict(options)
        self._change = change
        self._bots = bots

    def _set(self, key: str, value: Json) -> None:
        if self._change:
            self._options[key] = value
            self._change({key: value})

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("Mix your own"), 620, 420 if self._bots else 280)
        for (name, title), place in zip(VARIANTS.items(), room._replace(h=56).columns(len(VARIANTS)), strict=True):
            on = self._options[name]
            toggle = partial(self._set, name, not on)
            widgets.button(ui, name, place, tr(title), toggle, icon=VARIANT_ICONS[name], colour=theme.PAPER, on=on)
            beneath = Rect(place.x + 2, place.bottom + 5, place.w - 4, 62)
            ui.text(tr(ABOUT_VARIANTS[name]), beneath, 13, theme.SOFT_INK, top=True)
        if self._bots:
            self._draw_advice(ui, Rect(room.x, room.y + 130, room.w, 130))
        done = Rect.around(room.centre[0], room.bottom - 24, 200, 50)
        widgets.button(ui, "variants-done", done, _("OK"), self.close, icon="tick", colour=theme.GREEN, size=18)

    def _draw_advice(self, ui: Canvas, rect: Rect) -> None:
        chosen = self._options["advice"]
        ui.text(_("Asking the bots"), rect._replace(h=26), 17, align="left", weight="ExtraBold")
        row = Rect(rect.x, rect.y + 30, rect.w, 48)
        for (name, advice), cell in zip(ADVICE.items(), row.columns(len(ADVICE)), strict=True):
            choose = partial(self._set, "advice", name)
            on = name == chosen
            icon = _ADVICE_ICONS[name]
            widgets.button(ui, f"advice-{name}", cell, tr(advice.title), choose, icon=icon, colour=theme.PAPER, on=on)
        ui.text(tr(ADVICE[chosen].about), Rect(rect.x, row.bottom + 6, rect.w, 40), 14, theme.SOFT_INK, top=True)

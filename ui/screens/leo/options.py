"""The bots, the variants, the path and the advice, as the set-up screen and a hosted game's lobby offer them."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from tada.sim.leo import BOTS, Trail
from tada.sim.leo.lessons import ABOUT_VARIANTS
from tada.sim.leo.view import ADVICE, VARIANTS
from tada.sim.state.presentation import Described
from tada.sim.turns import Json
from tada.ui.app import App
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.leo import chart
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo.lessons import VARIANT_ICONS
from tada.ui.screens.leo.paths import PENCIL, PathDialog, draw_chart

HEIGHT = 92.0
BOT_KINDS = {  # the best company first
    name: Described(BOTS[name].title, BOTS[name].about) for name in ("forgetful", "expert", "biggest", "random")
}


@lru_cache(maxsize=4)
def _trail(text: str) -> Trail:
    return Trail.model_validate(json.loads(text))


def draw_variants(ui: Canvas, rect: Rect, options: Mapping[str, Json], change: Callable[[Json], object] | None) -> None:
    """A row of switches."""
    for (name, title), place in zip(VARIANTS.items(), rect.columns(len(VARIANTS), 8), strict=True):
        on = options[name]
        toggle = partial(change or (lambda _keys: None), {name: not on})
        icon = VARIANT_ICONS[name]
        about = tr(ABOUT_VARIANTS[name])
        widgets.button(ui, name, place, tr(title), toggle, icon=icon, colour=theme.PAPER, size=15, on=on, tip=about)


def draw_options(
    ui: Canvas, app: App, rect: Rect, options: Mapping[str, Json], change: Callable[[Json], object] | None
) -> None:
    """In about 440 x `HEIGHT`, or 550 x 66.

    `change` is given the keys of the set-up that change; without it they are only shown.
    """
    trail = _trail(json.dumps(options["trail"]))
    board = Rect(rect.x, rect.y, min(rect.h * chart.ASPECT, rect.w * 0.44), rect.h)
    if change:
        dialog = partial(PathDialog, trail, lambda laid: change({"trail": laid.model_dump(mode="json")}))
        widgets.tile(ui, "path", board, lambda: app.ask(dialog()), _("Lay the path"))
    draw_chart(ui, trail, board.inset(3))
    if change:
        pencil = Rect(board.right - 30, board.bottom - 30, 32, 32)
        ui.plate(pencil, theme.GOLD, 16, theme.CREAM)
        ui.icon(PENCIL, pencil.inset(6))
    right = Rect(board.right + 12, rect.y, rect.w - board.w - 12, rect.h)
    ui.text(_("Asking the bots"), right._replace(h=22), 15, align="left", weight="ExtraBold")
    rows = Rect(right.x, right.y + 24, right.w, rect.h - 24).rows(2 if rect.h >= HEIGHT else 1, 4)
    cells = [cell for row in rows for cell in row.columns(len(ADVICE) // len(rows), 4)]
    for (name, level), cell in zip(ADVICE.items(), cells, strict=True):
        on = options["advice"] == name
        choose = partial(change or (lambda _keys: None), {"advice": name})
        widgets.button(
            ui,
            f"advice-{name}",
            cell,
            tr(level.title),
            choose,
            colour=theme.PAPER,
            size=14,
            on=on,
            enabled=on or change is not None,
            tip=tr(level.about),
        )

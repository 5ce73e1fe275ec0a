"""The card before a performance."""

from __future__ import annotations

from tada.sim.circus.live.sight import Sight
from tada.sim.circus.scoring.rules import ACT_NAMES
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Handler, Rect
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.cards import card_rule
from tada.ui.ring.cards import draw_card
from tada.ui.screens.circus import hud
from tada.ui.screens.circus.table import Table


def draw_curtain(table: Table, seat: int, sight: Sight, begin: Handler) -> None:
    """Who is on, with their own cards' rules. The clock waits for the button."""
    ui, cards = table.stage.canvas, hud.own_cards(table, seat)
    rect = Rect.around(hud.middle(ui), ui.whole.h / 2 - 20, 560, 236 + 116 * len(cards))
    widgets.panel(ui, rect, radius=20)
    ribbon = Rect(rect.x + 10, rect.y + 10, rect.w - 20, 40)
    ui.plate(ribbon, theme.WINE, 12)
    ui.text(tr(ACT_NAMES[table.view.act]), ribbon, 20, theme.GOLD, weight="ExtraBold")
    width = min(rect.w - 60, ui.measure(table.name(seat), 26)[0] + 50)
    table.draw_name(ui, seat, Rect.around(rect.centre[0], rect.y + 80, width, 38), 26)
    if sight.left_s is None:
        words = _("Build your act, and call Ta-da! when it is ready. There is no timer.")
    else:
        time = hud.clock_text(sight.left_s)
        words = _("Build your act, and call Ta-da! before the music ends. You have {time}.", time=time)
    ui.text(words, Rect(rect.x + 24, rect.y + 104, rect.w - 48, 48), 16)
    for index, card in enumerate(cards):
        row = Rect(rect.x + 20, rect.y + 156 + 116 * index, rect.w - 40, 110)
        ui.plate(row, theme.PAPER, 10)
        draw_card(ui, table.box, card, row._replace(w=108), name=f"rule-{card}")
        words = f"{card_rule(table.box, card)}\n{tr(table.box.card(card).worth)}"
        ui.text(words, Rect(row.x + 120, row.y + 4, row.w - 130, row.h - 8), 15, align="left")
    label, place = (
        _("Go on") if sight.time_s else _("Curtain up!"),
        Rect.around(rect.centre[0], rect.bottom - 44, 260, 58),
    )
    if sight.state == "ready":
        ui.text(_("Waiting for the others…"), place.inset(-100, 0), 22, theme.RED, weight="ExtraBold")
    else:
        widgets.button(ui, "begin", place, label, begin, icon="play", colour=theme.GREEN, size=22)

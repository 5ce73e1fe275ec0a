"""The card before a performance, and the pause in it."""

from __future__ import annotations

from tada.sim.circus.scoring.rules import ACT_NAMES
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler, Rect
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.ring.cards import card_rule, draw_card
from tada.ui.ring.controls import ControlsCard
from tada.ui.screens.circus import hud
from tada.ui.screens.circus.table import Table
from tada.ui.stage import Stage


def draw_curtain(table: Table, seat: int, begin: Handler, *, resumed: bool) -> None:
    """Who is on, with their own cards' rules. The clock waits for the button."""
    ui, cards = table.stage.canvas, hud.own_cards(table, seat)
    rect = Rect.around(hud.middle(ui), ui.whole.h / 2 - 20, 560, 236 + 116 * len(cards))
    widgets.panel(ui, rect, radius=20)
    ribbon = Rect(rect.x + 10, rect.y + 10, rect.w - 20, 40)
    ui.plate(ribbon, theme.WINE, 12)
    ui.text(tr(ACT_NAMES[table.view.act]), ribbon, 20, theme.GOLD, weight="ExtraBold")
    width = min(rect.w - 60, ui.measure(table.name(seat), 26)[0] + 50)
    table.draw_name(ui, seat, Rect.around(rect.centre[0], rect.y + 80, width, 38), 26)
    limit_s = table.match.game.round.limit_s
    if limit_s is None:
        words = _("Build your act, and call Ta-da! when it is ready. There is no timer.")
    else:
        time = hud.clock_text(table.match.left_s(seat) or 0)
        words = _("Build your act, and call Ta-da! before the music ends. You have {time}.", time=time)
    ui.text(words, Rect(rect.x + 24, rect.y + 104, rect.w - 48, 48), 16)
    for index, card in enumerate(cards):
        row = Rect(rect.x + 20, rect.y + 156 + 116 * index, rect.w - 40, 110)
        ui.plate(row, theme.PAPER, 10)
        draw_card(ui, table.box, card, row._replace(w=108), name=f"rule-{card}")
        words = f"{card_rule(table.box, card)}\n{tr(table.box.card(card).worth)}"
        ui.text(words, Rect(row.x + 120, row.y + 4, row.w - 130, row.h - 8), 15, align="left")
    label, place = _("Go on") if resumed else _("Curtain up!"), Rect.around(rect.centre[0], rect.bottom - 44, 260, 58)
    widgets.button(ui, "begin", place, label, begin, icon="play", colour=theme.GREEN, size=22)


class Pause(Dialog):
    """It hides the ring, so that a pause is no time to study."""

    stage: Stage

    def handle(self, event: Event) -> None:
        if event.kind == "key" and event.name in ("p", "space", "enter"):
            self.close()
        super().handle(event)

    def draw(self, ui: Canvas) -> None:
        ui.fill(ui.whole, theme.WINE)
        go_on, controls, menu = self.frame(ui, _("Paused"), 380, 280).rows(3, 10)
        widgets.button(ui, "go-on", go_on, _("Go on"), self.close, icon="play", colour=theme.GREEN, size=20)
        widgets.button(
            ui,
            "controls",
            controls,
            _("How to stack"),
            lambda: self.stage.ask(ControlsCard()),
            icon="help",
            colour=theme.PAPER,
        )
        widgets.button(ui, "menu", menu, _("Save and leave"), self.stage.go_home, icon="home", colour=theme.PAPER)

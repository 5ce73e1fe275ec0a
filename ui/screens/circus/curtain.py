"""What is shown before a performance. It keeps to the top of the window, so that the pieces can be planned with."""

from __future__ import annotations

from tada.sim.circus.live.act_state import ActState
from tada.sim.circus.scoring.rules import ACT_NAMES
from tada.sim.room.requests import ChooseHand
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Handler
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.cards import card_rule
from tada.ui.pictures.rect import Rect
from tada.ui.ring import controls
from tada.ui.ring.cards import card_in_act, draw_card
from tada.ui.screens.circus import hud
from tada.ui.screens.circus.screen import CircusScreen


def draw_curtain(screen: CircusScreen, seat: int, act_state: ActState, begin: Handler) -> None:
    """Who is on, with their own cards' rules. The clock waits for the button."""
    ui = screen.app.canvas
    cards = screen.notes.cards[seat]
    act = screen.view.act
    rect = Rect(hud.middle(ui) - 336, 58, 672, 84 + 108 * bool(cards))
    widgets.panel(ui, rect, radius=16)
    ui.add(Area("curtain", rect))
    heading = f"{screen.short_name(seat)} · {tr(ACT_NAMES[act])}"
    screen.draw_marker(ui, seat, Rect(rect.x + 12, rect.y + 9, 28, 28))
    ui.text(heading, Rect(rect.x + 47, rect.y + 8, 390, 30), 20, theme.WINE, "left", weight="ExtraBold")
    if act_state.left_s is None:
        words = _("Build your act, and call Ta-da! when it is ready. There is no timer.")
    else:
        time = hud.clock_text(act_state.left_s)
        words = _("Build your act, and call Ta-da! before the music ends. You have {time}.", time=time)
    ui.text(words, Rect(rect.x + 14, rect.y + 39, 424, 40), 14, align="left")
    place = Rect(rect.right - 224, rect.y + 12, 212, 60)
    if act_state.state == "ready":
        ui.text(_("Waiting for the others…"), place, 19, theme.RED, weight="ExtraBold")
    else:
        label = _("Go on") if act_state.time_s else _("Curtain up!")
        widgets.button(ui, "begin", place, label, begin, icon="play", colour=theme.GREEN, size=22)
        _draw_hands(screen, seat)
    for card, row in zip(cards, Rect(rect.x + 10, rect.y + 82, rect.w - 20, 100).columns(len(cards)), strict=True):
        ui.plate(row, theme.PAPER, 10)
        draw_card(ui, screen.box, card, row._replace(w=92), act=act, name=f"rule-{card}")
        words = f"{card_rule(screen.box, card)}\n{tr(card_in_act(screen.box, card, act).worth)}"
        ui.text(words, Rect(row.x + 100, row.y + 2, row.w - 106, row.h - 4), 16 - len(cards) * 1.5, align="left")


def _draw_hands(screen: CircusScreen, seat: int) -> None:
    """Where the hand's buttons will be."""
    ui = screen.app.canvas
    client = screen.client
    bar = Rect.around(hud.middle(ui), ui.whole.bottom - 8 - controls.HAND_BAR[1] / 2, *controls.HAND_BAR)
    widgets.dark_panel(ui, bar)
    hand = client.status.seats[seat].hand
    controls.draw_hand_choice(
        ui, Rect(bar.x + 10, bar.y + 11, 290, 46), hand, lambda style: client.send(ChooseHand(style, seat))
    )
    ui.text(controls.hand_words(hand)[1], Rect(bar.x + 310, bar.y + 4, bar.w - 318, bar.h - 8), 14, theme.CREAM, "left")

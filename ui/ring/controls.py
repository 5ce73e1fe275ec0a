"""The hand's buttons, and the card that explains them."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from functools import partial

from PIL import Image

from tada.sim.circus.game.lessons import BUILDING_RULES
from tada.sim.state.hands import HAND_STYLES, HandStyle
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.illustration import glove_picture
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.rules import rule_picture
from tada.ui.ring.grip import DEPTH_KEY, FINE_KEY, Grip
from tada.ui.ring.tools import TOOLS

HAND_BAR = (540.0, 68.0)  # the width and height of the tool bar


def draw_tool_bar(
    ui: Canvas, middle: float, grip: Grip, hand: HandStyle, put_away: Handler, put_away_label: str
) -> None:
    """A piece waits where it is while the pointer is here, and a drag that ends on a button presses it."""
    bar = Rect.around(middle, ui.whole.bottom - 8 - HAND_BAR[1] / 2, *HAND_BAR)
    widgets.dark_panel(ui, bar)
    tools = [tool for tool in TOOLS if hand in tool.hands]
    *places, depth, fine, away = bar.inset(8, 8).columns(len(tools) + 3, 5)
    holding = grip.held is not None
    for tool, place in zip(tools, places, strict=True):
        widgets.button(
            ui,
            f"hand-{tool.name}",
            place,
            tr(tool.label),
            partial(grip.use, tool),
            icon=tool.name,
            key=tool.key if len(tool.key) == 1 else "",
            tip=tr(tool.tip),
            enabled=holding,
        )
    tip = _("Move forward and back, as well as sideways")
    widgets.button(
        ui, "hand-depth", depth, _("Depth"), grip.toggle_depth, icon="depth", key=DEPTH_KEY, tip=tip, on=grip.depth
    )
    tip = _("Small, careful moves (or hold Shift)")
    widgets.button(ui, "hand-fine", fine, _("Fine"), grip.toggle_fine, icon="fine", key=FINE_KEY, tip=tip, on=grip.fine)
    tip = _("Put the piece away (Delete)")
    widgets.button(ui, "hand-delete", away, put_away_label, put_away, icon="delete", tip=tip, enabled=holding)


def hand_words(style: HandStyle) -> tuple[str, str]:
    """Its name, and what it does."""
    if style == "free":
        return _("Free hand"), _("No help: take a piece by its middle, lift it over, and lower it yourself.")
    return _("Gentle hand"), _("It climbs, and sets the piece down for you.")


def draw_hand_choice(ui: Canvas, rect: Rect, chosen: HandStyle, choose: Callable[[HandStyle], object]) -> None:
    for style, place in zip(HAND_STYLES, rect.columns(2, 6), strict=True):
        label, about = hand_words(style)
        action = partial(choose, style)
        on = style == chosen
        widgets.button(
            ui, f"style-{style}", place, label, action, icon=style, colour=theme.PAPER, size=14, on=on, tip=about
        )


def draw_hand_switch(
    ui: Canvas, rect: Rect, chosen: HandStyle, choose: Callable[[HandStyle], object], name: str = "style"
) -> None:
    """One button, which changes to the other hand. A square one has only the picture."""
    label, about = hand_words(chosen)
    other = partial(choose, "gentle" if chosen == "free" else "free")
    colour = theme.PURPLE if chosen == "free" else theme.PAPER
    words = label if rect.w > rect.h else ""
    widgets.button(ui, name, rect, words, other, icon=chosen, colour=colour, size=14, tip=f"{label}: {about}")


def draw_glove(ui: Canvas, x: float, y: float, alpha: float = 1) -> None:
    """With its finger and thumb on either side of a point of the canvas."""
    ui.picture("glove", Rect.around(x, y - 12, 56, 56), glove_picture, alpha)


def draw_arrow(ui: Canvas, x: float, y: float, time_s: float) -> None:
    """An arrow that bobs over a point of the canvas."""
    rect = Rect.around(x, y - 26 - 8 * abs(math.sin(4 * time_s)), 40, 40)
    ui.plate(rect, theme.faded(theme.GOLD, 0.9), 20, theme.CREAM)
    ui.icon("down", rect.inset(6), theme.INK)


PicturedRule = tuple[str, Callable[[int, int], Image.Image]]  # its words, and what paints it


class ControlsCard(Dialog):
    def __init__(self, rules: list[PicturedRule] | None = None) -> None:
        """Three `rules` can take the place of the Circus's."""
        self._rules = rules or [
            (tr(rule.sentence), partial(rule_picture, fault)) for fault, rule in BUILDING_RULES.items()
        ]

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("How to stack"), 860, 580)

        def keys(names: str, gap: str = "  ") -> str:
            return gap.join(map(ui.key, names))

        hand = [
            (_("Drag"), _("Carry a piece. Or click to lift it, and click again to set it down")),
            (_("Wheel"), _("Carry it higher or lower")),
            (keys("qe"), _("Turn it")),
            (keys("fr"), _("Flip it upside down, or roll it a quarter turn")),
            (keys("x"), _("Move in depth")),
            (f"{keys('z')}  Shift", _("Move finely")),
            ("Delete", _("Put it away")),
        ]
        camera = [
            (_("Right drag"), _("Look around")),
            (_("Wheel"), _("Zoom")),
            (keys("wasd", " "), _("Slide the view")),
            ("1  2  3", _("Front, side and top")),
            (f"{ui.key('control')} Z  Y", _("Undo and redo, outside a game")),
            (keys("m"), _("Sound on or off")),
            ("Option Return" if sys.platform == "darwin" else "F11", _("Full screen")),
        ]
        for column, rows in zip(Rect(room.x, room.y, room.w, 296).columns(2, 24), (hand, camera), strict=True):
            for (label, words), row in zip(rows, column.rows(7, 5), strict=True):
                cap = Rect(row.x, row.y + 3, 104, row.h - 6)
                ui.plate(cap, theme.PAPER, 8, theme.BRASS, 1.5)
                ui.text(label, cap.inset(4, 0), 14)
                ui.text(words, Rect(row.x + 116, row.y, row.w - 116, row.h), 14, align="left")
        ui.text(
            _("The three building rules"), Rect(room.x, room.y + 304, room.w, 28), 18, theme.RED, weight="ExtraBold"
        )
        places = Rect(room.x, room.y + 334, room.w, 158).columns(3, 12)
        for (words, paint), place in zip(self._rules, places, strict=True):
            ui.plate(place, theme.PAPER, 12)
            ui.picture(("rule", words), place.inset(8)._replace(h=100), paint)
            ui.text(words, Rect(place.x + 12, place.y + 110, place.w - 24, 44), 15)

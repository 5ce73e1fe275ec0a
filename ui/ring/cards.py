"""Demand, guest star and challenge cards in the window."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Card, Guest, scores_each
from tada.sim.circus.scoring.rules import GUEST_FACTOR
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas, Handler
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.cards import card_act, card_art, card_name, card_rule, card_style
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.thumbnail import kind_picture


def card_in_act(box: Box, card: str, act: int) -> Card:
    """With the points that it gives in this act."""
    table = box.card(card)
    factor = GUEST_FACTOR[act]
    if not isinstance(table, Guest) or factor == 1:
        return table
    return table.model_copy(update={"points": table.points * factor, "most": table.most and table.most * factor})


def draw_card(
    ui: Canvas,
    box: Box,
    card: str,
    rect: Rect,
    *,
    act: int = 1,
    met: int = 0,
    lost: bool = False,
    action: Handler | None = None,
    name: str = "",
) -> None:
    """A card that lights up when it is `met`, once or more, and is crossed out when it is `lost`."""
    colour, symbol = card_style(box, card)
    table = card_in_act(box, card, act)
    title = card_name(box, card)
    hovered = ui.add(Area(name or f"card-{card}", rect, action))
    if met or (hovered and action):
        ui.plate(rect.inset(-4), theme.GOLD if met else theme.WHITE, 14)
    ui.plate(rect, "#fff3b0" if met else theme.CREAM, 10, colour, 3)
    unit = min(1.5, max(0.9, min(rect.w / 110, rect.h / 150)))
    foot = Rect(rect.x, rect.bottom - 32 * unit, rect.w, 32 * unit)
    ui.plate(foot, colour, 10)
    ui.text(ui.shortened(title, 9 * unit, 1.6 * foot.w), foot.inset(4, 1), 12 * unit, theme.ink_on(colour))
    ui.picture(
        ("card", box, card),
        Rect(rect.x + 9, rect.y + 12 * unit, rect.w - 18, foot.y - rect.y - 15 * unit),
        partial(card_art, box, card),
    )
    ui.icon(symbol, Rect(rect.x + 5, rect.y + 5, 17 * unit, 17 * unit), colour)
    points = f"{table.points}+" if scores_each(table) else str(table.points)
    widgets.badge(ui, rect.right - 13 * unit, rect.y + 13 * unit, points, theme.GOLD, 25 * unit)
    if table.points != box.card(card).points:
        widgets.badge(ui, rect.x + 15 * unit, foot.y - 12 * unit, f"×{GUEST_FACTOR[act]}", theme.RED, 21 * unit)
    if lost:
        ui.plate(rect, theme.faded(theme.NIGHT, 0.6), 10)
        ui.icon("cross", Rect.around(rect.centre[0], (rect.y + foot.y) / 2, 70 * unit, 70 * unit), "#ff6b5c")
        ui.plate(foot, theme.RED, 10)
        ui.text(_("Challenge lost"), foot.inset(4, 1), 13 * unit, theme.CREAM)
    elif met:
        tick = Rect.around(rect.right - 12 * unit, foot.y - 12 * unit, 24 * unit, 24 * unit)
        widgets.badge(ui, *tick.centre, f"×{met}" if met > 1 else "", theme.GREEN, tick.w)
        if met == 1:
            ui.icon("tick", tick.inset(4 * unit), theme.CREAM)


def draw_piece_tile(ui: Canvas, kinds: Sequence[Kind], deck: str, rect: Rect) -> None:
    ui.plate(rect, theme.CREAM, 11, theme.BLUE if deck == "component" else theme.RED, 3)
    lines = [kinds] if len(kinds) < 3 else [kinds[: len(kinds) // 2], kinds[len(kinds) // 2 :]]
    for some, line in zip(lines, rect.inset(8, 10).rows(len(lines), 4), strict=True):
        for kind, cell in zip(some, line.columns(len(some), 2), strict=True):
            place = Rect.around(*cell.centre, min(cell.w, 84), min(cell.h, 62))
            ui.picture(("kind", kind), place, partial(kind_picture, kind))


class CardDialog(Dialog):
    """One card, large, with its rule; and "Show me", if `show_me` is given and the card has a scene."""

    def __init__(self, box: Box, card: str, show_me: Handler | None = None, *, act: int = 1) -> None:
        self._act = act
        self._box = box
        self._card = card
        self._show_me = show_me if card_act(box, card) else None

    def _show(self) -> None:
        self.app.dialogs.clear()
        if self._show_me:
            self._show_me()

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, ui.shortened(card_name(self._box, self._card), 21, 520), 640, 420)
        draw_card(ui, self._box, self._card, Rect(room.x, room.y + 4, 250, room.h - 4), act=self._act)
        side = Rect(room.x + 274, room.y + 8, room.w - 274, room.h - 8)
        ui.text(
            tr(card_in_act(self._box, self._card, self._act).worth),
            Rect(side.x, side.y, side.w, 36),
            22,
            theme.RED,
            weight="ExtraBold",
        )
        ui.text(card_rule(self._box, self._card), Rect(side.x, side.y + 44, side.w, side.h - 110), 18)
        if self._show_me:
            place = Rect.around(side.centre[0], side.bottom - 26, 210, 52)
            widgets.button(ui, "show-me", place, _("Show me"), self._show, icon="play", colour=theme.GREEN, size=18)

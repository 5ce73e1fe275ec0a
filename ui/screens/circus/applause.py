"""The corner that has an act's applause so far, its cues and its own cards. What earns applause is a click away."""

from __future__ import annotations

from functools import partial

from tada.sim.circus.live.act_state import ActState
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.applause import reminder_picture
from tada.ui.pictures.challenges import ANSWER_SIGNS
from tada.ui.pictures.rect import Rect
from tada.ui.ring import sheet
from tada.ui.ring.cards import CardDialog, draw_card
from tada.ui.screens.circus import hud
from tada.ui.screens.circus.screen import CircusScreen

_CUE_COLOURS = {"met": theme.GREEN, "missed": theme.RED, "open": theme.GOLD}


class ReminderDialog(Dialog):
    def __init__(self, screen: CircusScreen) -> None:
        self._screen = screen

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("Applause"), 560, 88 + 72 * len(self._screen.notes.reminder))
        _draw_reminder(self._screen, room, 18)


def _draw_reminder(screen: CircusScreen, rect: Rect, size: float) -> None:
    ui = screen.app.canvas
    notes = screen.notes
    for topic, words, row in zip(notes.reminder_topics, notes.reminder, rect.rows(len(notes.reminder), 0), strict=True):
        picture = row._replace(w=1.45 * row.h)
        ui.picture(("reminder", topic), picture.inset(0, 2), partial(reminder_picture, topic))
        ui.text(tr(words), Rect(picture.right + 4, row.y, row.w - picture.w - 4, row.h), size, align="left")


def draw_applause(screen: CircusScreen, seat: int, act_state: ActState) -> None:
    """The reminder is in sight only while the curtain is down."""
    ui = screen.app.canvas
    is_planning = act_state.is_curtain_down
    more = 40 if act_state.cues else 0
    if is_planning:
        more = 44 * len(screen.notes.reminder) + 4
    rect = Rect(ui.whole.right - hud.RIGHT - 10, ui.whole.bottom - 198 - more, hud.RIGHT, 62 + more)
    if is_planning:
        rect = rect.shifted(y=126)  # where the buttons will be
    widgets.panel(ui, rect)
    total = Rect(rect.x + 7, rect.y + 7, rect.w - 14, 48)
    if act_state.dare is None:  # the offers lie over it, and a second click on one must open nothing
        ui.add(Area("applause", total, partial(screen.app.ask, ReminderDialog(screen)), tip=_("What earns applause?")))
    sheet.draw_total(ui, total, act_state.score)
    beneath = Rect(total.x, total.bottom + 4, total.w, more - 4)
    if is_planning:
        _draw_reminder(screen, beneath, 12)
    elif act_state.cues:
        _draw_cues(ui, act_state, beneath)
    for index, card in enumerate(screen.notes.cards[seat]):
        place = Rect(rect.right - 98 - 106 * index, rect.y - 116, 98, 110)
        explain = partial(screen.app.ask, CardDialog(screen.box, card, act=screen.view.act))
        met = act_state.sheet.times_scored(card)
        lost = bool(act_state.lost and card in screen.box.challenges)
        draw_card(ui, screen.box, card, place, act=screen.view.act, met=met, lost=lost, action=explain)


def draw_cues_first(act_state: ActState, ui: Canvas, rect: Rect) -> None:
    """Why to wait: the cues, and only after them the star of Ta-da!"""
    row = Rect.around(*rect.centre, min(rect.w, 72 * len(act_state.cues) + 130), 70)
    _draw_cues(ui, act_state, row._replace(w=row.w - 130))
    ui.icon("next", Rect(row.right - 122, row.y + 13, 44, 44), theme.SOFT_INK)
    star = Rect(row.right - 70, row.y, 70, 70)
    ui.plate(star, theme.RED, 14)
    ui.icon("star", star.inset(12), theme.CREAM)


def _draw_cues(ui: Canvas, act_state: ActState, rect: Rect) -> None:
    """A token for each, which is ticked off when it has been met."""
    ui.add(Area("cues", rect, tip=tr(act_state.too_early or "")))
    for status, cell in zip(act_state.cues, rect.columns(len(act_state.cues), 2), strict=True):
        side = min(cell.w, cell.h)
        token = Rect.around(*cell.centre, side, side)
        colour = _CUE_COLOURS.get(status.state, theme.PAPER)
        sign = {"met": "tick", "missed": "cross"}.get(status.state, ANSWER_SIGNS[status.cue.answer])
        ui.plate(token, colour, side / 2, theme.BRASS)
        ui.icon(sign, token.inset(side / 6), theme.ink_on(colour))

"""Bobo's tips for a first game. Each is told by a row of pictures, as well as in words."""

from __future__ import annotations

from typing import Literal

from tada.sim.leo import Card, Tile, View
from tada.ui.home.settings import Settings
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.leo import parts
from tada.ui.pictures.rect import Rect
from tada.ui.ring.controls import draw_glove
from tada.ui.screens.leo import notes, pictures

Tip = Literal["leo-memorise", "leo-ask"]  # the settings hold these names
MEMORISE: Tip = "leo-memorise"
ASK: Tip = "leo-ask"
_EXAMPLE = Tile("parrot", "red")


def tip_due(view: View, settings: Settings, *, has_bots: bool) -> Tip | None:
    """For a person whose turn it is."""
    if view.phase != "day":
        return None
    if view.day == 1:
        return None if settings.has_seen(MEMORISE) else MEMORISE
    may_ask = has_bots and view.questions != 0 and not view.silent
    return ASK if may_ask and not settings.has_seen(ASK) else None


def draw_tip(ui: Canvas, view: View, tip: Tip, done: Handler) -> None:
    rect = notes.slot(ui, view, 108)
    widgets.panel(ui, rect)
    pictures.animal(ui, "bobo", Rect(rect.x + 6, rect.y + 20, 64, 64))
    row = Rect(rect.x + 74, rect.y + 8, 324, 54)
    steps = row.columns(3, 22)
    for step in steps[:-1]:
        ui.icon("next", Rect.around(step.right + 11, step.centre[1], 22, 22), theme.GREEN)
    if tip == MEMORISE:
        _draw_memorising(ui, *steps)
        words = _("Day one is for memorising. Take small steps, and remember who Leo meets, and where!")
    else:
        _draw_asking(ui, *steps)
        words = _("Forgotten a tile? Click Ask under a bot, and it shows you what it remembers.")
    ui.text(words, Rect(row.x, row.bottom + 3, row.w, 38), 14)
    button = Rect(rect.right - 66, rect.y + 20, 58, 68)
    widgets.button(ui, "got-it", button, _("OK"), done, icon="tick", colour=theme.GREEN)


def _draw_memorising(ui: Canvas, step: Rect, look: Rect, remember: Rect) -> None:
    """Play the smallest card, look at who is there, and keep it in mind."""
    pictures.card(ui, Card("red", 1), Rect.around(*step.centre, 37, 54))
    eye, tile = look.columns(2, 0)
    ui.icon("eye", eye.inset(6))
    pictures.token(ui, _EXAMPLE, tile)
    head, thought = _draw_thinking(ui, remember)
    pictures.leo(ui, 0, head)
    pictures.token(ui, _EXAMPLE, thought)


def _draw_asking(ui: Canvas, wonder: Rect, press: Rect, answer: Rect) -> None:
    """Leo wonders what a tile is, the glove presses the button, and a bot shows the tile."""
    head, thought = _draw_thinking(ui, wonder)
    pictures.leo(ui, 0, head)
    ui.plate(thought, parts.TILE_BACK, thought.w / 2)
    ui.icon("help", thought.inset(5))
    button = Rect.around(press.centre[0], press.bottom - 18, press.w - 8, 32)
    ui.plate(button, theme.PAPER, 10, theme.GOLD, 4)
    ui.icon(pictures.TALK, Rect(button.x + 10, button.y + 4, 24, 24))
    draw_glove(ui, button.right - 22, button.y + 8)
    head, thought = _draw_thinking(ui, answer)
    ui.icon("bot", head.inset(3), theme.BLUE)
    pictures.token(ui, _EXAMPLE, thought)


def _draw_thinking(ui: Canvas, rect: Rect) -> tuple[Rect, Rect]:
    """A thought bubble. Returns the places for a head, and for what it thinks of."""
    head = Rect(rect.x, rect.bottom - 40, 40, 40)
    bubble = Rect(rect.right - 48, rect.y, 48, 48)
    ui.plate(Rect.around(bubble.x - 4, bubble.y + 12, 8, 8), theme.WHITE, 4, theme.INK, 1)
    ui.plate(bubble, theme.WHITE, 16, theme.INK, 1)
    return head, bubble.inset(4)

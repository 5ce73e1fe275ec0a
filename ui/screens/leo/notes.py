"""What is written over the jungle: the day and the hours, signs, and notes on what has just happened."""

from __future__ import annotations

from tada.sim.leo import Card, Tile, View
from tada.sim.leo.beats import MoveBeat
from tada.sim.leo.parts import DAYS, LATE_HOURS, NAMES
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.locale import _, _n, tr
from tada.ui.pictures import icons, theme
from tada.ui.pictures.leo import parts
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo import pictures, trays

_SAME = (icons.line(5, 9, 19, 9), icons.line(5, 15, 19, 15))
_DIFFERENT = (*_SAME, icons.line(16, 4, 8, 20))
_SIGN_HEIGHT = 46.0


def day_and_hours(ui: Canvas, view: View) -> None:
    """Beside the clock."""
    x, y = ui.whole.centre
    rect = Rect(x - 502, y - 264, 120, 142)
    widgets.panel(ui, rect, pictures.FOREST, parts.LEAF)
    ui.text(_("Day {day} of {days}", day=view.day, days=DAYS), Rect(rect.x, rect.y + 5, rect.w, 22), 15, theme.CREAM)
    pictures.calendar(ui, view.day, view.mane, Rect(rect.x + 1, rect.y + 25, 118, 30))
    dial = Rect(rect.x + 7, rect.y + 57, 106, 78)
    colour = theme.RED if view.hours_left <= LATE_HOURS else theme.CREAM
    if view.phase == "night":
        ui.icon(pictures.MOON, dial.inset(8), theme.GOLD)
        return
    ui.plate(dial, colour, 10)
    ui.text(str(view.hours_left), Rect(dial.x, dial.y, dial.w, 56), 44, theme.ink_on(colour), weight="ExtraBold")
    words = _n("hour left", "hours left", view.hours_left)
    ui.text(words, Rect(dial.x, dial.y + 52, dial.w, 22), 15, theme.ink_on(colour))


def slot(ui: Canvas, view: View, height: float) -> Rect:
    """In the sky, between the clock and the shop."""
    return Rect(ui.whole.w / 2 - 204, 10 + (_SIGN_HEIGHT + 6) * view.silent, 470, height)


def silence_sign(ui: Canvas, view: View) -> None:
    rect = slot(ui, view, _SIGN_HEIGHT)._replace(y=10)
    widgets.panel(ui, rect, theme.WINE, theme.GOLD)
    ui.icon(pictures.HUSH, Rect(rect.x + 10, rect.y + 6, 34, 34), theme.CREAM)
    ui.text(_("Shh!") + " " + _("No talking until Leo meets a parrot"), rect.inset(50, 3), 17, theme.CREAM)
    pictures.animal(ui, "parrot", Rect(rect.right - 52, rect.y + 1, 44, 44))


def prompt(ui: Canvas, words: str) -> None:
    """What to do next, just above the trays."""
    widgets.bubble(ui, ui.whole.w / 2, ui.whole.bottom - trays.HEIGHT - 1, words, pictures.FOREST, 15, 900)


def tile_name(tile: Tile) -> str:
    if tile.colour is None:
        return _("A signpost is always free")
    colour = tr(NAMES[tile.colour])
    animal = tr(NAMES[tile.kind])
    return _n("{colour} {animal}: {n} hour", "{colour} {animal}: {n} hours", tile.hours, colour=colour, animal=animal)


def comparison(ui: Canvas, rect: Rect, card: Card, tile: Tile) -> None:
    """The card against the tile, in 150 x 68."""
    pictures.card(ui, card, Rect(rect.x, rect.y, 47, 68))
    sign, colour = (_SAME, theme.GREEN) if card.colour == tile.colour else (_DIFFERENT, theme.RED)
    ui.icon(
        sign if tile.colour else "tick", Rect(rect.x + 51, rect.y + 21, 27, 27), colour if tile.colour else theme.GREEN
    )
    pictures.token(ui, tile, Rect(rect.x + 82, rect.y, 68, 68))


def cost(ui: Canvas, rect: Rect, hours: int) -> None:
    """A clock for each hour that is lost, or a tick; and the same in words."""
    words = _n("{n} hour goes by", "{n} hours go by", hours) if hours else _("No time lost!")
    colour = theme.RED if hours else "#1d7a45"
    signs = ["clock"] * hours or ["tick"]
    row = Rect(rect.x, rect.centre[1] - 11, 22 * len(signs), 22)
    for sign, place in zip(signs, row.columns(len(signs), 0), strict=True):
        ui.icon(sign, place, colour)
    ui.text(words, Rect(row.right + 4, rect.y, rect.w - row.w - 4, rect.h), 19, colour, "left", weight="ExtraBold")


def meeting_note(ui: Canvas, view: View, meeting: MoveBeat) -> None:
    assert meeting.card and meeting.tile and meeting.sentence
    rect = slot(ui, view, 84)
    ui.plate(rect, theme.CREAM, 14, theme.BRASS)
    comparison(ui, rect.inset(10, 8), meeting.card, meeting.tile)
    ui.text(tr(meeting.sentence), Rect(rect.x + 172, rect.y + 6, rect.w - 180, 42), 15, align="left")
    cost(ui, Rect(rect.x + 172, rect.y + 48, rect.w - 180, 28), meeting.hours)


def note(ui: Canvas, view: View, words: str, name: str, label: str, action: Handler | None) -> Rect:
    """Some words, and perhaps a button. Returns the square at the left, for a picture."""
    rect = slot(ui, view, 96)
    widgets.panel(ui, rect)
    ui.text(words, Rect(rect.x + 90, rect.y + 5, rect.w - (206 if action else 100), rect.h - 10), 15, align="left")
    if action:
        button = Rect(rect.right - 110, rect.y + 14, 100, rect.h - 28)
        icon = pictures.SUN if name == "wake" else "tick"
        widgets.button(ui, name, button, label, action, icon=icon, colour=theme.GREEN)
    return Rect(rect.x + 8, rect.y + 10, 76, 76)


def look_note(ui: Canvas, view: View, look: Handler, decline: Handler) -> None:
    rect = slot(ui, view, 96)
    widgets.panel(ui, rect)
    pictures.leo(ui, view.mane, Rect(rect.x + 8, rect.y + 10, 76, 76))
    words = _("Welcome back! Would you like a look at the tiles that you had seen?")
    ui.text(words, Rect(rect.x + 90, rect.y + 5, rect.w - 236, rect.h - 10), 15, align="left")
    yes, no = Rect(rect.right - 140, rect.y + 8, 130, rect.h - 14).rows(2, 4)
    widgets.button(ui, "look", yes, _("Look"), look, icon="eye", colour=theme.GREEN)
    widgets.button(ui, "no-look", no, _("No, thanks"), decline, icon="cross", colour=theme.PAPER, size=15)


def night_note(ui: Canvas, view: View, wake: Handler | None) -> None:
    words = _("Bobo has closed, and Leo's mane has grown. Study the animals and colours: they stay put!")
    pictures.leo(ui, view.mane, note(ui, view, words, "wake", _("Wake Leo"), wake))

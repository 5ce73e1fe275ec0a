"""How to play, in pictures. It opens by itself before the first game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from tada.sim.leo import Card, Tile
from tada.sim.leo.parts import ANIMAL_HOURS, COLOURS, DAYS
from tada.sim.leo.view import VARIANTS
from tada.sim.state.presentation import LessonPage
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import icons, theme
from tada.ui.pictures.leo import parts
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo import notes, pictures

VARIANT_ICONS: dict[str, str | icons.Icon] = {
    "open_hands": "eye",
    "silent_morning": pictures.HUSH,
    "last_tile": pictures.FLAG,
}


def _goal(ui: Canvas, rect: Rect) -> None:
    x, y = rect.centre
    pictures.leo(ui, 3, Rect.around(x - 190, y, 160, 160))
    for step in range(4):
        ui.icon(parts.PAW, Rect.around(x - 66 + 46 * step, y + (14 if step % 2 else -10), 34, 34), theme.BRASS)
    pictures.animal(ui, "bobo", Rect.around(x + 200, y, 170, 170))
    ui.icon(parts.SCISSORS, Rect.around(x + 140, y - 42, 46, 46), theme.RED)


def _moving(ui: Canvas, rect: Rect) -> None:
    x, y = rect.centre
    pictures.card(ui, Card("blue", 3), Rect.around(x - 230, y, 92, 132))
    pictures.leo(ui, 0, Rect.around(x - 112, y, 120, 120))
    for step in (1, 2, 3):
        tile = Rect.around(x - 95 + 104 * step, y + 14, 88, 88)
        if step == 3:
            pictures.token(ui, Tile("zebra", "pink"), tile)
        else:
            ui.plate(tile, "#e6cb94", 44, theme.BRASS, 4)
        widgets.badge(ui, tile.centre[0], tile.y - 20, str(step), parts.PAINTS["blue"], 32)


def _colours(ui: Canvas, rect: Rect) -> None:
    cases = (("yellow", Tile("crocodile", "yellow")), ("blue", Tile("crocodile", "yellow")), ("red", Tile("signpost")))
    for (colour, tile), place in zip(cases, rect.inset(0, 16).columns(3), strict=True):
        ui.plate(place, theme.PAPER)
        notes.comparison(ui, Rect.around(place.centre[0], place.y + 54, 150, 68), Card(colour, 2), tile)
        notes.cost(ui, Rect(place.x + 12, place.bottom - 46, place.w - 18, 32), tile.cost(colour))


def _hours(ui: Canvas, rect: Rect) -> None:
    for (kind, hours), colour, place in zip(ANIMAL_HOURS.items(), COLOURS, rect.columns(5), strict=True):
        pictures.token(ui, Tile(kind, colour), Rect.around(place.centre[0], place.y + 70, 108, 108))
        for hour in range(hours):
            ui.icon("clock", Rect.around(place.centre[0] + 22 * (hour - (hours - 1) / 2), place.y + 144, 23, 23))


def _days(ui: Canvas, rect: Rect) -> None:
    for day, place in enumerate(rect.columns(DAYS)):
        pictures.leo(ui, day, Rect.around(place.centre[0], place.y + 72, 118, 118))
        widgets.badge(ui, place.centre[0], place.y + 152, str(day + 1), parts.LEAF, 30)


def _landmarks(ui: Canvas, rect: Rect) -> None:
    pairs = (("drum", Tile("parrot", "red")), ("tent", Tile("rhino", "blue")), ("toadstool", Tile("lioness", "pink")))
    for (kind, tile), place in zip(pairs, rect.inset(0, 16).columns(3), strict=True):
        ui.plate(place, theme.PAPER)
        left, right = place.inset(8, 28).columns(2, 4)
        pictures.landmark(ui, kind, left)
        pictures.token(ui, tile, right)


def _variant(name: str, ui: Canvas, rect: Rect) -> None:
    x, y = rect.centre
    ui.plate(Rect.around(x, y, 150, 150), theme.PAPER, 75)
    ui.icon(VARIANT_ICONS[name], Rect.around(x, y, 100, 100), theme.WINE)


_PICTURES: dict[str, Callable[[Canvas, Rect], None]] = {
    "goal": _goal,
    "moving": _moving,
    "colours": _colours,
    "hours": _hours,
    "days": _days,
    "landmarks": _landmarks,
    **{name: partial(_variant, name) for name in VARIANTS},
}


class HowToPlay(Dialog):
    def __init__(self, pages: Sequence[LessonPage]) -> None:
        self._pages = pages
        self._page = 0
        self._count = len(pages)

    def _turn(self, pages: int) -> None:
        self._page = max(0, self._page + pages)
        if self._page == self._count:
            self.close()

    def handle(self, event: Event) -> None:
        if event.kind == "key" and event.name in ("enter", "arrow_right", "arrow_left"):
            self._turn(-1 if event.name == "arrow_left" else 1)
        super().handle(event)

    def draw(self, ui: Canvas) -> None:
        lesson = self._pages[self._page]
        room = self.frame(ui, tr(lesson.title), 680, 420)
        _PICTURES[lesson.topic](ui, Rect(room.x, room.y, room.w, 180))
        ui.text(tr(lesson.sentence), Rect(room.x + 10, room.y + 188, room.w - 20, 84), 20)
        back, dots, on = Rect(room.x, room.bottom - 52, room.w, 52).columns(3, 40)
        if self._page:
            widgets.button(ui, "lesson-back", back, "", partial(self._turn, -1), icon="back", colour=theme.PAPER)
        for page, place in enumerate(Rect.around(*dots.centre, 22 * self._count, 16).columns(self._count, 0)):
            ui.icon("circle", place, theme.WINE if page == self._page else theme.GREY)
        last = self._page == self._count - 1
        label, icon = (_("Let's go!"), "play") if last else ("", "next")
        widgets.button(ui, "lesson-next", on, label, partial(self._turn, 1), icon=icon, colour=theme.GREEN, size=19)

"""How to play, in pictures. It opens by itself before the first game."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tada.sim.leo import Card, Tile
from tada.sim.leo.parts import ANIMAL_HOURS, COLOURS, DAYS
from tada.sim.leo.view import VARIANTS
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


def about_variant(name: str) -> str:
    return {
        "open_hands": _("Easier: all cards lie face up."),
        "silent_morning": _("Harder: each day, no talking until Leo lands on a parrot."),
        "last_tile": _("Harder: Leo must stop on the last tile before he enters the shop."),
    }[name]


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
        notes.cost(ui, Rect(place.x + 4, place.bottom - 46, place.w - 8, 32), tile.cost(colour))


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


def _variants(ui: Canvas, rect: Rect) -> None:
    for name, place in zip(VARIANTS, rect.rows(len(VARIANTS), 6), strict=True):
        ui.plate(place, theme.PAPER)
        ui.icon(VARIANT_ICONS[name], Rect(place.x + 10, place.y + 8, 40, 40))
        ui.text(tr(VARIANTS[name]), Rect(place.x + 60, place.y, 140, place.h), 17, align="left", weight="ExtraBold")
        ui.text(about_variant(name), Rect(place.x + 204, place.y, place.w - 212, place.h), 15, align="left")


def _pages() -> list[tuple[Callable[[Canvas, Rect], None], str]]:
    return [
        (
            _goal,
            _("Leo needs a haircut! Get him to Bobo's barber shop before it closes. You all win or lose together."),
        ),
        (
            _moving,
            _("Click a card to see where Leo will land. Click it again, and he hops there and turns the tile over."),
        ),
        (
            _colours,
            _("If the animal has your card's colour, Leo hurries on. If not, he stops to chat, and the clock moves."),
        ),
        (_hours, _("Some animals chat for longer than others. After 12 hours night falls, and Leo goes back to bed.")),
        (
            _days,
            _("You have five days, and the tiles never move. So day one is for memorising: see all that you can!"),
        ),
        (_landmarks, _("Use what stands beside the path to remember by: “The red parrot lives next to the drum!”")),
        (_variants, _("Before a game, you can choose any mix of these.")),
    ]


class HowToPlay(Dialog):
    def __init__(self, *, variants: bool = True) -> None:
        self._page = 0
        self._count = len(_pages()) - (not variants)

    def _turn(self, pages: int) -> None:
        self._page = max(0, self._page + pages)
        if self._page == self._count:
            self.close()

    def handle(self, event: Event) -> None:
        if event.kind == "key" and event.name in ("enter", "arrow_right", "arrow_left"):
            self._turn(-1 if event.name == "arrow_left" else 1)
        super().handle(event)

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("How to play"), 680, 420)
        picture, words = _pages()[self._page]
        picture(ui, Rect(room.x, room.y, room.w, 180))
        ui.text(words, Rect(room.x + 10, room.y + 188, room.w - 20, 84), 20)
        back, dots, on = Rect(room.x, room.bottom - 52, room.w, 52).columns(3, 40)
        if self._page:
            widgets.button(ui, "lesson-back", back, "", partial(self._turn, -1), icon="back", colour=theme.PAPER)
        for page, place in enumerate(Rect.around(*dots.centre, 22 * self._count, 16).columns(self._count, 0)):
            ui.icon("circle", place, theme.WINE if page == self._page else theme.GREY)
        last = self._page == self._count - 1
        label, icon = (_("Let's go!"), "play") if last else ("", "next")
        widgets.button(ui, "lesson-next", on, label, partial(self._turn, 1), icon=icon, colour=theme.GREEN, size=19)

"""How to play, a picture at a time. The pictures are drawn from the standard box, whichever box is in play."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from PIL import Image, ImageDraw

from tada.models.geometry.pose import Pose
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.game.lessons import LESSONS
from tada.sim.circus.scoring.reminder import reminder
from tada.sim.state import arena
from tada.sim.state.layout import Placed
from tada.ui.app import App
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.cards import card_act, card_art
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.thumbnail import act_picture, kind_picture
from tada.ui.ring.cards import draw_card, draw_piece_tile
from tada.ui.ring.controls import ControlsCard

_DEMAND = "balloon-walk"


def _piece(ui: Canvas, name: str, rect: Rect) -> None:
    ui.picture(("kind", BUILT_IN[name]), rect, partial(kind_picture, BUILT_IN[name]))


def _draft(ui: Canvas, room: Rect, time_s: float) -> None:
    rows: tuple[tuple[str, str, list[tuple[str, ...]], int], ...] = (
        (_("Component tiles"), "component", [("blue", "balloon"), ("red", "horse"), ("yellow", "barrel")], 1),
        (
            _("Act tiles"),
            "act1",
            [("yellow", "beam", "barrel"), ("blue", "elephant", "beam"), ("red", "horse", "barrel")],
            0,
        ),
    )
    owned = ["blue", "yellow"]
    for number, (label, deck, tiles, taken) in enumerate(rows):
        row = Rect(room.x + 24, room.y + 34 + 136 * number, 440, 96 + 20 * number)
        ui.text(label, Rect(row.x, row.y - 27, row.w, 22), 15, theme.SOFT_INK, "left")
        places = row.columns(3, 12)
        ui.plate(places[taken].inset(-5), theme.GOLD, 15)
        for kinds, place in zip(tiles, places, strict=True):
            draw_piece_tile(ui, [BUILT_IN[kind] for kind in kinds], deck, place)
        widgets.badge(ui, places[taken].right - 4, places[taken].y + 2, str(number + 1), theme.GREEN, 34)
        ui.icon("next", Rect.around(row.right + 34 + 5 * math.sin(4 * time_s), row.centre[1], 44, 44), theme.GREEN)
        owned += tiles[taken]
    panel = Rect(room.right - 256, room.y + 34, 236, 252)
    ui.plate(panel, theme.CREAM, 12, theme.GOLD, 3)
    ui.text(_("Your pieces"), Rect(panel.x, panel.y + 6, panel.w, 28), 17, theme.WINE, weight="ExtraBold")
    cells = (cell for shelf in Rect(panel.x + 12, panel.y + 42, 212, 198).rows(3) for cell in shelf.columns(3))
    for kind, cell in zip(owned, cells, strict=False):
        _piece(ui, kind, cell)


@cache
def _attempts() -> list[dict[str, Placed]]:
    """The demand built with two different acrobats, and a miss."""
    scene = card_act(STANDARD, _DEMAND)
    assert scene is not None
    picture, layout = scene
    built = [
        {name: replace(p, kind=BUILT_IN[colour]) if name in picture.grey else p for name, p in layout.pieces.items()}
        for colour in ("yellow", "red")
    ]
    return [*built, _standing(("blue", -14, 0), ("balloon", 14, 0))]


def _standing(*pieces: tuple[str, float, float]) -> dict[str, Placed]:
    return {name: Placed(BUILT_IN[name], Pose((x, 0, z))) for name, x, z in pieces}


def _tower() -> dict[str, Placed]:
    tall = BUILT_IN["blue"].shape.size[2]
    return _standing(("blue", 0, 0), ("yellow", 0, tall), ("red", 0, 2 * tall))


def lesson_picture(name: str, width: int, height: int) -> Image.Image | None:
    """One of the pictures from which the page puts its lessons together."""
    if name == "demand":
        return card_art(STANDARD, _DEMAND, width, height)
    built, _also_built, missed = _attempts()
    acts = {"built": built, "missed": missed, "tower": _tower()}
    return act_picture(acts[name], width, height) if name in acts else None


def _demands(ui: Canvas, room: Rect, time_s: float) -> None:
    draw_card(ui, STANDARD, _DEMAND, Rect(room.x + 24, room.y + 30, 186, 246), name="example")
    ui.icon("next", Rect.around(room.x + 244 + 5 * math.sin(4 * time_s), room.centre[1], 44, 44), theme.GREEN)
    places = Rect(room.x + 280, room.y + 30, room.w - 304, 246).columns(3, 12)
    for number, (pieces, place) in enumerate(zip(_attempts(), places, strict=True)):
        colour = theme.GREEN if number < 2 else theme.RED
        ui.plate(place, theme.CREAM, 12, colour, 3)
        size = (place.w - 20, 120)
        ui.picture(("attempt", number), Rect(place.x + 10, place.y + 40, *size), partial(act_picture, pieces))
        ui.fill(Rect(place.x + 12, place.y + 159, place.w - 24, 5), theme.BRASS)
        points = f"+{STANDARD.demands[_DEMAND].points}" if number < 2 else "0"
        widgets.badge(ui, place.centre[0], place.bottom - 42, points, colour, 46)
        ui.icon("tick" if number < 2 else "cross", Rect(place.right - 38, place.y + 8, 28, 28), colour)


def _applause(ui: Canvas, room: Rect, _time_s: float) -> None:
    tall = BUILT_IN["blue"].shape.size[2]
    per_mm = 3.4
    floor = room.bottom - 22
    x = room.x + 170
    for number, mark in enumerate(arena.RULER_MARKS_MM[:2], 1):
        ui.fill(Rect(x - 90, floor - mark * per_mm - 1, 150, 2), theme.faded(theme.RED, 0.5))
        widgets.badge(ui, x - 104, floor - mark * per_mm, str(number), theme.RED, 26)
    ui.picture("tower", Rect(x - 60, floor - 3 * tall * per_mm, 120, 3 * tall * per_mm), partial(act_picture, _tower()))
    ui.fill(Rect(x - 110, floor - 1, 220, 5), theme.BRASS)
    _demand, *lines = reminder(1, speed_tokens=False).values()
    for storey, (points, line) in enumerate(zip((1, 1, arena.ruler_value(3 * tall)), lines, strict=True)):
        y = floor - (storey + 0.5) * tall * per_mm
        widgets.badge(ui, x + 100, y, f"+{points}", theme.GREEN, 42)
        ui.text(tr(line), Rect(x + 136, y - 30, room.right - x - 150, 60), 20, align="left")


def _ring(width: int, height: int) -> Image.Image:
    image = Image.new("RGBA", (3 * width, 3 * height), theme.RED + "00")
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, image.width - 1, image.height - 1), "#e6c68c", theme.RED, height // 6)
    for step in range(2, 19):  # the row
        x = image.width * step / 20
        pen.circle((x, image.height / 2), height / 22, theme.SOFT_INK)
    return image.reduce(3)


def _depth(ui: Canvas, room: Rect, time_s: float) -> None:
    swing = math.sin(1.6 * time_s)
    for on, place in enumerate(room.inset(16, 14).columns(2, 16)):
        ui.plate(place, theme.CREAM, 12)
        x, y = place.centre[0], place.y + 178
        ui.picture("ring", Rect.around(x, y, 330, 170), _ring)
        look = Rect(place.x + 14, place.y + 14, 60, 56)
        widgets.button(ui, f"example-depth-{on}", look, _("Depth"), lambda: None, icon="depth", key="X", on=bool(on))
        words = _("On: forward and back, too") if on else _("Off: it keeps to the row")
        ui.text(words, Rect(look.right + 12, look.y, place.w - 100, look.h), 17, align="left")
        _piece(ui, "blue", Rect.around(x - 104, y - 26, 56, 60))
        for icon, across, down in (("up", 58, -34), ("down", 58, 34)) if on else (("back", -34, 34), ("next", 74, 34)):
            ui.icon(icon, Rect.around(x + across, y + down, 34, 34), theme.GREEN)
        x, y = (x, y + 52 * swing) if on else (x + 20 + 56 * swing, y)
        ui.plate(Rect.around(x, y, 52, 14), theme.faded(theme.INK, 0.25), 7)
        _piece(ui, "yellow", Rect.around(x, y - 34, 56, 60))


_PICTURES: dict[str, Callable[[Canvas, Rect, float], None]] = {
    "draft": _draft,
    "demands": _demands,
    "applause": _applause,
    "depth": _depth,
}
_ICONS = {"draft": "plus", "demands": "gallery", "applause": "star", "depth": "depth"}
_TOPICS = [lesson.topic for lesson in LESSONS]


class Guide(Dialog):
    def __init__(self, app: App, page: str = "draft", then: Handler | None = None) -> None:
        """`page` is the topic at which it opens, and `then` is where its last page leads."""
        self._app = app
        self.page = page
        self._then = then

    def _turn_to(self, page: str) -> None:
        self.page = page

    def _next(self) -> None:
        if self.page != _TOPICS[-1]:
            self.page = _TOPICS[_TOPICS.index(self.page) + 1]
            return
        self.close()
        if self._then:
            self._then()

    def handle(self, event: Event) -> None:
        if event.kind == "key" and event.name in ("enter", "space", "arrow_right"):
            self._next()
        super().handle(event)

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("How to play"), 820, 560)
        *tabs, keys = room._replace(h=42).columns(len(LESSONS) + 1, 6)
        for lesson, place in zip(LESSONS, tabs, strict=True):
            turn = partial(self._turn_to, lesson.topic)
            on = lesson.topic == self.page
            name = f"guide-{lesson.topic}"
            widgets.button(
                ui, name, place, tr(lesson.title), turn, icon=_ICONS[lesson.topic], colour=theme.PAPER, on=on
            )
        controls = partial(self._app.ask, ControlsCard())
        widgets.button(ui, "guide-keys", keys, _("How to stack"), controls, icon="glove", colour=theme.PAPER)
        words = tr(LESSONS[_TOPICS.index(self.page)].sentence)
        picture = Rect(room.x, room.y + 54, room.w, 306)
        ui.plate(picture, theme.PAPER, 14)
        _PICTURES[self.page](ui, picture, self._app.time_s)
        ui.text(words, Rect(room.x + 6, picture.bottom + 10, room.w - 210, 100), 20, align="left")
        label = _("Next") if self.page != _TOPICS[-1] else _("Let's go!")
        place = Rect(room.right - 180, picture.bottom + 32, 180, 56)
        widgets.button(ui, "guide-next", place, label, self._next, icon="play", colour=theme.GREEN, size=20)

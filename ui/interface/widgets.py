"""Panels, buttons, sliders and text fields in the house style."""

from __future__ import annotations

import math
import sys
import time
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from PIL import Image

from tada.ui.engine.display import Event
from tada.ui.interface import hangul
from tada.ui.interface.canvas import Area, Canvas, Handler
from tada.ui.pictures import icons, lettering, theme
from tada.ui.pictures.icons import Icon
from tada.ui.pictures.plates import plate
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.theme import Colour

Item = TypeVar("Item")
_PAGE_EVERY_S = 0.4


def panel(ui: Canvas, rect: Rect, colour: Colour = theme.CREAM, edge: Colour = theme.BRASS, radius: float = 14) -> None:
    """A card that keeps the mouse from the scene behind it."""
    ui.add(Area("", rect))
    ui.plate(rect, colour, radius, edge)


def dark_panel(ui: Canvas, rect: Rect) -> None:
    panel(ui, rect, theme.faded(theme.NIGHT, 0.86), theme.faded(theme.BRASS, 0.9))


def veil(ui: Canvas, on_click: Handler | None = None, alpha: float = 0.6) -> None:
    """Dim, and put out of reach, everything drawn so far."""
    ui.areas.clear()
    ui.add(Area("veil", ui.whole, on_click))
    ui.fill(ui.whole, theme.faded(theme.NIGHT, alpha))


def button(
    ui: Canvas,
    name: str,
    rect: Rect,
    label: str,
    action: Handler,
    *,
    icon: str | Icon | None = None,
    colour: Colour = theme.CREAM,
    size: float = 16,
    on: bool = False,
    enabled: bool = True,
    tip: str = "",
    key: str = "",
) -> None:
    """A wooden key. `name` identifies it in any language, `on` lights it, and `key` is its shortcut's name.

    In a button that is not much wider than it is tall, the icon stands above a small label.
    """
    hovered = ui.add(Area(name, rect, action if enabled else None, tip=tip)) and enabled
    look = _Look(label, icon, theme.GOLD if on else colour, size, enabled, hovered, hovered and ui.pressed == name)
    ui.picture(look, rect, lambda width, height: _button_picture(look, width, height, ui.scale))
    ui.words.append(label)
    if _button_words(look, rect.w, rect.h, ui.scale).cut:
        ui.cut_words.append(label)
    if key:
        cap = Rect(rect.right - 13, rect.y - 5, 16, 16)
        ui.picture(("key", ui.key(key)), cap, lambda side, _: _key_cap(ui.key(key), side))


def _key_cap(key: str, side: int) -> Image.Image:
    image = plate((side, side), theme.WINE, side // 3)
    mark = lettering.render(lettering.Setting((key,), round(side * 0.66), False), "Bold", theme.CREAM, "centre")
    image.alpha_composite(mark, (max(0, round((side - mark.width) / 2)), max(0, (side - mark.height) // 2)))
    return image


class _Look(NamedTuple):
    label: str
    icon: str | Icon | None
    colour: Colour
    size: float
    enabled: bool
    hovered: bool
    pressed: bool


def _is_stacked(look: _Look, width: float, height: float) -> bool:
    return bool(look.icon and look.label) and width < 1.9 * height


def _button_words(look: _Look, width: float, height: float, scale: float) -> lettering.Setting:
    if _is_stacked(look, width, height):
        size = min(look.size, 12)
        room = (width - 5, 15.0)
    else:
        size = look.size
        room = (width - 12 - (look.size * 1.5 + 6 if look.icon else 0), height - 6)
    return lettering.fit(look.label, round(size * scale), "Bold", round(room[0] * scale), round(room[1] * scale))


def _button_picture(look: _Look, width: int, height: int, scale: float) -> Image.Image:
    """The whole button is one picture, since each one costs a draw call."""
    colour = look.colour if look.enabled else theme.mix(look.colour, theme.SOFT_INK, 0.4)
    ink = theme.ink_on(look.colour) if look.enabled else theme.mix(colour, theme.ink_on(look.colour), 0.45)
    lip = round(min(4 * scale, height / 11))
    radius = round(min(12 * scale, height / 3.5))
    top = lip - 1 if look.pressed else 0
    face = height - lip
    image = Image.new("RGBA", (width, height), colour[:7] + "00")
    image.alpha_composite(plate((width, face), theme.mix(colour, theme.INK, 0.5), radius), (0, lip))
    paint = theme.mix(colour, theme.WHITE, 0.3) if look.hovered else colour
    image.alpha_composite(plate((width, face), paint, radius, theme.mix(colour, theme.INK, 0.25), 1), (0, top))

    def put(part: Image.Image, x: float, y: float) -> None:
        image.alpha_composite(part, (max(0, round(x - part.width / 2)), max(0, round(top + y - part.height / 2))))

    words = lettering.render(_button_words(look, width / scale, height / scale, scale), "Bold", ink, "centre")
    if not look.icon:
        put(words, width / 2, face / 2)
    elif not look.label:
        put(icons.draw(look.icon, round(min(width, face) * 0.68), ink), width / 2, face / 2)
    elif _is_stacked(look, width, height):
        put(icons.draw(look.icon, round(min(width, face - 22 * scale)), ink), width / 2, face / 2 - 7 * scale)
        put(words, width / 2, face - 10.5 * scale)
    else:
        side = round(min(face * 0.7, look.size * 1.5 * scale))
        gap = 6 * scale
        put(icons.draw(look.icon, side, ink), (width - words.width - gap) / 2, face / 2)
        put(words, (width + side + gap) / 2, face / 2)
    return image


def badge(ui: Canvas, x: float, y: float, text: str, colour: Colour, size: float = 26, alpha: float = 1) -> None:
    """A round token with a number or a word on it."""
    rect = Rect.around(x, y, max(size, round(ui.measure(text, size * 0.58, weight="ExtraBold")[0] + size * 0.4)), size)
    ui.plate(rect, colour, size / 2, theme.CREAM, alpha=alpha)
    ui.text(text, rect, size * 0.58, theme.ink_on(colour), weight="ExtraBold", alpha=alpha)


def bubble(
    ui: Canvas, x: float, y: float, text: str, colour: Colour = theme.NIGHT, size: float = 14, width: float = 320
) -> Rect:
    """A few words whose box has its bottom middle at a point, or as near as the window allows."""
    w, h = ui.measure(text, size, width)
    left = min(max(4, x - w / 2 - 11), ui.whole.w - w - 26)
    top = min(max(4, y - h - 12), ui.whole.h - h - 16)
    rect = Rect(left, top, round(w + 22), round(h + 12))
    ui.plate(rect, colour, 9, theme.CREAM, 1.5)
    ui.text(text, rect.inset(9, 4), size, theme.CREAM)
    return rect


def slider(
    ui: Canvas, name: str, rect: Rect, value: float, limits: tuple[float, float], change: Callable[[float], object]
) -> None:
    low, high = limits
    track = Rect(rect.x + 10, rect.centre[1] - 3, rect.w - 20, 6)

    def drag(x: float, _: float) -> None:
        change(low + (high - low) * min(1.0, max(0.0, (x - track.x) / track.w)))

    ui.add(Area(name, rect, on_drag=drag))
    ui.plate(track, theme.BRASS, 3)
    share = min(1.0, max(0.0, (value - low) / (high - low)))
    ui.plate(Rect.around(track.x + track.w * share, rect.centre[1], 20, 20), theme.RED, 10, theme.CREAM)


def tile(ui: Canvas, name: str, rect: Rect, action: Handler, tip: str = "") -> bool:
    """A clickable backing for something that the caller draws. Returns whether the pointer is over it."""
    hovered = ui.add(Area(name, rect, action, tip=tip))
    ui.plate(rect, theme.WHITE if hovered else theme.PAPER, 10, theme.BRASS if hovered else None)
    return hovered


class Pages:
    """A long list, a page at a time."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.number = 0
        self._count = 1
        self._wheeled_s = -math.inf

    def of(self, items: Sequence[Item]) -> Sequence[Item]:
        self._count = max(1, math.ceil(len(items) / self.size))
        self.turn(0)
        return items[self.number * self.size :][: self.size]

    def turn(self, pages: int) -> None:
        self.number = min(self._count - 1, max(0, self.number + pages))

    def take(self, event: Event) -> bool:
        """Whether the event was the wheel, which turns pages slowly enough for one swipe not to run through them."""
        if event.kind == "wheel" and time.monotonic() > self._wheeled_s + _PAGE_EVERY_S:
            self._wheeled_s = time.monotonic()
            self.turn(-1 if event.name == "up" else 1)
        return event.kind == "wheel"

    def draw(self, ui: Canvas, rect: Rect, name: str = "page") -> None:
        if self._count > 1:
            back, middle, on = rect.columns(3, 2)
            button(ui, f"{name}-back", back, "", lambda: self.turn(-1), icon="back", enabled=self.number > 0)
            ui.text(f"{self.number + 1} / {self._count}", middle, 14)
            more = self.number + 1 < self._count
            button(ui, f"{name}-next", on, "", lambda: self.turn(1), icon="next", enabled=more)


@dataclass
class Field:
    """A line of typed text. Its owner decides which field has the keyboard, and passes events to `take`."""

    text: str = ""
    limit: int = 60
    selected: bool = True  # the first key replaces what is there

    def take(self, event: Event) -> bool:
        """Whether the event was typing, which then means nothing else."""
        if event.kind == "type":
            before = "" if self.selected else self.text
            text = hangul.typed(before, event.name) if sys.platform == "darwin" else before + event.name
            self.text = unicodedata.normalize("NFC", text)[: self.limit]
            self.selected = False
        elif event.kind in ("key", "repeat") and event.name == "backspace":
            self.text = "" if self.selected else self.text[:-1]
            self.selected = False
        return event.kind in ("type", "key", "repeat") and event.name not in ("enter", "escape", "tab")

    def draw(self, ui: Canvas, name: str, rect: Rect, focused: bool, on_click: Handler | None = None) -> None:
        ui.add(Area(name, rect, on_click))
        ui.plate(rect, theme.WHITE, 8, theme.RED if focused else theme.BRASS)
        inner = rect.inset(10, 3)
        shown = ui.shortened(self.text, 16, inner.w - 2, keep_end=True)
        width = ui.measure(shown, 16)[0]
        if focused and self.selected and shown:
            ui.fill(Rect(inner.x, inner.centre[1] - 11, width, 22), theme.faded(theme.GOLD, 0.6))
        elif focused:
            ui.fill(Rect(inner.x + width, inner.centre[1] - 10, 2, 20), theme.RED)
        ui.text(shown, inner, 16, align="left")

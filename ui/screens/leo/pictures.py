"""Cards and tokens for the flat interface. Every colour has its own symbol."""

from __future__ import annotations

import math
from functools import partial

from PIL import Image, ImageDraw

from tada.sim.leo import Card, Tile
from tada.sim.leo.parts import DAYS
from tada.ui.interface.canvas import Canvas, Rect, plate
from tada.ui.pictures import icons, lettering, theme
from tada.ui.pictures.icons import Mark, arc, area, dot, line
from tada.ui.pictures.theme import Colour
from tada.ui.screens.leo import animals
from tada.ui.screens.leo.drawing import Figure, painted

PAINTS = {"blue": "#2b7fe6", "yellow": "#ffd525", "pink": "#ff9ccb", "red": "#df2a26", "purple": "#7b3cc0"}
SYMBOLS = {"blue": "circle", "yellow": "star", "pink": "heart", "red": "triangle", "purple": "diamond"}
NO_COLOUR = "#e9e0cc"
FOREST = "#17452f"
LEAF = "#2f8a4c"

PAW = (dot(12, 15.5, 3.8), dot(4.6, 11, 1.2), dot(9, 6, 1.4), dot(15, 6, 1.4), dot(19.4, 11, 1.2))
SCISSORS = (arc(7, 18, 3), arc(17, 18, 3), line(9, 15.5, 17, 3), line(15, 15.5, 7, 3))
HUSH = (line(4, 5, 20, 5, 20, 16, 12, 16, 8, 20, 8, 16, 4, 16, 4, 5), line(9.5, 8, 14.5, 13), line(14.5, 8, 9.5, 13))
THOUGHT = (arc(13.5, 9.5, 7), dot(5.5, 18, 1), dot(2.5, 21.5, 0.2), dot(11, 9.5, 0.2), dot(16, 9.5, 0.2))
FLAG = (line(6, 3, 6, 21), area(6, 4, 19, 8.5, 6, 13))
MOON = (Mark((*arc(12, 12, 8, 20, 250).points, *arc(16.5, 8, 7.4, 200, 65).points), True),)
SUN = (
    dot(12, 12, 3.6),
    *(line(*(12 + r * f(ray * math.pi / 4) for r in (8, 10) for f in (math.cos, math.sin))) for ray in range(8)),
)


def paint_of(colour: str | None) -> Colour:
    return PAINTS[colour] if colour else NO_COLOUR


def _stamp(image: Image.Image, part: Image.Image, across: float, down: float) -> None:
    x, y = round(image.width * across - part.width / 2), round(image.height * down - part.height / 2)
    image.alpha_composite(part, (x, y))


def _write(image: Image.Image, text: str, across: float, down: float, size: float, colour: Colour) -> None:
    face = lettering.font(round(image.height * size), "ExtraBold")
    ImageDraw.Draw(image).text((image.width * across, image.height * down), text, colour, face, "mm")


def _blank(width: int, height: int, colour: Colour) -> Image.Image:
    return plate((width, height), colour, round(width * 0.16), theme.CREAM, max(1, round(width * 0.055)))


def _card_face(card: Card, width: int, height: int, small: bool) -> Image.Image:
    image, ink = _blank(width, height, PAINTS[card.colour]), theme.ink_on(PAINTS[card.colour])
    symbol = icons.draw(SYMBOLS[card.colour], round(width * (0.56 if small else 0.44)), ink)
    _stamp(image, symbol, 0.5, 0.73 if small else 0.2)
    _write(image, str(card.steps), 0.5, 0.32 if small else 0.55, 0.48 if small else 0.44, ink)
    if not small:  # a paw for each step, for those who do not read numbers yet
        paw = icons.draw(PAW, round(width * 0.21), ink)
        for step in range(card.steps):
            _stamp(image, paw, 0.5 + 0.205 * (step - (card.steps - 1) / 2), 0.84)
    return image


def _card_back(width: int, height: int) -> Image.Image:
    image = _blank(width, height, LEAF)
    _stamp(image, icons.draw(PAW, round(width * 0.62), "#9fd98a"), 0.5, 0.5)
    return image


def _small_hand(cards: tuple[Card | None, ...], width: int, height: int) -> Image.Image:
    image, pitch = Image.new("RGBA", (width, height)), width / len(cards)
    for index, each in enumerate(cards):
        size = (round(pitch * 0.93), height)
        image.paste(_card_face(each, *size, small=True) if each else _card_back(*size), (round(index * pitch), 0))
    return image


def small_hand(ui: Canvas, cards: tuple[Card | None, ...], rect: Rect) -> None:
    """A row of cards that is one picture, since each picture costs a draw call."""
    if cards:
        ui.picture(("hand", cards), rect, partial(_small_hand, cards))


def _calendar(today: int, mane: int, width: int, height: int) -> Image.Image:
    image = Image.new("RGBA", (width, height))
    for day in range(1, DAYS + 1):
        mark = (
            icons.draw(MOON, height * 3 // 5, "#8fa9c9")
            if day < today
            else icons.draw(SUN, height * 3 // 5, theme.GOLD)
        )
        _stamp(
            image, painted(animals.leo_head(mane), height) if day == today else mark, (day - 0.3) / (DAYS + 0.4), 0.5
        )
    return image


def calendar(ui: Canvas, today: int, mane: int, rect: Rect) -> None:
    """A moon for each day gone, Leo for today, and a sun for each day to come."""
    ui.picture(("calendar", today, mane), rect, partial(_calendar, today, mane))


def card(ui: Canvas, shown: Card | None, rect: Rect) -> None:
    """A card's face, or with None its back."""
    if shown is None:
        ui.picture("card back", rect, _card_back)
    else:
        ui.picture(shown, rect, lambda width, height: _card_face(shown, width, height, small=False))


def plaque(tile: Tile, width: int, height: int) -> Image.Image:
    """A tile's symbol and its hours, side by side."""
    colour = paint_of(tile.colour)
    image = Image.new("RGBA", (width, height), colour)
    if tile.colour:
        _stamp(image, icons.draw(SYMBOLS[tile.colour], round(height * 0.92), theme.ink_on(colour)), 0.27, 0.5)
    across = 0.72 if tile.colour else 0.5
    _stamp(image, plate((round(height * 0.9),) * 2, theme.WHITE, height), across, 0.5)
    _write(image, str(tile.hours), across, 0.51, 0.82, theme.INK)
    return image


def _token(tile: Tile, side: int, forgotten: bool) -> Image.Image:
    colour, small = paint_of(tile.colour), round(side * 0.36)
    image = plate((side, side), colour, round(side * 0.24), theme.CREAM, max(1, round(side * 0.04)))
    _stamp(image, painted(animals.figure(tile.kind), round(side * 0.88)), 0.5, 0.43)
    if tile.colour or forgotten:
        _stamp(image, plate((small, small), colour, small, theme.CREAM, 1), 0.2, 0.8)
        symbol = SYMBOLS[tile.colour] if tile.colour else "help"
        _stamp(image, icons.draw(symbol, round(small * 0.8), theme.ink_on(colour)), 0.2, 0.8)
    _stamp(image, plate((small, small), theme.WHITE, small, theme.INK, 1), 0.8, 0.8)
    _write(image, str(tile.hours), 0.8, 0.8, 0.28, theme.INK)
    return image


def token(ui: Canvas, tile: Tile, rect: Rect, alpha: float = 1, *, forgotten: bool = False) -> None:
    """A tile as a square picture. A colour that is `forgotten` shows as a question mark."""
    ui.picture((tile, forgotten), rect, lambda *size: _token(tile, min(size), forgotten), alpha)


def _portrait(ui: Canvas, key: object, figure: Figure, rect: Rect, alpha: float) -> None:
    ui.picture(("portrait", key), rect, lambda *size: painted(figure, min(size)), alpha)


def animal(ui: Canvas, kind: str, rect: Rect) -> None:
    _portrait(ui, kind, animals.figure(kind), rect, 1)


def leo(ui: Canvas, mane: int, rect: Rect, alpha: float = 1) -> None:
    _portrait(ui, mane, animals.leo_head(mane), rect, alpha)

"""Leo's cards, tokens and signs on the canvas."""

from __future__ import annotations

import math
from functools import partial

from PIL import Image

from tada.sim.leo import Card, Tile
from tada.sim.leo.parts import DAYS
from tada.ui.interface.canvas import Canvas
from tada.ui.pictures import icons, theme
from tada.ui.pictures.icons import Stroke, arc, area, dot, line
from tada.ui.pictures.leo import animals, landmarks, parts
from tada.ui.pictures.leo.drawing import Figure, painted
from tada.ui.pictures.rect import Rect

FOREST = "#17452f"

_SPEECH = line(3, 4.5, 21, 4.5, 21, 16.5, 12, 16.5, 8, 21, 8, 16.5, 3, 16.5, 3, 4.5)
TALK = (_SPEECH, dot(7.8, 10.5, 0.2), dot(12, 10.5, 0.2), dot(16.2, 10.5, 0.2))
HUSH = (_SPEECH, line(9.5, 8, 14.5, 13), line(14.5, 8, 9.5, 13))
FLAG = (line(6, 3, 6, 21), area(6, 4, 19, 8.5, 6, 13))
MOON = (Stroke((*arc(12, 12, 8, 20, 250).points, *arc(16.5, 8, 7.4, 200, 65).points), True),)
SUN = (
    dot(12, 12, 3.6),
    *(line(*(12 + r * f(ray * math.pi / 4) for r in (8, 10) for f in (math.cos, math.sin))) for ray in range(8)),
)


def _small_hand(cards: tuple[Card | None, ...], width: int, height: int) -> Image.Image:
    image = Image.new("RGBA", (width, height))
    pitch = width / len(cards)
    for index, each in enumerate(cards):
        size = (round(pitch * 0.93), height)
        image.paste(
            parts.card_face(each, *size, small=True) if each else parts.card_back(*size), (round(index * pitch), 0)
        )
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
        parts.stamp(
            image, painted(animals.leo_head(mane), height) if day == today else mark, (day - 0.3) / (DAYS + 0.4), 0.5
        )
    return image


def calendar(ui: Canvas, today: int, mane: int, rect: Rect) -> None:
    """A moon for each day gone, Leo for today, and a sun for each day to come."""
    ui.picture(("calendar", today, mane), rect, partial(_calendar, today, mane))


def card(ui: Canvas, shown: Card | None, rect: Rect) -> None:
    """A card's face, or with None its back."""
    if shown is None:
        ui.picture("card back", rect, parts.card_back)
    else:
        ui.picture(shown, rect, lambda width, height: parts.card_face(shown, width, height, small=False))


def token(ui: Canvas, tile: Tile, rect: Rect, alpha: float = 1, *, forgotten: bool = False) -> None:
    """A tile as a square picture. A colour that is `forgotten` shows as a question mark."""
    ui.picture((tile, forgotten), rect, lambda *size: parts.token(tile, min(size), forgotten), alpha)


def _portrait(ui: Canvas, key: object, figure: Figure, rect: Rect, alpha: float) -> None:
    ui.picture(("portrait", key), rect, lambda *size: painted(figure, min(size)), alpha)


def animal(ui: Canvas, kind: str, rect: Rect) -> None:
    _portrait(ui, kind, animals.figure(kind), rect, 1)


def landmark(ui: Canvas, kind: str, rect: Rect) -> None:
    _portrait(ui, kind, landmarks.figure(kind), rect, 1)


def leo(ui: Canvas, mane: int, rect: Rect, alpha: float = 1) -> None:
    _portrait(ui, mane, animals.leo_head(mane), rect, alpha)

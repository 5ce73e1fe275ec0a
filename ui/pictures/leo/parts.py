"""Leo's cards and tiles. Every colour has its own symbol."""

from __future__ import annotations

from functools import cache

from PIL import Image, ImageDraw
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Shape

from tada.sim.leo import Card, Tile
from tada.ui.pictures import icons, lettering, theme
from tada.ui.pictures.icons import arc, dot, line
from tada.ui.pictures.leo import animals
from tada.ui.pictures.leo.drawing import limb, oval, painted, union
from tada.ui.pictures.plates import plate
from tada.ui.pictures.theme import Colour

PAINTS = {"blue": "#2b7fe6", "yellow": "#ffd525", "pink": "#ff9ccb", "red": "#df2a26", "purple": "#7b3cc0"}
SYMBOLS = {"blue": "circle", "yellow": "star", "pink": "heart", "red": "triangle", "purple": "diamond"}
NO_COLOUR = "#e9e0cc"
LEAF = "#2f8a4c"
TILE_BACK = "#ecd39c"
TILE_LEAF = "#6fa84a"

PAW = (dot(12, 15.5, 3.8), dot(4.6, 11, 1.2), dot(9, 6, 1.4), dot(15, 6, 1.4), dot(19.4, 11, 1.2))
SCISSORS = (arc(7, 18, 3), arc(17, 18, 3), line(9, 15.5, 17, 3), line(15, 15.5, 7, 3))


def paint_of(colour: str | None) -> Colour:
    return PAINTS[colour] if colour else NO_COLOUR


def stamp(image: Image.Image, part: Image.Image, across: float, down: float) -> None:
    x, y = round(image.width * across - part.width / 2), round(image.height * down - part.height / 2)
    image.alpha_composite(part, (x, y))


def _write(image: Image.Image, text: str, across: float, down: float, size: float, colour: Colour) -> None:
    face = lettering.font(round(image.height * size), "ExtraBold")
    ImageDraw.Draw(image).text((image.width * across, image.height * down), text, colour, face, "mm")


def _blank(width: int, height: int, colour: Colour) -> Image.Image:
    return plate((width, height), colour, round(width * 0.16), theme.CREAM, max(1, round(width * 0.055)))


def card_face(card: Card, width: int, height: int, small: bool = False) -> Image.Image:
    image = _blank(width, height, PAINTS[card.colour])
    ink = theme.ink_on(PAINTS[card.colour])
    symbol = icons.draw(SYMBOLS[card.colour], round(width * (0.56 if small else 0.44)), ink)
    stamp(image, symbol, 0.5, 0.73 if small else 0.2)
    _write(image, str(card.steps), 0.5, 0.32 if small else 0.55, 0.48 if small else 0.44, ink)
    if not small:  # a paw for each step, for those who do not read numbers yet
        paw = icons.draw(PAW, round(width * 0.21), ink)
        for step in range(card.steps):
            stamp(image, paw, 0.5 + 0.205 * (step - (card.steps - 1) / 2), 0.84)
    return image


def card_back(width: int, height: int) -> Image.Image:
    image = _blank(width, height, LEAF)
    stamp(image, icons.draw(PAW, round(width * 0.62), "#9fd98a"), 0.5, 0.5)
    return image


def plaque(tile: Tile, width: int, height: int) -> Image.Image:
    """A tile's symbol and its hours, side by side."""
    colour = paint_of(tile.colour)
    image = Image.new("RGBA", (width, height), colour)
    if tile.colour:
        stamp(image, icons.draw(SYMBOLS[tile.colour], round(height * 0.92), theme.ink_on(colour)), 0.27, 0.5)
    across = 0.72 if tile.colour else 0.5
    stamp(image, plate((round(height * 0.9),) * 2, theme.WHITE, height), across, 0.5)
    _write(image, str(tile.hours), across, 0.51, 0.82, theme.INK)
    return image


def token(tile: Tile, side: int, forgotten: bool = False) -> Image.Image:
    colour = paint_of(tile.colour)
    small = round(side * 0.36)
    image = plate((side, side), colour, round(side * 0.24), theme.CREAM, max(1, round(side * 0.04)))
    stamp(image, painted(animals.figure(tile.kind), round(side * 0.88)), 0.5, 0.43)
    if tile.colour or forgotten:
        stamp(image, plate((small, small), colour, small, theme.CREAM, 1), 0.2, 0.8)
        symbol = SYMBOLS[tile.colour] if tile.colour else "help"
        stamp(image, icons.draw(symbol, round(small * 0.8), theme.ink_on(colour)), 0.2, 0.8)
    stamp(image, plate((small, small), theme.WHITE, small, theme.INK, 1), 0.8, 0.8)
    _write(image, str(tile.hours), 0.8, 0.8, 0.28, theme.INK)
    return image


@cache
def leaf() -> Shape:
    """On the back of every tile, round the origin of one whose radius is 22.5."""
    blade = oval(-7, 7, 16.5) & oval(7, -7, 16.5)
    veins = union(limb(1.1, -9, -9, 6, 6), *(limb(0.9, at, at + 5.5, at, at, at + 5.5, at) for at in (-4, 1)))
    return union(blade - veins, limb(1.6, -12, -12, -9.4, -9.4))


def tile_back(side: int) -> Image.Image:
    """A round tile, face down, that fills the picture."""
    mark = affinity.affine_transform(leaf(), (2.5, 0, 0, 2.5, 0, 50))
    return painted((("#c9a062", oval(0, 50, 58)), (TILE_BACK, oval(0, 50, 53)), (TILE_LEAF, mark)), side)

"""The interface's colours."""

from __future__ import annotations

from functools import lru_cache

from PIL import ImageColor

Rgba = tuple[float, float, float, float]
Colour = str  # "#rrggbb" or "#rrggbbaa"

INK = "#40231c"
SOFT_INK = "#7d5c4b"
CREAM = "#fff6e2"
PAPER = "#f6e5c3"
WHITE = "#ffffff"
GOLD = "#f5bd3f"
BRASS = "#b9822c"
RED = "#d23a30"
WINE = "#5c1a25"
NIGHT = "#2a1420"
GREEN = "#2f9a5d"
BLUE = "#2f7fdb"
PURPLE = "#8747b8"
GREY = "#a9a29c"


@lru_cache(maxsize=1024)
def rgba(colour: Colour) -> Rgba:
    red, green, blue, alpha = (*ImageColor.getrgb(colour), 255)[:4]
    return (red / 255, green / 255, blue / 255, alpha / 255)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """From `a` at 0 to `b` at 1."""
    return "#" + "".join(f"{round(255 * (x + (y - x) * share)):02x}" for x, y in zip(rgba(a), rgba(b), strict=True))


def ink_on(colour: Colour) -> Colour:
    """Dark or light, whichever can be read on `colour`."""
    red, green, blue, _ = rgba(colour)
    return INK if 0.3 * red + 0.6 * green + 0.1 * blue > 0.6 else CREAM


def faded(colour: Colour, alpha: float) -> Colour:
    return f"{colour[:7]}{round(255 * alpha):02x}"

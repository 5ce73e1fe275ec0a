"""A picture for each of Leo's levels. He grows with them, and has a paw print more for each."""

from __future__ import annotations

from PIL import Image

from tada.sim.leo import Card
from tada.sim.leo.levels import LEVELS, Difficulty
from tada.ui.pictures import icons, theme
from tada.ui.pictures.icons import area
from tada.ui.pictures.leo import animals, parts
from tada.ui.pictures.leo.drawing import painted

_CROWN = (area(4, 18, 2.5, 7, 8, 12, 12, 4, 16, 12, 21.5, 7, 20, 18),)
_HAND = (Card("blue", 1), Card("red", 3))


def level_picture(level: Difficulty, width: int, height: int) -> Image.Image:
    """Beside him, two cards lie face up or face down, as they will in the game."""
    rank = LEVELS.index(level)
    side = min(height, round(width / 1.35))
    image = Image.new("RGBA", (round(side * 1.35), side), theme.INK + "00")
    parts.stamp(image, painted(animals.leo_head(2 * rank), round(side * (0.66 + 0.06 * rank))), 0.31, 0.42)
    if level is LEVELS[-1]:
        parts.stamp(image, icons.draw(_CROWN, round(side * 0.34), theme.INK), 0.31, 0.17)
        parts.stamp(image, icons.draw(_CROWN, round(side * 0.29), theme.GOLD), 0.31, 0.17)
    size = (round(side * 0.27), round(side * 0.4))
    for across, card in zip((0.7, 0.88), _HAND, strict=True):
        shown = parts.card_face(card, *size, small=True) if level.options["open_hands"] else parts.card_back(*size)
        parts.stamp(image, shown, across, 0.44)
    paw = icons.draw(parts.PAW, round(side * 0.21), theme.WINE)
    for step in range(rank + 1):
        parts.stamp(image, paw, 0.5 + 0.18 * (step - rank / 2), 0.89)
    return image

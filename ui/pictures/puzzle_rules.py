"""The puzzles' rules and fouls as pictures. None needs any words."""

from __future__ import annotations

from PIL import Image

from tada.sim.puzzles.judging import FoulCode
from tada.ui.pictures import theme
from tada.ui.pictures.icons import arc
from tada.ui.pictures.illustration import Illustration
from tada.ui.pictures.puzzles import WATER
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.rules import rule_picture, wrong_and_right


def _pool(art: Illustration, x: float) -> None:
    art.ring(x, 81, 88)
    art.oval(Rect.around(x + 13, 81, 46, 22), WATER, theme.WHITE)


def _wet(art: Illustration, x: float) -> None:
    _pool(art, x)
    art.piece("blue", x + 13, 84, 32)
    art.strokes([arc(x - 14, 80, 12, -100, -20), arc(x + 40, 80, 12, 200, 280)], WATER)


def _dry(art: Illustration, x: float) -> None:
    _pool(art, x)
    art.piece("blue", x - 25, 85, 28)


def _star(art: Illustration, x: float, y: float, *, lit: bool) -> None:
    art.icon("star", x, y, 25, theme.WINE if lit else theme.BRASS)
    art.icon("star", x, y, 19, theme.GOLD if lit else theme.WHITE)


def _short_of_a_star(art: Illustration, x: float) -> None:
    art.ring(x, 81, 88)
    art.piece("blue", x, 86, 32)
    _star(art, x, 76, lit=True)
    _star(art, x, 20, lit=False)


def _touching_both(art: Illustration, x: float) -> None:
    art.ring(x, 81, 88)
    art.piece("blue", x, 86, 32)
    art.piece("red", x, 54, 32)
    _star(art, x, 76, lit=True)
    _star(art, x, 18, lit=True)


def foul_picture(foul: FoulCode, width: int, height: int) -> Image.Image:
    """Too many feet are mended as an idle piece is: by putting one piece on another."""
    if foul == "water":
        return wrong_and_right(_wet, _dry, width, height)
    return rule_picture("idle" if foul == "feet" else foul, width, height)


def stars_picture(width: int, height: int) -> Image.Image:
    return wrong_and_right(_short_of_a_star, _touching_both, width, height)


def any_way_picture(width: int, height: int) -> Image.Image:
    """Two different stacks that reach one star."""
    art = Illustration(width, height, (216, 100))
    for x, lower, upper, top in ((50, "blue", "red", 54), (166, "elephant", "balloon", 43)):
        art.ring(x, 81, 88)
        art.piece(lower, x, 86, 32)
        art.piece(upper, x, top, 32)
        _star(art, x, 16, lit=True)
        art.verdict(x + 35, 30, is_right=True)
    return art.finished()

"""Pictures of the three building rules, and of the moves of the first stack. None needs any words."""

from __future__ import annotations

from collections.abc import Callable

from PIL import Image

from tada.models.geometry.pose import Quat, compose, from_degrees
from tada.sim.circus.game.lessons import FIRST_STACK
from tada.sim.circus.scoring.structure import FaultCode
from tada.ui.pictures import theme
from tada.ui.pictures.icons import arc, line
from tada.ui.pictures.illustration import Illustration

_LYING: Quat = compose(from_degrees((-58, 0, 0)), from_degrees((0, 62, 0)))  # on its back, seen from a little above


def _outside(art: Illustration, x: float) -> None:
    art.ring(x + 12, 82, 70)
    art.piece("blue", x - 30, 90, 32)
    art.piece("yellow", x - 30, 58, 32)


def _inside(art: Illustration, x: float) -> None:
    art.ring(x, 81, 88)
    art.piece("blue", x, 84, 32)
    art.piece("yellow", x, 52, 32)


def _lying(art: Illustration, x: float) -> None:
    art.ring(x, 81, 88)
    art.piece("blue", x, 92, 38, _LYING)


def _standing(art: Illustration, x: float) -> None:
    art.ring(x, 81, 88)
    art.piece("blue", x, 86, 44)
    art.arrow(line(x - 33, 64, x - 33, 36), theme.GREEN)


def _alone(art: Illustration, x: float) -> None:
    art.ring(x, 81, 88)
    art.piece("blue", x - 17, 86, 30)
    art.piece("yellow", x + 17, 86, 30)


def _carrying(art: Illustration, x: float) -> None:
    art.ring(x, 81, 88)
    art.piece("blue", x, 88, 30)
    art.held("yellow", x, 52, 30)
    art.arrow(line(x - 28, 26, x - 28, 50), theme.GREEN)


_Half = Callable[[Illustration, float], None]  # it fills a square of 100 about an x
_WRONG: dict[FaultCode, _Half] = {"outside_ring": _outside, "lying": _lying, "idle": _alone}
_RIGHT: dict[FaultCode, _Half] = {"outside_ring": _inside, "lying": _standing, "idle": _carrying}


def rule_picture(fault: FaultCode, width: int, height: int) -> Image.Image:
    return wrong_and_right(_WRONG[fault], _RIGHT[fault], width, height)


def wrong_and_right(wrong: _Half, right: _Half, width: int, height: int) -> Image.Image:
    """A mistake, crossed, and then how to put it right, ticked."""
    art = Illustration(width, height, (216, 100))
    wrong(art, 50)
    art.verdict(82, 30, is_right=False)
    art.icon("next", 108, 60, 24, theme.SOFT_INK)
    right(art, 166)
    art.verdict(201, 30, is_right=True)
    return art.finished()


def remedy_picture(fault: FaultCode, width: int, height: int) -> Image.Image:
    """Only what to do."""
    art = Illustration(width, height)
    _RIGHT[fault](art, 50)
    return art.finished()


def move_picture(number: int, width: int, height: int) -> Image.Image:
    """The glove bringing one acrobat of the first stack, from 0, to a target on those that are there."""
    art = Illustration(width, height, (100, 120))
    art.ring(56, 102, 84)
    top = 104.0
    for move in FIRST_STACK[:number]:
        art.piece(move.piece, 62, top, 28)
        top -= 28
    art.target(62, top - 3, 32)
    art.held(FIRST_STACK[number].piece, 19, top, 28)
    art.arrow(arc(42, top - 19, 20, -100, -5), theme.GREEN)
    return art.finished()

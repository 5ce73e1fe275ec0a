"""A picture of each way to earn applause. The piece that earns is bright, and any that only helps is pale."""

from __future__ import annotations

from collections.abc import Callable

from PIL import Image

from tada.models.geometry.pose import Y, about
from tada.sim.circus.scoring.reminder import ReminderTopic
from tada.ui.pictures import theme
from tada.ui.pictures.cards import GUEST_COLOUR
from tada.ui.pictures.challenges import CHALLENGE_COLOUR
from tada.ui.pictures.icons import area, line
from tada.ui.pictures.illustration import Illustration
from tada.ui.pictures.rect import Rect

_PALE = 0.35


def _points(art: Illustration, x: float, y: float, digits: str) -> None:
    """As the green token that a piece gets in the ring."""
    art.oval(Rect.around(x, y, 48, 48), theme.GREEN, theme.CREAM)
    art.number(digits, x, y, 30, theme.WHITE)


def _pair(art: Illustration, x: float, y: float, tall: float) -> None:
    art.piece("blue", x, y, tall)
    art.piece("red", x, y - tall, tall)


def _card(art: Illustration, x: float, colour: theme.Colour) -> None:
    art.plate(Rect.around(x, 50, 60, 92), colour)
    art.plate(Rect.around(x, 44, 52, 72), theme.WHITE, 5)


def _demand(art: Illustration) -> None:
    _card(art, 32, theme.BLUE)
    _pair(art, 32, 76, 32)
    art.icon("next", 77, 50, 28, theme.GREEN)
    art.ring(116, 84, 66)
    _pair(art, 112, 88, 36)
    art.verdict(137, 16, is_right=True)


def _blue(art: Illustration) -> None:
    art.ring(48, 81, 88)
    art.piece("yellow", 48, 46, 44, alpha=_PALE)
    art.piece("blue", 48, 90, 44)
    _points(art, 112, 68, "+1")


def _yellow(art: Illustration) -> None:
    art.ring(48, 81, 88)
    art.piece("blue", 48, 90, 44, alpha=_PALE)
    art.piece("yellow", 48, 46, 44)
    _points(art, 112, 26, "+1")


def _red(art: Illustration) -> None:
    """Three acrobats reach the ruler's second mark."""
    for mark, top in ((1, 52), (2, 4)):
        art.plate(Rect(4, top, 26, 46), theme.RED if mark % 2 else theme.GOLD, 2)
        art.number(str(mark), 17, top + 23, 30, theme.WHITE if mark % 2 else theme.INK)
    art.piece("blue", 62, 98, 31, alpha=_PALE)
    art.piece("yellow", 62, 67, 31, alpha=_PALE)
    art.piece("red", 62, 36, 31)
    _points(art, 112, 26, "+2")


def _guest_card(art: Illustration) -> None:
    _card(art, 44, GUEST_COLOUR)
    art.icon("person", 44, 50, 46, GUEST_COLOUR)
    art.icon("star", 44, 20, 22, theme.GOLD)


def _guest(art: Illustration) -> None:
    _guest_card(art)
    _points(art, 112, 50, "+")


def _doubled_guest(art: Illustration) -> None:
    _guest_card(art)
    _points(art, 112, 50, "×2")


def _challenge(art: Illustration) -> None:
    _card(art, 44, CHALLENGE_COLOUR)
    art.icon("warning", 44, 44, 44, CHALLENGE_COLOUR)
    art.verdict(72, 16, is_right=True)
    _points(art, 112, 50, "+")


def _speed(art: Illustration) -> None:
    """The button for Ta-da!, in a hurry."""
    art.strokes([line(x, y, 20, y) for x, y in ((8, 34), (3, 50), (8, 66))], theme.SOFT_INK, 5)
    art.plate(Rect.around(57, 50, 60, 60), theme.RED, 12)
    art.icon("star", 57, 50, 44, theme.CREAM)
    _points(art, 120, 25, "+2")
    _points(art, 120, 75, "+1")


def _dare(art: Illustration) -> None:
    art.strokes([area(4, 78, 88, 93, 88, 97, 4, 97)], theme.RED)
    art.piece("blue", 46, 84, 38, about(Y, 10))
    art.piece("red", 52.6, 46.6, 38, about(Y, 10))
    _points(art, 116, 50, "+")


_DRAWINGS: dict[ReminderTopic, Callable[[Illustration], None]] = {
    "demand": _demand,
    "blue": _blue,
    "yellow": _yellow,
    "red": _red,
    "guest": _guest,
    "doubled_guest": _doubled_guest,
    "challenge": _challenge,
    "speed": _speed,
    "dare": _dare,
}
REMINDER_TOPICS = tuple(_DRAWINGS)


def reminder_picture(topic: ReminderTopic, width: int, height: int) -> Image.Image:
    """It is half as wide again as it is high."""
    art = Illustration(width, height, (150, 100))
    _DRAWINGS[topic](art)
    return art.finished()

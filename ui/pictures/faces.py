"""The players' faces. Each has an outline of its own, so that it tells a player apart without the colour behind it."""

from __future__ import annotations

from PIL import Image, ImageDraw

from tada.ui.pictures import icons, theme
from tada.ui.pictures.icons import Icon, arc, area, dot, line
from tada.ui.pictures.theme import Colour

Face = tuple[tuple[Colour, Icon], ...]  # layers on the icons' grid, from the back

_BROWN = "#8a5530"
_PINK = "#f58fa8"


def _eyes(y: float, apart: float = 2.8) -> Icon:
    return (dot(12 - apart, y, 0.05), dot(12 + apart, y, 0.05))


_CAT: Face = (
    (theme.CREAM, (dot(12, 13.4, 5.6), area(6.4, 12, 6.2, 5.6, 11, 8.6), area(17.6, 12, 17.8, 5.6, 13, 8.6))),
    (theme.INK, _eyes(12.6)),
    (_PINK, (dot(12, 15.6, 0.1),)),
)
_BEAR: Face = (
    (_BROWN, (dot(12, 13, 5.8), dot(6.8, 7.2, 1.7), dot(17.2, 7.2, 1.7))),
    (theme.CREAM, (dot(12, 15.8, 1.9),)),
    (theme.INK, (*_eyes(11.2), dot(12, 15, 0.1))),
)
_CHICK: Face = (
    ("#ffd83d", (dot(12, 13.2, 5.8), line(12, 8, 12, 3.8), line(11, 8, 9, 4.8), line(13, 8, 15, 4.8))),
    (theme.INK, _eyes(11.6)),
    ("#e8642c", (area(11, 14.8, 13, 14.8, 12, 16.2),)),
)
_RABBIT: Face = (
    (theme.WHITE, (dot(12, 15.4, 4.6), area(8.8, 12, 8, 4.4, 9.4, 4.2, 10, 12), area(15.2, 12, 16, 4.4, 14.6, 4.2, 14, 12))),
    (theme.INK, _eyes(14.4, 2.5)),
    (_PINK, (dot(12, 17.2, 0.1),)),
)  # fmt: skip
_FROG: Face = (
    ("#d8f58c", (dot(9.6, 14, 4.4), dot(14.4, 14, 4.4), dot(12, 14.4, 4.2), dot(8, 8, 1.9), dot(16, 8, 1.9))),
    (theme.INK, (*_eyes(8, 4), arc(12, 10.6, 5.4, 50, 130))),
)
FACES = (_CAT, _BEAR, _CHICK, _RABBIT, _FROG)  # by seat


def face_picture(seat: int, colour: Colour, side: int) -> Image.Image:
    """A seat's face on a disc of its colour."""
    large = Image.new("RGBA", (4 * side, 4 * side), theme.faded(theme.CREAM, 0))
    rim = max(4, side // 4)
    ImageDraw.Draw(large).ellipse((0, 0, large.width - 1, large.height - 1), colour, theme.CREAM, rim)
    image = large.reduce(4)
    for paint, strokes in FACES[seat]:
        image.alpha_composite(icons.draw(strokes, side, paint))
    return image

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
_EAR = (area(8.8, 12, 8, 4.4, 9.4, 4.2, 10, 12),)
_RABBIT: Face = (
    (theme.WHITE, (dot(12, 15.4, 4.6), *_EAR, *icons.mirrored(_EAR))),
    (theme.INK, _eyes(14.4, 2.5)),
    (_PINK, (dot(12, 17.2, 0.1),)),
)
_FROG: Face = (
    ("#d8f58c", (dot(9.6, 14, 4.4), dot(14.4, 14, 4.4), dot(12, 14.4, 4.2), dot(8, 8, 1.9), dot(16, 8, 1.9))),
    (theme.INK, (*_eyes(8, 4), arc(12, 10.6, 5.4, 50, 130))),
)
_PANDA: Face = (
    (theme.INK, (dot(6.8, 7.4, 1.7), dot(17.2, 7.4, 1.7))),
    (theme.WHITE, (dot(12, 13, 5.8),)),
    (theme.INK, (dot(8.9, 12.4, 0.9), dot(15.1, 12.4, 0.9), dot(12, 16.2, 0.1))),
)
_PIG: Face = (
    ("#ffd0d6", (dot(12, 13, 5.8), area(5.4, 9.6, 5.2, 6.8, 9, 7.4), area(18.6, 9.6, 18.8, 6.8, 15, 7.4))),
    ("#e0607e", (dot(10.8, 15.2, 1), dot(13.2, 15.2, 1))),
    (theme.INK, _eyes(10.8)),
)
_DOG: Face = (
    ("#f3cf9a", (dot(12, 12.6, 5.4),)),
    (_BROWN, (area(7.4, 7, 4.4, 9.4, 4.6, 14.4, 6, 13), area(16.6, 7, 19.6, 9.4, 19.4, 14.4, 18, 13))),
    (theme.INK, (*_eyes(11.2, 2.4), dot(12, 15, 0.5))),
)
FACES = (_CAT, _BEAR, _CHICK, _RABBIT, _FROG, _PANDA, _PIG, _DOG)  # saves hold their numbers, so the order is fixed
# Behind each face where it has no seat, and so no seat's colour.
OWN_COLOURS = (theme.PURPLE, "#f0a53a", theme.BLUE, "#e0607e", "#1f7a5a", theme.RED, "#2aa5b5", "#6f9e2e")


def face_picture(face: int, colour: Colour, side: int) -> Image.Image:
    """One of the faces, on a disc of a player's colour."""
    large = Image.new("RGBA", (4 * side, 4 * side), theme.faded(theme.CREAM, 0))
    rim = max(4, side // 4)
    ImageDraw.Draw(large).ellipse((0, 0, large.width - 1, large.height - 1), colour, theme.CREAM, rim)
    image = large.reduce(4)
    for paint, strokes in FACES[face]:
        image.alpha_composite(icons.draw(strokes, side, paint))
    return image

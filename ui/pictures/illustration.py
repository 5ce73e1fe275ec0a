"""A small drawing of pieces, the glove and signs, from which the pictures that teach are put together."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from tada.models.geometry.pose import UPRIGHT, Pose, Quat, rotate
from tada.models.pieces.catalogue import BUILT_IN
from tada.ui.pictures import icons, lettering, theme
from tada.ui.pictures.icons import Icon, Stroke
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.theme import Colour
from tada.ui.pictures.thumbnail import draw_piece

_SAWDUST = "#e6c68c"
_OVERSAMPLE = 2


def glove_picture(width: int, height: int) -> Image.Image:
    glove = icons.draw("glove", min(width, height), theme.WHITE)
    picture = Image.new("RGBA", glove.size, theme.WINE)
    rim = max(1, glove.width // 40)
    picture.putalpha(glove.getchannel("A").filter(ImageFilter.MaxFilter(2 * rim + 1)))
    picture.alpha_composite(glove)
    return picture


def target_picture(width: int, height: int) -> Image.Image:
    """Rings round the point to aim for. They are flattened if the picture is, to lie on the floor."""
    image = Image.new("RGBA", (3 * width, 3 * height), theme.GREEN + "00")
    pen = ImageDraw.Draw(image)
    for share, colour in ((1.0, theme.WHITE), (0.88, theme.GREEN), (0.6, theme.WHITE), (0.32, theme.GREEN)):
        ring = Rect.around(image.width / 2, image.height / 2, share * (image.width - 1), share * (image.height - 1))
        pen.ellipse((ring.x, ring.y, ring.right, ring.bottom), colour)
    return image.reduce(3)


class Illustration:
    """It has a grid of its own, y down, and is as large as fits in `width` x `height` pixels."""

    def __init__(self, width: int, height: int, grid: tuple[float, float] = (100, 100)) -> None:
        fit = min(width / grid[0], height / grid[1])
        self._unit = _OVERSAMPLE * fit  # pixels to a step of the grid
        across, down = (_OVERSAMPLE * max(1, round(side * fit)) for side in grid)
        self._image = Image.new("RGBA", (across, down), theme.INK + "00")
        self._pen = ImageDraw.Draw(self._image)

    def finished(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLE)

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self._unit))

    def _corners(self, rect: Rect) -> list[float]:
        return [side * self._unit for side in (rect.x, rect.y, rect.right, rect.bottom)]

    def _put(self, part: Image.Image, x: float, y: float) -> None:
        corner = (round(x * self._unit - part.width / 2), round(y * self._unit - part.height / 2))
        self._image.alpha_composite(part, corner)

    def plate(self, rect: Rect, colour: Colour, radius: float = 8, edge: Colour | None = None) -> None:
        self._pen.rounded_rectangle(self._corners(rect), radius * self._unit, colour, edge, self._pixels(1.5))

    def oval(self, rect: Rect, colour: Colour, edge: Colour | None = None, rim: float = 1.5) -> None:
        self._pen.ellipse(self._corners(rect), colour, edge, self._pixels(rim))

    def strokes(self, strokes: Sequence[Stroke], colour: Colour, thickness: float = 3) -> None:
        """As an icon's, but on this drawing's grid."""
        for stroke in strokes:
            points = [(x * self._unit, y * self._unit) for x, y in stroke.points]
            if stroke.filled:
                self._pen.polygon(points, colour)
                points.append(points[0])
            self._pen.line(points, colour, self._pixels(thickness))
            for point in points:
                self._pen.circle(point, thickness * self._unit / 2, colour)

    def arrow(self, shaft: Stroke, colour: Colour) -> None:
        """Its head is beyond the shaft's end."""
        (before_x, before_y), (x, y) = shaft.points[-2:]
        way = math.atan2(y - before_y, x - before_x)
        head = tuple((x + 6.5 * math.cos(way + turn), y + 6.5 * math.sin(way + turn)) for turn in (0, 1.9, -1.9))
        self.strokes([shaft], colour, 4.5)
        self.strokes([Stroke(head, filled=True)], colour, 2)

    def icon(self, icon: str | Icon, x: float, y: float, size: float, colour: Colour) -> None:
        self._put(icons.draw(icon, self._pixels(size), colour), x, y)

    def token(self, icon: str | Icon, x: float, y: float, size: float, colour: Colour) -> None:
        """An icon on a round badge."""
        self.oval(Rect.around(x, y, size, size), colour, theme.CREAM)
        self.icon(icon, x, y, 0.72 * size, theme.ink_on(colour))

    def number(self, digits: str, x: float, y: float, size: float, colour: Colour) -> None:
        font = lettering.font(self._pixels(size), "ExtraBold")
        self._pen.text((x * self._unit, y * self._unit), digits, colour, font, "mm")

    def verdict(self, x: float, y: float, *, is_right: bool) -> None:
        self.token("tick" if is_right else "cross", x, y, 24, theme.GREEN if is_right else theme.RED)

    def ring(self, x: float, y: float, width: float) -> None:
        self.oval(Rect.around(x, y, width, 0.4 * width), _SAWDUST, theme.RED, 0.045 * width)

    def target(self, x: float, y: float, width: float) -> None:
        self._put(target_picture(self._pixels(width), self._pixels(0.42 * width)), x, y)

    def piece(self, name: str, x: float, y: float, tall: float, turn: Quat = UPRIGHT, alpha: float = 1) -> None:
        """With its feet at a point, or where they would be if it were not turned. An acrobat would be `tall`."""
        kind = BUILT_IN[name]
        middle_mm = kind.shape.size[2] / 2
        scale = tall * self._unit / BUILT_IN["blue"].shape.size[2]
        origin = np.array([x * self._unit, y * self._unit - middle_mm * scale])
        layer = Image.new("RGBA", self._image.size, theme.INK + "00")
        draw_piece(layer, kind, Pose(rotate(turn, (0, 0, -middle_mm)), turn), scale, origin)
        layer.putalpha(layer.getchannel("A").point(lambda level: round(level * alpha)))
        self._image.alpha_composite(layer)

    def held(self, name: str, x: float, y: float, tall: float) -> None:
        """A piece, with the glove holding it by the head."""
        self.piece(name, x, y, tall)
        side = self._pixels(0.85 * tall)
        self._put(glove_picture(side, side), x, y - 1.2 * tall)

"""Small pictures made of strokes on a 24 x 24 grid, y down."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from tada.models.geometry.outline import Point
from tada.ui.pictures.painting import star
from tada.ui.pictures.theme import Colour

_OVERSAMPLE = 4


@dataclass(frozen=True)
class Stroke:
    points: tuple[Point, ...]
    filled: bool = False


Icon = tuple[Stroke, ...]


def line(*numbers: float) -> Stroke:
    return Stroke(tuple(zip(numbers[::2], numbers[1::2], strict=True)))


def area(*numbers: float) -> Stroke:
    return Stroke(line(*numbers).points, filled=True)


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360, *, filled: bool = False) -> Stroke:
    """Degrees run clockwise from the right."""
    angles = [math.radians(start + (end - start) * step / 32) for step in range(33)]
    return Stroke(tuple((x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles), filled)


def dot(x: float, y: float, radius: float) -> Stroke:
    return arc(x, y, radius, filled=True)


def arrow(shaft: Stroke) -> Icon:
    x0, y0 = shaft.points[max(-len(shaft.points), -4)]
    x, y = shaft.points[-1]
    way = math.atan2(y - y0, x - x0)
    tips = [(x + r * math.cos(way + a), y + r * math.sin(way + a)) for r, a in ((2, 0), (3.2, 2.2), (3.2, -2.2))]
    return (shaft, Stroke(tuple(tips), filled=True))


def mirrored(icon: Icon) -> Icon:
    return tuple(Stroke(tuple((24 - x, y) for x, y in mark.points), mark.filled) for mark in icon)


_SPEAKER = area(3, 10, 7, 10, 11, 5.5, 11, 18.5, 7, 14, 3, 14)
_SQUARE = line(5, 5, 19, 5, 19, 19, 5, 19, 5, 5)
_CUBE = (line(4, 9, 15, 9, 15, 20, 4, 20, 4, 9, 9, 4, 20, 4, 20, 15, 15, 20), line(15, 9, 20, 4))
_UNDO = arrow(Stroke(((8, 19), *arc(14, 13.5, 5.5, 90, -90).points, (12, 8), (10, 8), (8, 8), (6, 8))))
_TURN = arrow(arc(12, 12.5, 7.5, 20, 310))
ICONS: dict[str, Icon] = {
    "back": (line(15, 5, 8, 12, 15, 19),),
    "next": (line(9, 5, 16, 12, 9, 19),),
    "up": arrow(line(12, 20, 12, 6)),
    "down": arrow(line(12, 4, 12, 18)),
    "plus": (line(12, 5, 12, 19), line(5, 12, 19, 12)),
    "minus": (line(5, 12, 19, 12),),
    "cross": (line(6, 6, 18, 18), line(18, 6, 6, 18)),
    "tick": (line(5, 13, 10, 18, 19, 7),),
    "play": (area(8, 5, 19, 12, 8, 19),),
    "skip": (area(5, 6, 14, 12, 5, 18), line(18.5, 5, 18.5, 19)),
    "faster": (area(3.5, 6, 11, 12, 3.5, 18), area(13.5, 6, 21, 12, 13.5, 18)),
    "globe": (arc(12, 12, 9.5), line(2.5, 12, 21.5, 12), arc(19.5, 12, 12, 129, 231), arc(4.5, 12, 12, -51, 51)),
    "seat": (line(7, 3, 7, 21), line(7, 13.5, 17, 13.5, 17, 21), area(7, 12, 17, 12, 17, 13.5, 7, 13.5)),
    "pause": (area(7, 6, 9, 6, 9, 18, 7, 18), area(15, 6, 17, 6, 17, 18, 15, 18)),
    "home": (line(3, 12, 12, 4, 21, 12), line(6, 11, 6, 20, 18, 20, 18, 11), area(11, 15, 13, 15, 13, 20, 11, 20)),
    "help": (Stroke((*arc(12, 8.5, 4.2, 180, 420).points, (12, 13.6), (12, 15))), dot(12, 19.5, 0.5)),
    "warning": (line(12, 5, 12, 14), dot(12, 19, 0.6)),
    "sound": (_SPEAKER, arc(11, 12, 5, -40, 40), arc(11, 12, 9.5, -42, 42)),
    "muted": (_SPEAKER, line(15.5, 9, 21, 15), line(21, 9, 15.5, 15)),
    "undo": _UNDO,
    "redo": mirrored(_UNDO),
    "turn-right": _TURN,
    "turn-left": mirrored(_TURN),
    "flip": (*arrow(line(7.5, 19, 7.5, 6)), *arrow(line(16.5, 5, 16.5, 18))),
    "swap": (*arrow(arc(12, 12, 8, 200, 325)), *arrow(arc(12, 12, 8, 20, 145))),
    "roll": (area(5, 13, 11, 13, 11, 19, 5, 19), *arrow(arc(8, 16, 11, -100, -5))),
    "depth": (*arrow(line(12, 12, 18, 6)), *arrow(line(12, 12, 6, 18))),
    "fine": (arc(10, 10, 6), line(14.5, 14.5, 20, 20)),
    "delete": (line(4, 7, 20, 7), line(9, 6, 10, 4, 14, 4, 15, 6), line(6, 8, 7.5, 20, 16.5, 20, 18, 8)),
    "new": (line(6, 3, 14, 3, 19, 8, 19, 21, 6, 21, 6, 3), line(12.5, 11, 12.5, 17), line(9.5, 14, 15.5, 14)),
    "save": (*arrow(line(12, 3, 12, 12.5)), line(4, 14, 4, 20, 20, 20, 20, 14)),
    "camera": (line(3, 8, 8, 8, 9.5, 5, 14.5, 5, 16, 8, 21, 8, 21, 19.5, 3, 19.5, 3, 8), arc(12, 13.3, 3.2)),
    "photo": (line(3, 4.5, 21, 4.5, 21, 19.5, 3, 19.5, 3, 4.5), area(5, 19, 10, 12.5, 14, 17, 16, 15.5, 19, 19),
              dot(16, 9.4, 0.8)),
    "restart": (line(5, 5, 5, 19), area(19, 5.5, 10, 12, 19, 18.5)),
    "open": (line(3, 6, 9, 6, 11, 8.5, 21, 8.5, 21, 19, 3, 19, 3, 6),),
    "gallery": tuple(area(x, y, x + 4.6, y, x + 4.6, y + 4.6, x, y + 4.6) for x in (5, 14.4) for y in (5, 14.4)),
    "front": (*_CUBE, area(4, 9, 15, 9, 15, 20, 4, 20)),
    "side": (*_CUBE, area(15, 9, 20, 4, 20, 15, 15, 20)),
    "top": (*_CUBE, area(4, 9, 9, 4, 20, 4, 15, 9)),
    "eye": (arc(12, 18, 11.5, 213, 327), arc(12, 6, 11.5, 33, 147), dot(12, 12, 1.8)),
    "ruler": (line(8, 3, 8, 21), line(8, 4, 17, 4), line(8, 9, 13, 9), line(8, 14.5, 17, 14.5), line(8, 20, 13, 20)),
    "contacts": (line(4, 6, 20, 6), line(4, 18, 20, 18), dot(7, 12, 1.4), dot(17, 12, 1.4)),
    "carries": (*arrow(line(12, 21, 12, 11)), area(5, 3, 19, 3, 19, 5, 5, 5)),
    "mass": (arc(12, 12, 8), Stroke(((12, 12), *arc(12, 12, 8, 0, 90).points), True),
             Stroke(((12, 12), *arc(12, 12, 8, 180, 270).points), True)),
    "tilt": (line(3, 19, 21, 19), line(3, 19, 20, 10), area(10, 11.5, 8, 8, 11.5, 6, 13.5, 9.6)),
    "star": (Stroke(tuple((x, 25 - y) for x, y in star(12, 12, 9)), True),),
    "person": (dot(12, 7, 3), Stroke(arc(12, 20, 6.5, 180, 360).points, True)),
    "bot": (line(5, 8, 19, 8, 19, 19, 5, 19, 5, 8), line(12, 8, 12, 4), dot(9, 13, 0.6), dot(15, 13, 0.6)),
    "gentle": (line(3, 15, 7, 19.5, 17, 19.5, 21, 15), area(9.5, 9, 14.5, 9, 14.5, 14, 9.5, 14), line(12, 3, 12, 5)),
    "free": (line(6, 3, 11, 9), line(19, 3, 14, 9), area(12.5, 12, 16.5, 15.5, 12, 20.5, 8, 17)),
    "glove": (area(9, 1.5, 15, 1.5, 14, 3.5, 10, 3.5), dot(12, 10, 3.4), line(9, 10, 5.5, 14, 6.5, 20.5),
              line(15, 10, 19, 14, 18, 20.5), line(11.5, 12, 11.5, 16.5), line(13.5, 11, 15.2, 14, 15, 17)),
    "hint": (arc(12, 9, 5.5, 130, 410), line(9.5, 16.5, 14.5, 16.5), line(10.5, 20.5, 13.5, 20.5)),
    "foot": (area(8, 4, 12, 4, 12.5, 13, 19, 15.5, 19, 18, 7, 18),),
    "clock": (arc(12, 12, 8.5), line(12, 7, 12, 12, 15.5, 14)),
    "circle": (dot(12, 12, 7.5),),
    "square": (Stroke(_SQUARE.points, True),),
    "triangle": (area(12, 4.5, 20, 18.5, 4, 18.5),),
    "diamond": (area(12, 3.5, 19.5, 12, 12, 20.5, 4.5, 12),),
    "heart": (Stroke((*arc(8, 9.5, 4, 140, 360).points, *arc(16, 9.5, 4, 180, 400).points, (12, 19.5)), True),),
}  # fmt: skip
PIPS: dict[int, Icon] = {
    1: (dot(12, 12, 2.4),),
    2: (dot(7, 12, 2.4), dot(17, 12, 2.4)),
    3: (dot(12, 7, 2.4), dot(6.5, 16.5, 2.4), dot(17.5, 16.5, 2.4)),
}


def draw(icon: str | Sequence[Stroke], pixels: int, colour: Colour) -> Image.Image:
    mask = Image.new("L", (pixels * _OVERSAMPLE,) * 2)
    pen = ImageDraw.Draw(mask)
    unit = pixels * _OVERSAMPLE / 24
    for mark in ICONS[icon] if isinstance(icon, str) else icon:
        points = [(x * unit, y * unit) for x, y in mark.points]
        if mark.filled:
            pen.polygon(points, fill=255)
            points.append(points[0])
        pen.line(points, fill=255, width=max(1, round(2.2 * unit)))
        for point in points:
            pen.circle(point, 1.1 * unit - 0.5, fill=255)
    image = Image.new("RGBA", (pixels, pixels), colour)
    image.putalpha(mask.reduce(_OVERSAMPLE))
    return image

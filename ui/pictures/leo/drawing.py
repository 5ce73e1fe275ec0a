"""Flat figures as layers of coloured shapes, x from -50 to 50 and y from 0 to 100, upward."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import shapely
from PIL import Image, ImageDraw
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Shape

from tada.models.geometry.outline import Point
from tada.ui.pictures import theme
from tada.ui.pictures.painting import smooth
from tada.ui.pictures.theme import Colour

Figure = tuple[tuple[Colour, Shape], ...]
# The corners of a figure's picture, which leave room for a border.
LOW = (-60.0, -10.0)
HIGH = (60.0, 110.0)
_OVERSAMPLE = 3


def _pairs(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def oval(x: float, y: float, across: float, up: float | None = None, turn_deg: float = 0) -> Shape:
    return affinity.rotate(affinity.scale(shapely.Point(x, y).buffer(1, quad_segs=10), across, up or across), turn_deg)


def cut(*numbers: float, soft: float = 0.8) -> Shape:
    """A polygon whose corners are rounded by `soft`."""
    return shapely.Polygon(_pairs(numbers)).buffer(-soft).buffer(soft)


def limb(width: float, *numbers: float) -> Shape:
    """A smooth stroke with round ends."""
    return shapely.LineString(smooth(_pairs(numbers))).buffer(width / 2, quad_segs=5)


def union(*shapes: Shape) -> Shape:
    return shapely.union_all(shapes)


def both_sides(shape: Shape, x: float = 0) -> Shape:
    return union(shape, affinity.scale(shape, -1, 1, origin=(x, 0)))


def eye(x: float, y: float, size: float = 5) -> Figure:
    return (
        (theme.WHITE, oval(x, y, size, size * 1.12)),
        ("#2b1b18", oval(x + size * 0.15, y, size * 0.68, size * 0.78)),
        (theme.WHITE, oval(x + size * 0.36, y + size * 0.32, size * 0.24)),
    )


def shaggy(radius: float, locks: int, depth: float) -> shapely.Polygon:
    """A disc round the origin whose edge is `locks` curling points, each `depth` long."""
    points = []
    for lock in range(locks):
        for along, out in ((0, 0), (0.06, 0.4), (0.26, 0.76), (0.66, 1), (0.76, 0.62), (0.9, 0.25)):
            angle = math.tau * (lock + along) / locks
            reach = radius - depth * (1 - out)
            points.append((reach * math.sin(angle), reach * math.cos(angle)))
    return shapely.Polygon(points).buffer(-depth / 6, quad_segs=2).buffer(depth / 6, quad_segs=2)


@lru_cache(maxsize=64)
def silhouette(figure: Figure, border: float) -> shapely.Polygon:
    """One piece without holes, as a saw would cut it."""
    whole = union(*(shape for _colour, shape in figure)).buffer(border + 2).buffer(-2)
    return shapely.Polygon(max(shapely.get_parts(whole), key=lambda part: part.area).exterior)


@lru_cache(maxsize=128)
def painted(figure: Figure, pixels: int) -> Image.Image:
    """A square picture on a clear background, with a dark line round the whole. It is shared: do not draw on it."""
    side = pixels * _OVERSAMPLE
    image = Image.new("RGBA", (side, side), theme.INK + "00")
    scale = side / (HIGH[0] - LOW[0])
    line = union(*(shape for _colour, shape in figure)).buffer(1.5)
    for colour, shape in ((theme.INK, line), *figure):
        mask = Image.new("L", image.size)
        for part in shapely.get_parts(shape):
            for index, ring in enumerate(shapely.get_rings(part)):  # the outside, and then the holes
                points = [((x - LOW[0]) * scale, (HIGH[1] - y) * scale) for x, y in ring.coords]
                ImageDraw.Draw(mask).polygon(points, fill=0 if index else 255)
        if used := mask.getbbox():
            image.paste(colour, used, mask.crop(used))
    return image.reduce(_OVERSAMPLE)

"""A piece's paint as a picture: the texture that is wrapped on it."""

from __future__ import annotations

import math
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from PIL import Image, ImageChops, ImageDraw

from tada.models.geometry.outline import Point, rounded
from tada.models.geometry.pose import Array
from tada.models.pieces.kind import Kind
from tada.models.pieces.paint import Stroke

_PIXELS_PER_MM = 10
_MOST_PIXELS = 512
_MARGIN_MM = 1.0
_OVERSAMPLE = 3


def star(x: float, y: float, radius: float, points: int = 5, waist: float = 0.45) -> list[Point]:
    """The corners of a star with one point towards +y."""
    steps = [(math.pi * i / points, radius * (waist if i % 2 else 1)) for i in range(2 * points)]
    return [(x + reach * math.sin(angle), y + reach * math.cos(angle)) for angle, reach in steps]


def smooth(points: Sequence[Sequence[float]]) -> list[Point]:
    """A Catmull-Rom curve through `points`."""
    p = np.array([point[:2] for point in (points[0], *points, points[-1])], dtype=float)
    t = np.linspace(0, 1, 9)[:, None]
    spans = [
        b + t * (c - a) / 2 + t**2 * (a - 2.5 * b + 2 * c - d / 2) + t**3 * (1.5 * (b - c) + (d - a) / 2)
        for a, b, c, d in zip(p, p[1:], p[2:], p[3:], strict=False)
    ]
    return [(x, y) for x, y in np.vstack(spans)]


def _figure(stroke: Stroke) -> list[Point]:
    if stroke.star:
        return star(stroke.star[0], stroke.star[1], stroke.star[2])
    if stroke.area:
        return rounded(stroke.area, error_mm=0.01)
    if stroke.disc:
        area = shapely.Point(stroke.disc[:2]).buffer(abs(stroke.disc[2]))
    else:
        area = shapely.LineString(smooth(stroke.line or ())).buffer(stroke.width_mm / 2)
    return [(x, y) for x, y in area.exterior.coords]


def frame(kind: Kind) -> Array:
    """The `[[left, bottom], [right, top]]` of the front view that the texture covers."""
    corners: Array = kind.shape.bounds[:, ::2] + np.array([[-_MARGIN_MM], [_MARGIN_MM]])
    return corners


def _in_pixels(points: Sequence[Sequence[float]] | Array, kind: Kind, size: tuple[int, int]) -> list[Point]:
    low, high = frame(kind)
    return [(x * size[0], (1 - y) * size[1]) for x, y in (np.reshape(points, (-1, 2)) - low) / (high - low)]


@lru_cache(maxsize=64)
def texture(kind: Kind) -> Image.Image:
    """The painted front view, with the grain showing through. Paint that reaches an edge wraps round it."""
    sides = np.ptp(frame(kind), axis=0)
    density = min(_PIXELS_PER_MM, _MOST_PIXELS / sides.max())
    width, height = (_OVERSAMPLE * 2 ** max(3, round(math.log2(side * density))) for side in sides)
    size = (width, height)
    image = Image.new("RGB", size, kind.colour)
    pen = ImageDraw.Draw(image)
    for stroke in kind.paint:
        figure = _figure(stroke)
        for side in (1, -1) if stroke.mirror else (1,):
            if figure:
                pen.polygon(_in_pixels([(side * x, z) for x, z in figure], kind, size), fill=stroke.colour)
    image = image.reduce(_OVERSAMPLE)
    return ImageChops.multiply(image, grain(image.size, zlib.crc32(kind.name.encode())))


def grain(size: tuple[int, int], seed: int, depth: int = 14) -> Image.Image:
    """Near-white streaks along x, to multiply into a colour."""
    noise = np.random.default_rng(seed).integers(255 - depth, 256, (size[1] // 3, 5), dtype=np.uint8)
    return Image.fromarray(noise).resize(size, Image.Resampling.BICUBIC).convert("RGB")

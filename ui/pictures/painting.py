"""A piece's paint as a picture: the texture that is wrapped on it."""

from __future__ import annotations

import math
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from PIL import Image, ImageChops, ImageDraw
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import BURNT_WOOD, Patch, polygons
from tada.models.geometry.outline import Point, smooth, star
from tada.models.geometry.pose import Array
from tada.models.pieces.kind import Kind

__all__ = ["frame", "grain", "smooth", "star", "texture"]

_PIXELS_PER_MM = 10
_MOST_PIXELS = 512
_MARGIN_MM = 1.0
_OVERSAMPLE = 3
_GROOVE_MM = 0.3


def frame(kind: Kind) -> Array:
    """The `[[left, bottom], [right, top]]` of the front view that the texture covers."""
    corners: Array = kind.shape.bounds[:, ::2] + np.array([[-_MARGIN_MM], [_MARGIN_MM]])
    return corners


def _in_pixels(points: Sequence[Sequence[float]] | Array, kind: Kind, size: tuple[int, int]) -> list[Point]:
    low, high = frame(kind)
    return [(x * size[0], (1 - y) * size[1]) for x, y in (np.reshape(points, (-1, 2)) - low) / (high - low)]


def _mask(area: BaseGeometry, kind: Kind, size: tuple[int, int], level: int = 255) -> Image.Image:
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    for body in sorted(polygons(area), key=lambda body: -shapely.envelope(body).area):  # one may lie in another's hole
        for ring in shapely.get_rings(body):
            pen.polygon(_in_pixels(shapely.get_coordinates(ring), kind, size), level if ring == body.exterior else 0)
    return mask


def _paint(image: Image.Image, patch: Patch, kind: Kind) -> None:
    bodies = polygons(patch.area)
    if patch.opacity < 1 or any(body.interiors for body in bodies):
        mask = _mask(patch.area, kind, image.size, round(255 * patch.opacity))
        if box := mask.getbbox():
            image.paste(patch.colour, box, mask.crop(box))
    else:
        for body in bodies:
            ImageDraw.Draw(image).polygon(_in_pixels(shapely.get_coordinates(body), kind, image.size), patch.colour)


def _bled(image: Image.Image, outline: BaseGeometry, kind: Kind) -> Image.Image:
    """A drawing's art stops at its outline, so the colour just inside is carried outward for the edges to take."""
    from scipy import ndimage

    inside = ndimage.binary_erosion(np.array(_mask(outline, kind, image.size)) > 0, iterations=2)
    if not inside.any():
        return image
    rows, columns = ndimage.distance_transform_edt(~inside, return_distances=False, return_indices=True)
    return Image.fromarray(np.array(image)[rows, columns])


@lru_cache(maxsize=64)
def texture(kind: Kind) -> Image.Image:
    """The painted front view, with the grain showing through. Paint that reaches an edge wraps round it."""
    sides = np.ptp(frame(kind), axis=0)
    density = min(_PIXELS_PER_MM, _MOST_PIXELS / sides.max())
    width, height = (_OVERSAMPLE * 2 ** max(3, round(math.log2(side * density))) for side in sides)
    size = (width, height)
    image = Image.new("RGB", size, kind.colour)
    for patch in kind.patches:
        _paint(image, patch, kind)
    for line in kind.engraving.geoms:
        groove = max(_OVERSAMPLE, round(_GROOVE_MM * min(size / sides)))
        ImageDraw.Draw(image).line(_in_pixels(shapely.get_coordinates(line), kind, size), BURNT_WOOD, groove)
    image = image.reduce(_OVERSAMPLE)
    if kind.shape.drawing and kind.patches:
        image = _bled(image, kind.shape.drawing.outline, kind)
    return ImageChops.multiply(image, grain(image.size, zlib.crc32(kind.name.encode())))


def grain(size: tuple[int, int], seed: int, depth: int = 14) -> Image.Image:
    """Near-white streaks along x, to multiply into a colour."""
    noise = np.random.default_rng(seed).integers(255 - depth, 256, (size[1] // 3, 5), dtype=np.uint8)
    return Image.fromarray(noise).resize(size, Image.Resampling.BICUBIC).convert("RGB")

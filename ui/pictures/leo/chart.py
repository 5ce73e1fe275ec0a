"""A map of a path."""

from __future__ import annotations

from collections.abc import Sequence

from PIL import Image, ImageDraw

from tada.sim.leo.trail import BACK, BED_AT, FRONT, LEFT, RIGHT, SHOP_AT, TILE_RADIUS, Trail
from tada.ui.pictures.leo import animals, landmarks, parts
from tada.ui.pictures.leo.drawing import Figure, painted
from tada.ui.pictures.painting import smooth
from tada.ui.pictures.plates import plate

GRASS = "#5fae4a"
DIRT = "#a9733f"
_TOP = BACK + 20  # with room for the shop's roof
ASPECT = (RIGHT - LEFT) / (_TOP - FRONT)


def share_of(x: float, y: float) -> tuple[float, float]:
    """Where a point of the jungle is on a map, as shares from its top left."""
    return (x - LEFT) / (RIGHT - LEFT), (_TOP - y) / (_TOP - FRONT)


def point_at(across: float, down: float) -> tuple[float, float]:
    """The inverse of `share_of`."""
    return LEFT + across * (RIGHT - LEFT), _TOP - down * (_TOP - FRONT)


def dirt(points: Sequence[Sequence[float]], width: int, height: int, wide: float = 24) -> Image.Image:
    """A trodden line on a clear background."""
    mask = Image.new("L", (width * 2, height * 2))
    radius = wide * width / (RIGHT - LEFT)
    pen = ImageDraw.Draw(mask)
    line = [(across * mask.width, down * mask.height) for across, down in (share_of(*point) for point in points)]
    pen.line(line, 255, round(2 * radius))
    for point in line:
        pen.circle(point, radius - 0.5, 255)
    image = Image.new("RGBA", (width, height), DIRT)
    image.putalpha(mask.reduce(2))
    return image


def chart(trail: Trail | None, width: int, height: int, leo: tuple[int, int] | None = None) -> Image.Image:
    """With no trail it has only the bed and the shop. `leo` is his place and his mane. It is best at `ASPECT`."""
    image = plate((width, height), GRASS, height // 14)
    unit = width / (RIGHT - LEFT)

    def stand(figure: Figure, x: float, y: float, tall: float) -> None:
        parts.stamp(image, painted(figure, max(2, round(tall * 1.2 * unit))), *share_of(x, y))

    if trail:
        image.alpha_composite(dirt(smooth(trail.places), width, height, 30 * trail.scale))
        back = parts.tile_back(max(2, round(2 * TILE_RADIUS * trail.scale * unit)))
        for tile in trail.tiles:
            parts.stamp(image, back, *share_of(*tile))
        for mark in trail.landmarks:
            stand(landmarks.figure(mark.kind), mark.at[0], mark.at[1] + 8, 32)
    stand(landmarks.figure("bed"), BED_AT[0] - 4, BED_AT[1] + 14, 60)
    stand(landmarks.figure("shop"), SHOP_AT[0] + 6, SHOP_AT[1] + 16, 72)
    if trail and leo:
        stand(animals.leo_head(leo[1]), *trail.places[leo[0]], 96)
    return image

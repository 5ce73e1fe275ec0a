"""A puzzle's goal as a flat picture: its floor, its water, its scenery and its stars."""

from __future__ import annotations

import math

import numpy as np
from PIL import Image, ImageDraw

from tada.sim.puzzles.puzzle import Puzzle, Star
from tada.sim.state.arena import RING_HALF_MM
from tada.ui.pictures import theme
from tada.ui.pictures.painting import star
from tada.ui.pictures.thumbnail import draw_piece, kind_picture

WATER = "#56b4e9"
_SKY = "#47285a"
_SAWDUST = "#dcb674"
_OVERSAMPLE = 2
_GROUND_MM = 9.0
_STAR_MM = 8.0


def goal_picture(puzzle: Puzzle, width: int, height: int, *, solved: bool = False) -> Image.Image:
    """One that is `solved` shows the known solution too."""
    size = (width * _OVERSAMPLE, height * _OVERSAMPLE)
    tilt = puzzle.known.tilt_deg[1]
    pieces = [*puzzle.scenery.values(), *(puzzle.solution.values() if solved else ())]
    points = np.vstack(
        [[(x, z) for x, z, _ in puzzle.stars], *(p.pose.points(p.kind.shape.corners)[:, ::2] for p in pieces)]
    )
    half_mm = max(55.0, abs(points[:, 0]).max() + 12)
    top_mm = points[:, 1].max() + 12
    ground_mm = _GROUND_MM + half_mm * abs(math.tan(math.radians(tilt))) / 2
    scale = float(min(size[0] / 2 / half_mm, size[1] / (top_mm + ground_mm)))
    # It is drawn level on a larger sheet, and then turned with the table.
    pad = max(size) // 2 * bool(tilt)
    sheet = Image.new("RGBA", (size[0] + 2 * pad, size[1] + 2 * pad), _SKY)
    x0 = sheet.width / 2
    y0 = pad + size[1] - ground_mm * scale
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((0, y0, sheet.width, sheet.height), _SAWDUST)
    for span in puzzle.water_mm:
        left, right = (math.copysign(sheet.width, x) if abs(x) >= RING_HALF_MM[0] else x * scale for x in span)
        pen.rectangle((x0 + left, y0, x0 + right, sheet.height), WATER)
        for x in np.arange(x0 + left + 3 * scale, x0 + right - 9 * scale, 14 * scale).tolist():
            pen.arc((x, y0 + scale, x + 8 * scale, y0 + 6 * scale), 20, 160, theme.WHITE, max(1, round(scale)))
    for piece in pieces:
        corners = piece.pose.points(piece.kind.shape.corners)
        if piece.fixed and corners[:, 2].min() > 1:  # it hangs by a rope
            x = x0 + corners[:, 0].mean() * scale
            pen.line((x, 0, x, y0 - corners[:, 2].max() * scale), theme.PAPER, _OVERSAMPLE)
        draw_piece(sheet, piece.kind, piece.pose, scale, np.array([x0, y0]))
    for each in puzzle.stars:
        side = round(2 * _STAR_MM * scale * (0.6 if solved else 1))
        mark = star_picture(each, max(side, 24), lit=True)
        sheet.alpha_composite(
            mark, (round(x0 + each.x * scale - mark.width / 2), round(y0 - each.z * scale - mark.height / 2))
        )
    image = sheet.rotate(-tilt, Image.Resampling.BILINEAR, center=(x0, y0)).crop(
        (pad, pad, pad + size[0], pad + size[1])
    )
    corners = Image.new("L", size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), min(size) / 14, 255)
    image.putalpha(corners)
    return image.reduce(_OVERSAMPLE)


def star_picture(which: Star | None, side: int, *, lit: bool) -> Image.Image:
    """A star that waits for one kind of piece wears that piece's picture."""
    large = side * 3
    image = Image.new("RGBA", (large, large), theme.GOLD + "00")
    points = [(x, large - y) for x, y in star(large / 2, large * 0.47, large * 0.48, 5, 0.52)]
    pen = ImageDraw.Draw(image)
    pen.polygon(points, theme.GOLD if lit else theme.faded(theme.WHITE, 0.85))
    pen.line([*points, *points[:2]], theme.WINE if lit else theme.BRASS, max(2, large // 22), joint="curve")
    if which and which.by:
        badge = kind_picture(which.by, round(large * 0.5), round(large * 0.42))
        image.alpha_composite(badge, ((large - badge.width) // 2, round(large * 0.54 - badge.height / 2)))
    return image.reduce(3)

"""A puzzle's goal as a flat picture: its floor, its water, its scenery and its stars."""

from __future__ import annotations

import math

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from tada.sim.puzzles.medals import Medal
from tada.sim.puzzles.puzzle import Puzzle, Star
from tada.sim.state.arena import RING_HALF_MM
from tada.ui.pictures import icons, theme
from tada.ui.pictures.painting import star
from tada.ui.pictures.thumbnail import draw_piece, kind_picture

WATER = "#2f9be0"
DEEP_WATER = "#1866b8"
NIGHT_SKY = "#2b2350"
_SAWDUST = "#dcb674"
_OVERSAMPLE = 2
_GROUND_MM = 9.0
_STAR_MM = 8.0
_MEDAL_COLOURS: dict[Medal, theme.Colour] = {
    "no-hint": theme.GREEN,
    "free-hand": theme.PURPLE,
    "fewest-pieces": theme.BLUE,
}
_MEDAL_ICONS: dict[Medal, icons.Icon] = {
    "no-hint": (*icons.ICONS["hint"], icons.line(4, 20, 20, 4)),
    "free-hand": icons.ICONS["free"],
    "fewest-pieces": (
        icons.line(2.5, 12, 7.5, 12),
        icons.area(13, 14.5, 19, 14.5, 19, 19, 13, 19),
        icons.area(13, 5, 19, 5, 19, 9.5, 13, 9.5),
    ),
}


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
    sheet = Image.new("RGBA", (size[0] + 2 * pad, size[1] + 2 * pad), NIGHT_SKY)
    x0 = sheet.width / 2
    y0 = pad + size[1] - ground_mm * scale
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((0, y0, sheet.width, sheet.height), _SAWDUST)
    for span in puzzle.water_mm:
        left, right = (math.copysign(sheet.width, x) if abs(x) >= RING_HALF_MM[0] else x * scale for x in span)
        _draw_water(pen, x0 + left, x0 + right, y0, sheet.height, scale)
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


def _draw_water(pen: ImageDraw.ImageDraw, left: float, right: float, top: float, bottom: float, scale: float) -> None:
    """Rows of waves, each darker than the one above."""
    xs = np.linspace(left, right, max(2, round(right - left)))
    for row, colour in enumerate((theme.WHITE, theme.mix(WATER, theme.WHITE, 0.3), WATER, DEEP_WATER)):
        swell = np.abs(np.sin(xs / scale / 4 + (row > 1) * row)) * 2.2 * scale
        ys = top + (-1.8, -0.9, 2.0, 5.0)[row] * scale + swell
        pen.polygon([*zip(xs.tolist(), ys.tolist(), strict=True), (right, bottom), (left, bottom)], colour)


def star_picture(which: Star | None, side: int, *, lit: bool) -> Image.Image:
    """A star that waits for one kind of piece wears that piece's picture."""
    large = side * 3
    image = Image.new("RGBA", (large, large), theme.GOLD + "00")
    points = [(x, large - y) for x, y in star(large / 2, large * 0.47, large * 0.48, 5, 0.52)]
    pen = ImageDraw.Draw(image)
    pen.polygon(points, theme.GOLD if lit else theme.WHITE)
    pen.line([*points, *points[:2]], theme.WINE if lit else theme.BRASS, max(2, large // 22), joint="curve")
    if which and which.by:
        badge = kind_picture(which.by, round(large * 0.5), round(large * 0.42))
        image.alpha_composite(badge, ((large - badge.width) // 2, round(large * 0.54 - badge.height / 2)))
    return image.reduce(3)


def hanging_star_picture(which: Star, side: int, *, lit: bool) -> Image.Image:
    """As it hangs in the ring, in a glow: white while it waits, and gold once it is touched."""
    inner = round(side * 0.7)
    shape = Image.new("RGBA", (side, side), theme.faded(theme.GOLD, 0))
    shape.alpha_composite(star_picture(which, inner, lit=lit), ((side - inner) // 2,) * 2)
    glow = Image.new("RGBA", shape.size, theme.GOLD if lit else "#fff3b8")
    blurred = shape.getchannel("A").filter(ImageFilter.GaussianBlur(side / 13))
    glow.putalpha(blurred.point(lambda alpha: min(255, 2 * alpha)))
    glow.alpha_composite(shape)
    return glow


def medal_picture(medal: Medal, side: int, *, won: bool) -> Image.Image:
    """A disc on a ribbon. One that is still to be won is pale."""
    large = side * 3
    image = Image.new("RGBA", (large, large), theme.faded(theme.GOLD, 0))
    pen = ImageDraw.Draw(image)
    ribbon = _MEDAL_COLOURS[medal] if won else "#d9c8a6"
    for tail in ((0.26, 0.55, 0.08, 0.92, 0.36, 1.0, 0.52, 0.62), (0.74, 0.55, 0.92, 0.92, 0.64, 1.0, 0.48, 0.62)):
        pen.polygon([share * large for share in tail], ribbon)
    pen.circle((large / 2, large * 0.42), large * 0.41, theme.GOLD if won else theme.CREAM, ribbon, max(2, large // 16))
    mark = icons.draw(_MEDAL_ICONS[medal], round(large * 0.56), theme.INK if won else "#b5a07e")
    image.alpha_composite(mark, (round(large * 0.22), round(large * 0.14)))
    return image.reduce(3)

"""A picture for each dare: the table at its true slope, under the tallest tower of acrobats that bears it."""

from __future__ import annotations

import math

import numpy as np
from PIL import Image, ImageDraw

from tada.models.geometry.pose import Pose, Y, about, rotate
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.circus.scoring.dare import DARE_LEVELS
from tada.ui.pictures import theme
from tada.ui.pictures.thumbnail import draw_piece

_OVERSAMPLE = 2
_COLOURS = (theme.BLUE, theme.GREEN, "#f08a24", theme.RED)  # of the wedge under the table, from level to steepest
_UNDARED_STOREYS = 6
_TALL_MM = 160.0
_THICK_MM = 6.0


def dare_picture(tilt_deg: int, width: int, height: int) -> Image.Image:
    """With 0, the table is level, and a tower too tall for any dare is safe."""
    return _tower_on_a_slope(tilt_deg, width, height, _TALL_MM)


def dare_sign(width: int, height: int) -> Image.Image:
    """For the house rule as a whole: the steepest, from close by."""
    return _tower_on_a_slope(max(DARE_LEVELS), width, height, 66.0)


def _tower_on_a_slope(tilt_deg: int, width: int, height: int, tall_mm: float) -> Image.Image:
    image = Image.new("RGBA", (width * _OVERSAMPLE, height * _OVERSAMPLE), theme.INK + "00")
    pen = ImageDraw.Draw(image)
    scale = image.height / tall_mm
    middle = image.width / 2
    half_rise = middle * math.tan(math.radians(tilt_deg))
    foot = image.height - _THICK_MM * scale  # of the table's lower end
    top = [(0, foot - 2 * half_rise), (image.width, foot)]
    colour = _COLOURS[(0, *DARE_LEVELS).index(tilt_deg)]
    pen.polygon([*top, image.size, (0, image.height)], colour)
    pen.line(top, theme.INK, round(2 * scale))
    turn = about(Y, tilt_deg)
    storeys = DARE_LEVELS[tilt_deg].storeys if tilt_deg else _UNDARED_STOREYS
    for storey in range(storeys):
        kind = BUILT_IN["blue" if storey == 0 else "red" if storey == storeys - 1 else "yellow"]
        pose = Pose(rotate(turn, (0.0, 0.0, storey * kind.shape.size[2])), turn)
        draw_piece(image, kind, pose, scale, np.array([middle, foot - half_rise]))
    return image.reduce(_OVERSAMPLE)

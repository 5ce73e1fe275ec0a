"""Where things are in the jungle. x runs to the right, y away from the players, and a tile is 45 across."""

from __future__ import annotations

import math

import numpy as np
import shapely

from tada.models.geometry.pose import Vec
from tada.sim.leo.parts import BED
from tada.ui.engine.camera import Shot
from tada.ui.pictures.painting import smooth

TILE_RADIUS = 22.5
TILE_TOP = 5.0
OVERVIEW = Shot((0.0, 14.0, 0.0), 735.0, 42.0)
LEAN_DEG = 30.0  # how far flat things lean back, to face the overview
CLOCK: Vec = (-196.0, 164.0, 0.0)


def _row(first_x: float, last_x: float, y: float, count: int) -> list[Vec]:
    return [(float(x), y + 7 * math.sin(x / 36 + y), TILE_TOP) for x in np.linspace(first_x, last_x, count)]


# The tile at each bend stands far enough out that the animal in front of it does not hide its hours.
PLACES: list[Vec] = [
    (-228.0, -80.0, TILE_TOP),
    *_row(-168, 216, -87, 9),
    (257.0, -43.0, TILE_TOP),
    *_row(216, -220, 1, 10),
    (-262.0, 46.0, TILE_TOP),
    *_row(-220, 172, 92, 9),
    (234.0, 100.0, TILE_TOP),
]
LINE = shapely.LineString(smooth(PLACES))


def heading(place: int) -> int:
    """1 where the path arrives from the left, and -1 where it arrives from the right."""
    return 1 if place == BED or PLACES[place][0] > PLACES[place - 1][0] else -1


def beside(place: int, x: float = 0, y: float = 0, z: float = 0) -> Vec:
    here = PLACES[place]
    return (here[0] + x, here[1] + y, here[2] + z)

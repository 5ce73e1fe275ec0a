"""Where things are in the jungle. x runs to the right, y away from the players, and a tile is 45 across."""

from __future__ import annotations

import numpy as np
import shapely

from tada.models.pose import Vec
from tada.sim.leo.parts import BED, SHOP
from tada.ui.stage.camera import Shot
from tada.ui.stage.painting import smooth

TILE_RADIUS = 22.5
TILE_TOP = 5.0
OVERVIEW = Shot((0.0, 14.0, 0.0), 735.0, 42.0)
LEAN_DEG = 30.0  # how far flat things lean back, to face the overview
CLOCK: Vec = (-196.0, 164.0, 0.0)

_BENDS = (
    (-228, -80), (-165, -92), (-70, -80), (40, -94), (150, -84), (222, -80), (256, -42), (220, -2), (130, 6),
    (20, -6), (-100, 8), (-215, 2), (-262, 46), (-225, 90), (-130, 98), (-20, 84), (90, 96), (170, 90), (236, 100),
)  # fmt: skip
_FORESHORTENING = 0.7
_END_STEP = 1.25  # the bed and the shop stand a little apart from the tiles

LINE = shapely.LineString(smooth(_BENDS))


def _places() -> list[Vec]:
    """Evenly spaced as they are seen, so that at a bend no animal hides the tile behind it."""
    points = shapely.get_coordinates(LINE)
    seen = np.cumsum([0, *np.linalg.norm(np.diff(points, axis=0) * (1, _FORESHORTENING), axis=1)])
    steps = np.cumsum([0, _END_STEP, *[1] * (SHOP - BED - 2), _END_STEP])
    xs, ys = (np.interp(steps / steps[-1] * seen[-1], seen, points[:, axis]) for axis in (0, 1))
    return [(float(x), float(y), TILE_TOP) for x, y in zip(xs, ys, strict=True)]


PLACES = _places()


def heading(place: int) -> int:
    """1 where the path arrives from the left, and -1 where it arrives from the right."""
    return 1 if place == BED or PLACES[place][0] > PLACES[place - 1][0] else -1


def beside(place: int, x: float = 0, y: float = 0, z: float = 0) -> Vec:
    here = PLACES[place]
    return (here[0] + x, here[1] + y, here[2] + z)

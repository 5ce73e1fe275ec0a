"""Where things are in the jungle. x runs to the right, y away from the players, and a full-sized tile is 45 across."""

from __future__ import annotations

import shapely

from tada.models.geometry.pose import Vec
from tada.sim.leo import Trail
from tada.sim.leo.parts import BED, SHOP
from tada.sim.leo.trail import BED_AT, SHOP_AT
from tada.ui.engine.camera import Shot
from tada.ui.pictures.painting import smooth

TILE_TOP = 5.0
OVERVIEW = Shot((0.0, 14.0, 0.0), 735.0, 42.0)
LEAN_DEG = 30.0  # how far flat things lean back, to face the overview
CLOCK: Vec = (-196.0, 164.0, 0.0)


def at_end(end: int, x: float = 0, y: float = 0, z: float = 0) -> Vec:
    """Near the bed or the shop, which are in the same places on every path."""
    here = {BED: BED_AT, SHOP: SHOP_AT}[end]
    return (here[0] + x, here[1] + y, TILE_TOP + z)


class PathLayout:
    """A path, as the scene needs it."""

    def __init__(self, trail: Trail) -> None:
        self.trail = trail
        self.places: list[Vec] = [(x, y, TILE_TOP) for x, y in trail.places]
        self.line = shapely.LineString(smooth(trail.places))

    def scale(self, place: int) -> float:
        """Of whatever stands there."""
        return 1.0 if place in (BED, SHOP) else self.trail.scale

    def heading(self, place: int) -> int:
        """1 where the path arrives from the left, and -1 where it arrives from the right."""
        return 1 if place == BED or self.places[place][0] > self.places[place - 1][0] else -1

    def beside(self, place: int, x: float = 0, y: float = 0, z: float = 0) -> Vec:
        """The distances are for a full-sized tile."""
        here = self.places[place]
        scale = self.scale(place)
        return (here[0] + x * scale, here[1] + y * scale, here[2] + z * scale)

"""How high a carried piece must ride, and how far it may go, judged from a box round each convex part."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tada.models.geometry.pose import Array, Pose, Vec
from tada.models.geometry.shape import Shape
from tada.sim.ring import constants as h

Point = tuple[float, float]
Mask = NDArray[np.bool_]


@lru_cache(maxsize=128)
def _cells(shape: Shape) -> tuple[Array, list[int]]:
    """The parts' corners, and where each cell's begin. A part is cut level with the ends of its long slopes.

    One box round a horse's neck and foreleg would reach over its back, and keep a rider off it.
    """
    cells = [] if shape.outline is not None else list(shape.parts)
    for part in shape.parts if shape.outline is not None else ():
        flat = part[: len(part) // 2, ::2]
        long = abs(np.roll(flat, -1, axis=0) - flat)[:, 1] > h.LONG_SLOPE_MM
        levels = sorted({flat[:, 1].min(), flat[:, 1].max(), *flat[long | np.roll(long, 1), 1]})
        for low, high in pairwise(levels):
            band = shapely.get_coordinates(shapely.Polygon(flat).intersection(shapely.box(-1e4, low, 1e4, high)))
            cells.append(np.vstack([np.insert(band, 1, y, axis=1) for y in shape.bounds[:, 1]]))
    cells = [cell for cell in cells if len(cell)]
    return np.vstack(cells), list(accumulate((len(cell) for cell in cells[:-1]), initial=0))


def part_boxes(shape: Shape, poses: Iterable[Pose]) -> Array:
    """For each cell of the shape, the least and greatest corner that it reaches in any of the poses."""
    corners, starts = _cells(shape)
    points = np.stack([pose.points(corners) for pose in poses])
    low = np.minimum.reduceat(points.min(axis=0), starts)
    high = np.maximum.reduceat(points.max(axis=0), starts)
    return np.stack([low, high], axis=1)


class Leg(NamedTuple):
    """Where the carried piece's centre should head now."""

    to: Vec
    ride_mm: float  # the height at which it is clear of everything that it is about to pass


class _Same:
    """An array as a key of a cache: it matches only itself."""

    def __init__(self, array: Array) -> None:
        self.array = array

    def __hash__(self) -> int:
        return id(self.array)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.array is self.array


@lru_cache(maxsize=16)
def _obstacles(held_boxes: _Same, standing_boxes: _Same) -> tuple[Array, Array, Array, float]:
    """They stay the same for as long as the act is still and the piece is not turned. Each column is contiguous."""
    held = held_boxes.array
    standing = standing_boxes.array
    margin = np.array([h.SIDE_CLEARANCE_MM, h.SIDE_CLEARANCE_MM, 0.0])
    low = np.asfortranarray((standing[:, None, 0] - held[None, :, 1] - margin).reshape(-1, 3))
    high = np.asfortranarray((standing[:, None, 1] - held[None, :, 0] + margin).reshape(-1, 3))
    return low, high, np.repeat(standing[:, 1, 2], len(held)), -float(held[:, 0, 2].min())


class Route:
    """The places where the carried piece's centre must not be: one box for each pair of a held and a standing part."""

    def __init__(
        self, held: Array, standing: Array, here: Vec, pointing_mm: float, hook_at: Point | None = None
    ) -> None:
        """`held` is about the centre. Whatever is no higher than `pointing_mm` is to be passed over, never under.

        At `hook_at` only the highest part of the piece need pass over it, so that a hook can be hung up there.
        """
        self._low, self._high, self._tops, self.floor_mm = _obstacles(_Same(held), _Same(standing))
        self._here = here
        self._pointing = pointing_mm
        self._pointed_over = self._tops <= pointing_mm + 1
        if hook_at and len(pairs := np.flatnonzero(self._pointed_over & self._over(*hook_at))):
            hook = min(pairs, key=lambda pair: (-round(float(self._tops[pair]), 1), self._high[pair, 2]))
            self._pointed_over = np.arange(len(self._tops)) == hook
        self._beneath = self._pointed_over | (self._high[:, 2] <= here[2] + h.SLACK_MM)

    def _over(self, x: float, y: float, shrink: float = 0.0) -> Mask:
        low = self._low
        high = self._high
        inside: Mask = (low[:, 0] < x - shrink) & (high[:, 0] > x + shrink)
        inside &= (low[:, 1] < y - shrink) & (high[:, 1] > y + shrink)
        return inside

    def _ride(self, met: Mask, beneath: Mask) -> float:
        """The lowest height above all that must be passed over, at which the piece also fits under the rest."""
        height = float(self._high[met & beneath, 2].max(initial=self.floor_mm))
        above = met & (self._high[:, 2] > height)
        for low, high in sorted(zip(self._low[above, 2].tolist(), self._high[above, 2].tolist(), strict=True)):
            if low < height + h.HOVER_MM + h.SLACK_MM:
                height = max(height, high)
        return height + h.HOVER_MM

    def ride_at(self, aim: Point) -> float:
        return self._ride(self._over(*aim), self._pointed_over)

    def peg_above(self, aim: Point, height_mm: float, reach_mm: float) -> float | None:
        """The top of the lowest part, up to `reach_mm` above a height, from which the piece could hang at the aim."""
        over = self._over(*aim)
        pairs = np.arange(len(self._tops))
        hooks = (
            over & (self._high[:, 2] < self._tops) & (self._tops > height_mm - 1) & (self._tops < height_mm + reach_mm)
        )
        for hook in sorted(pairs[hooks], key=lambda pair: self._high[pair, 2]):
            if abs(self._ride(over, pairs == hook) - self._high[hook, 2] - h.HOVER_MM) < h.SLACK_MM:
                return float(self._tops[hook])
        return None

    def room_near(self, aim: Point, sideways_mm: float, across: int, forward: Iterable[int]) -> Point:
        """The nearest place to the aim with room on the floor: a little to one side, or else further `forward`."""
        low_down = self._low[:, 2] < self.floor_mm + h.HOVER_MM + h.SLACK_MM

        def way_out(axis: int, way: int) -> tuple[float, Point]:
            place = list(aim)
            while (met := self._over(*place) & low_down).any():
                place[axis] = float((self._high[met, axis].max() if way > 0 else self._low[met, axis].min()) + way / 10)
            return abs(place[axis] - aim[axis]), (place[0], place[1])

        sides = [way for way in (way_out(across, -1), way_out(across, 1)) if way[0] <= sideways_mm]
        return min([*sides, *(way_out(1 - across, way) for way in forward)])[1]

    def nestled(self, aim: Point) -> Point:
        """The aim, or a place just beside it where the piece can stand next to a neighbour that it would graze."""
        met = self._over(*aim) & (self._tops > self._pointing + 2)
        if met.any():
            sides = (float(self._low[met, 0].min()) - 0.1, float(self._high[met, 0].max()) + 0.1)
            x = min(sides, key=lambda side: abs(side - aim[0]))
            if abs(x - aim[0]) <= h.NESTLE_MM and self.ride_at((x, aim[1])) < self.ride_at(aim) - 2:
                return x, aim[1]
        return aim

    def leg(self, aim: Point, lift_mm: float) -> Leg:
        """Rise first, and go only as far as is clear at the present height."""
        x, y, z = self._here
        at_aim = self._over(*aim)
        if lift_mm <= 0 and self._ride(at_aim, self._beneath) > self.ride_at(aim) + h.HOVER_MM:
            aim = (aim[0], float(self._low[at_aim, 1].min()) - 2)  # it is above the overhang that it should go under
        whole = math.dist(aim, (x, y))
        ahead = min(whole, h.LOOK_AHEAD_MM)
        way = np.array([aim[0] - x, aim[1] - y]) / max(whole, 1e-9)
        safe_way = np.where(abs(way) < 1e-9, 1e-9, way)
        a = (self._low[:, :2] - (x, y)) / safe_way
        b = (self._high[:, :2] - (x, y)) / safe_way
        enter = np.maximum(*np.minimum(a, b).T)
        leave = np.minimum(*np.maximum(a, b).T)
        over = self._over(x, y)
        met = over | ((enter < leave) & (enter >= 0) & (enter < ahead))
        ride = self._ride(met, self._beneath)
        height = min(h.HIGHEST_MM, max(self.floor_mm + h.SLACK_MM / 2, ride + lift_mm))

        roof = over & (self._low[:, 2] >= z - h.SLACK_MM)
        if (
            roof.any()
            and lift_mm >= -h.HOVER_MM
            and height > (ceiling := float(self._low[roof, 2].min()) - h.SLACK_MM / 2)
        ):
            if ride > ceiling:
                return Leg((*self._way_out(roof), z), ride)
            height = ceiling
        # A piece that the wheel has pushed below its ride is meant to run into things.
        in_the_way = met & (z < self._high[:, 2] + min(0.0, lift_mm) + h.SLACK_MM) & (self._high[:, 2] < ride)
        in_the_way &= ~over | self._over(x, y, 3 * h.SIDE_CLEARANCE_MM)
        in_the_way |= met & ~over & (self._low[:, 2] > height) & (self._low[:, 2] < z + h.SLACK_MM)  # duck first
        clear = min(ahead, max(0.0, float(enter[in_the_way].min(initial=math.inf)) - 0.3))
        if z < min(height, self.floor_mm + h.SLACK_MM) - 0.1:
            clear = 0.0
        return Leg((x + float(way[0]) * clear, y + float(way[1]) * clear, height), ride)

    def _way_out(self, roof: Mask) -> Point:
        """The nearest place from which the piece can rise past what overhangs it."""
        x, y, _ = self._here
        low = self._low[roof].min(axis=0) - 2
        high = self._high[roof].max(axis=0) + 2
        ways = [(x, float(low[1])), (x, float(high[1])), (float(low[0]), y), (float(high[0]), y)]
        return min(ways, key=lambda place: math.dist(place, (x, y)))

    def is_clear(self, motions: Iterable[Vec]) -> bool:
        """Whether the piece can make any of these moves, and a little more, without coming near anything."""
        near = np.ones(len(self._tops), dtype=bool)
        for axis, moves in enumerate(zip((0.0, 0.0, 0.0), *motions, strict=True)):
            low = self._here[axis] + min(moves) - 1
            high = self._here[axis] + max(moves) + 1
            near &= (self._low[:, axis] < high) & (self._high[:, axis] > low)
        return low > self.floor_mm and not near.any()

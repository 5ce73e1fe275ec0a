"""From where the pointer is to where the held piece should go."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

import numpy as np

from tada.models.geometry.pose import Vec
from tada.models.geometry.ray import Ray
from tada.sim.ring import constants as h
from tada.sim.ring.picking import Hit, pick
from tada.sim.ring.route import Route
from tada.sim.state import arena
from tada.sim.state.commands import Aim
from tada.sim.state.layout import Placed

Pieces = Mapping[str, Placed]


@lru_cache(maxsize=256)
def centre_of(piece: Placed) -> Vec:
    return piece.pose.point(piece.kind.centre_of_mass_mm)


@lru_cache(maxsize=256)
def _extent(piece: Placed) -> tuple[list[float], list[float]]:
    points = piece.pose.points(piece.kind.shape.corners)
    return points.min(axis=0).tolist(), points.max(axis=0).tolist()


def _reach(ray: Ray, axis: int, value: float) -> float:
    """How far along the ray it crosses a plane."""
    point = ray.meets(axis, value)
    return math.dist(point, ray.origin) if point else math.inf


class Aiming(ABC):
    """A pointer gives two numbers, and a place has three. The third comes from *rows*: flat pieces stack in one plane,
    so the held piece keeps to the row of what it is over, or else to the line across the middle of the ring."""

    def __init__(self, piece: Placed, grabbed_at: Vec) -> None:
        centre = centre_of(piece)
        self._start = centre
        self._half_width = piece.kind.shape.size[0] / 2
        self._from_the_act = arena.in_ring(*centre[:2]) and (
            piece.kind.may_lie or not piece.kind.stance.is_lying(piece.pose.turn)
        )
        self._level_mm: float | None = None  # the height of the level plane in which Depth moves the pointer
        self.aim = Aim(centre[0], centre[1], grabbed_at[2])

    @abstractmethod
    def set_depth(self, on: bool, ray: Ray | None) -> None:
        """Start or stop moving in depth, from where the piece is. `ray` is None if the pointer is on a button."""

    @abstractmethod
    def follow(self, ray: Ray, others: Pieces, route: Callable[[], Route]) -> Aim:
        """`route` tells where the held piece has room."""

    @staticmethod
    def _axes(ray: Ray) -> tuple[int, int]:
        """The table's axis that runs across the picture, and the one that runs into it."""
        return (1, 0) if abs(ray.way[0]) > abs(ray.way[1]) * h.FROM_THE_SIDE else (0, 1)

    def _under(self, ray: Ray, others: Pieces, offset: Vec) -> Iterator[tuple[Vec, Placed]]:
        """The pieces in the ring that the held one would be over or beside, from the highest down, each with the
        place where the ray crosses its row. `offset` leads from the pointer to the held piece's centre."""
        across, deep = self._axes(ray)
        for piece in sorted(others.values(), key=lambda piece: -centre_of(piece)[2]):
            centre = centre_of(piece)
            point = ray.meets(deep, centre[deep] - offset[deep]) if arena.in_ring(*centre[:2]) else None
            if point:
                low, high = _extent(piece)
                if low[across] - self._half_width < point[across] + offset[across] < high[across] + self._half_width:
                    yield point, piece


class GentleAiming(Aiming):
    """The piece will land under the pointer: on the piece that is pointed at, or else on the floor there.

    On the floor it joins a row if the pointer would still be on it, somewhere from its feet to its grip.
    """

    def __init__(self, piece: Placed, grabbed_at: Vec) -> None:
        super().__init__(piece, grabbed_at)
        self._offset: Vec = (self._start[0] - grabbed_at[0], self._start[1] - grabbed_at[1], 0.0)
        self._line = self._start[1] if self._from_the_act and abs(self._start[1]) > h.SAME_ROW_MM else 0.0
        # How high the pointer is on the piece, when that stands on the floor.
        self._grip_mm = grabbed_at[2] if grabbed_at[2] < h.HIGHEST_GRIP_MM else h.USUAL_GRIP_MM
        self._hook_mm = piece.kind.shape.size[2] if piece.kind.role is None else 0.0  # no piece of the Circus has one
        self._travelled_mm = 0.0

    def set_depth(self, on: bool, ray: Ray | None) -> None:
        if on:
            point = ray.meets(1, self.aim.y - self._offset[1]) if ray else None
            usable = ray is not None and point is not None and -h.FROM_ABOVE < ray.way[2] < -h.GRAZING
            self._level_mm = max(point[2], 0.0) if usable and point else self._grip_mm
        elif self._level_mm is not None:
            self._level_mm = None
            self._line = self.aim.y

    def follow(self, ray: Ray, others: Pieces, route: Callable[[], Route]) -> Aim:
        level = self._at(ray.meets(2, self._grip_mm))
        away_mm = math.dist((level.x, level.y), self._start[:2]) if level else math.inf
        self._travelled_mm = max(self._travelled_mm, away_mm)
        hit = pick(ray, others)
        if hit and hit.point[2] < h.AT_ITS_FEET_MM < _extent(others[hit.name])[1][2] / 3:
            hit = None
        if hit and self._is_on_top(hit, others[hit.name]):
            self._offset = (0.0, self._offset[1], 0.0)
        if hung := self._hung(ray, others, route):
            self.aim = hung
        elif hit:
            self.aim = self._onto(ray, hit, others[hit.name])
        elif self._level_mm is not None:
            self.aim = self._at(ray.meets(2, self._level_mm)) or self.aim
        elif over := self._just_above(ray, others):
            self.aim = over
        elif floor := self._on_the_floor(ray, others):
            across, deep = self._axes(ray)
            towards_eye = -1 if ray.way[deep] > 0 else 1
            forward = (-1, 1) if ray.way[2] < -h.FROM_ABOVE else (towards_eye,)
            x, y = route().room_near((floor.x, floor.y), self._half_width, across, forward)
            self.aim = Aim(x, y, 0.0)
        return self.aim

    def _at(self, point: Vec | None) -> Aim | None:
        return Aim(point[0] + self._offset[0], point[1] + self._offset[1], point[2]) if point else None

    def _is_on_top(self, hit: Hit, under: Placed) -> bool:
        """Whether the pointer has come from elsewhere to the top of a piece, and so means "just here".

        Until then the piece keeps the offset by which it was grabbed, so that it can be nudged where it stands.
        """
        travelled = math.dist((hit.point[0] + self._offset[0], hit.point[1]), self._start[:2])
        return travelled > h.NUDGE_MM and hit.point[2] > min(_extent(under)[1][2] - 8, centre_of(under)[2] + 3)

    def _hung(self, ray: Ray, others: Pieces, route: Callable[[], Route]) -> Aim | None:
        """From a peg, if the pointer would be on the piece once it hung there."""
        if self._hook_mm and self._level_mm is None and ray.way[2] > -h.FROM_ABOVE:
            for point, _ in self._under(ray, others, self._offset):
                if (aim := self._at(point)) and (top := route().peg_above((aim.x, aim.y), point[2], self._hook_mm)):
                    return Aim(aim.x, aim.y, top)
        return None

    def _onto(self, ray: Ray, hit: Hit, under: Placed) -> Aim:
        """In the row of a flat piece, and wherever is pointed at on a deep one."""
        (across, deep) = self._axes(ray)
        (low, high) = _extent(under)
        if high[deep] - low[deep] > (h.ONE_ROW_MM if self._level_mm is None and deep else h.ONE_PLANE_MM):
            row = float(np.clip(hit.point[deep], low[deep] + h.RIM_MM, high[deep] - h.RIM_MM))
            row = row if deep else centre_of(under)[0]  # from the side, how far away it is cannot be seen
        else:
            row = centre_of(under)[deep]
        point = ray.meets(deep, row - self._offset[deep]) if abs(ray.way[deep]) > h.OBLIQUE else None
        place = {across: (point or hit.point)[across] + self._offset[across], deep: row}
        return Aim(place[0], place[1], hit.point[2])

    def _just_above(self, ray: Ray, others: Pieces) -> Aim | None:
        """Over a piece, if the pointer would be on the held one once it stood there, or is above the whole ring."""
        if ray.way[2] < -h.FROM_ABOVE:
            return None
        floor = self._at(ray.meets(2, self._grip_mm))
        aloft = floor is None or not arena.in_ring(floor.x, floor.y)
        reach_mm = self._grip_mm + h.GRIP_SLACK_MM
        for point, piece in self._under(ray, others, self._offset):
            if centre_of(piece)[2] < point[2] and (aloft or point[2] < _extent(piece)[1][2] + reach_mm):
                return self._at(point)
        return None

    def _on_the_floor(self, ray: Ray, others: Pieces) -> Aim | None:
        (across, deep) = self._axes(ray)
        offset = self._offset
        # The pointer starts at the grip, so that the piece does not jump, and slips to its feet as it travels.
        feet_mm = self._grip_mm * max(0.0, 1 - self._travelled_mm / h.SLIP_MM)
        if ray.way[2] < -h.FROM_ABOVE:
            aim = self._at(ray.meets(2, feet_mm))
            rows = self._rows(aim.x, others, 0, 1) if aim else []
            return aim and Aim(aim.x, next((row for row in rows if abs(row - aim.y) < h.SAME_ROW_MM), aim.y))
        nearest = _reach(ray, 2, self._grip_mm + h.GRIP_SLACK_MM)
        furthest = _reach(ray, 2, feet_mm - h.FEET_SLACK_MM)
        line = _reach(ray, deep, (self._line if deep else 0.0) - offset[deep])
        if line == math.inf:
            return self._at(ray.meets(2, feet_mm))
        for row in self._rows(ray.at(line)[across], others, across, deep):
            if nearest <= (reach := _reach(ray, deep, row - offset[deep])) <= furthest and reach < math.inf:
                return self._at(ray.at(reach))
        if furthest < line:
            return self._at(ray.meets(2, feet_mm))
        back = self._back_mm(ray.at(line)[across] + offset[across], across, deep)
        back = _reach(ray, deep, math.copysign(back, ray.way[deep]) - offset[deep])
        return self._at(ray.at(min(_reach(ray, 2, self._grip_mm), max(line, back))))

    def _rows(self, here: float, others: Pieces, across: int, deep: int) -> list[float]:
        """The rows that a piece `here` may join, the likeliest first: its own, its neighbours', and the line."""
        centres = [centre for centre in map(centre_of, others.values()) if arena.in_ring(*centre[:2])]
        centres.sort(key=lambda centre: abs(centre[across] - here))
        near = [centre[deep] for centre in centres if abs(centre[across] - here) < h.NEIGHBOUR_MM]
        own = [self._start[deep]] if self._from_the_act else []
        return [*own, *near, self._line if deep else 0.0]

    def _back_mm(self, here: float, across: int, deep: int) -> float:
        """How far back a piece goes for a pointer that is above the ring: no further than it would stand inside."""
        share = (abs(here) + self._half_width) / arena.RING_HALF_MM[across]
        if abs(here) - self._half_width > arena.RING_HALF_MM[across] + arena.BORDER_MM:
            return h.WINGS_BACK_MM
        return max(0.0, arena.RING_HALF_MM[deep] * math.sqrt(max(0.0, 1 - share**2)) - h.ONE_PLANE_MM / 2)

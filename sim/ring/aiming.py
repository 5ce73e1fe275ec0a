"""From where the pointer is to where the held piece should go."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from tada.models.geometry.pose import Vec
from tada.models.geometry.ray import Ray
from tada.sim.ring import constants as h
from tada.sim.ring.picking import Hit, pick
from tada.sim.state import arena
from tada.sim.state.commands import Aim
from tada.sim.state.layout import Placed


def _centre(piece: Placed) -> Vec:
    return piece.pose.point(piece.kind.centre_of_mass_mm)


def _in_the_wings(x: float, y: float, half_width: float) -> bool:
    across, deep = (half + arena.BORDER_MM for half in arena.RING_HALF_MM)
    return math.hypot(x / (across + half_width), y / (deep + 7)) > 1


class Aiming:
    """Flat pieces stack in one plane, so a piece is carried in the plane of whatever it is over, or else the act's.

    Beyond the border, and with `free_mm` set, it follows the pointer over the floor.
    """

    def __init__(self, piece: Placed, grabbed_at: Vec) -> None:
        centre = _centre(piece)
        self._offset = (centre[0] - grabbed_at[0], centre[1] - grabbed_at[1])
        self._half_width = piece.kind.shape.size[0] / 2
        in_the_act = arena.in_ring(*centre[:2]) and (
            piece.kind.may_lie or not piece.kind.stance.is_lying(piece.pose.turn)
        )
        self._plane_y = centre[1] if in_the_act and abs(centre[1]) > 3 else 0.0
        self._start = centre
        # How high the pointer is on the piece, when that stands on the floor.
        self._low_mm = grabbed_at[2] if grabbed_at[2] < 34 else 12.0
        self.free_mm: float | None = None  # the height of the level plane in which the pointer moves it in depth
        self.aim = Aim(centre[0], centre[1], grabbed_at[2])

    def set_depth(self, on: bool, ray: Ray | None) -> None:
        """Start or stop moving in depth, from where the piece is. `ray` is None if the pointer is on a button."""
        if on:
            point = ray.meets(1, self.aim.y - self._offset[1]) if ray else None
            usable = ray is not None and point is not None and -h.FROM_ABOVE < ray.way[2] < -0.08
            self.free_mm = max(point[2], 0.0) if usable and point else self._low_mm
        elif self.free_mm is not None:
            self.free_mm, self._plane_y = None, self.aim.y

    def follow(self, ray: Ray, others: Mapping[str, Placed]) -> Aim:
        hit = pick(ray, others)
        if hit and self._is_on_top(hit, others[hit.name]):
            self._offset = (0.0, self._offset[1])
        dx, dy = self._offset
        level = ray.meets(2, self._low_mm if self.free_mm is None else self.free_mm)
        from_above = ray.way[2] < -h.FROM_ABOVE
        if self.free_mm is not None and hit:
            deep = np.ptp(others[hit.name].pose.points(others[hit.name].kind.shape.corners)[:, 1]) > h.ONE_PLANE_MM
            self.aim = Aim(hit.point[0] + dx, hit.point[1] if deep else _centre(others[hit.name])[1], hit.point[2])
        elif self.free_mm is not None:
            if level:
                self.aim = Aim(level[0] + dx, level[1] + dy, level[2])
        elif abs(ray.way[0]) > abs(ray.way[1]) * 1.5 and not from_above:  # from the side, it is depth that can be seen
            x = _centre(others[hit.name])[0] if hit else self._start[0] if arena.in_ring(*self._start[:2]) else 0.0
            if point := ray.meets(0, x - dx):
                self.aim = Aim(x, point[1] + dy, hit.point[2] if hit else point[2])
        elif hit:
            y = _centre(others[hit.name])[1]
            point = ray.meets(1, y - dy) if abs(ray.way[1]) > h.OBLIQUE else None
            self.aim = Aim((point or hit.point)[0] + dx, y, hit.point[2])
        else:
            self.aim = self._over_nothing(ray, level, others, from_above)
        return self.aim

    def _is_on_top(self, hit: Hit, under: Placed) -> bool:
        """Whether the pointer has come from elsewhere to the top of a piece, and so means "just here".

        Until then the piece keeps the offset by which it was grabbed, so that it can be nudged where it stands.
        """
        top = under.pose.points(under.kind.shape.corners)[:, 2].max()
        travelled = math.dist((hit.point[0] + self._offset[0], hit.point[1]), self._start[:2])
        return bool(travelled > h.NUDGE_MM and hit.point[2] > min(top - 8, _centre(under)[2] + 3))

    def _over_nothing(self, ray: Ray, level: Vec | None, others: Mapping[str, Placed], from_above: bool) -> Aim:
        dx, dy = self._offset
        for piece in () if from_above else sorted(others.values(), key=lambda piece: -_centre(piece)[2]):
            x, y, z = _centre(piece)
            point = ray.meets(1, y - dy) if arena.in_ring(x, y) else None
            if point and point[2] > z and abs(point[0] + dx - x) < piece.kind.shape.size[0] / 2 + self._half_width:
                return Aim(point[0] + dx, y, point[2])
        point = level if from_above else ray.meets(1, self._plane_y - dy)
        if point is None:
            return self.aim
        beside = _in_the_wings(point[0] + dx, 0, self._half_width)
        if level and (beside or from_above or point[2] < self._low_mm):
            x, y = level[0] + dx, level[1] + dy
            if _in_the_wings(x, y, self._half_width) and (y < h.WINGS_BACK_MM or from_above):
                return Aim(x, y, 0.0)
            if point[2] < self._low_mm:
                return Aim(x, self._plane_y, 0.0)
        if beside and (back := ray.meets(1, h.WINGS_BACK_MM - dy)):
            return Aim(back[0] + dx, h.WINGS_BACK_MM, back[2])
        return Aim(point[0] + dx, self._plane_y, point[2])

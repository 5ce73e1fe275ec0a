"""The engine's contact points after a step, gathered for each pair that touches, and the pieces' motion then."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from tada.models.geometry.pose import Quat, Vec
from tada.sim.physics.constants import MM_PER_UNIT
from tada.sim.state.layout import STILL
from tada.sim.state.reading import Contact

EnginePoint = Any  # a tuple, as `getContactPoints` gives it


class BodyState(NamedTuple):
    centre: Vec  # of mass, in mm
    turn: Quat  # of its principal frame
    velocity: Vec  # in mm/s
    spin: Vec  # in rad/s

    def velocity_at(self, point: Vec) -> Vec:
        """Of the point of the piece that is at this place."""
        x, y, z = (point[0] - self.centre[0], point[1] - self.centre[1], point[2] - self.centre[2])
        p, q, r = self.spin
        u, v, w = self.velocity
        return (u + q * z - r * y, v + r * x - p * z, w + p * y - q * x)


@dataclass
class ContactPair:
    """Forces are in g·mm/s²."""

    first: str | None  # None is the floor
    second: str | None
    points: list[EnginePoint]

    @property
    def names(self) -> list[str]:
        return [name for name in (self.first, self.second) if name is not None]

    @cached_property
    def load(self) -> float:
        return float(sum([point[9] for point in self.points])) * MM_PER_UNIT

    @property
    def depth_mm(self) -> float:
        return -float(min([point[8] for point in self.points])) * MM_PER_UNIT

    @cached_property
    def main(self) -> tuple[Vec, Vec]:
        """The point that bears most, and its normal, which is the way in which `first` is pushed."""
        point = max(self.points, key=lambda point: (point[9], -point[8]))
        x, y, z = point[6]
        return (x * MM_PER_UNIT, y * MM_PER_UNIT, z * MM_PER_UNIT), point[7]

    def places(self) -> list[Vec]:
        return [(x * MM_PER_UNIT, y * MM_PER_UNIT, z * MM_PER_UNIT) for x, y, z in (p[6] for p in self.points)]

    def loaded_normals(self) -> list[Vec]:
        return [point[7] for point in self.points if point[9] > 0]

    def excess_friction(self, friction: float) -> list[float]:
        """For each point, |f_t| - μ f_n: how far its force lies outside Coulomb's cone."""
        return [(math.hypot(point[10], point[12]) - friction * point[9]) * MM_PER_UNIT for point in self.points]

    def relative_spin(self, states: Mapping[str | None, BodyState]) -> Vec:
        x, y, z = states[self.first].spin if self.first in states else STILL
        u, v, w = states[self.second].spin if self.second in states else STILL
        return (x - u, y - v, z - w)

    def relative_velocity(self, states: Mapping[str | None, BodyState], point: Vec) -> Vec:
        x, y, z = states[self.first].velocity_at(point) if self.first in states else STILL
        u, v, w = states[self.second].velocity_at(point) if self.second in states else STILL
        return (x - u, y - v, z - w)


def contact_pairs(points: Iterable[EnginePoint], names: Mapping[int, str]) -> list[ContactPair]:
    found: dict[tuple[int, int], list[EnginePoint]] = {}
    for point in points:
        found.setdefault(point[1:3], []).append(point)
    return [ContactPair(names.get(first), names.get(second), theirs) for (first, second), theirs in found.items()]


def loaded_contacts(points: Iterable[EnginePoint], names: Mapping[int, str]) -> list[Contact]:
    """Once for each piece in them. Bullet also lists unloaded ones, across air."""
    found = []
    for _, a, b, _, _, _, at, n, _, push, f1, d1, f2, d2 in points:
        if push > 0:
            point = (at[0] * MM_PER_UNIT, at[1] * MM_PER_UNIT, at[2] * MM_PER_UNIT)
            x, y, z = ((push * n[i] + f1 * d1[i] + f2 * d2[i]) * MM_PER_UNIT for i in range(3))
            if a in names:
                found.append(Contact(names[a], names.get(b), point, n, (x, y, z)))
            if b in names:
                found.append(Contact(names[b], names.get(a), point, (-n[0], -n[1], -n[2]), (-x, -y, -z)))
    return found


def across(vector: Vec, normal: Vec) -> float:
    """The length of the part of a vector that is square to a unit `normal`."""
    x, y, z = vector
    along = x * normal[0] + y * normal[1] + z * normal[2]
    return math.sqrt(max(0.0, x * x + y * y + z * z - along * along))

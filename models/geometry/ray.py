"""A half-line, such as from the eye through the pointer."""

from __future__ import annotations

from typing import NamedTuple

from tada.models.base.json_objects import json_object
from tada.models.geometry.pose import Vec


@json_object
class Ray(NamedTuple):
    origin: Vec
    way: Vec

    def at(self, distance: float) -> Vec:
        (x, y, z), (dx, dy, dz) = self
        return (x + dx * distance, y + dy * distance, z + dz * distance)

    def meets(self, axis: int, value: float) -> Vec | None:
        """Where it crosses the plane on which a coordinate has this value, if that is ahead of it."""
        ahead = (value - self.origin[axis]) / self.way[axis] if abs(self.way[axis]) > 1e-6 else -1.0
        return self.at(ahead) if ahead > 0 else None

"""Which pieces of a ring are backstage at this moment, though some of them may be moving."""

from __future__ import annotations

import math
from collections.abc import Mapping

from tada.models.geometry.pose import Pose
from tada.models.pieces.kind import Kind
from tada.sim.circus.scoring.structure import Structure
from tada.sim.state.arena import BORDER_MM, RING_HALF_MM

_UNMOVED_MM = 1.0
_NEAR_THE_FLOOR_MM = 45.0


def waiting_backstage(
    kinds: Mapping[str, Kind], poses: Mapping[str, Pose], held: str | None, judged: Structure
) -> tuple[str, ...]:
    """The rules decide for a piece that is still where it was `judged`. Any other goes by where its centre is."""

    def is_waiting(name: str, pose: Pose) -> bool:
        read = judged.pieces.get(name)
        if read and math.dist(read.pose.at, pose.at) < _UNMOVED_MM:
            return name in judged.backstage
        x, y, z = pose.point(kinds[name].centre_of_mass_mm)
        across, deep = (half + BORDER_MM for half in RING_HALF_MM)
        return math.hypot(x / across, y / deep) > 1 and z < _NEAR_THE_FLOOR_MM

    return tuple(sorted(name for name, pose in poses.items() if name != held and is_waiting(name, pose)))


def is_empty(poses: Mapping[str, Pose], held: str | None, backstage: tuple[str, ...]) -> bool:
    """Whether no piece has been set down in the ring."""
    return all(name == held or name in backstage for name in poses)

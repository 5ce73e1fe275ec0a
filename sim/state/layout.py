"""Pieces at exact poses: what is judged, and what a ring starts from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tada.models.geometry.pose import Pose, Vec, from_degrees, inverse, rotate
from tada.models.pieces.kind import FRICTION, Kind

GRAVITY_MM_S2 = 9810.0


@dataclass(frozen=True)
class Placed:
    kind: Kind
    pose: Pose
    fixed: bool = False  # scenery: it never moves, and may hang in the air


@dataclass(frozen=True)
class Surroundings:
    floor_friction: float = FRICTION
    gravity_mm_s2: float = GRAVITY_MM_S2


ORDINARY = Surroundings()


@dataclass(frozen=True)
class Layout:
    """Named pieces at exact poses that do not overlap, on a table tilted about x and then y."""

    pieces: Mapping[str, Placed]
    tilt_deg: tuple[float, float] = (0.0, 0.0)
    surroundings: Surroundings = ORDINARY

    def moved_to(self, poses: Mapping[str, Pose]) -> Layout:
        """The pieces that are named in `poses`, at those poses."""
        return replace(
            self, pieces={n: Placed(p.kind, poses[n], p.fixed) for n, p in self.pieces.items() if n in poses}
        )


def down_on(tilt_deg: tuple[float, float]) -> Vec:
    """The way that gravity pulls, seen from a tilted table."""
    return rotate(inverse(from_degrees((*tilt_deg, 0.0))), (0.0, 0.0, -1.0))

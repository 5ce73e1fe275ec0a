"""Pieces at exact poses: what is judged, and what a ring starts from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tada.models.geometry.pose import Pose, Vec, from_degrees, inverse, rotate
from tada.models.pieces.kind import FRICTION, Kind

GRAVITY_MM_S2 = 9810.0
SEATING_MM = 3.0  # a stable piece may seat itself by this much
SETTLE_LIMIT_S = 10.0  # after this an act is judged as it lies
STILL: Vec = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Placed:
    kind: Kind
    pose: Pose
    fixed: bool = False  # scenery: it never moves, and may hang in the air


@dataclass(frozen=True)
class Surroundings:
    floor_friction: float = FRICTION
    gravity_mm_s2: float = GRAVITY_MM_S2
    seating_mm: float = SEATING_MM
    settle_s: float = SETTLE_LIMIT_S  # counted from the end of the last push
    rolling_resistance: float = 1.0  # a factor on the usual one


ORDINARY = Surroundings()


@dataclass(frozen=True)
class Push:
    piece: str
    force_g: Vec  # in grams of weight, in the table's frame
    from_s: float
    for_s: float
    on_mm: Vec | None = None  # in the piece's own frame; by default its centre of mass


@dataclass(frozen=True)
class InitialMotion:
    """What sets pieces going, besides their weight: their speeds at time 0, and pushes."""

    velocities: Mapping[str, tuple[Vec, Vec]] = field(default_factory=dict)  # at time 0, in mm/s and rad/s
    pushes: tuple[Push, ...] = ()

    @property
    def pieces(self) -> set[str]:
        return {*self.velocities, *(push.piece for push in self.pushes)}

    @property
    def ends_s(self) -> float:
        return max((push.from_s + push.for_s for push in self.pushes), default=0.0)


@dataclass(frozen=True)
class Layout:
    """Named pieces at exact poses that do not overlap, on a table tilted about x and then y."""

    pieces: Mapping[str, Placed]
    tilt_deg: tuple[float, float] = (0.0, 0.0)
    surroundings: Surroundings = ORDINARY
    motion: InitialMotion | None = None

    def moved_to(self, poses: Mapping[str, Pose]) -> Layout:
        """The pieces that are named in `poses`, at those poses, and left alone."""
        pieces = {n: Placed(p.kind, poses[n], p.fixed) for n, p in self.pieces.items() if n in poses}
        return replace(self, pieces=pieces, motion=None)


def down_on(tilt_deg: tuple[float, float]) -> Vec:
    """The way that gravity pulls, seen from a tilted table."""
    return rotate(inverse(from_degrees((*tilt_deg, 0.0))), (0.0, 0.0, -1.0))

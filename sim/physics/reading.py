"""What the simulation shows, as plain data: where each piece is, what is on the ground and who carries whom."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tada.models.kind import Kind
from tada.models.pose import Pose, Z, rotate
from tada.sim.physics import constants as k
from tada.sim.physics.world import Contact

Footprint = tuple[tuple[float, float], ...]
_LEAST_RISE = math.sin(math.radians(k.SIDE_TOUCH_DEG))


@dataclass(frozen=True)
class PieceReading:
    """Up is the table's up. A piece that has left the table has its last pose, and touches nothing."""

    kind: str
    role: str | None
    pose: Pose
    top_mm: float = 0.0
    lying: bool = False
    on_end: bool = False  # its longest side is nearer vertical than horizontal
    upside_down: bool = False
    on_ground: bool = False
    footprints: tuple[Footprint, ...] = ()  # the corners of each convex patch that touches the floor
    carries: tuple[str, ...] = ()
    off_table: bool = False


Reading = Mapping[str, PieceReading]


def read_piece(kind: Kind, pose: Pose, *, on_ground: bool = False, carries: Sequence[str] = ()) -> PieceReading:
    """What geometry alone tells of a piece, joined to what its contacts tell."""
    parts = [pose.points(part) for part in kind.shape.parts]
    patches = [part[part[:, 2] < k.FOOTPRINT_MM, :2].tolist() for part in parts]
    return PieceReading(
        kind=kind.name,
        role=kind.role,
        pose=pose,
        top_mm=max(float(part[:, 2].max()) for part in parts),
        lying=kind.stance.is_lying(pose.turn),
        on_end=kind.stance.is_on_end(pose.turn),
        upside_down=rotate(pose.turn, Z)[2] < -math.sqrt(0.5),
        on_ground=on_ground,
        footprints=tuple(tuple((x, y) for x, y in patch) for patch in patches if patch),
        carries=tuple(carries),
    )


def read(kinds: Mapping[str, Kind], poses: Mapping[str, Pose], samples: Sequence[Sequence[Contact]]) -> Reading:
    """Read the pieces in `poses`, with their contact forces averaged over `samples`."""
    lift: dict[tuple[str | None, str], float] = defaultdict(float)  # (by, on), as a share of the weight of `on`
    for sample in samples:
        for contact in sample:
            if contact.on in poses and abs(contact.normal[2]) > _LEAST_RISE:
                weight = kinds[contact.on].mass_g * k.GRAVITY_MM_S2
                lift[contact.by, contact.on] += contact.force[2] / weight / len(samples)
    return {
        name: read_piece(
            kinds[name],
            pose,
            on_ground=lift.get((None, name), 0.0) >= k.GROUND_SHARE,
            carries=[other for other in poses if lift.get((name, other), 0.0) >= k.CARRY_SHARE],
        )
        for name, pose in poses.items()
    }

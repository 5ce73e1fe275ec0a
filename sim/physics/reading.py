"""Making a reading from poses and contact forces."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from tada.models.geometry.pose import Pose, Z, rotate
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.state.reading import Contact, PieceReading, Reading

_LEAST_RISE = math.sin(math.radians(k.SIDE_TOUCH_DEG))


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

"""Making a reading from poses and contact forces."""

from __future__ import annotations

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tada.models.geometry.pose import Pose, Z, rotate
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics.solids import parts_of
from tada.sim.state.layout import Layout
from tada.sim.state.reading import Contact, PieceReading, Reading


def read_piece(kind: Kind, pose: Pose, *, on_ground: bool = False, carries: Sequence[str] = ()) -> PieceReading:
    """What geometry alone tells of a piece, joined to what its contacts tell."""
    parts = parts_of(kind.shape)
    points = pose.points(parts.points)
    patches: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for index in np.flatnonzero(points[:, 2] < k.FOOTPRINT_MM).tolist():
        patches[bisect(parts.starts, index)].append((float(points[index, 0]), float(points[index, 1])))
    return PieceReading(
        kind=kind.name,
        role=kind.role,
        pose=pose,
        top_mm=float(points[:, 2].max()),
        lying=kind.stance.is_lying(pose.turn),
        on_end=kind.stance.is_on_end(pose.turn),
        upside_down=rotate(pose.turn, Z)[2] < -math.sqrt(0.5),
        on_ground=on_ground,
        footprints=tuple(map(tuple, patches.values())),
        carries=tuple(carries),
    )


def read(layout: Layout, samples: Sequence[Sequence[Contact]]) -> Reading:
    """Read the pieces, with their contact forces averaged over `samples`."""
    pieces = layout.pieces
    lift: dict[tuple[str | None, str], float] = defaultdict(float)  # (by, on), as a share of the weight of `on`
    for sample in samples:
        for contact in sample:
            if contact.on in pieces and abs(contact.normal[2]) > k.LEAST_RISE:
                weight = pieces[contact.on].kind.mass_g * layout.surroundings.gravity_mm_s2
                lift[contact.by, contact.on] += contact.force[2] / weight / len(samples)
    return {
        name: read_piece(
            piece.kind,
            piece.pose,
            on_ground=lift.get((None, name), 0.0) >= k.GROUND_SHARE,
            carries=[other for other in pieces if lift.get((name, other), 0.0) >= k.CARRY_SHARE],
        )
        for name, piece in pieces.items()
    }

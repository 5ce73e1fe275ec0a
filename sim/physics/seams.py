"""Where a piece's convex parts meet each other. Those faces and edges are not its surface."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tada.models.geometry.pose import Array
from tada.sim.physics.convex_part import ConvexPart
from tada.sim.physics.tolerances import PROBE_MM, PROBED_SHARES

_SHARES = np.array(PROBED_SHARES)[:, None]


class Seams(NamedTuple):
    """Of one part."""

    hidden: list[int]  # the faces that are wholly inside the piece
    edges: frozenset[tuple[int, int]]  # of the other faces, by their corners: those past which the wood goes on
    corners: frozenset[int]  # of those edges


NO_SEAMS = Seams([], frozenset(), frozenset())


def seams_of(part: ConvexPart, neighbours: Sequence[ConvexPart]) -> Seams:
    """They are found by probing for a neighbour's wood just over each face, and just past each of its edges."""
    sides = [(number, *edge) for number, face in enumerate(part.faces) for edge in pairwise([face[-1], *face])]
    numbers, starts, ends = np.array(sides).T
    start = part.corners[starts, None]
    along = part.corners[ends, None] - start
    normal = part.walls[numbers, None, :3]
    middle = np.array([part.corners[face].mean(axis=0) for face in part.faces])[numbers, None]
    outward = np.cross(along, normal) / (np.linalg.norm(along, axis=2, keepdims=True) + 1e-12)
    is_covered = _are_inside(start + _SHARES * (middle - start) + PROBE_MM * normal, neighbours)
    goes_on = _are_inside(start + _SHARES * along + PROBE_MM * (outward - normal / 10), neighbours)
    bare = set(numbers[~is_covered].tolist())
    edges = frozenset((a, b) for (number, a, b), on in zip(sides, goes_on, strict=True) if on and number in bare)
    return Seams([number for number in range(len(part.faces)) if number not in bare], edges, frozenset(chain(*edges)))


def _are_inside(probes: Array, parts: Sequence[ConvexPart]) -> NDArray[np.bool_]:
    """For each row of probes, whether every one is inside some part."""
    inside = np.zeros(probes.shape[:2], dtype=bool)
    for part in parts:
        if len(part.walls):
            inside |= (probes @ part.walls[:, :3].T + part.walls[:, 3]).max(axis=2) < 0
    return np.asarray(inside.all(axis=1))

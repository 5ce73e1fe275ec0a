"""Proving by statics that a layout stands or falls, so that it need not be simulated.

Only level faces that lie on each other on a level table are reasoned about. Rigid pieces that can balance on those
with room to spare are stable, and not merely in equilibrium: any motion lifts weight or works against friction.
Whatever leans, rolls, is wedged or is too close to call is left to the simulation.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.optimize import nnls

from tada.models.geometry.pose import Array, Pose, about, compose, rotate, vec
from tada.sim.physics import constants as k
from tada.sim.physics.reading import read_piece
from tada.sim.physics.solids import Solid, apart, near_parts, near_pieces, parts_apart
from tada.sim.state.layout import Layout
from tada.sim.state.reading import Reading

FLOOR = -1
_BALANCED = 1e-7  # of a piece's weight: the force that may be left over
_SWING_SAMPLES = 4
_TABLE = np.array([[-1e3, -1e3], [1e3, -1e3], [1e3, 1e3], [-1e3, 1e3]])


class Joint(NamedTuple):
    """One piece resting on another, or on the `FLOOR`, at one level."""

    lower: int
    upper: int
    level_mm: float


Group = frozenset[int]
Regions = NDArray[np.object_]  # of shapely geometries
Patches = Mapping[Joint, Array]  # the x and y of the corners of the places where the two touch


@dataclass(frozen=True)
class Proof:
    faller: str | None  # the piece that swings furthest, if the layout falls

    @property
    def stands(self) -> bool:
        return self.faller is None


class Statics:
    def __init__(self, layout: Layout) -> None:
        self.names = list(layout.pieces)
        kinds = [piece.kind for piece in layout.pieces.values()]
        self._applies = bool(kinds) and not any(layout.tilt_deg)
        self._applies &= all(kind.friction >= k.PROOF_LEAST_FRICTION for kind in kinds)
        self.solids = [Solid(piece.kind, piece.pose) for piece in layout.pieces.values()] if self._applies else []
        self._masses = [kind.mass_g for kind in kinds]
        self._near = [(i, j) for i, j in near_pieces(self.solids, self.solids, k.PROOF_CLEAR_MM) if i != j]
        self._joints, self._shared = self._shared_faces()
        self.patches = self._corners(self._shared)
        self._above: list[set[int]] = [set() for _ in self.solids]
        self._beneath: list[list[Joint]] = [[] for _ in self.solids]
        for joint in self.patches:
            self._beneath[joint.upper].append(joint)
            if joint.lower != FLOOR:
                self._above[joint.lower].add(joint.upper)
        self._stacks = list(self._connected())

    def proof(self) -> Proof | None:
        """What must happen, or `None` if only a simulation can tell."""
        if not self._applies or not all(self._beneath) or max(map(len, self._stacks)) > k.PROOF_MOST_PIECES:
            return None
        height = max(float(solid.high[:, 2].max()) for solid in self.solids)
        margin = k.PROOF_MARGIN_MM * max(1.0, height / k.PROOF_HEIGHT_MM) ** 2
        inner = self._corners(shapely.buffer(self._shared, -margin, join_style="mitre"))
        doubtful = [stack for stack in self._stacks if not self._balances(stack, inner)]
        if doubtful:
            return self._fall(doubtful)
        loads = (sum(self._masses[i] for i in self._borne(base)) / mass for base, mass in enumerate(self._masses))
        return Proof(None) if max(loads) <= k.PROOF_MOST_LOAD else None

    def reading(self) -> Reading | None:
        """Of a layout that is proven to stand, if every way of sharing its loads gives the same reading."""
        links = {joint[:2] for joint in self.patches}
        strangers = [(i, j) for i, j in self._near if i < j and (i, j) not in links and (j, i) not in links]
        hovering = [s for i, s in enumerate(self.solids) if (FLOOR, i) not in links and s.bottom < k.PROOF_CLEAR_MM]
        if hovering or not all(apart(self.solids[i], self.solids[j], k.PROOF_CLEAR_MM) for i, j in strangers):
            return None
        for stack in self._stacks:
            shared = [joint for i in stack if len(self._beneath[i]) > 1 for joint in self._beneath[i]]
            if any(self._balances(stack, self.patches, sparing=joint) for joint in shared):
                return None
        return {
            name: read_piece(
                solid.kind,
                solid.pose,
                on_ground=(FLOOR, i) in links,
                carries=[self.names[upper] for upper in sorted(self._above[i])],
            )
            for i, (name, solid) in enumerate(zip(self.names, self.solids, strict=True))
        }

    def _shared_faces(self) -> tuple[list[Joint], Regions]:
        """For each pair of parts that lie on each other, their joint and what they have in common, seen from above."""
        joints: list[Joint] = []
        soles, tops = [], []
        for upper, solid in enumerate(self.solids):
            for part in np.flatnonzero(abs(solid.low[:, 2]) < k.LEVEL_MM).tolist():
                joints.append(Joint(FLOOR, upper, 0.0))
                soles.append(_face(solid.part(part), solid.low[part, 2]))
                tops.append(_TABLE)
        for lower, upper in self._near:
            a, b = self.solids[lower], self.solids[upper]
            levels: list[float] = []
            for i, j in np.argwhere(abs(a.high[:, None, 2] - b.low[:, 2]) < k.LEVEL_MM).tolist():
                levels.append(float(a.high[i, 2]))
                joints.append(Joint(lower, upper, next(z for z in levels if abs(z - levels[-1]) < k.LEVEL_MM)))
                soles.append(_face(b.part(j), b.low[j, 2]))
                tops.append(_face(a.part(i), a.high[i, 2]))
        if not joints:
            return [], np.zeros(0, dtype=object)
        owners = np.repeat(np.arange(2 * len(joints)), [len(face) for face in soles + tops])
        faces = np.asarray(shapely.convex_hull(shapely.multipoints(np.concatenate(soles + tops), indices=owners)))
        return joints, np.asarray(shapely.intersection(faces[: len(joints)], faces[len(joints) :]))

    def _corners(self, shared: Regions) -> Patches:
        points, owners = shapely.get_coordinates(shared, return_index=True)
        rows: dict[Joint, list[int]] = {}
        for row, owner in enumerate(owners.tolist()):
            rows.setdefault(self._joints[owner], []).append(row)
        return {joint: points[chosen] for joint, chosen in rows.items()}

    def _borne(self, base: int) -> set[int]:
        """A piece and all that it bears."""
        found = fresh = {base}
        while fresh := {upper for lower in fresh for upper in self._above[lower]} - found:
            found = found | fresh
        return found

    def _connected(self) -> Iterator[list[int]]:
        """The groups of pieces that are joined only through the floor."""
        left = set(range(len(self.solids)))
        while left:
            stack = [min(left)]
            left.remove(stack[0])
            for piece in stack:
                joined = left & {*self._above[piece], *(joint.lower for joint in self._beneath[piece])}
                stack += sorted(joined)
                left -= joined
            yield stack

    def _balances(
        self, stack: Collection[int], patches: Patches, *, sparing: Joint | None = None, steadied: Collection[int] = ()
    ) -> bool:
        """Whether upward forces at the patches' corners can hold each piece.

        The `sparing` joint may take only a little of its piece's weight. `steadied` pieces are taken not to turn.
        """
        rows = {piece: 3 * number for number, piece in enumerate(stack)}
        joints = [joint for piece in stack for joint in self._beneath[piece] if joint in patches]
        # Each column is one corner's force, in weights of the upper piece. The last row and column are for `sparing`.
        effects = np.zeros((3 * len(rows) + 1, sum(len(patches[joint]) for joint in joints) + 1))
        start = 0
        for joint in joints:
            corners = patches[joint]
            columns = slice(start, start := start + len(corners))
            for piece, sign in ((joint.upper, 1), (joint.lower, -1)):
                if piece != FLOOR:
                    share, row = sign * self._masses[joint.upper] / self._masses[piece], rows[piece]
                    effects[row, columns] = share
                    effects[row + 1 : row + 3, columns] = (corners - self.solids[piece].centre[:2]).T * (share / 10)
            if sparing and joint[:2] == sparing[:2]:
                effects[-1, columns] = 1
        effects[-1, -1] = 1
        for piece in rows.keys() & steadied:
            effects[rows[piece] + 1 : rows[piece] + 3] = 0
        loads = np.array([1.0, 0.0, 0.0] * len(rows) + [2 * k.CARRY_SHARE])
        try:
            forces = nnls(effects, loads)[0]
        except RuntimeError:  # it ran out of iterations, so the cautious answer is given
            return sparing is not None
        return bool(abs(effects @ forces - loads).max() < _BALANCED)

    def _fall(self, stacks: list[list[int]]) -> Proof | None:
        """A fall is certain if every group that overhangs its support swings clear, and all else is sound."""
        swings: list[tuple[float, int]] = []
        tipping: set[int] = set()
        for group in dict.fromkeys(self._group(base) for stack in stacks for base in stack):
            joints = self._footing(group)
            if not (hinge := self._hinge(group, joints)):
                continue
            if not (swing := self._swing(group, joints, *hinge)):
                return None
            swings.append(swing)
            tipping |= {joint.upper for joint in joints}
        if swings and all(self._balances(stack, self.patches, steadied=tipping) for stack in stacks):
            return Proof(self.names[max(swings)[1]])
        return None

    def _footing(self, group: Group) -> list[Joint]:
        return [joint for piece in sorted(group) for joint in self._beneath[piece] if joint.lower not in group]

    def _group(self, base: int) -> Group:
        """A piece, all that it bears, and whatever else holds those up from its own level."""
        group, level = frozenset(self._borne(base)), min(joint.level_mm for joint in self._beneath[base])
        while props := [joint.lower for joint in self._footing(group) if joint.level_mm > level + k.LEVEL_MM]:
            group = group.union(*map(self._borne, props))
        return group

    def _hinge(self, group: Group, joints: list[Joint]) -> tuple[Array, Array] | None:
        """The point that a group tips about, and the level step from there to beneath its centre of mass."""
        levels = [joint.level_mm for joint in joints]
        if not joints or max(levels) - min(levels) > k.LEVEL_MM:
            return None
        masses = np.array([self._masses[piece] for piece in group])
        centre = masses @ np.array([self.solids[piece].centre[:2] for piece in group]) / masses.sum()
        support = shapely.convex_hull(shapely.multipoints(np.concatenate([self.patches[joint] for joint in joints])))
        edge = shapely.get_coordinates(shapely.shortest_line(support, shapely.points(centre)))[0]
        if math.dist(edge, centre) < k.PROOF_OVERHANG_MM:
            return None
        return np.append(edge, levels[0]), np.append(centre - edge, 0.0)

    def _swing(self, group: Group, joints: list[Joint], hinge: Array, over: Array) -> tuple[float, int] | None:
        """How briskly a group tips and which piece goes furthest, or `None` if something might catch it in time."""
        axis = np.array([-over[1], over[0], 0.0]) / math.hypot(*over)
        reach = {}
        for piece in sorted(group):
            arms = self.solids[piece].points - hinge
            reach[piece] = math.sqrt((np.square(arms).sum(axis=1) - np.square(arms @ axis)).max())
        furthest = max(reach, key=lambda piece: reach[piece])
        if reach[furthest] < 3 * k.PROOF_SWING_MM:  # so small a thing may land on its next face within the seating
            return None
        inside, outside = sorted(group), [piece for piece in range(len(self.solids)) if piece not in group]
        close = near_pieces([self.solids[i] for i in inside], [self.solids[j] for j in outside], k.PROOF_SWING_MM + 1)
        pairs = [(inside[i], outside[j]) for i, j in close]
        pairs += [(piece, FLOOR) for piece in inside if self.solids[piece].bottom < k.PROOF_SWING_MM]
        for sample in range(_SWING_SAMPLES, 0, -1):
            turn = about(vec(axis), math.degrees(k.PROOF_SWING_MM * sample / _SWING_SAMPLES / reach[furthest]))
            moved = {}
            for piece in {piece for piece, _ in pairs}:
                kind, pose = self.solids[piece].kind, self.solids[piece].pose
                moved[piece] = Solid(
                    kind, Pose(vec(hinge + rotate(turn, vec(pose.at - hinge))), compose(turn, pose.turn))
                )
            if not all(self._clears(moved[piece], other, joints[0].level_mm) for piece, other in pairs):
                return None
        return math.hypot(*over) / reach[furthest], furthest

    def _clears(self, solid: Solid, other: int, level_mm: float) -> bool:
        """A tipping piece may touch what is no higher than its hinge, and must keep clear of the rest."""
        if other == FLOOR:
            return solid.bottom > -k.LEVEL_MM
        still = self.solids[other]
        return all(
            parts_apart(
                solid, i, still, j, -k.LEVEL_MM if still.high[j, 2] < level_mm + k.LEVEL_MM else k.PROOF_CLEAR_MM
            )
            for i, j in near_parts(solid, still, k.PROOF_CLEAR_MM)
        )


def _face(part: Array, level_mm: float) -> Array:
    """The x and y of a part's corners at a level."""
    return part[abs(part[:, 2] - level_mm) < k.FLAT_MM, :2]

"""Pieces and their contact points, as the matrices of rigid-body statics.

A motion u has six numbers for each piece: a small shift of its centre of mass, and a small turn about it. The contact
Jacobian J has three rows for each contact point, along its normal and two tangents. So J u is how the points open and
slip, and Jᵀ f is the load that contact forces f put on the pieces. Under a load w they are in equilibrium if

    w + Jᵀ f = 0

Motions are scaled by the square root of the mass matrix, and loads by its inverse. That makes the mass matrix the
identity, and puts light and heavy pieces on one footing. Forces are in grams of weight, and lengths in millimetres.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tada.models.geometry.pose import Array, Vec, vec
from tada.models.pieces.kind import Kind
from tada.sim.physics import tolerances as t
from tada.sim.physics.solids import Solid
from tada.sim.physics.touching import FLOOR, Touch

Mask = NDArray[np.bool_]
Matrix = Array | sparse.bsr_array
_NEXT = np.array([1, 2, 0])
_LAST = np.array([2, 0, 1])


def cross(a: Array, b: Array) -> Array:
    """As `np.cross`, which takes ten times as long to start."""
    product: Array = a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)
    return product


class PointLoad(NamedTuple):
    piece: int
    force_g: Vec  # in the table's frame
    arm_mm: Vec  # from the centre of mass, in the piece's own frame


class Loading(NamedTuple):
    down: Vec  # the pull of gravity, about one long
    pushes: tuple[PointLoad, ...] = ()

    def pushed_harder(self, factor: float) -> Loading:
        pushes = (push._replace(force_g=vec(np.multiply(push.force_g, factor))) for push in self.pushes)
        return Loading(self.down, tuple(pushes))

    def nudged(self, slope: float) -> list[Loading]:
        """The same on a table that leans a very little, each of three ways."""
        ways = ((math.cos(heading), math.sin(heading), 0.0) for heading in np.radians(t.NUDGE_HEADINGS_DEG))
        return [Loading(vec(np.multiply(way, slope) + self.down), self.pushes) for way in ways]


class Assembly:
    def __init__(
        self,
        members: Sequence[int],
        solids: Sequence[Solid],
        touches: Sequence[Touch],
        floor_friction: float,
        root_masses: Array,
    ) -> None:
        """`members` are the indices of the `solids` that can move. Whatever else they touch is the ground.

        `root_masses` has the `inverse_root_masses` of all the solids.
        """
        self.members = members
        self.touches = touches
        self.solids = [solids[member] for member in members]
        self.places: Mapping[int, int] = {member: place for place, member in enumerate(members)}
        ground = len(members)
        rows = []
        for touch in touches:
            below = floor_friction if touch.by == FLOOR else solids[touch.by].kind.friction
            friction = math.sqrt(solids[touch.on].kind.friction * below)
            pair = (self.places.get(touch.on, ground), self.places.get(touch.by, ground), friction)
            rows += [(*pair, gap, x, y, z, *_frame(u, v, w)) for x, y, z, u, v, w, gap in touch.bearing_points]
        table = np.array(rows).reshape(-1, 16)
        # A row for each contact point.
        self.sides = table[:, :2].astype(np.intp)  # the places of the piece that is pushed, and of the one that pushes
        self.frictions = table[:, 2]
        self.gaps = table[:, 3]
        self.points = table[:, 4:7]
        self.frames = table[:, 7:].reshape(-1, 3, 3)  # its normal and two tangents
        # A row for each piece, and a last one for the ground.
        pieces = np.array(
            [*((s.kind.mass_g, s.parts.radius_mm, *s.centre) for s in self.solids), (math.inf, 0, 0, 0, 0)]
        )
        self.masses = pieces[:-1, 0]
        self.radii = pieces[:-1, 1]
        self.centres = pieces[:-1, 2:]
        self.arms = self.points[:, None] - pieces[self.sides, 2:]
        self.lighter: Array = pieces[self.sides, 0].min(axis=1)  # the mass of each point's lighter piece
        self._unscale = root_masses[[*members, -1]]
        self._unscale[:-1, 3:, 3:] = [solid.turn for solid in self.solids] @ self.turn_unscale
        self.stuck_slip_mm = min(t.STUCK_SLIP_MM, t.STILL_MM / 2 / len(members))  # slips add up, from piece to piece
        self.blocks = self._jacobian_blocks()
        is_small = len(members) <= t.MOST_DENSE_PIECES
        self.jacobian: Matrix = self._dense_jacobian() if is_small else self.sparse_matrix(self.blocks)

    def _jacobian_blocks(self) -> Array:
        """3 by 6 of J for each side of each point. A direction d at an arm r has the row (d, cross(r, d))."""
        blocks = np.empty((len(self.gaps), 2, 3, 6))
        blocks[..., :3] = self.frames[:, None]
        blocks[..., 3:] = cross(self.arms[:, :, None], self.frames[:, None])
        blocks[:, 1] *= -1
        scaled: Array = blocks @ self._unscale[self.sides]
        return scaled

    def _dense_jacobian(self) -> Array:
        points = len(self.gaps)
        count = len(self.members)
        spread = np.zeros((points, 3, count + 1, 6))
        spread[np.arange(points)[:, None], :, self.sides] = self.blocks
        return np.ascontiguousarray(spread[:, :, :count]).reshape(3 * points, 6 * count)

    def sparse_matrix(self, blocks: Array) -> sparse.bsr_array:
        """Blocks like J's, put in their places."""
        loose = self.sides < len(self.members)
        starts = np.append(0, loose.sum(axis=1).cumsum())
        return sparse.bsr_array((blocks[loose], self.sides[loose], starts), (3 * len(blocks), 6 * len(self.members)))

    @property
    def touch_starts(self) -> NDArray[np.intp]:
        """The row of each touch's first point, and last the number of points."""
        return np.cumsum([0, *(len(touch.bearing_points) for touch in self.touches)])

    @cached_property
    def stiffness(self) -> float:
        """Of the spring at each contact point, in grams a millimetre."""
        span = float(np.ptp(self.centres) * len(self.radii) / self.radii.sum())
        return float(self.masses.sum()) / t.SPRING_GIVE_MM * max(1.0, span / t.SLENDER) ** 2

    @cached_property
    def springs(self) -> Array:
        """The stiffness of a stuck point along its normal and its two tangents, before its load is known."""
        shear = self.masses.sum() / self.stuck_slip_mm
        return np.array([self.stiffness, shear, shear])

    @property
    def turn_unscale(self) -> Array:
        """For each piece, the 3 by 3 matrix that takes a scaled turn to radians."""
        return self._unscale[:-1, 3:, 3:]

    def load(self, loading: Loading) -> Array:
        """w."""
        load = np.zeros((len(self.members), 6))
        load[:, :3] = np.sqrt(self.masses)[:, None] * loading.down
        for place, force, arm in self.pushes_of(loading):
            load[place] += np.append(force, cross(arm, force)) @ self._unscale[place]
        return load.ravel()

    def pushes_of(self, loading: Loading) -> list[tuple[int, Array, Array]]:
        """The place, the force and the arm of each push on a member, in the table's frame."""
        ours = [(self.places[push.piece], push) for push in loading.pushes if push.piece in self.places]
        return [(place, np.array(push.force_g), self.solids[place].turn @ push.arm_mm) for place, push in ours]

    def moves(self, motion: Array) -> Array:
        """J u, as a row for each contact point: how far it opens, and how far it slips along each tangent."""
        moves: Array = (self.jacobian @ motion).reshape(-1, 3)
        return moves

    def twists(self, motion: Array) -> Array:
        """A row for each piece: its centre's shift in mm, and its turn in radians."""
        rows: Array = (self._unscale[:-1] @ motion.reshape(-1, 6, 1))[:, :, 0]
        return rows

    def momenta(self, motion: Array) -> Array:
        """A row for each piece: its momentum and its angular momentum, with the motion taken as a velocity."""
        rows = np.linalg.solve(self._unscale[:-1].transpose(0, 2, 1), motion.reshape(-1, 6, 1))
        return np.asarray(rows[:, :, 0], dtype=np.float64)

    def scaled(self, momenta: Array) -> Array:
        """The motion that has these momenta."""
        motion: Array = (momenta[:, None] @ self._unscale[:-1]).ravel()
        return motion

    def travels(self, motion: Array) -> Array:
        """About how far a motion takes the furthest point of each piece."""
        lengths = np.sqrt(np.square(self.twists(motion)).reshape(-1, 2, 3).sum(axis=2))
        travels: Array = lengths[:, 0] + lengths[:, 1] * self.radii
        return travels


def _frame(x: float, y: float, z: float) -> tuple[float, ...]:
    """A unit normal, and two unit tangents that are square to each other."""
    sign = math.copysign(1.0, z)
    a = -1 / (sign + z)
    return x, y, z, 1 + sign * x * x * a, sign * x * y * a, -sign * x, x * y * a, sign + y * y * a, -y


def inverse_root_masses(kinds: Sequence[Kind]) -> Array:
    """For each, a 6 by 6 matrix S such that S Sᵀ is the inverse of its mass matrix. Last is the ground's, zero."""
    roots = np.zeros((len(kinds) + 1, 6, 6))
    roots[:-1, [0, 1, 2], [0, 1, 2]] = np.array([kind.mass_g for kind in kinds])[:, None] ** -0.5
    inertias = np.reshape([kind.inertia_g_mm2 for kind in kinds], (-1, 3, 3))
    roots[:-1, 3:, 3:] = np.linalg.cholesky(np.linalg.inv(inertias))
    return roots

"""The forces in a group of touching pieces: those that balance it, or the motion that it starts on if none do.

Forces are not merely searched for, since friction could then hold a wedged piece by a squeeze that nothing supplies.
Each spot is a very stiff spring that only pushes, so every force comes from one small motion of the pieces. Friction
starts as a spring too, which is slackened wherever it asks for more than Coulomb allows.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dposv, dpotrf, dtrtrs
from scipy.optimize import nnls

from tada.models.geometry.pose import Array
from tada.sim.physics import constants as k
from tada.sim.physics.solids import Solid
from tada.sim.physics.touching import Touch

Pull = Sequence[float] | Array  # the way of gravity, about one long
_NEXT = [1, 2, 0]
_LAST = [2, 0, 1]


def cross(a: Array, b: Array) -> Array:
    """As `np.cross`, which takes ten times as long to start."""
    product: Array = a[..., _NEXT] * b[..., _LAST] - a[..., _LAST] * b[..., _NEXT]
    return product


class Group:
    """Pieces that bear on each other, and their spots. A motion is a shift and a turn of each piece, six numbers."""

    def __init__(
        self, members: tuple[int, ...], solids: Sequence[Solid], touches: Sequence[Touch], floor: float
    ) -> None:
        """`members` are the indices of the `solids` that can move, and `floor` is the floor's friction."""
        self.members = members
        self.touches = touches
        self.solids = [solids[member] for member in members]
        count = len(members)
        place = {member: i for i, member in enumerate(members)}
        frictions = [*(solid.kind.friction for solid in solids), floor]
        rows = []
        for on, by, spots, _ in touches:
            pair = (place.get(on, count), place.get(by, count), math.sqrt(frictions[on] * frictions[by]))
            rows += [(*spot, *pair, *_tangents(*spot[3:6])) for spot in spots]
        table = np.array(rows).reshape(-1, 16)
        self.points = table[:, :3]
        self.gaps = table[:, 6]
        self.frictions = table[:, 9]
        self.sides = table[:, 7:9].astype(np.intp)  # the places of `on` and `by`; one past the last is the ground
        self.frames = table[:, [3, 4, 5, 10, 11, 12, 13, 14, 15]].reshape(-1, 3, 3)  # a normal and two tangents
        self.masses = np.array([solid.kind.mass_g for solid in self.solids])
        self.centres = np.array([*(solid.centre for solid in self.solids), (0.0, 0.0, 0.0)])
        self.arms = self.points[:, None] - self.centres[self.sides]
        self.lighter = np.append(self.masses, np.inf)[self.sides].min(axis=1)
        # How far each spot of `on` moves over that of `by`, along each line of its frame, for each number of a motion.
        effects = np.zeros((len(table), count + 1, 3, 6))
        each = np.arange(len(table))
        turning = cross(self.arms[:, :, None], self.frames[:, None])
        effects[each, self.sides[:, 0]] = np.concatenate([self.frames, turning[:, 0]], axis=2)
        effects[each, self.sides[:, 1]] = -np.concatenate([self.frames, turning[:, 1]], axis=2)
        # Motions are scaled so that their squares are energies, which puts light and heavy pieces on one footing.
        self.unscale = np.zeros((count, 6, 6))
        self.unscale[:, [0, 1, 2], [0, 1, 2]] = self.masses[:, None] ** -0.5
        inertia = np.linalg.cholesky(np.linalg.inv([solid.kind.inertia_g_mm2 for solid in self.solids]))
        self.unscale[:, 3:, 3:] = np.array([solid.turn for solid in self.solids]) @ inertia
        scaled = effects[:, :count].transpose(1, 0, 2, 3).reshape(count, -1, 6) @ self.unscale
        self.effects: Array = scaled.transpose(1, 0, 2).reshape(len(table), 3, 6 * count)

    def weights(self, down: Pull) -> Array:
        """The scaled load of a pull of one gravity."""
        return np.outer(np.sqrt(self.masses), (*down, 0.0, 0.0, 0.0)).ravel()

    def twists(self, motion: Array) -> Array:
        """A scaled motion as a row for each piece: its centre's shift in mm, and its turn in radians."""
        rows: Array = (self.unscale @ motion.reshape(-1, 6, 1))[:, :, 0]
        return rows

    @cached_property
    def _radii(self) -> Array:
        return np.array([solid.parts.radius_mm for solid in self.solids])

    def travels(self, motion: Array) -> Array:
        """About how far a motion takes the furthest point of each piece."""
        lengths = np.sqrt(np.square(self.twists(motion)).reshape(-1, 2, 3).sum(axis=2))
        travels: Array = lengths[:, 0] + lengths[:, 1] * self._radii
        return travels


def _tangents(x: float, y: float, z: float) -> tuple[float, ...]:
    sign = math.copysign(1.0, z)
    a = -1 / (sign + z)
    return 1 + sign * x * x * a, sign * x * y * a, -sign * x, x * y * a, sign + y * y * a, -y


@dataclass(frozen=True)
class Loads:
    group: Group
    down: Pull
    forces: Array  # for each spot, in grams of weight along its frame
    motion: Array  # scaled. A piece that nothing holds goes `FREE_FALL_MM`
    travel_mm: float  # of the piece that goes furthest
    lawful: bool  # the forces obey Coulomb's law. If not, the search gave up

    @cached_property
    def loaded(self) -> NDArray[np.bool_]:
        return np.asarray(self.forces[:, 0] > k.UNLOADED * self.group.lighter)

    @property
    def balanced(self) -> bool:
        """Whether the pieces hold still where they are."""
        return self.lawful and self.travel_mm < k.STILL_MM and not self.group.gaps[self.loaded].any()

    @property
    def gathers_speed(self) -> bool:
        """Whether the motion curves downward, as a topple does and a pendulum's swing does not."""
        twists = self.group.twists(self.motion)
        return bool(self.group.masses @ cross(twists[:, 3:], twists[:, :3]) @ self.down > -1e-9)

    @property
    def room(self) -> float:
        """How many times over the motion can be made before a gap closes."""
        gaps = self.group.gaps
        rates = self.group.effects[:, 0] @ self.motion
        closing = gaps * rates < 0
        return max(1.0, float((-gaps[closing] / rates[closing]).min(initial=math.inf)))

    @property
    def vectors(self) -> Array:
        """The force on `on` at each spot, in the table's frame."""
        vectors: Array = (self.forces[:, None] @ self.group.frames)[:, 0]
        return vectors

    @property
    def is_slippery(self) -> bool:
        return not self.group.frictions[self.loaded].all()

    def is_steady(self) -> bool:
        """Whether a balance survives every small push. A spot that bears nothing yet may stop one, as in an arch."""
        if self._is_held():
            return True
        nudged = (loads_of(self.group, pull) for pull in nudges(self.down, k.TOUCH_SLOPE))
        return all(loads.balanced and loads._is_held() for loads in nudged)

    def _is_held(self) -> bool:
        """It is if the loaded spots leave no freedom. Where they leave a hinge, turning on it must lift weight: a hook
        hangs, and a triangle on its point falls."""
        group = self.group
        rough = self.group.frictions[self.loaded] > 0
        effects = group.effects[self.loaded] * np.sqrt(group.lighter[self.loaded])[:, None, None]
        held = np.concatenate([effects[:, 0], *effects[rough, 1:].transpose(1, 0, 2)])
        grip = held.T @ held
        if not dpotrf(grip - k.NO_GRIP * np.eye(len(grip)))[1]:
            return True
        values, modes = np.linalg.eigh(grip)
        modes = modes[:, values < 2 * k.NO_GRIP]
        if abs(effects[~rough, 1:] @ modes).max(initial=0.0) > math.sqrt(k.NO_GRIP):
            return False  # it may glide on a face with no friction, and that is not reasoned about
        pulls = np.stack([self.vectors, -self.vectors], axis=1)
        moments = np.zeros((len(group.solids) + 1, 3, 3))
        np.add.at(moments, group.sides, pulls[..., None] * group.arms[:, :, None])
        righting = np.trace(moments, axis1=1, axis2=2)[:-1, None, None] * np.eye(3) - moments[:-1]
        turns = (group.unscale @ modes.reshape(len(group.solids), 6, -1))[:, 3:]
        stiffness = (turns.transpose(0, 2, 1) @ righting @ turns).sum(axis=0)
        return bool(np.linalg.eigvalsh(stiffness + stiffness.T).min(initial=0.0) > -k.NO_RIGHTING)


def nudges(down: Pull, slope: float) -> list[Array]:
    """Gravity, on a table that leans a very little each way in turn."""
    headings = np.radians(k.NUDGE_HEADINGS_DEG)
    return [np.array([math.cos(heading), math.sin(heading), 0.0]) * slope + down for heading in headings]


class _Springs:
    """A group on spots that are springs."""

    def __init__(self, group: Group, weights: Array) -> None:
        self.group = group
        count = len(group.gaps)
        self.stiffness = group.masses.sum() / k.GIVE_MM
        self._weights = weights
        self._effects = group.effects.reshape(3 * count, -1)
        self._inertia = np.eye(len(weights)) / k.FREE_FALL_MM
        self._pressed = group.gaps <= 0
        self._spare = k.UNLOADED * group.lighter

    def solve(self, sideways: Array) -> tuple[Array, Array, Array]:
        """The pushes, the slips and the motion, if each spot is this stiff against slipping.

        Which spots are pressed is guessed from the last time, and the guess is mended. That nearly always ends.
        """
        gaps = self.group.gaps
        springs = sideways.repeat(3).reshape(-1, 3)
        for _ in range(k.MOST_GUESSES):
            springs[:, 0] = self._pressed * self.stiffness
            weights = self._weights - (springs[:, 0] * gaps) @ self._effects[::3]
            _, motion, failed = dposv((self._effects.T * springs.ravel()) @ self._effects + self._inertia, weights)
            moves = (self._effects @ motion).reshape(-1, 3)
            pushes = (moves[:, 0] + gaps) * -self.stiffness
            wrong = np.where(self._pressed, pushes < 0, pushes > self._spare)
            if not (failed or wrong.any()):
                return pushes * self._pressed, moves[:, 1:], motion
            self._pressed = self._pressed ^ wrong
        return self._search(sideways)

    def _search(self, sideways: Array) -> tuple[Array, Array, Array]:
        """The same by least squares, which is slower and always ends."""
        group = self.group
        root = math.sqrt(self.stiffness)
        rubbing = group.effects[:, 1:].reshape(2 * len(sideways), -1)
        factor = dpotrf((rubbing.T * sideways.repeat(2)) @ rubbing + self._inertia, lower=1)[0]
        spread = dtrtrs(factor, np.column_stack([group.effects[:, 0].T, self._weights]), lower=1)[0]
        system = np.vstack([spread[:, :-1], np.eye(len(sideways)) / root])
        pushes = least_forces(system, -np.concatenate([spread[:, -1], group.gaps * root]))
        motion = dtrtrs(factor, spread[:, :-1] @ pushes + spread[:, -1], lower=1, trans=1)[0]
        self._pressed = pushes > 0
        return pushes, (rubbing @ motion).reshape(-1, 2), motion

    def giving(self, rubs: Array, slips: Array) -> Array:
        """How stiff each spot must be to resist its slip with that much friction."""
        sideways: Array = np.minimum(self.stiffness, rubs / (np.hypot(slips[:, 0], slips[:, 1]) + 1e-30))
        return sideways


def least_forces(effects: Array, wanted: Array) -> Array:
    """The forces, none of which pulls, whose effects come nearest to those wanted."""
    return nnls(effects, wanted, maxiter=k.MOST_PIVOTS * effects.shape[1])[0]


def cone_edges(group: Group, sides: int, headings: Array, size: float) -> Array:
    """For each spot, the edges of a pyramid that stands in for its cone of friction, as forces along its frame.

    One side faces each spot's heading, in radians. The edges lean `size` times as far as the cone does.
    """
    angles = headings[:, None] + (np.arange(sides) + 0.5) * (math.tau / sides)
    lean = group.frictions[:, None] * size
    return np.stack([np.ones_like(angles), lean * np.cos(angles), lean * np.sin(angles)], axis=2)


def _collapse(group: Group, weights: Array, slips: Array, sides: int) -> tuple[Array, Array]:
    """The pushes and the motion if friction did the very most that it could. If the group moves even so, it must."""
    edges = cone_edges(group, sides, np.arctan2(slips[:, 1], slips[:, 0]), 1 / math.cos(math.pi / sides))
    effects = (edges @ group.effects).reshape(-1, len(weights)).T
    # The last row charges each force for the gap that has to close first.
    large = k.GAP_CHARGE * math.sqrt(group.masses.sum())
    charges = group.gaps.repeat(sides) / (k.FREE_FALL_MM * large)
    forces = least_forces(np.vstack([effects, charges]), -np.append(weights, large))
    return forces.reshape(-1, sides).sum(axis=1), (effects @ forces + weights) * k.FREE_FALL_MM


def loads_of(group: Group, down: Pull) -> Loads:
    weights = group.weights(down)
    if not len(group.gaps):
        return Loads(group, down, np.zeros((0, 3)), weights * k.FREE_FALL_MM, k.FREE_FALL_MM, True)
    springs = _Springs(group, weights)
    spare = k.UNLOADED * group.lighter
    sideways = np.where((group.frictions > 0) & (group.gaps == 0), springs.stiffness, 0.0)
    attempts = dict(k.COLLAPSE_SIDES)
    for number in range(k.MOST_FRICTION_ROUNDS):
        pushes, slips, motion = springs.solve(sideways)
        forces = np.column_stack([pushes, -sideways[:, None] * slips])
        travel = float(group.travels(motion).max())
        within = (np.hypot(forces[:, 1], forces[:, 2]) <= group.frictions * pushes + spare).all()
        if within and (travel < k.STILL_MM or not _slide(pushes, slips, travel)):
            return Loads(group, down, forces, motion, travel, True)
        if attempts and (number >= min(attempts) or (travel >= k.STILL_MM and min(attempts) == k.COLLAPSE_SIDES[0][0])):
            most, least = _collapse(group, weights, slips, attempts.pop(min(attempts)))
            if group.travels(least).max() >= k.STILL_MM:
                return _moving(springs, down, most, least)
        aim = 1 - (1 - k.FRICTION_AIM) * k.FRICTION_EASING**number
        sideways = springs.giving(aim * group.frictions * pushes, slips)
    return Loads(group, down, forces, motion, travel, False)


def _slide(pushes: Array, slips: Array, travel_mm: float) -> bool:
    return bool(abs(slips).max(axis=1) @ pushes > k.SLIDING * travel_mm * pushes.sum())


def _moving(springs: _Springs, down: Pull, pushes: Array, motion: Array) -> Loads:
    """A collapse, put right: in it a spot that slides also lifts, as no real one does."""
    group = springs.group
    slips = group.effects[:, 1:] @ motion
    forces = np.outer(pushes, (1, 0, 0))
    if _slide(pushes, slips, group.travels(motion).max()):
        for _ in range(k.SLIDING_ROUNDS):
            sideways = springs.giving(group.frictions * pushes, slips)
            pushes, slips, better = springs.solve(sideways)
            if group.travels(better).max() < k.STILL_MM:
                break
            motion = better
            forces = np.column_stack([pushes, -sideways[:, None] * slips])
    return Loads(group, down, forces, motion, float(group.travels(motion).max()), True)

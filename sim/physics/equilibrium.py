"""The contact forces in an assembly: those that balance it, or else the motion that it starts on.

Newton's method finds a balance in a few steps. Where it does not, the interior-point method solves the same equations.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Assembly, Loading, Mask, cross
from tada.sim.physics.budget import Budget
from tada.sim.physics.interior_point import solve_interior
from tada.sim.physics.springs import solve_springs
from tada.sim.physics.stiffness import is_stable


@dataclass(frozen=True)
class Equilibrium:
    assembly: Assembly
    loading: Loading
    forces: Array  # for each contact point, in grams of weight along its normal and its two tangents
    motion: Array  # scaled. A piece that nothing holds goes `FREE_FALL_MM`

    @cached_property
    def travel_mm(self) -> float:
        """Of the piece that goes furthest."""
        return float(self.assembly.travels(self.motion).max())

    @cached_property
    def loaded(self) -> Mask:
        return np.asarray(self.forces[:, 0] > t.UNLOADED * self.assembly.lighter)

    @cached_property
    def gripping(self) -> Mask:
        """The points that have friction to spare."""
        limits = self.assembly.frictions * self.forces[:, 0]
        return np.asarray(np.hypot(self.forces[:, 1], self.forces[:, 2]) < limits * (1 - 2 * t.FORCE_ERROR))

    @property
    def is_twisted(self) -> bool:
        """Whether a face is held by some of its points while others slip. How well hangs on where it really bears."""
        starts = self.assembly.touch_starts[:-1]
        grips = np.logical_or.reduceat(self.loaded & self.gripping, starts)
        slips = np.logical_or.reduceat(self.loaded & ~self.gripping, starts)
        return bool((grips & slips).any())

    @property
    def balanced(self) -> bool:
        """Whether the pieces hold still where they are."""
        return self.travel_mm < t.STILL_MM and not self.closes_a_gap

    @property
    def closes_a_gap(self) -> bool:
        """Whether a point that is not touching yet, or is pressed in, bears load at the end of the motion."""
        return bool(self.assembly.gaps[self.loaded].any())

    def gathers_speed(self, stride_mm: float) -> bool:
        """Whether most of what drives the motion is left after a stride. A pendulum's swing curves up, and loses it."""
        twists = self.assembly.twists(self.motion)
        curving = self.assembly.masses @ cross(twists[:, 3:], twists[:, :3]) @ self.loading.down
        drive = self.motion @ self.motion / t.FREE_FALL_MM
        return bool(curving * stride_mm / self.travel_mm > -t.LOST_DRIVE * drive)

    @property
    def grazes(self) -> bool:
        """Whether a point that bears nothing slips by more than it opens, so that the motion's curve may close it."""
        moves = self.assembly.moves(self.motion)[~self.loaded]
        slips = np.hypot(moves[:, 1], moves[:, 2])
        return bool(((slips > 2 * moves[:, 0]) & (slips > t.MOVING * self.travel_mm)).any())

    @property
    def room(self) -> float:
        """How many times over the motion can be made before a gap closes."""
        gaps = self.assembly.gaps
        rates = self.assembly.moves(self.motion)[:, 0]
        closing = gaps * rates < 0
        return max(1.0, float((-gaps[closing] / rates[closing]).min(initial=math.inf)))

    @property
    def vectors(self) -> Array:
        """The force at each contact point on its first piece, in the table's frame."""
        vectors: Array = (self.forces[:, None] @ self.assembly.frames)[:, 0]
        return vectors

    @property
    def is_slippery(self) -> bool:
        return not self.assembly.frictions[self.loaded].all()

    def is_stable(self, budget: Budget) -> bool:
        """Whether a balance survives every small push.

        It does if it is held by the points that are loaded and have friction to spare. Failing that, a point that
        bears nothing yet may still stop each push, as in an arch, so small pushes are tried.
        """
        if self._is_held(self.loaded, self.gripping):
            return True
        rough = self.assembly.frictions > 0
        nudged = (equilibrium_of(self.assembly, each, budget) for each in self.loading.nudged(t.TOUCH_SLOPE))
        return all(found and found.balanced and found._is_held(found.loaded, rough) for found in nudged)

    def is_on_edge(self) -> bool:
        """Of a balance that is not stable: whether it would be, if every point that touches could pull a little.

        So is a plank whose centre is just over a table's edge. A triangle on its point is not: it falls either way.
        """
        return self._is_held(self.assembly.gaps == 0, self.assembly.frictions > 0)

    def _is_held(self, pressed: Mask, gripping: Mask) -> bool:
        """A point that does not grip gets a small negative stiffness, so that any free glide counts as unstable."""
        assembly = self.assembly
        springs = np.full((len(pressed), 3), assembly.stiffness)
        springs[~gripping, 1:] = -assembly.lighter[~gripping, None] / t.GLIDE_MM
        springs[~pressed] = 0
        return is_stable(assembly, self.loading, self.forces, springs)


def equilibrium_of(
    assembly: Assembly, loading: Loading, budget: Budget, *, was_moving: bool = False
) -> Equilibrium | None:
    """`None` if neither a balance nor a motion can be found. Newton's method is not tried on what `was_moving`."""
    load = assembly.load(loading)
    may_be_held = len(assembly.gaps) > 0 and not was_moving
    found = solve_springs(assembly, load, budget) if may_be_held else None
    found = found or solve_interior(assembly, load, assembly.gaps, budget)
    return Equilibrium(assembly, loading, *found) if found else None


def slides(assembly: Assembly, normal_forces: Array, motion: Array) -> bool:
    """Whether the points that bear load slip in a motion, rather than only turn and open."""
    slips = np.hypot(*assembly.moves(motion)[:, 1:].T)
    return bool(slips @ normal_forces > t.SLIPPING * (assembly.masses @ assembly.travels(motion)))

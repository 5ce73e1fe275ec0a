"""The equations of `springs.py` by a primal-dual interior-point method, which converges where pieces move far.

Newton's method has to guess which points are open, stuck or slipping, and may go round in circles. Here every point
is a little of each. With s its opening, and p its friction as a share of Coulomb's limit,

    fₙ s = τ m          s = g + b τ + uₙ + fₙ / k
    fₜ = -μ fₙ p        p max(δ, √(|uₜ|² + c² τ²)) = uₜ

where m is the mass of its lighter piece. The length τ rounds off both laws. It also holds pieces apart, which would
squeeze one that has a face on either side. So every point is given a play of b τ, in which that force is only m / b.
Friction is rounded c times as widely as contact, so that what must slide is not held up on the way.

Each iteration is one Newton step in u, fₙ and p together, and then τ shrinks. With p as an unknown of its own, a slip
can turn round in one step. (Chan, Golub and Mulet, 1999, do the same for total variation.)
"""

from __future__ import annotations

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Assembly
from tada.sim.physics.budget import Budget
from tada.sim.physics.stiffness import motion_under

_EYE = np.eye(2)


def solve_interior(
    assembly: Assembly, load: Array, gaps: Array, budget: Budget, least_mm: float = t.SPRING_GIVE_MM
) -> tuple[Array, Array] | None:
    """f and u, or `None` if no attempt converges. Errors are measured against u, or `least_mm` if that is more."""
    if not len(gaps):
        return np.zeros((0, 3)), load * t.FREE_FALL_MM
    attempts = (_iterate(assembly, load, gaps, budget, least_mm, attempt) for attempt in t.INTERIOR_ATTEMPTS)
    return next(filter(None, attempts), None)


def _iterate(
    assembly: Assembly, load: Array, gaps: Array, budget: Budget, least_mm: float, attempt: tuple[float, float, float]
) -> tuple[Array, Array] | None:
    """τ falls by the factor `shrink` after a whole step, and by less after one that was cut short."""
    shrink, widening, play = attempt  # the last two are c and b
    masses = assembly.lighter
    frictions = assembly.frictions
    give = 1 / assembly.stiffness
    to_mm = assembly.masses.repeat(6) ** -0.5
    normal = masses
    opening = np.full(len(gaps), t.FIRST_OPENING_MM)
    grip = slip = np.zeros((len(gaps), 2))
    motion = np.zeros(len(load))
    tangents = np.zeros((len(gaps), 3, 3))
    preloads = np.empty((len(gaps), 3))
    share = 1.0  # of the last step that was taken
    is_feasible = False  # whether the openings are those of the motion, as they are once a whole step has been taken
    for _ in range(t.MOST_INTERIOR_STEPS):
        rounding_mm = float((normal / masses) @ opening) / len(gaps)
        # The step takes fₙ to preload - stiffness uₙ, and p to turning uₜ + lag.
        spread = opening + normal * give
        stiffness = normal / spread
        next_rounding_mm = max(shrink, (1 - share) ** 2) * rounding_mm
        play_mm = min(t.MOST_PLAY_MM, play * next_rounding_mm)
        eased_gaps = gaps + play_mm
        preload = (next_rounding_mm * masses + normal * (opening - eased_gaps)) / spread
        squares = np.square(slip).sum(axis=1, keepdims=True)
        length = np.sqrt(squares + (widening * rounding_mm) ** 2)
        slipping = length > assembly.stuck_slip_mm
        inverse = 1 / np.maximum(length, assembly.stuck_slip_mm)
        turning = (_EYE - grip[:, :, None] * (slip * (slipping * inverse))[:, None]) * inverse[:, None]
        lag = grip * (slipping * squares * inverse**2)

        limits = (frictions * normal)[:, None]
        leaning = grip * -frictions[:, None]
        tangents[:, 0, 0] = stiffness
        tangents[:, 1:, 0] = stiffness[:, None] * leaning
        tangents[:, 1:, 1:] = turning * limits[:, None]
        preloads[:, 0] = preload
        preloads[:, 1:] = preload[:, None] * leaning + limits * (grip - lag)
        step = motion_under(assembly, tangents, load + preloads.ravel() @ assembly.jacobian, budget) - motion

        moves = assembly.moves(motion + step)
        next_normal = preload - stiffness * moves[:, 0]
        next_opening = eased_gaps + moves[:, 0] + next_normal * give
        overshoot = 1 - min((next_normal / normal).min(), (next_opening / opening).min())
        share = t.TO_BOUNDARY / max(t.TO_BOUNDARY, overshoot)
        motion = motion + share * step
        normal = normal + share * (next_normal - normal)
        opening = opening + share * (next_opening - opening)
        slip = slip + share * (moves[:, 1:] - slip)
        grip = grip + share * ((turning @ moves[:, 1:, None])[:, :, 0] + lag - grip)
        grip /= np.maximum(1, np.hypot(grip[:, :1], grip[:, 1:]))
        is_feasible |= share == 1

        size_mm = max(least_mm, abs(motion * to_mm).max())
        is_sharp = rounding_mm < t.LEAST_ROUNDING_MM
        if size_mm > t.BRISK_MM:  # the motion must not be that of taking up the play
            work = max(motion @ motion, least_mm**2 * assembly.masses.sum()) / t.FREE_FALL_MM
            is_sharp = rounding_mm < t.ROUNDING_ERROR * size_mm and play_mm * normal.sum() < t.PLAY_ERROR * work
        if is_sharp and is_feasible and abs(step * to_mm).max() < t.MOTION_ERROR * size_mm:
            normal = np.where(normal / masses > opening / size_mm, normal, 0.0)
            return np.column_stack([normal, grip * -(frictions * normal)[:, None]]), motion
    return None

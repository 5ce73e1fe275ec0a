"""The penalty method: every contact point is a very stiff spring that only pushes, with Coulomb friction.

With k the stiffness, g a point's gap, μ its friction, and (uₙ, uₜ) = J u its opening and its slip,

    fₙ = k max(0, -(g + uₙ))
    fₜ = -μ fₙ uₜ / max(|uₜ|, δ)
    u / H = w + Jᵀ f

The last is one implicit step from rest, in which a free piece falls H. Pieces in balance move only as far as their
springs give, and u / H is then negligible. Otherwise u is the motion that they start on.

δ is how far a stuck point slips, and is much more than a spring gives. So where a load could be borne either by
pressure or by friction, pressure bears it, as it does among real pieces that have slipped a little into place.

Every force comes from the one motion u, so friction never holds a wedged piece by a squeeze that nothing supplies.
Coupled rigid-block analysis guards against that in the same way, by joining kinematics to equilibrium (Kao and others,
2022, as github.com/petrasvestartas/compas_cra describes it).
"""

from __future__ import annotations

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Assembly, Mask
from tada.sim.physics.budget import Budget
from tada.sim.physics.stiffness import motion_under

_EYE = np.eye(3)


def solve_springs(assembly: Assembly, load: Array, budget: Budget) -> tuple[Array, Array] | None:
    """f and u, by a semismooth Newton method. `None` if it does not converge, as it seldom does where pieces move.

    Each step takes every point as open, stuck or slipping, which makes f = -D (g + J u) with a 3 by 3 matrix D.
    In the first, what touches is stuck, except upright faces: those of bricks side by side bear nothing as a rule, and
    would take many steps to agree on that.
    """
    gaps = assembly.gaps
    spare = 2 * t.UNLOADED * assembly.lighter
    spare_mm = spare / (2 * assembly.stiffness)
    upright = abs(assembly.frames[:, 0, 2]) < t.FLAT_SLOPE
    first_clearances = np.where(upright, t.CLEARANCE_MM, spare_mm)
    closed = (gaps <= 0) & ~upright
    tangents = np.where(closed[:, None, None], np.diag(assembly.springs), 0.0)
    tangents[assembly.frictions == 0, 1:] = 0
    moving_steps = 0
    for step in range(t.MOST_NEWTON_STEPS):
        preload = (tangents[:, :, 0] * gaps[:, None]).ravel() @ assembly.jacobian
        motion = motion_under(assembly, tangents, load - preload, budget)
        moves = assembly.moves(motion)
        moving_steps += abs(moves).max() > t.STILL_MM
        moves[:, 0] += gaps
        forces = -(tangents @ moves[:, :, None])[:, :, 0]
        clearances = first_clearances if step < t.EXACT_NEWTON_STEPS else t.CLEARANCE_MM
        closing_mm = np.where(closed, spare_mm, -clearances)
        lawful = _spring_forces(assembly, moves, closing_mm)
        if _agree(assembly, forces, lawful, moves, spare):
            forces[:, 0] = lawful[:, 0]
            return forces, motion
        if moving_steps >= t.MOST_MOVING_STEPS:
            break
        turned_back = (forces[:, 1:] * moves[:, 1:]).sum(axis=1) > 0  # against its friction, so through sticking
        closed = moves[:, 0] <= closing_mm
        tangents = _tangent_stiffness(assembly, lawful[:, 0], np.where(turned_back[:, None], 0.0, moves), closed)
    return None


def _spring_forces(assembly: Assembly, moves: Array, closing_mm: Array) -> Array:
    """f by the springs' law. `moves` is g + J u. A point is open above `closing_mm`."""
    opening = moves[:, 0]
    normal = np.where(opening <= np.minimum(closing_mm, 0), -assembly.stiffness * opening, 0.0)
    slip = np.maximum(np.hypot(moves[:, 1], moves[:, 2]), assembly.stuck_slip_mm)
    forces: Array = moves * (-assembly.frictions * normal / slip)[:, None]
    forces[:, 0] = normal
    return forces


def _agree(assembly: Assembly, forces: Array, lawful: Array, moves: Array, spare: Array) -> bool:
    """Whether a step's forces obey the law. A stuck point's friction need only resist its slip, within its cone."""
    normal = lawful[:, 0]
    error = t.FORCE_ERROR * normal + spare
    wrong = abs(forces - lawful) > error[:, None]
    if wrong[:, 0].any():
        return False
    slip = np.hypot(moves[:, 1], moves[:, 2])
    within = np.hypot(forces[:, 1], forces[:, 2]) <= assembly.frictions * normal + error
    resists = (forces[:, 1:] * moves[:, 1:]).sum(axis=1) <= error * slip
    return bool((within & resists & (slip < 2 * assembly.stuck_slip_mm))[wrong.any(axis=1)].all())


def _tangent_stiffness(assembly: Assembly, normal: Array, moves: Array, closed: Mask) -> Array:
    """D is zero for an open point. For a stuck one, and for one that slips along e, it is

    | k       0      |        |   k               0            |
    | 0   μ fₙ I / δ |        | -k μ e   μ fₙ (I - e eᵀ) / |uₜ| |
    """
    k = assembly.stiffness
    slip = np.hypot(moves[:, 1], moves[:, 2])
    slipping = slip > assembly.stuck_slip_mm
    slip[~slipping] = assembly.stuck_slip_mm
    ways = moves[:, 1:] * (slipping / slip)[:, None]
    shear = np.minimum(k, assembly.frictions * normal / slip)
    tangents = np.zeros((len(ways), 3, 3))
    tangents[:, 0, 0] = k
    tangents[:, 1:, 0] = ways * (-k * assembly.frictions)[:, None]
    tangents[:, 1:, 1:] = (_EYE[1:, 1:] - ways[:, :, None] * ways[:, None]) * shear[:, None, None]
    tangents[~closed] = 0
    return tangents

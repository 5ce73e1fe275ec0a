"""The penalty method: every contact point is a very stiff spring that only pushes, with Coulomb friction.

With stiffnesses k and kₜ, g a point's gap, μ its friction, and (uₙ, uₜ) = J u its opening and its slip,

    fₙ = k max(0, -(g + uₙ))
    fₜ = -uₜ min(kₜ, μ fₙ / |uₜ|)
    u / H = w + Jᵀ f

The last is one implicit step from rest, in which a free piece falls H. Pieces in balance move only as far as their
springs give, and u / H is then negligible. Otherwise u is the motion that they start on.

kₜ is much less than k. So where a load could be borne either by pressure or by friction, pressure bears it, as it
does among real pieces that have slipped a little into place.

Every force comes from the one motion u, so friction never holds a wedged piece by a squeeze that nothing supplies.
Coupled rigid-block analysis guards against that in the same way, by joining kinematics to equilibrium (Kao and others,
2022, as github.com/petrasvestartas/compas_cra describes it).
"""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg.lapack import dgesv, dpotrf
from scipy.sparse.linalg import splu

from tada.models.geometry.pose import Array
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Assembly, Loading, Mask, Matrix
from tada.sim.physics.budget import Budget

_EYE = np.eye(3)


def solve_springs(
    assembly: Assembly, load: Array, budget: Budget, guess: tuple[Array, Array] | None = None
) -> tuple[Array, Array] | None:
    """f and u, by a semismooth Newton method. It usually ends in a few steps; `None` if it does not.

    Each step takes every point as open, stuck or slipping, which makes f = -D (g + J u) with a 3 by 3 matrix D.
    The first takes them from a `guess` at f and u. Without one, what touches is stuck, except upright faces: those of
    bricks side by side bear nothing as a rule, and would take many steps to agree on that.
    """
    k = assembly.stiffness
    gaps = assembly.gaps
    spare = t.UNLOADED * assembly.lighter
    upright = abs(assembly.frames[:, 0, 2]) < t.FLAT_SLOPE
    clearances = np.where(upright, t.CLEARANCE_MM, spare / k)
    if guess is None:
        closed = (gaps <= 0) & ~upright
        tangents = np.where(closed[:, None, None], np.diag(assembly.springs), 0.0)
        tangents[assembly.frictions == 0, 1:] = 0
    else:
        normal = guess[0][:, 0]
        slips = assembly.moves(guess[1])[:, 1:]
        closed = normal > t.FORCE_ERROR * assembly.lighter
        tangents = _tangent_stiffness(assembly, normal, slips, closed, stuck=abs(slips).max(axis=1) < t.CLEARANCE_MM)
    moving_steps = 0
    for step in range(t.MOST_NEWTON_STEPS):
        budget.check()
        preload = (tangents[:, :, 0] * gaps[:, None]).ravel() @ assembly.jacobian
        motion = _solve(_stiffness_matrix(assembly, tangents, 1 / t.FREE_FALL_MM), load - preload)
        moves = assembly.moves(motion)
        moves[:, 0] += gaps
        assumed = -(tangents @ moves[:, :, None])[:, :, 0]

        # The forces that the springs really have, after that motion.
        closed = moves[:, 0] <= np.where(
            closed, spare / k, -clearances if step < t.EXACT_NEWTON_STEPS else -t.CLEARANCE_MM
        )
        normal = np.maximum(-k * moves[:, 0], 0) * closed
        slip = np.hypot(moves[:, 1], moves[:, 2]) + 1e-30
        forces = moves * -np.minimum(assembly.springs[1], assembly.frictions * normal / slip)[:, None]
        forces[:, 0] = normal
        if (abs(forces - assumed).max(axis=1) <= t.FORCE_ERROR * normal + 2 * spare).all():
            return forces, motion

        moving_steps += slip.max() > t.STILL_MM
        if moving_steps >= t.MOST_MOVING_STEPS:
            break
        turned_back = (assumed[:, 1:] * moves[:, 1:]).sum(axis=1) > 0  # against its friction, so through sticking
        tangents = _tangent_stiffness(assembly, normal, moves[:, 1:], closed, stuck=turned_back)
    return None


def _tangent_stiffness(assembly: Assembly, normal: Array, slips: Array, closed: Mask, *, stuck: Mask) -> Array:
    """D is zero for an open point, and diag(k, kₜ, kₜ) for a stuck one. One that slips along e has fₜ = -μ fₙ e, so

    D = |    k                0              |
        | -k μ e   μ fₙ (I - e eᵀ) / |uₜ|    |
    """
    k = assembly.stiffness
    slip = np.hypot(slips[:, 0], slips[:, 1]) + 1e-30
    secant = assembly.frictions * normal / slip
    ways = slips / slip[:, None]
    tangents = np.zeros((len(ways), 3, 3))
    tangents[:, 0, 0] = k
    tangents[:, 1:, 0] = ways * (-k * assembly.frictions)[:, None]
    tangents[:, 1:, 1:] = (_EYE[1:, 1:] - ways[:, :, None] * ways[:, None]) * secant[:, None, None]
    tangents[(secant >= assembly.springs[1]) | (stuck & (assembly.frictions > 0))] = np.diag(assembly.springs)
    tangents[~closed] = 0
    return tangents


def is_stable(assembly: Assembly, loading: Loading, forces: Array, springs: Array) -> bool:
    """The energy test of a balance: whether Jᵀ D J + G is positive definite.

    `springs` has the diagonal of each point's D. They stop every motion but those on hinges, and there the geometric
    stiffness G decides: a hook hangs, and a triangle on its point falls. For a piece's turn, with forces F at arms r,

        G = Σ (F·r) I - (F rᵀ + r Fᵀ) / 2
    """
    count = len(assembly.members)
    vectors = (forces[:, None] @ assembly.frames)[:, 0]
    products = vectors[:, None, :, None] * assembly.arms[:, :, None]
    products[:, 1] *= -1
    moments = np.zeros((count + 1, 3, 3))
    np.add.at(moments, assembly.sides, products)
    for place, force, arm in assembly.pushes_of(loading):
        moments[place] += np.outer(force, arm)
    moments = moments[:-1]
    turning = moments.trace(axis1=1, axis2=2)[:, None, None] * _EYE - (moments + moments.transpose(0, 2, 1)) / 2
    geometric = np.zeros((count, 6, 6))
    geometric[:, 3:, 3:] = assembly.turn_unscale.transpose(0, 2, 1) @ turning @ assembly.turn_unscale
    matrix = _stiffness_matrix(assembly, springs[:, :, None] * _EYE, t.NEUTRAL)
    if isinstance(matrix, np.ndarray):
        each = np.arange(count)
        matrix.reshape(count, 6, count, 6)[each, :, each] += geometric
        return not dpotrf(matrix)[1]
    pivots = _factors(matrix + _block_diagonal(geometric)).U.diagonal()
    return bool((pivots > 0).all())  # with no rows exchanged, the pivots have the eigenvalues' signs


def _stiffness_matrix(assembly: Assembly, tangents: Array, diagonal: float) -> Matrix:
    """Jᵀ D J + diagonal I."""
    matrix: Any = assembly.jacobian.T @ assembly.matrix(tangents[:, None] @ assembly.blocks)
    if isinstance(matrix, np.ndarray):
        matrix.flat[:: len(matrix) + 1] += diagonal
        return matrix
    return sparse.bsr_array(matrix + _block_diagonal(np.tile(diagonal * np.eye(6), (len(assembly.members), 1, 1))))


def _block_diagonal(blocks: Array) -> sparse.bsr_array:
    return sparse.bsr_array((blocks, np.arange(len(blocks)), np.arange(len(blocks) + 1)))


def _solve(matrix: Matrix, load: Array) -> Array:
    motion: Array = dgesv(matrix, load)[2] if isinstance(matrix, np.ndarray) else _factors(matrix).solve(load)
    return motion


def _factors(matrix: Any) -> Any:
    return splu(matrix.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0.0, options={"SymmetricMode": True})

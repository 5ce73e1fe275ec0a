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
_ENDS = np.array([0.0, 1.0])
_HALVINGS: Array = np.exp2(np.arange(-t.MOST_HALVINGS, 1, dtype=np.float64))
_UPPER_HALF: Array = np.linspace(0.5, 1, 17)[1:]


def solve_springs(
    assembly: Assembly, load: Array, budget: Budget, guess: tuple[Array, Array] | None = None
) -> tuple[Array, Array] | None:
    """f and u, by a semismooth Newton method with a line search. `None` if it does not converge.

    Each step takes every point as open, stuck or slipping, which makes f = -D (g + J u) with a 3 by 3 matrix D.
    The first takes them from a `guess` at f and u. Without one, what touches is stuck, except upright faces: those of
    bricks side by side bear nothing as a rule, and would take many steps to agree on that.
    """
    gaps = assembly.gaps
    spare = 2 * t.UNLOADED * assembly.lighter
    spare_mm = spare / (2 * assembly.stiffness)
    upright = abs(assembly.frames[:, 0, 2]) < t.FLAT_SLOPE
    first_clearances = np.where(upright, t.CLEARANCE_MM, spare_mm)
    if guess is None:
        closed = (gaps <= 0) & ~upright
        tangents = np.where(closed[:, None, None], np.diag(assembly.springs), 0.0)
        tangents[assembly.frictions == 0, 1:] = 0
    else:
        closed = guess[0][:, 0] > t.FORCE_ERROR * assembly.lighter
        tangents = _tangent_stiffness(assembly, guess[0][:, 0], assembly.moves(guess[1]), closed)
    last: tuple[Array, Array] | None = None
    moving_steps = 0
    for step in range(t.MOST_NEWTON_STEPS):
        budget.check()
        preload = (tangents[:, :, 0] * gaps[:, None]).ravel() @ assembly.jacobian
        motion = _solve(_stiffness_matrix(assembly, tangents, 1 / t.FREE_FALL_MM), load - preload)
        moves = assembly.moves(motion)
        moves[:, 0] += gaps
        forces = -(tangents @ moves[:, :, None])[:, :, 0]
        clearances = first_clearances if step < t.EXACT_NEWTON_STEPS else t.CLEARANCE_MM
        closing_mm = np.where(closed, spare_mm, -clearances)
        lawful = _spring_forces(assembly, moves, closing_mm)
        if _agree(assembly, forces, lawful, moves, spare):
            forces[:, 0] = lawful[:, 0]
            return forces, motion

        turned_back = (forces[:, 1:] * moves[:, 1:]).sum(axis=1) > 0  # against its friction, so through sticking
        strikes = lawful[~closed, 0].any()
        if last and strikes and (share := _step_length(assembly, load, last, (motion, moves), closing_mm)) < 1:
            motion = last[0] + share * (motion - last[0])
            moves = last[1] + share * (moves - last[1])
            lawful = _spring_forces(assembly, moves, closing_mm)
            turned_back[:] = False
        moving_steps += abs(moves[:, 1:]).max() > t.STILL_MM
        if moving_steps >= t.MOST_MOVING_STEPS:
            break
        last = (motion, moves)
        closed = moves[:, 0] <= closing_mm
        tangents = _tangent_stiffness(assembly, lawful[:, 0], np.where(turned_back[:, None], 0.0, moves), closed)
    return None


def _spring_forces(assembly: Assembly, moves: Array, closing_mm: Array) -> Array:
    """f by the springs' law. `moves` is g + J u, for one motion or several. A point is open above `closing_mm`."""
    opening = moves[..., 0]
    normal = np.where(opening <= np.minimum(closing_mm, 0), -assembly.stiffness * opening, 0.0)
    slip = np.maximum(np.hypot(moves[..., 1], moves[..., 2]), assembly.stuck_slip_mm)
    forces: Array = moves * (-assembly.frictions * normal / slip)[..., None]
    forces[..., 0] = normal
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


def _step_length(
    assembly: Assembly, load: Array, start: tuple[Array, Array], end: tuple[Array, Array], closing_mm: Array
) -> float:
    """The share of a step to take. Each of its ends is u and g + J u.

    A step that opens too many points frees a piece, which then flies through its neighbours. So a step d is cut to
    where d·(u / H - w - Jᵀ f) first turns positive, which is where they begin to push back.
    """
    step = end[0] - start[0]
    change = end[1] - start[1]

    def resistance(shares: Array) -> Array:
        forces = _spring_forces(assembly, start[1] + shares[:, None, None] * change, closing_mm)
        inertia = (start[0] @ step + shares * (step @ step)) / t.FREE_FALL_MM
        found: Array = inertia - load @ step - forces.reshape(len(shares), -1) @ change.ravel()
        return found

    at_start, at_end = resistance(_ENDS)
    if not 0 < -at_start < at_end:
        return 1.0
    most = _HALVINGS[(resistance(_HALVINGS) > 0).argmax()]
    shares = _UPPER_HALF * float(most)
    return float(shares[(resistance(shares) > 0).argmax()])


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
    jacobian = assembly.jacobian
    if isinstance(jacobian, np.ndarray):
        matrix: Array = jacobian.T @ (tangents @ jacobian.reshape(len(tangents), 3, -1)).reshape(jacobian.shape)
        matrix.flat[:: len(matrix) + 1] += diagonal
        return matrix
    diagonals = _block_diagonal(np.tile(diagonal * np.eye(6), (len(assembly.members), 1, 1)))
    return sparse.bsr_array(jacobian.T @ assembly.sparse_matrix(tangents[:, None] @ assembly.blocks) + diagonals)


def _block_diagonal(blocks: Array) -> sparse.bsr_array:
    return sparse.bsr_array((blocks, np.arange(len(blocks)), np.arange(len(blocks) + 1)))


def _solve(matrix: Matrix, load: Array) -> Array:
    motion: Array = dgesv(matrix, load)[2] if isinstance(matrix, np.ndarray) else _factors(matrix).solve(load)
    return motion


def _factors(matrix: Any) -> Any:
    return splu(matrix.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0.0, options={"SymmetricMode": True})

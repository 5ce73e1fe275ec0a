"""An assembly's stiffness matrix Jᵀ D J, where D has a 3 by 3 block for each contact point. It is sparse if large."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg.lapack import dgesv, dpotrf
from scipy.sparse.linalg import splu

from tada.models.geometry.pose import Array
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Assembly, Loading, Matrix
from tada.sim.physics.budget import Budget

_EYE = np.eye(3)


def motion_under(assembly: Assembly, tangents: Array, load: Array, budget: Budget) -> Array:
    """The u that solves (Jᵀ D J + I / H) u = load. A dense matrix takes too little time to count against a budget."""
    matrix = _stiffness_matrix(assembly, tangents, 1 / t.FREE_FALL_MM)
    if isinstance(matrix, np.ndarray):
        return np.asarray(dgesv(matrix, load)[2])
    budget.check()
    return np.asarray(_factors(matrix).solve(load))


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
        matrix: Array = jacobian.T @ (tangents @ jacobian.reshape(-1, 3, jacobian.shape[1])).reshape(jacobian.shape)
        matrix.flat[:: len(matrix) + 1] += diagonal
        return matrix
    diagonals = _block_diagonal(np.tile(diagonal * np.eye(6), (len(assembly.members), 1, 1)))
    return sparse.bsr_array(jacobian.T @ assembly.sparse_matrix(tangents[:, None] @ assembly.blocks) + diagonals)


def _block_diagonal(blocks: Array) -> sparse.bsr_array:
    return sparse.bsr_array((blocks, np.arange(len(blocks)), np.arange(len(blocks) + 1)))


def _factors(matrix: Any) -> Any:
    return splu(matrix.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0.0, options={"SymmetricMode": True})

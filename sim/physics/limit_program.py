"""The convex problem of limit analysis, as a sparse second-order cone program for Clarabel.

Clarabel minimises qᵀ x with b - A x in a product of cones, and also returns the multipliers z.

Coulomb's cone of forces is |fₜ| ≤ μ fₙ. Its dual is the cone of motions uₙ ≥ μ |uₜ|, in which a point that slips must
also lift. That is associated friction. It can bear whatever real friction can, so if it has no balance there is none.
But its lift can wedge a piece tight, so a balance that it finds may be false.

The symbols are those of `assembly.py` and `springs.py`. Each point's force is in units of its lighter piece's weight.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import clarabel
import numpy as np
from scipy import sparse

from tada.models.geometry.pose import Array
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Assembly
from tada.sim.physics.budget import Budget

_CONE = clarabel.SecondOrderConeT(3)
_SOLVED = (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved)
_INFEASIBLE = (clarabel.SolverStatus.PrimalInfeasible, clarabel.SolverStatus.AlmostPrimalInfeasible)


class LimitLoad(NamedTuple):
    factor: float  # infinite if there is no collapse, and 0 if no factor is borne
    normal_forces: Array
    motion: Array


class LimitProgram:
    """Limit analysis, by its kinematic theorem. The greatest λ for which a load w + λ p has a balance is

    the least -w·u,  with p·u = 1,  and uₙ ≥ μ |uₜ| at every closed point

    and that u is the collapse.
    """

    def __init__(self, assembly: Assembly) -> None:
        self.assembly = assembly
        self._closed = assembly.gaps <= 0
        self._scales = _cone_scales(assembly)
        rows = assembly.sparse_matrix(assembly.blocks * -self._scales[:, None, :, None]).tocsr()
        self._rows = rows[self._closed.repeat(3)]
        self._cones = [clarabel.ZeroConeT(1), *[_CONE] * int(self._closed.sum())]

    def solve(self, dead: Array, live: Array, budget: Budget) -> LimitLoad:
        """`dead` is w, and `live` is p."""
        size = math.sqrt(live @ live) + 1e-30
        rows = sparse.vstack([sparse.csr_array(live[None] / size), self._rows], format="csr").tocsc()
        sides = np.zeros(rows.shape[0])
        sides[0] = 1
        found = _solve(-dead, rows, sides, self._cones, budget)
        forces = np.zeros(len(self._closed))
        if found.status not in _SOLVED:
            return LimitLoad(math.inf if found.status in _INFEASIBLE else 0.0, forces, np.zeros(len(dead)))
        forces[self._closed] = found.z[1::3] * self._scales[self._closed, 0]
        return LimitLoad(max(0.0, found.obj_val / size), forces, np.array(found.x))


def _cone_scales(assembly: Assembly) -> Array:
    """For each point, the factors that take (uₙ, uₜ) into Clarabel's standard cone, and its z back to a force."""
    scales = np.ones((len(assembly.gaps), 3))
    scales[:, 1:] = assembly.frictions[:, None]
    scaled: Array = scales * np.sqrt(assembly.lighter)[:, None]
    return scaled


def _solve(costs: Array, rows: sparse.csc_array, sides: Array, cones: Sequence[object], budget: Budget) -> Any:
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.direct_solve_method = "qdldl"  # on one thread, so that the bits are the same every time
    settings.tol_gap_abs = t.LIMIT_ERROR
    settings.tol_gap_rel = t.LIMIT_ERROR
    settings.tol_feas = t.LIMIT_ERROR
    settings.equilibrate_enable = False  # the rows are scaled already, and these two would double the time
    settings.iterative_refinement_enable = False
    no_energy = sparse.csc_array((len(costs), len(costs)))
    solver = clarabel.DefaultSolver(no_energy, costs, rows, sides, cones, settings)
    solver.set_termination_callback(lambda _: budget.is_spent)
    found = solver.solve()
    budget.check()
    return found

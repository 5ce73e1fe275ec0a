"""The three convex problems of statics, as sparse second-order cone programs for Clarabel.

Clarabel minimises ½ xᵀ P x + qᵀ x with b - A x in a product of cones, and also returns the multipliers z.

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


def associated_motion(assembly: Assembly, load: Array, budget: Budget) -> tuple[Array, Array] | None:
    """f and u with rigid contacts and associated friction, by Gauss's principle of least constraint:

    minimise ½ |u|² / H - w·u,  with g + uₙ ≥ μ |uₜ| at every point

    `None` if there is no solution, as when a piece is pressed into two things that face each other.
    """
    scales = _cone_scales(assembly)
    rows = assembly.sparse_matrix(assembly.blocks * -scales[:, None, :, None]).tocsc()
    gaps = np.zeros_like(scales)
    gaps[:, 0] = assembly.gaps / t.FREE_FALL_MM * scales[:, 0]
    inertia = sparse.eye_array(len(load), format="csc")
    found = _solve(inertia, -load, rows, gaps.ravel(), [_CONE] * len(gaps), budget, t.SOLVER_ERROR)
    if found.status not in _SOLVED:
        return None
    return np.reshape(found.z, (-1, 3)) * scales, np.multiply(found.x, t.FREE_FALL_MM)


class TrescaProgram:
    """The springs of `springs.py` with Tresca friction, whose bound s is given. Nothing lifts as it slips.

    minimise ½ |u|² / H + ½ |f|² / k + g·fₙ,  with u / H = w + Jᵀ f,  fₙ ≥ 0  and  |fₜ| ≤ s
    """

    def __init__(self, assembly: Assembly, load: Array) -> None:
        self._assembly = assembly
        self._load = load
        points = len(assembly.gaps)
        roots = np.sqrt(assembly.lighter)
        rigidity = assembly.stiffness * t.FREE_FALL_MM
        scale = 3 * math.sqrt(rigidity / assembly.masses.sum())  # puts 1 between the sizes of the two energies
        compliances = np.outer(assembly.lighter, 1 / (assembly.springs * t.FREE_FALL_MM)).ravel()
        self._energy = sparse.diags_array(np.append(compliances, np.ones(len(load))) * scale, format="csc")
        self._gap_costs = np.zeros(3 * points + len(load))
        self._gap_costs[: 3 * points : 3] = assembly.gaps / t.FREE_FALL_MM * roots * scale
        jacobian = assembly.sparse_matrix(assembly.blocks * roots[:, None, None, None])
        normals = sparse.eye_array(3 * points, format="csr")[::3]
        tangents = sparse.diags_array(np.tile([0.0, 1.0, 1.0], points))
        blocks: Any = [[-jacobian.T, sparse.eye_array(len(load))], [-normals, None], [-tangents, None]]
        self._rows = sparse.block_array(blocks, format="csc")
        self._cones = [clarabel.ZeroConeT(len(load)), clarabel.NonnegativeConeT(points), *[_CONE] * points]

    def solve(self, bounds: Array, budget: Budget) -> tuple[Array, Array] | None:
        """f and u."""
        lighter = self._assembly.lighter
        radii = np.zeros((len(bounds), 3))
        radii[:, 0] = bounds / lighter + 1e-6  # a cone needs an inside
        sides = np.concatenate([self._load, np.zeros(len(bounds)), radii.ravel()])
        found = _solve(
            self._energy, self._gap_costs, self._rows, sides, self._cones, budget, t.SOLVER_ERROR, stiff=True
        )
        if found.status not in _SOLVED:
            return None
        forces, motion = np.split(found.x, [radii.size])
        return forces.reshape(-1, 3) * lighter[:, None], motion * t.FREE_FALL_MM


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
        self._no_energy = sparse.csc_array((rows.shape[1], rows.shape[1]))

    def solve(self, dead: Array, live: Array, budget: Budget) -> LimitLoad:
        """`dead` is w, and `live` is p."""
        size = math.sqrt(live @ live) + 1e-30
        rows = sparse.vstack([sparse.csr_array(live[None] / size), self._rows], format="csr").tocsc()
        sides = np.zeros(rows.shape[0])
        sides[0] = 1
        found = _solve(self._no_energy, -dead, rows, sides, self._cones, budget, t.LIMIT_ERROR)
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


def _solve(
    energy: sparse.csc_array,
    costs: Array,
    rows: sparse.csc_array,
    sides: Array,
    cones: Sequence[object],
    budget: Budget,
    error: float,
    *,
    stiff: bool = False,
) -> Any:
    """Only a `stiff` program needs Clarabel's own scaling and refinement, which double its time."""
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.direct_solve_method = "qdldl"  # on one thread, so that the bits are the same every time
    settings.tol_gap_abs = error
    settings.tol_gap_rel = error
    settings.tol_feas = error
    settings.equilibrate_enable = stiff
    settings.iterative_refinement_enable = stiff
    solver = clarabel.DefaultSolver(energy, costs, rows, sides, cones, settings)
    solver.set_termination_callback(lambda _: budget.is_spent)
    found = solver.solve()
    budget.check()
    return found

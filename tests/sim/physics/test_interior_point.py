"""The forces and the motion of pieces that have no balance, against the laws that they must obey."""

import math
from dataclasses import replace

import numpy as np
import pytest

from support.building import tilt
from support.piles import pile_text, random_pile
from support.structures import groove
from tada.sim import parse_scene
from tada.sim.physics import tolerances as t
from tada.sim.physics.budget import UNLIMITED
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.interior_point import solve_interior
from tada.sim.physics.statics import Statics


def solved(pieces):
    statics = Statics(pieces)
    assembly = statics.groups.whole(statics.solids)
    load = assembly.load(statics.gravity)
    return assembly, load, *solve_interior(assembly, load, assembly.gaps, UNLIMITED)


@pytest.mark.parametrize("seed", range(4))
def test_a_pile_on_a_steep_table_obeys_newton_signorini_and_coulomb(seed):
    random = np.random.default_rng(seed)
    pile = lay_out(parse_scene(pile_text(random_pile(random, "stands"))))
    assembly, load, forces, motion = solved(replace(pile, tilt_deg=tilt(30, random.uniform(0, 360))))
    moves = assembly.moves(motion)
    openings, slips = assembly.gaps + moves[:, 0], np.hypot(moves[:, 1], moves[:, 2])
    work = load @ motion
    assert motion / t.FREE_FALL_MM == pytest.approx(
        load + forces.ravel() @ assembly.jacobian, abs=0.02 * abs(load).max()
    )
    assert forces[:, 0].min() >= 0 and forces[:, 0] @ abs(openings) < 0.01 * work
    assert openings.min() > -0.002 * slips.max()
    assert (np.hypot(forces[:, 1], forces[:, 2]) <= 0.5 * forces[:, 0] + 1e-9).all()
    assert -np.vdot(forces[:, 1:], moves[:, 1:]) == pytest.approx(0.5 * forces[:, 0] @ slips, abs=0.002 * work)


@pytest.mark.parametrize("half_angle", [10, 30, 45])
@pytest.mark.parametrize("past_deg", [-0.1, 0.1, 5])
def test_a_wedge_in_a_groove_is_slowed_by_its_own_weight_alone(half_angle, past_deg):
    friction = 0.5 / math.sin(math.radians(half_angle))
    slope = math.atan(friction) + math.radians(past_deg)
    assembly, _, _, motion = solved(replace(groove(half_angle, 25), tilt_deg=tilt(math.degrees(slope), 115)))
    gravities = max(0, math.sin(slope) - friction * math.cos(slope))
    assert assembly.travels(motion)[0] / t.FREE_FALL_MM == pytest.approx(gravities, rel=0.02, abs=1e-4)

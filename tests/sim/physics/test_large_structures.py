"""Statics at sizes that need sparse matrices, against mechanics."""

import math
from dataclasses import replace

import numpy as np
import pytest

from support.structures import arch, jenga, tower, wall
from tada.sim.physics import settle, tolerances
from tada.sim.physics.forces import forces_of
from tada.sim.physics.margin import margin_of
from tada.sim.physics.statics import Statics


def test_the_floor_carries_a_wall_of_a_thousand_bricks():
    bricks = wall(30, 34)
    outcome = settle.settle(bricks)
    assert (outcome.stable, outcome.sure, outcome.method) == (True, True, "statics")
    weight_g = sum(piece.kind.mass_g for piece in bricks.pieces.values())
    on_floor = [force.force_g for force in forces_of(outcome.rest, outcome.contacts) if force.by is None]
    assert np.sum(on_floor, axis=0) == pytest.approx((0, 0, weight_g), abs=weight_g * 1e-4)


@pytest.mark.parametrize(("share", "stable"), [(0.99, True), (1.01, False)])
def test_a_leaning_tower_of_300_falls_when_its_centre_passes_the_lowest_bricks_edge(share, stable):
    """The 299 upper bricks are on average 150 steps out, and the edge is 10 mm out."""
    assert Statics(tower(300, step_mm=share * 10 / 150)).stands is stable


@pytest.mark.parametrize(("times", "stable"), [(1.03, True), (0.97, False)])
def test_an_arch_of_100_stones_stands_down_to_its_least_thickness(times, stable):
    assert settle.stands(arch(100, 0.1075 * times, radius=150)) is stable


def test_a_wall_whose_top_bricks_overhang_by_exactly_half_is_on_the_edge():
    decision = settle.decide(wall(10, 11))
    assert not decision.sure
    assert "edge of balance" in str(decision.warnings[0])


def test_a_jenga_tower_tips_whole_along_its_lowest_blocks_and_leaves_two_behind_across_them():
    """Ten layers. Without those two, the centre is 25/28 mm nearer the edge, and (30 x 75 - 2 x 7.5) / 28 mm high."""
    along, least = margin_of(jenga(10), towards_deg=0), margin_of(jenga(10))
    assert along.tilt_deg == pytest.approx(math.degrees(math.atan(37.5 / 75)), abs=0.05)
    assert least.tilt_deg == pytest.approx(math.degrees(math.atan((37.5 * 28 - 25) / (30 * 75 - 15))), abs=0.05)
    assert (least.how, len(least.pieces), round(least.downhill_deg) % 180) == ("tips", 28, 90)


def test_dense_and_sparse_matrices_give_the_same_forces(monkeypatch):
    def forces():
        return np.array([contact.force for contact in Statics(replace(arch(9, 0.14), tilt_deg=(2, 3))).end.contacts()])

    dense = forces()
    monkeypatch.setattr(tolerances, "MOST_DENSE_PIECES", 0)
    assert forces() == pytest.approx(dense, abs=abs(dense).max() * 1e-3)

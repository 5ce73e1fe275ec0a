"""Pieces that are followed with their momentum, against mechanics."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from support.building import block, tilt
from support.structures import layout, tower
from tada.sim import load_scene
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.seating import seating_of
from tada.sim.physics.settle import decide
from tada.sim.physics.statics import Statics
from tada.sim.state.layout import GRAVITY_MM_S2, InitialMotion, Push


def seating(pieces):
    return seating_of(Statics(pieces))


def end_s(found):
    return found.steps[-1].start_s + found.steps[-1].seconds


def test_a_piece_falls_freely_as_galileo_says():
    found = seating(layout((block(10, 10), (0, 0, 50))))
    assert (found.stable, found.is_brisk) == (False, True)
    assert found.moved_mm == pytest.approx(GRAVITY_MM_S2 * end_s(found) ** 2 / 2, rel=0.001)


@pytest.mark.parametrize("towards_deg", [0, 35])
@pytest.mark.parametrize("degrees", [27, 40])
def test_a_slab_slides_with_the_acceleration_that_coulomb_leaves_it(degrees, towards_deg):
    found = seating(layout((block(40, 2, 40), (0, 0, 0)), tilt_deg=tilt(degrees, towards_deg)))
    gravities = math.sin(math.radians(degrees)) - 0.5 * math.cos(math.radians(degrees))
    assert found.moved_mm == pytest.approx(gravities * GRAVITY_MM_S2 * end_s(found) ** 2 / 2, rel=0.02)
    assert found.is_brisk == (degrees == 40)


@pytest.mark.parametrize(("seconds", "stable"), [(0.02, True), (0.03, False)])
def test_a_shoved_slab_stops_at_coulombs_distance(seconds, stable):
    """Pushed with its weight it gains g / 2, and then loses as much, so it goes g t² / 2 in all."""
    slab = block(40, 2, 40)
    shove = InitialMotion(pushes=(Push("a", (slab.mass_g, 0, 0), 0.1, seconds),))
    found = seating(replace(layout((slab, (0, 0, 0))), motion=shove))
    assert (found.stable, found.moved_mm) == (stable, pytest.approx(GRAVITY_MM_S2 * seconds**2 / 2, rel=0.05))


@pytest.mark.parametrize(("short_deg", "stable"), [(4.3, True), (3.7, False)])
def test_a_rocking_post_goes_over_if_its_swing_has_the_energy(short_deg, stable):
    """A 6 by 40 post is let go uphill of upright, on a slope that is `short_deg` less than the one that tips it.

    Its centre falls by R (cos(a + s - t) - cos(a + s)), keeps (1 - 1.5 sin² a)² of that at the impact, as Housner has
    it, and must then rise by R (1 - cos(a - s)). The turn t is chosen to be just enough for 4 degrees.
    """
    a = math.atan(6 / 40)
    kept = (1 - 1.5 * math.sin(a) ** 2) ** 2
    s = a - math.radians(4)
    t = a + s - math.acos(math.cos(a + s) + (1 - math.cos(a - s)) / kept)
    start = (block(6, 40), (0, 0, 3 * math.sin(t)), (0, -math.degrees(t), 0))
    pieces = layout(start, tilt_deg=tilt(math.degrees(a) - short_deg, 0))
    assert decide(pieces).stable == stable


def test_bricks_that_start_a_little_apart_all_land_with_no_need_of_the_engine():
    flush = tower(12, (40, 5, 40))
    apart = flush.moved_to({name: p.pose.shifted(z=p.pose.at[2] * 0.025) for name, p in flush.pieces.items()})
    decision = decide(apart)
    assert (decision.stable, decision.sure, decision.method, decision.simulation) == (True, True, "simulation", None)
    heights = [pose.at[2] for pose in decision.rest.poses().values()]
    assert heights == pytest.approx(5 * np.arange(12), abs=0.05)


def test_a_rider_that_a_push_carries_far_has_not_fallen_if_its_rocker_brings_it_back():
    rocker = lay_out(load_scene(Path(__file__).with_name("verdicts") / "rocker-with-acrobat.toml"))
    decision = decide(replace(rocker, motion=InitialMotion(pushes=(Push("b", (-0.38, 0.44, 0), 0, 1),))))
    assert decision.stable and decision.simulation.furthest_mm > 12


def shove(piece, weights, from_s, for_s):
    return Push("a", tuple(piece.mass_g * part for part in weights), from_s, for_s)


@pytest.mark.parametrize("clear_mm", [0, 0.02])
@pytest.mark.parametrize("fixed", ["bc", ""])
def test_a_block_slides_between_two_walls_that_only_touch_it_as_it_would_without_them(clear_mm, fixed):
    walls = [(block(10, 20, 60), (side * (10 + clear_mm), 0, 0)) for side in (-1, 1)]
    speed = math.sqrt(GRAVITY_MM_S2 * 2.5)  # at a friction of a half, for 2.5 mm
    start = InitialMotion(velocities={"a": ((0, speed, 0), (0, 0, 0))})
    found = seating(replace(layout((block(10, 6, 20), (0, 0, 0)), *walls, fixed=fixed), motion=start))
    assert found.moved_mm == pytest.approx(2.5, rel=0.05)


@pytest.mark.parametrize(("share", "stable"), [(0.8, True), (1.3, False)])
def test_a_block_that_is_rocked_far_by_a_tap_falls_only_if_that_gives_it_the_energy(share, stable):
    """A tap at its centre's height h gives it a spin of J h / I about its edge, and it must rise by R - h."""
    tall = block(30, 100, 60, friction=4)
    radius = math.hypot(15, 50)
    impulse = math.sqrt(2 * GRAVITY_MM_S2 * (radius - 50) * 4 / 3 * radius**2) / 50 / GRAVITY_MM_S2
    tap = InitialMotion(pushes=(shove(tall, (share * impulse / 0.03 + 0.3, 0, 0), 0, 0.03),))  # 0.3 only lifts it
    decision = decide(replace(layout((tall, (0, 0, 0))), motion=tap))
    assert (decision.stable, decision.sure) == (stable, True)


def test_a_slab_that_is_pushed_far_and_pushed_home_again_stands():
    slab = block(40, 2, 40)
    pushes = (shove(slab, (1, 0, 0), 0, 0.07), shove(slab, (-1, 0, 0), 0.3, 0.07))
    pieces = replace(layout((slab, (0, 0, 0))), motion=InitialMotion(pushes=pushes))
    assert seating(pieces).furthest_mm == pytest.approx(GRAVITY_MM_S2 * 0.07**2 / 2, rel=0.05)
    assert (decide(pieces).stable, decide(pieces).sure) == (True, True)


def test_many_small_taps_add_up():
    slab = block(40, 2, 40)
    seconds = math.sqrt(2 * 0.09 / GRAVITY_MM_S2)  # for 0.09 mm each
    taps = tuple(shove(slab, (1, 0, 0), 0.02 * number, seconds) for number in range(50))
    pieces = replace(layout((slab, (0, 0, 0))), motion=InitialMotion(pushes=taps))
    assert seating(pieces).moved_mm == pytest.approx(4.5, rel=0.1)
    assert (decide(pieces).stable, decide(pieces).sure) == (False, True)


def test_a_piece_that_a_push_holds_in_the_air_falls_when_it_ends():
    cube = block(10, 10, 10)
    decision = decide(replace(layout((cube, (0, 0, 20))), motion=InitialMotion(pushes=(shove(cube, (0, 0, 1), 0, 1),))))
    assert (decision.stable, decision.sure) == (False, True)

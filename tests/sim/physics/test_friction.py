"""Sticking, sliding and bearing loads in the simulation alone, against Coulomb's law."""

import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from support.building import block, prism, tilt
from support.stepping import furthest_mm, stepped
from support.structures import arch, ladder, layout
from tada.models.geometry.pose import to_degrees
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.physics.initial_poses import world_of
from tada.sim.state.layout import STILL, InitialMotion, Push

G = 9810
MU = 0.5


def lying(name, x, z):
    """A standard piece on its flat side, with its bottom at this height."""
    kind = BUILT_IN[name]
    return (kind, (x, 0, z)) if name == "beam" else (kind, (x, 0, z + kind.shape.size[1] / 2), (90, 0, 0))


def travel(pieces, name, seconds, heading_deg=0):
    """How far a piece goes along a heading, and to one side of it."""
    x, y, _ = np.subtract(stepped(pieces, seconds)[name].at, pieces.pieces[name].pose.at)
    cos, sin = math.cos(math.radians(heading_deg)), math.sin(math.radians(heading_deg))
    return x * cos + y * sin, y * cos - x * sin


def down_a_slope_mm(degrees, seconds):
    return G * (math.sin(math.radians(degrees)) - MU * math.cos(math.radians(degrees))) * seconds**2 / 2


@pytest.mark.parametrize(("degrees", "towards"), [(28, 0), (30, 20), (28, 45), (35, 90), (30, 200)])
@pytest.mark.parametrize("name", ["beam", "blue"])
@pytest.mark.parametrize("under", ["floor", "scenery", "loose"])
def test_a_piece_slides_straight_down_a_slope_as_far_as_coulomb_says(under, name, degrees, towards):
    board = (block(300, 5, 300, friction=0.5, density_g_cm3=0.05), (0, 0, 0))
    pieces = layout(
        lying(name, 0, 0 if under == "floor" else 5),
        *([] if under == "floor" else [board]),
        fixed="b" if under == "scenery" else "",
        tilt_deg=tilt(degrees, towards),
        floor_friction=MU if under == "floor" else 8,
    )
    along, aside = travel(pieces, "a", 0.3, towards)
    assert along == approx(down_a_slope_mm(degrees, 0.3), rel=0.05)
    assert abs(aside) < 0.02 * along


def test_a_beam_slides_down_a_fixed_wedge_on_a_level_table():
    slope = math.radians(30)
    wedge = (prism([(0, 0), (300, 0), (0, 300 * math.tan(slope))], 80), (0, 0, 0))
    pieces = layout(wedge, (BUILT_IN["beam"], (50, 0, 250 * math.tan(slope)), (0, 30, 0)), fixed="a", yaw=25)
    along, aside = travel(pieces, "b", 0.7, 25)
    assert along == approx(down_a_slope_mm(30, 0.7) * math.cos(slope), rel=0.05)
    assert abs(aside) < 1


@pytest.mark.parametrize("speed", [200, 500, 900])
@pytest.mark.parametrize("slider", [(block(20, 8, 20), (-30.7, 0, 10)), lying("horse", -30.7, 10)])
@pytest.mark.parametrize("fixed", ["", "bcdefgh"])
def test_a_slide_over_flush_seams_is_as_long_as_on_one_board(speed, slider, fixed):
    tiles = [(block(40, 10, 100, density_g_cm3=2), (x, 0, 0)) for x in range(-120, 160, 40)]
    pieces = replace(layout(slider, *tiles, fixed=fixed), motion=InitialMotion({"a": ((speed, 0, 0), STILL)}))
    along, aside = travel(pieces, "a", 0.25)
    assert along == approx(speed**2 / (2 * MU * G), rel=0.05)
    assert abs(aside) < 0.02 * along


@pytest.mark.parametrize("towards", [0, 35, 130])
@pytest.mark.parametrize("name", ["beam", "blue"])
def test_nothing_creeps_half_a_degree_short_of_sliding_and_all_slides_half_a_degree_past_it(name, towards):
    limit = math.degrees(math.atan(MU))
    short, past = (layout(lying(name, 0, 0), tilt_deg=tilt(limit + by, towards)) for by in (-0.5, 0.5))
    assert furthest_mm(short, 1) < 0.03
    assert furthest_mm(past, 0.5) == approx(down_a_slope_mm(limit + 0.5, 0.5), rel=0.1)


@pytest.mark.parametrize(("degrees", "stays"), [(42, True), (48, False), (60, False)])
def test_a_wedge_slides_along_a_groove_from_the_angle_that_its_normal_forces_give(degrees, stays):
    """In a V of 60 degrees that is atan(mu / sin 30), which is 45."""
    half = 15 * math.tan(math.radians(30))
    side = prism([(-40, 0), (0, 0), (0, 10), (-half, 25), (-40, 25)], 300)
    wedge = prism([(0, 0), (half, 15), (-half, 15)], 80)
    pieces = (side, (0, 0, 0)), (side, (0, 0, 0), (0, 0, 180)), (wedge, (0, 0, 10))
    moved = furthest_mm(layout(*pieces, fixed="ab", tilt_deg=(degrees, 0)), 0.3)
    assert moved < 0.05 if stays else moved > 3


@pytest.mark.parametrize("yaw", [0, 40])
def test_a_ladder_slips_within_three_degrees_of_its_least_angle(yaw):
    least = math.degrees(math.atan((1 - MU * MU) / (2 * MU)))
    assert furthest_mm(ladder(least + 3, MU, MU, yaw), 0.5) < 0.05
    assert furthest_mm(ladder(least - 1, MU, MU, yaw), 0.5) > 3


@pytest.mark.parametrize("force_g", [(0.27, 0, 0), (1, 0, 0), (0.2, 0.3, -1)])
def test_a_push_at_the_head_that_an_acrobat_can_bear_does_not_move_it(force_g):
    push = Push("a", force_g, 0, 2, on_mm=(0, 0, 24))
    assert furthest_mm(replace(layout((BUILT_IN["blue"], (0, 0, 0))), motion=InitialMotion(pushes=(push,))), 2) < 0.01


@pytest.mark.parametrize("name", ["blue", "daredevil-rider", "tightrope-walker", "ringmaster"])
def test_a_piece_on_its_flat_side_has_no_bump_to_pivot_on(name):
    """Two pushes of a tenth of its weight, 20 mm apart, are a couple that friction all over its side bears."""
    kind = BUILT_IN[name]
    x, _, z = kind.centre_of_mass_mm
    pushes = tuple(Push("a", (0, way * kind.mass_g / 10, 0), 0, 1, on_mm=(x + 10 * way, 0, z)) for way in (1, -1))
    assert furthest_mm(replace(layout(lying(name, 0, 0)), motion=InitialMotion(pushes=pushes)), 0.2) < 0.004


def test_an_arch_does_not_creep_after_a_touch():
    pieces = replace(arch(9, 0.2), motion=InitialMotion(pushes=(Push("e", (0, 0, -0.01), 0, 0.1),)))
    assert furthest_mm(pieces, 2) < 0.1


@pytest.mark.parametrize(("stones", "thickness"), [(9, 0.125), (15, 0.125)])
def test_a_thin_arch_stands_in_the_simulation(stones, thickness):
    assert furthest_mm(arch(stones, thickness, yaw=20), 1) < 0.5


@pytest.mark.parametrize("times", [10, 37, 100])
@pytest.mark.parametrize(("x", "drop"), [(0, 0.2), (4, 0.2), (2, 2)])
def test_a_cube_seats_under_many_times_its_weight(times, x, drop):
    side = 15 * times ** (1 / 3)
    pieces = layout((block(15, 15, 15), (0, 0, 0)), (block(side, side, side), (x, 0, 15 + drop)))
    assert stepped(pieces, 0.4)["b"].at == approx((x, 0, 15), abs=0.3)


def test_a_cube_seats_under_a_stack_of_a_hundred_times_its_weight():
    slabs = [(block(50, 15, 45), (0, 0, 15.2 + 15 * level)) for level in range(10)]
    assert furthest_mm(layout((block(15, 15, 15), (0, 0, 0)), *slabs), 0.5) < 0.6


def test_the_last_loose_piece_may_be_taken_away_while_it_slides():
    pieces = layout((block(200, 5, 100), (0, 0, 0)), lying("beam", 0, 5), fixed="a", tilt_deg=(0, 35))
    with world_of(pieces) as world:
        for tick in range(12):
            world.tick()
            if tick == 3:
                world.remove("b")
        assert world.poses() == {"a": pieces.pieces["a"].pose}


def on_four_corners(force_g, at, seconds):
    """The turn of a thin 40 mm square that is pushed at a point, by integrating Coulomb's law at its corners."""
    corners = 20.0 * np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
    mass, inertia, step = 1.0, 40**2 / 6, 4e-5
    velocity, spin, angle = 0j, 0.0, 0.0
    for _ in range(round(seconds / step)):
        arms = corners * np.exp(1j * angle)
        slips = velocity + 1j * spin * arms
        frictions = -MU * G * mass / 4 * slips / (abs(slips) + 0.4)
        velocity += (force_g * G + frictions.sum()) / mass * step
        moments = (np.conj(at * np.exp(1j * angle)) * force_g * G).imag + (np.conj(arms) * frictions).imag.sum()
        spin += moments / inertia * step
        angle += spin * step
    return math.degrees(angle)


@pytest.mark.parametrize("weights", [0.44, 0.5, 0.7])
def test_a_square_that_is_pushed_along_an_edge_turns_as_coulomb_says(weights):
    square = block(40, 1, 40)
    push = Push("a", (weights * square.mass_g, 0, 0), 0, 1, on_mm=(0, -20, 0))
    pushed = replace(layout((square, (0, 0, 0))), motion=InitialMotion(pushes=(push,)))
    late, prompt = (on_four_corners(weights, -20j, seconds) for seconds in (0.1 - 1 / 60, 0.1))  # it may stick a tick
    assert late < to_degrees(stepped(pushed, 0.1)["a"].turn)[2] < 1.1 * prompt

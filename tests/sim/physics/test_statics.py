"""Verdicts on what leans, hangs, rocks or is wedged, against closed forms and a second engine."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import trimesh

from support.building import block, prism, scene, simulation_only, tilt
from support.piles import pile_text, random_pile
from support.structures import arch, ladder, layout, roller
from tada.sim import check, judge, load_scene, parse_scene, stands
from tada.sim.physics import constants as k
from tada.sim.physics import settle
from tada.sim.physics.statics import Statics

VERDICTS = Path(__file__).parent / "verdicts"
FALLING = ("triangle-on-its-point", "rolling-drum", "beam-on-end-kicked", "slide-over-seams", "v-groove")


def by_statics(pieces):
    return Statics(pieces).stands


@pytest.mark.parametrize("path", sorted(VERDICTS.glob("*.toml")), ids=lambda path: path.stem)
def test_a_hard_scene_gets_the_answer_that_it_opens_with(path):
    verdict = judge(path)
    assert (verdict.settled, verdict.warnings) == (True, ())
    assert stands(path) == verdict.stable == (path.stem not in FALLING)
    assert load_scene(path).expect.stable is None or not check(path)


@pytest.mark.parametrize("yaw", [0, 37])
@pytest.mark.parametrize(("floor", "wall"), [(0.5, 0), (0.5, 0.5), (0.3, 0.8)])
def test_a_ladder_slips_below_the_angle_that_mechanics_gives(floor, wall, yaw):
    least = math.degrees(math.atan((1 - floor * wall) / (2 * floor)))
    assert by_statics(ladder(least + 0.2, floor, wall, yaw)) is True
    assert not settle.stands(ladder(least - 0.2, floor, wall, yaw))


@pytest.mark.parametrize(("stones", "least"), [(9, 0.1015), (15, 0.1061), (30, 0.1075)])
def test_an_arch_stands_down_to_its_least_thickness(stones, least):
    assert by_statics(arch(stones, 1.02 * least, yaw=20)) is True
    assert not settle.stands(arch(stones, 0.97 * least, yaw=20))


@pytest.mark.parametrize("times", [0.001, 1, 1000])
@pytest.mark.parametrize(("x", "stable"), [(4.9, True), (5.1, False)])
def test_a_load_tips_at_the_edge_at_any_ratio_of_weights(times, x, stable):
    base = block(10, 10, 10, density_g_cm3=25 if times < 1 else 0.3)
    load = block(20, 20, 30, density_g_cm3=base.mass_g * times / 12)
    verdict = judge(scene((base, (0, 0)), (load, (x, 0)))) if stable else None
    assert by_statics(layout((base, (0, 0, 0)), (load, (x, 0, 10)))) is stable
    assert verdict is None or (verdict.method, verdict.pieces["a"].carries) == ("statics", ("b",))


@pytest.mark.parametrize(("sides", "below"), [(120, 5), (120, 1), (120, -1), (120, -8), (360, 3), (360, -3)])
def test_a_rocker_rights_itself_only_if_its_weight_is_below_its_axis(sides, below):
    assert by_statics(roller(sides, below, on_corner=True)) is (below > 0)


def test_a_rocker_that_swings_past_the_seating_limit_and_back_stands_unless_it_starts_too_far_out():
    """Its top moves 0.7 mm for each degree that it rolls."""
    assert settle.stands(roller(360, 10, turn_deg=3.5))
    assert not settle.stands(roller(360, 10, turn_deg=9))


def test_a_cone_on_its_point_falls_and_on_its_base_stands(tmp_path):
    trimesh.creation.cone(10, 30, sections=200).export(tmp_path / "cone.stl")
    text = f'format = 1\n[props.c]\nmesh = "{(tmp_path / "cone.stl").as_posix()}"\nunits = "mm"\nup = "z"\n'
    text += '[[pieces]]\nkind = "c"\nat_mm = [0, 0]\n'
    verdicts = [judge(parse_scene(text + turn)) for turn in ("", "turn_deg = [180, 0, 0]")]
    assert [(verdict.stable, verdict.method) for verdict in verdicts] == [(True, "statics"), (False, "statics")]


@pytest.mark.parametrize(("legs", "stable"), [(30, True), (2, False)])
def test_a_yoke_on_a_knife_edge_stands_if_its_weight_hangs_below(legs, stable):
    knife = prism([(-4, 0), (4, 0), (0, 50)], 30)
    yoke = prism([(-20, 3), (-20, -legs), (-14, -legs), (-14, 0), (14, 0), (14, -legs), (20, -legs), (20, 3)], 10)
    assert (yoke.centre_of_mass_mm[2] < 0) == stable
    assert by_statics(layout((knife, (0, 0, 0)), (yoke, (0, 0, 50)))) is stable


def test_edges_that_cross_carry_a_piece():
    """A square rod lies on its edge across two ridges, and keels at its ends keep it from rolling."""
    ridge = prism([(-8, 0), (8, 0), (0, 40)], 30)
    rod = prism([(0, 0), (4, 4), (0, 8), (-4, 4)], 80)
    rod = replace(rod, shape=replace(rod.shape, centroid=(0.0, 10.0, -3.0)))
    outcome = settle.settle(layout((ridge, (-30, 0, 0)), (ridge, (30, 0, 0)), (rod, (0, 0, 40), (0, 0, 90)), yaw=25))
    assert (outcome.stable, outcome.method) == (True, "statics")
    lifts = [contact.force[2] / k.GRAVITY_MM_S2 / rod.mass_g for contact in outcome.contacts if contact.on == "c"]
    assert lifts == pytest.approx([2 / 3, 1 / 3], rel=0.001)


@pytest.mark.parametrize("fixed", ["", "ab"])
def test_a_block_between_two_walls_is_not_held_by_a_squeeze_that_nothing_supplies(fixed):
    wall = block(40, 60, 40, density_g_cm3=8)
    pieces = layout((wall, (-25, 0, 0)), (wall, (25, 0, 0)), (block(10, 10), (0, 0, 30)), fixed=fixed)
    assert by_statics(pieces) is False


@pytest.mark.parametrize(("share", "stable"), [(1.05, True), (0.95, False)])
def test_a_wedge_drives_two_blocks_apart_unless_they_are_heavy_enough(share, stable):
    """Each smooth 45° face is pushed out and down by half the wedge's weight, which the floor's friction must hold."""
    wedge = prism([(0, 0), (10, 10), (-10, 10)], friction=0)
    cheek = prism([(0, 0), (60, 0), (60, 15), (10, 15), (0, 5)])
    cheek = replace(cheek, density_g_cm3=cheek.density_g_cm3 * share * wedge.mass_g / 2 / cheek.mass_g)
    pieces = layout((cheek, (0, 0, 0)), (cheek, (0, 0, 0), (0, 0, 180)), (wedge, (0, 0, 5)))
    assert settle.stands(pieces) == stable


def test_random_piles_are_judged_as_a_second_engine_and_a_linear_program_label_them():
    random = np.random.default_rng(5)
    for kind in ["stands", "pulled", "stands", "slips"] * 2:
        verdict = judge(pile := parse_scene(pile_text(random_pile(random, kind), int(random.integers(180)))))
        assert verdict.stable == stands(pile) == (kind == "stands")


def test_statics_wins_over_a_simulation_that_is_too_soft():
    thin = arch(15, 0.1061 * 1.02)
    with simulation_only("unknown"):
        soft = settle.settle(thin)
    assert not soft.stable
    assert "error of the simulation" in str(soft.warnings[0])
    held = settle.settle(thin, hold_s=0.5)
    assert (held.stable, held.method) == (True, "statics")
    assert max(held.moved_mm.values()) == 0


def test_a_sound_arch_does_not_join_in_a_fall_elsewhere():
    thin = arch(15, 0.1061 * 1.02)
    falling = layout((block(10, 10), (0, 100, 20))).pieces["a"]
    outcome = settle.settle(replace(thin, pieces={**thin.pieces, "z": falling}))
    assert [name for name, mm in outcome.moved_mm.items() if mm] == [outcome.first_to_fall] == ["z"]


def test_a_sleeping_tower_is_knocked_over_by_what_slides_into_it():
    pieces = (block(4, 60, friction=3), (60, 0, 0)), (block(20, 20, friction=0, density_g_cm3=8), (-60, 0, 0))
    outcome = settle.settle(layout(*pieces, tilt_deg=tilt(3, 0)))
    assert outcome.moved_mm["a"] > 20
    assert outcome.warnings == ()


def test_a_piece_with_no_friction_stands_with_a_warning():
    verdict = judge(scene((block(20, 20, friction=0), (0, 0))))
    assert (verdict.stable, verdict.method) == (True, "simulation")
    assert "not steady" in str(verdict.warnings[0])


def test_the_floors_friction_and_gravity_can_be_given_to_statics_and_the_simulation_alike():
    slab = (block(30, 4, 30), (0, 0, 0))
    angle = math.degrees(math.atan(math.sqrt(0.5 * 0.02)))
    sound, steep = (layout(slab, tilt_deg=(0, angle + by), floor_friction=0.02, gravity_mm_s2=1620) for by in (-1, 1))
    assert (by_statics(sound), by_statics(steep)) == (True, False)
    with simulation_only():
        assert (settle.stands(sound), settle.stands(steep)) == (True, False)
        assert settle.settle(sound).reading["a"].on_ground


def test_a_fixed_shelf_hangs_in_the_air_and_catches_what_drops_on_it():
    pieces = layout((block(30, 4, 30), (0, 0, 50)), (block(10, 10), (0, 0, 56)), fixed="a")
    outcome = settle.settle(pieces)
    assert (outcome.stable, outcome.reading["a"].carries) == (True, ("b",))
    assert outcome.moved_mm == pytest.approx({"a": 0, "b": 2}, abs=0.05)
    assert outcome.rest.pieces["a"].fixed

"""Margins and forces, against mechanics."""

import math
from dataclasses import replace

import numpy as np
import pytest

from support.building import block, prism, scene, tilt
from support.structures import arch, groove, ladder, layout, roller
from tada.models.geometry.pose import Pose, compose, from_degrees
from tada.models.pieces.catalogue import BUILT_IN
from tada.scenes import FOLDER
from tada.sim import judge
from tada.sim.physics import settle
from tada.sim.physics.forces import forces_of
from tada.sim.physics.margin import margin_of, peril


def near(degrees):
    return pytest.approx(degrees, abs=0.1)


def atan(slope):
    return math.degrees(math.atan(slope))


def forces(pieces):
    outcome = settle.settle(pieces)
    return {(force.on, force.by): force for force in forces_of(outcome.rest, outcome.contacts)}


@pytest.mark.parametrize("yaw", [0, 33, 200])
def test_a_block_near_an_edge_tips_over_it_alone(yaw):
    margin = margin_of(layout((block(40, 10, 40), (0, 0, 0)), (block(10, 30), (18, 0, 10)), yaw=yaw))
    assert (margin.tilt_deg, margin.how, margin.pieces) == (near(atan(2 / 15)), "tips", ("b",))
    assert (margin.downhill_deg - yaw + 180) % 360 == near(180)
    assert np.dot(margin.at_mm, (math.cos(math.radians(yaw)), math.sin(math.radians(yaw)), 1)) == pytest.approx(30)


@pytest.mark.parametrize("friction", [0.05, 0.5, 2])
def test_slabs_slide_together_at_the_angle_of_friction(friction):
    slab = block(40, 2, 40, friction=friction)
    margin = margin_of(layout((slab, (0, 0, 0)), (slab, (60, 0, 0))))
    assert (margin.tilt_deg, margin.how, margin.pieces) == (near(atan(math.sqrt(friction / 2))), "slides", ("a", "b"))


def test_on_a_tilted_table_the_margin_is_the_further_tilt():
    margin = judge(scene((block(40, 2, 40), (0, 0)), tilt_deg=tilt(20, 90)), margin=True).margin
    assert (margin.tilt_deg, margin.downhill_deg) == (near(atan(0.5) - 20), pytest.approx(90, abs=3))


def test_a_load_of_a_thousand_to_one_tips_as_one_body():
    pieces = (block(10, 10, 10), (0, 0, 0)), (block(40, 40, 40, density_g_cm3=10.15625), (0, 0, 10))
    assert margin_of(layout(*pieces)).tilt_deg == near(atan(5 / (30005 / 1001)))


def test_a_feather_on_an_anvil_has_its_own_margin():
    pieces = (block(100, 20, 100, density_g_cm3=8), (0, 0, 0)), (block(2, 20, 4), (0, 0, 20))
    margin = margin_of(layout(*pieces))
    assert (margin.tilt_deg, margin.pieces) == (near(atan(0.1)), ("b",))


@pytest.mark.parametrize("yaw", [0, 50])
def test_a_ladder_slips_when_the_tilt_uses_up_its_friction(yaw):
    """Against a smooth wall the foot needs a friction of (cot θ + slope) / 2."""
    margin = margin_of(ladder(47, 0.5, 0, yaw))
    assert (margin.tilt_deg, margin.how, margin.pieces) == (
        near(atan(1 - 1 / math.tan(math.radians(47)))),
        "slides",
        ("b",),
    )


def test_a_weighted_roller_rocks_on_until_its_weight_is_level_with_its_axis():
    margin = margin_of(roller(72, 3))
    assert (margin.tilt_deg, margin.how) == (near(math.degrees(math.asin(3 / 20)) + 180 / 72), "tips")


@pytest.mark.parametrize(("half_angle", "yaw"), [(30, 0), (20, 25), (45, 70)])
def test_a_wedge_slides_along_a_groove_with_no_squeeze_to_hold_it(half_angle, yaw):
    """Each face presses with W / 2 sin a, so it slides from a slope of μ / sin a."""
    margin = margin_of(groove(half_angle, yaw), towards_deg=90 + yaw)
    assert (margin.tilt_deg, margin.how) == (near(atan(0.5 / math.sin(math.radians(half_angle)))), "slides")


def test_the_least_margin_in_a_groove_is_no_more_than_along_it():
    assert 40 < margin_of(groove(30, 25)).tilt_deg < 45.1


@pytest.mark.parametrize("error", [1e-7, 1e-5, 1e-3, 1e-2])
@pytest.mark.parametrize("kind", ["camel", "blue"])
def test_a_margin_does_not_hang_on_the_last_digits_of_a_pose(kind, error):
    flat = layout((BUILT_IN[kind], (65, 60, 5), (-90, 0, 80)))
    at, turn = flat.pieces["a"].pose
    off = Pose(at, compose(from_degrees((error, -error / 2, 0)), turn)).shifted(z=-error)
    assert margin_of(flat.moved_to({"a": off})).tilt_deg == near(atan(0.5))


def test_a_piece_that_tips_a_little_and_is_caught_keeps_its_margin_until_it_is_lost():
    """The post loses its balance at 7.1°, and leans on a wall 0.5 mm away."""
    pieces = layout((block(10, 50, 60), (8, 0, 0)), (block(5, 40), (0, 0, 0)), fixed="a")
    margin = margin_of(pieces, towards_deg=0).tilt_deg
    assert margin > 20
    assert settle.stands(replace(pieces, tilt_deg=tilt(margin - 1, 0)))


def test_a_block_that_is_walled_in_stays_at_any_tilt():
    walls = [(block(10, 30, 40), (x, 0, 0)) for x in (-10, 10)] + [(block(10, 30, 10), (0, y, 0)) for y in (-10, 10)]
    margin = margin_of(layout(*walls, (block(10, 10, 10), (0, 0, 0)), fixed="abcd"))
    assert (margin.tilt_deg, margin.pieces) == (90, ())


def test_a_plain_drum_rolls_off_its_flat():
    assert margin_of(roller(24, 0)).tilt_deg == near(180 / 24)


def test_an_arch_has_no_margin_at_its_least_thickness_and_gains_as_it_thickens():
    margins = [margin_of(arch(9, 0.1015 * times)).tilt_deg for times in (1.003, 1.05, 1.4)]
    assert margins[0] < 0.15 < margins[1] < margins[2]


def test_what_falls_has_no_margin_and_the_report_says_so_only_if_asked():
    assert judge(FOLDER / "seesaw-falls.toml", margin=True).as_json()["margin"] is None
    assert not {"margin", "forces"} & judge(FOLDER / "seesaw.toml").as_json().keys()


def test_peril_grows_as_a_load_nears_the_edge():
    perils = [peril(layout((block(40, 10, 40), (0, 0, 0)), (block(20, 30), (x, 0, 10)))) for x in (0, 18, 19.9, 21)]
    assert perils == pytest.approx([0, 1 - atan(2 / 15) / 15, 1 - atan(0.1 / 15) / 15, 1], abs=0.01)


def test_a_lever_shares_its_load_by_its_arms():
    edge, plank, load = prism([(-5, 0), (5, 0), (0, 10)]), block(80, 4), block(10, 10, density_g_cm3=8)
    found = forces(layout((edge, (-30, 0, 0)), (edge, (30, 0, 0)), (plank, (0, 0, 10)), (load, (15, 0, 14))))
    assert list(found) == [("a", None), ("b", None), ("c", "a"), ("c", "b"), ("d", "c")]
    assert found["c", "a"].force_g == pytest.approx((0, 0, plank.mass_g / 2 + load.mass_g / 4), abs=0.01)
    assert found["c", "b"].force_g[2] == pytest.approx(plank.mass_g / 2 + load.mass_g * 3 / 4, rel=0.001)
    assert found["c", "b"].at_mm == pytest.approx((30, 0, 10), abs=0.001)
    assert found["d", "c"].at_mm == pytest.approx((15, 0, 14), abs=0.001)


def test_a_smooth_wall_pushes_a_ladder_by_half_its_weight_times_the_cotangent():
    pieces = ladder(60, 0.5, 0)
    weight, found = pieces.pieces["b"].kind.mass_g, forces(pieces)
    assert found["b", None].force_g == pytest.approx((-weight / 2 / math.sqrt(3), 0, weight), rel=0.001, abs=1e-4)


def test_every_piece_of_an_arch_is_in_balance_within_its_friction():
    pieces = arch(9, 0.11, yaw=30)
    found = forces(pieces).values()
    for name, piece in pieces.pieces.items():
        mine = [(np.multiply(f.force_g, 1 if f.on == name else -1), f.at_mm) for f in found if name in (f.on, f.by)]
        centre = piece.pose.point(piece.kind.centre_of_mass_mm)
        assert sum(force for force, _ in mine) == pytest.approx((0, 0, piece.kind.mass_g), abs=1e-3)
        assert sum(np.cross(np.subtract(at, centre), force) for force, at in mine) == pytest.approx((0, 0, 0), abs=0.01)
    assert all(force.force_g[2] > 0 for force in found)
    assert all(math.hypot(*f.force_g[:2]) <= 0.5 * f.force_g[2] for f in found if f.by is None)


def test_a_pyramid_goes_over_whole_onto_its_face():
    """Three acrobats, two and one: on average they stand 16 mm up, on feet that reach 5 mm each way."""
    margin = judge(FOLDER / "pyramid.toml", margin=True).margin
    assert margin.tilt_deg == near(atan(5 / (16 + BUILT_IN["blue"].centre_of_mass_mm[2])))
    assert (margin.downhill_deg % 180, margin.how, len(margin.pieces)) == (near(90), "tips", 6)

import math
from pathlib import Path

import pytest
import shapely
import trimesh
from pytest import approx
from shapely import affinity, box

from support.building import block
from support.designs import opened, plank, saved
from tada.models.geometry.pose import UPRIGHT
from tada.models.pieces.props import PropTable
from tada.sim import stands
from tada.sim.lab import acrobat_map, experiments, stacking
from tada.sim.lab.experiments import quick_report
from tada.sim.lab.hanging import hangs_of
from tada.sim.lab.loads import loads_of
from tada.sim.lab.standing import standing_of
from tada.sim.lab.tipping import Hull
from tada.ui.reports.lab.words import hang_scene

DRAWINGS = Path(__file__).parent / "drawings"
DISC = shapely.Point(0, 20).buffer(20, quad_segs=90)
HALF = DISC & box(-20, 0, 20, 20)
BELOW = 4 * 20 / (3 * math.pi)  # the centre of a half disc's weight, from that of its curve


def test_a_half_disc_rocks_as_mechanics_says():
    standing = standing_of(plank(HALF, 30))
    spread = 20**2 / 2 - BELOW**2
    assert standing.tip_deg_by_direction[0] == approx(math.degrees(math.asin(BELOW / 20)), abs=0.1)
    assert standing.rocking.period_s == approx(
        2 * math.pi * math.sqrt((spread + (20 - BELOW) ** 2) / 9810 / BELOW), rel=0.01
    )
    assert (standing.rocking.towards_deg, *standing.rocking.range_deg) == approx((0, 90, 90), abs=1)
    assert standing.support_margin_mm == approx(0, abs=0.35)


def test_the_crescent_has_one_tipping_angle_and_it_is_forwards():
    report = quick_report(opened(DRAWINGS / "crescent-rocker.svg"))
    (upright,) = [pose for pose in report.poses if pose.name == "upright"]
    assert (report.tip_deg, upright.tip_deg, report.tip_deg_by_direction[90]) == approx((23.1,) * 3, abs=0.1)
    assert report.tip_deg_by_direction[::180] == approx((37.6, 37.6), abs=0.15)
    # Downhill between the two, it first rolls along its curve, which lifts its weight to 12.0 mm.
    assert report.tip_deg_by_direction[60] == approx(math.degrees(math.atan(5 / 12.0 / math.sin(math.pi / 3))), abs=0.2)


def test_a_bowl_rocks_alike_every_way(tmp_path):
    bowl = trimesh.creation.icosphere(4, 15).slice_plane((0, 0, 0), (0, 0, -1), cap=True)
    tips = standing_of(opened(saved(tmp_path, bowl))).tip_deg_by_direction
    assert (min(tips), max(tips)) == approx((math.degrees(math.asin(3 / 8)),) * 2, abs=1.5)


def test_a_top_heavy_curve_and_a_block_are_no_rockers():
    egg = plank(affinity.scale(DISC, 0.6, 1))
    assert Hull(egg).tipping(UPRIGHT).tip_deg < 1 and standing_of(egg).rocking is None
    assert standing_of(block(20, 30, 12)).rocking is None


def test_round_corners_do_not_make_a_rocker_of_a_flat_bottom():
    loaf = standing_of(plank(box(8, 8, 48, 12).buffer(8, quad_segs=30)))
    assert loaf.rocking is None and loaf.support_margin_mm == approx(5)
    assert standing_of(plank(HALF & box(-20, 0.01, 20, 20), 30)).rocking  # a flat of 1.3 mm on a wide curve


def test_a_ledge_carries_what_the_lever_allows():
    """A shelf from 10 to 30 mm sticks out over a foot that ends at 14."""
    kind = plank(box(0, 0, 14, 30) | box(10, 20, 30, 24))
    mass, x = (14 * 30 + 16 * 4) * 0.0065, (14 * 30 * 7 + 16 * 4 * 22) / (14 * 30 + 16 * 4)
    top, shelf = loads_of(standing_of(kind))
    assert (top.at_mm, top.load_g, top.end_load_g) == (approx((7, 0, 30)), None, None)
    assert (shelf.load_g, shelf.end_load_g) == approx((mass * (14 - x) / (22 - 14), mass * (14 - x) / (30 - 14)))


def test_a_rocker_carries_what_keeps_its_weight_below_the_centre_of_its_curve():
    kind = plank(HALF | box(-2, 20, 2, 40), 30)
    mast = loads_of(standing_of(kind))[0]
    moment = (HALF.area * BELOW - 80 * 10) * 30 * 0.65 / 1000
    assert (mast.at_mm[2], mast.load_g) == approx((40, moment / 20), rel=0.1)


def test_the_monkey_hangs_by_the_crook_of_its_arm(tmp_path):
    crook = hangs_of(opened(DRAWINGS / "monkey.svg"))[0]
    assert crook.in_drawing == approx((26, 7), abs=1) and abs(crook.turn_deg[1]) < 3
    props = f"props.monkey.mesh = '{(DRAWINGS / 'monkey.svg').as_posix()}'"
    (tmp_path / "a.toml").write_text(f"format = 1\n{props}\n{hang_scene(crook)}", encoding="utf-8")
    assert stands(tmp_path / "a.toml")


def test_a_ring_hangs_with_its_weight_under_the_beam_and_a_notch_does_not():
    ring = plank(box(0, 0, 60, 30) - shapely.Point(45, 15).buffer(9))
    hang = hangs_of(ring)[0]
    assert hang.at_mm == approx((45 + math.sqrt(9**2 - 5**2), 0, 15), abs=2.5)
    assert hang.turn_deg[1] == approx(-90, abs=12)
    assert hangs_of(plank(box(0, 0, 30, 30) - box(11, 0, 19, 12))) == ()


def test_a_beam_that_does_not_fit_along_a_back_is_laid_across_it(monkeypatch):
    monkeypatch.setattr(experiments, "DROPS", 1)
    monkeypatch.setattr(stacking, "RUNS", 3)
    monkeypatch.setattr(experiments, "_built_in", tuple)
    monkeypatch.setattr(experiments, "RIDERS", ("yellow", "beam"))
    monkeypatch.setattr(acrobat_map, "_MOST_ACROSS", 9)
    monkeypatch.setattr(stacking, "ERROR_MM", 0.3)
    chair = plank(box(0, 0, 30, 10) | shapely.Polygon([(24, 10), (30, 10), (30, 40)]))
    beam = experiments.balance(chair).tricks[1]
    assert (beam.kind, beam.turn_deg, beam.stands, beam.rate) == ("beam", (0, 0, 90), True, 1)


def test_a_piece_that_straddles_another_only_off_centre_is_tried_there(monkeypatch):
    """The arch fits the seat only crosswise. Its weight is 4 mm from a leg, and the seat reaches 5 mm each way."""
    monkeypatch.setattr(stacking, "RUNS", 3)
    monkeypatch.setattr(stacking, "TRYOUT_RUNS", 2)
    monkeypatch.setattr(stacking, "ERROR_MM", 0.1)
    chair = plank(shapely.Polygon([(0, 0), (24, 0), (24, 40), (21, 10), (3, 10), (0, 70)]))
    arch = box(0, 6, 44, 12) | box(10, 0, 12, 6) | box(26, 0, 28, 6)
    found = stacking.best_stack(chair, plank(arch), 0.0, seed=0)
    assert (found.turn_deg, found.rate) == ((0, 0, 90), 1)


def test_the_balance_of_a_table_of_keys():
    report = experiments.balance(
        PropTable(outline_mm=[[0, 0], [20, 0], [20, 30], [0, 30]], thickness_mm=12), quick=True
    )
    assert (report.tip_deg, report.support_margin_mm) == approx((math.degrees(math.atan(6 / 15)), 6))


@pytest.mark.parametrize("prop", ["horse", DRAWINGS / "crescent-rocker.svg"])
def test_every_field_of_the_json_is_an_attribute(prop):
    def same(value, plain):
        if isinstance(plain, dict):
            return all(same(getattr(value, key), item) for key, item in plain.items())
        if isinstance(plain, list):
            return all(same(a, b) for a, b in zip(value, plain, strict=True))
        return value == (approx(plain, abs=1e-4) if isinstance(plain, float) else plain)

    report = experiments.balance(prop, quick=True)
    assert report.prop == str(prop) and same(report, report.as_json())

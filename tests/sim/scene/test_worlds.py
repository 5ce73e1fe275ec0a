"""A scene's world, scenery, pushes and starting speeds, against mechanics."""

import math

import numpy as np
import pytest

from tada.models import BadInput
from tada.sim import Piece, Prop, balance, explain, judge, load_scene, make_scene, record, save_scene, stands, trial

G = 9810


def box(width, depth, height, **keys):
    corners = [[-width / 2, 0], [width / 2, 0], [width / 2, height], [-width / 2, height]]
    return Prop(outline_mm=corners, thickness_mm=depth, **keys)


SLAB, SLAB_G = box(20, 20, 5), 20 * 20 * 5 * 0.65e-3


def slab(piece=None, **keys):
    return make_scene([Piece(id="a", kind="slab", at_mm=[0, 0], **piece or {})], {"slab": SLAB}, **keys)


def ladder(degrees):
    """With 0.5 at both ends, it needs tan(angle) = (1 - 0.5²) / (2 x 0.5), which is 36.9°."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    props = {"wall": box(10, 70, 80), "ladder": Prop(outline_mm=[(-30, 0), (0, -1), (30, 0), (0, 1)], thickness_mm=30)}
    wall = Piece(kind="wall", at_mm=[-5, 0, -10], fixed=True)  # sunk in the floor
    rungs = Piece(id="ladder", kind="ladder", at_mm=[30 * cos, 0, 30 * sin], turn_deg=[0, degrees, 0])
    return make_scene([wall, rungs], props, expect={"stable": True})


def test_a_ladder_stands_on_a_wall_down_to_its_least_angle():
    assert (stands(ladder(38)), stands(ladder(35))) == (True, False)
    verdict = judge(ladder(35))
    assert (verdict.pieces["wall1"].moved_mm, verdict.pieces["wall1"].fault) == (pytest.approx(0, abs=1e-9), None)


@pytest.mark.parametrize("degrees", [20, 35])
def test_a_ladder_that_slips_is_said_to_slide_from_its_wall(degrees):
    gone = explain(ladder(degrees)).departure
    assert (gone.piece, gone.how) == ("ladder", "slides") and math.cos(math.radians(gone.towards_deg)) > 0.95


def test_a_trial_leaves_scenery_where_it_is():
    shelf = Piece(kind="shelf", at_mm=[0, 0, 40], fixed=True)
    scene = make_scene([shelf, Piece(kind="blue", at_mm=[0, 0])], {"shelf": box(60, 40, 4)})
    report = trial(scene, error_mm=2, runs=8, seed=1)
    assert (report.rate, report.runs, report.fails_first, report.interval[1]) == (1, 8, None, 1)
    assert trial(ladder(60), error_mm=0.2, runs=4).rate == 1


def test_scenery_hangs_in_the_air_and_scores_nothing():
    verdict = judge(make_scene([Piece(kind="yellow", at_mm=[0, 0, 50], fixed=True)]), margin=True)
    assert (verdict.stable, verdict.score.total, verdict.faults, verdict.warnings) == (True, 0, (), ())


def test_the_floors_friction_sets_the_margin():
    margin = judge(slab(world={"floor_friction": 0.08}), margin=True).margin
    assert (margin.how, margin.tilt_deg) == ("slides", pytest.approx(math.degrees(math.atan(0.2)), abs=0.1))


def test_a_piece_falls_with_the_worlds_gravity():
    run = record(make_scene([Piece(id="a", kind="beam", at_mm=[0, 0, 100])], world={"gravity_m_s2": 1.62}), 0.3)
    assert run.time_s == pytest.approx(np.arange(19) / 60)
    assert 102.5 - run.centre_mm["a"][-1, 2] == pytest.approx(1620 * 0.3**2 / 2, rel=0.01)
    assert run.turn["a"][0] == pytest.approx([1, 0, 0, 0])


@pytest.mark.parametrize(("drop", "seating", "stable"), [(5, 3, False), (5, 6, True), (1, 3, True), (1, 0.5, False)])
def test_the_seating_limit_is_the_scenes(drop, seating, stable):
    scene = make_scene([Piece(kind="beam", at_mm=[0, 0, drop])], world={"seating_mm": seating})
    assert (stands(scene), judge(scene).stable) == (stable, stable)


def test_the_settling_limit_is_the_scenes():
    """It glides at 5 mm/s for as long as the judge waits."""
    verdict = judge(slab({"velocity_mm_s": [5, 0, 0]}, world={"floor_friction": 0, "settle_s": 2}))
    assert (verdict.settled, verdict.pieces["a"].at_mm[0]) == (False, pytest.approx(10, rel=0.01))


def test_a_launched_block_slides_as_far_as_its_energy_lasts():
    verdict = judge(slab({"velocity_mm_s": [0, -500, 0]}))
    assert (verdict.stable, verdict.method) == (False, "simulation")
    assert verdict.pieces["a"].at_mm[1] == pytest.approx(-(500**2) / (2 * 0.5 * G), rel=0.03)


@pytest.mark.parametrize("speed", [200, 1000])
@pytest.mark.parametrize("way", [(1, 0, 0), (0, 1, 0), (-0.6, 0.8, 0)])
def test_a_launched_beam_loses_nothing_at_the_start(speed, way):
    beam = Piece(id="a", kind="beam", at_mm=[0, 0], velocity_mm_s=np.multiply(speed, way))
    centres = record(make_scene([beam]), 0.3).centre_mm["a"]
    assert math.dist(centres[-1] - centres[0], np.multiply(speed**2 / G, way)) < 0.03 * speed**2 / G


def test_a_pushed_block_slides_as_coulomb_says():
    """A late push of 0.8 of its weight gains 0.3 g, and then friction takes 0.5 g."""
    scene = slab(pushes=[{"piece": "a", "force_g": [0.8 * SLAB_G, 0, 0], "from_s": 1, "for_s": 0.2}])
    speed, x = 0.3 * G * 0.2, record(scene, 1.5).centre_mm["a"][:, 0]
    whole = speed * 0.2 / 2 + speed**2 / G
    assert (x[60], x[72], x[-1]) == pytest.approx((0, speed * 0.2 / 2, whole), rel=0.03, abs=0.02)
    assert judge(scene).pieces["a"].at_mm[0] == pytest.approx(whole, rel=0.03)


@pytest.mark.parametrize(("height", "stable"), [(15, True), (38, False)])
def test_a_push_tips_a_post_only_above_its_lever(height, stable):
    """0.2 of its weight cannot slide it, and tips it from 5 / 0.2 = 25 mm up."""
    push = {"piece": "a", "force_g": [0, 0.2 * 2.6, 0], "at_mm": [30, -5, height], "for_s": 0.5}
    post = Piece(id="a", kind="post", at_mm=[30, 0], turn_deg=[0, 0, 90])
    found = explain(make_scene([post], {"post": box(10, 10, 40)}, pushes=[push], expect={"stable": True}))
    assert found.passed == stable
    assert stable or (found.departure.how, found.departure.towards_deg) == ("tips", pytest.approx(90, abs=2))


def disc(radius, sides, first=0, last=None):
    angles = (np.arange(first, sides if last is None else last) + 0.5) * math.tau / sides
    return np.column_stack([radius * np.sin(angles), radius - radius * np.cos(angles)])


def test_a_cylinder_rolls_down_a_slope_at_two_thirds_of_a_slides_acceleration():
    """Less its rolling resistance, of 1.5% of its load."""
    roller = Prop(outline_mm=disc(15, 200), thickness_mm=20)
    run = record(make_scene([Piece(id="a", kind="roller", at_mm=[0, 0])], {"roller": roller}, tilt_deg=[0, 10]), 0.4)
    slope = math.radians(10)
    expected = 2 / 3 * G * (math.sin(slope) - 0.015 * math.cos(slope))
    assert 2 * np.polyfit(run.time_s, run.centre_mm["a"][:, 0], 2)[0] == pytest.approx(expected, rel=0.05)


def test_a_half_cylinder_rocks_with_its_period():
    radius, outline = 30, disc(30, 400, -100, 100)
    rocker = Piece(id="a", kind="rocker", at_mm=[0, 0], turn_deg=[0, 15, 0])
    run = record(make_scene([rocker], {"rocker": Prop(outline_mm=outline, thickness_mm=20)}), 0.7)
    lean = run.turn["a"][:, 2]
    turns = [run.time_s[i] for i in range(1, len(lean) - 1) if (lean[i] - lean[i - 1]) * (lean[i + 1] - lean[i]) < 0]
    offset = 4 * radius / (3 * math.pi)
    period = math.tau * math.sqrt((1.5 * radius**2 - 2 * radius * offset) / (G * offset))
    assert turns[1] == pytest.approx(period, rel=0.06)


def test_a_scene_made_in_code_reads_back_from_its_file(tmp_path):
    pieces = [
        Piece(kind="slab", at_mm=np.array([0, 0, 30]), fixed=True),
        Piece(id="공", kind="balloon", at_mm=(np.float32(40), 0), velocity_mm_s=[-50, 0, 0], spin_deg_s=[0, 9, 0]),
    ]
    keys = {
        "world": {"gravity_m_s2": 3.71, "settle_s": 2},
        "pushes": [{"piece": "공", "force_g": [0.5, 0, 0], "at_mm": [40, 0, 9], "for_s": 0.2}],
        "expect": {"margin_deg": 5, "at_mm": {"공": [20, 0, 0]}},
    }
    made = make_scene(pieces, props={"slab": SLAB}, title="Mars", **keys)
    save_scene(made, tmp_path / "mars.toml")
    read = load_scene(tmp_path / "mars.toml")
    assert (read.surroundings, read.pushes, read.expect) == (made.surroundings, made.pushes, made.expect)
    assert (read.surroundings.gravity_mm_s2, read.pieces[0].fixed, read.pieces[1]) == (3710, True, made.pieces[1])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Piece(kind="blue", at=[0, 0]), "nearest known one is 'at_mm'"),
        (lambda: Piece(kind="blue"), "at_mm: this is missing"),
        (lambda: Piece(kind="blue", at_mm=[math.nan, 0]), "not a finite number"),
        (lambda: Piece(kind="blue", at_mm=[0, 0], fixed=True, velocity_mm_s=[1, 0, 0]), "cannot be set moving"),
        (lambda: Prop(outline_mm=[[0, 0], [9, 0], [0, 9]]), "thickness_mm: this is missing"),
        (lambda: make_scene([Piece(kind="bleu", at_mm=[0, 0])]), r"pieces\[1\].kind.*'blue'"),
        (lambda: slab(tilt_degs=[0, 1]), "'tilt_deg'"),
        (lambda: slab(world={"gravity_m_s2": 9810}), "world.gravity_m_s2.*too large"),
        (lambda: slab(pushes=[{"piece": "b", "force_g": [1, 0, 0], "for_s": 1}]), "unknown piece 'b'"),
        (lambda: slab(pushes=[{"piece": "a", "force_g": [1e9, 0, 0], "for_s": 1}]), "100 times"),
        (lambda: slab({"fixed": True}, pushes=[{"piece": "a", "force_g": [1, 0, 0], "for_s": 1}]), "fixed"),
        (lambda: slab(expect={"at_mm": {"b": [0, 0, 0]}}), "unknown piece 'b'"),
        (lambda: record(slab(), -1), "from 0 to 600"),
        (lambda: trial(slab(), runs=0), "runs"),
        (lambda: trial(slab(), error_mm=math.nan), "error_mm"),
    ],
)
def test_a_mistake_in_code_is_bad_input(make, words):
    with pytest.raises(BadInput, match=words):
        make()


def test_a_prop_goes_to_the_lab():
    assert balance(box(10, 30, 40), quick=True).tip_deg == pytest.approx(math.degrees(math.atan(5 / 20)), abs=0.1)

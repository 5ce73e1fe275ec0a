import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.stats import binomtest

from support.building import block, scene
from tada.models import BadInput
from tada.models.base.odds import interval
from tada.scenes import FOLDER, scene_files
from tada.sim import load_scene
from tada.sim.lab.sweep import parse_sweep
from tada.sim.lab.trial import Trial, odds_of, sloppily
from tada.sim.physics.initial_poses import lay_out, world_of
from tada.sim.physics.placing import deepest_overlap
from tada.sim.physics.rebuild import plan_of, rebuild


def perch():
    """A plank on a post 6 mm wide, both so deep that y does not matter."""
    return scene((block(6, 8, 60), (0, 0)), (block(40, 4, 40), (0, 0)))


def rebuilt(built, *errors):
    result = rebuild(plan_of(lay_out(built)), np.array(errors, dtype=float))
    return result, np.array([piece.pose.at for piece in result.layout.pieces.values()])


def test_the_odds_match_the_normal_distribution():
    # The plank stays if the two errors, whose difference has a deviation of 2 * sqrt(2), differ by under 3 mm.
    chance, odds = math.erf(3 / (2 * math.sqrt(2)) / math.sqrt(2)), odds_of(perch(), 2, 200)
    assert odds.rate == approx(chance, abs=3 * math.sqrt(chance * (1 - chance) / 200))
    assert (odds.weakest, odds.parted) == ("b", 0)


def test_each_run_stands_exactly_when_statics_says():
    trial = Trial.of(perch(), 2)
    for number in range(25):
        post, plank = sloppily(trial.plan, 2, 7, number).layout.pieces.values()
        if abs((offset := abs(plank.pose.at[0] - post.pose.at[0])) - 3) > 0.15:
            assert trial.run(7, number).stood == (offset < 3)


@pytest.mark.parametrize(("successes", "runs"), [(0, 10), (10, 10), (37, 200), (1, 1)])
def test_the_interval_is_wilsons(successes, runs):
    assert interval(successes, runs) == approx(
        tuple(binomtest(successes, runs).proportion_ci(method="wilson")), abs=2e-4
    )


def test_a_run_can_stand_and_not_score():
    # The blue's corner is on the edge of the ring, so any slip outward is a fault.
    odds = odds_of(scene(("blue", (77.7, 0)), ("yellow", (77.7, 0))), 0.5, 30)
    assert odds.stood == 30 and 6 <= odds.scored <= 24


def test_neighbours_are_moved_apart_equally_and_stay_on_the_ground():
    pair = scene(("blue", (-12.1, 0)), ("blue", (12.1, 0)))
    result, at = rebuilt(pair, (2, 0), (-1.2, 1))
    assert result.parted and at == approx(np.array([(-11.6, 0, 0), (12.4, 1, 0)]), abs=0.05)
    result, at = rebuilt(pair, (-2, 0), (0, 1))
    assert not result.parted and at == approx(np.array([(-14.1, 0, 0), (12.1, 1, 0)]), abs=1e-6)


def test_a_rider_slides_clear_of_the_horses_neck():
    result, at = rebuilt(scene(("horse", (0, 0)), ("yellow", (0, 0))), (0, 0), (2, 0))
    assert result.parted and at[1, 0] < 1 and at[1, 2] == approx(24, abs=0.02)


def test_exact_pieces_are_built_from_the_bottom_whatever_their_order():
    post, roof, bit = block(8, 20), block(60, 4), block(8, 8)
    _, at = rebuilt(scene((roof, (0, 0, 20)), (bit, (20, 0, 0)), (post, (0, 0, 0))), (1, 0), (1, 1), (-1, 0))
    assert at == approx(np.array([(1, 0, 20), (21, 1, 0), (-1, 0, 0)]), abs=0.01)


def test_a_piece_that_misses_its_perch_is_a_failure():
    assert rebuilt(perch(), (0, 0), (30, 0))[0].missed == "b"


@pytest.mark.parametrize("path", scene_files(FOLDER), ids=lambda path: path.stem)
def test_shipped_scenes_rebuild_exactly_and_never_with_an_overlap(path):
    layout = lay_out(load_scene(path))
    plan = plan_of(layout)
    exact = sloppily(plan, 0, 0, 0)
    assert not exact.parted and not exact.missed
    for name, piece in exact.layout.pieces.items():
        assert piece.pose.at == approx(layout.pieces[name].pose.at, abs=0.21)
    if not (sloppy := sloppily(plan, 2, 0, 0)).missed:
        with world_of(sloppy.layout) as world:
            assert max(deepest_overlap(world, name).mm for name in world.bodies) < 0.02


def swept(text, built):
    return parse_sweep(text, built).trials(Trial.of(built, 0))


def test_sweeping_friction_finds_the_angle_of_repose():
    # The pair's friction is sqrt(0.5 * f), and tan 20 degrees is 0.364: it holds from f = 0.265.
    slope = scene(("beam", (0, 0)), tilt_deg=(0, 20))
    assert [trial.run(0, 0).stood for trial in swept("beam.friction=0.23,0.3", slope)] == [False, True]


def test_sweeping_density_finds_the_balance_of_a_lever():
    # A plank of 2.6 g over the middle of a 6 mm post, and a 1 cm³ weight 13 mm out: it holds up to 0.78 g.
    lever = scene((block(6, 8), (0, 0)), (block(50, 4), (0, 0)), (block(5, 10), (13, 0)))
    assert [trial.run(0, 0).stood for trial in swept("c.density=0.65,0.9", lever)] == [True, False]


def test_sweeping_a_size_moves_what_stands_on_it():
    exact = replace(perch(), pieces=scene((block(6, 8), (5, 0, 0)), ("beam", (5, 0, 8))).pieces)
    for text, places in (("block.height=4,20", [(5, 0, 4), (5, 0, 20)]), ("scale=0.5,2", [(2.5, 0, 4), (10, 0, 16)])):
        found = [trial.plan.layout.pieces["b"].pose.at for trial in swept(text, exact)]
        assert np.array(found) == approx(np.array(places), abs=0.01)


def test_sweep_ranges():
    assert parse_sweep("error-mm=0:0.3:4", perch()).values == (0, 0.1, 0.2, 0.3)
    assert parse_sweep(" Block.Width = 10:30", perch()).values == (10, 15, 20, 25, 30)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("error", "such as"),
        ("fricton=1,2", "nearest known one is 'friction'"),
        ("blok.width=5,6", "nearest known one is 'block'"),
        ("error=1", "from 2 to 100"),
        ("error=0:1:1e9", "from 2 to 100"),
        ("error=1,nan", "expected values"),
        ("density=0,1", "0 is not from 0.01"),
        ("a.error=1,2", "takes no kind"),
    ],
)
def test_bad_sweeps(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_sweep(text, perch())

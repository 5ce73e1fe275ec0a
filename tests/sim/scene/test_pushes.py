"""Steady pushes as loads of statics, against mechanics."""

import math
from unittest import mock

import pytest

from tada.sim import Piece, Prop, judge, make_scene, record

POST_G = 10 * 10 * 40 * 0.65e-3


def pushed(*pushes, **keys):
    """A post that slides at half its weight, and tips at 5 / height of it. Each push is (weights, height, keys)."""
    tables = [
        {"piece": "a", "force_g": [weights * POST_G, 0, 0], "at_mm": [0, 0, height], "for_s": 2, **dict(*times)}
        for weights, height, *times in pushes
    ]
    post = Piece(id="a", kind="post", at_mm=[0, 0])
    return make_scene([post], {"post": Prop(box_mm=[10, 10, 40])}, pushes=tables, **keys)


@pytest.mark.parametrize(("height", "factor"), [(4, 5), (25, 2), (40, 1.25)])
def test_a_borne_push_moves_nothing_and_has_the_factor_at_which_it_would_slide_or_tip(height, factor):
    verdict = judge(pushed((0.1, height)), margin=True)
    assert (verdict.stable, verdict.method, verdict.pieces["a"].moved_mm) == (True, "statics", 0)
    assert verdict.as_json()["margin"]["push_factor"] == pytest.approx(factor, rel=0.002)


@pytest.mark.parametrize("push", [(0.125, 40), (0.5, 4)])
def test_a_steady_push_that_is_exactly_enough_to_tip_or_slide_it_is_on_the_edge(push):
    verdict = judge(pushed(push))
    assert not verdict.sure
    assert "very edge" in str(verdict.warnings[0])
    tap = judge(pushed((*push, {"for_s": 0.01})))
    assert (tap.stable, tap.sure) == (True, True)


def test_pushes_add_up_only_while_they_act_together():
    apart = judge(pushed((0.15, 25), (0.15, 25, {"from_s": 2})), margin=True)
    assert (apart.method, apart.margin.push_factor) == ("statics", pytest.approx(4 / 3, rel=0.002))
    assert not judge(pushed((0.15, 25), (0.15, 25, {"from_s": 1}))).stable


def test_the_margin_of_tilt_counts_the_pushes():
    """It tips when 20 sin θ + 0.1 x 25 = 5 cos θ."""
    least = math.degrees(math.acos(2.5 / math.hypot(20, 5)) - math.atan2(20, 5))
    margin = judge(pushed((0.1, 25)), margin=True).margin
    assert (margin.tilt_deg, round(margin.downhill_deg) % 360) == (pytest.approx(least, abs=0.05), 0)


def test_a_push_too_hard_to_bear_for_long_is_simulated_and_its_factor_agrees_with_the_verdict():
    def tap(weights):
        return pushed((weights, 40, {"for_s": 0.01}))

    verdict = judge(tap(0.2), towards_deg=0)
    assert (verdict.stable, verdict.method) == (True, "simulation")
    assert judge(tap(0.2 * verdict.margin.push_factor * 0.95)).stable
    assert not judge(tap(0.2 * verdict.margin.push_factor * 1.1)).stable


def test_a_post_that_is_pushed_against_a_wall_and_rights_itself_stands():
    """Its top goes 5 mm, which is past the seating limit, and its centre stays over its foot."""
    props = {"post": Prop(box_mm=[10, 10, 40]), "wall": Prop(box_mm=[10, 40, 60])}
    pieces = [Piece(id="a", kind="post", at_mm=[0, 0]), Piece(kind="wall", at_mm=[15, 0], fixed=True)]
    push = {"piece": "a", "force_g": [0.15 * POST_G, 0, 0], "at_mm": [0, 0, 40], "for_s": 0.4}
    verdict = judge(make_scene(pieces, props, pushes=[push]))
    assert (verdict.stable, verdict.sure) == (True, True)


def test_where_a_piece_lands_after_it_was_pushed_far_over_is_not_sure():
    """The rider leans 10 mm on its neighbour, and drops back to 2 mm from its place. In MuJoCo that is 4.5 mm."""
    pieces = [
        Piece(id="a", kind="daredevil-rider", at_mm=[-7.07, -2.211, 0], turn_deg=[0, 0, -174.842]),
        Piece(kind="jungle-man", at_mm=[-12.766, -15.913, 18.562], turn_deg=[180, -56.524, -36.9]),
    ]
    push = {"piece": "a", "force_g": [-0.057, -1.507, -0.022], "at_mm": [-10.67, -0.026, 13.873], "for_s": 0.5}
    verdict = judge(make_scene(pieces, pushes=[push]))
    assert not verdict.sure and verdict.warnings


def test_a_push_that_is_too_much_topples_a_post_even_if_the_engine_would_hold_it():
    """Here the engine is made to feel no push, as if its friction had stuck."""
    with mock.patch("tada.sim.physics.simulation.pushing", return_value=None):
        verdict = judge(pushed((0.3, 25, {"for_s": 0.3})))
        heights = record(pushed((0.3, 25, {"for_s": 0.3})), 1).centre_mm["a"][:, 2]
    assert (verdict.stable, verdict.sure, verdict.warnings) == (False, True, ())
    assert (len(heights), heights[0]) == (61, pytest.approx(20))
    assert heights[-1] == pytest.approx(verdict.height_mm / 2, abs=0.1)
    assert verdict.height_mm < 20


def test_a_push_straight_down_is_borne_at_any_strength():
    down = {"piece": "beam1", "force_g": [0, 0, -1], "for_s": 1}
    assert judge(make_scene([Piece(kind="beam", at_mm=[0, 0])], pushes=[down]), margin=True).margin.push_factor == 1e6


def test_a_scene_with_no_pushes_has_no_factor():
    assert "push_factor" not in judge(pushed(), margin=True).as_json()["margin"]

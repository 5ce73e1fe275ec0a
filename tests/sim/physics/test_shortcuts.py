"""Verdicts by statics and early stops, against mechanics and against the simulation that they stand in for."""

import math

import numpy as np
import pytest

from support.building import acrobat_scene, block, prism, scene, simulation_only
from support.statics import near_tipping, random_tower
from tada.scenes import FOLDER, scene_files
from tada.sim import judge, load_scene, stands
from tada.sim.physics import settle
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.statics import Statics
from tada.sim.scene.verdict import verdict_of

TABLE = (block(20, 20), (0, 0))


def proof(built):
    return Statics(lay_out(built)).stands


@pytest.mark.parametrize("path", scene_files(), ids=lambda path: str(path.relative_to(FOLDER)))
def test_the_shortcuts_agree_with_the_simulation_on_a_shipped_scene(path):
    shipped = load_scene(path)
    layout = lay_out(shipped)
    with simulation_only():
        simulated = settle.settle(layout)
    foreseen = settle.foresee(layout)
    assert settle.stands(layout) == simulated.stable == foreseen.stable
    if simulated.stable:
        quick, full = verdict_of(shipped, foreseen), verdict_of(shipped, simulated)
        assert (quick.score.by_source(), quick.score.faults) == (full.score.by_source(), full.score.faults)
        for name, piece in full.pieces.items():
            assert (quick.pieces[name].on_ground, quick.pieces[name].carries) == (piece.on_ground, piece.carries)
            assert quick.pieces[name].top_mm == pytest.approx(piece.top_mm, abs=0.1)
    else:
        assert simulated.moved_mm[foreseen.faller] > 3


@pytest.mark.parametrize("name", ["on-a-balloon", "on-a-barrel", "on-a-lying-barrel", "pyramid", "sloppy-ten"])
def test_pieces_on_flats_need_no_simulation(name):
    assert proof(load_scene(FOLDER / f"{name}.toml"))


@pytest.mark.parametrize(("x", "expected"), [(9.9, True), (9.99, True), (10, False), (10.01, False), (10.1, False)])
def test_a_plank_over_an_edge_is_decided(x, expected):
    assert proof(scene(TABLE, (block(40, 4), (x, 0)))) == expected


def test_acrobat_towers_near_tipping_are_decided_as_the_oracle_says():
    random = np.random.default_rng(3)
    for sound in (True, False) * 10:
        assert proof(acrobat_scene(near_tipping(random, sound, pile=random_tower))) == sound


@pytest.mark.parametrize(("drop", "stable"), [(1, True), (8, False)])
def test_a_plank_that_tips_stands_if_a_neighbour_catches_it_in_time(drop, stable):
    caught = scene(TABLE, (block(10, 20 - drop), (30, 0)), (block(40, 4), (12, 0)))
    assert stands(caught) == judge(caught).stable == stable


def test_a_plank_held_down_by_an_overhang_is_not_proven_to_fall():
    hook = prism([(-30, 0), (-12, 0), (-12, 24.3), (0, 24.3), (0, 30), (-30, 30)])
    held = scene(TABLE, (block(40, 4), (12, 0)), (hook, (0, 0, 0)))
    assert stands(held)
    assert judge(held).stable


def test_an_egg_balanced_on_its_point_falls():
    egg = prism([(6 * math.sin(a), 15 - 15 * math.cos(a)) for a in np.linspace(0, 2 * math.pi, 60, endpoint=False)])
    assert proof(scene((egg, (0, 0)))) is False


@pytest.mark.parametrize("at", [(0, 0, 1), (0, 0, 2.9)])
def test_a_piece_that_lands_with_a_knock_is_simulated(at):
    verdict = judge(scene((block(20, 20), at)))
    assert (verdict.stable, verdict.method, verdict.warnings) == (True, "simulation", ())


def test_a_plank_that_knocks_on_an_edge_and_tips_off_it_needs_no_simulation():
    assert proof(scene(TABLE, (block(40, 4), (16, 0, 21)))) is False


def test_a_load_that_could_be_shared_either_way_is_shared_as_by_equal_springs():
    verdict = judge(scene(*[(block(6, 10), (x, 0)) for x in (-20, 20, 0)], (block(50, 4), (0, 0))), forces=True)
    assert [piece.carries for piece in verdict.pieces.values()] == [("d",), ("d",), ("d",), ()]
    shares = [force.force_g[2] / block(50, 4).mass_g for force in verdict.forces if force.on == "d"]
    assert shares == pytest.approx([1 / 3] * 3, rel=0.01)


def test_a_piece_that_swings_past_the_seating_limit_and_comes_back_stands():
    """Let go 1.2° off upright, a 120 mm post's top is 2.5 mm from where it rests, and swings nearly as far past."""
    post = scene((block(8, 120), (0, 0), (0, 1.2, 0)))
    outcome = settle.settle(lay_out(post))
    assert outcome.moved_mm["a"] == pytest.approx(120 * math.radians(1.2), abs=0.2)
    assert outcome.stable
    assert stands(post)

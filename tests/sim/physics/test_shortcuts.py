"""Proofs by statics and early stops, against mechanics and against the simulation that they stand in for."""

import math

import numpy as np
import pytest
import shapely

from support.building import acrobat_scene, block, scene, simulation_only
from support.statics import near_tipping, random_tower
from tada.models.base.text import Words
from tada.models.geometry.shape import extruded
from tada.models.pieces.kind import Kind
from tada.scenes import FOLDER, scene_files
from tada.sim import judge, load_scene, stands
from tada.sim.physics import settle
from tada.sim.physics.laying import lay_out
from tada.sim.physics.statics import Proof, Statics
from tada.sim.scene.verdict import verdict_of

TABLE = (block(20, 20), (0, 0))


def proof(built):
    return Statics(lay_out(built)).proof()


def extrusion(outline):
    return Kind("prop", Words("prop"), extruded(shapely.Polygon(outline), 20))


@pytest.mark.parametrize("path", scene_files(), ids=lambda path: str(path.relative_to(FOLDER)))
def test_the_shortcuts_agree_with_the_simulation_on_a_shipped_scene(path):
    shipped = load_scene(path)
    layout = lay_out(shipped)
    with simulation_only():
        simulated = settle.settle(layout)
    foreseen = settle.foresee(layout)
    assert settle.stands(layout) == simulated.stable == (not isinstance(foreseen, str))
    if simulated.stable:
        quick, full = verdict_of(shipped, foreseen), verdict_of(shipped, simulated)
        assert (quick.score.by_source(), quick.score.faults) == (full.score.by_source(), full.score.faults)
        for name, piece in full.pieces.items():
            assert (quick.pieces[name].on_ground, quick.pieces[name].carries) == (piece.on_ground, piece.carries)
            assert quick.pieces[name].top_mm == pytest.approx(piece.top_mm, abs=0.1)
    else:
        assert simulated.moved_mm[foreseen] > 3


@pytest.mark.parametrize("name", ["on-a-balloon", "on-a-barrel", "on-a-lying-barrel", "pyramid", "sloppy-ten"])
def test_pieces_on_flats_need_no_simulation(name):
    assert proof(load_scene(FOLDER / f"{name}.toml")) == Proof(None)


@pytest.mark.parametrize(("x", "expected"), [(9.7, Proof(None)), (9.9, None), (10.05, None), (10.2, Proof("b"))])
def test_a_plank_over_an_edge_is_decided_unless_it_is_too_close_to_call(x, expected):
    assert proof(scene(TABLE, (block(40, 4), (x, 0)))) == expected


def test_acrobat_towers_near_tipping_are_decided_as_the_oracle_says():
    random = np.random.default_rng(3)
    for sound in (True, False) * 10:
        assert proof(acrobat_scene(near_tipping(random, sound, pile=random_tower))).stands == sound


@pytest.mark.parametrize(("drop", "stable"), [(1, True), (8, False)])
def test_a_plank_that_tips_stands_if_a_neighbour_catches_it_in_time(drop, stable):
    caught = scene(TABLE, (block(10, 20 - drop), (30, 0)), (block(40, 4), (12, 0)))
    assert stands(caught) == judge(caught).stable == stable


def test_a_plank_held_down_by_an_overhang_is_not_proven_to_fall():
    hook = extrusion([(-30, 0), (-12, 0), (-12, 24.3), (0, 24.3), (0, 30), (-30, 30)])
    held = scene(TABLE, (block(40, 4), (12, 0)), (hook, (0, 0, 0)))
    assert stands(held)
    assert judge(held).stable


def test_an_egg_balanced_on_its_point_is_not_proven_to_stand():
    egg = extrusion([(6 * math.sin(a), 15 - 15 * math.cos(a)) for a in np.linspace(0, 2 * math.pi, 60, endpoint=False)])
    assert proof(scene((egg, (0, 0)))) is None


@pytest.mark.parametrize(
    "built",
    [
        scene(TABLE, tilt_deg=(0, 5)),
        scene((block(20, 20, friction=0), (0, 0))),
        scene((block(20, 20), (0, 0, 1))),
        scene((block(2, 2, 2), (0, 0)), (block(30, 30, 30, density_g_cm3=20), (0, 0))),
    ],
    ids=["tilted", "slippery", "in the air", "crushed"],
)
def test_what_statics_cannot_vouch_for_is_simulated(built):
    assert proof(built) is None


def test_a_load_that_could_be_shared_either_way_is_read_from_the_simulation():
    """Three pillars could hold the plank up with or without the middle one. Two must both take their share."""
    pillars = [(block(6, 10), (x, 0)) for x in (-20, 20, 0)]
    three, two = (Statics(lay_out(scene(*pillars[:n], (block(50, 4), (0, 0))))) for n in (3, 2))
    assert three.proof() == two.proof() == Proof(None)
    assert three.reading() is None
    assert [piece.carries for piece in two.reading().values()] == [("c",), ("c",), ()]


def test_a_piece_that_swings_past_the_seating_limit_and_comes_back_stands():
    """Let go 1.2° off upright, a 120 mm post's top is 2.5 mm from where it rests, and swings nearly as far past."""
    post = scene((block(8, 120), (0, 0), (0, 1.2, 0)))
    outcome = settle.settle(lay_out(post))
    assert outcome.first_to_fall == "a"
    assert outcome.moved_mm["a"] == pytest.approx(120 * math.radians(1.2), abs=0.2)
    assert outcome.stable
    assert stands(post)

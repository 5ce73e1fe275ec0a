"""`tada export`, held against mechanics in MuJoCo itself."""

import json
import math

import mujoco
import numpy as np
import pytest
from pytest import approx

from support.in_mujoco import MujocoRun, judge_in_mujoco
from tada.scenes import FOLDER
from tada.sim import load_scene, make_scene, save_scene
from tada.sim.physics.initial_poses import lay_out

G = 9810


def test_each_piece_is_a_body_with_its_true_mass(tada, tmp_path):
    names = ["world", '<a & "말">']
    pieces = [{"id": names[0], "kind": "block", "at_mm": [0, 0]}, {"id": names[1], "kind": "horse", "at_mm": [0, 50]}]
    save_scene(scene := make_scene(pieces, {"block": {"box_mm": [30, 20, 10]}}), tmp_path / "s.toml")
    ran = tada("export", tmp_path / "s.toml", tmp_path / "s.xml", "--json")
    model = mujoco.MjModel.from_xml_path(str(tmp_path / "s.xml"))
    block, horse = (model.body(json.loads(ran.out)["bodies"][name]) for name in names)
    assert block.mass == approx(0.0039)
    assert sorted(block.inertia) == approx([0.0039 / 12 * mm2 / 1e6 for mm2 in (500, 1000, 1300)])
    assert horse.geomnum == len(scene.pieces[1].kind.shape.parts)


def test_a_wrong_name_and_a_bad_scene_write_nothing(tada, tmp_path):
    (tmp_path / "s.toml").write_text('format = 1\n[[pieces]]\nkind = "blue"\nat_mm = [900, 0]\n')
    assert ".xml" in tada("export", FOLDER / "pyramid.toml", tmp_path / "s.toml").err
    ran = tada("export", tmp_path / "s.toml", tmp_path / "s.xml")
    assert ran.status == 2 and "s.toml" in ran.err and "off the table" in ran.err
    assert not (tmp_path / "s.xml").exists()


@pytest.mark.parametrize(("name", "stable"), [("grand-finale", True), ("seesaw-falls", False)])
def test_mujoco_holds_what_stands(name, stable):
    result = judge_in_mujoco(lay_out(load_scene(FOLDER / f"{name}.toml")))
    assert result.moved_mm < 0.05 if stable else not result.stable


def slab(piece=None, friction=0.5, **keys):
    props = {"slab": {"box_mm": [30, 30, 4], "friction": friction}}
    return MujocoRun(lay_out(make_scene([{"id": "s", "kind": "slab", "at_mm": [0, 0]} | (piece or {})], props, **keys)))


@pytest.mark.parametrize(("own", "floor"), [(0.1, 0.4), (0.4, 0.1)])
def test_a_pair_has_the_geometric_mean_of_its_frictions(own, floor):
    run = slab(friction=own, world={"floor_friction": floor}, tilt_deg=[0, 20])
    run.advance(0.3)
    slope = math.radians(20)
    assert run.points("s", [0, 0, 0])[0] == approx(G * (math.sin(slope) - 0.2 * math.cos(slope)) * 0.3**2 / 2, rel=0.05)


def test_a_push_keeps_its_direction_and_its_times():
    push = {"piece": "s", "force_g": [2.34, 0, 0], "from_s": 0.05, "for_s": 0.1}  # the slab's own weight
    run = slab({"turn_deg": [0, 0, 70]}, pushes=[push])
    run.advance(0.4)
    assert run.points("s", [0, 0, 0]) == approx([2 * (G / 2) * 0.1**2 / 2, 0, 0], abs=2.5)


def test_starting_speeds_are_those_of_the_centre_of_mass():
    piece = {"at_mm": [0, 0, 200], "turn_deg": [90, 0, 0], "velocity_mm_s": [100, 0, 0], "spin_deg_s": [0, 0, 900]}
    run = slab(piece)
    run.advance(0.1)
    centre, side = run.points("s", [[0, 0, 2], [1, 0, 2]])
    assert centre == approx([10, -2, 200 - G * 0.1**2 / 2], abs=0.5)
    assert side - centre == approx(np.array([0, 1, 0]), abs=0.01)

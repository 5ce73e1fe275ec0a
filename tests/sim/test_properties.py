"""What must hold of any scene, save or box, however it was written or damaged."""

import copy
import json
import math
import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.circus_games import ONE_POINT, go_on, new_game, play_act
from tada.models import BadInput
from tada.models.geometry.pose import Pose, Z, about, compose, rotate
from tada.models.pieces.catalogue import BUILT_IN
from tada.scenes import FOLDER, scene_files
from tada.sim import judge, load_scene, parse_scene
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.box.packing import pack, unpack
from tada.sim.circus.box.reader import load_box
from tada.sim.games import GAMES
from tada.sim.leo.simulate import play_games
from tada.sim.leo.view import Setup
from tada.sim.physics.initial_poses import lay_out
from tada.sim.scene.writer import scene_text
from tada.sim.state.arrangement import ArrangedPiece
from tada.sim.turns import load_match, saves

MANUAL = (Path(__file__).parents[2] / "docs/boxes.md").read_text(encoding="utf-8")
BOX = tomllib.loads(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
SCENES = scene_files()


def examples(count):
    """The same examples on every run."""
    return settings(max_examples=count, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))


WORDS = st.sampled_from([*BUILT_IN, "", " Blue ", "format", "pieces", "kind", "acrobat", "곡예사", 'a"\\\n']) | st.text(
    max_size=6
)
NUMBERS = st.integers(-3, 40) | st.floats(-60, 60) | st.sampled_from([math.nan, math.inf, 1e-300, 1e300, 2**62, -0.0])
VALUES = st.recursive(
    NUMBERS | WORDS | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


def toml(value, top=True):
    if isinstance(value, dict):
        pairs = [f"{toml(key)} = {toml(item, False)}" for key, item in value.items()]
        return "\n".join(pairs) if top else "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(toml(item, False) for item in value) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def damage(data, draw):
    """A copy in which a value or two, at any depth, is dropped, doubled, or changed to one of its own type or any."""
    data = copy.deepcopy(data)
    for _ in range(draw(st.integers(1, 2))):
        holder = data
        while holder:
            key = draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
            value = holder[key]
            if value and isinstance(value, dict | list) and draw(st.integers(0, 7)) < 7:
                holder = value
                continue
            match draw(st.sampled_from(["alike", "alike", "alike", "any", "drop", "double"])):
                case "alike":
                    holder[key] = draw(WORDS if isinstance(value, str) else NUMBERS)
                case "any":
                    holder[key] = draw(VALUES)
                case "drop":
                    del holder[key]
                case _ if isinstance(holder, list):
                    holder.append(copy.deepcopy(value))
                case _:
                    holder[draw(WORDS)] = copy.deepcopy(value)
            break
    return data


def or_refused(read, *arguments):
    """What is read, or `None` for the one known error, which must say why."""
    try:
        return read(*arguments)
    except BadInput as error:
        assert str(error.cause)
        return None


def contents(scene):
    pieces = [(piece.id, piece.kind.name, piece.kind.mass_g, piece.at_mm, piece.turn_deg) for piece in scene.pieces]
    return pieces, {name: kind.definition for name, kind in scene.props.items()}, replace(scene, pieces=(), props={})


@examples(250)
@given(st.sampled_from([path for path in SCENES if path.parent == FOLDER] * 4 + SCENES), st.data())
def test_any_scene_round_trips_and_is_laid_out_or_is_refused(path, data):
    text = toml(damage(tomllib.loads(path.read_text(encoding="utf-8")), data.draw))
    if scene := or_refused(parse_scene, text):
        assert contents(parse_scene(scene_text(scene))) == contents(scene)
        if layout := or_refused(lay_out, scene):
            assert all(math.isfinite(sum(piece.pose.at)) for piece in layout.pieces.values())


@examples(100)
@given(st.binary(max_size=8), st.integers(0, 400), st.integers(0, 20))
def test_a_scene_with_damaged_bytes_is_read_or_refused(tmp_path, noise, start, length):
    original = (FOLDER / "harmonic-97.toml").read_bytes()
    (tmp_path / "scene.toml").write_bytes(original[:start] + noise + original[start + length :])
    if scene := or_refused(load_scene, tmp_path / "scene.toml"):
        assert contents(parse_scene(scene_text(scene))) == contents(scene)


@cache
def saved(game):
    if game == "leo":
        (match,) = play_games(["forgetful", "random"], Setup(), 1, seed=4)
    else:
        match = new_game()
        play_act(match, {0: ONE_POINT})
        go_on(match)
    return json.loads(saves.encode(match.record))


@pytest.mark.parametrize("game", GAMES)
@examples(80)
@given(data=st.data())
def test_any_save_round_trips_or_is_refused(tmp_path, game, data):
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    first.write_text(json.dumps(damage(saved(game), data.draw)))
    if match := or_refused(load_match, first, GAMES):
        saves.save_match(match, second)
        again = load_match(second, GAMES)
        assert (again.record, again.standing, again.view(0)) == (match.record, match.standing, match.view(0))


@examples(40)
@given(st.data())
def test_any_box_round_trips_or_is_refused(tmp_path, data):
    (tmp_path / "box.toml").write_text(toml(damage(BOX, data.draw)), encoding="utf-8")
    if box := or_refused(load_box, tmp_path):
        assert pack(unpack(pack(box))) == pack(box)


def scored(scene, poses):
    """With every demand face up, so that as many rules as possible are tried."""
    pieces = tuple(ArrangedPiece.at_pose(name, kind, pose) for name, kind, pose in poses)
    verdict = judge(replace(scene, pieces=pieces, demands=tuple(STANDARD.demands)))
    cards = {card: verdict.score.times_scored(card) for card in STANDARD.demands}
    return verdict.score.by_source(), cards, {name: piece.fault for name, piece in verdict.pieces.items()}


@examples(25)
@given(st.sampled_from(SCENES).map(load_scene).filter(lambda s: s.expect.stable and not any(s.tilt_deg)), st.data())
def test_a_score_is_the_same_in_any_order_and_turned_half_way_round(scene, data):
    half = about(Z, 180)
    poses = [(name, piece.kind, piece.pose) for name, piece in lay_out(scene).pieces.items()]
    turned = [(name, kind, Pose(rotate(half, pose.at), compose(half, pose.turn))) for name, kind, pose in poses]
    assert scored(scene, data.draw(st.permutations(poses))) == scored(scene, poses) == scored(scene, turned)

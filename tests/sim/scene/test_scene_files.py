import os
import re
from dataclasses import replace
from pathlib import Path

import pytest

from tada.models import BadInput
from tada.models.base.documents import Document
from tada.models.base.files import write_atomically
from tada.sim import check, judge, load_scene, parse_scene
from tada.sim.physics.initial_poses import lay_out
from tada.sim.scene.making import Piece, PieceKeys, Prop, PropKeys
from tada.sim.scene.writer import scene_text
from tada.sim.state.arrangement import MAX_PIECES

PLANK = """format = 1
title = "널빤지 위의 \\"red\\""

[props.plank]
outline_mm = [[-30, 0], [30, 0], [30, 4], [-30, 4]]
thickness_mm = 10
role = "beam"

[[pieces]]
id = "base"
kind = "blue"
at_mm = [0, 0]

[[pieces]]
id = "board"
kind = "plank"
at_mm = [0, 0]

[[pieces]]
kind = "red"
at_mm = [0, 0]

[[pieces]]
id = "loner"
kind = "yellow"
at_mm = [60, 0]

[expect]
stable = true
score = 2
demands = {}
height_mm = 52
on_ground = ["base", "loner"]
backstage = []
carries = { base = ["board"], board = ["red1"] }
faults = { loner = "idle" }
"""


def test_a_scene_with_a_prop_of_its_own():
    assert check(parse_scene(PLANK)) == []


def as_written(scene):
    return scene_text(replace(scene, source=Document({}))).lower()


@pytest.mark.parametrize(
    "data",
    [
        PLANK.encode("utf-8-sig"),
        PLANK.replace("\n", "\r\n").encode(),
        PLANK.replace("\n", "\r").encode(),
        PLANK.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + PLANK).encode("utf-16-be"),
        PLANK.replace('"blue"', '" BLUE "').replace('kind = "plank"', 'kind = "Plank\u00a0"').encode(),
        PLANK.replace("props.plank", "props.PLANK").replace('"beam"', '"Beam "').replace('"idle"', '"Idle"').encode(),
        PLANK.replace(" = ", "\u00a0=\u3000").replace('"blue"', '"ｂｌｕｅ"').encode(),
    ],
    ids=range(8),
)
def test_files_read_the_same_however_they_were_saved(tmp_path, data):
    (tmp_path / "a.toml").write_bytes(data)
    assert as_written(load_scene(tmp_path / "a.toml")) == as_written(parse_scene(PLANK))


def test_a_written_scene_reads_back_the_same():
    scene = parse_scene(PLANK)
    again = parse_scene(scene_text(scene))
    assert (again.title, again.expect, judge(again)) == (scene.title, scene.expect, judge(scene))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 7\nnovelty = 1", "line 1, format: format 7 is newer"),
        ("format = 1", "", "format: the format number is missing"),
        ("format = 1", "format = true", "not a format number"),
        ("title", "titel", "line 2, titel: unknown key 'titel'; the nearest known one is 'title'"),
        ("at_mm = [60", "at = [60", "line 26, pieces[4].at: unknown key 'at'; the nearest known one is 'at_mm'"),
        ("[60, 0]", "[nan, 0]", "pieces[4].at_mm[1]: nan is not a finite number"),
        ("[60, 0]", "[60, inf]", "not a finite number"),
        ("[60, 0]", '["60", 0]', "expected a number, not '60'"),
        ("[60, 0]", "[true, 0]", "expected a number"),
        ("[60, 0]", "[60]", "at_mm: this is too short"),
        ("[60, 0]", "[1e300, 0]", "too large"),
        ("[60, 0]", "[400, 0]", "'loner' is off the table"),
        ("[60, 0]", "[5, 0, 0]", "line 26, pieces[4].at_mm: 'loner' and 'base' overlap"),
        ('id = "loner"', 'id = "base"', "'base' is used twice"),
        ('id = "loner"', 'id = "a\\u001b[2J"', "on one line"),
        ("[30, 4], [-30, 4]", "[-30, 4], [30, 4]", "props.plank.outline_mm: the outline crosses itself near [0, 2]"),
        ("[30, 4], [-30, 4]", "[10, 0]", "encloses no area"),
        ("[30, 4], [-30, 4]", "[900, 4]", "each side must be from 0.5 to 400 mm"),
        ("thickness_mm = 10", "thickness_mm = 0", "thickness_mm: 0 is too small"),
        ("thickness_mm = 10", "", "thickness_mm: this is missing"),
        ('role = "beam"', 'role = "bean"', "the nearest known one is 'beam'"),
        ('role = "beam"', "friction = -1", "friction: -1 is too small"),
        ("[expect]", "[props.unused]\nlike = 'nothing'\n[expect]", "props.unused.like: unknown kind"),
        ('base = ["board"]', 'base = ["bored"]', "expect.carries.base: unknown piece 'bored'"),
        ('"idle"', '"lazy"', "expect.faults.loner"),
        ("score = 2", "drift_mm = 1", "only goes with hold_s"),
        ("score = 2", "hold_s = 1e6", "the limit is 600"),
        ("score = 2", "score = 2\nscore = 3", "not valid TOML"),
        ("score = 2", "score = " + "[" * 5000, "nested more than 16"),
        ("format = 1", "format = 1\nact = 3\nspeed_token = 1", "act 3 has no speed tokens"),
    ],
    ids=lambda text: text[:24],
)
def test_bad_input_names_its_file_place_and_cause(tmp_path, old, new, message):
    (tmp_path / "bad.toml").write_text(PLANK.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(BadInput, match=f"bad.toml: .*{re.escape(message)}"):
        judge(tmp_path / "bad.toml")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("# 파란 곡예사\n# ".encode() + b"\xb0", "line 2: this is not UTF-8 text"),
        (b"#" * 3_000_000, "the limit is 2,000,000"),
        (b"", "missing"),
    ],
    ids=range(3),
)
def test_unreadable_files(tmp_path, data, message):
    (tmp_path / "bad.toml").write_bytes(data)
    with pytest.raises(BadInput, match=message):
        load_scene(tmp_path / "bad.toml")


def test_the_piece_limit():
    def grid(count):
        rows = (
            f"[[pieces]]\nkind = 'balloon'\nat_mm = [{i % 20 * 22 - 209}, {i // 20 % 20 * 12 - 120}]"
            for i in range(count)
        )
        return "format = 1\n" + "\n".join(rows)

    assert len(lay_out(parse_scene(grid(MAX_PIECES))).pieces) == MAX_PIECES >= 200
    with pytest.raises(BadInput, match=f"pieces: this is too long: {MAX_PIECES + 1}, and the limit is {MAX_PIECES}"):
        parse_scene(grid(MAX_PIECES + 1))


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "stacks" / "a.toml"
    write_atomically(path, "old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, "new")
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [("a.toml", "old")]


def test_the_examples_in_the_readme_and_the_manual_run(monkeypatch):
    root = Path(__file__).parents[3]
    monkeypatch.chdir(root)
    (code,) = re.findall(r"```python\n(.*?)```", (root / "README.md").read_text(encoding="utf-8"), re.S)
    exec(code, {})
    examples = re.findall(r"```toml\n(.*?)```", (root / "docs/scenes.md").read_text(encoding="utf-8"), re.S)
    assert [check(parse_scene(example)) for example in examples] == [[], []]


def test_a_type_checker_knows_every_key_that_a_user_writes():
    assert set(PropKeys.__annotations__) == set(Prop.model_fields) - {"packed"}
    assert set(PieceKeys.__annotations__) == set(Piece.model_fields)

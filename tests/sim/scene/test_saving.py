"""Saving a scene that came from a file: nothing that its author wrote is lost, and it follows its box."""

import shutil
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
import tomlkit

from support.designs import drawing
from tada.models import BadInput
from tada.models.pieces.props import portable
from tada.sim import judge, load_scene, parse_scene, save_scene
from tada.sim.circus.box.reader import load_box
from tada.sim.scene.writer import scene_text

TABLES = """# Why this test is here.
format = 1
act = 1  # the default

# The base.
[[pieces]]
kind = "blue"
at_mm = [0, 0]  # in the middle
turn_deg = [0, 0, 0]

# The one that goes.
[[pieces]]
id = "middle"
kind = "yellow"
at_mm = [0, 0]

# The top.
[[pieces]]
id = "top"
kind = "red"
at_mm = [0, 0]

# It must stand.
[expect]
stable = true  # always
carries = { blue1 = ["middle"], middle = ["top"] }
"""
INLINE = """format = 1
pieces = [
    { kind = "blue", at_mm = [0, 0] },  # the base
    { id = "middle", kind = "yellow", at_mm = [0, 0] },  # the one that goes
    # The top.
    { id = "top", kind = "red", at_mm = [0, 0] },
]
expect.stable = true  # always
expect.carries.blue1 = ["middle"]
expect.carries.middle = ["top"]
"""


def comments(text):
    return sorted(line[line.index("#") :] for line in text.splitlines() if "#" in line)


@pytest.mark.parametrize("text", [TABLES, INLINE])
def test_an_unchanged_scene_is_written_as_it_was_typed(text):
    assert scene_text(parse_scene(text)) == text


@pytest.mark.parametrize("text", [TABLES, INLINE])
def test_an_edited_scene_keeps_its_comments_and_what_it_expects_of_the_pieces_that_are_left(text):
    scene = parse_scene(text)
    base, middle, top = scene.pieces
    pieces = (replace(base, at_mm=(1.5, 0, 0)), top, replace(middle, id="new", at_mm=(40, 0)))
    edited = replace(scene, pieces=pieces, tilt_deg=(2, 0))
    written = scene_text(edited)
    assert comments(written) == comments(text)
    again = parse_scene(written)
    assert (again.pieces, again.tilt_deg) == (pieces, (2, 0))
    assert (again.expect.stable, again.expect.carries) == (True, {"blue1": ()})
    assert "top" in written.split("# The top.\n")[1][:40]
    assert "stable = true  # always" in written


def test_a_comment_stays_above_its_table_when_a_piece_is_added():
    scene = parse_scene(TABLES)
    added = replace(scene.pieces[0], id="new", at_mm=(40, 0))
    assert "# It must stand.\n[expect]" in scene_text(replace(scene, pieces=(*scene.pieces, added)))


def test_every_shipped_scene_survives_an_edit():
    for path in sorted((Path(__file__).parents[3] / "scenes").glob("*.toml")):
        scene = load_scene(path)
        edited = replace(scene, pieces=(replace(scene.pieces[0], at_mm=(1, 2, 3)), *scene.pieces[1:]))
        written = tomllib.loads(scene_text(edited, path.parent))
        assert (written["pieces"][0]["at_mm"], written.get("expect")) == ([1, 2, 3], scene.source.data.get("expect"))


def test_a_scene_may_be_saved_over_the_file_that_it_was_read_from_unless_that_has_changed(tmp_path):
    (path := tmp_path / "a.toml").write_text(TABLES)
    scene = load_scene(path)
    path.write_text(TABLES + "# newer\n")
    with pytest.raises(BadInput, match="outside Tada"):
        save_scene(scene, path)
    save_scene(replace(load_scene(path), speed_token=1), path)
    assert load_scene(path).speed_token == 1


def draw_step(folder, height):
    drawing(folder, f'<rect x="10" y="{90 - height}" width="30" height="{height}"/>', name="step.svg")


@pytest.fixture
def box(tmp_path):
    folder = tmp_path / "work" / "box"
    folder.mkdir(parents=True)
    draw_step(folder, 10)
    (folder / "step.toml").write_text('format = 1\nmesh = "step.svg"\n')
    return folder


STACK = 'format = 1\npieces = [{ kind = "step", at_mm = [0, 0] }, { kind = "blue", at_mm = [0, 0] }]\n'


def test_a_saved_stack_follows_its_box_with_or_without_the_flag(box, tmp_path):
    save_scene(parse_scene(STACK, box=box), box.parent / "stack.toml")
    moved = shutil.move(box.parent, tmp_path / "moved")
    draw_step(moved / "box", 20)
    assert judge(moved / "stack.toml", box=moved / "box").height_mm == pytest.approx(20 + 24, abs=0.1)
    assert judge(moved / "stack.toml").height_mm == pytest.approx(20 + 24, abs=0.1)
    shutil.rmtree(moved / "box")
    with pytest.raises(BadInput, match="no such folder; give the box with --box"):
        load_scene(moved / "stack.toml")


def test_an_old_stack_is_judged_as_it_was_stored_and_its_stale_copy_is_reported(box, tada):
    old = box.parent / "old.toml"
    old.write_text(STACK + tomlkit.dumps({"props": {"step": portable(load_box(box).kinds["step"])}}))
    assert tada("judge", old, "--box", box).err == ""
    assert "packed" not in scene_text(load_scene(old, box=box), old.parent)
    draw_step(box, 20)
    ran = tada("judge", old, "--box", box)
    assert (ran.status, "34.0 mm high" in ran.out, "own copy of 'step', which differs" in ran.err) == (0, True, True)
    assert "packed" in scene_text(load_scene(old, box=box), old.parent)


def test_the_nearest_id_is_found_whatever_its_case():
    text = 'format = 1\npieces = [{ id = "BASE", kind = "blue", at_mm = [0, 0] }, { kind = "beam", at_mm = [0, 0] }]\n'
    with pytest.raises(BadInput, match="nearest known one is 'BASE'"):
        parse_scene(text + 'expect.on_ground = ["base"]')

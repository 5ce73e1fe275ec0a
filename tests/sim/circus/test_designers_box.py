"""A designer's own box: loading it, its errors, the commands, and carrying it in a save."""

import json
import pickle
import re
import shutil
from pathlib import Path

import pytest
import trimesh

from support.circus_games import new_game
from tada.models import BadInput
from tada.models.pieces.catalogue import BUILT_IN
from tada.scenes import FOLDER
from tada.sim import check, judge, load_scene, parse_scene, stands
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.box.packing import pack, unpack
from tada.sim.circus.box.pictures import picture, pictured_cards
from tada.sim.circus.box.reader import load_box
from tada.sim.circus.game.rules import box_of
from tada.sim.games import GAMES
from tada.sim.scene.cards import card_scene
from tada.sim.scene.review import review_card
from tada.sim.turns import load_match, save_match

MANUAL = (Path(__file__).parents[3] / "docs/boxes.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
SCENE = """format = 1
demands = ["drummer"]
pieces = [{ kind = "drum", at_mm = [0, 0] }, { kind = "yellow", at_mm = [0, 0], turn_deg = [0, 180, 0] }]
expect = { score = 4, demands = { drummer = 1 } }
"""
CHALLENGE = '\n[challenges.x]\nname = "X"\ntext = "X"\npoints = 1\nneeds = { pieces = 2 }\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "box").mkdir()
    (tmp_path / "box/drum.toml").write_text(EXAMPLE, encoding="utf-8")
    (tmp_path / "box/scene.toml").write_text(SCENE)
    return tmp_path / "box"


def test_the_manuals_example_adds_to_the_standard_box(folder):
    box, scene = load_box(folder), folder / "scene.toml"
    assert (len(box.demands), len(box.deck("component")), len(STANDARD.demands)) == (33, 19, 32)
    assert (picture(box, "drummer").grey, review_card(box, "drummer").passed) == ({"top"}, True)
    assert judge(scene, box=folder).score.total == 4
    assert stands(scene, box=str(folder)) and not check(scene, box=folder)
    assert not check(pickle.loads(pickle.dumps(parse_scene(SCENE, box=folder))))
    with pytest.raises(BadInput, match="unknown kind 'drum'"):
        load_scene(scene)


def test_the_commands(tada, folder):
    assert json.loads(tada("judge", folder / "scene.toml", "--box", folder, "--json").out)["score"]["demands"] == 3
    assert "공동 요구: 북 위의 곡예사" in tada("judge", folder / "scene.toml", "--box", folder, "--lang", "ko").out
    ran = tada("check", folder, "--box", folder)
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "2 passed, 0 failed, 0 skipped, 0 unreadable")
    (folder / "drum.toml").write_text(EXAMPLE.replace("[0, 180, 0]", "[0, 0, 0]"), encoding="utf-8")
    ran = tada("check", folder, "--box", folder)
    assert ran.status == 1 and "drummer.scores" in ran.out
    ran = tada("judge", folder / "scene.toml", "--box", folder / "nowhere")
    assert ran.status == 2 and "nowhere: there is no such folder" in ran.err


def test_check_passes_over_box_files_that_it_was_not_given(tada, folder):
    shutil.copy(FOLDER / "on-a-head.toml", folder / "scene.toml")
    (folder / "twin.toml").write_text('format = 1\nlike = "blue"')
    ran = tada("check", folder)
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "1 passed, 0 failed, 2 skipped, 0 unreadable")


def test_judge_says_why_a_challenge_is_not_met(tada):
    assert "challenge not met: it does not reach ruler mark 5" in tada("judge", FOLDER / "cards/sky-high-miss.toml").out


def test_replacing_and_leaving_out(folder):
    text = EXAMPLE.replace("demands.drummer", 'demands." FlagPole"').replace("1\n", '1\nwithout = ["tiger"]\n', 1)
    (folder / "drum.toml").write_text(text, encoding="utf-16", newline="\r\n")
    box = load_box(folder)
    assert (len(box.demands), box.demands["flagpole"].name.en, len(box.deck("act2"))) == (32, "Drummer", 9)
    (folder / "more.toml").write_text('format = 1\nwithout = ["demands"]')
    assert new_game(box=folder).view().demands == ("flagpole",)


def test_a_guest_of_ones_own_with_a_scene_file(folder):
    (folder / "mime.toml").write_text('format = 1\nlike = "blue"\nrole = "mime"')
    (folder / "guests.toml").write_text(
        'format = 1\n[guests.mime]\ntext = "Carries."\npoints = 2\nper = "piece_carried"\nmost = 4\n'
        'pattern.star = { kind = "mime" }\nscene = "pose.toml"'
    )
    (folder / "pose.toml").write_text(
        'format = 1\nact = 3\npieces = [{id="star", kind="mime", at_mm=[0,0]}, {kind="beam", at_mm=[0,0]}]'
    )
    assert "mime" in load_box(folder).deck("act2")
    assert judge(folder / "pose.toml", box=folder).pieces["star"].points == 4


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("format = 1", "format = 2", "line 1, format", "newer"),
        ("points = 3", "pionts = 3", "line 15, demands.drummer.pionts", "nearest known one is 'points'"),
        ("[demands.", "[demand.", "demand", "nearest known one is 'demands'"),
        ("points = 3", "points = 0", "demands.drummer.points", "too small"),
        ('"acrobats"', '"acrobat"', "demands.drummer.colour", "'acrobats'"),
        ('on = ["drum"]', 'on = ["dram"]', "pattern.top.on", "'drum'"),
        ('on = ["drum"], ', "", "pattern", "one structure"),
        ('{ kind = "drum" }', '{ kind = "drum", on = ["top"] }', "pattern", "circle"),
        ('{ kind = "drum" }', '{ kind = "drun" }', "pattern.drum.kind", "'drum'"),
        ('{ kind = "drum" }', '{ kind = "any" }', "pattern.drum.kind", "cannot show"),
        ('"upside_down"', '"lying"', "pattern.top.pose", "upright"),
        ('"yellow"', '"horse"', "pattern.top", "needs a piece with id 'top'"),
        ('"yellow"', '"yelow"', "scene.pieces[2].kind", "'yellow'"),
        ("0] },\n]", '0] },\n{ kind = "red", at_mm = [0, 0] }]', "scene", "red1"),
        ('["drum", "drum"]', '["drum", "drom"]', "line 10, tiles.two-drums.pieces[2]", "'drum'"),
        ('["drum", "drum"]', '["elephant"]', "tiles.two-drums.pieces", "take 5 of 'elephant', and the supply has 4"),
        ("[tiles.", "[supply]\ndrum = 1\n[tiles.", "supply.drum", "take 2 of 'drum'"),
        ("tiles.two-drums", "tiles.tiger", "tiles.tiger", "another card or tile"),
        ("demands.drummer", "demands.tiger", "demands.tiger", "another card or tile"),
        ("props.drum", "props.horse", "props.horse", "needs a role"),
        ("profile_mm = [[14, 0], [14, 12]]", 'like = "b"\n[props.b]\nlike = "drum"', "props.drum", "circle"),
        ("format = 1", 'format = 1\nwithout = ["flagpol"]', "without[1]", "'flagpole'"),
        ("\n[tiles.", CHALLENGE + "[tiles.", "challenges.x.scene", "missing"),
        ("\n[tiles.", CHALLENGE + 'scene = "no.toml"\n[tiles.', "challenges.x.scene", "no scene file"),
        ("\n[tiles.", CHALLENGE + 'handicap = "blindfold"\n[tiles.', "challenges.x.handicap", "mirrored"),
        ("\n[tiles.", CHALLENGE + 'cues = [{sound="bell", answer="bow", at_s=119}]\n[tiles.', "cues[1].at_s", "music"),
    ],
)
def test_errors_name_the_file_and_the_place(folder, old, new, place, cause):
    assert old in EXAMPLE
    (folder / "drum.toml").write_text(EXAMPLE.replace(old, new), encoding="utf-8")
    with pytest.raises(BadInput) as raised:
        load_box(folder)
    assert raised.value.file == str(folder / "drum.toml")
    assert str(raised.value.place).endswith(place) and cause in str(raised.value.cause)


def test_errors_of_the_whole_folder(folder):
    (folder / "z.toml").write_text(EXAMPLE, encoding="utf-8")
    with pytest.raises(BadInput, match=r"z\.toml.*also defined in .*drum\.toml"):
        load_box(folder)
    (folder / "z.toml").write_text('format = 1\nwithout = ["blue-red", "red-beam"]')
    with pytest.raises(BadInput, match="component deck has 17 tiles, and needs 18"):
        load_box(folder)
    for name in ("z.toml", "drum.toml"):
        (folder / name).unlink()
    with pytest.raises(BadInput, match="no props, tiles or cards"):
        load_box(folder)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('demands = ["flagpol"]', r"demands\[1\]: unknown card.*'flagpole'"),
        ('demands = ["flagpole", "Flagpole"]', "used twice"),
        ('act = 3\nchallenge = "sky-hi"', "challenge: unknown card.*'sky-high'"),
        ("expect.demands = { flagpole = 0 }", "not judged in this scene"),
    ],
)
def test_a_scenes_cards_are_checked(lines, message):
    with pytest.raises(BadInput, match=message):
        parse_scene(f"format = 1\n{lines}")


def test_a_save_carries_its_box(folder, tmp_path):
    trimesh.creation.box((20, 10, 30)).export(folder / "crate.stl")
    (folder / "more.toml").write_text(
        'format = 1\n[props.crate]\nmesh = "crate.stl"\nunits = "mm"\n'
        '[props.blue]\nlike = "blue"\nrole = "blue"\nscale = 2'
    )
    save_match(new_game(box=folder), tmp_path / "save.json")
    shutil.rmtree(folder)
    box = box_of(load_match(tmp_path / "save.json", GAMES))
    assert box.kinds["crate"].shape.volume == pytest.approx(6000)
    assert [box.kinds[name].shape.size[2] for name in ("blue", "red")] == pytest.approx([48, 24])
    assert review_card(box, "drummer").passed


def test_a_saved_box_owes_nothing_to_todays():
    contents = pack(STANDARD)
    box = unpack(contents)
    assert all(card_scene(box, card).pieces == card_scene(STANDARD, card).pieces for card in pictured_cards(box))
    assert (box.tiles, box.challenges["big-finish"]) == (STANDARD.tiles, STANDARD.challenges["big-finish"])
    contents["demands"]["flagpole"]["points"] = 50
    contents["props"]["blue"]["thickness_mm"] = 7
    del contents["demands"]["bareback"]
    older = unpack(contents)
    assert (older.demands["flagpole"].points, len(older.demands)) == (50, 31)
    assert older.kinds["red"].shape.size[1] == pytest.approx(7) and older.kinds["horse"] is BUILT_IN["horse"]

"""Making a box with `tada box`, and what becomes of its cards when a piece is redrawn."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest
from pytest import approx

from support.designs import box as cuboid
from support.designs import drawing, saved
from tada.models import BadInput
from tada.sim import judge
from tada.sim.circus.box.packing import pack, unpack
from tada.sim.circus.box.reader import load_box
from tada.sim.circus.game.rules import Circus, box_of, make_setup
from tada.sim.circus.live.act import LiveAct
from tada.sim.puzzles.ladder import ladder
from tada.sim.turns import Match, Seat

RELEASE_2_BOX = Path(__file__).parents[2] / "releases/2/box"
STEP = "M 30,90 H 70 V 70 H 30 Z"  # 40 wide and 20 high
LONG_TAIL = "M 30,90 H 70 V 70 H 30 V 86 H 10 V 88 H 30 Z"
RIDGE = "M 30,90 H 70 V 88 L 55,70 L 30,88 Z"
TALLER = "M 30,90 H 70 V 65 H 30 Z"
PERCH = [("step", [0, 0, 0]), ("yellow", [12, 0, 20])]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tada.sim.lab.pricing.RUNS", 4)
    Path("box").mkdir()
    draw(STEP)


def draw(outline, name="step.svg", folder="box"):
    return drawing(Path(folder), f'<path d="{outline}"/>', name=name)


def stack(pieces, more=""):
    tables = "".join(f'[[pieces]]\nkind = "{kind}"\nat_mm = {at}\n' for kind, at in pieces)
    Path("stack.toml").write_text(f"format = 1\n{more}\n{tables}")
    return "stack.toml"


def files():
    return {path: path.read_bytes() for path in Path("box").rglob("*") if path.is_file()}


@pytest.fixture
def perch(tada):
    assert tada("box", "card", "box", stack(PERCH), "--id", "perch", "--jobs", 1).status == 0


def test_a_folder_of_bare_drawings_is_a_box_and_one_bad_drawing_does_not_lose_the_others():
    assert load_box("box").tiles["one-step"].pieces == ("step",)
    Path("box/torn.svg").write_text("<svg")
    draw(STEP, "horse.svg")
    box = load_box("box", loose=True)
    assert (list(box.own_kinds), [Path(error.file).name for error in box.unread]) == (
        ["step"],
        ["horse.svg", "torn.svg"],
    )
    with pytest.raises(BadInput, match="rename the file"):
        load_box("box")


def test_a_draft_in_a_typed_box_is_no_piece_until_a_scene_uses_it():
    shutil.copytree(RELEASE_2_BOX, "box", dirs_exist_ok=True)
    assert "step" not in load_box("box").kinds
    assert judge(stack(PERCH), box="box").stable


def test_add_copies_each_file_in_and_takes_the_labs_flags(tada):
    model = saved(Path(), cuboid(10, 20, 30), "Tall Post.stl")
    assert tada("box", "add", "new", "box/step.svg", "--thickness-mm", 6, "--mass-g", 3, "--role", "말").status == 0
    assert tada("box", "add", "new", model, "--title", "Steps").status == 0
    shutil.rmtree("box")
    box = load_box("new")
    step = box.kinds["step"]
    assert (step.shape.size, step.mass_g, step.role) == (approx((40, 6, 20)), approx(3), "horse")
    assert (box.title.en, box.kinds["tall post"].label.en) == ("Steps", "Tall Post")
    assert [box.tiles[tile].pieces for tile in box.own("tiles")] == [("step",), ("tall post",)]


def test_adding_again_changes_only_the_keys_given_and_keeps_comments(tada):
    Path("box/mine.toml").write_bytes(b'format = 1\r\n[props.step]  # my first\r\nmesh = "step.svg"\r\nmass_g = 8\r\n')
    for _ in range(2):
        assert tada("box", "add", "box", "box/step.svg", "--scale", 2).status == 0
    step = load_box("box").kinds["step"]
    assert (step.shape.size, step.mass_g) == (approx((80, 20, 40)), approx(64))
    assert b"[props.step]  # my first\r\n" in Path("box/mine.toml").read_bytes()


def test_another_drawing_of_the_same_name_needs_force_and_a_bad_one_adds_nothing(tada):
    tada("box", "add", "box", "box/step.svg")
    before = files()
    Path("torn.svg").write_text("<svg")
    for given in ([draw(TALLER, folder=".")], [draw(STEP, "good.svg", "."), "torn.svg"], [draw(STEP, "any.svg", ".")]):
        assert (tada("box", "add", "box", *given).status, files()) == (2, before)
    assert tada("box", "add", "box", "step.svg", "--force").status == 0
    assert load_box("box").kinds["step"].shape.size[2] == approx(25)


def test_a_stack_becomes_a_card_that_it_scores(tada):
    pieces = [("yellow", [12, 0, 20]), ("step", [0, 0, 0]), ("horse", [200, 0, 0])]
    made = json.loads(tada("box", "card", "box", stack(pieces), "--id", "Perch", "--jobs", 1, "--json").out)
    assert made["pattern"] == {
        "step1": {"kind": "step", "pose": "upright"},
        "yellow1": {"kind": "acrobat", "on": ["step1"]},
    }
    assert (made["failure_rate"], made["points"]) == (0, 2)
    assert json.loads(tada("judge", "perch", "--box", "box", "--json").out)["score"]["demands"] == 2
    assert json.loads(tada("trial", "perch", "--box", "box", "--runs", 2, "--jobs", 1, "--json").out)["scored"] == 2
    assert unpack(pack(load_box("box"))).demands["perch"].points == 2


def test_an_id_in_use_needs_force(tada, perch):
    again = ["box", "card", "box", "stack.toml", "--id", "perch", "--points", 7, "--jobs", 1]
    assert (tada(*again).status, load_box("box").demands["perch"].points) == (2, 2)
    assert (tada(*again, "--force").status, load_box("box").demands["perch"].points) == (0, 7)
    assert "--force" in tada("box", "puzzle", "box", "stack.toml", "--id", "seesaw").err


def test_a_card_a_rule_and_a_puzzle_that_are_made_again_keep_their_words(tada):
    card = ["box", "card", "box", stack(PERCH), "--jobs", 1, "--force"]
    puzzle = ["box", "puzzle", "box", "stack.toml", "--id", "up", "--force"]
    tada(*card, "--id", "perch", "--name", "On high", "--colour", "balloons")
    tada(*card, "--guest", "step", "--name", "Carries one.")
    tada(*puzzle, "--name", "Way up")
    path = Path("box/box.toml")
    typed = path.read_text().replace('"On high"', '{ en = "On high", ko = "높이" }')
    path.write_text(typed.replace('one."', 'one."\nper = "piece_carried"\nmost = 6'), encoding="utf-8")
    again = [tada(*card, "--id", "perch", "--name", "On high"), tada(*card, "--guest", "step"), tada(*puzzle)]
    box = load_box("box")
    assert [ran.status for ran in again] == [0, 0, 0]
    assert (box.demands["perch"].name.words.ko, box.demands["perch"].colour) == ("높이", "balloons")
    assert (box.guests["step"].text.words.en, box.guests["step"].most) == ("Carries one.", 6)
    assert [each.title.en for each in ladder(box) if each.id == "up"] == ["Way up"]


def test_a_guest_gets_its_own_role_and_leaves_the_component_deck(tada, perch):
    assert tada("box", "card", "box", "stack.toml", "--guest", "step", "--jobs", 1).status == 0
    box = load_box("box")
    assert (box.kinds["step"].role, box.own("tiles"), box.tiles["step"].deck) == ("step", [], "act2")
    assert tada("check", "box", "--box", "box", "--jobs", 1).status == 0


def test_a_card_of_two_copies_gets_a_tile_for_the_second(tada):
    tada("box", "card", "box", stack([("step", [0, 0]), ("step", [0, 0])]), "--id", "two", "--jobs", 1)
    box = load_box("box")
    assert [box.tiles[tile].pieces for tile in box.own("tiles")] == [("step",), ("step",)]


@pytest.mark.parametrize(
    ("pieces", "status", "cause"),
    [
        ([("step", [0, 0]), ("yellow", [25, 0])], 1, "yellow1 went first"),
        ([("step", [0, 0])], 2, "carries nothing"),
        ([("step", [-40, 0]), ("red", [-40, 0]), ("blue", [40, 0]), ("red", [40, 0])], 2, "stand apart"),
        ([("step", [200, 0])], 2, "no piece in the ring"),
    ],
)
def test_a_stack_that_can_be_no_card_says_why_and_changes_nothing(tada, pieces, status, cause):
    before = files()
    ran = tada("box", "card", "box", stack(pieces), "--id", "no")
    assert (ran.status, cause in ran.err, files()) == (status, True, before)


def test_a_redrawn_piece_keeps_its_origin(tada, perch):
    draw(LONG_TAIL)
    assert load_box("box").kinds["step"].shape.bounds[1][0] == approx(20)
    assert tada("check", "box", "--box", "box", "--jobs", 1).status == 0


@pytest.mark.parametrize(("outline", "cause"), [(RIDGE, "yellow1 went first"), (TALLER, "overlap by")])
def test_a_redrawing_breaks_cards_and_puzzles_with_a_picture_and_stops_the_kit(tada, perch, outline, cause):
    assert tada("box", "puzzle", "box", "stack.toml", "--id", "up").status == 0
    shutil.copy("stack.toml", "box/picture.toml")
    Path("box/typed.toml").write_text(
        'format = 1\n[demands.typed]\nname = "T"\ncolour = "acrobats"\npoints = 2\nscene = "picture.toml"\n'
        'pattern = { step1 = { kind = "step" }, yellow1 = { kind = "yellow", on = ["step1"] } }'
    )
    draw(outline)
    ran = tada("check", "box", "--box", "box", "--jobs", 1, "--json")
    failed = {Path(line["scene"]).stem: line for line in map(json.loads, ran.out.splitlines()) if line["failures"]}
    assert ran.status == 1
    for name in ("box", "up", "typed"):
        assert cause in " ".join(failed[name]["reasons"])
        assert Path(failed[name]["picture"]).is_file()
    ran = tada("kit", "--box", "box", "--expansion", "--out", "kit")
    assert (ran.status, "perch, typed, up" in ran.err, Path("kit").exists()) == (1, True, False)


def test_a_picture_that_stands_says_how_it_differs_from_its_pattern(tada, perch):
    path = Path("box/box.toml")
    path.write_text(path.read_text().replace('on = ["step1"]', 'on = ["step1"], pose = "upside_down"'))
    assert "yellow1 should be upside down, but is the right way up" in tada("check", "box", "--box", "box").out


def test_a_stack_becomes_a_puzzle_whose_stars_need_it(tada):
    pieces = [("step", [0, 30]), ("beam", [0, 30]), ("red", [10, 30]), ("horse", [200, 0])]
    assert tada("box", "puzzle", "box", stack(pieces), "--id", "높이", "--name", "Up high").status == 0
    [puzzle] = [each for each in ladder(load_box("box")) if each.id == "높이"]
    assert (puzzle.title.en, sorted(kind.name for kind in puzzle.kinds.values())) == (
        "Up high",
        ["beam", "horse", "red", "step"],
    )
    assert (len(puzzle.stars), puzzle.stars[0].z) == (3, approx(20 + 5 + 24, abs=0.2))
    report = json.loads(tada("judge", "box/puzzles/높이.toml", "--box", "box", "--json").out)
    assert (report["stable"], report["stars"]) == (True, 3)
    draw("M 30,90 H 70 V 80 H 30 Z")
    report = json.loads(tada("trial", "높이", "--box", "box", "--runs", 2, "--jobs", 1, "--json").out)
    assert (report["stood"], report["scored"]) == (2, 0)


def test_a_material_gives_defaults_to_the_props_that_they_suit_and_friction_to_the_table():
    saved(Path("box"), cuboid(10, 20, 30), "post.stl")
    Path("box/box.toml").write_text(
        """format = 1
        material = { thickness_mm = 6, density_g_cm3 = 0.5, slip_deg = 20, floor_friction = 0.2 }
        props.step = { mesh = "step.svg" }
        props.post = { mesh = "post.stl", mass_g = 9 }
        props.slab = { outline_mm = [[0, 0], [20, 0], [20, 10], [0, 10]] }
        """
    )
    for box in (load_box("box"), unpack(pack(load_box("box")))):
        assert [box.kinds[name].mass_g for name in ("step", "post", "slab")] == approx([2.4, 9, 0.6])
        slides = [not judge(stack([("step", [0, 0])], f"tilt_deg = [0, {deg}]"), box=box).stable for deg in (19, 21)]
        assert slides == [False, True]


def test_a_mistake_in_the_material_is_told_where_it_is():
    Path("box/box.toml").write_text('format = 1\n[material]\nthickness_mm = "thin"\n')
    with pytest.raises(BadInput, match=r"line 3, material\.thickness_mm: expected a number"):
        load_box("box")


def test_a_typed_box_takes_a_new_card_in_a_file_of_its_own(tada):
    shutil.copytree(RELEASE_2_BOX, "old")
    scene = "old/scenes/unicyclist.toml"
    assert tada("box", "card", "old", scene, "--id", "again", "--jobs", 1).status == 0
    assert list(tomllib.loads(Path("old/box.toml").read_text())) == ["format", "demands"]
    assert tada("box", "card", "old", scene, "--id", "high-dive", "--force", "--jobs", 1).status == 0
    assert set(load_box("old").demands["high-dive"].pattern) == {"star", "beam", "bird"}


def test_a_card_whose_old_picture_has_a_stale_copy_passes_as_it_was_stored_and_says_so(tada):
    ran = tada("check", RELEASE_2_BOX / "cards.toml", "--box", RELEASE_2_BOX)
    assert (ran.status, "own copy of 'seal'" in ran.err, "penguin" in ran.err) == (0, True, False)


@pytest.mark.parametrize(
    "typed",
    [
        'props = { step = { mesh = "step.svg" } }\ntiles = { a = { deck = "act1", pieces = ["step"] } }',
        'props.step.mesh = "step.svg"\ntiles.a.deck = "act1"\ntiles.a.pieces = ["step"]',
        '[props]\nSTEP = { mesh = "step.svg" }\n[tiles.a]\ndeck = "act1"\npieces = ["step"]\n[props.b]\nlike = "beam"',
    ],
    ids=["inline", "dotted", "out of order"],
)
def test_a_box_file_is_edited_however_it_was_typed(tada, typed):
    Path("box/box.toml").write_text(f"format = 1\n{typed}  # mine")
    assert tada("box", "add", "box", "box/step.svg", draw(TALLER, "tall.svg"), "--thickness-mm", 7).status == 0
    box = load_box("box")
    assert [box.kinds[name].shape.size[1] for name in ("step", "tall")] == approx([7, 7])
    assert (sorted(box.own("tiles")), "# mine" in Path("box/box.toml").read_text()) == (["a", "one-tall"], True)


def test_a_box_that_is_as_full_as_it_may_be_can_be_played():
    props = "".join(f'props.p{number}.like = "beam"\n' for number in range(300))
    tiles = "".join(f'tiles.t{number} = {{ deck = "act1", pieces = ["p{number}"] }}\n' for number in range(300))
    Path("box/box.toml").write_text(f"format = 1\n{props}{tiles}")
    assert "t299" in unpack(pack(load_box("box"))).tiles
    Path("box/more.toml").write_text('format = 1\nlike = "beam"')
    with pytest.raises(BadInput, match="the limit is 300"):
        load_box("box")


def test_a_game_is_played_on_its_boxs_table():
    Path("box/box.toml").write_text("format = 1\nmaterial.floor_friction = 0.2")
    match = Match(Circus, [Seat("Mina")], make_setup("box"), 0)
    while match.view(0).phase == "draft":
        match.act(0, match.game.legal_actions(0)[0])
    with LiveAct(box_of(match), match.view(0), None).ring as ring:
        assert ring.layout().surroundings.floor_friction == 0.2

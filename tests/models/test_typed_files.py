"""Files as people type and save them, and junk that must not cost much."""

import json
import tracemalloc

import pytest

from tada.models import BadInput
from tada.models.base import bounds
from tada.models.base.documents import parse_toml, read_json
from tada.models.base.encodings import legible
from tada.sim import load_scene, parse_scene
from tada.sim.circus.box.reader import load_box
from tada.sim.lab.sweep import parse_sweep


def scene(kind, more=""):
    return f'format = 1\n{more}\n[[pieces]]\nkind = "{kind}"\nat_mm = [0, 0]\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_read(tmp_path, encoding):
    (tmp_path / "a.toml").write_text(scene("blue", 'title = "積み木 곰 Bär"'), encoding=encoding, newline="\r\n")
    assert load_scene(tmp_path / "a.toml").title.en == "積み木 곰 Bär"


@pytest.mark.parametrize(
    ("title", "encoding", "line"),
    [("파랑", "cp949", 2), ("Bär", "cp1252", 2), ("積み木", "shift_jis", 2), ("a", "utf-16-le", 1), ("a", "utf-32", 1)],
)
def test_any_other_encoding_is_refused_with_its_line(tmp_path, title, encoding, line):
    (tmp_path / "a.toml").write_text(scene("blue", f'title = "{title}"'), encoding=encoding)
    with pytest.raises(BadInput, match=rf"a\.toml: line {line}: .*save the file as UTF-8"):
        load_scene(tmp_path / "a.toml")


def test_a_files_name_that_is_not_utf_8_can_be_shown():
    name = "그림/".encode() + "Bär.svg".encode("cp1252")
    assert legible(name.decode(errors="surrogateescape")) == "그림/B\ufffdr.svg"


@pytest.mark.parametrize(
    ("name", "kind"),
    [("파랑", "blue"), ("노란곡예사", "yellow"), ("빨간색", "red"), ("말", "horse"), ("Sea Lion", "sea-lion")],
)
def test_a_kind_may_be_called_what_the_window_calls_it(name, kind):
    found = parse_scene(scene(name))
    assert [(piece.id, piece.kind.name) for piece in found.pieces] == [(f"{kind}1", kind)]
    assert parse_sweep(f"{name}.scale=1,2", found).pieces == (f"{kind}1",)


@pytest.mark.parametrize(
    ("name", "advice"), [("코키리", "is '코끼리'"), ("뷁", "known ones are"), ("hors", "is 'horse'")]
)
def test_a_wrong_kind_gets_advice_that_makes_sense(name, advice):
    with pytest.raises(BadInput, match=advice):
        parse_scene(scene(name))


def test_a_props_own_id_comes_before_any_other_name():
    assert parse_scene(scene("말", '[props."말"]\nlike = "beam"')).pieces[0].kind.name == "말"


def test_a_box_may_name_its_kinds_in_korean(tmp_path):
    (tmp_path / "box.toml").write_text(
        """format = 1
        supply = { "파랑" = 77, "풍선" = 20 }
        props.cub = { like = "곰", role = "말" }
        props.bear = { like = "horse", name = { en = "bear", ko = "곰" } }
        tiles.mine = { deck = "component", pieces = ["곰", "풍선"] }
        [demands.ride]
        name = "Ride"
        colour = "balloons"
        points = 3
        pattern = { a = { kind = "말" }, b = { kind = "곡예사", on = ["a"] } }
        scene.pieces = [{ id = "a", kind = "말", at_mm = [0, 0] }, { id = "b", kind = "파랑", at_mm = [0, 0] }]
        """,
        encoding="utf-8",
    )
    box = load_box(tmp_path)
    assert (box.supply["blue"], box.tiles["mine"].pieces) == (77, ("bear", "balloon"))
    assert (box.kinds["cub"].role, box.kinds["cub"].definition["like"]) == ("horse", "bear")
    assert [slot.kind for slot in box.demands["ride"].pattern.values()] == ["horse", "acrobat"]


@pytest.mark.parametrize("path", [r"art\dog.svg", r"C:\Users\me\a.svg"])
def test_a_backslash_that_breaks_the_file_is_named(path):
    with pytest.raises(BadInput, match=r"line 3.*backslash"):
        parse_scene(f'format = 1\n[props.a]\nmesh = "{path}"')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a." * 40_000 + "a = 1", "nested more than 16"),
        ("[" + '"a" . ' * 3000 + "a]", "nested more than 16"),
        ("a = " + "[{a=" * 5000, "nested more than 16"),
        ("format = 0x" + "f" * 5000, "up to 300 digits"),
        ("".join(f"k{n}" + ".1" * 15 + "=1\n" for n in range(7000)), "more than 100,000 tables"),
    ],
    ids=["key", "header", "brackets", "digits", "tables"],
)
def test_toml_past_a_limit_never_reaches_the_parser(monkeypatch, text, cause):
    monkeypatch.delattr("tomllib.loads")
    with pytest.raises(BadInput, match=cause):
        parse_toml(text)


def test_a_long_list_of_junk_is_one_error_and_not_one_for_each_item():
    with pytest.raises(BadInput, match=r"pieces\[1\]") as refusal:
        parse_scene("format = 1\npieces = [" + "[], " * 200 + "]")
    assert refusal.value.__context__.error_count() == 1


def test_dots_and_brackets_in_words_and_numbers_are_no_nesting():
    noise = "a." * 50 + "[{" * 50
    text = f"# {noise}\na = \"\\\"{noise}\"\nb = '''\n'{noise}''''\nc = [{'1.5, ' * 50}]\nd = 0.{'1' * 400}"
    assert parse_toml(text).data["b"] == f"'{noise}'"


@pytest.mark.parametrize("item", ["{},", '"",', "[[]],"])
def test_a_junk_save_is_refused_for_little_more_memory_than_its_size(tmp_path, item):
    path = tmp_path / "save.json"
    path.write_text('{"format":1,"x":[' + item * 3_100_000 + "0]}")
    tracemalloc.start()
    with pytest.raises(BadInput, match="more values than the limit"):
        read_json(path, 50_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * path.stat().st_size


def test_commas_in_words_weigh_nothing():
    assert not bounds.too_heavy(json.dumps({"name": '",{' * bounds.MAX_JSON_WEIGHT}))

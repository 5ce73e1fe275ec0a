"""Golden runs, failures that explain themselves, recordings to watch, and scenes as pytest's tests."""

import json
import math
import os
import re
import struct
import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh
from PIL import Image

from tada.sim import check, judge, parse_scene

ONE = 'format = 1  # 하나\n\n[[pieces]]\nid = "a.b"\nkind   = "beam"\nat_mm = [10, 0]\nturn_deg = [0, 0, 180]\n\n'
SLIDE = 'format = 1\ntilt_deg = [-30, 0]\n[[pieces]]\nid = "<b>"\nkind = "beam"\nat_mm = [0, 0]\n'
GAIN = 9810 * (0.5 - 3**0.5 / 4)  # down 30°, which is towards +y


@pytest.fixture
def write(tmp_path):
    def file(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return file


@pytest.mark.parametrize(
    ("expect", "failing"),
    [
        ('at_mm = { "a.b" = [10.2, 0, 0] }', []),
        ('at_mm = { "a.b" = [10.25, 0.25, 0] }', ["at_mm.a.b"]),
        ('turn_deg = { "a.b" = [0, 0, -179.5] }', []),
        ('turn_deg = { "a.b" = [0, 0, 178] }', ["turn_deg.a.b"]),
        ("at_mm = {}", ["at_mm"]),
        ("margin_deg = 26.4", []),  # it slides at atan(0.5), which is 26.57°
        ("margin_deg = 26.7", ["margin_deg"]),
    ],
)
def test_poses_and_margins_are_held(expect, failing):
    assert [mismatch.key for mismatch in check(parse_scene(f"{ONE}[expect]\n{expect}"))] == failing


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_update_changes_only_what_fails(tada, write, encoding, end):
    expect = '[expect] # pinned\nstable =  true\nmargin_deg = {}   # at least\n\n[expect.at_mm]\n"a.b" = {}  # here\n'
    old, new = ((ONE + expect.format(*x)).replace("\n", end) for x in ((40, "[1, 2, 3]"), (26.5, "[10, 0, 0]")))
    path = write("one.toml", old, encoding)
    assert (tada("check", path).status, path.read_bytes()) == (1, old.encode(encoding))
    ran = tada("check", path, "--update")
    assert (ran.status, path.read_bytes()) == (0, new.encode(encoding))
    assert "- margin_deg = 40   # at least" in ran.out and '+ "a.b" = [10, 0, 0]  # here' in ran.out
    assert tada("check", path).status == 0


def test_update_fills_an_empty_table_and_invents_no_margin(tada, write):
    path = write("drop.toml", ONE.replace("[10, 0]", "[10, 0, 9]") + "[expect]\nat_mm = {}\nmargin_deg = 5\n")
    ran = tada("check", path, "--update", "--json")
    assert (ran.status, [failure["key"] for failure in json.loads(ran.out)["failures"]]) == (1, ["margin_deg"])
    written = tomllib.loads(path.read_text(encoding="utf-8"))["expect"]
    assert written == {"at_mm": {"a.b": pytest.approx([10, 0, 0], abs=0.5)}, "margin_deg": 5}


def test_a_failure_tells_what_went_when_and_which_way(tada, write, tmp_path):
    path = write("slide.toml", SLIDE + "[expect]\nstable = true")
    report = json.loads(tada("check", path, "--json", "--junit", tmp_path / "out.xml").out)
    when = pytest.approx(math.sqrt(2 * 3 / GAIN), abs=1 / 60)
    assert report["went_first"] == {"piece": "<b>", "time_s": when, "how": "slides", "towards_deg": 90}
    assert Image.open(report["picture"]).format == "PNG"
    for text in (ElementTree.parse(tmp_path / "out.xml").findtext(".//failure"), tada("check", path).out):
        assert "<b> went first, sliding towards 90° (+y)" in text and report["picture"] in text
    assert "미끄러짐" in tada("check", path, "--lang", "ko").out


def test_only_an_act_is_told_of_faults(tada, write):
    plain, act = (tada("check", write("a.toml", f"{ONE}[expect]\n{key} = 9")).out for key in ("height_mm", "score"))
    assert ("[idle]" in plain, "[idle]" in act, "could tilt 26.6°" in plain) == (False, True, True)


def test_a_picture_that_cannot_be_written_hides_no_failure(tada, write):
    path = write("a.toml", ONE + "[expect]\nstable = false")
    ran = tada("check", path, "--pictures", path)
    assert (ran.status, "stable: expected false" in ran.out, "no picture" in ran.out) == (1, True, True)


def test_a_worker_sends_back_the_same_account(tada, write, tmp_path):
    write("a.toml", SLIDE + "[expect]\nstable = true"), write("b.toml", ONE + "[expect]\nmargin_deg = 40")
    assert tada("check", tmp_path, "--json", "--jobs", 2) == tada("check", tmp_path, "--json", "--jobs", 1)


@pytest.mark.parametrize(("view", "shape"), [("front", 72 / 5), ("left", 10 / 5), ("top", 72 / 10), ("90,90", 10 / 72)])
def test_a_plain_picture_shows_the_side_that_is_asked_for(tada, write, tmp_path, view, shape):
    assert tada("judge", write("a.toml", ONE), "--picture", tmp_path / "a.png", "--view", view).status == 0
    pixels = np.asarray(Image.open(tmp_path / "a.png")).astype(int)
    rows, columns = np.nonzero(np.ptp(pixels, axis=2) > 30)  # all but the piece is grey
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(shape, rel=0.05)


def test_a_verdict_shows_itself_as_a_small_svg():
    picture = judge(parse_scene(SLIDE.replace("-30", "0")))._repr_svg_()
    root = ElementTree.fromstring(picture)
    assert (len(picture) < 2000, root.findtext(".//{*}title"), root.findtext("{*}text")[:6]) == (True, "<b>", "stands")


def test_a_gif_runs_in_real_time(tada, write, tmp_path):
    assert tada("judge", write("a.toml", SLIDE), "--record", tmp_path / "a.gif").status == 0
    film = Image.open(tmp_path / "a.gif")
    assert (film.info["duration"], film.n_frames > 20 * math.sqrt(2 * 350 / GAIN) - 1) == (50, True)


def test_a_glb_is_animated_in_metres_with_y_up(tada, write, tmp_path):
    for _ in range(2):  # an earlier recording is replaced
        assert tada("judge", write("a.toml", SLIDE), "--record", tmp_path / "a.glb").status == 0
    assert trimesh.load(tmp_path / "a.glb").geometry["beam"].extents == pytest.approx([0.072, 0.005, 0.01])
    data = (tmp_path / "a.glb").read_bytes()
    whole, length = struct.unpack_from("<II", data, 8)
    tree = json.loads(data[20 : 20 + length])

    def numbers(index):
        view = tree["bufferViews"][tree["accessors"][index]["bufferView"]]
        rows = np.frombuffer(data, "<f4", view["byteLength"] // 4, 28 + length + view["byteOffset"])
        return rows.reshape(tree["accessors"][index]["count"], -1)

    (run,) = tree["animations"]
    channel = next(channel for channel in run["channels"] if channel["target"]["path"] == "translation")
    sampler = run["samplers"][channel["sampler"]]
    assert (whole, tree["nodes"][channel["target"]["node"]]["name"]) == (len(data), "<b>")
    assert numbers(sampler["input"])[30] == pytest.approx(0.5)
    assert numbers(sampler["output"])[30] == pytest.approx([0, 0.0025, -GAIN / 8000], rel=0.05, abs=0.001)


def run_pytest(folder, *arguments):
    """With the plugin that the project's entry point names, and no other."""
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    plugin = project["entry-points"]["pytest11"]["tada"]
    command = [sys.executable, "-m", "pytest", "-p", plugin, "-q", *arguments]
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=300).stdout


def test_pytest_makes_each_scene_a_test(write, tmp_path):
    write("good.toml", ONE + "[expect]\nstable = true"), write("slide.toml", SLIDE + "[expect]\nstable = true")
    write("unwanted.toml", ONE + "[expect]\nstable = false"), write("broken.toml", ONE + "[expect]\nstable = ")
    write("plain.toml", ONE), write("other.toml", "[tool.other]\nbroken = ")
    out = run_pytest(tmp_path, "--tada", ".", "-k", "not unwanted", "-p", "xdist", "-n", "1", "--tada-pictures", "pics")
    assert "2 failed, 1 passed" in out and "not valid TOML" in out and "<b> went first" in out
    assert Path(re.search("before and after: (.*)", out)[1]).parent == tmp_path / "pics"


def test_the_plugin_costs_other_projects_nothing(write, tmp_path):
    write("slide.toml", SLIDE + "[expect]\nstable = true")
    heavy = "{'numpy', 'pydantic', 'typer', 'tada.sim', 'tada.models'}"
    write("test_light.py", f"import sys\ndef test_light():\n    assert not {heavy} & set(sys.modules)")
    assert re.match(r"1 passed in", run_pytest(tmp_path).splitlines()[-1])

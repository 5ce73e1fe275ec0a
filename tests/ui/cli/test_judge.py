import csv
import json
import math
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from tada.models.pieces.catalogue import BUILT_IN
from tada.scenes import FOLDER

TWO = """format = 1
[[pieces]]
id = "base"
kind = "blue"
at_mm = [0, 0]
[[pieces]]
id = "top"
kind = "yellow"
at_mm = [0, 0]
"""


@pytest.fixture
def write(tmp_path):
    def file(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return file


def in_a_new_process(*arguments, cwd=None, before="", **environment):
    env = {key: value for key, value in os.environ.items() if key != "DISPLAY"} | environment
    command = [sys.executable, "-c", f"{before}\nfrom tada.ui.cli.main import main; main()", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=env, timeout=200)


def test_json_has_the_promised_fields(tada, write):
    path = write("two.toml", TWO)
    ran = tada("judge", path, "--json")
    report = json.loads(ran.out)
    assert (ran.status, ran.err) == (0, "")
    assert [report[key] for key in ("format", "scene", "stable", "settled", "drift_mm")] == [
        1,
        str(path),
        True,
        True,
        0,
    ]
    assert report["height_mm"] == pytest.approx(48, abs=0.02)
    assert report["pieces"]["base"] == {
        "kind": "blue",
        "on_ground": True,
        "backstage": False,
        "carries": ["top"],
        "top_mm": pytest.approx(24, abs=0.02),
        "moved_mm": pytest.approx(0, abs=0.05),
        "fault": None,
        "points": 1,
        "at_mm": [0, 0, 0],
        "turn_deg": [0, 0, 0],
    }
    assert (report["method"], report["warnings"]) == ("statics", [])
    assert report["score"] == {"acrobats": 2, "demands": 0, "guest": 0, "speed": 0, "challenge": 0, "total": 2}


def test_quick_reports_only_whether_it_stands_and_a_fall_is_a_result(tada):
    ran = tada("judge", "--quick", "--json", FOLDER / "seesaw.toml", FOLDER / "seesaw-falls.toml")
    reports = [json.loads(line) for line in ran.out.splitlines()]
    assert (ran.status, [report["stable"] for report in reports]) == (0, [True, False])
    assert set(reports[0]) == {"format", "scene", "stable", "sure", "warnings"}


def test_margin_and_forces_are_reported_when_asked_for(tada, write):
    path, blue = write("two.toml", TWO), BUILT_IN["blue"]
    report = json.loads(tada("judge", path, "--json", "--margin", "--forces").out)
    margin = report["margin"]
    assert margin["tilt_deg"] == pytest.approx(math.degrees(math.atan(5 / (12 + blue.centre_of_mass_mm[2]))), abs=0.1)
    assert (margin["downhill_deg"] % 180, margin["how"], margin["pieces"]) == (90, "tips", ["base", "top"])
    assert [(force["on"], force["by"]) for force in report["forces"]] == [("base", None), ("top", "base")]
    assert report["forces"][0]["force_g"] == pytest.approx([0, 0, 2 * blue.mass_g], abs=0.001)
    assert report["forces"][1]["at_mm"] == pytest.approx([0, 0, 24], abs=0.01)
    assert "first to tip: base, top" in tada("judge", path, "--margin").out
    assert "바닥" in tada("judge", path, "--forces", "--lang", "ko").out


def test_a_recording_shows_a_slide_covering_the_distance_that_mechanics_gives(tada, write, tmp_path):
    path = write("slide.toml", 'format = 1\ntilt_deg = [30, 0]\n[[pieces]]\nid = "=b"\nkind = "beam"\nat_mm = [0, 0]')
    for _ in range(2):  # an earlier recording is replaced
        assert tada("judge", path, "--record", tmp_path / "run.csv").status == 0
    heading, *rows = csv.reader((tmp_path / "run.csv").read_text().splitlines())
    assert ",".join(heading) == "time_s,piece,x_mm,y_mm,z_mm,qw,qx,qy,qz"
    assert rows[0] == ["0.0", "'=b", "0.0", "0.0", "2.5", "1.0", "0.0", "0.0", "0.0"]
    assert (rows[60][0], -float(rows[60][3])) == ("1.0", pytest.approx(9810 * (0.5 - 3**0.5 / 4) / 2, rel=0.05))


@pytest.mark.parametrize("name", ["two.toml", "notes.csv"])
def test_a_recording_overwrites_nothing_else(tada, write, name):
    path, notes = write("two.toml", TWO), write("notes.csv", TWO)
    assert tada("judge", path, "--record", path.parent / name).status == 2
    assert (path.read_text(), notes.read_text()) == (TWO, TWO)


def test_a_doubt_is_never_silent(tada, write):
    path = write(
        "ice.toml", 'format = 1\n[props.a]\nlike = "beam"\nfriction = 0\n[[pieces]]\nkind = "a"\nat_mm = [0, 0]'
    )
    assert "not steady" in tada("judge", path).out
    assert "not steady" in tada("judge", path, "--quick", "--json").err


def test_one_bad_file_does_not_stop_the_others(tada, write):
    ran = tada(
        "judge", "--json", write("bad.toml", TWO.replace("yellow", "yelow")), "missing.toml", write("two.toml", TWO)
    )
    assert (ran.status, len(ran.out.splitlines())) == (2, 1)
    assert "bad.toml: line 8, pieces[2].kind: unknown kind 'yelow'; the nearest known one is 'yellow'" in ran.err
    assert "missing.toml: there is no such file" in ran.err


@pytest.mark.parametrize("flags", [("--hold", "-1"), ("--hold", "nan"), ("--hold", "1e9"), ("--quick", "--hold", "1")])
def test_bad_flags_are_named(tada, write, flags):
    ran = tada("judge", write("two.toml", TWO), *flags)
    assert (ran.status, ran.out, "--hold" in ran.err) == (2, "", True)


def test_the_sheet_names_reasons_and_pieces_in_both_languages(tada):
    assert "loner: is on the ground and carries nothing [idle]" in tada("judge", FOLDER / "fault-idle.toml").out
    assert "바닥에 선 파란 곡예사 (base)" in tada("judge", FOLDER / "fault-idle.toml", "--lang", "ko").out
    assert tada("judge", FOLDER / "fault-idle.toml", "--lang=fr").status == 2


@pytest.mark.parametrize("command", ["judge a.toml", "check a.toml", "lab red", "demo", "simulate circus"])
def test_a_box_named_before_the_command_is_the_commands(tada, command):
    ran = tada("--box", "no-such-box", *command.split())
    assert (ran.status, "no-such-box" in ran.err) == (2, True)


def test_names_stay_text(tada, write):
    ran = tada("judge", write("two.toml", TWO.replace("base", "[red]{x}:tada:")))
    assert ran.out.count("[red]{x}:tada:") == 2


def test_judging_imports_no_panda3d_and_prints_no_banner(write):
    ran = in_a_new_process(
        "judge", "--json", write("two.toml", TWO), before="import sys; sys.modules['panda3d'] = None"
    )
    assert (ran.returncode, ran.stderr, json.loads(ran.stdout)["stable"]) == (0, "", True)


def shows(image, colour):
    """How many pixels are of about this hue, however they are lit."""
    pixels = image.convert("RGB").crop((300, 300, 900, 560)).resize((150, 65)).get_flattened_data()
    return sum(map(colour, pixels))


@pytest.mark.parametrize("renderer", ["", "tiny"])
def test_a_picture_needs_no_display(write, tmp_path, renderer):
    ran = in_a_new_process(
        "judge", write("two.toml", TWO), "--json", "--picture", tmp_path / "a.png", TADA_RENDERER=renderer
    )
    assert (ran.returncode, ran.stderr, len(ran.stdout.splitlines())) == (0, "", 1)
    assert shows(Image.open(tmp_path / "a.png"), lambda p: p[2] > 170 and p[0] < 70) > 40  # the blue acrobat


def test_with_no_display_tada_says_so_and_runs_the_demo(tmp_path):
    ran = in_a_new_process(cwd=tmp_path)
    assert (ran.returncode, ran.stderr) == (0, "tada: there is no display, so here is the demo instead\n")
    assert "stands, 109.0 mm high, 9 points" in ran.stdout
    assert Image.open(tmp_path / "tada-demo.png").size == (1280, 720)


def test_with_no_display_the_sandbox_is_refused():
    ran = in_a_new_process("sandbox")
    assert (ran.returncode, ran.stderr) == (2, "tada: there is no display on which to open a window\n")


@pytest.mark.parametrize(
    "wrong",
    [
        "stable = false",
        "score = 0",
        "height_mm = 48.4",
        "height_mm = 48.2\ntolerance_mm = 0.1",
        "on_ground = []",
        'backstage = ["top"]',
        "carries = { base = [] }",
        'faults = { base = "idle" }',
    ],
)
def test_each_expectation_can_fail(tada, write, wrong):
    ran = tada("check", "--json", write("two.toml", f"{TWO}[expect]\n{wrong}"))
    (failure,) = json.loads(ran.out)["failures"]
    assert (ran.status, failure["key"].split(".")[0]) == (1, wrong.split()[0])


def test_drift_can_fail(tada, write):
    slide = "format = 1\ntilt_deg = [0, 0.02]\n[props.ice]\nlike = 'beam'\nfriction = 0\n"
    slide += "[[pieces]]\nkind = 'ice'\nat_mm = [0, 0]\n"
    ran = tada("check", "--json", write("ice.toml", slide + "[expect]\nhold_s = 1"))
    (failure,) = json.loads(ran.out)["failures"]
    assert (failure["key"], failure["actual"]) == ("drift_mm", pytest.approx(3.424 * (11**2 - 10**2) / 2, rel=0.02))


def test_check_walks_folders_and_writes_junit(tada, write, tmp_path):
    write("suite/<good> & 좋음.toml", TWO + "[expect]\nscore = 2")
    write("suite/wrong.TOML", TWO + "[expect]\nscore = 3")
    write("suite/plain.toml", TWO)
    assert tada("check", tmp_path / "suite").status == 1
    write("suite/broken.toml", "format = ")
    ran = tada("check", tmp_path / "suite", "--junit", tmp_path / "out/report.xml")
    suite = ElementTree.parse(tmp_path / "out/report.xml").find("testsuite")
    assert (ran.status, [suite.get(key) for key in ("tests", "failures", "errors", "skipped")]) == (
        2,
        ["4", "1", "1", "1"],
    )
    assert suite.find("testcase/failure").get("message") == "score: expected 3, found 2"


@pytest.mark.parametrize("text", [None, TWO, TWO + "[expect]\ntolerance_mm = 1"])
def test_nothing_to_check_is_bad_input(tada, write, tmp_path, text):
    if text:
        write("plain.toml", text)
    ran = tada("check", tmp_path)
    assert (ran.status, "nothing to check" in ran.err) == (2, True)

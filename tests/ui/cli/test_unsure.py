"""A guess is never given as an answer; and the flags and expectations that go with margins."""

import itertools
import json
import math
import time
import tomllib

import pytest

from tada.models import BadInput
from tada.scenes import FOLDER
from tada.sim import Unsure, judge, parse_scene, stands, trial

POST = 'format = 1\n[props.p]\nbox_mm = [10, 20, 40]\n[[pieces]]\nkind = "p"\nat_mm = [0, 0]\n'
GLIDING = POST + "velocity_mm_s = [1, 0, 0]\n[world]\nfloor_friction = 0\nsettle_s = 1\n"
TIPS_DEG = math.degrees(math.atan(5 / 20))


def plank(x_mm):
    return POST + f'[[pieces]]\nkind = "beam"\nat_mm = [{x_mm}, 0]\n'


@pytest.fixture
def written(tmp_path):
    def write(text):
        (path := tmp_path / "scene.toml").write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(("x_mm", "stable"), [(4.98, True), (5.02, False)])
def test_either_side_of_an_edge_is_sure(x_mm, stable):
    assert stands(parse_scene(plank(x_mm))) is stable


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (plank(5), "edge of balance"),
        (f"tilt_deg = [0, {TIPS_DEG}]\n" + POST, "edge of balance"),
        (f"tilt_deg = [0, {math.degrees(math.atan(0.5))}]\n" + POST.replace("40]", "4]"), "edge of balance"),
        (GLIDING, "still moving after 1 s"),
        (POST.replace("40]", "4]") + f"velocity_mm_s = [{math.sqrt(9810 * 3)}, 0, 0]\n", "near the seating limit"),
    ],
    ids=["overhanging", "tipping", "sliding", "gliding", "slid 3 mm"],
)
def test_what_cannot_be_told_is_unsure_everywhere(tada, written, text, words):
    path = written(text + "[expect]\nstable = false\n")
    with pytest.raises(Unsure, match=words):
        stands(path)
    for quick in ((), ("--quick",)):
        report = json.loads(tada("judge", path, "--json", *quick).out)
        assert report["sure"] is False and words in report["warnings"][0]
        assert "unsure" in tada("judge", path, *quick).out
    before = path.read_bytes()
    checked = tada("check", path, "--update", "--jobs", "1")
    assert (checked.status, words in checked.out, path.read_bytes()) == (1, True, before)


def test_a_trial_counts_unsure_runs_apart():
    report = trial(parse_scene(plank(5)), error_mm=0, runs=3).as_json()
    assert (report["unsure"], report["stood"], report["failures"]) == (3, 0, {})


@pytest.mark.parametrize("name", ["pyramid", "seesaw-falls"])
def test_a_budget_that_runs_out_at_any_moment_makes_a_verdict_unsure_and_changes_no_sure_one(monkeypatch, name):
    """Each look at the clock takes a second."""
    whole = judge(FOLDER / f"{name}.toml", margin=True, forces=True).as_json()
    clock = itertools.count()
    monkeypatch.setattr(time, "process_time", lambda: next(clock))
    reports = [judge(FOLDER / f"{name}.toml", margin=True, forces=True, budget_s=2**n).as_json() for n in range(13)]
    assert (reports[0]["sure"], reports[-1]["sure"]) == (False, True)
    for report in reports:
        assert report == whole if report["sure"] else "ran out" in report["warnings"][-1]


def test_each_command_takes_a_budget(tada, written):
    path = written(POST + "[expect]\nstable = true\n")
    report = json.loads(tada("judge", path, "--budget", "1e-9", "--json").out)
    assert (report["sure"], report["pieces"], report["faults"]) == (False, {}, [])
    printed = tada("judge", path, "--budget", "1e-9").out
    assert "the score are left out" in printed and "mm high" not in printed
    assert tada("check", path, "--budget", "1e-9", "--jobs", "1").status == 1
    assert "not sure of 2 runs" in tada("trial", path, "--budget", "1e-9", "--runs", "2", "--jobs", "1").out
    for command, budget in itertools.product(("judge", "check", "trial"), ("0", "nan")):
        refused = tada(command, path, "--budget", budget)
        assert (refused.status, "--budget" in refused.err) == (2, True)


def test_towards_gives_the_margin_along_one_heading(tada, written):
    path = written(POST)
    margin = json.loads(tada("judge", path, "--margin", "--towards", "-45", "--json").out)["margin"]
    diagonal_deg = math.degrees(math.atan(5 * math.sqrt(2) / 20))
    assert (margin["tilt_deg"], margin["downhill_deg"]) == (pytest.approx(diagonal_deg, abs=0.02), 315)
    assert (
        tada("judge", path, "--towards", "90").status == tada("judge", path, "--margin", "--towards", "inf").status == 2
    )


@pytest.mark.parametrize(
    ("expect", "status"),
    [
        ("margin_deg = [14, 14.1]", 0),
        ("margin_deg = [5, 14]", 1),
        ("margin_deg = [15, 20]", 1),
        ('method = "Statics"', 0),
        ('method = "simulation"', 1),
    ],
)
def test_a_range_of_margins_and_a_method_can_be_expected(tada, written, expect, status):
    assert tada("check", written(f"{POST}[expect]\n{expect}\n"), "--jobs", "1").status == status


def test_an_updated_range_keeps_its_width(tada, written):
    path = written(POST + "[expect]\nmargin_deg = [3, 5]\n")
    assert tada("check", path, "--update", "--jobs", "1").status == 0
    assert tomllib.loads(path.read_text(encoding="utf-8"))["expect"]["margin_deg"] == [13, 15.1]


@pytest.mark.parametrize(
    ("expect", "words"),
    [
        ("margin_deg = [9, 5]", "smaller number first"),
        ("margin_deg = [5]", "least, most"),
        ("margin_deg = [5, 100]", "too large"),
        ('margin_deg = "5"', "number"),
        ('method = "guess"', "statics"),
    ],
)
def test_a_mistaken_range_or_method_is_bad_input(expect, words):
    with pytest.raises(BadInput, match=rf"expect\.(margin_deg|method).*{words}"):
        parse_scene(f"{POST}[expect]\n{expect}\n")

import json

import pytest

from tada.ui.cli import puzzles

HAT = """format = 1
title = "<b>A hat</b>"
rung = 1.5
spare = ["crate", "red"]
pieces = [{{ kind = "crate", at_mm = [0, 0] }}, {{ kind = "balloon", at_mm = [0, 0] }}]

[goal]
stars = [{{ at_mm = [0, {height}], by = "balloon" }}]
"""


@pytest.fixture
def box(tmp_path):
    (folder := tmp_path / "box").mkdir()
    (folder / "crate.toml").write_text(
        "format = 1\noutline_mm = [[-9, 0], [9, 0], [9, 20], [-9, 20]]\nthickness_mm = 18"
    )
    (folder / "모자.toml").write_text(HAT.format(height=30), encoding="utf-8")
    return folder


def test_simulate_gives_a_line_for_each_puzzle_and_a_box_adds_its_own(tada, box):
    ran = tada("simulate", "puzzles", "1", "2", "--json", "--runs", 4, "--jobs", 1, "--box", box)
    lines = [json.loads(line) for line in ran.out.splitlines()]
    assert ran.status == 0
    assert [(line["id"], line["solved"], line["stars"], line["rate"]) for line in lines] == [
        ("first-tower", True, 3, 1),
        ("모자", True, 1, 1),
    ]


def test_a_solution_that_misses_a_star_fails_simulate_and_check(tada, box):
    (box / "crate.toml").unlink()
    (box / "모자.toml").write_text(HAT.format(height=60).replace("crate", "barrel"), encoding="utf-8")
    ran = tada("simulate", "puzzles", "모자", "--runs", 1, "--box", box)
    assert (ran.status, "<b>A hat</b>" in ran.out, "모자" in ran.err) == (1, True, True)
    checked = tada("check", box, "--box", box)
    assert (checked.status, "stars: expected 1, found 0" in checked.out) == (1, True)


def test_play_opens_the_ladder_or_one_puzzle(tada, player, monkeypatch, box):
    monkeypatch.setattr(puzzles, "open_window", lambda context, first, box: player.app.show(first))
    tada("play", "puzzles", "--box", box)
    player.click("face-0")
    player.click("puzzle-모자")
    assert sorted(player.app.screen.workbench.view.pieces) == ["balloon1", "crate1", "crate2", "red1"]
    tada("play", "puzzles", "Seesaw", "--hand", "free")
    assert (player.app.screen.puzzle.id, player.app.screen.workbench.hand) == ("seesaw", "free")
    ran = tada("play", "puzzles", "seasaw")
    assert (ran.status, "seesaw" in ran.err) == (2, True)

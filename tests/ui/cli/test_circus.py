"""`tada simulate circus`. The games use a box of pebbles, which leaves the bots little to build and so is quick."""

import base64
import json
import os
import re
import signal
import subprocess
import sys
import time
from dataclasses import replace

import psutil
import pytest

from tada.sim.circus.box.reader import as_box
from tada.sim.circus.game.rules import Circus, make_setup
from tada.sim.circus.simulation.games import PlayedGame, play_games, play_out
from tada.sim.games import GAMES
from tada.sim.turns import Match, Seat, load_match

PEBBLES = """format = 1
without = ["tiles", "demands"]
[props.pebble]
outline_mm = [[-8, 0], [8, 0], [0, 6]]
thickness_mm = 12
[demands.perch]
name = { en = "<b>Perch</b> [red]", ko = "횃대" }
colour = "acrobats"
points = 7
pattern = { base = { kind = "blue" }, top = { kind = "yellow", on = ["base"] } }
scene.pieces = [{ id = "base", kind = "blue", at_mm = [0, 0] }, { id = "top", kind = "yellow", at_mm = [0, 0] }]
""" + "".join(f'[tiles.t{n}]\ndeck = "{"act1" if n < 6 else "component"}"\npieces = ["pebble"]\n' for n in range(24))


@pytest.fixture(scope="module")
def pebbles(tmp_path_factory):
    folder = tmp_path_factory.mktemp("box")
    (folder / "pebbles.toml").write_text(PEBBLES, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def games(pebbles):
    return list(play_games(as_box(pebbles), ["novice", "novice"], 1, seed=5))


@pytest.fixture
def simulate(tada, pebbles, games, monkeypatch):
    """The command, given the games that have already been played."""
    monkeypatch.setattr("tada.sim.circus.simulation.games.play_games", lambda *_, **__: (game for game in games))
    given = ("--box", pebbles, "--bot", "novice", "--players", 2, "--games", 1, "--seed", 5)
    return lambda *more: tada("simulate", "circus", *given, *more)


def test_the_json_agrees_with_the_saves(simulate, games, tmp_path):
    ran = simulate("--json", "--save", tmp_path / "new/folder")
    found, saves = json.loads(ran.out), sorted((tmp_path / "new/folder").iterdir())
    assert (ran.status, ran.err, found["games"], found["finished"], found["firsts"]) == (0, "", 1, True, [0])
    assert [list(load_match(path, GAMES).standing.scores) for path in saves] == found["scores"]
    assert re.fullmatch(r"circus-2p-novice-box\w{8}-seed5-00001.json", saves[0].name)
    for seat, totals in zip(found["seats"], zip(*found["scores"], strict=True), strict=True):
        assert seat["score"]["mean"] == sum(seat["by_act"]) == sum(seat["by_source"].values()) == totals[0]
    perch = found["demands"]["perch"]
    assert perch["chances"] == 2 * 3 and perch["points"] == 7 * perch["scored"] > 7 * 3


def test_with_the_dare_its_bonus_is_a_source_of_its_own(tada, pebbles, tmp_path):
    flags = ["--box", pebbles, "--players", 1, "--bot", "novice", "--games", 1, "--jobs", 1, "--dare", "--json"]
    ran = tada("simulate", "circus", *flags, "--save", tmp_path / "saves", "--html", tmp_path / "report.html")
    (save,) = (tmp_path / "saves").glob("*-dare-*.json")
    earned = sum(act[0].sheet.by_source().get("dare", 0) for act in load_match(save, GAMES).view().results)
    assert json.loads(ran.out)["seats"][0]["by_source"]["dare"] == earned > 0
    assert "The dare" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_table_shows_a_designers_words_as_they_are(simulate):
    ran = simulate()
    assert "1 game of Meeple Circus, played by Novice, Novice, with seed 5" in ran.out
    assert "<b>Perch</b> [red]" in ran.out and "simulated players" in ran.out
    assert all(word in ran.out for word in ("Act 3", "Speed tokens", "First player", "Guest stars", "pebble"))


@pytest.mark.parametrize(("language", "name"), [("en", "&lt;b&gt;Perch&lt;/b&gt; [red]"), ("ko", "횃대")])
def test_the_page_stands_alone(simulate, tmp_path, language, name):
    assert simulate("--html", tmp_path / "out.html", "--lang", language).status == 0
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert f'<html lang="{language}">' in page and name in page and "<b>Perch" not in page
    sources = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert len(sources) > 5
    assert all(base64.b64decode(source.removeprefix("data:image/png;base64,"))[1:4] == b"PNG" for source in sources)


def test_the_seats_start_in_turn_and_no_game_depends_on_how_many_are_played(monkeypatch):
    monkeypatch.setattr("tada.sim.circus.simulation.games.play_out", lambda match, focus: PlayedGame(match, ()))
    few, more = ([game.match for game in play_games(as_box(None), ["novice"] * 3, n, seed=9)] for n in (2, 4))
    assert [match.view().first for match in more] == [0, 1, 2, 0] and len({match.seed for match in more}) == 4
    assert [match.record for match in few] == [match.record for match in more[:2]]


def test_the_first_game_is_the_one_that_the_seed_itself_gives_even_if_resumed(pebbles, games):
    whole = games[0].match.record
    match = Match(Circus, [Seat(name, "novice") for name in "AB"], make_setup(pebbles), 5)
    for move in whole.moves[:-6]:  # up to the middle of the last draft
        match.act(*move)
    resumed = Match.restore(Circus, match.record)
    play_out(resumed)
    assert replace(resumed.record, seats=whole.seats) == whole


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group, as a terminal does")
def test_two_jobs_play_the_same_games_and_ctrl_c_keeps_them(pebbles, games, tmp_path):
    command = [sys.executable, "-c", "from tada.ui.cli.main import main; main()", "simulate", "circus", "--json"]
    options = ["--box", pebbles, "--bot", "novice,novice", "--seed", "5", "--games", "999", "--jobs", "2"]
    with subprocess.Popen(
        [*command, *options, "--save", tmp_path / "saves"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            while not (saves := sorted(tmp_path.glob("saves/*.json"))):
                assert process.poll() is None
                time.sleep(0.1)
            family = psutil.Process(process.pid).children(recursive=True)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    found = json.loads(out)
    assert (process.returncode, found["finished"]) == (130, False)
    assert err == f"tada: stopped after {found['games']} of 999 games\n"
    assert load_match(saves[0], GAMES).record == games[0].match.record
    assert all(left.status() == psutil.STATUS_ZOMBIE for left in psutil.wait_procs(family, timeout=3)[1])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--bot", "mastr"], "nearest known one is 'master'"),
        (["--bot", "novice,master", "--players", 3], "2 bots are listed for 3 players"),
        (["--players", 6], "--players: expected 1 to 5"),
        (["--games", 0], "--games: expected 1 to"),
        (["--jobs", 0], "--jobs: expected 1 to"),
        (["--seed", 10**30], "--seed"),
        (["--box", "missing"], "no such folder"),
        (["--save", "file/saves"], "the folder cannot be made"),
        (["--html", "."], "this is a folder"),
    ],
)
def test_bad_input_is_refused_before_any_game(tada, arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tada.sim.circus.simulation.games.play_games", lambda *_, **__: pytest.fail("it played"))
    (tmp_path / "file").touch()
    ran = tada("simulate", "circus", *arguments)
    assert (ran.status, ran.out) == (2, "") and cause in ran.err


def test_a_card_in_focus_is_reported_in_the_json_and_on_the_page(simulate, tmp_path, monkeypatch):
    monkeypatch.setattr("tada.sim.lab.focus.PICTURE_RUNS", 2)
    found = json.loads(simulate("--focus", "perch", "--json", "--html", tmp_path / "out.html").out)
    focus, perch = found["focus"], found["demands"]["perch"]
    assert (focus["scored"]["runs"], focus["picture"]["sound"]) == (perch["chances"], True)
    assert sum(miss["count"] for miss in focus["misses"]) == perch["chances"] - perch["scored"]
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Perch&lt;/b&gt; [red] was dealt" in page
    assert "<table" not in page

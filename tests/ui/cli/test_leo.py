import json

import pytest


def simulate(tada, *flags):
    ran = tada("simulate", "leo", "--json", *flags)
    assert (ran.status, ran.err) == (0, "")
    return json.loads(ran.out)


def test_the_report_agrees_with_the_saved_games(tada, tmp_path):
    folder = tmp_path / "new" / "games"
    report = simulate(tada, "--players", 3, "--bot", "biggest", "--games", 20, "--save", folder)
    replays = [json.loads(line) for line in tada("replay", "--json", *folder.iterdir()).out.splitlines()]
    assert report["games"] == len(replays) == 20
    assert all(game["over"] and len(game["seats"]) == 3 for game in replays)
    days = [game["day"] for game in replays if game["won"]]
    assert 0 < report["wins"] == len(days) < 20
    assert report["won_by_day"] == [sum(day <= by for day in days) / 20 for by in (1, 2, 3, 4, 5)]


def test_a_seed_repeats_and_another_differs(tada):
    first, again, other = (simulate(tada, "--bot", "biggest", "--games", 60, "--seed", seed) for seed in (1, 1, -1))
    assert first == again
    assert first["won_by_day"] != other["won_by_day"]


@pytest.mark.parametrize("flags", [["--open-hands"], ["--silent-morning"], ["--silent-morning", "--last-tile"]])
def test_the_variants_reach_the_game(tada, tmp_path, flags):
    names = [flag[2:].replace("-", "_") for flag in flags]
    assert simulate(tada, "--games", 1, "--save", tmp_path, *flags)["variants"] == names
    assert json.loads(tada("replay", "--json", *tmp_path.iterdir()).out)["variants"] == names


def test_each_seat_can_have_its_own_bot(tada):
    report = simulate(tada, "--bot", "Expert, random,biggest", "--games", 1)
    assert (report["players"], report["bots"]) == (3, ["expert", "random", "biggest"])


def test_another_run_does_not_replace_saved_games(tada, tmp_path):
    runs = [[], ["--seed", 1], ["--bot", "random"], ["--players", 2], ["--last-tile"]]
    for flags in runs:
        simulate(tada, "--games", 2, "--save", tmp_path, *flags)
    assert len(list(tmp_path.iterdir())) == 2 * len(runs)


def test_the_table_shows_the_same_figures_in_both_languages(tada):
    flags = ["--bot", "biggest", "--games", 50, "--last-tile"]
    wins = simulate(tada, *flags)["wins"]
    english = tada("simulate", "leo", *flags).out
    assert f"Games won: {wins} of 50 ({2 * wins}.0%)" in english
    assert "Variants: Last tile" in english
    assert f"50게임 중 {wins}게임 승리" in tada("simulate", "leo", "--lang", "ko", *flags).out


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_json(tada, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    ran = tada("simulate", "leo", "--games", 3, "--json")
    assert "Playing Leo" in ran.err
    assert json.loads(ran.out)["games"] == 3


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--players", 1], "--players: expected 2 to 5, not 1"),
        (["--players", 10**12], "--players: expected 2 to 5"),
        (["--players", "many"], "--players"),
        (["--games", 0], "--games: expected 1 to 10,000,000, not 0"),
        (["--games", 10**9], "--games: expected 1 to"),
        (["--seed", 2**64], "--seed: a whole number"),
        (["--bot", "expret"], "--bot: unknown bot 'expret'; the nearest known one is 'expert'"),
        (["--bot", ""], "--bot: unknown bot"),
        (["--bot", "random,random", "--players", 3], "2 bots are listed for 3 players"),
        (["--bot", ",".join(["random"] * 6)], "--bot: expected 2 to 5, not 6"),
        (["--closed-hands"], "--closed-hands"),
    ],
)
def test_bad_flags_are_refused(tada, flags, message):
    ran = tada("simulate", "leo", "--json", *flags)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_a_file_in_place_of_the_save_folder_is_refused_and_kept(tada, tmp_path):
    (tmp_path / "notes").write_text("mine")
    ran = tada("simulate", "leo", "--save", tmp_path / "notes")
    assert (ran.status, (tmp_path / "notes").read_text()) == (2, "mine")
    assert "cannot be written" in ran.err

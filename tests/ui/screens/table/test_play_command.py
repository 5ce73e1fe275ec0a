import os

import pytest

from support.leo_games import run
from support.leo_window import WINNING_DAY, quick_win
from support.screens import match_of
from tada.sim.leo import Setup
from tada.sim.leo.laying import numbered
from tada.sim.turns import save_match
from tada.ui.cli import play, replay


@pytest.fixture
def opened(player, monkeypatch):
    """The screens that commands have opened, off screen."""
    screens = []

    def open_window(context, first, box=None):
        player.app.show(first)
        screens.append(player.app.screen)

    for module in (play, replay):
        monkeypatch.setattr(module, "open_window", open_window)
    return screens


def saved(path, moves):
    match = quick_win()
    run(match, *WINNING_DAY[:moves])
    save_match(match, path)
    return path


@pytest.mark.parametrize(
    ("flags", "bots"),
    [
        ("--players 3", [None, None, None]),
        ("--players 3 --bots 2", [None, "forgetful", "forgetful"]),
        ("--players 2 --bots 2", ["forgetful", "forgetful"]),
        ("--bots 0", [None, None]),
        ("--bots 5", ["forgetful"] * 5),
        ("--bots Expert,random", [None, "expert", "random"]),
        ("--players Nan --bots 1", [None, "forgetful"]),
    ],
)
def test_the_flags_fill_the_seats(tada, opened, flags, bots):
    assert tada("play", "leo", *flags.split()).status == 0
    assert [seat.bot for seat in match_of(opened[0]).seats] == bots


def test_names_seed_and_variants(tada, opened):
    tada("play", "leo", "--players", "Mina, 준", "--seed", 7, "--open-hands", "--last-tile")
    match = match_of(opened[0])
    assert ([seat.name for seat in match.seats], match.seed) == (["Mina", "준"], 7)
    assert match.view().setup == Setup(open_hands=True, last_tile=True, advice="one")


def test_without_seats_the_window_asks_and_keeps_the_other_flags(tada, opened, player):
    tada("play", "leo", "--seed", 7, "--silent-morning")
    player.click("start")
    match = match_of(player.app.screen)
    assert (match.seed, match.view().setup.variants) == (7, ["silent_morning"])


def test_resume_takes_the_newest_unfinished_game_or_the_one_named(tada, opened, home):
    old, _new, _over = (saved(home / "saves" / f"{moves}.json", moves) for moves in (1, 2, 9))
    os.utime(old, (1e9, 1e9))
    for flags in (["--resume"], ["--resume", old], [f"--resume={old}"]):
        assert tada("play", "leo", *flags).status == 0
    assert [match_of(screen).view().moves for screen in opened] == [2, 1, 1]


def test_watch_opens_a_save_at_its_start(tada, opened, tmp_path):
    assert tada("replay", saved(tmp_path / "over.json", 9), "--watch").status == 0
    assert opened[0].playback.progress == "Move 0 of 9"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play leo --players 1", "--players: expected 2 to 5"),
        ("play leo --players 2.5", "--players: expected 2 to 5"),
        ("play leo --players Mina", "--players: expected 2 to 5"),
        ("play leo --players a,b,c --bots 3", "--players: expected 2 to 5, not 6"),
        ("play leo --players a," + "b" * 81, "--players: a name needs"),
        ("play leo --players 2 --bots 3", "--bots: 3 bots are listed for 2 players"),
        ("play leo --bots -1", "--bots: expected 0 to 5"),
        ("play leo --bots exprt", "the nearest known one is 'expert'"),
        ("play leo --seed " + "9" * 30, "--seed"),
        ("play leo --resume", "no unfinished game"),
        ("play leo good.json", "put --resume before it"),
        ("play leo --resume good.json --seed 0", "--seed: a saved game keeps its own set-up"),
        ("play leo --resume over.json", "over.json: this game is over"),
        ("play leo --resume bad.json", "bad.json"),
        ("play leo --resume none.json", "no such file"),
        ("replay bad.json --watch", "bad.json"),
        ("replay good.json over.json --watch", "give one save"),
        ("replay good.json --watch --json", "leave out --json"),
    ],
)
def test_bad_input_is_refused_before_a_window_opens(tada, opened, home, tmp_path, monkeypatch, command, cause):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "good.json", 1)
    saved(tmp_path / "over.json", 9)
    (tmp_path / "bad.json").write_text("{")
    ran = tada(*command.split())
    assert (ran.status, opened, home.exists()) == (2, [], False)
    assert cause in ran.err


def test_the_path_and_the_advice_level(tada, opened):
    tada("play", "leo", "--players", 2, "--path", 5, "--advice", "Free")
    assert match_of(opened[0]).view().setup == Setup(advice="free", trail=numbered(5))
    for flag, value in (("--path", 10_000), ("--advice", "lots")):
        ran = tada("play", "leo", flag, value)
        assert (ran.status, flag in ran.err, len(opened)) == (2, True, 1)

import json

import pytest

from support.leo_games import FAST_DAY, FAST_PATH, SLOW_DAY, SLOW_PATH, rigged, run
from support.toy_game import Toy, show, toy_at_show
from tada.sim import games
from tada.sim.leo import new_game
from tada.sim.turns import Seat, save_match

WINNING_DAY = [*FAST_DAY, "pink 3", "red 2"]


@pytest.fixture
def save(tmp_path):
    def write(match):
        save_match(match, tmp_path / "game.json")
        return tmp_path / "game.json"

    return write


@pytest.mark.parametrize(
    ("moves", "over", "won", "english", "korean"),
    [
        (SLOW_DAY[:1], False, False, "Day 1, 13:00. Leo is 30 steps from", "1일째 13시. 미용실까지 30칸"),
        (SLOW_DAY, False, False, "The night after day 1", "1일째 밤"),
        ([*SLOW_DAY, "wake"] * 4 + SLOW_DAY, True, False, "did not reach", "도착하지 못했어요"),
        ([*SLOW_DAY, "wake"] * 4 + WINNING_DAY, True, True, "haircut on day 5, at 8:00", "5일째 8시"),
    ],
    ids=["day", "night", "lost", "won"],
)
def test_it_reports_where_leo_stands(tada, save, moves, over, won, english, korean):
    match = rigged(SLOW_PATH | FAST_PATH | {29: "pink zebra"}, *[SLOW_DAY] * 4, WINNING_DAY if won else SLOW_DAY)
    run(match, *moves)
    path = save(match)
    report = json.loads(tada("replay", path, "--json").out)
    assert (report["game"], report["over"], report["won"], report["actions"]) == ("leo", over, won, len(moves))
    assert "scores" not in report
    assert english in tada("replay", path).out
    assert korean in tada("replay", path, "--lang", "ko").out


def test_a_game_with_scores_needs_only_a_place_in_the_table(tada, save, monkeypatch):
    monkeypatch.setattr(games, "GAMES", {"toy": Toy})
    match = toy_at_show(1)
    drafted = sum(move.action["value"] for move in match.record.moves)
    for action in (show(1, 2, 3), {"do": "choose", "value": 1}):
        match.act(0, action)
    report = json.loads(tada("replay", save(match), "--json").out)
    assert (report["game"], report["over"], report["scores"]) == ("toy", False, [drafted + 3 + 1 + 1])
    assert "won" not in report
    assert tada("replay", save(match)).out.split()[-6:] == ["P0", "a", "person", str(drafted + 5), "to", "play"]


def test_names_are_shown_as_they_are(tada, save):
    out = tada("replay", save(new_game([Seat("[bold]{x} :lion:"), Seat("민지", "expert")]))).out
    assert "[bold]{x} :lion:" in out
    assert "the expert bot" in out


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "no such file"), ("", "damaged"), ("[1]", "format number is missing"), ('{"format": 7}', "7 is newer")],
)
def test_a_bad_file_is_explained_and_does_not_stop_the_others(tada, save, tmp_path, content, message):
    bad = tmp_path / "bad.json"
    if content is not None:
        bad.write_text(content)
    ran = tada("replay", bad, save(rigged({})), "--json")
    assert ran.status == 2
    assert str(bad) in ran.err
    assert message in ran.err
    assert json.loads(ran.out)["game"] == "leo"
    assert content is None or bad.read_text() == content

"""The tally's arithmetic, on games whose acts are written down."""

import pytest

from support.circus_acts import act
from support.circus_games import go_on, new_game, play_act
from tada.sim.circus.game.rules import box_of
from tada.sim.circus.simulation.games import PlayedGame
from tada.sim.circus.simulation.tally import ENOUGH, Mean, Tally

PAIR = act(blue1="blue", yellow1="yellow blue1")  # 2 points, and the card's
BOX = """format = 1
without = ["demands"]
""" + "".join(
    f"""[demands.{name}]
name = "{name}"
colour = "{colour}"
points = 10
pattern = {{ base = {{ kind = "{base}" }}, top = {{ kind = "yellow", on = ["base"] }} }}
scene.pieces = [{{ id = "base", kind = "{base}", at_mm = [0, 0] }}, {{ id = "top", kind = "yellow", at_mm = [0, 0] }}]
"""
    for name, colour, base in (("pair", "acrobats", "blue"), ("ride", "animals", "horse"))
)


@pytest.fixture
def tally(tmp_path):
    (tmp_path / "box.toml").write_text(BOX)

    def of(bots, *games):
        """Each game is its first player, and the seats that build the pair in each act."""
        found = None
        for first, acts in games:
            match = new_game(len(bots), box=tmp_path, first=first, timed=False)
            for seats in acts:
                play_act(match, dict.fromkeys(seats, PAIR))
                go_on(match)
            found = found or Tally(box_of(match), bots)
            found.add(PlayedGame(match, (1,) * len(bots)))
        return found

    return of


def test_a_mean_has_students_interval():
    mean = Mean.of([1, 2, 3, 4, 5])  # a standard error of √0.5, and t is 2.776 at four degrees of freedom
    assert mean.value == 3 and mean.interval == pytest.approx((3 - 1.963, 3 + 1.963), abs=1e-3)
    assert (Mean.of([4]), Mean.of([])) == (Mean(4, None), None)


def test_seats_acts_sources_and_cards(tally):
    found = tally(["novice"] * 2, (0, [[0], [0, 1], []]), (1, [[0, 1], [], []])).as_json()
    assert found["scores"] == [[24, 12], [12, 12]]
    assert [(seat["by_act"], seat["wins"]) for seat in found["seats"]] == [([12, 6, 0], 1.5), ([6, 6, 0], 0.5)]
    assert found["seats"][0]["by_source"] == {"acrobats": 3, "demands": 15, "guest": 0, "speed": 0, "challenge": 0}
    pair = found["demands"]["pair"]
    assert [pair[key] for key in ("games", "chances", "scored", "points", "most", "decided")] == [2, 12, 5, 50, 10, 0]
    assert sum(guest["chances"] for guest in found["guests"].values()) == 2 * 2 * 2
    assert sum(challenge["chances"] for challenge in found["challenges"].values()) == 2 * 2
    assert sum(tile["taken"] for tile in found["tiles"].values()) == 2 * 2 * 6
    assert sum(tile["offered"] for tile in found["tiles"].values()) == 2 * 3 * (6 + 3)
    assert (found["first_player"]["lead"]["mean"], found["first_player"]["win_rate"]) == (6, 0.75)
    assert pair["chances"] >= ENOUGH and (found["never_scored"], found["too_strong"]) == (["ride"], ["pair"])


def test_a_stronger_bot_is_not_mistaken_for_an_advantage_in_starting(tally):
    found = tally(["master", "novice"], *[(first, [[0], [0], [0, 1]]) for first in (0, 1, 0)])
    assert found.lead(found.starting_places(0)) == Mean(0, (0, 0))


def test_a_card_swings_a_game_that_another_would_win_without_it(tmp_path):
    (tmp_path / "box.toml").write_text(BOX)
    match = new_game(2, box=tmp_path, timed=False)
    one_point = act(blue1="blue", yellow1="yellow blue1 floor")
    for readings in ({0: PAIR, 1: one_point}, {1: one_point}, {1: one_point}):
        play_act(match, readings)
        go_on(match)
    found = Tally(box_of(match), ["novice"] * 2)
    found.add(PlayedGame(match, (0, 0)))
    assert found.scores == [(12, 3)] and (found.cards["pair"].decided, found.cards["ride"].decided) == (1, 0)


def test_solo_play_has_no_lead(tally):
    assert tally(["novice"], (0, [[0], [], []])).as_json()["first_player"] == {"lead": None, "win_rate": 1}

import math
from collections import Counter

import pytest

from support.toy_game import Toy, show, toy_at_show
from tada.models.base.errors import BadInput
from tada.sim.turns import Chance, IllegalAction, Match, Seat


def test_time_passes_for_all_who_are_acting_and_stops_for_one_who_has_finished():
    match = toy_at_show()
    match.tick(30)
    match.act(1, show(1))
    match.tick(15)
    assert [match.used_s(seat) for seat in range(3)] == [45, 30, 45]
    assert match.left_s(0) == 75
    assert match.record.moves[-1].time_s == 30


def test_people_who_share_a_mouse_each_get_the_full_time_and_the_quickest_is_rewarded():
    match = toy_at_show()
    before = match.standing.scores
    for seat, seconds in enumerate([100, 40, 119]):
        assert match.left_s(seat) == 120
        match.tick(seconds, seat)
        match.act(seat, show())
    assert [now - then for now, then in zip(match.standing.scores, before, strict=True)] == [0, 1, 0]


def test_time_runs_out_once_exactly_at_the_limit_and_the_seat_can_still_hand_in():
    match = toy_at_show(limit_s=2)
    assert [step for step in range(1, 130) if match.tick(1 / 60, 0)] == [120]
    assert match.left_s(0) == 0
    assert match.tick(500) == (1, 2)
    match.act(0, show(1))
    assert match.record.moves[-1].time_s == 2


def test_a_turn_played_elsewhere_brings_its_own_time():
    match = toy_at_show()
    match.act(2, show(1), at_s=87.5)
    assert (match.used_s(2), match.used_s(0)) == (87.5, 0)


def test_each_performer_of_the_finale_has_a_fresh_clock():
    match = toy_at_show(2)
    match.tick(100)
    for seat in (0, 1):
        match.act(seat, show())
    match.act(match.acting[0], {"do": "choose", "value": 0})
    first = match.acting[0]
    match.tick(70)
    match.act(first, {"do": "finale", "value": []})
    assert (match.used_s(first), match.acting, match.left_s(1 - first)) == (70, (1 - first,), 120)


@pytest.mark.parametrize("seconds", [-1, math.nan, math.inf])
def test_a_clock_only_moves_forward_by_a_real_amount(seconds):
    match = toy_at_show(limit_s=None)
    with pytest.raises(IllegalAction, match="a clock cannot"):
        match.tick(seconds)
    with pytest.raises(IllegalAction, match="a clock cannot"):
        match.act(0, show(), at_s=seconds)
    assert match.used_s(0) == 0


def test_unfinished_work_is_kept_until_that_seats_turn_ends():
    match = toy_at_show()
    match.keep(0, {"pieces": (1, 2)})
    match.keep(1, "half")
    match.act(1, show())
    assert (match.kept(0), match.kept(1)) == ({"pieces": [1, 2]}, None)
    with pytest.raises(IllegalAction, match="not P1's turn"):
        match.keep(1, "more")
    for seat in (2, 0):
        match.act(seat, show())
    assert match.record.unfinished == {}


def test_the_log_is_safe_from_both_the_caller_and_the_game():
    match, action = toy_at_show(), show(1, 2)
    match.act(0, action)
    action["value"].append(3)
    match.game.shows[0].append(4)
    assert match.record.moves[-1].action == show(1, 2)


def nested(depth):
    return [nested(depth - 1)] if depth else []


@pytest.mark.parametrize("value", [math.inf, {1, 2}, b"x", object(), {3: 4}, 2**70, nested(40)], ids=type)
def test_an_action_that_could_not_be_saved_is_refused(value):
    match = toy_at_show()
    with pytest.raises(IllegalAction):
        match.act(0, show(value))
    assert match.acting == (0, 1, 2)


def test_listeners_hear_each_action_once_it_is_logged_and_no_refusal():
    match, heard = toy_at_show(1), []
    match.listen(lambda events: heard.append((events, len(match.record.moves))))
    with pytest.raises(IllegalAction):
        match.act(0, {})
    match.act(0, show())
    assert heard == [([("show", 0)], 3)]


def test_a_restarted_match_can_be_watched_without_touching_the_first():
    match = toy_at_show(2)
    again = match.restarted()
    assert (again.game.phase, match.game.phase) == ("draft", "show")
    for move in match.record.moves:
        again.act(*move)
    assert again.record == match.record
    assert [view[0] for view in match.past_views(0)] == ["draft"] * 4 + ["show"]


def test_a_seat_is_a_person_or_a_known_bot_with_a_name_on_one_line():
    assert Seat("  민지 ", " TIN ") == Seat("민지", "tin")
    for name in ("", "a\nb", "x" * 81):
        with pytest.raises(BadInput, match="a name needs"):
            Seat(name)
    with pytest.raises(BadInput, match=r"seats\[2\].bot: unknown bot 'ten'; the nearest known one is 'tin'"):
        Match(Toy, [Seat("A"), Seat("B", "ten")])


@pytest.mark.parametrize("seat", [-1, 3])
def test_there_is_no_view_for_a_seat_that_is_not_there(seat):
    with pytest.raises(IllegalAction, match="no seat"):
        toy_at_show().view(seat)


def test_a_seed_decides_the_game_and_without_one_each_game_is_new():
    assert toy_at_show(seed=5).record == toy_at_show(seed=5).record
    assert toy_at_show(seed=5).record.shuffles != toy_at_show(seed=6).record.shuffles
    assert toy_at_show(seed=None).seed != toy_at_show(seed=None).seed
    match = toy_at_show()
    assert len({match.seed, match.seed_for("bot/0"), match.seed_for("bot/1")}) == 3


def test_every_order_of_a_shuffle_is_equally_likely():
    chance = Chance(1)
    counts = Counter("".join(chance.shuffled("letters", "abc")) for _ in range(6000))
    assert list(counts.values()) == pytest.approx([1000] * 6, abs=3.5 * math.sqrt(6000 * 1 / 6 * 5 / 6))

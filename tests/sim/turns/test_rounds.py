import pytest

from tada.sim.turns import Round, lowest_first


def turns(playing, most=20):
    """(lap, seat) for each turn."""
    taken = []
    while not playing.done and len(taken) < most:
        (seat,) = playing.acting
        taken.append((playing.lap, seat))
        playing.finish(seat)
    return taken


def test_laps_run_clockwise_from_the_first_seat():
    assert turns(Round.clockwise(3, first=2, laps=2)) == [(0, 2), (0, 0), (0, 1), (1, 2), (1, 0), (1, 1)]
    assert turns(Round.clockwise(1, first=0, laps=2)) == [(0, 0), (1, 0)]
    assert turns(Round.clockwise(2, first=1, laps=None)) == [(turn // 2, 1 - turn % 2) for turn in range(20)]


@pytest.mark.parametrize(
    ("scores", "first", "order"),
    [
        ([7, 3, 5], 0, (1, 2, 0)),
        ([4, 4, 4], 1, (1, 2, 0)),
        ([2, 9, 2, 9], 1, (2, 0, 1, 3)),
        ([2, 9, 2, 9], 3, (0, 2, 3, 1)),
        ([6], 0, (0,)),
    ],
)
def test_the_lowest_score_goes_first_and_ties_go_clockwise_from_the_first_seat(scores, first, order):
    assert lowest_first(scores, first) == order
    playing = Round.by_score(scores, first)
    scores.reverse()  # the order was fixed at the start
    assert tuple(seat for _, seat in turns(playing)) == order


def test_seats_that_act_at_once_finish_in_any_order():
    playing = Round.together(3)
    playing.finish(1)
    assert playing.acting == (0, 2)
    with pytest.raises(ValueError, match="seat 1"):
        playing.finish(1)
    playing.finish(2)
    playing.finish(0)
    assert playing.done


def test_the_quickest_are_those_who_finished_with_time_to_spare():
    playing = Round.together(5, first=3, limit_s=120)
    playing.used_s.update({0: 50, 1: 120, 2: 10, 3: 50, 4: 5})
    for seat in (0, 1, 2, 3):
        playing.finish(seat)
    assert playing.quickest_first() == (2, 3, 0)


def test_untimed_play_has_no_quickest_and_never_runs_out():
    playing = Round.together(2)
    playing.used_s[0] = 1e6
    playing.finish(0)
    assert (playing.quickest_first(), playing.left_s(0), playing.out_of_time(0)) == ((), None, False)

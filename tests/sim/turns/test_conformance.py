import random

import pytest

from support.conformance import check_game
from support.toy_game import Toy, ToyAdapter


@pytest.mark.parametrize("limit_s", [120, None])
@pytest.mark.parametrize("seats", [1, 2, 3, 4, 5])
def test_a_game_with_every_kind_of_round_conforms(seats, limit_s, tmp_path):
    setup = {"limit_s": limit_s, "first": seats // 2, "box": [{"card": n, "name": "상자"} for n in range(20)]}
    check_game(ToyAdapter(), seats, setup, seats, tmp_path, thoroughness=1)


class ShowsThePrize(Toy):
    def view(self, seat):
        return super().view(seat), self.prize


class ShowsTheClocks(Toy):
    def view(self, seat):
        return super().view(seat), dict(self.round.used_s)


class AnnouncesTheShow(Toy):
    def apply(self, seat, value):
        return [*super().apply(seat, value), ("was", value)]


class ChargesForMistakes(Toy):
    def check(self, seat, action):
        self.scores[seat] -= action.get("value") == 99
        return super().check(seat, action)


class SharesItsState(Toy):
    def view(self, seat):
        return super().view(seat), self.scores


class RollsItsOwnDice(Toy):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.scores[0] = random.getrandbits(40)


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        (ShowsThePrize, "depends on a secret"),
        (ShowsTheClocks, "depends on a secret"),
        (AnnouncesTheShow, "a secret was given away"),
        (ChargesForMistakes, "a refused action changed the game"),
        (SharesItsState, "changed a view"),
        (RollsItsOwnDice, "did not restore"),
    ],
)
def test_a_game_that_breaks_a_promise_is_caught(rules, complaint, tmp_path):
    adapter = ToyAdapter()
    adapter.rules = rules
    with pytest.raises(AssertionError, match=complaint):
        check_game(adapter, 3, {"limit_s": 120}, 1, tmp_path, thoroughness=1)

from itertools import product

import pytest

from support.conformance import check_game
from support.leo_games import LeoAdapter
from tada.sim.leo.view import VARIANTS

MIXES = [dict(zip(VARIANTS, mix, strict=True)) for mix in product((False, True), repeat=3)]


@pytest.mark.parametrize("mix", MIXES, ids=lambda mix: "+".join(name for name in mix if mix[name]) or "base")
@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_leo_conforms(seats, mix, tmp_path):
    seed = 10 * seats + MIXES.index(mix)
    check_game(LeoAdapter(), seats, {"starter": seed % seats, **mix}, seed, tmp_path, thoroughness=0.15)

"""A sample of the deck, measured. tests/benchmarks/balance.py measures all of it."""

import pytest

from tada.models.base.odds import interval
from tada.sim.circus.box.box import STANDARD
from tada.sim.lab.pricing import ERROR_MM, fair_points
from tada.sim.lab.trial import odds_of
from tada.sim.scene.cards import card_scene

RUNS = 40


@pytest.mark.parametrize("name", ["first-steps", "barrel-stand", "balloon-tower", "flagpole"])
def test_a_demand_has_the_points_that_its_measured_difficulty_and_its_pieces_give(name):
    card, failed = STANDARD.demands[name], RUNS - odds_of(card_scene(STANDARD, name), ERROR_MM, RUNS, 0, 1).scored
    least, most = (fair_points(card, rate) for rate in interval(failed, RUNS))
    assert least <= card.points <= most <= least + 2


@pytest.mark.parametrize("name", ["tiger", "strongman"])
def test_a_standard_guest_that_seldom_falls_is_not_called_too_strong(name):
    guest = STANDARD.guests[name]
    assert (guest.most or guest.points) - fair_points(guest, 0) == 1

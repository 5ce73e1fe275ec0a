from collections import Counter
from dataclasses import replace

import pytest

from support.circus_games import new_game
from support.rivals import player, position
from tada.sim.circus.bots import BOTS, choose
from tada.sim.circus.box.box import STANDARD as BOX
from tada.sim.circus.game.performance import perform
from tada.sim.circus.game.rules import box_of, replace_demand, take
from tada.sim.physics.world import World
from tada.sim.turns import IllegalAction


def choices(view, bot="master"):
    return Counter(tuple(choose(BOX, view, bot, seed).values())[1] for seed in range(20))


def second_lap(kinds, demands, **tiles):
    first = "blue-yellow" if "act_tiles" in tiles else "blue-yellow-beam"
    return position("", demands, phase="draft", players=(player(kinds, tiles=(first,)),), **tiles)


@pytest.mark.parametrize(("demand", "tile"), [("beam-on-elephant", "beam-elephant"), ("barrel-roll", "barrel-barrel")])
def test_it_drafts_for_the_demands(demand, tile):
    view = second_lap("blue yellow", demand, component_tiles=("barrel-barrel", "beam-elephant", "beam-horse"))
    assert choices(view) == {tile: 20}
    assert len(choices(view, "novice")) > 1


def test_it_takes_a_guest_and_a_challenge_that_its_pieces_suit():
    guests = {"act_tiles": ("sea-lion", "daredevil-rider")}
    assert choices(second_lap("blue yellow balloon", "", **guests)) == {"sea-lion": 20}
    assert choices(second_lap("blue yellow horse", "", **guests)) == {"daredevil-rider": 20}
    two_acrobats = second_lap("blue yellow beam barrel horse", "", act_tiles=("topsy-turvy", "take-a-bow"))
    assert choices(two_acrobats) == {"take-a-bow": 20}


def test_it_replaces_the_demand_that_serves_its_rivals():
    players = (player("blue yellow balloon"), player("blue yellow beam elephant"))
    view = position("", "balloon-walk beam-on-elephant", phase="replace", players=players)
    assert choose(BOX, view, "master", 1) == replace_demand("beam-on-elephant")
    assert choose(BOX, replace(view, seat=1, acting=(1,)), "master", 1) == replace_demand("balloon-walk")


@pytest.mark.parametrize("players", range(1, 6))
def test_every_choice_is_legal_repeats_and_runs_no_physics(players, monkeypatch):
    match = new_game(players, seed=players)
    monkeypatch.setattr(World, "__init__", lambda *_, **__: pytest.fail("a choice opened a physics world"))
    while not match.over:
        seat = match.acting[0]
        view, bot = match.view(seat), list(BOTS)[seat % len(BOTS)]
        if view.phase == "perform":
            match.act(seat, perform({}))
            continue
        action = choose(box_of(match), view, bot, 7)
        assert action in match.legal_actions(seat) and action == choose(box_of(match), view, bot, 7)
        match.act(seat, action)


def test_a_seat_that_has_no_choice_is_told_so():
    match = new_game()
    assert choose(BOX, match.view(0), "novice", 1) in map(take, BOX.tiles)
    for view in (match.view(1), match.view(None), position("blue yellow")):
        with pytest.raises(IllegalAction, match="nothing to choose"):
            choose(BOX, view, "novice", 1)

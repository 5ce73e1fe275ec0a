import pytest

from support.screens import match_of
from tada.sim.leo import Setup
from tada.sim.turns import Seat
from tada.ui import locale
from tada.ui.screens.leo.setup import LeoSetup


def test_the_choices_reach_the_game(player):
    player.app.show(LeoSetup)
    for name in ("seat-add", "seat-kind-2", "seat-starts-1", "silent_morning", "last_tile", "seat-name-0"):
        player.click(name)
    player.type("미나 {0}")
    player.click("start")
    match = match_of(player.app.screen)
    assert match.seats == (Seat("미나 {0}"), Seat("Player 2"), Seat("Momo", "forgetful"))
    laid = match.view().setup.trail
    assert match.view().setup == Setup(starter=1, silent_morning=True, last_tile=True, trail=laid)
    assert laid != Setup().trail


def test_one_click_starts_a_family_game(player):
    player.app.show(lambda app: LeoSetup(app, setup=Setup(last_tile=True)))
    player.click("family")
    assert match_of(player.app.screen).view().setup.variants == ["open_hands"]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_five_seats_with_every_bot_and_the_longest_name_fit(player, language):
    locale.set_language(language)
    seats = [Seat("W" * 80), *(Seat("봇" * 80, bot) for bot in ("random", "biggest", "forgetful", "expert"))]
    player.app.show(lambda app: LeoSetup(app, seats))
    player.click("start")
    player.key("escape")
    player.click("ask-1")
    assert match_of(player.app.screen).seats == tuple(seats)
    assert not player.cut_words

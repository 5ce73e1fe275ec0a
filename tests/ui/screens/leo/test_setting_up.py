from dataclasses import replace

import pytest

from support.leo_games import run
from support.leo_window import WINNING_DAY, play_cards, quick_win, sit_down
from support.screens import match_of
from tada.sim.leo import Setup
from tada.sim.turns import Seat
from tada.ui import locale
from tada.ui.screens.leo.setup import LeoSetup


def test_the_choices_reach_the_game(player):
    player.app.show(LeoSetup)
    for name in ("seat-add", "seat-kind-2", "seat-starts-1", "variants", "silent_morning", "last_tile", "close"):
        player.click(name)
    player.click("seat-name-0")
    player.type("미나 {0}")
    player.click("start")
    match = match_of(player.app.screen)
    assert match.seats == (Seat("미나 {0}", face=0), Seat("Player 2", face=1), Seat("Momo", "forgetful", face=2))
    laid = match.view().setup.trail
    assert match.view().setup == Setup(starter=1, silent_morning=True, last_tile=True, advice="one", trail=laid)
    assert laid != Setup().trail


@pytest.mark.parametrize(
    ("clicks", "variants", "advice"),
    [
        ([], [], "one"),
        (["level-king", "level-cub"], ["open_hands"], "free"),
        (["level-cub", "level-king"], ["last_tile"], "none"),
    ],
)
def test_it_opens_at_the_middle_level_and_a_picture_chooses_another(player, clicks, variants, advice):
    player.app.show(LeoSetup)
    for name in (*clicks, "start"):
        player.click(name)
    setup = match_of(player.app.screen).view().setup
    assert (setup.variants, setup.advice) == (variants, advice)


@pytest.mark.parametrize("bot", [None, "forgetful"])
def test_asking_the_bots_is_an_option_only_with_a_bot(player, bot):
    player.app.show(lambda app: LeoSetup(app, [Seat("Mina"), Seat("Pip", bot)]))
    player.wait()
    assert player.reads("One question a day") == bool(bot)
    player.click("variants")
    assert player.sees("advice-free") == bool(bot)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_five_seats_with_every_bot_and_the_longest_name_fit(player, language):
    locale.set_language(language)
    seats = [Seat("W" * 80), *(Seat("봇" * 80, bot) for bot in ("random", "biggest", "forgetful", "expert"))]
    player.app.show(lambda app: LeoSetup(app, seats))
    player.click("start")
    player.key("escape")
    player.click("ask-1")
    assert [replace(seat, face=None) for seat in match_of(player.app.screen).seats] == seats
    assert not player.cut_words


def test_a_win_offers_the_next_level(player):
    match = quick_win(open_hands=True)
    run(match, *WINNING_DAY[:-1])
    sit_down(player, match)
    play_cards(player, WINNING_DAY[-1])
    player.click("next-level")
    view = match_of(player.app.screen).view()
    assert (view.moves, view.setup.variants, view.questions) == (0, [], 1)
    player.app.show(LeoSetup)
    player.click("start")
    assert match_of(player.app.screen).view().setup.advice == "one"

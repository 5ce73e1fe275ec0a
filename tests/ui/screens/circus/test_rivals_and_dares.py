"""The dare, the rivals' signs, the cues that are still to come, and the standings, in the window."""

import math

import pytest

from support.circus_acts import tower
from support.circus_window import arrive, begin, hurry, new_match, perform_with, sit_down, skip_to, stack_two
from support.screens import match_of, room_of
from tada.sim.circus.game.performance import perform
from tada.ui import locale
from tada.ui.screens.circus.setup import CircusSetup


def test_the_dare_is_off_until_it_is_chosen(player):
    player.app.settings.mark_seen("stacking")
    for clicks, dare in (([], False), (["dare"], True)):
        player.app.show(CircusSetup)
        for name in (*clicks, "start"):
            player.click(name)
        assert match_of(player.app.screen).view().dare == dare


def test_a_dare_leans_the_table_in_a_hush_and_the_next_player_sees_its_score(player):
    locale.set_language("ko")
    screen = sit_down(player, hurry(new_match(None, None, dare=True), 1))
    begin(player)
    stack_two(player)
    player.click("ta-da")
    player.until(lambda: player.sees("dare-10"))
    player.click()  # a second click where Ta-da! was
    player.click("dare-10")
    player.wait(2.5)
    up = screen.top.views[0].root.get_quat().get_up()
    assert math.degrees(math.acos(up.z)) == pytest.approx(10, abs=0.01)
    assert screen.top.theatre.crowd.peril == 1 and not player.app.sound.playing
    assert "held_breath" in [sound.name for sound in player.app.sound.recent]
    player.until(lambda: player.reads("버텼어요"))
    assert screen.top.views[0].root.get_quat().is_identity()
    begin(player)
    room_of(screen).driver.performances.clock_s = 60  # by when her film has ended
    player.wait(0.2)
    assert "5" in player.app.canvas.words and screen.feed.acts[0].score == 2 + 3


def test_ta_da_before_the_last_cue_says_what_it_would_cost(player):
    screen = perform_with(player, "hold-your-breath", begun=False)
    assert player.reads("Wait for all 3 cues before Ta-da!") and player.reads("Blue acrobat on the ground")
    begin(player)
    assert not player.reads("Blue acrobat on the ground")
    skip_to(screen, 25)
    player.click("ta-da")
    assert player.reads("2 cues are still to come")
    player.click("keep-building")
    player.click("applause")
    assert player.reads("Blue acrobat on the ground")
    player.click("close")
    skip_to(screen, 62)
    player.wait()
    player.click("ta-da")
    assert screen.part.act_state.called_s > 61


@pytest.mark.parametrize("players", [1, 2, 5])
def test_the_standings_hide_no_tower(player, players):
    match = hurry(new_match(*[None] * players), 2)
    for seat in match.view().order:
        match.act(seat, perform(tower(match.view().players[seat].pieces)))
    screen = sit_down(player, match)
    for _ in range(players):
        player.click("skip")
    arrive(player)
    board_top = min(area.rect.y for area in player.app.canvas.areas if area.name.startswith("score-")) - 45
    for ring in screen.top.views:
        assert ring.top_mm > 200
        for height_mm in (0, ring.top_mm):
            x, y = player.app.on_canvas((0, 0, height_mm), ring.root)
            assert 0 < x < player.app.canvas.whole.w and 56 < y < board_top

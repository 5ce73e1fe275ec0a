import os
from functools import partial

import psutil
import pytest

from support.circus_window import (
    begin,
    choose_first,
    hurry,
    new_match,
    sit_down,
    skip_to,
    stack_two,
    ta_da,
    with_rivals,
)
from support.screens import match_of, room_of
from support.stacking import carry_to, centre, drag, front_of, live, rest
from tada.sim.circus.bots import perform_act, seed_of
from tada.sim.circus.box.cues import MUSIC_S
from tada.sim.circus.game.rules import box_of
from tada.sim.games import GAMES
from tada.sim.turns import Autosaver
from tada.ui.engine import synth
from tada.ui.home.album import Album, Showing
from tada.ui.locale import set_language
from tada.ui.screens.circus import hud, music
from tada.ui.screens.circus.lesson import Lesson
from tada.ui.screens.circus.setup import CircusSetup
from tada.ui.screens.circus.show import ScoringShow
from tada.ui.screens.menu import Menu
from tada.ui.screens.table.screens import playing, watching


def acrobats(table, seat, act=-1):
    return table.view.results[act][seat].sheet.by_source()["acrobats"]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_two_people_play_from_the_menu_to_the_finale_and_it_can_be_watched(player, language):
    set_language(language)
    player.app.settings.mark_seen("stacking")
    player.app.show(Menu)
    player.click("circus")
    for name in (*["seat-kind-1"] * 3, "seat-ring-1", "start"):
        player.click(name)
    table = player.app.screen
    assert [(seat.bot, p.ring) for seat, p in zip(match_of(table).seats, table.view.players, strict=True)] == [
        (None, "orange"),
        (None, "purple"),
    ]
    for act in (1, 2, 3):
        for _ in range(4):
            choose_first(player)
        for _ in range(2):
            begin(player)
            if act < 3:
                stack_two(player)
            ta_da(player)
        player.until(lambda: player.sees("continue") or player.click("next"), 90)
        if act < 3:
            assert (acrobats(table, 0), acrobats(table, 1)) == (2, 2)
        player.click("continue")
        if act < 3:
            choose_first(player)
    assert match_of(table).over
    assert not player.sees("again")  # one more click on the same spot must not end the winner's bow
    player.until(lambda: player.sees("again"), 3)
    player.app.show(watching(Autosaver.resume(room_of(table).saver.path, GAMES).match))
    player.click("speed")
    player.until(lambda: player.sees("again") or room_of(player.app.screen).advance(0.5), 120)
    assert player.app.screen.view.scores == table.view.scores


def test_people_who_share_a_mouse_race_the_earlier_builds_and_tokens_go_by_time(player):
    table = sit_down(player, hurry(new_match(None, None), 1))
    begin(player)
    stack_two(player)
    player.wait(5)
    ta_da(player)
    assert (table.top.front, match_of(table).used_s(1)) == (1, 0)
    assert not table.top.views[0].pieces  # its film has not begun
    begin(player)
    stack_two(player)
    assert table.top.views[0].centre_of("yellow1")[2] > 30
    ta_da(player)
    assert [result.sheet.by_source()["speed"] for result in table.view.results[0]] == [1, 2]


def test_the_timer_runs_on_game_time_and_stops_for_the_curtain_and_a_pause(player):
    table = sit_down(player, hurry(new_match(None), 1))
    player.wait(2)
    assert match_of(table).used_s(0) == 0
    begin(player)
    player.wait(3.5)
    player.key("p")
    used = match_of(table).used_s(0)
    player.wait(5)
    assert match_of(table).used_s(0) == used == pytest.approx(3.5, abs=0.15)
    assert player.reads(hud.clock_text(120 - used))


def test_a_piece_in_hand_when_the_music_ends_goes_backstage_without_touching(player):
    table = sit_down(player, hurry(new_match(None), 1))
    begin(player)
    drag(player, "blue1", 0, 12)
    player.move(*front_of(player, "yellow1"))
    player.click()
    carry_to(player, (0, -5, 24))
    skip_to(table, MUSIC_S - 0.2)
    player.until(lambda: table.view.phase == "score")
    result = table.view.results[0][0]
    assert "yellow1" not in result.performance.reading
    assert (result.sheet.total, [fault.code for fault in result.sheet.faults]) == (0, ["idle"])
    player.until(lambda: player.reads("is on the ground and carries nothing"))


def test_a_collapse_after_ta_da_counts(player):
    table = sit_down(player, hurry(new_match(None), 1))
    begin(player)
    drag(player, "blue1", 0, 12)
    player.move(*front_of(player, "yellow1"))
    player.send("press", "left")
    carry_to(player, (16, -5, 26))
    player.send("release", "left")
    player.key("enter")
    player.until(lambda: table.view.phase == "score")
    assert table.view.results[0][0].performance.reading["yellow1"].on_ground


def test_a_demand_lights_up_when_met_and_the_reminder_is_a_click_away(player):
    matches = (new_match(None, seed=seed) for seed in range(200))
    table = sit_down(player, hurry(next(m for m in matches if "first-steps" in m.view().demands), 1))
    begin(player)
    assert table.part.act_state.sheet.times_scored("first-steps") == 0
    stack_two(player)
    assert table.part.act_state.sheet.times_scored("first-steps") == 1
    assert all(player.sees(f"card-{card}") for card in table.view.demands)
    player.click("applause")
    assert all(player.reads(str(line)) for line in table.view.reminder.values())


def test_a_half_built_act_and_its_clock_are_continued(player):
    table = sit_down(player, hurry(new_match(None), 1))
    begin(player)
    stack_two(player, 20)
    player.send("close")
    used = match_of(table).used_s(0)
    player.app.show(playing(Autosaver.resume(room_of(table).saver.path, GAMES)))
    table = player.app.screen
    assert match_of(table).used_s(0) == pytest.approx(used, abs=0.1)
    begin(player)
    ta_da(player)
    assert acrobats(table, 0) == 2
    player.app.show(playing(Autosaver.resume(room_of(table).saver.path, GAMES)))
    assert isinstance(player.app.screen.part, ScoringShow)


def test_a_damaged_half_built_act_is_explained_and_the_game_goes_on(player):
    match = hurry(new_match(None), 1)
    match.keep(0, {"pieces": {"stranger": [[0, 0, 0], [0, 0, 0, 1]]}, "log": [], "ended": False})
    sit_down(player, match)
    assert player.reads("does not own 'stranger'")
    assert "blue1" in live(player).view.pieces


def test_a_full_disk_gives_a_warning_and_play_goes_on(player, monkeypatch):
    table = sit_down(player, hurry(new_match(None), 1))

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    begin(player)
    stack_two(player)
    assert player.sees("not-saved")
    ta_da(player)
    assert acrobats(table, 0) == 2


def test_the_show_raises_the_ruler_by_each_red_and_the_crowd_claps_in_proportion(player):
    matches = (hurry(new_match(None, None, seed=seed), 1) for seed in range(50))
    table = sit_down(player, next(m for m in matches if "red1" in dict(m.view().players[0].pieces)))
    begin(player)
    stack_two(player)
    drag(player, "red1", 0, 48)
    player.wait(5)
    ta_da(player)
    begin(player)
    stack_two(player)
    ta_da(player)
    player.until(lambda: table.part.ruler is not None)
    assert player.reads("+2  red acrobat on top, at ruler mark 2")
    assert table.part.ruler.post.get_x() == pytest.approx(table.top.views[0].centre_of("red1")[0] - 21)
    player.until(lambda: player.sees("continue"), 60)
    first, second = [played.volume for played in player.app.sound.recent if played.name == "applause"][-2:]
    assert table.view.scores[0] > table.view.scores[1]
    assert first > second


def test_relaxed_play_has_no_timer_and_show_me_gives_the_act_back(player):
    table = sit_down(player, hurry(new_match(None, timed=False), 1))
    begin(player)
    stack_two(player)
    skip_to(table, 1000)
    card = table.view.demands[2]
    player.click(f"card-{card}")
    player.click("show-me")
    assert set(live(player).view.pieces) == set(table.box.demands[card].pattern)
    player.until(lambda: player.sees("ta-da"), 60)
    rest(player)
    ta_da(player)
    assert acrobats(table, 0) == 2


def test_solo_play_keeps_a_best_score_apart_from_that_with_the_dare(player):
    Album().note_circus([Showing("Mina", 90, False, 30)], dare=True)
    table = sit_down(player, hurry(new_match(None), 3))
    begin(player)
    stack_two(player)
    ta_da(player)
    player.click("skip")
    player.click("continue")
    assert player.reads("A new best score!")
    assert Album().best_show("Mina", timed=True) == table.view.scores[0]
    assert sit_down(player, new_match(None, dare=True)).record == 90


def test_a_rival_builds_in_sight_the_act_that_it_builds_without_a_window(player):
    match = hurry(new_match(None, "skilled"), 1)
    *_, alone = perform_act(box_of(match), match.view(1), "skilled", seed_of(match, 1), MUSIC_S)
    table = sit_down(player, match)
    begin(player)
    assert player.reads("Thinking")
    with_rivals(player, lambda: any(abs(p.pose.at[1]) < 30 for p in table.top.views[1].pieces.values()))
    assert len(table.top.views[1].pieces) == 1  # its spare pieces would stand in front of it
    assert table.feed.acts[1].time_s <= match_of(table).used_s(0) + 1e-3
    ta_da(player)
    player.click("skip")
    with_rivals(player, lambda: table.view.phase == "score")
    move = match.record.moves[-1]
    assert (move.seat, move.time_s) == (1, pytest.approx(alone.at_s))
    assert {n: p["at_mm"] for n, p in move.action["pieces"].items()} == {
        n: list(p["at_mm"]) for n, p in alone.action["pieces"].items()
    }


def test_leaving_ends_the_rivals_process(player):
    before = set(psutil.Process().children())
    sit_down(player, hurry(new_match(None, "master", "master"), 1))
    (worker,) = set(psutil.Process().children()) - before
    player.app.show(Menu)
    assert not worker.is_running()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_lesson_takes_three_drags_and_under_a_minute(player, language):
    set_language(language)
    player.app.show(partial(CircusSetup))
    player.click("start")
    player.click("lesson")
    lesson = player.app.screen
    assert isinstance(lesson, Lesson)
    rest(player)
    for step, (name, z) in enumerate((("blue", 12), ("yellow", 24)), 1):
        drag(player, name, 0, z)
        assert lesson.step == step
    player.move(*player.app.on_canvas(centre(player, "red")))
    player.click()
    carry_to(player, (0, 0, 48))
    player.click()
    rest(player)
    assert (lesson.step, lesson.sheet.total, player.app.time_s < 60) == (3, 4, True)
    player.click("leave")
    assert player.app.screen.view.phase == "draft"


def test_the_music_lasts_two_minutes_with_no_gap():
    sound = music.galop()
    assert len(sound) == MUSIC_S * synth.RATE
    assert abs(sound).reshape(120, -1).max(axis=1).min() > 0.1 * abs(sound).max()

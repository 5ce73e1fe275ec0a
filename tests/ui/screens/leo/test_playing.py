import errno
import os
from dataclasses import replace

import pytest
from PIL import ImageChops, ImageStat

from support.leo_games import SLOW_DAY, SLOW_PATH, card, rigged, run, tile
from support.leo_window import WINNING_DAY, area_of, faces_drawn, play_cards, quick_win, settle, sit_down, slow_days
from support.screens import match_of
from tada.sim.games import GAMES
from tada.sim.leo.parts import COLOURS
from tada.sim.turns import load_match
from tada.ui import locale
from tada.ui.pictures.leo import parts
from tada.ui.screens.leo import pictures
from tada.ui.screens.resume import ContinueDialog


def spot(player, place):
    return player.app.screen.world.spot(place)


def heard(player):
    return [sound.name for sound in player.app.sound.recent]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_clicks_win_a_game_and_leo_gets_his_haircut(player, language):
    locale.set_language(language)
    saver = sit_down(player, quick_win())
    play_cards(player, *WINNING_DAY)
    leo = player.app.screen.world.leo
    assert load_match(saver.path, GAMES).standing.won
    assert player.reads({"en": "Everyone wins", "ko": "모두 이겼어요"}[language])
    assert all(ring.is_hidden() for ring in leo.rings)
    assert not leo.hairdo.is_hidden()
    assert {"snip", "triumph"} <= set(heard(player))

    assert not player.sees("next-level")  # free advice with secret hands is no level
    player.click("again")
    again = match_of(player.app.screen)
    assert [replace(seat, face=None) for seat in again.seats] == list(saver.match.seats)
    assert len({seat.face for seat in again.seats} - {None}) == 2  # a new game gives a face to whoever had none
    assert (again.view().moves, again.acting) == (0, (1,))


@pytest.mark.parametrize(("language", "first_day"), [("en", 1), ("ko", 5)])
def test_clicks_lose_a_game_and_the_mane_grows_each_night(player, language, first_day):
    locale.set_language(language)
    match = slow_days(open_hands=True)
    for _day in range(1, first_day):
        run(match, *SLOW_DAY, "wake")
    saver = sit_down(player, match)
    leo = player.app.screen.world.leo
    for day in range(first_day, 6):
        assert sum(not ring.is_hidden() for ring in leo.rings[1:]) == day - 1
        play_cards(player, *SLOW_DAY)
        if day < 5:
            player.click("wake")
            settle(player)
    assert load_match(saver.path, GAMES).view().phase == "lost"
    assert player.reads({"en": "No haircut this time", "ko": "못 잘랐지만"}[language])
    assert leo.hairdo.is_hidden()
    assert "triumph" not in heard(player)
    player.click("change")
    assert player.sees("level-cub")


def test_the_first_click_previews_and_the_second_plays(player):
    match = sit_down(player, rigged({3: "red rhino"}, ["blue 3", "red 1", "pink 2"], open_hands=True)).match
    player.click(area_of("pink 2"))
    player.click(area_of("blue 3"))
    assert match.view().moves == 0
    assert player.area("landing").rect.holds(*player.app.on_canvas(spot(player, 3)))
    player.click("landing")
    assert match.view().played == (card("blue 3"),)
    assert not player.sees("landing")


def test_the_keyboard_can_play(player):
    match = sit_down(player, rigged({}, ["blue 1"])).match
    for key in ("enter", "arrow_right", "escape", "enter"):
        player.key(key)
    assert match.view().moves == 0
    for key in ("arrow_right", "enter"):
        player.key(key)
    assert match.view().played == (card("blue 1"),)


def test_leo_hops_to_each_tile_before_it_turns_and_the_clock_and_sky_follow(player):
    sit_down(player, rigged({3: "red lioness"}, ["blue 3"], open_hands=True))
    world = player.app.screen.world
    player.click(area_of("blue 3"))
    player.click(area_of("blue 3"))
    for place in (1, 2, 3):
        player.until(lambda place=place: world.leo.at == pytest.approx(spot(player, place), abs=0.01))
        assert world.tiles[3].tile is None
        assert "12" in player.app.canvas.words
    player.until(lambda: 9 < world.clock.hour < 10)
    player.until(lambda: player.reads("pick a card"))
    assert [place for place, each in world.tiles.items() if each.tile] == [3]
    assert world.tiles[3].tile == tile("red lioness")
    assert world.clock.hand.get_r() % 360 == pytest.approx(30)  # five hours after 8 is 1 o'clock
    assert world.sky.hour == 13
    assert "7" in player.app.canvas.words
    assert player.reads("5 hours go by")
    assert [heard(player).count(name) for name in ("hop", "roar", "tick")] == [3, 1, 5]


def test_the_night_is_dark_and_waits_for_the_players(player):
    sit_down(player, slow_days(seats=(None, None, None, "expert"), open_hands=True))
    world = player.app.screen.world
    morning = ImageStat.Stat(player.app.screenshot().convert("L")).mean[0]
    play_cards(player, *SLOW_DAY)
    player.wait(6)
    assert ImageStat.Stat(player.app.screenshot().convert("L")).mean[0] < 0.75 * morning
    assert world.leo.at == pytest.approx(spot(player, 0))
    assert {place: each.tile for place, each in world.tiles.items() if each.tile} == {
        place: tile(text) for place, text in SLOW_PATH.items()
    }
    player.click("wake")
    settle(player)
    assert not any(each.tile for each in world.tiles.values())
    assert (world.sky.hour, world.clock.hour) == (8, 8)


def test_a_secret_hand_shows_only_between_uncovering_and_playing(player, monkeypatch):
    match = sit_down(player, rigged({}, ["blue 1"], seats=(None, None, "expert"))).match
    assert faces_drawn(player, monkeypatch) == set()
    assert not player.sees(area_of("blue 1"))
    player.click("ask-2")
    assert faces_drawn(player, monkeypatch) == set()
    player.click("uncover")
    assert faces_drawn(player, monkeypatch) == set(match.view(0).hand)
    player.click(area_of("blue 1"))
    player.click(area_of("blue 1"))
    while not player.sees("uncover"):
        assert faces_drawn(player, monkeypatch) == {card("blue 1")}


def test_one_person_needs_no_cover_and_open_hands_hide_nothing(player, monkeypatch):
    match = sit_down(player, rigged({}, seats=(None, "expert"))).match
    assert faces_drawn(player, monkeypatch) == set(match.view(0).hand)
    sit_down(player, rigged({}, seats=(None, None, "expert"), open_hands=True))
    assert len(faces_drawn(player, monkeypatch)) == 20


def test_no_back_hints_at_its_face(player):
    def picture(path):
        player.app.reset()
        sit_down(player, rigged(path, ["blue 1"], open_hands=True))
        play_cards(player, "blue 1")
        player.app.screen.root.set_bin("unsorted", 0)  # where two leaves meet, the order of drawing decides a pixel
        return player.app.screenshot()

    def changed_pixels(one, other):
        return sum(map(any, ImageChops.difference(one, other).get_flattened_data()))

    plain = picture({1: "red zebra"})
    others = picture({1: "red zebra", 2: "signpost", 9: "pink lioness", 30: "blue zebra"})
    assert changed_pixels(plain, others) == 0
    assert changed_pixels(plain, picture({1: "pink zebra"})) > 500


def test_every_colour_has_a_symbol_of_its_own():
    assert len({parts.SYMBOLS[colour] for colour in COLOURS}) == len(COLOURS)


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_the_path_the_clock_and_every_hand_fit_the_smallest_window(player, count):
    sit_down(player, rigged({}, seats=(None, *["expert"] * (count - 1)), open_hands=True, silent_morning=True))
    app, whole = player.app, player.app.canvas.whole
    x, y, z = app.screen.world.clock.face.get_pos(app.scene)
    for point in [*app.screen.world.way.places, (x, y, z)]:
        assert whole.inset(30).holds(*app.on_canvas(point))
        assert app.canvas.area_at(*app.on_canvas(point)) is None
    for area in app.canvas.areas:
        assert whole.holds(area.rect.x, area.rect.y)
        assert whole.holds(area.rect.right, area.rect.bottom)


def test_a_bot_takes_its_time_and_waits_behind_a_dialog(player):
    match = sit_down(player, rigged({}, seats=("biggest", None))).match
    player.wait(0.5)
    player.click("help")
    player.wait(2)
    assert match.view().moves == 0
    player.key("escape")
    player.until(lambda: player.reads("P1, pick a card"))
    assert [each.steps for each in match.view().played] == [4]


def test_a_bot_answers_in_pictures(player, monkeypatch):
    match = slow_days(seats=(None, "expert"))
    run(match, *SLOW_DAY, "wake", "blue 1")
    sit_down(player, match)
    player.click("ask-1")
    shown = []
    monkeypatch.setattr(pictures, "token", lambda ui, tile, rect, alpha, forgotten: shown.append((tile, rect)))
    player.wait()
    assert {each for each, _ in shown} == {tile(SLOW_PATH[2]), tile(SLOW_PATH[3])}
    assert dict(shown)[tile(SLOW_PATH[2])].holds(*player.app.on_canvas(spot(player, 2)))
    assert player.reads("I remember 2 hidden tiles")
    assert player.app.screen.answer.card in match.view(0).hand
    player.click("thanks")
    assert not player.reads("I remember")


def test_the_tip_about_asking_shows_the_button_until_a_bot_is_asked(player):
    player.app.settings.mark_seen("leo-rules")
    match = slow_days(seats=(None, "expert"))
    run(match, *SLOW_DAY, "wake", "blue 1")
    sit_down(player, match, first_game=True)
    player.click("no-look")
    assert "glove" in player.pictures() and player.reads("Forgotten a tile?")
    player.click("ask-1")
    player.click("thanks")
    assert "glove" not in player.pictures() and not player.reads("Forgotten a tile?")


def test_a_silent_morning_has_a_sign_and_no_answers_until_a_parrot(player):
    sit_down(player, rigged({1: "blue parrot"}, ["blue 1"], seats=(None, None, "expert"), silent_morning=True))
    assert player.reads("No talking until")
    player.click("ask-2")
    assert not player.reads("I remember")
    play_cards(player, "blue 1")
    assert not player.reads("No talking until")
    player.click("ask-2")
    assert player.reads("I remember")


def test_the_preview_stops_on_the_last_tile(player):
    match = quick_win(open_hands=True, last_tile=True)
    run(match, *WINNING_DAY[:-1])
    sit_down(player, match)
    player.click(area_of(WINNING_DAY[-1]))
    assert player.reads("must stop on the last tile")
    assert player.area("landing").rect.holds(*player.app.on_canvas(spot(player, 30)))


@pytest.mark.parametrize("language", ["en", "ko"])
def test_only_the_first_game_explains_itself(player, language):
    locale.set_language(language)
    memorising = {"en": "ay one is for memorising", "ko": "첫날은 외우는 날"}[language]
    sit_down(player, slow_days(last_tile=True), first_game=True)
    told = []
    while player.sees("lesson-next"):
        told.append(player.reads(memorising))
        player.click("lesson-next")
    assert any(told[1:])
    assert player.reads(memorising)
    player.click("got-it")
    player.app.reset()  # which reads the settings from disk again
    sit_down(player, slow_days(), first_game=True)
    assert not player.sees("lesson-next")
    assert not player.reads(memorising)


def test_closing_in_mid_hop_loses_nothing_and_undoes_nothing(player):
    sit_down(player, slow_days())
    play_cards(player, SLOW_DAY[0])
    for name in ("uncover", area_of(SLOW_DAY[1]), area_of(SLOW_DAY[1])):
        player.click(name)
    player.send("close")
    assert not player.app.running

    player.app.reset()
    player.app.ask(ContinueDialog())
    player.click("save-0")
    world = player.app.screen.world
    assert [place for place, each in world.tiles.items() if each.tile] == [1, 2]
    assert world.clock.hour == 18
    play_cards(player, SLOW_DAY[2])
    assert player.sees("wake")


def test_a_full_disk_warns_and_play_goes_on(player, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    saver = sit_down(player, slow_days())
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        play_cards(player, *SLOW_DAY[:2])
        assert player.reads("could not be saved")
        assert saver.match.view().moves == 2
        player.send("close")
        player.click("stay")
    assert player.app.running
    assert load_match(saver.path, GAMES).view().moves == 0
    player.click("not-saved")
    assert load_match(saver.path, GAMES).view().moves == 2
    assert not player.sees("not-saved")


def test_looking_about_stays_in_front_and_one_click_shows_the_whole_path_again(player):
    sit_down(player, slow_days())
    camera = player.app.camera
    overview = camera.goal
    player.move(500, 300)
    player.send("wheel", "up")
    player.send("press", "right")
    player.move(0, 300)
    player.send("release", "right")
    assert 0 < camera.goal.yaw_deg < 30
    assert camera.goal.distance < overview.distance
    player.click("overview")
    assert camera.goal == overview
    assert not player.sees("overview")

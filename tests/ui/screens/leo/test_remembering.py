"""The path, peeking, counted questions and the look on resuming."""

import pytest
import shapely

from support.leo_games import SLOW_DAY, SLOW_PATH, rigged, run, tile
from support.leo_window import area_of, faces_drawn, settle, sit_down, slow_days
from support.screens import match_of
from tada.sim.leo.laying import numbered
from tada.ui import locale
from tada.ui.pictures.leo import chart
from tada.ui.screens.leo.paths import PathDialog, Sketch
from tada.ui.screens.leo.setup import LeoSetup

SERPENT = [(-228, -80), (-230, 100), (-130, 100), (-130, -90), (-20, -90), (-20, 110), (90, 110), (90, -90), (234, -90)]


def drag(player, points):
    board = player.area("path-map").rect
    for number, point in enumerate(points):
        across, down = chart.share_of(*point)
        player.move(board.x + across * board.w, board.y + down * board.h)
        if not number:
            player.send("press", "left")
    player.send("release", "left")


def face_up(player):
    return {place: each.tile for place, each in player.app.screen.world.tiles.items() if each.tile}


def test_a_path_is_drawn_in_two_strokes_and_the_game_is_played_on_it(player):
    locale.set_language("ko")
    player.app.show(LeoSetup)
    player.click("path")
    drag(player, SERPENT)
    player.key("enter")
    assert player.sees("path-done")  # the line has not reached the shop
    drag(player, [(234, -60), (234, 100)])
    player.click("path-done")
    player.click("start")
    screen, setup = player.app.screen, match_of(player.app.screen).view().setup
    drawn = shapely.LineString([*SERPENT, (234, 100)])
    assert setup.advice == "one"
    assert max(drawn.distance(shapely.Point(at)) for at in setup.trail.tiles) < 30
    assert [tuple(each.root.get_pos())[:2] for each in screen.world.tiles.values()] == list(setup.trail.tiles)


def test_closing_the_dialog_keeps_the_old_path(player):
    chosen = []
    for leave in ("close", "path-done"):
        player.app.ask(PathDialog(numbered(2), chosen.append))
        player.click("path-0")
        player.click(leave)
    assert chosen == [numbered(0)]


def test_a_line_that_meets_itself_loses_the_loop():
    sketch = Sketch()
    for point in [(0, -80), (0, 60), (-80, 60), (-80, 0), (100, 0)]:
        sketch.reach(point)
    line = shapely.LineString(sketch.points)
    assert line.is_simple
    assert line.length == pytest.approx(228 + 80 + 100, abs=30)


def test_no_sign_and_no_tray_covers_a_tile_or_a_landmark_or_its_animal(player):
    sit_down(player, rigged({}, seats=(None, "expert"), open_hands=True))
    app = player.app
    for trail in map(numbered, range(16)):
        for x, y in [*trail.tiles, *(mark.at for mark in trail.landmarks)]:
            for point in ((x - 14, y + 14, 30), (x + 14, y - 14, 0)):
                assert app.canvas.whole.holds(*app.on_canvas(point))
                assert app.canvas.area_at(*app.on_canvas(point)) is None


def test_a_hand_shows_only_while_its_button_or_key_is_held(player, monkeypatch):
    match = sit_down(player, rigged({}, seats=(None, None, "expert"))).match
    player.point_at("peek-1")
    player.send("press", "left")
    assert faces_drawn(player, monkeypatch) == set(match.view(1).hand)
    player.send("release", "left")
    assert faces_drawn(player, monkeypatch) == set()
    for key, cards in (("1", match.view(0).hand), ("2", match.view(1).hand), ("3", ())):
        player.send("key", key)
        assert faces_drawn(player, monkeypatch) == set(cards)
        player.send("key-up", key)
    player.click("uncover")
    player.click("cover")
    assert faces_drawn(player, monkeypatch) == set()


def test_a_counted_question_keeps_the_hand_open_and_marks_a_card(player):
    match = sit_down(player, rigged({}, ["blue 1"], seats=(None, None, "expert", "expert"), advice="one")).match
    player.click("uncover")
    assert player.reads("Ask (1)")
    player.click("ask-2")
    assert player.app.screen.answer.card in match.view(0).hand
    assert player.sees(area_of("blue 1"))
    assert player.reads("Ask (0)") and player.area("ask-3").on_click is None
    sit_down(player, rigged({}, seats=(None, "expert"), advice="none"))
    assert not player.sees("ask-1")


def test_resuming_offers_one_look_and_the_bots_wait_for_it(player):
    match = slow_days(seats=("biggest", None))
    run(match, *SLOW_DAY, "wake", "blue 1")
    sit_down(player, match)
    player.wait(1.5)
    player.click("look")
    player.wait(1.5)
    assert face_up(player) == {place: tile(text) for place, text in SLOW_PATH.items()}
    assert match.view().moves == 4
    player.click("looked")
    player.wait(1.15)
    assert list(face_up(player)) == [1]
    player.until(lambda: match.view().moves == 5)
    settle(player)
    assert not player.sees("look")

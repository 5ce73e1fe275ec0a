from dataclasses import replace

import pytest

from support.stacking import carry_to, centre, drag, front_of, rest
from tada.models.geometry.pose import Pose
from tada.sim.circus.box.box import STANDARD
from tada.sim.puzzles.ladder import find, ladder
from tada.ui import locale
from tada.ui.home.album import Album
from tada.ui.screens.menu import Menu
from tada.ui.screens.puzzles.ladder import Ladder
from tada.ui.screens.puzzles.play import PuzzlePlay


def play(player, name):
    player.app.show(lambda app: PuzzlePlay(app, find(ladder(), name), STANDARD, "gentle", Ladder))
    player.wait()
    return player.app.screen


def test_from_the_menu_to_three_stars_in_the_album_and_on_to_the_next(player):
    player.app.show(Menu)
    player.click("puzzles")
    player.click("puzzle-first-tower")
    for stars, (name, z) in enumerate((("red1", 12), ("blue1", 24), ("yellow1", 48)), 1):
        assert not player.sees("next")
        drag(player, name, 0, z)
        assert Album().stars("Player 1") == {"first-tower": stars}
    player.click("next")
    assert player.app.screen.puzzle is ladder()[1]
    player.click("ladder")
    assert player.reads(f"3 / {3 * len(ladder())}")


def test_a_star_is_not_won_by_holding_a_piece_on_it(player):
    screen = play(player, "first-tower")
    player.move(*front_of(player, "red1"))
    player.click()
    carry_to(player, (0, -5, 18))
    player.wait(1)
    assert (screen.won, Album().stars("Player 1")) == (0, {})


def test_a_piece_behind_a_star_is_told_to_look_from_the_side(player):
    screen = play(player, "first-tower")
    red = replace(screen.puzzle.start.pieces["red1"], pose=Pose((0, 20, 0)))
    screen.workbench.change_to(screen.puzzle.with_pieces(screen.puzzle.start.pieces | {"red1": red}))
    player.until(lambda: player.reads("Look from the side"), 5)
    assert screen.won == 0


def test_a_splash_is_explained_and_can_be_undone(player):
    screen = play(player, "little-bridge")
    home = centre(player, "red1")
    drag(player, "red1", 0, 12)
    assert player.reads("Splash!")
    player.click("undo")
    assert centre(player, "red1") == pytest.approx(home, abs=0.05)
    assert not player.reads("Splash!") and screen.won == 0


def test_the_mouse_hangs_a_monkey_where_the_hint_shows(player):
    screen = play(player, "monkey-chain")
    for height in (135, 78):  # the peg, and then the air where the second should hang
        player.key("h")
        name, place = screen.hint
        player.move(*front_of(player, name))
        player.click()
        carry_to(player, (0, -5, height))
        player.click()
        rest(player)
        assert screen.workbench.view.pieces[name].pose.at == pytest.approx(place.pose.at, abs=2.5)
        assert screen.hint is None
    assert screen.won == 2


@pytest.mark.parametrize("language", locale.LANGUAGES)
def test_no_words_are_cut_on_the_ladder(player, language):
    locale.set_language(language)
    player.app.show(Ladder)
    for _ in range(2):
        player.click("page-next")
    assert player.sees(f"puzzle-{ladder()[-1].id}")
    assert not player.cut_words

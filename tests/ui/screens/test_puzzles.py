from dataclasses import replace

import pytest

from support.stacking import carry_to, centre, drag, front_of, rest
from tada.models.geometry.pose import Pose
from tada.sim.circus.box.box import STANDARD
from tada.sim.puzzles.ladder import find, ladder
from tada.sim.turns import Seat
from tada.ui import locale
from tada.ui.home.album import Album
from tada.ui.screens.menu import Menu
from tada.ui.screens.puzzles.ladder import Ladder
from tada.ui.screens.puzzles.play import PuzzlePlay


def play(player, name):
    player.app.show(lambda app: PuzzlePlay(app, find(ladder(), name), STANDARD, "gentle", Ladder, "Player 1"))
    player.wait()
    return player.app.screen


def test_from_the_menu_to_three_stars_in_the_album_and_on_to_the_next(player):
    player.app.show(Menu)
    player.click("puzzles")
    player.click("face-3")
    player.click("puzzle-first-tower")
    for stars, (name, z) in enumerate((("red1", 12), ("blue1", 24), ("yellow1", 48)), 1):
        assert not player.sees("next")
        drag(player, name, 0, z)
        assert Album().stars("Player 1") == {"first-tower": stars}
    assert Album().medals("Player 1") == {"first-tower": ["no-hint"]}
    player.click("next")
    assert player.app.screen.puzzle is ladder()[1]
    player.click("ladder")
    assert player.reads(f"3 / {3 * len(ladder())}")


def set_up(player, **extra):
    """Put the known solution in the ring, with any further pieces."""
    screen = player.app.screen
    puzzle = screen.puzzle
    screen.workbench.change_to(puzzle.with_pieces(puzzle.start.pieces | puzzle.solution | extra))
    player.until(lambda: screen.is_solved, 5)
    return screen.medals


def test_another_name_in_another_game_does_not_wipe_a_childs_stars(player):
    Album().note_stars("Dana", "seesaw", 3)
    Album().note_leo(["민"], None)
    player.app.show(Ladder)
    player.click("name-Dana")
    Album().note_players([Seat("민")])  # in another window
    player.click("puzzle-first-tower")
    set_up(player)
    player.click("ladder")
    assert not player.app.dialogs and player.reads("6 / 108")


def test_each_medal_is_lost_by_its_own_kind_of_help_until_a_fresh_start(player):
    screen = play(player, "sit-up")
    spare = replace(screen.puzzle.start.pieces["yellow1"], pose=Pose((-60, 0, 0)))
    player.key("h")
    assert set_up(player, yellow1=spare) == set()
    player.click("again")
    player.click("style")
    assert set_up(player, yellow1=spare) == {"no-hint", "free-hand"}
    player.click("undo")
    player.click("undo")  # back to the act that had a hint
    assert set_up(player) == {"fewest-pieces"}
    assert Album().medals("Player 1") == {"sit-up": ["fewest-pieces", "free-hand", "no-hint"]}


def test_the_hinted_solution_misses_the_medal_that_a_shortcut_wins(player):
    play(player, "seesaw")
    assert set_up(player) == {"no-hint"}
    player.click("again")
    rest(player)
    drag(player, "blue1", 0, 20)
    drag(player, "plank1", 0, 44)
    assert player.app.screen.medals == {"no-hint", "fewest-pieces"}


def test_after_a_collapse_the_hint_is_undo_and_costs_no_medal(player):
    screen = play(player, "first-tower")
    for name, z in (("red1", 12), ("blue1", 24)):
        drag(player, name, 0, z)
    standing = centre(player, "blue1")
    player.click("style")
    drag(player, "yellow1", 13, 48)  # on the very edge
    player.key("h")
    assert screen.hint is None and player.reads("Undo puts it back")
    player.click("undo")
    rest(player)
    assert centre(player, "blue1") == pytest.approx(standing, abs=0.1) and not player.reads("Undo puts it back")
    player.click("style")
    drag(player, "yellow1", 0, 48)
    assert screen.medals == {"no-hint"}


def test_a_stack_that_is_carried_down_or_a_piece_that_is_put_back_is_no_collapse(player):
    screen = play(player, "first-tower")
    set_up(player)
    drag(player, "yellow1", 50, 12)  # with the red on top of it
    assert centre(player, "red1")[2] == pytest.approx(36, abs=1)
    player.move(*front_of(player, "red1"))
    player.key("delete")
    rest(player)
    player.key("h")
    assert screen.hint is not None


def test_the_last_star_of_the_ladder_leaves_one_photograph(player):
    album = Album()
    for puzzle in ladder()[1:]:
        album.note_stars("Player 1", puzzle.id, 3)
    for _visit in range(2):
        play(player, "first-tower")
        set_up(player)
    assert [(photo.subject, photo.points) for photo in Album().photos("Player 1").values()] == [("ladder", 108)]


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
    assert player.reads("Splash!") and ("foul", "water") in player.pictures()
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
    player.click("face-0")
    for _ in range(2):
        player.click("page-next")
    assert player.sees(f"puzzle-{ladder()[-1].id}")
    assert not player.cut_words

import os
import shutil

import pytest

from support.leo_games import run
from support.leo_window import WINNING_DAY, quick_win
from support.screens import match_of
from support.surface import RELEASE_1
from tada.sim.games import GAMES
from tada.sim.leo import new_game
from tada.sim.turns import Seat, load_match, save_match
from tada.sim.turns.saved_games import saved_game
from tada.ui import locale
from tada.ui.screens.games import GAME_UIS
from tada.ui.screens.menu import Menu
from tada.ui.screens.resume import ContinueDialog
from tada.ui.server.keys import keys_file


def saved(home, number):
    path = home / "saves" / f"{9 - number}.json"
    save_match(new_game([Seat(f"Child {number}"), Seat("W" * 80)]), path)
    os.utime(path, (1e9 + number, 1e9 + number))
    return path


def test_unfinished_games_are_listed_newest_first_over_several_pages(player, home):
    for number in range(7):
        saved(home, number)
    finished = quick_win()
    run(finished, *WINNING_DAY)
    save_match(finished, home / "saves" / "over.json")
    player.app.ask(ContinueDialog())
    player.wait()
    assert [text[:7] for text in player.app.canvas.words if "Child" in text] == [f"Child {n}" for n in range(6, 1, -1)]
    player.click("page-next")
    assert not player.sees("save-7")
    player.click("save-6")
    assert match_of(player.app.screen).seats[0].name == "Child 0"


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("content", ['{"format": 1, "ga', '{"format": 99}'])
def test_a_bad_save_is_explained_and_left_untouched(player, home, content, language):
    locale.set_language(language)
    path = saved(home, 0)
    path.write_text(content)
    player.app.ask(ContinueDialog())
    player.click("save-0")
    assert player.reads(str(path))
    assert player.reads("99" if "99" in content else "JSON")
    assert path.read_text() == content


def test_a_save_that_vanishes_is_explained(player, home):
    path = saved(home, 0)
    player.app.ask(ContinueDialog())
    path.unlink()
    player.click("save-0")
    assert player.reads("there is no such file")


def test_it_says_when_there_is_nothing_to_continue(player):
    player.app.ask(ContinueDialog())
    player.key("enter")
    assert player.reads("There is no unfinished game")


def test_the_menu_offers_to_continue_only_while_a_game_is_unfinished(player, home):
    player.app.show(Menu)
    player.wait()
    assert not player.sees("continue") and not player.sees("finished-games")
    saved(home, 0)
    finished = quick_win()
    run(finished, *WINNING_DAY)
    save_match(finished, home / "saves" / "over.json")
    player.app.show(Menu)
    for name in ("continue", "delete-0", "delete", "close"):
        player.click(name)
    assert not player.sees("continue")
    player.click("finished-games")
    player.click("save-0")
    assert player.reads("Move 0 of")


def test_a_save_is_deleted_with_its_keys_but_only_after_asking(player, home):
    kept, doomed = saved(home, 0), saved(home, 1)
    keys_file(doomed).parent.mkdir()
    keys_file(doomed).touch()
    player.app.ask(ContinueDialog())
    player.click("delete-0")
    player.key("enter")
    assert doomed.exists()
    player.click("delete-0")
    player.click("delete")
    assert (kept.exists(), doomed.exists(), keys_file(doomed).exists()) == (True, False, False)
    assert not player.sees("save-1")


def test_a_hosted_save_can_go_on_at_one_screen(player, home):
    keys = keys_file(saved(home, 0))
    keys.parent.mkdir()
    keys.touch()
    player.app.ask(ContinueDialog())
    player.click("save-0")
    assert player.sees("together")
    player.click("here")
    assert match_of(player.app.screen).seats[0].name == "Child 0"


def test_the_saves_of_release_1_have_pictures_and_a_finished_one_is_watched(player, home):
    shutil.copytree(RELEASE_1 / "saves", home / "saves")
    saves = [saved_game(path, load_match(path, GAMES)) for path in (home / "saves").iterdir()]
    pictures = [GAME_UIS[save.game].save_thumbnail(save, 160, 70) for save in saves]
    assert len({picture.tobytes() for picture in pictures}) == 4
    (home / "saves" / "circus-own-box-finished.json").unlink()
    player.app.ask(ContinueDialog())
    player.click("finished")
    player.click("save-0")
    assert player.reads("Move 0 of")

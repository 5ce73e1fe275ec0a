from support.leo_games import SLOW_DAY, run
from support.leo_window import WINNING_DAY, quick_win, slow_days
from tada.ui.screens.table.screens import watching


def test_a_saved_game_is_shown_to_its_end_and_nothing_is_written(player, home):
    match = quick_win()
    run(match, *WINNING_DAY)
    player.app.show(watching(match))
    player.click("speed")
    player.click("speed")
    player.until(lambda: player.reads("Everyone wins"), 30)
    assert not home.exists()
    player.click("restart")
    assert player.reads("Move 0 of 9")


def test_it_steps_move_by_move_and_keeps_the_hands_secret(player):
    match = slow_days()
    run(match, *SLOW_DAY[:2])
    player.app.show(watching(match))
    player.click("step")
    player.wait(8)
    assert player.reads("Move 1 of 2")
    player.key("space")
    player.until(lambda: player.reads("The game was saved here"))
    assert player.app.screen.director.view.hands == (None, None)

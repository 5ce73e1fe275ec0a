import pytest

from support.leo_games import SLOW_DAY, run
from support.leo_window import WINNING_DAY, area_of, quick_win, settle, sit_down, slow_days
from support.xwindow import real_window, wait_for
from tada.sim.games import GAMES
from tada.sim.turns import load_match, save_match

LOSING_DAYS = [*[*SLOW_DAY, "wake"] * 4, *SLOW_DAY]


@pytest.mark.window
@pytest.mark.parametrize(
    ("deal", "moves", "end", "renderer"),
    [(quick_win, WINNING_DAY, "won", ""), (slow_days, LOSING_DAYS, "lost", "tiny")],
)
def test_a_real_window_is_clicked_to_the_end_and_into_a_new_game(
    player, home, tmp_path, monkeypatch, deal, moves, end, renderer
):
    match, save, saves = deal(), tmp_path / "game.json", home / "saves"
    run(match, *moves[:-1])
    save_match(match, save)

    # A rehearsal off screen finds where to click. The real window is 9/8 as tall, and centred alike.
    sit_down(player, match)
    places = []
    for name in ("uncover", area_of(moves[-1]), area_of(moves[-1]), "again"):
        settle(player)
        x, y = player.area(name).rect.centre
        places.append((640 + (x - 512) * 9 / 8, y * 9 / 8))
        player.click(name)
    before = set(saves.glob("*.json"))

    monkeypatch.setenv("TADA_RENDERER", renderer)
    with real_window("play", "leo", "--resume", save) as window:
        wait_for(lambda: window.screenshot().getcolors(1000) is None, "the jungle")
        for place in places[:-1]:
            window.click(*place)
        wait_for(lambda: load_match(save, GAMES).view().phase == end, "the last move")
        wait_for(lambda: window.click(*places[-1]) or set(saves.glob("*.json")) - before, "a new game")

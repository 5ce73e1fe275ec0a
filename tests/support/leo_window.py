"""Leo played through its screens."""

from support.leo_games import FAST_DAY, FAST_PATH, SLOW_DAY, SLOW_PATH, rigged
from tada.sim.leo import Card
from tada.sim.turns import Autosaver
from tada.ui.home.folders import saves_folder
from tada.ui.screens.leo import pictures, tips
from tada.ui.screens.leo.play import RULES_LESSON
from tada.ui.screens.table.screens import playing

WINNING_DAY = [*FAST_DAY, "pink 3", "red 2"]  # to 26, to 29, and in


def quick_win(**setup):
    return rigged(FAST_PATH | {29: "pink zebra"}, WINNING_DAY, **setup)


def slow_days(**setup):
    return rigged(SLOW_PATH, *[SLOW_DAY] * 5, **setup)


def sit_down(player, match, first_game=False):
    """Open a match in the window. Returns its saver."""
    for lesson in () if first_game else (RULES_LESSON, tips.MEMORISE, tips.ASK):
        player.app.settings.mark_seen(lesson)
    player.app.sound.recent.clear()
    saver = Autosaver(match, saves_folder())
    player.app.show(playing(saver))
    player.wait()
    return saver


def area_of(card):
    return "card-" + card.replace(" ", "-")


def settle(player):
    """Hurry the animation, as the space bar does, and wait for its end."""
    player.key("space")
    player.until(lambda: not player.app.screen.director.busy)
    player.wait()


def play_cards(player, *cards):
    for card in cards:
        if player.sees("uncover"):
            player.click("uncover")
        player.click(area_of(card))
        player.click(area_of(card))
        settle(player)


def faces_drawn(player, monkeypatch):
    """The cards whose faces are in the next frame, large or small."""
    drawn = []
    with monkeypatch.context() as patch:
        patch.setattr(pictures, "card", lambda ui, shown, rect: drawn.append(shown))
        patch.setattr(pictures, "small_hand", lambda ui, cards, rect: drawn.extend(cards))
        player.wait()
    return {each for each in drawn if isinstance(each, Card)}

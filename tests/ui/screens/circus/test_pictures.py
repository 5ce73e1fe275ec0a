"""What a child who cannot read has to go by."""

from functools import partial
from itertools import combinations
from typing import get_args
from unittest import mock

import pytest

from support.circus_window import begin, hurry, new_match, perform_with, sit_down
from support.stacking import centre, drag, front_of, rest, spot
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.box.cues import Answer, Cue, Sound
from tada.sim.circus.game.lessons import BUILDING_RULES, FIRST_STACK
from tada.sim.circus.game.performance import perform
from tada.sim.circus.scoring.reminder import ReminderTopic
from tada.sim.circus.scoring.structure import FaultCode
from tada.sim.puzzles.judging import FoulCode
from tada.ui.interface import widgets
from tada.ui.pictures import theme
from tada.ui.pictures.applause import reminder_picture
from tada.ui.pictures.cards import card_art
from tada.ui.pictures.challenges import cues_picture, needs_picture
from tada.ui.pictures.puzzle_rules import foul_picture
from tada.ui.pictures.rules import remedy_picture, rule_picture
from tada.ui.screens.circus.lesson import Lesson
from tada.ui.screens.menu import Menu


def keys_without_icons(player):
    with mock.patch.object(widgets, "button", wraps=widgets.button) as drawn:
        player.wait()
    return [call.args[1] for call in drawn.call_args_list if not call.kwargs.get("icon")]


def test_every_fault_and_every_challenge_has_a_picture_of_its_own():
    assert set(BUILDING_RULES) == set(get_args(FaultCode))
    drawn = [rule_picture(fault, 86, 40) for fault in BUILDING_RULES]
    drawn += [card_art(STANDARD, name, 60, 60) for name, card in STANDARD.challenges.items() if card.scene is None]
    assert all(picture.getbbox() for picture in drawn)
    assert all(one.tobytes() != other.tobytes() for one, other in combinations(drawn, 2))


def test_each_structure_challenge_and_each_foul_in_a_puzzle_has_a_sign_of_its_own():
    structures = [card for card in STANDARD.challenges.values() if card.family == "structure"]
    drawn = [needs_picture(card.needs.model_copy(update={"pieces": 4}), 60, 15) for card in structures]
    drawn += [foul_picture(foul, 86, 40) for foul in get_args(FoulCode)]
    assert all(one.tobytes() != other.tobytes() for one, other in combinations(drawn, 2))


def test_each_way_to_earn_applause_has_a_picture_of_its_own_at_the_curtain(player):
    drawn = [reminder_picture(topic, 60, 40).tobytes() for topic in get_args(ReminderTopic)]
    assert len(set(drawn)) == len(drawn)
    sit_down(player, hurry(new_match(None, dare=True), 3))
    shown = {key[1] for key in player.pictures() if key[0] == "reminder"}
    assert shown == {"demand", "blue", "yellow", "red", "doubled_guest", "challenge", "dare"}


def test_not_yet_shows_the_cues_that_come_before_the_star(player):
    perform_with(player, "hold-your-breath")
    player.click("ta-da")
    cues = player.area("cues").rect
    assert player.sees("keep-building") and cues.right < player.pictures()["icon", "star", theme.CREAM].x


def test_the_card_that_would_be_swapped_wears_the_sign_for_it(player):
    match = hurry(new_match(None, None), 1)
    while match.view().phase != "replace":
        seat = match.acting[0]
        match.act(seat, (match.legal_actions(seat) or [perform({})])[0])
    sit_down(player, match)
    choice = f"choice-{match.view().demands[1]}"
    player.click(choice)
    assert player.area(choice).rect.holds(*player.pictures()["icon", "swap", theme.CREAM].centre)


def test_a_designers_twenty_different_cues_fit_on_the_card():
    kinds = [(sound, answer) for sound in get_args(Sound) for answer in get_args(Answer) if answer != "ta_da"]
    cues = [Cue(sound=sound, answer=answer, at_s=5 + 5 * n) for n, (sound, answer) in enumerate(kinds[:20])]
    picture = cues_picture(cues, 80, 66)
    assert picture.getbbox() and picture.width <= 80 and picture.height <= 66


def test_doing_as_the_glove_does_finishes_the_lesson(player):
    player.app.show(partial(Lesson, then=Menu))
    lesson = player.app.screen
    rest(player)
    for move in FIRST_STACK:
        player.app.time_s += 3.6 - player.app.time_s % 3  # the glove has just come down on the piece
        shown = player.pictures()
        assert shown["glove"].centre[0] == pytest.approx(spot(player, centre(player, move.piece))[0], abs=2)
        player.app.time_s += 1.6  # and has carried it
        assert player.pictures()["glove"].centre[0] == pytest.approx(shown["target"].centre[0], abs=2)
        assert "!" not in player.app.canvas.words
        player.move(*(spot(player, centre(player, "red")) if move.piece == "red" else front_of(player, move.piece)))
        player.send("press", "left")
        player.move(*shown["target"].centre)
        player.wait(1)
        player.send("release", "left")
        rest(player)
    assert (lesson.step, lesson.sheet.total) == (3, 4)
    assert keys_without_icons(player) == []


def test_a_first_piece_is_shown_what_comes_next_and_is_at_fault_only_once_the_act_is_over(player):
    sit_down(player, hurry(new_match(None, timed=False), 1))
    begin(player)
    drag(player, "blue1", 0, 12)
    assert {"target", (remedy_picture, "idle")} <= set(player.pictures())
    assert "!" not in player.app.canvas.words
    assert keys_without_icons(player) == []
    player.click("ta-da")
    player.until(lambda: (rule_picture, "idle") in player.pictures())
    assert "!" in player.app.canvas.words
    assert keys_without_icons(player) == []

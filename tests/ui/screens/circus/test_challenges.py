"""Each handicap and each on-cue challenge, as the window enforces it."""

from dataclasses import replace

import numpy as np
import pytest

from support.circus_window import live_act, new_match, perform_with, sit_down, skip_to, stack_two, ta_da
from support.screens import match_of
from support.stacking import carry_to, centre, drag, lift, live, rest, spot
from tada.sim.circus.box.box import STANDARD
from tada.ui.locale import set_language
from tada.ui.screens.circus.music import CUE_SOUNDS

HANDICAPS = {card.handicap: name for name, card in STANDARD.challenges.items() if card.handicap}
CUES = [name for name, card in STANDARD.challenges.items() if card.cues]


def test_mirrored(player):
    perform_with(player, HANDICAPS["mirrored"])
    lift(player, "blue1")
    carry_to(player, (40, -5, 12))
    assert centre(player, "blue1")[0] == pytest.approx(-40, abs=2)


def test_spotlight(player):
    perform_with(player, HANDICAPS["spotlight"])
    here, there = spot(player, (-50, 0, 0)), spot(player, (50, 0, 0))
    player.move(*here)
    picture = player.app.screenshot().convert("L")
    assert picture.getpixel(tuple(map(round, here))) > 150
    assert picture.getpixel(tuple(map(round, there))) < 20


def test_fixed_camera(player):
    perform_with(player, HANDICAPS["fixed_camera"])
    goal = player.app.camera.goal
    player.move(500, 200)
    for event in (("press", "right"), ("wheel", "up"), ("key", "w"), ("key", "3")):
        player.send(*event)
        player.move(player.app.pointer[0] + 20, 220)
        assert player.app.camera.goal == goal
    assert player.area("hand-top").on_click is None


def test_swaying_camera(player):
    perform_with(player, HANDICAPS["swaying_camera"])
    yaws = [player.wait(0.5) or player.app.camera.shot.yaw_deg for _ in range(10)]
    assert min(yaws) < -12 < 12 < max(yaws)


def test_no_second_grab(player):
    perform_with(player, HANDICAPS["no_second_grab"])
    drag(player, "blue1", 0, 12)
    lift(player, "blue1")
    assert live(player).grip.held is None
    assert player.reads("one pick-up")
    lift(player, "yellow1")
    assert live(player).grip.held == "yellow1"


@pytest.mark.parametrize(("handicap", "ghosts"), [("no_ghost", 0), ("shaky_hand", 1)])
def test_no_ghost(player, handicap, ghosts):
    perform_with(player, HANDICAPS[handicap])
    lift(player, "blue1")
    assert live(player).view.root.find_all_matches("ghost").get_num_paths() == ghosts


def test_shaky_hand(player):
    perform_with(player, HANDICAPS["shaky_hand"])
    lift(player, "blue1")
    carry_to(player, (0, -5, 12))
    assert np.ptp([player.wait() or centre(player, "blue1")[0] for _ in range(60)]) > 2.5


def test_short_music(player):
    table = perform_with(player, HANDICAPS["short_music"])
    skip_to(table, 59)
    player.until(lambda: table.view.phase == "score", 5)
    assert table.view.results[-1][0].performance.time_s == 60


@pytest.mark.parametrize("answers", [True, False])
@pytest.mark.parametrize("challenge", CUES)
def test_cues_are_heard_shown_and_judged(player, challenge, answers):
    table = perform_with(player, challenge)
    log = live_act(table).log
    for cue in log.cues:
        skip_to(table, cue.at_s - (2.5 if cue.answer in ("set_down", "hands_off") else 0.3))
        if cue.answer == ("set_down" if answers else "hands_off"):
            lift(player, "blue1")
        player.wait()
        assert player.reads("Get ready" if answers or cue is log.cues[0] else "Challenge lost")
        player.app.sound.recent.clear()
        player.until(lambda cue=cue: match_of(table).used_s(0) > cue.at_s)
        assert CUE_SOUNDS[cue.sound].__name__ in [played.name for played in player.app.sound.recent]
        if live(player).grip.held:
            player.click()
        elif answers and cue.answer != "hands_off":
            player.click("ta-da" if cue.answer == "ta_da" else f"hand-{cue.answer}")
        if cue.answer != "ta_da" or not answers:
            skip_to(table, cue.closes_s + 0.1)
    assert {status.state for status in log.statuses(match_of(table).used_s(0))} == {"met" if answers else "missed"}


def test_a_challenge_scores_with_its_structure_and_a_miss_is_explained(player):
    table = perform_with(player, HANDICAPS["no_ghost"])
    stack_two(player)
    rest(player)
    ta_da(player)
    assert table.view.results[-1][0].sheet.by_source()["challenge"] == 0
    player.until(lambda: player.reads("Challenge missed"))


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_card_can_be_read_in_a_draft_of_five(player, language):
    set_language(language)
    table = sit_down(player, new_match(*[None] * 5))
    for act, cards in ((2, list(STANDARD.guests)), (3, list(STANDARD.challenges))):
        for first in range(0, len(cards), 6):
            demands = tuple(list(STANDARD.demands)[first + 8 * (act - 2) :][:4])
            view = replace(table.view, act=act, act_tiles=tuple(cards[first : first + 6]), demands=demands)
            table.client.turn, table.part.view = replace(table.client.turn, view=view), view
            player.wait()
            assert not [words for words in player.app.canvas.words if words.endswith("…")]

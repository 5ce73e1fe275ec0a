"""The drafts are the bots' own. Their acts are handed in empty, or built by the test, so nothing is simulated."""

from dataclasses import replace

import pytest

from tada.models import BadInput
from tada.models.geometry.pose import Pose
from tada.sim.circus.bots import Finished
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.game.performance import perform
from tada.sim.circus.game.rules import Circus, make_setup
from tada.sim.circus.scoring.cue_sheet import Deed
from tada.sim.circus.simulation import games
from tada.sim.circus.simulation.dealing import focus_of
from tada.sim.lab import focus
from tada.sim.state.reading import PieceReading
from tada.sim.turns import Match, Seat


def tower(x):
    foot = (((x - 5, -5), (x + 5, -5), (x + 5, 5)),)
    return {
        "blue1": PieceReading(
            "blue", "blue", Pose((x, 0, 0)), 24, on_ground=True, footprints=foot, carries=("yellow1",)
        ),
        "yellow1": PieceReading("yellow", "yellow", Pose((x, 0, 24)), 48),
    }


@pytest.fixture
def study(monkeypatch):
    monkeypatch.setattr(focus, "PICTURE_RUNS", 2)

    def run(name, reading=None, *, falls=0, in_time=True, timed=True, count=2):
        def perform_act(box, view, bot, seed, limit_s):
            log, at_s = ([Deed(9.0, "ta_da")], 9.0) if in_time else ([], limit_s)
            yield Finished(perform(reading or {}, log), at_s, falls, 0)

        monkeypatch.setattr(games, "perform_act", perform_act)
        found = focus.Focus(STANDARD, name, ["master"], 0)
        for played in games.play_games(STANDARD, ["master"] * 2, count, seed=3, timed=timed, focus=name):
            found.add(played)
        return found

    return run


def causes(found):
    return {miss.cause: miss.count for miss in found.misses}


@pytest.mark.parametrize(
    ("name", "acts", "timed"),
    [("flagpole", 2 * 3, True), ("barrel-barrel", 3, True), ("camel", 2, True), ("stage-fright", 1, False)],
)
def test_it_is_in_play_in_every_act_that_it_can_be(study, name, acts, timed):
    assert study(name, timed=timed, count=4).scored.runs == 4 * acts


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"reading": tower(0)}, None),
        ({}, "built_otherwise"),
        ({"falls": 1}, "fell"),
        ({"in_time": False}, "out_of_time"),
        ({"reading": tower(90)}, "fault"),
    ],
)
def test_each_miss_has_its_cause(study, given, cause):
    found = study("first-steps", count=1, **given)
    assert causes(found) == ({cause: 6} if cause else {})
    assert (found.scored.successes, found.picture.sound) == (0 if cause else 6, True)


def test_what_a_bot_lacked_is_named():
    """With no draft, a player has only a blue acrobat and a yellow one."""
    view = Match(Circus, [Seat("Mina")], make_setup(), 0).view(0)
    view = replace(view, results=((view.live(STANDARD, 0, {}),),))
    for card, piece in (("top-of-the-class", "red acrobat"), ("three-high", "acrobat")):
        cause, reason = focus.why_missed(STANDARD, card, view, 0, fell=False)
        assert (cause, str(reason)) == ("lacked_pieces", f"it lacked a piece: {piece}")


def test_a_tile_and_a_challenge_have_reasons_of_their_own(study):
    assert causes(study("barrel-barrel", tower(0))) == {"left_unused": 6}
    assert str(study("sky-high", tower(0)).misses[0].reason) == "no structure has 5 pieces without a fault"


def test_only_what_can_come_up_can_be_dealt_in():
    assert focus_of(STANDARD, " Flagpole", timed=False) == "flagpole"
    with pytest.raises(BadInput, match="nearest known one is 'flagpole'"):
        focus_of(STANDARD, "flagpol", timed=True)
    with pytest.raises(BadInput, match="relaxed play leaves out"):
        focus_of(STANDARD, "quick-march", timed=False)


@pytest.mark.parametrize(
    ("name", "needed"),
    [("first-steps", []), ("three-high", 1), ("sea-lion", ["balloon"]), ("barrel-barrel", []), ("stage-fright", [])],
)
def test_every_player_is_dealt_the_pieces_that_it_needs(study, name, needed):
    found = study(name, count=1, timed=False)
    assert needed in (found.dealt, len(found.dealt))
    assert "lacked_pieces" not in causes(found)


@pytest.mark.parametrize(("points", "strength"), [(1, "too_weak"), (2, "fair"), (3, "fair"), (4, "too_strong")])
def test_a_card_is_held_against_the_points_that_its_difficulty_suggests(study, monkeypatch, points, strength):
    monkeypatch.setattr(focus.Focus, "points", points)
    monkeypatch.setattr(focus.Focus, "suggested_points", 2)
    assert study("first-steps", tower(0), count=1).strength == strength


def test_a_card_that_bots_leave_alone_is_too_weak_whatever_it_gives(study):
    found = study("first-steps", count=2)
    assert (found.suggested_points, found.strength) == (2, "too_weak")

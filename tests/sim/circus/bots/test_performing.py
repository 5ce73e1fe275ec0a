"""Bots at work in the real physics."""

import math
import pickle
import re
from dataclasses import replace
from itertools import pairwise, zip_longest
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from support.rivals import Act, position
from tada.sim.circus.bots import BOTS, perform_act
from tada.sim.circus.bots.recipes import recipe
from tada.sim.circus.bots.timing import CueTiming
from tada.sim.circus.box.box import STANDARD as BOX
from tada.sim.circus.box.cards import Handicap
from tada.sim.circus.box.reader import as_box
from tada.sim.circus.game.skills import handicapped
from tada.sim.circus.live.film import FRAMES_PER_S
from tada.sim.circus.scoring.cue_sheet import CueSheet
from tada.sim.physics import constants as k
from tada.sim.ring import constants as h
from tada.sim.ring.backstage import backstage
from tada.sim.ring.ring import Ring
from tada.sim.turns import IllegalAction

TOWER = position("blue yellow red", "top-of-the-class")
FOUR = "blue yellow yellow barrel"


@pytest.fixture(scope="module")
def tower():
    return Act(TOWER)


@pytest.fixture
def bot(monkeypatch):
    """A master, but for what the test changes."""

    def make(**changes):
        monkeypatch.setitem(BOTS, "made", replace(BOTS["master"], **{"ideas": 150, "lapse": 0.0} | changes))
        return "made"

    return make


@pytest.fixture
def knock(monkeypatch):
    """Someone flicks a piece away as it stands off the floor, the first so many times that it does."""

    def arrange(name, times=1):
        tick, left = Ring.tick, [times]

        def flicking(ring):
            if left[0] and ring.hands_off and ring.still_s > 0.1 and ring.world.pose(name).at[2] > 20:
                left[0] -= 1
                kick = ring.kind(name).mass_g * 250 * k.STEPS_PER_S  # 250 mm/s, up and away
                ring.world.push(name, (0, kick, kick), (0, 0, 0))
            tick(ring)

        monkeypatch.setattr(Ring, "tick", flicking)

    return arrange


def test_it_builds_the_card_and_calls_ta_da(tower):
    # Blue on the ground, yellow aloft, a red at 72 mm on the second mark, and the card.
    assert tower.sheet.total == 1 + 1 + 2 + BOX.demands["top-of-the-class"].points
    assert tower.grabs == ["blue1", "yellow1", "red1"] and tower.finished.falls == 0
    assert tower.performance.log[-1] == (tower.finished.at_s, "ta_da", None)


def test_the_frames_tell_the_whole_act(tower):
    frames = pickle.loads(pickle.dumps(tower.frames))
    wings = backstage(TOWER.players[0].kinds(BOX)).pieces
    assert all(frames[0].poses[name].at == pytest.approx(piece.pose.at) for name, piece in wings.items())
    assert all(a.time_s <= b.time_s for a, b in pairwise(frames))
    assert tuple(deed for reel in tower.reels for deed in reel.deeds) == tower.performance.log
    assert {impact.piece for frame in frames for impact in frame.impacts} == set(wings)
    assert len(frames) < tower.finished.at_s * FRAMES_PER_S / 2  # none is taken while all is still
    shown = {name: pose for frame in frames for name, pose in frame.poses.items()}
    for name, piece in tower.performance.reading.items():
        assert shown[name].at == pytest.approx(piece.pose.at, abs=0.02)


def test_no_piece_moves_faster_than_the_hand_can_carry_it(tower):
    shown = dict(tower.frames[0].poses)
    for frame in tower.frames:
        for name, pose in frame.poses.items():
            assert math.dist(pose.at, shown[name].at) < 2 * h.CARRY_MM_S / FRAMES_PER_S
        shown |= frame.poses


def test_a_seed_gives_the_same_act_whatever_runs_between_its_frames(tower):
    interleaved = zip_longest(*(perform_act(BOX, TOWER, "master", seed, 120.0) for seed in (1, 2)))
    same, other = (list(filter(None, items)) for items in zip(*interleaved, strict=True))
    assert same == [*tower.reels, tower.finished]
    assert other[-1].action != tower.finished.action


def test_a_novice_is_slower_than_a_master(tower):
    assert Act(TOWER, "novice").finished.at_s > 1.3 * tower.finished.at_s


def test_it_rebuilds_what_falls(tower, knock):
    knock("red1")
    act = Act(TOWER)
    assert act.finished.falls == 1 and act.grabs.count("red1") == 2
    assert act.sheet.total == tower.sheet.total and not act.sheet.faults


def test_it_gives_up_on_what_keeps_falling_and_tidies_the_ring(knock):
    knock("red1", times=99)
    act = Act(TOWER)
    assert act.grabs.count("red1") <= 3 and act.finished.at_s < 60
    assert act.sheet.total == 2 and not act.sheet.faults  # blue on the ground, and yellow on it


def test_with_no_time_to_rebuild_it_settles_for_what_stands(knock):
    knock("red1")
    master = BOTS["master"]
    act = Act(TOWER, limit_s=1.3 * master.study_s + 3 * master.piece_s)  # time for three pieces, and no fourth
    assert (act.finished.falls, act.grabs.count("red1"), act.sheet.total) == (1, 1, 2)


def test_a_piece_in_hand_when_the_music_ends_goes_backstage(bot):
    """It holds its last piece over the stack, for a cymbal that would sound at 55 s."""
    view = position(FOUR, challenge="on-the-beat")
    act = Act(view, bot(), limit_s=54.5)
    last = act.performance.log[-1]
    assert (act.finished.at_s, last.time_s, last.did, len(set(act.grabs))) == (54.5, 54.5, "release", 4)
    assert set(act.performance.reading) == set(act.grabs) - {last.piece} and act.sheet.total > 0


def test_a_hopeless_hand_still_ends_a_relaxed_act(bot):
    act = Act(position("balloon blue", "balloon-walk"), bot(error_mm=40.0, caution=0.0, piece_s=30.0), limit_s=None)
    assert act.finished.falls >= 2 and act.performance.log[-1].did == "ta_da"


@pytest.mark.parametrize("name", [name for name, card in BOX.challenges.items() if card.cues])
def test_an_attentive_bot_meets_every_cue(name, bot):
    assert Act(position(FOUR, challenge=name), bot()).result.shortfall is None


def test_a_bot_that_fumbles_its_cue_loses_the_challenge(bot):
    assert "cue" in str(Act(position(FOUR, challenge="take-a-bow"), bot(lapse=1.0)).result.shortfall)


def test_cues_are_fumbled_as_often_as_the_bot_is_said_to():
    cues, runs = BOX.challenges["take-a-bow"].cues, 1000
    logs = (CueTiming(cues, BOTS["novice"], Random(seed)).gestures for seed in range(runs))
    met = sum(CueSheet(cues, log).shortfall(120) is None for log in logs)
    assert met / runs == pytest.approx((1 - BOTS["novice"].lapse) ** len(cues), abs=0.05)


@pytest.mark.parametrize("handicap", get_args(Handicap))
def test_every_handicap_costs_precision(handicap):
    assert handicapped(BOTS["master"], handicap).error_mm > BOTS["master"].error_mm


def test_a_handicap_shows_in_the_slips(bot):
    def slip_mm(challenge):
        reading = Act(position("blue yellow", challenge=challenge), bot(ideas=20)).performance.reading
        return abs(reading["yellow1"].pose.at[0] - reading["blue1"].pose.at[0])

    assert slip_mm("stage-fright") > 1.3 * slip_mm("front-row") > 0


def test_it_leaves_a_fallen_piece_alone_if_a_second_grab_would_lose_the_challenge(bot, knock):
    knock("red1")
    act = Act(position("blue yellow yellow barrel barrel red", challenge="first-try"), bot(ideas=400))
    assert act.finished.falls == 1 and len(act.grabs) == len(set(act.grabs)) and act.result.shortfall is None


def test_it_builds_a_designers_card(tmp_path):
    manual = (Path(__file__).parents[4] / "docs/boxes.md").read_text(encoding="utf-8")
    (tmp_path / "drum.toml").write_text(re.search(r"```toml\n(.*?)```", manual, re.S)[1], encoding="utf-8")
    act = Act(position("blue yellow drum drum", "drummer"), box=as_box(tmp_path))
    assert act.sheet.times_scored("drummer") == 2


def test_it_copies_a_scene_that_goes_into_depth(tmp_path):
    (tmp_path / "deep.toml").write_text("""format = 1
[demands.deep]
name = "Deep"
colour = "acrobats"
points = 9
pattern.near = { kind = "acrobat" }
pattern.far = { kind = "acrobat" }
pattern.beam = { kind = "beam", on = ["near", "far"] }
pattern.top = { kind = "balloon", on = ["beam"] }
scene.pieces = [
    { id = "near", kind = "red", at_mm = [0, -20] },
    { id = "far", kind = "red", at_mm = [0, 20] },
    { id = "beam", kind = "beam", at_mm = [0, 0], turn_deg = [0, 0, 90] },
    { id = "top", kind = "balloon", at_mm = [0, 0] },
]""")
    box = as_box(tmp_path)
    assert [brick.under for brick in recipe(box, "deep").copied.pieces] == [[], [], [0, 1], [2]]
    act = Act(position("blue blue beam balloon", "deep"), "skilled", box=box)
    reading = act.performance.reading
    assert act.sheet.times_scored("deep") == 1
    assert abs(reading["blue1"].pose.at[1] - reading["blue2"].pose.at[1]) == pytest.approx(40, abs=2)


def test_only_a_performer_can_rehearse():
    with pytest.raises(IllegalAction, match="nothing to perform"):
        next(perform_act(BOX, replace(TOWER, phase="draft"), "master", 1, None))

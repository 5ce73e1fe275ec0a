"""What every screen is told to show, and that the room keeps the same pace."""

import pytest

from support.circus_acts import act
from support.circus_games import new_game, play_act
from support.leo_games import SLOW_DAY, SLOW_PATH, rigged, run
from support.rooms import Device, new_room, wait
from tada.models.geometry.pose import Pose
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.game.beats import scoring_beats, summarise
from tada.sim.circus.live.waiting import is_empty, waiting_backstage
from tada.sim.circus.scoring.structure import Structure
from tada.sim.leo.beats import move_beats


def scored(reading):
    match = new_game(1, timed=False)
    play_act(match, {0: reading})
    return match.view()


def test_a_show_points_out_faults_and_then_awards_and_adds_up():
    view = scored(act(blue1="blue", yellow1="yellow/lying blue1"))
    assert [beat.subject for beat in scoring_beats(STANDARD, view)] == [
        "arrival", "fault", "fault", "applause", "standings",
    ]  # fmt: skip
    view = scored(act(blue1="blue", yellow1="yellow blue1"))
    *_, first, second, applause, _standings = scoring_beats(STANDARD, view)
    assert (first.pieces, second.pieces, first.points + second.points) == (("blue1",), ("yellow1",), 2)
    assert second.sound.pitch / first.sound.pitch == pytest.approx(2 ** (1 / 12))
    assert (applause.points, applause.shown_of(view.results[0][0].sheet).total) == (2, 2)


@pytest.mark.parametrize(
    ("reading", "pieces", "remark"),
    [
        (act(blue1="blue/backstage"), (), "The ring is empty"),
        (act(yellow1="yellow", blue1="blue yellow1"), ("yellow1", "blue1"), "The act stood, but"),
        (act(blue1="blue"), ("blue1",), "None"),  # its fault says why
    ],
)
def test_only_an_empty_ring_is_called_empty(reading, pieces, remark):
    summary = summarise(STANDARD, scored(reading), 1, 0)
    assert summary.pieces == pieces and str(summary.remark).startswith(remark)


def test_the_rules_say_what_is_backstage_until_a_piece_moves():
    kinds = {"blue1": BUILT_IN["blue"], "yellow1": BUILT_IN["yellow"]}
    judged = Structure(act(blue1="blue", yellow1="yellow/backstage"))
    poses = {name: piece.pose for name, piece in judged.pieces.items()}
    assert waiting_backstage(kinds, poses, None, judged) == ("yellow1",)
    assert not is_empty(poses, None, ("yellow1",)) and is_empty(poses, "blue1", ("yellow1",))
    swapped = {"blue1": Pose((0, -100, 0)), "yellow1": Pose((30, 0, 0))}
    assert waiting_backstage(kinds, swapped, None, judged) == ("blue1",)
    assert waiting_backstage(kinds, swapped, "blue1", judged) == ()


def test_leo_hops_each_step_and_the_clock_ticks_each_hour():
    match = rigged({3: "red parrot"}, ["blue 3"])
    beats = move_beats(run(match, "blue 3"), by_a_bot=False)
    assert [beat.place for beat in beats if beat.subject == "hop"] == [1, 2, 3]
    assert [beat.clock for beat in beats if beat.subject == "hour"] == [9, 10, 11, 12]
    night = move_beats(run(rigged(SLOW_PATH, SLOW_DAY), *SLOW_DAY), by_a_bot=False)
    assert [beat.subject for beat in night[-5:]] == ["closing", "home", "sleep", "mane", "rewind"]


def test_a_bot_waits_for_the_beats_that_were_sent_and_then_thinks(tmp_path):
    mina = Device(new_room(tmp_path, "leo", None, "expert"), name="Mina")
    mina.act(mina.state["legal"][0])
    showing_s = sum(beat["seconds"] for beat in mina.state["notes"]["beats"])
    thinking_s, _pointing_s = mina.room.driver.thinking_s()
    wait([mina], showing_s + thinking_s - 0.1)
    assert mina.state["n"] == 1
    wait([mina], 0.2)
    assert mina.state["n"] == 2

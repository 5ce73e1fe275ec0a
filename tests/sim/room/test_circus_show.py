"""What makes a game a show: the peril, the hands and the running score in a film, and the finale's encores."""

import math
from pathlib import Path

import pytest

from support.circus_acts import act
from support.rooms import Device, draft, new_room, until, wait
from tada.models.geometry.pose import Pose, X, about
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.live import suspense
from tada.sim.circus.scoring.applause import score
from tada.sim.circus.scoring.cue_sheet import CueSheet, Deed
from tada.sim.circus.scoring.lines import score_lines
from tada.sim.circus.scoring.structure import Structure
from tada.sim.games import ENTRIES, GAMES
from tada.sim.room.room import Room
from tada.sim.state.layout import ORDINARY
from tada.sim.state.reading import PieceReading
from tada.sim.turns import load_match


def put(device, name, x, height_mm):
    device.hand("grab", name=name)
    device.hand("aim", x=x, y=0, pointing_mm=height_mm)
    wait([device], 0.6)
    device.hand("release")
    wait([device], 0.3)
    until([device], lambda: device.own["is_read"])
    wait([device], 0.1)


def finish(device):
    device.hand("ta_da")
    until([device], lambda: device.state["view"]["phase"] != "perform")
    draft([device])
    device.send("begin")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """Alone: two high in act one, a yellow that topples off in act two, and an empty ring in act three."""
    mina = Device(new_room(tmp_path_factory.mktemp("game"), "circus", None))
    wait([mina])
    draft([mina])
    mina.send("begin")
    put(mina, "blue1", 0, 12)
    put(mina, "yellow1", 0, 24)
    two_high = mina.own
    finish(mina)
    put(mina, "blue1", 0, 12)
    put(mina, "yellow1", 16, 26)
    finish(mina)
    finish(mina)
    yield mina, two_high
    mina.room.close()


def test_the_room_chooses_the_performers_sounds_and_lists_the_score(game):
    mina, two_high = game
    news = [message["acts"].get("0") or {} for message in mina.heard if message["type"] == "acts"]
    sounds = [reaction["sound"]["name"] for each in news for reaction in each.get("reactions", ())]
    assert sounds == ["fanfare", "fanfare", "cymbal", "fanfare"]  # three calls, and the opening of the last act
    assert {clack["name"] for each in news for clack in each.get("clacks", ())} == {"clack"}
    assert [(line["points"], line["fault"]) for line in two_high["lines"]] == [(1, None), (1, None)]


def test_equal_reasons_share_a_line():
    sheet = score(Structure(act(blue1="blue", blue2="blue", blue3="blue", blue4="blue", beam1="beam blue1 blue2")))
    lines = score_lines(sheet, {f"blue{n}": BUILT_IN["blue"] for n in range(1, 5)})
    assert [(line.points, line.fault) for line in lines] == [(2, None), (0, "idle")]


def test_the_peril_of_two_acrobats_follows_the_tilt_at_which_they_tip(game):
    blue = BUILT_IN["blue"]
    centre_mm = blue.centre_of_mass_mm[2] + blue.shape.size[2] / 2  # of both together
    tips_deg = math.degrees(math.atan(blue.shape.size[1] / 2 / centre_mm))
    assert game[1]["peril"] == pytest.approx(1 - tips_deg / 15, abs=0.1)
    assert game[1]["peril"] > 0


def test_statics_is_asked_once_for_each_rest_and_never_about_a_piece_that_is_alone(monkeypatch):
    asked = []
    monkeypatch.setattr(suspense, "peril", lambda layout: asked.append(set(layout.pieces)) or 0.44)
    owned, floor = {name: BUILT_IN[name] for name in ("blue", "yellow", "barrel")}, (((0.0, 0.0),),)

    def act(x):
        return Structure(
            {
                "blue": PieceReading(
                    "blue", "blue", Pose((0, 0, 0)), on_ground=True, footprints=floor, carries=("yellow",)
                ),
                "yellow": PieceReading("yellow", "yellow", Pose((x, 0, 24))),
                "barrel": PieceReading(
                    "barrel", "barrel", Pose((40, 0, 8), about(X, 90)), on_ground=True, footprints=floor
                ),
            }
        )

    gauge = suspense.Suspense(owned, ORDINARY)
    assert [gauge.of(act(x)) for x in (0, 0.01, 0.02, 3)] == [0.4] * 4
    assert asked == [{"blue", "yellow"}] * 2


def test_the_finale_shows_the_best_act_and_then_the_best_collapse_to_every_device(game):
    mina = game[0]
    points = sum(award["points"] for award in mina.state["view"]["results"][0][0]["sheet"]["awards"])
    assert mina.table["highlights"] == [
        {"what": "act", "seat": 0, "act": 1, "count": points},
        {"what": "collapse", "seat": 0, "act": 2, "count": 1},
    ]
    devices = [mina, guest := Device(mina.room)]
    until(devices, lambda: guest.table["encore"] == "act", 6)
    assert list(guest.acts[0]["poses"]) == [name for name, _kind in mina.state["view"]["players"][0]["pieces"]][:7]
    until(devices, lambda: guest.acts[0]["held"] == "yellow1", 6)
    until(devices, lambda: guest.acts[0]["score"] == points, 6)
    assert guest.acts[0]["peril"] == game[1]["peril"]
    until(devices, lambda: guest.table["encore"] == "collapse", 6)
    assert guest.acts[0]["poses"]["yellow1"][2] > 20
    until(devices, lambda: guest.acts[0]["poses"]["yellow1"][2] < 15, 12)
    until(devices, lambda: guest.table["encore"] is None, 12)
    assert guest.acts == {}
    assert guest.send("encore", what="act") == "no_seat"
    assert mina.send("encore", what="the lot") == "malformed"
    assert (mina.send("encore", what="collapse"), mina.table["encore"]) == (None, "collapse")
    assert (mina.send("encore"), mina.table["encore"]) == (None, None)


def test_a_save_with_no_films_has_a_best_act_and_no_collapse():
    saved = load_match(Path(__file__).parents[2] / "releases/1/saves/circus-own-box-finished.json", GAMES)
    room = Room.replaying(saved, ENTRIES)
    watcher = Device(room, token=room.seating.stage_token)
    assert watcher.send("encore", what="act") == "not_now"
    watcher.send("playback", speed=1e4)
    until([watcher], lambda: watcher.table["encore"])
    (best,) = watcher.table["highlights"]
    assert best["count"] == max(map(max, saved.standing.details["scores_by_act"]))
    until([watcher], lambda: watcher.acts[best["seat"]]["score"] == best["count"])


def test_a_film_does_not_tell_of_a_lost_challenge_before_it_is_lost():
    log = CueSheet(STANDARD.challenges["take-a-bow"].cues, [Deed(time_s, "bow") for time_s in (1, 2, 3)])
    assert [log.lost(time_s) is None for time_s in (2.5, 3.5)] == [True, False]

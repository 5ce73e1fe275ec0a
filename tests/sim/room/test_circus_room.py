import time

import pytest

from support.circus_acts import tower
from support.rooms import (
    Device,
    acrobat_points,
    draft,
    new_room,
    pick_up,
    place,
    ray_to,
    stack_two,
    until,
    wait,
)
from tada.models.base.errors import BadInput
from tada.models.geometry.pose import Pose, Z, about
from tada.sim.circus.game.performance import perform
from tada.sim.circus.live import film
from tada.sim.games import ENTRIES, GAMES
from tada.sim.room.room import Room
from tada.sim.turns import Autosaver, load_match


@pytest.fixture
def table(tmp_path):
    """Devices for the people, at the first curtain."""
    rooms = []

    def make(*bots, **options):
        rooms.append(new_room(tmp_path, "circus", *bots, **options))
        devices = [Device(rooms[-1]) for bot in bots if bot is None]
        wait(devices)
        draft(devices)
        return devices

    yield make
    for room in rooms:
        room.close()


def begin(devices):
    for device in devices:
        device.send("begin")
    wait(devices)


def test_a_whole_game_is_played_with_json_alone_and_can_be_watched_again(table):
    devices = table(None, None, "novice")
    first = devices[0]
    for act in (1, 2, 3):
        while first.state["view"]["phase"] == "perform":
            on = [device for device in devices if device.own.get("state") == "curtain"]
            begin(on) if on else first.send("hurry", speed=100)
            for device in on:
                wait(devices)
                stack_two(devices, device)
                device.hand("ta_da")
            n = first.state["n"]
            until(devices, lambda n=n, on=on: first.state["n"] >= n + max(1, len(on)))
        if act < 3:
            assert [acrobat_points(first, seat) for seat in (0, 1)] == [2, 2]
            assert first.state["view"]["results"][-1][0]["sheet"]["awards"][-1]["points"] == 2  # the first to call
        draft(devices)
    saved = load_match(first.room.saver.path, GAMES)
    assert saved.over and list(saved.standing.scores) == first.state["standing"]["scores"]

    replay = Room.replaying(saved, ENTRIES)
    watcher = Device(replay, token=replay.seating.stage_token)
    watcher.send("playback", speed=4)
    until([watcher], lambda: watcher.acts.get(0, {}).get("poses", {}).get("yellow1", [0] * 3)[2] > 25)  # in the air
    watcher.send("playback", speed=1000)
    until([watcher], lambda: watcher.state["over"])
    assert watcher.state["standing"] == first.state["standing"]


def test_a_seat_cannot_hand_in_a_reading_of_its_own(table):
    (mina,) = table(None)
    made_up = perform(tower(mina.state["view"]["players"][0]["pieces"]))
    assert mina.act(made_up) == "illegal"
    assert mina.state["view"]["performed"] == []


@pytest.mark.parametrize(
    "command",
    [
        {"do": "orient", "turn": [float("nan"), 0, 0, 1]},
        {"do": "aim", "x": float("inf"), "y": 0},
        {"do": "lift", "by_mm": "3"},
        {"do": "tilt", "degrees": [20, 0]},
        {"do": "take", "name": "blue1"},
        {"do": "bring", "name": "red9", "kind": "red", "pose": {"at": [0, 0, 0]}},
    ],
)
def test_a_hand_sends_no_bad_number_and_none_of_the_stages_commands(table, command):
    devices = table(None)
    begin(devices)
    pick_up(devices[0], "blue1")
    assert devices[0].send("hand", command=command) == "malformed"
    wait(devices, 0.5)
    assert devices[0].own["poses"]["blue1"][2] == pytest.approx(3, abs=0.2)


def test_curtains_rise_together_and_a_rival_sees_the_ring_and_its_running_score(table):
    devices = mina, junho = table(None, None)
    mina.send("begin")
    wait(devices, 1)
    assert (mina.own["state"], mina.own["time_s"]) == ("ready", 0)
    junho.send("begin")
    wait(devices)
    stack_two(devices, mina)
    assert mina.own["time_s"] == pytest.approx(junho.own["time_s"], abs=0.11)
    assert junho.acts[0]["poses"]["yellow1"][2] == pytest.approx(24, abs=0.05)
    assert mina.own["score"] == junho.acts[0]["score"] == 2
    junho.hand("grab", name="nobody's")
    assert junho.own["held"] is None


def test_a_drop_sets_the_piece_down_and_stops_only_that_clock_with_the_unnoticed_seconds_given_back(table):
    devices = mina, junho = table(None, None)
    begin(devices)
    place(devices, junho, "blue1", 0, 12)
    pick_up(junho, "yellow1")
    junho.hand("point", ray=ray_to(0, -5, 24))
    wait(devices, 1)
    gone_s = mina.room.driver.performances.live[1].time_s
    wait([mina], 8)
    junho.session.silent_s = 8
    junho.drop()
    wait([mina], 5)
    assert (mina.table["halt"], mina.own["time_s"]) == (None, pytest.approx(gone_s + 13, abs=0.15))
    devices[1] = back = junho.returned()
    wait(devices, 2.5)
    assert (back.own["held"], back.own["poses"]["yellow1"][2]) == (None, pytest.approx(24, abs=0.05))
    assert (back.table["halt"]["count"], back.own["time_s"]) == (1, pytest.approx(gone_s, abs=0.05))
    assert mina.table["halt"] is None
    wait(devices, 1.5)
    assert (back.table["halt"], back.own["time_s"]) == (None, pytest.approx(gone_s + 1, abs=0.2))
    for device in devices:
        device.hand("ta_da")
    until(devices, lambda: mina.state["view"]["phase"] == "score")
    assert acrobat_points(mina, 1) == 2


def test_the_music_does_not_run_out_on_a_phone_that_has_gone_quiet(table):
    devices = (mina,) = table(None)
    begin(devices)
    mina.room.driver.performances.live[0].ticks = 117 * 60
    mina.session.silent_s = 2
    wait(devices, 3.5)
    mina.session.silent_s = 4
    wait(devices)
    assert (mina.own["state"], mina.own["time_s"]) == ("building", pytest.approx(116, abs=0.1))


def test_nobody_waits_at_the_curtain_for_someone_who_is_away_and_their_act_waits_for_them(table):
    mina, junho = table(None, None)
    junho.send("begin")
    junho.drop()
    begin([mina])
    mina.hand("ta_da")
    until([mina], lambda: mina.table["halt"])
    assert (mina.table["halt"]["missing"], mina.state["view"]["performed"]) == ([1], [0])
    back = junho.returned()
    wait([mina, back], 2)
    assert (back.own["state"], back.own["time_s"]) == ("curtain", 0)


def test_a_pause_holds_the_hand(table):
    devices = mina, junho = table(None, None)
    begin(devices)
    junho.send("pause", on=True)
    pick_up(mina, "blue1")
    mina.hand("ta_da")
    wait(devices)
    assert (mina.own["held"], mina.own["state"]) == (None, "building")


def test_a_stand_in_builds_on_beside_a_half_built_act(table):
    devices = mina, junho = table(None, None)
    begin(devices)
    stack_two(devices, junho)
    built, left_s = junho.own["poses"], junho.own["time_s"]
    junho.drop()
    mina.send("stand_in", seat=1, on=True)
    mina.hand("ta_da")
    mina.send("hurry", speed=100)
    until([mina], lambda: mina.state["view"]["phase"] == "score")
    performance = mina.state["view"]["results"][0][1]["performance"]
    by_the_bot = {deed["piece"] for deed in performance["log"] if deed["did"] == "grab" and deed["time_s"] > left_s}
    assert by_the_bot and not by_the_bot & {"blue1", "yellow1"}
    assert performance["reading"]["yellow1"]["pose"]["at"] == pytest.approx(built["yellow1"][:3], abs=0.1)
    assert acrobat_points(mina, 1) > 2


def test_whoever_is_back_finds_their_own_tower_and_what_the_bot_has_set_down(table):
    devices = mina, junho = table(None, None)
    begin(devices)
    stack_two(devices, junho)
    junho.drop()
    mina.send("stand_in", seat=1, on=True)
    mina.hand("ta_da")
    held = set()
    until([mina], lambda: held.add(mina.acts[1]["held"]) or len(held - {None}) == 2)
    seen = mina.acts[1]
    (set_down,) = held - {None, seen["held"]}
    devices[1] = back = junho.returned()
    begin([back])
    wait(devices, 1)
    for name in ("blue1", "yellow1", set_down):
        assert back.own["poses"][name][:3] == pytest.approx(seen["poses"][name][:3], abs=0.2)
    assert back.own["time_s"] == pytest.approx(seen["time_s"] + 1, abs=0.3)


def test_a_bot_that_stands_in_builds_and_gives_the_seat_back_with_the_time_that_is_left(table):
    devices = mina, junho = table(None, None)
    junho.drop()
    mina.send("stand_in", seat=1, on=True)
    begin([mina])
    mina.hand("ta_da")
    until([mina], lambda: any(abs(pose[1]) < 40 for pose in mina.acts[1]["poses"].values()))
    used_s = mina.acts[1]["time_s"]
    devices[1] = back = junho.returned()
    begin([back])
    assert back.own["time_s"] == pytest.approx(used_s, abs=0.3)
    stack_two(devices, back)
    back.hand("ta_da")
    until(devices, lambda: mina.state["view"]["phase"] == "score")
    assert acrobat_points(mina, 1) == 2


def test_a_host_that_is_killed_resumes_with_every_ring_and_clock(table):
    devices = table(None, None, "skilled")
    begin(devices)
    for device in devices:
        stack_two(devices, device)
    acts = devices[0].room.driver.performances
    while not acts.films[2].handed_in:
        acts.rest(0)
        time.sleep(0.02)
    wait(devices, 14)
    devices[0].room.saver.finish()
    room = Room.resuming(
        Autosaver.resume(devices[0].room.saver.path, GAMES), ENTRIES, devices[0].room.saver.path.parent, staged=False
    )  # and never closed
    again = [Device(room, name=name) for name in ("Mina", "준호")]
    wait(again)
    for old, new in zip(devices, again, strict=True):
        assert 0 <= old.own["time_s"] - new.own["time_s"] < 4
        assert new.own["poses"]["yellow1"] == pytest.approx(old.own["poses"]["yellow1"], abs=0.05)
    assert again[0].acts[2]["time_s"] > 12
    assert any(abs(pose[1]) < 40 for pose in again[0].acts[2]["poses"].values())
    room.close()


def resumed(room):
    room.close()
    return Room.resuming(Autosaver.resume(room.saver.path, GAMES), ENTRIES, room.saver.path.parent, staged=False)


def test_after_continue_a_bot_that_was_still_building_neither_starts_again_nor_sends_the_clock_back(table):
    devices = (mina,) = table(None, "skilled")
    begin(devices)
    acts = mina.room.driver.performances
    while acts.films[1].known_s < 14:
        acts.rest(0)
        time.sleep(0.002)
    acts._bots.close()  # as on a slow machine, its act is not finished when the game is left
    wait(devices, 13)
    before = mina.acts[1]
    assert not acts.films[1].handed_in and not before["is_empty"]
    room = resumed(mina.room)
    back = Device(room, name="Mina")
    begin([back])
    back.hand("ta_da")
    for name, pose in before["poses"].items():
        assert back.acts[1]["poses"][name] == pytest.approx(pose, abs=0.05)
    clocks = [before["time_s"] - 0.01]
    until([back], lambda: clocks.append(back.acts[1]["time_s"]) or clocks[-1] > 15)
    assert clocks == sorted(clocks)
    room.close()


def test_a_damaged_film_is_said_and_costs_nothing_that_was_built(table):
    devices = (mina,) = table(None)
    begin(devices)
    stack_two(devices, mina)
    mina.room.close()
    path = mina.room.saver.path
    path.write_text(path.read_text("utf-8").replace('"film": "', '"film": "AAAA'), "utf-8")
    room = Room.resuming(Autosaver.resume(path, GAMES), ENTRIES, path.parent, staged=False)
    back = Device(room, name="Mina")
    assert "recording of an act is damaged" in back.notice["text"]["template"]
    assert back.own["poses"]["yellow1"][2] == pytest.approx(24, abs=0.05)
    room.close()


def test_a_film_comes_back_from_a_save_and_a_long_one_keeps_its_ends(monkeypatch):
    frames = [film.FilmFrame(n / 30, {"a": Pose((n / 7, 3, 0), about(Z, n))}) for n in range(300)]
    frames[5] = frames[5]._replace(poses={"b": Pose((1, 2, 3))})
    frames[150] = frames[150]._replace(gone=("b",))
    back = film.unpack(film.pack(frames, "ab"), "ab")
    assert [(f.time_s, f.gone) for f in back] == [(pytest.approx(f.time_s), f.gone) for f in frames]
    assert sum(back[-1].poses["a"], ()) == pytest.approx(sum(frames[-1].poses["a"], ()), abs=0.011)
    monkeypatch.setattr(film, "MAX_ROWS", 100)
    short, shown = film.unpack(film.pack(frames, "ab"), "ab"), {}
    for frame in short:
        film.show(frame, shown)
    assert len(short) <= 100 and shown == back[-1].poses
    for damaged in ("", "not base 64", film.pack(frames, "ab")[:-8], film.pack(frames, "cba")):
        with pytest.raises(BadInput, match="damaged"):
            film.unpack(damaged, "ab")

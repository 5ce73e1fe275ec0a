"""The dare and the bots' films, at a table."""

from contextlib import closing

import pytest

from support.rooms import Device, draft, new_room, stack_two, until, wait
from tada.sim.circus.game.tuning import TUNING
from tada.sim.circus.hosted.performances import ADMIRE_S
from tada.sim.games import ENTRIES, GAMES
from tada.sim.room.room import Room
from tada.sim.turns import load_match


@pytest.fixture
def room(tmp_path):
    rooms = []

    def make(*bots, **options):
        rooms.append(new_room(tmp_path, "circus", *bots, **options))
        return rooms[-1]

    yield make
    for each in rooms:
        each.close()


def at_the_offer(table):
    """The second player, who is not the host, has two acrobats and has called Ta-da!."""
    devices = junho, mina = Device(table), Device(table)
    wait(devices)
    draft(devices)
    for device in devices:
        device.send("begin")
    stack_two(devices, mina)
    mina.hand("ta_da")
    until(devices, lambda: mina.own["state"] == "choosing")
    return junho, mina


def test_a_dare_that_was_taken_up_goes_on_without_its_player_and_is_replayed_from_the_save(room):
    table = room(None, None, dare=True)
    junho, mina = at_the_offer(table)
    assert junho.hand("dare_tilt", tilt_deg=4) is None and mina.hand("dare_tilt", tilt_deg=5) == "illegal"
    mina.hand("dare_tilt", tilt_deg=10)
    mina.drop()
    until([junho], lambda: junho.acts[1]["dare"]["lean_deg"] == 10)
    until([junho], lambda: junho.acts[1]["score"] == 2 + 3)
    junho.hand("ta_da")
    until([junho], lambda: junho.state["view"]["phase"] == "score")
    assert [player["score"] for player in junho.state["view"]["players"]] == [0, 2 + 3 + 2]  # and the speed token

    table.close()
    with closing(Room.replaying(load_match(table.saver.path, GAMES), ENTRIES)) as replay:
        watcher = Device(replay)
        until([watcher], lambda: (watcher.acts.get(1, {}).get("dare") or {}).get("lean_deg") == 10)
        until([watcher], lambda: watcher.acts[1]["dare"]["stage"] == "stood")


def test_a_stand_in_answers_the_offer_for_a_player_who_has_gone(room):
    junho, mina = at_the_offer(room(None, None, dare=True))
    mina.drop()
    junho.hand("ta_da")
    until([junho], lambda: junho.table["halt"] or junho.table["seats"][1]["overdue"])
    assert junho.send("stand_in", seat=1, on=True) is None
    until([junho], lambda: junho.state["view"]["phase"] == "score")
    assert junho.state["view"]["results"][0][1]["performance"]["dare"]["stood"]


def test_a_bot_shows_that_it_is_thinking_and_skip_cuts_to_its_result(room):
    watcher = Device(room("novice", staged=False))
    until([watcher], lambda: watcher.acts.get(0, {}).get("time_s", 0) > 1)
    assert watcher.acts[0]["is_thinking"]
    watcher.room.driver.speed = TUNING.skip
    times_s = set()
    until([watcher], lambda: times_s.add(watcher.acts[0]["time_s"]) or watcher.acts[0]["state"] == "done")
    assert len(times_s) <= 3  # where it was, and its end
    wait([watcher], ADMIRE_S - 0.3)
    assert watcher.state["view"]["phase"] == "perform" and watcher.acts[0]["score"] > 0
    wait([watcher], 0.6)
    assert watcher.state["view"]["phase"] == "score"

"""Each seat chooses its hand."""

import json

import pytest

from support.rooms import Device, draft, new_room, pick_up, ray_to, wait
from tada.sim.games import ENTRIES, GAMES
from tada.sim.room.room import Room
from tada.sim.turns import Autosaver


def hands(device):
    device.listen()
    return [seat["hand"] for seat in device.table["seats"]]


def height_when_pointing_high(devices, device):
    pick_up(device, "blue1")
    device.hand("point", ray=ray_to(0, -5, 92))
    wait(devices, 0.8)
    return device.own["poses"]["blue1"][2]


def test_a_child_races_a_parent_and_a_resumed_game_keeps_their_hands(tmp_path):
    room = new_room(tmp_path, "circus", None, None)
    child, parent = devices = [Device(room), Device(room)]
    wait(devices)
    draft(devices)
    assert parent.send("choose_hand", hand="free") is None  # at the curtain
    assert parent.send("choose_hand", hand="free", seat=0) == "no_seat"
    assert parent.send("choose_hand", hand="left") == "malformed"
    assert hands(child) == ["gentle", "free"]
    for device in devices:
        device.send("begin")
    wait(devices)
    assert [height_when_pointing_high(devices, each) for each in devices] == pytest.approx([3, 80], abs=0.5)
    assert parent.send("choose_hand", hand="gentle") == "not_now"
    room.close()
    assert [seat.get("hand") for seat in json.loads(room.saver.path.read_bytes())["seats"]] == [None, "free"]

    room = Room.resuming(Autosaver.resume(room.saver.path, GAMES), ENTRIES, tmp_path, staged=False)
    child, parent = devices = [Device(room), Device(room)]
    for device in devices:
        device.send("begin")
    wait(devices, 4)
    assert height_when_pointing_high(devices, parent) == pytest.approx(80, abs=0.5)
    room.close()


def test_in_the_lobby_people_choose_and_bots_cannot(tmp_path):
    room = new_room(tmp_path, "circus", None, None, "novice")
    host = Device(room, name="Sam")
    assert host.send("choose_hand", hand="free", seat=1) is None
    assert host.send("choose_hand", hand="free", seat=2) == "not_now"
    assert host.send("choose_hand", hand="free", seat=7) == "no_seat"
    assert hands(Device(room, name="Kim")) == ["gentle", "free", "gentle"]
    assert room.driver.match.seats[1].hand == "free"
    room.close()


def test_whoever_joins_a_growing_room_gets_the_hand_that_the_host_asked_for(tmp_path):
    room = new_room(tmp_path, "circus", staged=True)
    room.seating.hands = ("free", "gentle")
    devices = [Device(room, name=name) for name in "ABC"]
    assert hands(devices[0]) == ["free", "gentle", "gentle"]

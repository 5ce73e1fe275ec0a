"""The room that is made from what is to be hosted."""

from support.rooms import Device, until
from tada.sim.circus.game.rules import make_setup
from tada.sim.turns import Seat
from tada.ui.server.hosting import Hosting

SETUPS = {"circus": make_setup(), "leo": {}}


def test_whoever_joins_a_windows_lobby_has_a_seat_whatever_seats_the_flags_made():
    room = Hosting("leo", SETUPS, (Seat("Player 1"), Seat("Coco", "expert"))).room()
    assert [Device(room, name=name).seat for name in ("Mina", "Joon")] == [0, 2]


def test_the_other_game_can_follow_one_that_was_resumed():
    first = Hosting("leo", {"leo": {"last_tile": True}}, (Seat("A", "random"), Seat("B", "random")), 1).room()
    Device(first, token=first.seating.stage_token).send("start")
    first.close()
    room = Hosting("circus", SETUPS, save=first.saver.path).room()
    stage = Device(room, token=room.seating.stage_token)
    assert stage.send("configure", game="circus", options={}) == "not_now"
    stage.send("start")
    until([stage], lambda: stage.state["over"], 2000)
    stage.send("again")
    assert (stage.table["game"], stage.table["options"]["last_tile"]) == ("leo", True)
    assert stage.send("configure", game="circus", options={}) is stage.send("start") is None
    assert stage.state["game"] == "circus"
    room.close()

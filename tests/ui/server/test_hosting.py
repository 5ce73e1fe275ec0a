"""The room that is made from what is to be hosted."""

from support.rooms import Device, until
from tada.sim.circus.game.rules import make_setup
from tada.sim.room.requests import AddSeat, Configure
from tada.sim.turns import Seat
from tada.ui.server.hosting import Hosting
from tada.ui.server.keys import KeyKeeper, keys_file, restore_keys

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


def test_either_game_can_be_chosen_in_the_first_lobby():
    room = Hosting("leo", {"leo": {}}, (Seat("A"), Seat("B")), staged=False).room()
    first = Device(room, name="A")
    assert (first.table["games"], first.send("configure", game="circus")) == (["circus", "leo"], None)
    assert Device(room, name="B").state["game"] == "circus"
    room.close()


def test_last_times_choices_are_made_in_a_new_lobby_and_one_that_no_longer_fits_is_said():
    choices = (Configure("leo", {"last_tile": True}), AddSeat("Dad"), AddSeat("Pip", "expert"), AddSeat("Coco", "gone"))
    room = Hosting("circus", SETUPS, choices=choices).room()
    stage = Device(room, token=room.seating.stage_token)
    assert (stage.table["game"], stage.table["options"]["last_tile"], stage.table["mine"]) == ("leo", True, [0])
    assert [seat["bot"] for seat in stage.table["seats"]] == [None, "expert"]
    assert "could not all be used" in stage.notice["text"]["template"]
    assert (stage.table["highlights"], stage.table["encore"]) == ([], None)  # protocol 1 has them in every game


def hosted_and_stopped():
    room = Hosting("leo", SETUPS, (Seat("A"), Seat("B"), Seat("C")), staged=False).room()
    devices = [Device(room, name=name) for name in ("A", "B", "C", "Gran")]
    devices[2].drop()
    devices[0].send("stand_in", seat=2, on=True)
    keeper = KeyKeeper(room, 1)
    keeper.keep()
    keeper.close()
    return devices, Hosting(save=room.saver.path, staged=False).room()


def test_a_resumed_game_knows_its_watchers_and_stand_ins_and_lets_only_the_first_in_by_name():
    devices, room = hosted_and_stopped()
    restore_keys(room)
    first, second = Device(room, name="b"), Device(room, name="A")
    assert (first.seat, second.seat, second.table["asking"]) == (1, None, 0)
    assert [seat["state"] for seat in second.table["seats"]] == ["away", "played", "covered"]
    assert devices[3].returned(room).table["name"] == "Gran"


def test_keys_that_cannot_be_read_are_said_and_everyone_joins_again_by_name():
    _, room = hosted_and_stopped()
    keys_file(room.saver.path).write_text("{")
    said = []
    room.on_announcement = said.append
    restore_keys(room)
    back = Device(room, name="B")
    assert "keys could not be read" in str(said[0]) and (back.seat, back.notice["warning"]) == (1, True)

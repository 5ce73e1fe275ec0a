import copy
import json

import pytest

from support.rooms import Device, new_room, play_out, until, wait
from tada.sim.games import ENTRIES, GAMES
from tada.sim.room.room import Room
from tada.sim.turns import Autosaver, load_match


@pytest.fixture
def pair(tmp_path):
    room = new_room(tmp_path, "leo", None, None, "expert")
    devices = [Device(room, name="Mina"), Device(room, name="준호")]
    wait(devices)
    return devices


def test_a_client_that_knows_six_messages_plays_to_the_end(tmp_path):
    room = new_room(tmp_path, "leo", None, "forgetful", None)
    devices = [Device(room, wants=[], name=name) for name in ("ava", "Somebody")]
    wait(devices)
    play_out(devices)
    saved = load_match(room.saver.path, GAMES)
    assert saved.over and [seat.name for seat in saved.seats] == ["Somebody", "준호", "Ava"]
    for device, seat in zip(devices, (2, 0), strict=True):
        device.listen()
        assert [message["type"] for message in device.heard] == ["welcome"] + ["state"] * (len(saved.record.moves) + 1)
        assert [message["n"] for message in device.heard[1:]] == list(range(len(saved.record.moves) + 1))
        assert device.seat == seat


def test_sending_twice_never_plays_twice(pair):
    mina, _ = pair
    message = {"n": 0, "action": mina.state["legal"][0]}
    assert [mina.send("act", **message), mina.send("act", **message)] == [None, "stale"]
    assert mina.state["n"] == 1


def test_nobody_acts_for_another_seat_or_as_the_host(pair):
    mina, junho = pair
    onlooker, stranger = Device(mina.room, name="Late"), Device(mina.room, wants=None)
    action = mina.state["legal"][0]
    assert junho.send("act", n=0, seat=0, action=action) == "illegal"
    assert onlooker.send("act", n=0, action=action) == onlooker.send("pause", on=True) == "no_seat"
    assert stranger.send("act", n=0, action=action) == "not_joined"
    assert junho.send("stand_in", seat=0, on=True) == junho.send("unseat", seat=0) == "not_host"
    assert mina.room.driver.n == 0
    assert (onlooker.seat, onlooker.state["view"]["hands"], stranger.latest.keys()) == (None, [None] * 3, {"error"})


def test_the_code_and_the_token_are_needed(tmp_path):
    room = new_room(tmp_path, "leo", None, None)
    for join, code in (
        ({"code": "AAAAAA"}, "wrong_code"),
        ({}, "wrong_code"),
        ({"token": ""}, "wrong_token"),
        ({"token": "\ud800"}, "malformed"),
        ({"code": room.seating.code, "name": "two\nlines"}, "malformed"),
    ):
        assert Device(room, wants=None).send("join", protocol=1, **join) == code
    assert Device(room, wants=None).send("join", protocol=2, code=room.seating.code) == "protocol"
    assert all(seat.is_open for seat in room.seating.seats)
    assert Device(room, code=f" {room.seating.code.lower()} ").seat == 0


@pytest.mark.parametrize(
    "message",
    [None, [], "act", {}, {"type": 5}, {"type": "state"}, {"type": "act"}, {"type": "act", "n": True, "action": {}},
     {"type": "act", "n": 0, "action": []}, {"type": "hurry", "speed": float("nan")}, {"type": "ask", "bot": 10**30},
     {"type": "ask", "bot": -1}, {"type": "ask", "bot": 1}, {"type": "hand", "command": {"do": "grab"}},
     {"type": "join", "protocol": 1, "wants": [[]]}, {"type": "again"}, {"type": "start"}],
)  # fmt: skip
def test_nonsense_is_answered_with_one_error(pair, message):
    mina, _ = pair
    mina.room.receive(mina.session, message)
    (answer,) = mina.listen()
    assert answer["type"] == "error" and answer["code"] and answer["reason"]


def test_swapping_the_secrets_changes_no_message(tmp_path):
    """Two games differ in their seed, in the other hands and in every tile that nobody turns up."""

    def messages(swap):
        room = new_room(tmp_path, "leo", None, None, None, staged=True, seed=77)
        stage = Device(room, token=room.seating.stage_token)
        devices = [Device(room, name=name) for name in "ABC"]
        stage.send("start")
        match = room.driver.match
        game, first = match.game, max(match.game.hands[0], key=lambda card: card.steps)
        if swap:
            match.seed = 78
            game.hands[1], game.hands[2] = game.hands[2][::-1] + game.hands[1][-1:], game.hands[1][:-1]
            game.tiles[first.steps :] = game.tiles[first.steps :][::-1]
        watchers = [Device(room, name="Late"), stage.returned(), devices[0].returned()]
        assert watchers[-1].act({"do": "play", "colour": first.colour, "steps": first.steps}) is None
        wait(watchers, 1)
        return [[message | {"token": None} for message in each.heard] for each in watchers]

    plain = messages(False)
    assert plain == messages(True)
    assert all(len(heard) > 3 for heard in plain) and "seed" not in json.dumps(plain)


def test_a_bot_waits_to_be_followed_and_for_a_pause(pair):
    mina, junho = pair
    for device in pair:
        device.listen()
        device.act(device.state["legal"][0])
    wait(pair, 1)
    assert mina.state["n"] == 2
    junho.send("pause", on=True)
    wait(pair, 30)
    assert (mina.state["n"], mina.table["halt"]["paused_by"]) == (2, [1])
    mina.send("go_on")
    until(pair, lambda: mina.state["n"] == 3, 15)


def test_advice_names_a_card_only_to_the_hand_that_holds_it(pair):
    mina, junho = pair
    assert mina.send("ask", bot=2) is junho.send("ask", bot=2) is None
    assert mina.advice["card"] in mina.state["view"]["hands"][0]
    assert junho.advice["card"] is None


def test_a_seat_is_handed_to_a_bot_and_back(pair):
    mina, junho = pair
    mina.act(mina.state["legal"][0])
    hand = copy.deepcopy(junho.state["view"]["hands"][1])
    junho.drop()
    mina.send("go_on")
    assert mina.table["halt"] | {"missing": [1], "may_go_on": False} == mina.table["halt"]  # it is his turn
    mina.send("stand_in", seat=1, on=True)
    until([mina], lambda: mina.state["n"] == 2, 15)
    back = junho.returned()
    assert (back.seat, back.table["seats"][1]["stand_in"], back.table["halt"]) == (1, False, None)
    assert len([card for card in hand if card not in back.state["view"]["hands"][1]]) == 1


def test_a_second_device_with_the_token_takes_the_seat_over(pair):
    mina, _ = pair
    again = mina.returned()
    mina.listen()
    assert (again.seat, mina.error["code"], mina.session.dismissed) == (0, "replaced", True)
    assert mina.send("act", n=0, action=again.state["legal"][0]) == "not_joined"


def test_a_resumed_game_keeps_its_names_and_waits_for_its_people(pair):
    mina, _ = pair
    mina.act(mina.state["legal"][0])
    room = Room.resuming(
        Autosaver.resume(mina.room.saver.path, GAMES), ENTRIES, mina.room.saver.path.parent, staged=False
    )
    junho = Device(room, name="준호")
    assert (junho.seat, junho.table["started"]) == (1, False)
    other = Device(room, name="Someone else")
    assert (other.state["n"], other.table["seats"][0]["name"]) == (1, "Mina")


def test_the_lobby_grows_and_the_host_shapes_the_game(tmp_path):
    room = new_room(tmp_path, "leo", staged=True, open_hands=False)
    stage = Device(room, token=room.seating.stage_token)
    assert stage.send("start") == "not_now"
    for number in range(4):
        stage.send("add_seat", name=f"Bot {number}", bot="random")
    phones = [Device(room, name=name) for name in ("<b>A</b>", "B")]  # the second takes a bot's place
    assert stage.send("add_seat", name="X", bot="expert") == "full"
    assert stage.send("unseat", seat=0) is stage.send("add_seat", name="Host") is None
    assert stage.send("configure", game="leo", options={"open_hands": 1}) == "malformed"
    assert stage.send("configure", game="leo", options={"open_hands": True, "starter": 3}) is None
    assert stage.send("start") is None
    wait(phones)
    assert [seat["name"] for seat in stage.table["seats"]] == ["Bot 1", "Bot 2", "<b>A</b>", "B", "Host"]
    assert ([phone.seat for phone in phones], stage.table["mine"], stage.state["acting"]) == ([2, 3], [4], [3])
    assert None not in phones[0].state["view"]["hands"]


def test_after_the_end_the_same_devices_play_again(pair):
    mina, junho = pair
    play_out(pair)
    first = mina.room.saver.path
    assert mina.send("again") is mina.send("start") is None
    junho.listen()
    assert (junho.state["n"], junho.state["acting"], junho.seat) == (0, [1], 1)
    assert load_match(first, GAMES).over and mina.room.saver.path != first

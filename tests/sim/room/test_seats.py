"""Dropping out, getting back in, pauses and stand-ins. The room is the same for every game, so Leo stands for both."""

import pytest

from support.rooms import Device, new_room, play_out, until, wait
from tada.sim.games import GAMES
from tada.sim.room.states import SEAT_TRANSITIONS, SeatEvent, SeatState
from tada.sim.turns import load_match


@pytest.fixture
def three(tmp_path):
    """It is Mina's turn."""
    room = new_room(tmp_path, "leo", None, None, None)
    devices = [Device(room, name=name) for name in ("Mina", "준호", "Ava")]
    wait(devices)
    return devices


def play(device):
    device.listen()
    return device.act(device.state["legal"][0])


def idle(devices, seconds):
    for _ in range(seconds):
        devices[0].room.advance(1)
    wait(devices)


def states(device):
    device.listen()
    return [seat["state"] for seat in device.table["seats"]]


def notices(device):
    device.listen()
    return [message["text"]["template"] for message in device.heard if message["type"] == "notice"]


def hands_seen(device):
    device.listen()
    heard = [message["view"]["hands"] for message in device.heard if message["type"] == "state"]
    return {seat for hands in heard for seat, hand in enumerate(hands) if hand}


def test_whatever_state_a_persons_seat_is_in_it_can_be_taken_covered_or_freed():
    for state in set(SeatState) - {SeatState.BOT}:
        assert {SeatEvent.TAKE, SeatEvent.COVER, SeatEvent.FREE} <= SEAT_TRANSITIONS[state].keys()


@pytest.mark.parametrize("how", ["drops", "hides", "goes silent"])
def test_a_player_who_is_away_stops_nobody_until_it_is_their_turn(three, how):
    mina, junho, ava = three
    if how == "drops":
        ava.drop()
    elif how == "hides":
        ava.send("presence", hidden=True)
    else:
        ava.session.silent_s = 5
    wait([mina, junho])
    assert (states(mina), mina.table["halt"]) == (["played", "played", "away"], None)
    assert play(mina) is play(junho) is None
    assert (junho.table["halt"]["missing"], junho.table["halt"]["may_go_on"]) == ([2], False)
    ava.returned()
    wait([mina])
    assert mina.table["halt"] is None


def test_a_pause_outlives_a_refresh_holds_the_cards_and_cannot_hold_them_for_good(three):
    mina, junho, ava = three
    junho.send("pause", on=True)
    junho.drop()
    junho = junho.returned()
    assert (junho.table["halt"]["paused_by"], junho.table["halt"]["may_decide"]) == ([1], True)
    assert (play(mina), ava.send("go_on")) == ("paused", "not_host")
    idle(three, 30)
    assert ava.table["halt"]["may_decide"] and ava.send("go_on") is None
    assert play(mina) is None


def test_a_host_who_walks_off_can_be_handed_to_a_bot_and_takes_the_seat_back(three):
    mina, junho, _ = three
    idle(three, 110)
    assert junho.send("stand_in", seat=0, on=True) == "not_host"
    idle(three, 11)
    assert junho.table["seats"][0]["overdue"] and junho.send("stand_in", seat=0, on=True) is None
    until(three, lambda: junho.state["n"] == 1, 15)
    assert (junho.table["is_host"], mina.table["seats"][0]["stand_in"]) == (True, True)
    assert mina.send("stand_in", seat=0, on=False) is None
    assert states(mina)[0] == "played"


def test_a_flaky_phone_stops_its_stand_in_only_once(three):
    mina, junho, _ = three
    play(mina)
    for after_its_return in ("played", "covered"):
        junho.drop()
        mina.send("stand_in", seat=1, on=True)
        junho = junho.returned()
        assert states(mina)[1] == after_its_return
    until([mina], lambda: mina.state["n"] == 2, 15)


def test_a_stand_in_leaves_the_night_to_someone_who_is_there(three):
    mina = three[0]
    while mina.state["view"]["phase"] == "day":
        play(three[mina.state["acting"][0]])
        wait(three)
    sleeper = three[mina.state["acting"][0]]
    others = [device for device in three if device is not sleeper]
    sleeper.drop()
    wait(others)
    assert others[0].table["halt"] is None
    others[0].send("stand_in", seat=sleeper.seat, on=True)
    idle(others, 60)
    (waker,) = [device for device in others if device.state["legal"]]
    assert (waker.state["view"]["phase"], waker.state["acting"]) == ("night", [waker.seat])
    assert play(waker) is None and waker.state["view"]["day"] == 2


def test_a_watcher_comes_back_as_a_watcher_and_takes_a_seat_only_on_purpose(three):
    mina = three[0]
    watcher = Device(mina.room, name="Gran")
    watcher.drop()
    mina.send("unseat", seat=2)
    back = watcher.returned()
    assert (back.seat, hands_seen(back), back.table["seats"][2]["may_take"]) == (None, set(), True)
    assert back.send("sit", seat=1) == "taken"
    assert back.send("sit", seat=2) is None
    assert (back.seat, hands_seen(back)) == (2, {2})
    assert back.send("sit") == "seated"


def test_another_browser_asks_for_the_seat_and_the_old_token_can_take_it_back(three):
    mina, junho, ava = three
    ava.drop()
    mina.send("stand_in", seat=2, on=True)
    other = Device(mina.room, name=" AVA ")
    assert (other.seat, other.table["asking"], hands_seen(other)) == (None, 2, set())
    assert junho.send("allow", seat=2) == "not_host"
    assert mina.send("allow", seat=2, on=False) is None
    assert "not given you" in notices(other)[0] and hands_seen(other) == set()
    assert other.send("sit", seat=2) is mina.send("allow", seat=2) is None
    assert (states(other)[2], other.seat, hands_seen(other)) == ("played", 2, {2})
    assert "another device" in notices(junho)[0]

    back = ava.returned()
    other.listen()
    assert (back.seat, other.seat, other.state["view"]["hands"]) == (2, None, [None] * 3)
    other.drop()
    assert other.returned().seat is None


def test_a_seat_that_is_freed_goes_to_whoever_has_asked_for_it(three):
    mina, _, ava = three
    ava.drop()
    other = Device(mina.room, name="Ava")
    mina.send("unseat", seat=2)
    other.listen()
    assert other.seat == 2


@pytest.mark.parametrize(("attempt", "noticed"), [("abc", True), ("abc", False), (None, True)])
def test_a_connection_that_is_lost_during_join_takes_no_second_seat(tmp_path, attempt, noticed):
    room = new_room(tmp_path, "leo", staged=True)
    lost = Device(room, name="Mina", attempt=attempt)
    if noticed:
        lost.drop()
    again = Device(room, name="Mina", attempt=attempt)
    assert len(again.table["seats"]) == 1
    assert (again.seat, again.table["asking"]) == ((0, None) if attempt else (None, 0))


def test_no_two_seats_have_one_name_one_face_or_one_colour(tmp_path):
    room = new_room(tmp_path, "leo", staged=True)
    first, second, _ = (Device(room, name=name, face=5) for name in ("Mina", "mina", "Mina"))
    first.listen()
    seats = first.table["seats"]
    assert [seat["name"] for seat in seats] == ["Mina", "mina 2", "Mina 3"]
    assert seats[0]["face"] == 5 and all(len({seat[key] for seat in seats}) == 3 for key in ("face", "colour"))
    assert (second.send("profile", name="MINA"), second.send("profile", face=5)) == ("name_taken", "face_taken")
    assert (second.send("profile", name="Joon", face=7), first.send("leave")) == (None, "left")
    second.listen()
    assert (second.seat, second.table["name"], second.table["seats"][0]["face"]) == (0, "Joon", 7)


def test_a_new_name_and_face_are_saved_and_a_bot_plays_for_someone_who_leaves(three):
    mina, junho, _ = three
    assert junho.send("profile", name="Joon", face=6) is None
    saved = load_match(mina.room.saver.path, GAMES).seats[1]
    assert (saved.name, saved.face) == ("Joon", 6)
    assert mina.send("leave") == "left"
    assert mina.returned().error["code"] == "wrong_token"
    until([junho], lambda: junho.state["n"] == 1, 15)
    assert junho.table["is_host"] and "has left" in notices(junho)[0]


def test_after_play_again_a_watcher_and_a_latecomer_get_seats(three):
    mina = three[0]
    watcher = Device(mina.room, name="Gran")
    assert not watcher.table["may_sit"]
    play_out(three)
    assert mina.send("again", options={"open_hands": 3}) == "malformed"
    assert mina.send("again", options={"open_hands": True}) is None
    watcher.listen()
    assert (watcher.seat, watcher.table["may_sit"], watcher.table["options"]["open_hands"]) == (None, True, True)
    assert watcher.send("sit") is None
    assert (watcher.seat, Device(mina.room, name="Late").seat) == (3, 4)


def test_removing_the_empty_seat_leaves_a_lobby_that_waits_for_one_more(tmp_path):
    room = new_room(tmp_path, "leo", None, None)
    mina = Device(room, name="Mina")
    assert mina.send("unseat", seat=1) is None
    wait([mina])
    assert not mina.table["started"]
    assert Device(room, name="Joon").table["started"]


def test_a_set_up_that_the_rules_refuse_leaves_the_lobby_open_and_says_why(tmp_path):
    room = new_room(tmp_path, "circus", None)
    room.lobby.setups["circus"]["timed"] = "maybe"
    mina = Device(room, name="Mina")
    wait([mina])
    assert (mina.table["phase"], mina.send("start")) == ("lobby", "not_now")
    assert "cannot start" in mina.table["trouble"]["template"] and "maybe" in mina.error["reason"]

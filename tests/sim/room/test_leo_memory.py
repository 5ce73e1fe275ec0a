"""What the room lets players learn of the path: from bots, and on resuming."""

import pytest

from support.leo_games import SLOW_DAY, SLOW_PATH, card, rigged, run
from support.rooms import Device, new_room, wait
from tada.sim.games import ENTRIES, GAMES
from tada.sim.leo import WAKE, play
from tada.sim.leo.laying import numbered
from tada.sim.room.room import Room
from tada.sim.turns import Autosaver

PATH = {2: "signpost", 4: "red zebra", 8: "red lioness", 12: "pink lioness", 13: "red rhino"}
DAY_ONE = ["blue 2", "red 2", "blue 4", "yellow 4", "blue 1"]  # 0 + 0 + 5 + 5 + 2 hours


def seated(saver):
    room = Room.resuming(saver, ENTRIES, saver.path.parent, staged=False)
    devices = [Device(room, name=seat.name) for seat in saver.match.seats if not seat.bot]
    wait(devices)
    return devices


def day_two(folder, **setup):
    """It is seat 1's turn, and seats 2 and 3 are experts."""
    match = rigged(PATH, DAY_ONE, ["blue 2"], seats=(None, None, "expert", "expert"), **setup)
    run(match, *DAY_ONE, "wake")
    return Autosaver(match, folder)


def told(device):
    return [tile["place"] for tile in device.advice["tiles"]]


def test_free_advice_tells_all_to_anyone_and_is_no_action(tmp_path):
    waiting, _acting = seated(day_two(tmp_path))
    n = waiting.state["n"]
    assert waiting.send("ask", bot=2) is None
    assert (told(waiting), waiting.state["n"]) == (list(PATH), n)


def test_a_question_is_spent_by_the_player_whose_turn_it_is_and_stays_spent(tmp_path):
    saver = day_two(tmp_path, advice="one")
    waiting, acting = seated(saver)
    assert waiting.send("ask", bot=2) == "not_now"
    assert acting.send("ask", bot=2) is None
    assert told(acting) == [2, 4]
    assert {"do": "play", **acting.advice["card"]} in acting.state["legal"]
    assert waiting.send("ask", bot=2) is None  # everyone at a table hears an answer
    assert (told(waiting), waiting.advice["card"]) == ([2, 4], None)
    assert acting.send("ask", bot=3) == "illegal"

    waiting, acting = seated(Autosaver.resume(saver.path, GAMES))
    assert (acting.state["view"]["questions"], acting.send("ask", bot=3)) == (0, "illegal")
    assert acting.act(play(card("blue 2"))) is None
    assert acting.send("ask", bot=2) == "not_now"


def test_questions_come_back_at_dawn_and_cannot_be_asked_at_night(tmp_path):
    match = rigged(SLOW_PATH, SLOW_DAY, seats=(None, None, None, "expert"), advice="three")
    devices = seated(Autosaver(match, tmp_path))
    for device, each in zip(devices, SLOW_DAY[:2], strict=False):
        device.send("ask", bot=3)
        device.act(play(card(each)))
    assert match.view().questions == 1
    devices[2].act(play(card(SLOW_DAY[2])))
    assert devices[0].send("ask", bot=3) == "illegal"
    devices[0].act(WAKE)
    assert match.view().questions == 3


@pytest.mark.parametrize("setup", [{"advice": "none"}, {"advice": "three", "silent_morning": True}])
def test_a_bot_that_may_not_tell_sends_nothing(tmp_path, setup):
    for device in seated(day_two(tmp_path, **setup)):
        assert device.send("ask", bot=2) is not None
        assert device.act({"do": "ask", "bot": 2}) is not None
        assert "advice" not in device.latest


def test_resuming_shows_the_tiles_that_were_seen_until_a_person_plays(tmp_path):
    waiting, acting = seated(day_two(tmp_path, advice="none"))
    look = {t["place"]: f"{t['colour'] or ''} {t['kind']}".strip() for t in waiting.state["notes"]["look"]}
    assert look == PATH
    acting.act(play(card("blue 2")))
    assert acting.state["notes"]["look"] == []
    acting.drop()
    assert acting.returned().state["notes"]["look"] == []


def test_a_game_that_was_never_left_offers_no_look(tmp_path):
    match = rigged(SLOW_PATH, SLOW_DAY)
    device, _other = seated(Autosaver(match, tmp_path))
    run(match, *SLOW_DAY, "wake")
    device.drop()
    assert device.returned().state["notes"]["look"] == []


def test_the_lobby_takes_a_path_whole_or_by_number_and_refuses_a_bad_one(tmp_path):
    room = new_room(tmp_path, "leo", None, None)
    host, laid = Device(room), numbered(5).model_dump(mode="json")
    assert host.send("configure", game="leo", options={"trail": numbered(6).model_dump()}) is None
    assert host.send("configure", game="leo", options={"trail": 5, "advice": "one"}) is None
    for bad in ({"trail": laid | {"tiles": []}}, {"trail": -1}, {"advice": "lots"}, {"advice": "none", "trail": "x"}):
        assert host.send("configure", game="leo", options=bad) == "malformed"
    setup = Device(room).state["view"]["setup"]
    assert (setup["trail"], setup["advice"]) == (laid, "one")

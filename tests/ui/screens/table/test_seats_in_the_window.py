"""What a window shows, and lets people do, when others at the table come and go."""

import pytest

from support.rooms import Device, draft, new_room
from tada.sim.games import ENTRIES
from tada.sim.room.client import Client, Invitation
from tada.sim.room.local import LocalLink
from tada.sim.room.session import Session
from tada.ui.locale import set_language
from tada.ui.screens.leo.play import RULES_LESSON
from tada.ui.screens.table.screens import following

LONG_NAME = "Wolfeschlegelstein 할머니"


class AsIfRemote(LocalLink):
    is_remote = True

    def __init__(self, room, **join):
        self.room, self._session = room, Session()
        self.send({"type": "join", "protocol": 1, "wants": ["table", "acts", "box"], "code": room.people.code, **join})


def show(player, room, **join):
    """With no `join`, as the stage."""
    invitation = None if join else Invitation(("http://127.0.0.1:8123/",), room.people.code)
    client = Client(AsIfRemote(room, **(join or {"token": room.people.stage_token})), ENTRIES, invitation)
    client.refresh()
    player.app.settings.mark_seen(RULES_LESSON)
    player.app.show(following(client))
    player.wait(0.1)
    return client


def press(player, name):
    player.wait(0.1)
    player.click(name)
    player.wait(0.1)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_stage_frees_covers_and_hands_over_seats_from_its_waiting_card(player, tmp_path, language):
    set_language(language)
    room = new_room(tmp_path, "leo", staged=True)
    client = show(player, room)
    phones = [Device(room, name=name) for name in (LONG_NAME, "준호", "Ava", "Ava", "Zoe")]
    press(player, "start")
    phones[0].drop()
    player.wait(0.1)
    assert all(map(player.sees, ("stand-in-0", "free-0", "players"))) and not player.sees("go-on")
    other = Device(room, name=LONG_NAME)
    press(player, "allow-0")
    assert (other.listen() and other.seat, client.status.halt) == (0, None)

    phones[1].drop()
    Device(room, name="준호")
    press(player, "refuse-1")
    press(player, "players")
    press(player, "free-1")
    press(player, "sit-1")
    assert client.status.mine == (1,) and client.turn.view.hand


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_watcher_is_told_so_takes_a_seat_gets_it_back_from_a_bot_and_leaves(player, tmp_path, language):
    set_language(language)
    room = new_room(tmp_path, "leo", None, None, None)
    mina, _, _ = (Device(room, name=name) for name in ("Mina", "준호", "Ava"))
    client = show(player, room, name="Gran")
    assert player.reads({"en": "You are watching.", "ko": "구경하고 있어요."}[language])
    mina.send("unseat", seat=2)
    press(player, "sit-2")
    mina.send("stand_in", seat=2, on=True)
    press(player, "stand-in-2")
    assert (client.status.mine, client.status.seats[2].state) == ((2,), "played")
    for name in ("players", "profile", "face-6", "new-name"):
        press(player, name)
    player.type("Gran")
    press(player, "ok")
    assert (client.status.seats[2].name[-4:], client.status.seats[2].face) == ("Gran", 6)
    press(player, "give-up")
    press(player, "leave")
    assert mina.listen() and not mina.table["seats"][2]["taken"] and not hasattr(player.app.screen, "client")


def test_a_windows_pause_card_goes_when_someone_else_goes_on(player, tmp_path):
    room = new_room(tmp_path, "circus", None, None)
    mina, own = Device(room, name="Mina"), Device(room, name="준호")
    mina.listen()
    draft([mina, own])
    player.app.settings.mark_seen("stacking")
    client = show(player, room, token=own.welcome["token"])
    mina.send("begin")
    player.wait(1.5)
    press(player, "begin")
    press(player, "hand-pause")
    assert client.status.halt.paused_by == (1,)
    mina.send("go_on")
    player.wait(0.2)
    assert not player.app.dialogs and client.status.halt.count == 3

"""The window as the host's stage, and as a guest of another host."""

import time
from functools import partial

import psutil
import pytest

from support import hosts
from support.circus_window import choose_first
from support.leo_window import settle
from support.rooms import Device
from support.stacking import carry_to, front_of, live
from tada.sim.circus.game.rules import make_setup
from tada.ui.locale import set_language
from tada.ui.screens.leo.play import RULES_LESSON
from tada.ui.screens.menu import Menu
from tada.ui.screens.together.joining import Joining
from tada.ui.screens.together.last_lobby import last_choices
from tada.ui.server import clients
from tada.ui.server.hosting import Hosting


def soon(player, done, *phones):
    """In real time, which is what a host keeps."""
    deadline = time.monotonic() + hosts.PATIENCE_S
    while not done():
        assert time.monotonic() < deadline, f"it did not happen; the screen says {player.app.canvas.words}"
        time.sleep(0.02)
        player.wait()
        for phone in phones:
            phone.listen()
    player.wait()


@pytest.fixture
def on_loopback(monkeypatch):
    from tada.ui.screens.together import opening

    monkeypatch.setattr(opening, "Hosting", partial(opening.Hosting, bind="127.0.0.1", port=0))


def next_time(app):
    """The stage of the lobby that Play together would open now."""
    room = Hosting("circus", {"circus": make_setup()}, choices=last_choices(app)).room()
    return Device(room, token=room.seating.stage_token)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_play_together_from_the_menu_with_a_drop_and_a_stand_in(player, on_loopback, language):
    set_language(language)
    app, before = player.app, set(psutil.Process().children())
    app.settings.mark_seen(RULES_LESSON)
    app.home = Menu
    app.show(Menu)
    player.click("together")
    soon(player, lambda: player.sees("add-host"))
    client, (process,) = app.screen.client, set(psutil.Process().children()) - before
    host = hosts.Host(client.invitation.urls[0], client.invitation.code)
    with host.sockets:
        assert player.reads(host.url[7:-1]) and player.area("start").on_click is None
        phone = host.phone("{Mina} <b>")
        soon(player, lambda: player.reads("{Mina} <b>"))
        player.click("game-leo")
        player.click("add-host")
        player.type("Dad")
        player.key("enter")
        soon(player, lambda: client.status.mine == (1,))
        for name in ("add-bot", "level-king"):
            player.click(name)
        soon(player, lambda: client.status.options.get("last_tile"))
        player.click("start")
        soon(player, lambda: player.sees("players") and "state" in phone.latest, phone)
        assert [hand is not None for hand in client.turn.view.hands] == [False, True, False]

        phone.socket.close()
        soon(player, lambda: player.sees("stand-in-0"))
        assert player.reads("{Mina} <b>") and not player.sees("go-on")  # it is her turn
        player.click("stand-in-0")
        soon(player, lambda: client.turn.n == 1)
        back = host.phone(token=phone.welcome["token"])
        player.click("players")
        soon(player, lambda: player.sees("stand-in-0") and client.status.seats[0].here)
        player.key("escape")
        player.click("home")
        player.click("leave")
    assert isinstance(app.screen, Menu) and not process.is_running() and back.seat == 0
    stage = next_time(app)
    assert (stage.table["game"], stage.table["options"]["last_tile"], stage.table["mine"]) == ("leo", True, [0])
    assert [seat["bot"] or seat["name"] for seat in stage.table["seats"]] == ["Dad", "forgetful"]


def test_a_window_joins_drafts_and_stacks_beside_a_phone_and_comes_back_by_itself(player):
    with hosts.real_host("circus", "--players", 2, "--seed", 1) as host:
        player.app.show(partial(Joining, address=host.url, code="AAAAAA", name="Mina"))
        soon(player, lambda: player.reads("not this game's code"))
        player.click("code")
        player.type(host.code.lower())
        player.key("enter")
        soon(player, lambda: player.reads("A free seat"))
        phone = host.phone("Joon")
        soon(player, lambda: hasattr(player.app.screen, "top"), phone)
        table = player.app.screen
        for n in range(4):
            soon(player, lambda n=n: table.client.turn.n == n == phone.state["n"], phone)
            phone.act(phone.state["legal"][0]) if n % 2 else choose_first(player)
        soon(player, lambda: player.sees("begin"))
        player.wait(1.5)
        player.click("begin")
        hosts.begin([phone])
        soon(player, lambda: player.sees("ta-da"))
        player.move(*front_of(player, "blue1"))
        player.send("press", "left")
        carry_to(player, (20, -5, 12))
        player.send("release", "left")
        soon(player, lambda: phone.acts[0]["poses"]["blue1"][:3] == pytest.approx([20, 0, 0], abs=0.7), phone)
        soon(player, lambda: live(player).view.centre_of("blue1")[:2] == pytest.approx((20, 0), abs=0.7))
        host.process.terminate()
        soon(player, lambda: player.reads("Looking for the game"))
    with hosts.real_host("circus", "--resume", port=None):
        soon(player, lambda: player.sees("begin") and not player.app.screen.client.status.seats[1].here)
        assert live(player).view.centre_of("blue1")[0] == pytest.approx(20, abs=0.7)
        player.app.reset()
        again = clients.join(host.url, None, "Mina")  # a new window needs no code
        soon(player, lambda: again.poll() is not None and again.is_ready)
        assert again.status.mine == (0,)
        again.close()


def test_a_host_that_is_not_there_is_named(player):
    with hosts.real_host("leo") as host:
        pass
    player.app.show(partial(Joining, address=host.url, code=host.code, name="Mina"))
    soon(player, lambda: player.reads(f"no game answers at {host.url}"))
    player.click("join")
    soon(player, lambda: player.reads("no game answers"))


def test_a_window_plays_leo_with_its_own_cards_only(player):
    player.app.settings.mark_seen(RULES_LESSON)
    with hosts.real_host("leo", "--players", 2, "--seed", 1) as host:
        phone = host.phone("Joon")
        player.app.show(partial(Joining, address=host.url, code=host.code, name="Mina"))
        soon(player, lambda: player.reads("Joon is thinking"), phone)
        phone.act(phone.state["legal"][0])
        soon(player, lambda: player.app.screen.client.turn.n == 1)
        settle(player)
        card = next(area.name for area in player.app.canvas.areas if area.name.startswith("card-"))
        player.click(card)
        player.click(card)
        phone.until(lambda: phone.state["n"] == 2)
        assert "card-{colour}-{steps}".format(**phone.state["events"][0]["card"]) == card
        assert player.app.screen.view.hands[0] is None

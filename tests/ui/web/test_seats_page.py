"""Watching, asking for a seat, stand-ins, names and leaving."""

from support.browsers import hosting
from support.rooms import Device, new_room
from tada.sim.room.waiting import IDLE_PATIENCE_S

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# The first socket hears nothing, and then drops.
LOSE_THE_FIRST_WELCOME = """{
    let sockets = 0;
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            if (sockets++) return;
            this.addEventListener("message", (event) => {
                event.stopImmediatePropagation();
                this.close();
            });
        }
    };
}"""


def states(phone):
    return [seat["state"] for seat in phone.table["seats"]]


def test_a_player_who_comes_back_in_another_browser_asks_and_the_host_allows_it(phone, tmp_path):
    with hosting(new_room(tmp_path, "leo", None, None, starter=1)) as host:
        mina = phone().join(host, "Mina")
        joon = phone(language="ko").join(host, "준호")
        joon.sees(".hand.turn")
        joon.run(HIDE, True)
        mina.sees(".veil.missing", "Waiting for 준호")
        mina.sees(".veil .player.away")
        mina.tap(".veil [name=menu]")
        mina.tap("close")
        joon.run(HIDE, False)
        mina.misses(".veil")

        mina.tap("menu")
        mina.tap("stand-in-1")
        mina.tap("close")
        joon.sees(".role", "대신 하고 있어요")
        joon.look("covered")
        mina.until(lambda: mina.state["n"] == 1)
        joon.tap("take-back")
        joon.misses(".role")
        joon.close()
        mina.tap(".hand .pick:enabled")
        mina.tap("go")

        again = phone().join(host, "준호")
        again.sees(".veil.missing", "You have asked for this seat")
        assert again.state["view"]["hands"] == [None, None]
        mina.sees("allow-1")
        mina.look("asked")
        mina.tap("allow-1")
        again.sees(".hand.turn .pick:enabled")
        again.misses(".role")
        mina.misses(".veil")


def test_a_watcher_stays_one_until_they_choose_a_seat_and_is_then_shown_who_holds_up_the_table(phone, tmp_path):
    room = new_room(tmp_path, "leo", None, None)
    with hosting(room) as host:
        _mina, joon = host.call(lambda: [Device(room, name="Mina"), Device(room, name="Joon")])
        ava = phone().join(host, "Ava")
        ava.sees(".role", "You are watching")
        ava.misses("take-a-seat")
        host.call(lambda: joon.send("leave"))
        ava.page.reload()
        ava.sees("take-a-seat")
        ava.misses(".hand")
        ava.look("watcher")
        ava.tap("take-a-seat")
        ava.tap("sit-1")
        ava.sees(".hand .pick")
        ava.misses(".role")

        host.call(lambda: room.advance(IDLE_PATIENCE_S))  # Mina has left her phone awake on the table
        ava.tap("[name=menu].red")
        ava.sees(".places", "Has not played")
        ava.tap("stand-in-0")
        ava.sees(".places", "A bot is playing")


def test_a_phone_takes_one_seat_changes_its_name_and_face_chooses_the_game_and_leaves(phone, tmp_path):
    room = new_room(tmp_path, "leo", None, None, None)
    room.lobby.offer_every_game({})
    with hosting(room) as host:
        mina = phone()
        mina.context.add_init_script(LOSE_THE_FIRST_WELCOME)
        mina.join(host, "Mina").sees(".lobby")
        assert sum(message["type"] == "welcome" for message in mina.heard) == 2
        assert states(mina) == ["played", "open", "open"]

        mina.tap("profile")
        mina.tap("face-6")
        mina.sees("[name=face-6][aria-pressed=true]")
        mina.look("profile")
        mina.page.fill("[name=name]", "미나")
        mina.tap("done")
        mina.sees(".places .mine", "미나")
        mina.sees('.places .mine [data-face="6"]')
        mina.tap("game-circus")
        mina.sees(".shout", "Meeple Circus")
        mina.sees("relaxed")

        mina.tap("leave")
        mina.tap("leave-now")
        mina.sees(".door")
        mina.page.reload()
        assert mina.find("name").input_value() == "미나"
        assert host.call(lambda: Device(room, name="Joon", face=7)).seat == 0
        mina.join(host, "미나").sees('.places .mine [data-face="6"]')  # the phone has remembered its face

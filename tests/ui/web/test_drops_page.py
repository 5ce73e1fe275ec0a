"""Getting in, dropping out and coming back."""

import urllib.error
import urllib.request

import pytest

from support.browsers import choose, hosting
from support.rooms import Device, new_room
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.box.packing import fingerprint
from tada.sim.room.waiting import COUNT_S


def cut(host, seat):
    """As lost Wi-Fi ends: the host gives the socket up."""
    host.call(lambda: [each.abort() for each in host.server.connections if each.session.seats == (seat,)])


def count_down(host, phone):
    host.skip(COUNT_S)
    phone.misses(".veil")


def test_a_refresh_or_lost_wifi_returns_to_the_seat_and_the_others_go_on_meanwhile(phone, tmp_path):
    with hosting(new_room(tmp_path, "circus", None, None, timed=False)) as host:
        mina, joon = phone().join(host, "Mina"), phone(language="ko")
        joon.page.goto(host.url)
        joon.page.fill("[name=name]", "준호")
        joon.page.fill("[name=code]", "aaaaaa")
        joon.tap("join")
        joon.sees(".trouble", "코드")
        joon.look("door")
        joon.page.fill("[name=code]", host.code.lower())
        joon.tap("join")
        joon.tap("close")  # how to play
        choose([mina, joon])
        for each in (mina, joon):
            each.tap("begin")
        joon.sees("[data-state=building]")

        joon.carry("blue", 25, 10)
        joon.until(lambda: joon.own["poses"]["blue1"][0] > 24)
        joon.page.reload()
        joon.touch("End")
        joon.sees(".performing.read:not(.holding)")
        joon.rests()
        assert (joon.seat, joon.own["poses"]["blue1"][:3]) == (1, pytest.approx([25, 0, 0], abs=1))

        joon.context.set_offline(True)
        cut(host, 1)
        joon.sees(".veil.lost")
        mina.until(lambda: mina.table["seats"][1]["state"] == "away")
        mina.misses(".veil")
        joon.context.set_offline(False)
        joon.misses(".veil.lost")
        count_down(host, joon)
        joon.place("yellow", 25, 26)
        joon.sees("applause", "2")

        joon.tap("menu")
        joon.tap("language")
        joon.sees("pause", "Pause")
        joon.tap("pause")
        mina.sees(".veil.paused", "준호 has paused")
        joon.page.reload()  # a pause outlives it
        joon.tap("go-on")
        mina.misses(".veil.paused")
        count_down(host, mina)

        tab = mina.context.new_page()
        tab.goto(host.url)
        mina.sees(".door", "somewhere else")
        tab.close()
        mina.tap("play-here")
        mina.sees(".performing")
        count_down(host, mina)
        mina.tap("menu")
        mina.tap("stand-in-1")
        joon.sees(".watching")
        mina.sees("stand-in-1", "Hand it back")


def test_a_box_is_served_only_to_those_who_have_been_told_its_name(tmp_path):
    def status(path, **headers):
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(urllib.request.Request(f"{host.url}assets/{path}", headers=headers)) as reply:
                return reply.status, reply.headers["ETag"]
        except urllib.error.HTTPError as error:
            return error.code, None

    box = f"circus/box/{fingerprint(STANDARD)}"
    with hosting(new_room(tmp_path, "circus", None)) as host:
        assert status(f"{box}/contents.json")[0] == 404  # no game has started
        box = "circus/box/" + host.call(lambda: Device(host.room)).state["notes"]["box"]
        found, tag = status(f"{box}/contents.json")
        assert (found, status(f"{box}/contents.json", **{"If-None-Match": tag})[0]) == (200, 304)
        for path in (
            "circus/box/guess/contents.json",
            "circus/box/",
            f"{box}/card/999.webp",
            f"{box}/card/1.json",
            "words/de.json",
        ):
            assert status(path)[0] == 404, path

"""Meeple Circus on phones."""

import shutil
from functools import partial
from pathlib import Path

import pytest

from support import hosts
from support.browsers import SIDEWAYS, choose, hosting
from support.circus_acts import act
from support.circus_window import choose_first, hurry
from support.rooms import Device, acrobat_points, new_room
from support.stacking import carry_to, front_of
from tada.sim.circus.game.performance import perform
from tada.sim.circus.hosted.feed import CircusFeed
from tada.ui.screens.together.joining import Joining

BEAR = """format = 1
[props.bear]
name = { en = "<b>bear</b>", ko = "곰" }
mesh = "bear.svg"
thickness_mm = 12
role = "elephant"
""" + "".join(f'[tiles.bear-{n}]\ndeck = "component"\npieces = ["bear"]\n' for n in range(30))
# Standings close by themselves after a while, so the button may be gone at any moment.
LEAVE_THE_STANDINGS = """() => {
    document.querySelector("[name=continue]")?.click();
    return !document.querySelector(".results:not(.finale)");
}"""
# It presses Next until the standings come, and gives the captions on the way.
CAPTIONS = """async () => {
    const captions = [];
    while (!document.querySelector(".results, .swap")) {
        captions.push(document.querySelector(".show .bubble")?.textContent ?? "");
        document.querySelector("[name=next]")?.click();
        await new Promise(requestAnimationFrame);
    }
    return captions.join(" ");
}"""


def begin(*phones):
    for phone in phones:
        phone.tap("begin")
    for phone in phones:
        phone.sees("[data-state=building]")


def give_up(phone):
    phone.tap("ta-da")
    phone.tap("give-up")


def go_on(phones):
    phones[0].until(lambda: all(phone.state["view"]["phase"] == "score" for phone in phones))
    for phone in phones:
        phone.to_the_standings()
    (leader,) = (phone for phone in phones if phone.state["legal"])
    leader.tap("continue")
    phones[0].until(lambda: all(phone.state["view"]["phase"] != "score" for phone in phones))
    for phone in phones:
        phone.until(lambda phone=phone: phone.run(LEAVE_THE_STANDINGS))


def test_two_phones_play_a_designers_box_to_its_end_while_a_third_watches(phone, tmp_path):
    (box := tmp_path / "box").mkdir()
    shutil.copy(Path(__file__).parents[3] / "docs/examples/bear.svg", box)
    (box / "box.toml").write_text(BEAR, encoding="utf-8")
    with hosts.real_host("circus", "--players", 2, "--seed", 1, "--box", box, "--relaxed") as host:
        mina = phone().join(host, "<i>Mina</i>")
        mina.sees(".places", "<i>Mina</i>")
        joon = phone(SIDEWAYS, "ko").join(host, "준호")
        both = [mina, joon]
        mina.tap('[name^="choice-bear"]')
        mina.sees(".details", "<b>bear</b>")
        joon.sees(".banner", "타일")
        mina.tap(".demands ~ section:last-child .pick")
        mina.tap(".demands ~ section:last-child .pick")  # a second touch takes it
        mina.until(lambda: mina.state["n"] == 1)
        choose(both, prefer=[f"bear-{n}" for n in range(30)])
        joon.sees("begin")
        begin(*both)

        mina.sees(".demonstration")
        mina.place("blue", 0, 10)
        mina.sees(".foot .next", "must carry another")
        mina.sees(".tokens .target")
        mina.misses(".token.wrong")
        mina.look("second-move")
        mina.place("yellow", 0, 26)
        mina.sees("applause", "2")
        joon.place("bear", -10, 10)
        joon.place("yellow", -22, 22)
        joon.look("building")
        late = phone().join(host, "Ava")
        late.tap("watch-1")
        late.sees(".timer", "준호")
        late.misses("ta-da")
        late.look("watching")
        late.close()
        mina.tap("ta-da")
        mina.sees(".watching")
        joon.tap("ta-da")

        mina.tap("next")
        mina.sees(".tally", "yellow acrobat off the ground")
        mina.look("show")
        assert [acrobat_points(mina, seat) for seat in (0, 1)] == [2, 1]
        joon.to_the_standings()
        joon.look("standings")
        joon.tap("score-1-0")
        joon.sees(".dialog .lines", "노란")
        joon.tap("close")
        go_on(both)
        joon.sees(".mine .swap")  # he has the least applause
        joon.look("swap")
        demands = joon.state["view"]["demands"]
        choose(both)
        assert len(set(joon.state["view"]["demands"]) - set(demands)) == 1

        begin(*both)
        for each in both:
            give_up(each)
        go_on(both)
        choose(both)
        for seat in mina.state["view"]["order"]:
            begin(both[seat])
            both[1 - seat].sees(".watching")
            give_up(both[seat])
        go_on(both)
        mina.sees(".ribbon", "<i>Mina</i> wins")
        joon.sees(".ribbon", "<i>Mina</i>")
        joon.misses("again")
        joon.tap("[name=encore-act]:not(.on)")  # it also plays once by itself
        mina.sees(".foot", "<i>Mina</i>")
        mina.tap("again")
        joon.sees(".lobby")


def test_a_phone_stacks_beside_a_window_and_each_sees_the_other(phone, player):
    def soon(done):
        mina.until(lambda: player.wait() or done())

    with hosts.real_host("circus", "--players", 2, "--seed", 1, "--relaxed") as host:
        mina = phone().join(host, "Mina")
        player.app.show(partial(Joining, address=host.url, code=host.code, name="Joon"))
        soon(lambda: hasattr(player.app.screen, "top") and "state" in mina.latest)
        client = player.app.screen.client
        for n in range(4):
            soon(lambda n=n: client.turn.n == n == mina.state["n"])
            player.wait()
            if n % 2:
                choose_first(player)
            else:
                mina.tap(".mine .allowed")
                mina.tap("confirm")
        soon(lambda: player.sees("begin"))
        player.wait(1.5)
        player.click("begin")
        begin(mina)
        mina.place("blue", -30, 10)
        soon(lambda: client.feed(CircusFeed).acts[0].poses["blue1"].at == pytest.approx((-30, 0, 0), abs=1))
        soon(lambda: player.sees("ta-da"))
        player.move(*front_of(player, "blue1"))
        player.send("press", "left")
        carry_to(player, (20, -5, 12))
        player.send("release", "left")
        mina.tap("ta-da")
        mina.sees(".watching .timer", "Joon")
        soon(lambda: mina.acts[1]["poses"]["blue1"][0] == pytest.approx(20, abs=1))


def test_each_phone_sees_its_own_show_to_the_end_and_a_newcomer_is_taught_first(phone, tmp_path):
    room = new_room(tmp_path, "circus", None, None, first=1)
    with hosting(room) as host:
        mina = phone(sound=True).join(host, "Mina", newcomer=True)
        joon = host.call(lambda: Device(room, name="Joon"))
        for topic in ("draft", "demands", "applause", "moves", "rules"):
            mina.sees(f".lesson[data-topic={topic}]")
            mina.look(f"lesson-{topic}")
            mina.tap("lesson-next")

        def play_until_joon_has_gone_on():
            match = hurry(room.driver.match, 1)
            match.act(0, perform(act(yellow1="yellow", blue1="blue yellow1")))
            match.act(1, perform({}))
            joon.listen()
            assert joon.act(joon.state["legal"][0]) is None

        host.call(play_until_joon_has_gone_on)
        mina.until(lambda: mina.state["view"]["phase"] == "replace")
        captions = mina.run(CAPTIONS)
        assert "The ring is empty" in captions and "The act stood" in captions
        mina.sees(".swap")
        mina.page.reload()
        mina.sees(".swap")
        mina.misses(".lesson")

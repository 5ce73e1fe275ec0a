"""Stacking on the page: by finger and by mouse, with each handicap, and on cue."""

import io
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from support.browsers import DESKTOP, SIDEWAYS, UPRIGHT, hosting
from support.circus_window import hurry, new_match
from tada.sim.games import ENTRIES
from tada.sim.room.room import Room
from tada.sim.state import commands
from tada.sim.turns import Autosaver


@contextmanager
def performing(phone, folder, challenge=None, *, timed=False, hand="gentle"):
    """Alone, with the curtain up."""
    match = hurry(new_match(None, timed=timed), 3 if challenge else 1)
    match.change_seats([replace(match.seats[0], hand=hand)])
    if challenge:
        match.game.players[0] = replace(match.game.players[0], challenge=challenge)
    with hosting(Room.resuming(Autosaver(match, folder), ENTRIES, folder, staged=False)) as host:
        phone.latest.clear()
        phone.join(host, "Mina").sees("begin")
        phone.tap("begin")
        phone.sees("[data-state=building]")
        yield host


def at(phone, name):
    return phone.own["poses"][name][:3]


def colour_at(phone, spot):
    return np.array(Image.open(io.BytesIO(phone.page.screenshot(scale="css"))).convert("RGB").getpixel(tuple(spot)))


def skip_to(host, time_s):
    act = host.room.driver.performances.live[0]
    host.call(lambda: setattr(act, "ticks", round(time_s * 60)))


def test_a_finger_taps_turns_and_puts_back(phone, tmp_path):
    mina = phone()
    with performing(mina, tmp_path):
        mina.sees(".hint")
        mina.tap("ta-da")
        mina.tap("keep-building")

        finger = mina.carry("blue", 20, 10)
        other, flip = (finger[0] - 120, finger[1] - 90), mina.middle("flip")
        mina.touch("Start", finger, other)  # a second finger neither takes the piece nor zooms
        mina.touch("Move", finger, (other[0] - 30, other[1] - 60))
        mina.touch("End", None, (other[0] - 30, other[1] - 60))
        mina.touch("Start", finger, flip)  # but it can press a button
        mina.touch("End", None, flip)
        mina.until(lambda: abs(mina.own["poses"]["blue1"][4]) > 0.99)
        assert mina.own["held"] == "blue1" and mina.page.evaluate("visualViewport.scale") == 1
        mina.let_go()
        assert at(mina, "blue1") == pytest.approx([20, 0, 24], abs=1)  # on its hands

        mina.tap('.slot[data-kind="yellow"]')  # two taps do as well as a drag
        mina.sees("set-down")
        mina.tap("more")
        mina.look("tools")
        mina.page.touchscreen.tap(*mina.spot(-40, 0, 10))
        mina.until(lambda: at(mina, "yellow1")[0] < -30)
        mina.rests()
        assert at(mina, "yellow1") == pytest.approx([-40, 0, 0], abs=1.5)

        x, y = mina.spot(-40, 0, 30)  # a touch that just misses still takes it
        mina.touch("Start", (x, y))
        mina.until(lambda: mina.own["held"] == "yellow1")
        mina.touch("Move", mina.middle(".tray"))
        mina.let_go()
        assert at(mina, "yellow1")[1] < -60
        mina.sees('.slot[data-kind="yellow"]:not(.empty)')


def test_the_free_hand_sets_down_softly_and_the_tray_leaves_the_tower_alone(phone, tmp_path):
    mina = phone()
    with performing(mina, tmp_path, hand="free"):

        def take_from_tray(kind):
            mina.tap(f'.slot[data-kind="{kind}"]:not(.empty)')
            mina.until(lambda: mina.own["held"] == f"{kind}1" and np.hypot(*at(mina, f"{kind}1")[:2]) < 0.5)

        take_from_tray("blue")
        mina.tap("set-down")
        mina.rests()
        mina.page.touchscreen.tap(*mina.spot(0, 0, 12))
        mina.sees(".glove")
        mina.look("held")
        take_from_tray("yellow")
        assert at(mina, "yellow1")[2] > 50
        mina.tap("set-down")
        mina.rests()
        mina.misses(".glove")
        assert at(mina, "blue1") == pytest.approx([0, 0, 0], abs=1)
        assert at(mina, "yellow1")[2] == pytest.approx(24, abs=0.3)


def test_the_tap_after_a_flick_is_not_lost(phone, tmp_path):
    mina = phone()
    with performing(mina, tmp_path):
        for x, y in ((180, 420), mina.middle('.slot[data-kind="blue"]')):
            mina.touch("Start", (x, y))
            for up in (90, 160, 270):
                mina.touch("Move", (x, y - up))
            mina.touch("End")
            mina.tap("menu")
            mina.tap("close")
            mina.misses(".veil")


def test_a_mouse_stacks_on_a_desktop(phone, tmp_path):
    mina = phone(DESKTOP, "ko", touch=False)
    with performing(mina, tmp_path):
        mouse = mina.page.mouse
        mouse.move(*mina.middle('.slot[data-kind="blue"]:not(.empty)'))
        mouse.down()
        mouse.move(*mina.spot(0, 0, 10), steps=3)
        mina.until(lambda: mina.own["held"])
        mouse.up()
        mina.rests()
        mina.tap('.slot[data-kind="yellow"]')
        mina.sees("set-down")
        mouse.move(*mina.spot(0, 0, 26), steps=2)
        mina.page.keyboard.press("f")
        mina.page.keyboard.press("f")
        mouse.down()
        mouse.up()
        mina.sees("applause", "2")
        mina.look("desktop")
        mina.tap("applause")
        mina.sees(".dialog .lines", "+1")


def test_webgl_draws_the_pieces_where_they_are_and_survives_being_lost(phone, tmp_path):
    mina = phone(webgl=True)
    with performing(mina, tmp_path) as host:
        mina.sees("#scene .solid")
        act = host.room.driver.performances.live[0]
        host.call(lambda: [act.send(c) for c in (commands.Grab("blue1"), commands.Aim(30, 0), commands.Release())])
        mina.until(lambda: at(mina, "blue1")[0] > 29)
        mina.rests()

        def shows_blue():
            red, _, blue = colour_at(mina, mina.spot(24, -5, 5)).astype(int)  # its left leg
            return blue > red + 60

        mina.until(shows_blue)
        red, green, blue = colour_at(mina, mina.spot(-40, -30, 0))
        assert red > green > blue > 90  # sawdust
        sizes = mina.page.evaluate("performance.getEntries().map(entry => entry.encodedBodySize ?? 0)")
        assert 300_000 < sum(sizes) < 1_500_000
        lose = "document.querySelector('#scene canvas').getContext('webgl2')?.getExtension('WEBGL_lose_context')"
        mina.until(lambda: mina.page.evaluate(f"{lose}?.loseContext()") or mina.find("#scene .flat").count())
        mina.until(shows_blue)


def test_the_handicaps(phone, tmp_path):
    mina = phone()
    with performing(mina, tmp_path, "hall-of-mirrors"):
        mina.place("blue", 30, 10)
        assert at(mina, "blue1")[0] == pytest.approx(-30, abs=1)

    with performing(mina, tmp_path, "lights-out"):
        mina.carry("blue", -50, 10)
        mina.until(lambda: colour_at(mina, mina.spot(-50, -20, 0)).max() > 150)
        assert colour_at(mina, mina.spot(50, -20, 0)).max() < 30
        mina.let_go()
        mina.resize(SIDEWAYS)
        mina.until(lambda: colour_at(mina, mina.spot(-50, -20, 0)).max() > 150)
        assert colour_at(mina, mina.spot(50, -20, 0)).max() < 30
        mina.resize(UPRIGHT)

    with performing(mina, tmp_path, "front-row"):
        mina.tap("more")
        assert mina.find("top").is_disabled()
        mina.page.keyboard.press("3")
        assert mina.spot(0, 50, 0)[0] > mina.spot(0, -50, 0)[0] + 50  # still from the side seat

    with performing(mina, tmp_path, "on-the-trapeze"):
        for way in (1, -1):
            mina.until(lambda way=way: way * (mina.spot(0, 60, 0, steady=False)[0] - 180) > 15)

    with performing(mina, tmp_path, "first-try"):
        mina.place("blue", 0, 10)
        mina.page.touchscreen.tap(*mina.spot(0, 0, 12))
        mina.sees(".notices", "one pick-up")
        mina.misses("set-down")


def test_a_cue_is_answered_only_once_it_opens_and_a_lost_challenge_shows(phone, tmp_path):
    mina = phone(language="ko", sound=True)
    with performing(mina, tmp_path, "take-a-bow", timed=True) as host:
        cue = host.room.driver.performances.live[0].log
        cue.cues = tuple(each.model_copy(update={"open_s": 12.0}) for each in cue.cues)  # time for a busy machine
        mina.until(lambda: skip_to(host, 10.1) or mina.find(".cue.coming").filter(has_text="기다").count())
        skip_to(host, 15)
        mina.sees(".cue.open")
        mina.tap("bow")
        mina.sees(".cue.met")
        mina.look("cue")
        mina.until(lambda: skip_to(host, 111) or mina.find(".shout.last").count())
        mina.sees(".card.lost")
        skip_to(host, 120)
        mina.sees(".show")

"""The real page in a browser: what any engine's player can do, and Chromium's, who plays by touch."""

import asyncio
import json
import os
import shutil
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from support.rooms import Mind
from tada.ui.screens.games import make_web_asset
from tada.ui.server.host import HostServer

# What the browser's bars leave of a phone of 360 x 640.
UPRIGHT = (360, 560)
SIDEWAYS = (640, 290)
DESKTOP = (1280, 720)
PATIENCE_S = 90
ABOVE_FINGER = 64  # pixels, as the manual says
# Software WebGL is slow, so only the tests that are about it have it.
NO_WEBGL = """{
    const usual = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...more) {
        return kind === "2d" ? usual.call(this, kind, ...more) : null;
    };
}"""
_WATCH_THE_CAMERA = """async () => {
    const { Camera } = await import(new URL("ring/camera.js", location.href));
    const go = Camera.prototype.go;
    window.watching ??= Camera.prototype.go = function (...given) {
        window.camera = this;
        return (window.gliding = go.apply(this, given));
    };
    dispatchEvent(new Event("resize"));
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    return !window.gliding;
}"""
KNOWS_THE_GAMES = '["circus", "leo"].forEach((game) => localStorage.setItem(`tada knows ${game}`, "true"))'
# It waits until the page has been drawn in a language, with all its pictures.
_DRAWN = """async (language) => {
    await (await import(new URL("words.js", location.href))).setLanguage(language ?? document.documentElement.lang);
    dispatchEvent(new Event("resize"));
    const frame = () => new Promise(requestAnimationFrame);
    for (let frames = 0; frames < 3 || document.querySelector("span.picture"); frames++) {
        if (frames > 3000) throw new Error("a picture never came");
        await frame();
    }
}"""
# Whether something is on show with these words in it or, with null for words, is not in the page at all. It watches
# for a moment, since asking the browser again and again is slow.
_IS_SO = """async ([selector, words]) => {
    const shows = (each) => {
        const { width, height } = each.getBoundingClientRect();
        const isVisible = width > 0 && height > 0 && getComputedStyle(each).visibility === "visible";
        return isVisible && each.textContent.includes(words);
    };
    for (let looks = 0; looks < 20; looks++) {
        const found = [...document.querySelectorAll(selector)];
        if (words === null ? !found.length : found.some(shows)) return true;
        await new Promise((wake) => setTimeout(wake, 15));
    }
    return false;
}"""
_SKIP = """() => document.querySelector("[name=skip]")?.click() ?? Boolean(document.querySelector(".results"))"""
_FLAWS = Path(__file__).with_name("legibility.js").read_text(encoding="utf-8").partition("\n")[2]


def selector(what):
    """`what` is a selector, or else a button's name."""
    return what if what[0] in ".[#" else f'[name="{what}"]'


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the page's tests need chromium on the PATH")
    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader", "--disable-gpu-compositing", "--mute-audio"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@contextmanager
def hosting(room):
    """The real server in a thread, for a room that a test has prepared.

    `call` runs a function in that thread, and `skip` lets some seconds of the room's time pass at once.
    """
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def wait_for(coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result(PATIENCE_S)

    async def called(function):
        return function()

    def call(function):
        return wait_for(called(function))

    def skip(seconds):
        call(lambda: [room.advance(1 / 30) for _ in range(round(30 * seconds))])

    host = HostServer(room, make_web_asset)
    port = wait_for(host.listen("127.0.0.1", [0]))
    running = asyncio.run_coroutine_threadsafe(host.keep_time(), loop)
    try:
        url = f"http://127.0.0.1:{port}/"
        yield SimpleNamespace(url=url, code=room.seating.code, room=room, server=host, call=call, skip=skip)
    finally:
        running.cancel()
        wait_for(host.close())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


class PagePlayer(Mind):
    """Knows what the page has been told, and acts only through the screen."""

    languages = ("en", "ko")

    def __init__(self):
        super().__init__()
        self.faults = []

    def join(self, host, name, *, newcomer=False):
        """As if the QR code had been scanned. Only a `newcomer` is shown how to play."""
        self.open(host)
        if not newcomer:
            self.run(f"() => {KNOWS_THE_GAMES}")
        return self.enter(name)

    def enter(self, name):
        self.type_name(name)
        self.tap("join")
        self.until(lambda: "table" in self.latest)
        return self

    def until(self, done, what="it"):
        deadline = time.monotonic() + PATIENCE_S
        while not done():
            assert not self.faults, self.faults
            assert time.monotonic() < deadline, f"{what} did not happen: {self.run('() => document.body.innerText')!r}"
            self.pause()

    def sees(self, what, words=""):
        self.until(lambda: self.run(_IS_SO, [selector(what), words]), f"seeing {what} {words}")

    def misses(self, what):
        self.until(lambda: self.run(_IS_SO, [selector(what), None]), f"the end of {what}")

    def to_the_standings(self):
        """Skip through a scoring show."""
        self.sees(".show, .results")
        self.until(lambda: self.run(_SKIP), "the standings")

    def flaws(self, language=None):
        """Whatever is clipped, covered, too small or out of reach."""
        self.run(_DRAWN, language)
        return self.run(_FLAWS)

    def look(self, name, check=list):
        """Check the layout both ways up, in each language. `check` gives further flaws.

        With TADA_SHOTS set to a folder, it leaves a picture of each there.
        """
        own_size = tuple(self.run("() => [innerWidth, innerHeight]"))
        own_language = self.run("() => document.documentElement.lang")
        sizes = [own_size] if own_size == DESKTOP else sorted([UPRIGHT, SIDEWAYS], key=own_size.__eq__)
        found = {}
        for size in sizes:
            self.resize(size)
            for language in sorted(self.languages, key=own_language.__eq__):
                if flaws := self.flaws(language) + check():
                    found[language, size] = flaws
                if folder := os.environ.get("TADA_SHOTS"):
                    self.run("() => new Promise((wake) => setTimeout(wake, 250))")
                    self.screenshot(Path(folder, f"{name}-{language}-{size[0]}-{self.engine}.png"))
        if own_language not in self.languages:
            self.run(_DRAWN, own_language)
        assert not found, f"{name}: {found}"

    def spot(self, x, y, z, *, steady=True):
        """Where a point of the ring appears."""
        self.until(lambda: self.run(_WATCH_THE_CAMERA) or not steady)
        return self.run("(point) => camera.project(point)", [x, y, z])

    def rests(self):
        self.until(lambda: not self.own["held"] and self.own["is_read"])


class Phone(PagePlayer):
    engine = "chromium"

    def __init__(self, browser, size=UPRIGHT, language="en", *, webgl=False, touch=True, sound=False, **options):
        super().__init__()
        self.context = browser.new_context(
            viewport=dict(zip(("width", "height"), size, strict=True)),
            locale=language,
            has_touch=touch,
            is_mobile=touch,
            **{"reduced_motion": "reduce"} | options,
        )
        self.context.set_default_timeout(PATIENCE_S * 1000)
        if not webgl:
            self.context.add_init_script(NO_WEBGL)
        if not sound:  # which takes a while to make and to play
            self.context.add_init_script('location.origin === "null" || localStorage.setItem("tada sound", "false")')
        self.has_touch = touch
        self.requests = []
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: socket.on("framereceived", lambda text: self.hear(json.loads(text))))
        self._screen = self.context.new_cdp_session(self.page)

    def open(self, host):
        self.page.goto(f"{host.url}#{host.code}")

    def type_name(self, name):
        self.page.fill("[name=name]", name)

    def find(self, what):
        return self.page.locator(selector(what))

    def tap(self, what):
        self.sees(f"{selector(what)}:not(:disabled)")  # Playwright would look only twice a second
        self.find(what).first.tap() if self.has_touch else self.find(what).first.click()

    def run(self, function, *arguments):
        return self.page.evaluate(function, *arguments)

    def pause(self):
        self.page.wait_for_timeout(20)

    def resize(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))

    def screenshot(self, path):
        self.page.screenshot(path=path)

    def close(self):
        with suppress(Exception):
            self.context.close()

    # Fingers.

    def touch(self, kind, *spots):
        """`spots` are all the fingers that are down, the first first; or for "End", those that come up."""
        points = [{"x": spot[0], "y": spot[1], "id": number} for number, spot in enumerate(spots) if spot]
        self._screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def middle(self, what):
        box = self.find(what).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def carry(self, kind, x, z):
        """Drag a piece from the tray until it points at x and z in the act's plane. Returns where the finger is."""
        slot = f'.slot[data-kind="{kind}"]:not(.empty)'
        self.sees(slot)
        start, (across, down) = self.middle(slot), self.spot(x, 0, z, steady=self.own["handicap"] != "swaying_camera")
        end = (across, down + ABOVE_FINGER)
        self.touch("Start", start)
        # A finger that goes less far has not yet got the piece fully above it.
        for spot in ((across, down), ((across + start[0]) / 2, down), end):
            self.touch("Move", spot)
        self.until(lambda: self.own["held"])
        return end

    def let_go(self):
        self.touch("End")
        self.rests()

    def place(self, kind, x, z):
        self.carry(kind, x, z)
        self.let_go()


def choose(phones, prefer=()):
    """Make every choice by touch, until the curtain."""
    first = phones[0]
    first.until(lambda: all("state" in phone.latest for phone in phones))
    while first.state["view"]["phase"] in ("draft", "replace"):
        n = first.state["n"]
        first.until(lambda n=n: all(phone.state["n"] >= n for phone in phones))
        for phone in phones:
            if phone.state["n"] == n and (names := [a.get("tile") or a["card"] for a in phone.state["legal"]]):
                name = next((name for name in names if name in prefer), names[0])
                phone.tap(f'.mine [name="choice-{name}"].allowed')
                phone.tap("confirm")
        first.until(lambda n=n: first.state["n"] > n)

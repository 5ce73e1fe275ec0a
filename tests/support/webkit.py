"""The real page in Safari's engine: WebKitGTK's MiniBrowser on a private Xvfb, played with the mouse."""

import os
import shutil
import warnings
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import ImageGrab
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.webkitgtk.options import Options
from selenium.webdriver.webkitgtk.service import Service

from support.browsers import NO_WEBGL, UPRIGHT, PagePlayer, selector
from support.xwindow import virtual_display

_GTK = {
    "gtk.css": "* { padding: 0; margin: 0; border: 0; min-width: 0; }",  # or the tool bar is wider than a phone
    "settings.ini": "[Settings]\ngtk-enable-animations = false\n",  # which the page sees as reduced motion
}
_OVERHEAR = """() => {
    window.overheard = { heard: [], faults: [] };
    addEventListener("error", (event) => overheard.faults.push(event.message));
    addEventListener("unhandledrejection", (event) => overheard.faults.push(`${event.reason}`));
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", (event) => overheard.heard.push(JSON.parse(event.data)));
        }
    };
}"""
# With no sound device WebKitGTK plays media unreliably, so it is given no sound and no video to play.
_NO_MEDIA = """() => {
    localStorage.setItem("tada sound", "false");
    Object.defineProperty(navigator, "wakeLock", { value: { request: async () => ({}) } });
}"""
_COLLECT = "() => [overheard.heard.splice(0), overheard.faults.splice(0)]"


@contextmanager
def webkit(folder):
    program = shutil.which("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if program is None or browser is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the page's tests need Debian's webkit2gtk-driver")
    (folder / "gtk-3.0").mkdir()
    for name, text in _GTK.items():
        (folder / "gtk-3.0" / name).write_text(text, encoding="utf-8")
    options = Options()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with virtual_display() as display:
        own = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        own |= dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"), str(folder))
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # Selenium's, about its own call
            driver = webdriver.WebKitGTK(options=options, service=Service(program, env=os.environ | own))
        try:
            yield driver, display
        finally:
            driver.quit()


class WebKitPhone(PagePlayer):
    """There can be only one at a time. Each host has a port of its own, and so the page stores nothing between them."""

    engine = "webkit"
    languages = ("ko",)  # it is the slower engine, and Chromium checks both

    def __init__(self, driver, display):
        super().__init__()
        self._driver = driver
        self._display = display
        self.run(_OVERHEAR)
        self.resize(UPRIGHT)

    def open(self, host):
        self._driver.get(f"{host.url}#{host.code}")
        self.run(_OVERHEAR)
        self.run(_NO_MEDIA)
        self.run(f"() => {NO_WEBGL}")

    def type_name(self, name):
        self.sees("name")
        self._driver.find_element("name", "name").send_keys(name)

    def run(self, function, *arguments):
        return self._driver.execute_script(f"return ({function.rstrip().rstrip(';')})(...arguments)", *arguments)

    def _catch_up(self):
        heard, faults = self.run(_COLLECT)
        self.faults += faults
        for message in heard:
            self.hear(message)

    def until(self, done, what="it"):
        self._catch_up()
        super().until(done, what)
        self._catch_up()

    def pause(self):
        self.run("() => new Promise((wake) => setTimeout(wake, 30))")
        self._catch_up()

    def tap(self, what):
        def clicked():
            try:
                button = self._driver.find_element("css selector", selector(what))
                return button.is_enabled() and button.click() is None
            except WebDriverException:  # it is not there yet, or has just been drawn anew
                return False

        self.until(clicked, f"a click on {what}")

    def resize(self, size):
        width, height = size

        def fits():
            self._driver.set_window_size(width, height + self.run("() => outerHeight - innerHeight"))
            return self.run("() => [innerWidth, innerHeight]") == [width, height]

        self.until(fits, "resizing")

    def screenshot(self, path):
        """From the display, since WebKit's own way can hang."""
        left, top, width, height = self.run(
            "() => [screenX, screenY + outerHeight - innerHeight, innerWidth, innerHeight]"
        )
        ImageGrab.grab((left, top, left + width, top + height), xdisplay=self._display).save(path)

    def place(self, kind, x, z):
        """Drag a piece from the tray until it points at x and z in the act's plane, and let go."""
        slot = f'.slot[data-kind="{kind}"]:not(.empty)'
        self.sees(slot)
        across, down = map(round, self.spot(x, 0, z))
        drag = ActionBuilder(self._driver, duration=0)
        drag.pointer_action.move_to(self._driver.find_element("css selector", slot)).pointer_down()
        drag.pointer_action.move_to_location(across, down - 10).move_to_location(across, down)
        drag.perform()
        self.until(lambda: self.own["held"])
        drop = ActionBuilder(self._driver)
        drop.pointer_action.pointer_up()
        drop.perform()
        self.rests()

    def close(self):
        self._driver.get("about:blank")

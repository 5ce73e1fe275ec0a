"""Driving the interface off screen, as a player would."""

from contextlib import contextmanager
from functools import cache
from unittest import mock

from tada.ui.app import App
from tada.ui.engine.display import Event
from tada.ui.screens.routing import room_screen

FRAME_S = 1 / 30


@cache
def shared_app(size=(1024, 640)):
    app = App(size, offscreen=True)
    app.room_screen = room_screen
    return app


class Player:
    """Frames are not rendered unless a picture is asked for, so a test costs little more than its physics."""

    def __init__(self, app):
        self.app = app
        self.cut_words = set()

    @contextmanager
    def resized(self, size):
        """Lay things out as in a window of another size. Nothing can be rendered meanwhile."""
        with mock.patch.object(type(self.app.display), "size", size):
            yield

    def wait(self, seconds=FRAME_S):
        for _ in range(max(1, round(seconds / FRAME_S))):
            self.app.step(FRAME_S, render=False)
            self.cut_words.update(self.app.canvas.cut_words)

    def until(self, done, seconds=20):
        for _ in range(round(seconds / FRAME_S)):
            if done():
                return
            self.wait()
        raise AssertionError(f"still waiting after {seconds} s; the screen says {self.app.canvas.words}")

    def send(self, kind, name=""):
        self.app.post(Event(kind, name))
        self.wait()

    def move(self, x, y):
        scale = self.app.canvas.scale
        self.app.display.pointer = (x * scale, y * scale)
        self.wait()

    def area(self, name):
        found = [area for area in self.app.canvas.areas if area.name == name]
        assert found, f"no {name!r} among {[area.name for area in self.app.canvas.areas if area.name]}"
        return found[-1]

    def sees(self, name):
        return any(area.name == name for area in self.app.canvas.areas)

    def reads(self, words):
        return any(words in text for text in self.app.canvas.words)

    def pictures(self):
        """Where each picture of the next frame is, by its key. Of several with one key, the last."""
        with mock.patch.object(self.app.canvas, "picture", wraps=self.app.canvas.picture) as drawn:
            self.wait()
        return {call.args[0]: call.args[1] for call in drawn.call_args_list}

    def point_at(self, name):
        self.wait()
        self.move(*self.area(name).rect.centre)
        assert self.app.canvas.area_at(*self.app.pointer).name == name, f"{name!r} is covered"

    def click(self, name=None):
        if name:
            self.point_at(name)
        self.send("press", "left")
        self.send("release", "left")

    def key(self, name):
        self.send("key", name)
        self.send("key-up", name)

    def type(self, text):
        for character in text:
            self.send("type", character)


def room_of(screen):
    """What a test may look at, and a screen may not."""
    return screen.client.link.room


def match_of(screen):
    return room_of(screen).driver.match

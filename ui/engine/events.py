"""What the mouse and the keyboard do, as screens hear it."""

from __future__ import annotations

import math
import sys
import time
from dataclasses import dataclass
from typing import Any, Literal

import panda3d.core as p3

from tada.ui.engine.keyboard import Keyboard, with_shift

# Panda3D makes a whole notch of every event from a trackpad, and one swipe has a hundred or more.
WHEEL_EVERY_S = 0.06
_MOUSE = {"mouse1": "left", "mouse2": "middle", "mouse3": "right"}
_WHEEL = {"wheel_up": "up", "wheel_down": "down"}
_MODIFIERS = ("control", "meta", "alt", "shift")
_TYPES: Any = p3.ButtonEvent
_PRESSES = (_TYPES.T_down, _TYPES.T_repeat)


@dataclass(frozen=True)
class Event:
    """`name` is a mouse button (left, middle, right), a key, the typed character, or the wheel's way (up, down)."""

    kind: Literal["press", "release", "wheel", "key", "repeat", "key-up", "type", "close"]
    name: str = ""


class Translator:
    """Panda3D reports a key three times: by its place ("raw"), by its character, and by the text that it types.

    Only the second repeats, and input methods hide it.
    """

    def __init__(self) -> None:
        self.keyboard = Keyboard()
        self._wheeled_s = -math.inf
        self.forget()

    def forget(self) -> None:
        """Call when the focus changes, since a key that is let go in another window is never reported."""
        self._held: dict[str, str] = {}  # by place, the name under which it went down, and so must come up
        self._placeless: set[str] = set()
        self._modifiers: set[str] = set()
        self._latest_place = ""

    def events(self, batch: list[Any]) -> list[Event]:
        has_places = any(item.type == _TYPES.T_raw_down and len(item.button.name) == 1 for item in batch)
        events = []
        for index, item in enumerate(batch):
            if event := self._event(item, has_places):
                events.append(event)
            if sys.platform == "win32" and (character := self._dropped_character(item, batch[index + 1 :])):
                events.append(Event("type", character))
        return events

    def _dropped_character(self, item: Any, later: list[Any]) -> str | None:
        """What a key should have typed, if no text follows it.

        While Windows' input method is open, Panda3D passes on only the text that the method composes, and drops the
        digits, spaces and punctuation that it lets through (`WM_CHAR` in `winGraphicsWindow.cxx`). Those keys are
        still reported by their characters, which dead keys and the keys that the method takes are not.
        """
        if item.type not in _PRESSES or self._modifiers - {"shift"}:
            return None
        character: str = " " if item.button.name == "space" else item.button.name
        following = next((other for other in later if other.type in (_TYPES.T_keystroke, *_PRESSES)), None)
        if len(character) != 1 or (following is not None and following.type == _TYPES.T_keystroke):
            return None
        return with_shift(character) if self._modifiers else character

    def _event(self, item: Any, has_places: bool) -> Event | None:
        if item.type == _TYPES.T_keystroke:
            return Event("type", chr(item.keycode)) if chr(item.keycode).isprintable() else None
        name = item.button.name
        if item.type in (_TYPES.T_raw_down, _TYPES.T_raw_up):
            return self._by_place(name, item.type == _TYPES.T_raw_down) if len(name) == 1 else None
        if item.type not in (*_PRESSES, _TYPES.T_up):
            return None
        down = item.type != _TYPES.T_up
        if len(name) == 1:
            return None if has_places and down else self._by_character(name, down)
        if name in _MOUSE:
            return Event("press" if down else "release", _MOUSE[name])
        if name.startswith("wheel_"):
            return self._wheel(_WHEEL[name]) if down and name in _WHEEL else None
        if not down:
            self._modifiers.discard(name)
            return Event("key-up", name)
        if name in _MODIFIERS:
            self._modifiers.add(name)
        return Event("repeat" if item.type == _TYPES.T_repeat else "key", name)

    def _wheel(self, way: str) -> Event | None:
        now_s = time.monotonic()
        if now_s < self._wheeled_s + WHEEL_EVERY_S:
            return None
        self._wheeled_s = now_s
        return Event("wheel", way)

    def _by_place(self, place: str, down: bool) -> Event | None:
        if not down:
            return Event("key-up", self._held.pop(place)) if place in self._held else None
        self._latest_place = place
        name = self.keyboard.name(place, chord=bool(self._modifiers & {"control", "meta"}))
        return Event("key", self._held.setdefault(place, name))

    def _by_character(self, name: str, down: bool) -> Event | None:
        """Either the latest key repeats, or the key has no place, as on a number pad or some remote desktops."""
        if down and self._latest_place in self._held:
            return Event("repeat", self._held[self._latest_place])
        if down:
            self._placeless.add(name)
            return Event("key", name)
        if name in self._placeless:
            self._placeless.remove(name)
            return Event("key-up", name)
        return None

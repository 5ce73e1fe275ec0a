"""What the mouse and the keyboard do, as screens hear it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

import panda3d.core as p3

from tada.ui.engine.keyboard import Keyboard

_MOUSE = {"mouse1": "left", "mouse2": "middle", "mouse3": "right"}
_TYPES: Any = p3.ButtonEvent


@dataclass(frozen=True)
class Event:
    """`name` is a mouse button (left, middle, right), a key, the typed character, or the wheel's way (up, down)."""

    kind: Literal["press", "release", "wheel", "key", "repeat", "key-up", "type", "close"]
    name: str = ""


class Translator:
    """Panda3D reports a key by its place and by its character. Only the second repeats, and input methods hide it."""

    def __init__(self) -> None:
        self.keyboard = Keyboard()
        self.forget()

    def forget(self) -> None:
        """What is let go in another window is never reported."""
        self._held: dict[str, str] = {}  # by place, the name under which it went down, and so must come up
        self._placeless: set[str] = set()
        self._modifiers: set[str] = set()
        self._latest = ""

    def events(self, batch: list[Any]) -> list[Event]:
        placed = any(item.type == _TYPES.T_raw_down and len(item.button.name) == 1 for item in batch)
        return [event for item in batch if (event := self._event(item, placed))]

    def _event(self, item: Any, placed: bool) -> Event | None:
        if item.type == _TYPES.T_keystroke:
            return Event("type", chr(item.keycode)) if chr(item.keycode).isprintable() else None
        name = item.button.name
        if item.type in (_TYPES.T_raw_down, _TYPES.T_raw_up):
            return self._by_place(name, item.type == _TYPES.T_raw_down) if len(name) == 1 else None
        if item.type not in (_TYPES.T_down, _TYPES.T_repeat, _TYPES.T_up):
            return None
        down = item.type != _TYPES.T_up
        if len(name) == 1:
            return None if placed and down else self._by_character(name, down)
        if name in _MOUSE:
            return Event("press" if down else "release", _MOUSE[name])
        if name.startswith("wheel_"):
            return Event("wheel", name[6:]) if down and name[6:] in ("up", "down") else None
        if name in ("control", "meta"):
            (self._modifiers.add if down else self._modifiers.discard)(name)
        return Event("repeat" if item.type == _TYPES.T_repeat else "key" if down else "key-up", name)

    def _by_place(self, place: str, down: bool) -> Event | None:
        if not down:
            return Event("key-up", self._held.pop(place)) if place in self._held else None
        self._latest = place
        return Event("key", self._held.setdefault(place, self.keyboard.name(place, chord=bool(self._modifiers))))

    def _by_character(self, name: str, down: bool) -> Event | None:
        """Either the latest key repeats, or the key has no place, as on a number pad or some remote desktops."""
        if down and self._latest in self._held:
            return Event("repeat", self._held[self._latest])
        if down:
            self._placeless.add(name)
            return Event("key", name)
        if name in self._placeless:
            self._placeless.remove(name)
            return Event("key-up", name)
        return None

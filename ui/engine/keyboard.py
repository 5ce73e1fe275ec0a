"""Keys on any layout. Movement goes by a key's place, and shortcuts by the letter that is printed on it.

Screens hear both under the names that they have on an American keyboard, and ask `label` what to show for one.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping
from string import ascii_lowercase

BY_PLACE = frozenset("qwerasdfzx123")  # under the left hand, which must find them without looking
_PLACES = ascii_lowercase + ";,./'[]"
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))


def with_shift(character: str) -> str:
    """What its key types with Shift on an American keyboard, and so on a Korean one."""
    return _SHIFTED.get(character, character.upper())


class Keyboard:
    """`printed` gives the character at each place, which is named after the American key there."""

    def __init__(self, printed: Mapping[str, str] | None = None) -> None:
        latin = {place: mark.lower() for place, mark in (printed or {}).items() if len(mark) == 1 and mark < "\u0250"}
        is_latin = sum(mark in ascii_lowercase for mark in latin.values()) > len(ascii_lowercase) // 2
        # Korean, Greek and Russian keyboards bear the American letters too.
        self._printed = {place: place for place in _PLACES} | (latin if is_latin else {})
        self._places = {name: name for name in BY_PLACE}
        free = [place for place in self._printed if place not in BY_PLACE]
        letters = [letter for letter in ascii_lowercase if letter not in BY_PLACE]
        for place in tuple(free):
            if self._printed[place] in letters and self._printed[place] not in self._places:
                self._places[self._printed[place]] = place
                free.remove(place)
        for letter in letters:  # one that is printed on a key for movement, as P is on Dvorak's, gets a spare key
            if letter not in self._places:
                self._places[letter] = letter if letter in free else free[0]
                free.remove(self._places[letter])
        self._names = {place: name for name, place in self._places.items()}

    def name(self, place: str, *, chord: bool) -> str:
        """What the key at a place means. In a `chord` with Ctrl or Cmd, that is always its letter."""
        if chord:
            return self._printed.get(place, place)
        return self._names.get(place, place if place.isdigit() else f"at {place}")

    def label(self, name: str) -> str:
        """What is printed on the key that screens know as `name`."""
        if name.lower() == "control":
            return "Cmd" if sys.platform == "darwin" else "Ctrl"
        if name.lower() not in self._places or name.isdigit():
            return name
        return self._printed[self._places[name.lower()]].upper()[0]

"""The one error that bad input raises."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from os import PathLike

from tada.models.base.text import Text, say

_QUOTED_CHARACTERS = 60
_LISTED = 20


class BadInput(ValueError):
    """Input that cannot be used, with the file, the place in it and the cause."""

    def __init__(self, cause: Text, file: str | PathLike[str] | None = None, place: Text | str | None = None) -> None:
        super().__init__(cause, file, place)
        self.cause = cause
        self.file = None if file is None else str(file)
        self.place = place

    def within(self, file: str | PathLike[str] | None = None, place: Text | str | None = None) -> BadInput:
        """The same error, with the file and the place filled in where it had none."""
        return BadInput(self.cause, self.file or file, self.place or place)

    @property
    def parts(self) -> list[Text | str]:
        """File, place and cause, in the order in which they are shown."""
        return [part for part in (self.file, self.place, self.cause) if part]

    def __str__(self) -> str:
        return ": ".join(str(part) for part in self.parts)


def quoted(value: object) -> str:
    """A user's value, short enough and plain enough to show in a message."""
    try:
        text = repr(value[: _QUOTED_CHARACTERS + 1] if isinstance(value, str | list) else value)
    except (ValueError, RecursionError):  # thousands of digits, or of brackets
        return "…"
    return text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "…"


def unknown(what: Text, name: str, known: Iterable[str]) -> Text:
    """Say that `name` is not known, and which known one is nearest."""
    known = sorted(known)
    spellings = {each.casefold(): each for each in known}
    nearest = difflib.get_close_matches(name[:_QUOTED_CHARACTERS].casefold(), spellings, n=1, cutoff=0.01)
    if known and not nearest:  # it shares no letter with any
        listed = [*map(quoted, known[:_LISTED]), *["…"] * (len(known) > _LISTED)]
        return say("unknown {what} {name}; the known ones are {known}", what=what, name=quoted(name), known=listed)
    if not nearest:
        return say("unknown {what} {name}", what=what, name=quoted(name))
    return say(
        "unknown {what} {name}; the nearest known one is {nearest}",
        what=what,
        name=quoted(name),
        nearest=quoted(spellings[nearest[0]]),
    )

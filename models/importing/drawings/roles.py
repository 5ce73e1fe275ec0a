"""What a mark is for, where its layer's name, its colour or the designer says so."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from tada.models.base.documents import fold
from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.models.importing import parts
from tada.models.importing.drawings.css import ink
from tada.models.importing.drawings.marks import Mark
from tada.models.importing.request import Hints

_NAMES = {  # a name that says two things, such as "cut and engrave", is the first of them
    "cut": r"\b(cut(s|ting|lines?)?|holes?)\b|절단|커팅|재단",
    "engrave": r"engrav|\b(scor(e[sd]?|ing)(lines?)?|etch(ed|ing)?|gravur\w*)\b|각인|새김|음각|마킹",
    "paint": r"\b(paint(ed|ing)?|print(ed|ing)?|art(work)?)\b|채색|색칠|인쇄",
}


@lru_cache(maxsize=1024)
def _purpose(name: str) -> str | None:
    words = re.sub(r"[\d_]", " ", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])))
    return next((purpose for purpose, pattern in _NAMES.items() if re.search(pattern, words)), None)


def purpose_of(mark: Mark) -> str | None:
    """`cut`, `engrave` or `paint`, by the innermost of its names that says any."""
    return next(filter(None, map(_purpose, reversed((*mark.layers, *mark.names)))), None)


def is_engraving_layer(layers: Sequence[str]) -> bool:
    return "engrave" in map(_purpose, layers)


def engraved_as_told(marks: Sequence[Mark], hints: Hints) -> set[Mark]:
    """The marks in the layers that `hints.engrave` lists, and the lines in its colours."""
    found: set[Mark] = set()
    names = [name for mark in marks for name in (*mark.layers, *mark.names)]
    told = hints.engrave or ""
    for word in [told] if parts.is_among(told, names) else re.split(r",(?![^(]*\))", told):
        chosen = [mark for mark in marks if parts.is_among(word, (*mark.layers, *mark.names))]
        lines = [mark for mark in marks if mark.width is not None and not mark.is_rim]
        colour = ink(word.strip())
        chosen = chosen or [m for m in lines if m.ink.shade == fold(word) or (colour and m.ink.colour == colour.colour)]
        if not chosen and fold(word) != "none":
            known = [*(layer for mark in marks for layer in mark.layers), *(m.ink.colour or "none" for m in lines)]
            cause = say(
                "the drawing has no layer or colour of line {name}; give one of {names}",
                name=quoted(word.strip()),
                names=parts.listed(["none", *known]),
            )
            raise BadInput(cause, place=hints.spelled("engrave"))
        found.update(chosen)
    return found

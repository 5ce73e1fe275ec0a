"""What the names of layers say that their marks are for, and which marks a designer's list means."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from tada.models.base.documents import fold
from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.models.importing import parts
from tada.models.importing.drawings.css import ink
from tada.models.importing.drawings.marks import Mark, Purpose, Tag

# A guide is known by the last words of its name: "part guides" are guides, and a "guide dog" is none.
_GUIDE = (
    r"(^guide|^dim|^ref|^const|\b(guides|guide ?lines?|construction|references?|dims|dimensions?|annotations?"
    r"|cent(er|re) ?(lines?|marks?)|title ?block|bounding ?box|registration|reg(istration)? ?marks?))"
    r"( (layer|lines?|geometry))?$"
    r"|\b(no|non|not|dont|don't) ?(cut(ting)?|plot)\b|보조선|안내선|가이드$|치수|중심선"
)
_HOLE = r"\b(holes?|drill(s|ing)?|cut ?outs|(inner|inside|interior) (cuts?|profiles?))\b|구멍|타공"
_CUT = r"\bcut(s|ting|lines?|out|contour)?\b|절단|커팅|재단"
_ENGRAVE = (
    r"engrav|\b(scor(e[sd]?|ing)(lines?)?|etch(ed|ing)?|gravur\w*|marking|(fold|bend) ?lines?)\b|각인|새김|음각|마킹"
)
_PAINT = r"\b(paint(ed|ing)?|print(ed|ing)?|art(work)?)\b|채색|색칠|인쇄"
_PATTERNS = {Purpose.HOLE: _HOLE, Purpose.CUT: _CUT, Purpose.ENGRAVE: _ENGRAVE, Purpose.PAINT: _PAINT}
_AMENDMENTS = {"tada add": Purpose.ADD, "tada remove": Purpose.REMOVE}
_STOCK = r"\b(stock|sheet|border|frame|bed|page|paper|material|plywood|work ?area)\b|원판|판재|테두리|용지"
_DASHED = "dashed"  # in a list: every line type that has gaps


def _words(name: str) -> str:
    """`partGuides_2` is "part guides"."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    return re.sub(r"[\d_\s.-]+", " ", fold(parted)).strip()


@lru_cache(maxsize=1024)
def _purpose(name: str) -> Purpose | None:
    words = _words(name)
    if words in _AMENDMENTS:
        return _AMENDMENTS[words]
    if re.search(_GUIDE, words):
        return Purpose.GUIDE
    said = [purpose for purpose, pattern in _PATTERNS.items() if re.search(pattern, words)]
    is_mixed = said and said[0] in (Purpose.HOLE, Purpose.CUT) and said[-1] in (Purpose.ENGRAVE, Purpose.PAINT)
    return said[0] if said and not is_mixed else None  # "cut and engrave" leaves it to the colours


def named_purpose(mark: Mark) -> Purpose | None:
    """By the innermost of its names that says any."""
    return next(filter(None, map(_purpose, reversed(mark.all_names))), None)


def telling_name(mark: Mark) -> str:
    """What a list would pick it by: the name that gave it its purpose, or else its innermost, or else its colour."""
    names = [name for name in mark.all_names if _purpose(name)] or mark.all_names
    return names[-1] if names else mark.ink.colour or ""


def is_never_cut(layers: Sequence[str]) -> bool:
    return any(_purpose(layer) in (Purpose.ENGRAVE, Purpose.GUIDE) for layer in layers)


def is_named_stock(mark: Mark) -> bool:
    return any(re.search(_STOCK, _words(name)) for name in mark.all_names)


def listed_marks(
    marks: Sequence[Mark], told: str, flag: str, *, coloured: Sequence[Mark], special: str | None = None
) -> set[Mark]:
    """The marks in the layers or line types that `told` lists, and those among `coloured` that have its colours.

    The word `special` means no marks, and is the caller's to follow. Any other that means none is a mistake.
    """
    names = [name for mark in marks for name in mark.all_names]
    words = [told] if parts.is_among(told, names) else re.split(r",(?![^(]*\))", told)
    found: set[Mark] = set()
    for word in map(str.strip, words):
        chosen = (
            [mark for mark in marks if parts.is_among(word, mark.all_names)]
            or [mark for mark in marks if mark.dashes and parts.is_among(word, (mark.dashes, _DASHED))]
            or [mark for mark in coloured if _has_colour(mark, word)]
        )
        if not chosen and fold(word) != special:
            layers = [layer for mark in marks for layer in mark.layers]
            colours = [mark.ink.colour for mark in coloured]
            known = filter(None, [special, *layers, *colours, *(mark.dashes for mark in marks)])
            cause = say(
                "the drawing has no layer, colour or line type {name}; give one of {names}",
                name=quoted(word),
                names=parts.listed(known),
            )
            raise BadInput(cause, place=flag)
        found.update([mark for mark in chosen if mark.tag is not Tag.HIDDEN] or chosen)
    return found


def _has_colour(mark: Mark, word: str) -> bool:
    wanted = ink(word)
    return mark.ink.shade == fold(word) or bool(wanted and wanted.colour and mark.ink.colour == wanted.colour)

"""What people call a kind: its id, or the name that the window shows for it, in either language."""

from __future__ import annotations

import re
from collections.abc import Mapping

from tada.models.base.documents import fold
from tada.models.base.errors import unknown
from tada.models.base.text import Text, Words, say
from tada.models.pieces.kind import Kind

_EVERYDAY = {
    "blue": ("파랑", "파란", "파란색", "파랑 곡예사"),
    "yellow": ("노랑", "노란", "노란색", "노랑 곡예사"),
    "red": ("빨강", "빨간", "빨간색", "빨강 곡예사"),
    "beam": ("막대", "막대기"),
    "barrel": ("통",),
    "clown": ("광대",),
    "ringmaster": ("단장",),
}


def is_called(name: str, key: str, label: Words) -> bool:
    """Whether `name` is one of the names of the kind with this id and label. Spaces and hyphens do not count."""
    return _bare(name) in map(_bare, _names(key, label))


def kind_id(name: str, kinds: Mapping[str, Kind]) -> str:
    """The id of the one kind that `name` means. A name that means none or several comes back as it is, folded."""
    if fold(name) in kinds:
        return fold(name)
    meant = [key for key in kinds if is_called(name, key, kinds[key].label)]
    return meant[0] if len(meant) == 1 else fold(name)


def unknown_kind(name: str, kinds: Mapping[str, Kind], *others: str) -> Text:
    """Why `kind_id` found nothing, with the nearest name in the user's own language."""
    if meant := [key for key in kinds if is_called(name, key, kinds[key].label)]:
        return say("several kinds are called that; choose one of {kinds}", kinds=meant)
    korean = [word for key in kinds for word in _names(key, kinds[key].label) if not word.isascii()]
    return unknown(say("kind"), name, korean if korean and not name.isascii() else [*kinds, *others])


def _names(key: str, label: Words) -> tuple[str, ...]:
    return key, label.en, label.ko or key, *_EVERYDAY.get(key, ())


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", fold(name))

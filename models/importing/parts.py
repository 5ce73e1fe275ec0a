"""Picking one piece from a file that has several: by a name, or by its number from the left."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from tada.models.base.documents import fold
from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import Text, say
from tada.models.geometry.pose import Array
from tada.models.importing.request import Hints

_MOST_LISTED = 16
_LONGEST_NAME = 60


def is_among(wanted: str | None, names: Iterable[str]) -> bool:
    return wanted is not None and fold(wanted) in map(fold, names)


def numbered(hints: Hints, labels: Sequence[str], names: Iterable[str]) -> int:
    """The index of the body that `hints.part` counts to. `labels` has each body's name, and `names` all others."""
    wanted = fold(hints.part or "")
    if wanted.isdecimal() and 1 <= int(wanted) <= len(labels):
        return int(wanted) - 1
    cause = say("the file has no part {name}; it has {names}", name=quoted(hints.part), names=listed([*labels, *names]))
    raise BadInput(cause, place=hints.spelled("part"))


def labels(bodies: Sequence[Sequence[float]], named: Mapping[str, Array], near: float) -> list[str]:
    """For each body, a name that picks all of it and no more, or else its number. Both are given by their bounds."""
    names = list(named)
    boxes = np.reshape(list(named.values()), (len(named), len(bodies[0]) if bodies else 0))
    fits = (np.flatnonzero(abs(boxes - body).max(axis=1) < near) for body in bodies)
    return [names[fit[0]] if len(fit) else str(number) for number, fit in enumerate(fits, 1)]


def several_bodies(count: int, labels: Sequence[str], hints: Hints) -> Text:
    """`labels` are what the bodies could be picked by. A part that was picked already has no numbers."""
    others = [label for label in labels if not hints.part or not (label.isdecimal() or is_among(hints.part, [label]))]
    if not others:
        return say("the part has {n} bodies, which are treated as one rigid piece", n=count)
    return say(
        "the file has {n} bodies, which are treated as one rigid piece; {flag} picks one of {names}",
        n=count,
        flag=hints.spelled("part"),
        names=listed(others),
    )


def listed(names: Iterable[str]) -> tuple[str, ...]:
    """Names from a file, few enough and plain enough for a message."""
    shown = [n if n.isprintable() and len(n) <= _LONGEST_NAME else quoted(n) for n in dict.fromkeys(names)]
    return tuple(shown if len(shown) <= _MOST_LISTED else [*shown[: _MOST_LISTED - 1], "…", shown[-1]])


def copy_name(name: str, counts: dict[str, int]) -> str:
    """`name` for the first thing that has it, and then `name-2`, so that each copy can be picked."""
    counts[name] = counts.get(name, 0) + 1
    return name if counts[name] == 1 else f"{name}-{counts[name]}"

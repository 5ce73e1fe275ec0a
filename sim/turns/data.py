"""Plain JSON data: the only kind that the controller keeps, so that whatever it accepts can be saved."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say

Json = Any
Action = Mapping[str, Json]

MAX_DEPTH = 32
MAX_WHOLE = 2**63 - 1


class Deferred:
    """Data that takes a while to make, and so is made only when it is read, by the thread that writes the save."""

    def __init__(self, make: Callable[[], Json]) -> None:
        self._make = make

    @cached_property
    def data(self) -> Json:
        return plain_copy(self._make())


def ready(data: Json | Deferred) -> Json:
    return data.data if isinstance(data, Deferred) else data


def plain_copy(value: object, depth: int = 0) -> Json:
    """A copy of `value` as it would come back from a save: tuples become lists, and the rest must be JSON already."""
    if depth > MAX_DEPTH:
        raise BadInput(say("the data is nested more than {limit} deep", limit=MAX_DEPTH))
    if isinstance(value, dict):
        copy = {}
        for key, item in value.items():
            if type(key) is not str:
                raise _not_plain(key)
            copy[key] = item if type(item) is str else plain_copy(item, depth + 1)
        return copy
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        if abs(value) > MAX_WHOLE:
            raise BadInput(say("a whole number here cannot be beyond {limit}", limit=MAX_WHOLE))
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, list | tuple):
        return [plain_copy(item, depth + 1) for item in value]
    if isinstance(value, Mapping):
        return plain_copy(dict(value), depth)
    raise _not_plain(value)


def _not_plain(value: object) -> BadInput:
    return BadInput(say("{value} cannot be kept in a saved game", value=quoted(value)))

"""Writing TOML that a person would not mind editing, and changing theirs without disturbing the rest of it."""

from __future__ import annotations

import codecs
from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit

from tada.models.base.encodings import decode

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def toml_value(value: object) -> Any:
    """On one line, and with whole numbers as a person would type them."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update(toml_entries(value))
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(toml_value, value))
        return array
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value


def toml_entries(values: Mapping[str, object]) -> dict[str, Any]:
    """A table with one key on each line."""
    return {key: toml_value(value) for key, value in values.items()}


def update_table(table: MutableMapping[str, Any], values: Mapping[str, object]) -> None:
    """Make a parsed table hold exactly `values`. An entry that is right already keeps its spelling and its comment."""
    for key in [key for key in table if key not in values]:
        del table[key]
    for key, value in values.items():
        old = table.get(key)
        if isinstance(old, MutableMapping) and isinstance(value, Mapping) and value:
            update_table(old, value)
        elif old != as_toml_reads(value):
            table[key] = toml_value(value)


def as_toml_reads(value: object) -> object:
    """With lists for tuples, so that it can be compared with parsed data."""
    if isinstance(value, Mapping):
        return {key: as_toml_reads(item) for key, item in value.items()}
    return [as_toml_reads(item) for item in value] if isinstance(value, list | tuple) else value


def encoded_like(old: bytes, text: str) -> bytes:
    """The text with an old file's line endings, encoding and byte order mark."""
    if "\r\n" in decode(old):
        text = text.replace("\n", "\r\n")
    for mark, encoding in _MARKS.items():
        if old.startswith(mark):
            return mark + text.encode(encoding)
    return text.encode()

"""A scene's data as TOML, written into the text that it was read from so that the comments and the layout stay."""

from __future__ import annotations

import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Comment, Table, Whitespace

from tada.models.base.bounds import toml_comments
from tada.models.base.documents import fold
from tada.models.base.toml_editing import as_toml_reads, toml_entries, toml_value, update_table

Data = Mapping[str, Any]


def scene_toml(data: Data, old_text: str = "") -> str:
    """No comment is lost: one whose line has gone is kept at the end."""
    text = _rewritten(old_text, data) or _written_into(tomlkit.document(), data)
    if orphans := Counter(toml_comments(old_text)) - Counter(toml_comments(text)):
        text = text.rstrip("\n") + "\n\n" + "\n".join(orphans.elements()) + "\n"
    return text


def _rewritten(old_text: str, data: Data) -> str | None:
    """None if the old text has a form that tomlkit cannot edit, such as some tables made of dotted keys."""
    try:
        document = tomlkit.parse(old_text)
        wanted = _with_typed_defaults(document.unwrap(), data)
        text = _written_into(document, wanted)
        return text if tomllib.loads(text) == as_toml_reads(wanted) else None
    except (TOMLKitError, ValueError, KeyError):
        return None


def _written_into(document: tomlkit.TOMLDocument, data: Data) -> str:
    for key in [key for key in document if key not in data]:
        del document[key]
    for key, value in data.items():
        _write(document, key, value)
    return tomlkit.dumps(document)


def _with_typed_defaults(old: Data, data: Data) -> dict[str, Any]:
    """The data, in the words of the old file: with the defaults that it spelt out, and without ids that it left out."""
    wanted = _with_zeros(old, data)
    if old.get("act") == 1:
        wanted.setdefault("act", 1)
    if "pieces" in data:
        typed = dict(zip(_ids(old.get("pieces", [])), old.get("pieces", []), strict=True))
        automatic = _ids([{"kind": piece["kind"]} for piece in data["pieces"]])
        wanted["pieces"] = []
        for piece, automatic_id in zip(data["pieces"], automatic, strict=True):
            before = typed.get(piece["id"], piece)
            table = _with_zeros(before, piece)
            if "id" not in before and piece["id"] == automatic_id:
                del table["id"]
            wanted["pieces"].append(table)
    return wanted


def _with_zeros(old: Data, new: Data) -> dict[str, Any]:
    zeros = {key: value for key, value in old.items() if not (any(value) if isinstance(value, list) else value)}
    return {**new, **{key: value for key, value in zeros.items() if key not in new}}


def _ids(pieces: Sequence[Data]) -> list[str]:
    """A piece with no id is called by its kind and its count."""
    counts: Counter[str] = Counter()
    ids = []
    for piece in pieces:
        kind = fold(piece["kind"])
        counts[kind] += 1
        ids.append(piece.get("id") or f"{kind}{counts[kind]}")
    return ids


def _write(document: Any, key: str, value: Any) -> None:
    old = document.get(key)
    if old is not None and old == as_toml_reads(value):
        return
    if key in ("pieces", "pushes"):
        if old is None:
            document[key] = [toml_entries(table) for table in value]
        else:
            _write_list(old, value, by_id=key == "pieces")
    elif key == "props" and (old is None or isinstance(old, Table)):
        props = document.setdefault(key, tomlkit.table(is_super_table=True))
        for name in [name for name in value if name not in props]:
            props[name] = toml_entries(value[name])
        update_table(props, value)
    elif isinstance(old, Mapping) and isinstance(value, Mapping):
        update_table(document[key], value)
    else:
        document[key] = toml_entries(value) if key in ("world", "expect") else toml_value(value)


def _write_list(old: Any, tables: Sequence[Data], *, by_id: bool) -> None:
    """Update a list of tables. Each keeps its own comments, and new ones go at the end."""
    old_names: Sequence[object] = _ids(old) if by_id else range(len(old))
    new_names: Sequence[object] = _ids(tables) if by_id else range(len(tables))
    after_last = _lift_comments(old) if isinstance(old, AoT) else []
    kept = 0
    for name in old_names:
        if kept < len(tables) and name == new_names[kept]:
            update_table(old[kept], tables[kept])
            kept += 1
        else:
            del old[kept]
    for table in tables[kept:]:
        old.append(toml_entries(table) if isinstance(old, AoT) else toml_value(table))
    for item in after_last:
        old[-1].add(item)


def _lift_comments(tables: AoT) -> list[Any]:
    """tomlkit gives the comments above a header to the table before it. Hand them on, and return the last table's."""
    for table, following in pairwise(tables):
        following.trivia.indent = "".join(item.as_string() for item in _pop_comments(table)) + following.trivia.indent
    return _pop_comments(tables[-1])


def _pop_comments(table: Table) -> list[Any]:
    body = table.value.body
    found: list[Any] = []
    while body and isinstance(body[-1][1], Comment | Whitespace):
        found.insert(0, body.pop()[1])
    return found

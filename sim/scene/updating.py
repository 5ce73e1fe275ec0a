"""Writing what was found into a scene file's `[expect]` table, and changing nothing else in the file."""

from __future__ import annotations

import difflib
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from tada.models.base.documents import fold, parse_toml, read_toml
from tada.models.base.errors import BadInput
from tada.models.base.files import MAX_TEXT_BYTES, read_bytes
from tada.models.base.outputs import write_document
from tada.models.base.text import say
from tada.models.base.toml_editing import encoded_like, toml_value, update_table
from tada.sim.scene.expect import Mismatch
from tada.sim.scene.tables import SceneTable


class Update(NamedTuple):
    written: tuple[Mismatch, ...]
    change: list[str]  # the lines that went, after "- ", and that came, after "+ "


def update(path: Path, failed: Sequence[Mismatch]) -> Update:
    """Only a key that failed is rewritten. A scene that has no margin gives nothing to write for one, and a guess is
    never written.
    """
    written = tuple(mismatch for mismatch in failed if mismatch.actual is not None and mismatch.key != "sure")
    if not written:
        return Update((), [])
    data = read_bytes(path, MAX_TEXT_BYTES)
    before = read_toml(path).text
    try:
        document = tomlkit.parse(before)
        for mismatch in written:
            _write(document["expect"], mismatch)
        after = tomlkit.dumps(document)
        parse_toml(after).parse(SceneTable)
    except (TOMLKitError, KeyError, TypeError, BadInput) as error:
        raise BadInput(say("it cannot be updated, and is left as it was ({reason})", reason=str(error)), path) from None
    write_document(path, encoded_like(data, after))
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    return Update(written, [line for line in lines if line.startswith(("- ", "+ "))])


def _margin_to_expect(expected: object, found_deg: float) -> float | list[float]:
    """Rounded outward to a tenth of a degree. A range keeps its width, and moves to have the margin in its middle."""
    spread = (expected[1] - expected[0]) / 2 if isinstance(expected, list) else 0.0
    least = max(0.0, math.floor(round((found_deg - spread) * 10, 6)) / 10)
    most = min(90.0, math.ceil(round((found_deg + spread) * 10, 6)) / 10)
    return [least, most] if isinstance(expected, list) else least


def _write(expect: Any, mismatch: Mismatch) -> None:
    key, _, name = mismatch.key.partition(".")
    found: Any = mismatch.actual
    if key == "margin_deg":
        found = _margin_to_expect(mismatch.expected, found)
    if isinstance(found, dict):  # entry by entry, which keeps the table's form and its comments
        update_table(expect[key], found)
    elif name:
        table = expect[key]
        spelt = name if name in table else next((entry for entry in table if fold(entry) == fold(name)), name)
        table[spelt] = toml_value(found)
    else:
        expect[key] = toml_value(found)

"""CSV files that a spreadsheet opens rightly."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable


def as_text(name: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return "'" + name if name.startswith(("=", "+", "-", "@")) else name


def spreadsheet(rows: Iterable[Iterable[object]]) -> bytes:
    """The byte order mark makes Excel read Korean names rightly."""
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue().encode("ascii" if stream.getvalue().isascii() else "utf-8-sig", "replace")

"""Changing and removing a box's pieces, as the sandbox does."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path

from tada.models.pieces.kind import Kind
from tada.models.pieces.props import with_defaults
from tada.sim.design.editor import BoxEditor
from tada.sim.design.pieces import adopt_kinds


def change_piece(folder: Path, kind: Kind, keys: Mapping[str, object]) -> None:
    """Set some keys of its prop, and remove those that are None. A bare drawing becomes a prop first.

    A change that the piece cannot take raises `BadInput`, and then nothing is written.
    """
    editor = BoxEditor(folder)
    adopt_kinds(editor, [kind])
    removed = {key for key, value in keys.items() if value is None}
    if "up" in keys:  # the origin is a point of the file, and another side of it will be down
        removed.add("origin_mm")
    kept = {key: value for key, value in (editor.table("props", kind.name) or {}).items() if key not in removed}
    given = {key: value for key, value in keys.items() if value is not None}
    editor.put("props", kind.name, with_defaults(given, kept))
    editor.box()
    editor.save()


def remove_pieces(folder: Path, names: Collection[str], tiles: Collection[str]) -> None:
    """Take some props out, and the tiles that hand them out. If a card needs one, `BadInput` says which."""
    editor = BoxEditor(folder)
    for name in names:
        editor.remove("props", name)
    for tile in tiles:
        editor.remove("tiles", tile)
    editor.box()
    editor.save()

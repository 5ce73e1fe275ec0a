"""Changing and removing a box's pieces, as the sandbox does."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from tada.models.pieces.kind import Kind
from tada.models.pieces.props import with_defaults
from tada.sim.circus.box.box import Box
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


def pin_drawings(box: Box, kinds: Iterable[Kind]) -> None:
    """Make props of those of a saved stack's kinds that are bare drawings in the box's folder.

    That writes their origins down, so that the stack does not shift when one of them is redrawn.
    """
    own = [box.own_kinds[kind.name] for kind in kinds if kind.name in box.own_kinds]
    unpinned = [kind for kind in own if kind.files and "origin_mm" not in kind.definition]
    if box.folder is None or not unpinned:
        return
    editor = BoxEditor(box.folder)
    if adopt_kinds(editor, unpinned):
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

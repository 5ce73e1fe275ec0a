"""Adding drawings and models to a box, each as a prop on a tile."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tada.models.base.errors import BadInput, quoted
from tada.models.base.files import read_bytes
from tada.models.base.outputs import write_documents
from tada.models.base.text import say
from tada.models.importing.request import SUFFIXES
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.models.pieces.material import overridden
from tada.models.pieces.opening import Changes, open_prop
from tada.models.pieces.props import portable
from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.circus.box.folder import prop_name
from tada.sim.circus.box.reader import tile_id
from tada.sim.design.editor import BoxEditor, IdInUse

_LARGEST_FILE_BYTES = 1_000_000_000
# Each of these keys changes what a point of the file means, or which of its shapes is the piece.
_MOVE_THE_ORIGIN = {"part", "up"}
_CHANGE_THE_SIZE = {"scale", "units", "height_mm", "thickness_mm"}


def add_pieces(
    folder: Path,
    files: Sequence[Path],
    changes: Changes | None = None,
    *,
    title: str | None = None,
    force: bool = False,
    flags: bool = False,
) -> list[Kind]:
    """Make each file a prop that is named after it, and make the box if need be. Either all are added or none.

    A file from elsewhere is copied into the folder. A piece that the box has already takes the new `changes`, and
    keeps its origin. Another drawing in its place needs `force`. With `flags`, errors name command-line flags.
    """
    editor = BoxEditor(folder)
    box = STANDARD if editor.is_new else editor.box()
    names = [_name_of(path) for path in files]
    kinds = []
    copies: dict[Path, bytes] = {}
    for path, name in zip(files, names, strict=True):
        if names.count(name) > 1:
            raise BadInput(say("{name} is used twice", name=quoted(name)), path)
        target = _place_in(folder, path, _file_of_prop(editor, name))
        kinds.append(_add_file(editor, box, path, target, changes or Changes(), force=force, flags=flags))
        if target != path:
            copies |= _copies(kinds[-1], path, target, force=force)
    if title:
        editor.set_title(title)
    with _copied_in(copies):
        box = editor.box()
        editor.save()
    return [replace(box.kinds[kind.name], assumed=kind.assumed, warnings=kind.warnings) for kind in kinds]


def _in_use(name: str) -> IdInUse:
    return IdInUse(say("{name} is in the box already; rename the file, or use --force", name=quoted(name)))


def _name_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise BadInput(say("this kind of file cannot be imported; use one of {suffixes}", suffixes=SUFFIXES), path)
    return prop_name(path)


def _add_file(
    editor: BoxEditor, box: Box, path: Path, target: Path, changes: Changes, *, force: bool, flags: bool
) -> Kind:
    """Read the file, and put its prop in the editor as it will be when the file is at `target`."""
    name = prop_name(path)
    known = _file_of_prop(editor, name)
    old = editor.table("props", name) or {}
    if name in box.kinds and not (known and known.resolve() == target.resolve()):
        if not force:
            raise _in_use(name)
        old = {key: old[key] for key in ("name", "role") if key in old}
    keys = overridden(_still_true(old, changes, box.kinds.get(name)), changes.table())
    # The scale is among the keys already. As a change, it would be applied on top of them.
    kind = open_prop(
        path, replace(changes, scale=None), known=box.kinds, defaults=overridden(box.material, keys), flags=flags
    )
    mesh = Path(os.path.relpath(target, editor.file_of("props", name).parent))
    _put_prop(editor, name, _pinned({"mesh": mesh.as_posix(), **keys}, kind))
    return kind


def _still_true(old: Mapping[str, Any], changes: Changes, kind: Kind | None) -> dict[str, Any]:
    """Those of a prop's keys that hold after these changes. A measured mass lives on as a density."""
    given = changes.table().keys()
    keys = {key: value for key, value in old.items() if key != "mesh"}
    if given & _MOVE_THE_ORIGIN:
        keys.pop("origin_mm", None)
    if given & _CHANGE_THE_SIZE and kind and keys.pop("mass_g", None) and "infill" not in keys:
        keys["density_g_cm3"] = round(kind.density_g_cm3, 4)
    return keys


def _copies(kind: Kind, path: Path, target: Path, *, force: bool) -> dict[Path, bytes]:
    """The file at its new place, and beside it any others that it needs, such as a glTF's buffers."""
    home = path.absolute().parent
    needed = [file for file in kind.files if file.is_relative_to(home)]
    copies = {target.parent / file.relative_to(home): read_bytes(file, _LARGEST_FILE_BYTES) for file in needed}
    for copy, data in copies.items():
        if copy.exists() and not force and read_bytes(copy, _LARGEST_FILE_BYTES) != data:
            raise _in_use(copy.name)
    return copies


def _file_of_prop(editor: BoxEditor, name: str) -> Path | None:
    mesh = (editor.table("props", name) or {}).get("mesh")
    return editor.file_of("props", name).parent / mesh.replace("\\", "/") if mesh else None


def _place_in(folder: Path, path: Path, known: Path | None) -> Path:
    """Where the box keeps a drawing: where it is, if that is in the folder or is where the prop has it."""
    if path.resolve().is_relative_to(folder.resolve()) or (known and known.resolve() == path.resolve()):
        return path
    return folder / path.name


@contextlib.contextmanager
def _copied_in(copies: Mapping[Path, bytes]) -> Iterator[None]:
    """Write the files, and put back what was there if the block fails."""
    before = {path: read_bytes(path, _LARGEST_FILE_BYTES) for path in copies if path.exists()}
    write_documents(copies)
    try:
        yield
    except BaseException:
        for path in copies.keys() - before.keys():
            path.unlink(missing_ok=True)
        write_documents(before)
        raise


def _pinned(table: Mapping[str, Any], kind: Kind) -> dict[str, Any]:
    """With the origin written down, so that the piece stays where it is in every stack when it is redrawn."""
    pinned = dict(table)
    if kind.label.en != kind.name:
        pinned.setdefault("name", kind.label.en)
    pinned.setdefault("origin_mm", [round(value, 6) + 0.0 for value in kind.origin_in_file])
    return pinned


def _put_prop(editor: BoxEditor, name: str, table: Mapping[str, Any]) -> None:
    """A new piece gets a tile. One that replaces a standard piece takes its tiles, and counts as it."""
    if name in BUILT_IN:
        table = {"role": name, **table}
    is_new = name not in BUILT_IN and editor.table("props", name) is None
    editor.put("props", name, table)
    if is_new and editor.table("tiles", tile_id(name)) is None:
        editor.put("tiles", tile_id(name), {"deck": "component", "pieces": [name]})


def adopt_kinds(editor: BoxEditor, kinds: Iterable[Kind]) -> list[str]:
    """Make props of those of a stack's kinds that the box lacks, and return their names.

    A folder of bare drawings is a box of them all, and stays one: its other drawings become props too.
    """
    wanted = {kind.name: kind for kind in kinds if kind.name not in BUILT_IN}
    material: Mapping[str, Any] = {}
    if editor.folder.is_dir():
        box = editor.box(loose=editor.is_new)
        material = box.material
        wanted = (dict(box.own_kinds) if editor.is_new else {}) | wanted
    adopted = [name for name in wanted if editor.table("props", name) is None]
    for name in adopted:
        table = _table_of(wanted[name], editor.folder)
        _put_prop(editor, name, {key: value for key, value in table.items() if material.get(key) != value})
    return adopted


def _table_of(kind: Kind, folder: Path) -> dict[str, Any]:
    """A drawing is named by its path, so that the piece follows it. Any other shape is written out."""
    if kind.imported is None or not kind.files[0].is_file() or kind.files[0].resolve().drive != folder.resolve().drive:
        return portable(kind)
    mesh = Path(os.path.relpath(kind.files[0].parent.resolve() / kind.files[0].name, folder.resolve()))
    table = kind.definition | {"mesh": mesh.as_posix()}
    if not kind.label.ko:
        table.pop("name", None)
    return _pinned(table, kind)

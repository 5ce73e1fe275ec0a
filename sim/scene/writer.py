"""Writing a scene file that reads back as the same scene."""

from __future__ import annotations

import os
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from tada.models.base.documents import fold
from tada.models.base.encodings import legible
from tada.models.base.files import noting_reads, read_text
from tada.models.base.outputs import write_output
from tada.models.base.text import Words
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.models.pieces.props import PropTable, portable
from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.circus.box.copies import is_copy_of
from tada.sim.scene.rewriting import scene_toml
from tada.sim.scene.scene import Scene
from tada.sim.state.arrangement import FORMAT, ArrangedPiece, WorldTable

_MOST_FOLDERS_UP = 2  # a box that is further from the scene than this does not move with it


def save_scene(scene: Scene, path: str | PathLike[str], *, force: bool = False) -> None:
    """Write a scene file in one step. Failure raises `BadInput` and leaves any old file as it was.

    Without `force` it replaces only what `save_scene` wrote, or the file that the scene was read from.
    """
    path = Path(path)
    write_output(path, scene_text(scene, path.parent), force=force or _is_unchanged_source(scene, path))


def _is_unchanged_source(scene: Scene, path: Path) -> bool:
    source = scene.source
    if not (source.file and path.is_file() and source.file.resolve() == path.resolve()):
        return False
    with noting_reads():
        return read_text(path) == source.text


def scene_text(scene: Scene, folder: Path | None = None) -> str:
    """The text of a scene file that is to be kept in `folder`, with the comments of the file that it came from."""
    settings = {
        "title": scene.title and wording(scene.title),
        "box": _box_path(scene, folder),
        "act": scene.act if scene.act != 1 else None,
        "demands": scene.demands,
        "challenge": scene.challenge,
        "speed_token": scene.speed_token,
        "tilt_deg": scene.tilt_deg if any(scene.tilt_deg) else None,
        "world": _world(scene),
        "props": {name: _prop(kind, scene, folder) for name, kind in own_props(scene).items()},
        "pieces": [piece_table(piece) for piece in scene.pieces],
        "pushes": [push.model_dump(exclude_defaults=True) for push in scene.pushes],
        "expect": _expectations(scene),
    }
    return scene_toml({"format": FORMAT} | {key: value for key, value in settings.items() if value}, scene.source.text)


def wording(words: Words) -> str | dict[str, str]:
    return {"en": words.en, "ko": words.ko} if words.ko else words.en


def piece_table(piece: ArrangedPiece) -> dict[str, object]:
    table: dict[str, object] = {"id": piece.id, "kind": piece.kind.name, "at_mm": piece.at_mm}
    for key in ("turn_deg", "velocity_mm_s", "spin_deg_s"):
        if any(value := getattr(piece, key)):
            table[key] = value
    if piece.fixed:
        table["fixed"] = True
    return table


def own_props(scene: Scene) -> dict[str, Kind]:
    """The kinds that the file must define. A standard piece or one of the box's is only named, and so follows it."""
    kinds = {**scene.props, **{piece.kind.name: piece.kind for piece in scene.pieces}}
    return {
        name: kind
        for name, kind in kinds.items()
        if kind is not BUILT_IN.get(name) and not _is_from_box(kind, scene.box, declared=kind is scene.props.get(name))
    }


def _is_from_box(kind: Kind, box: Box, *, declared: bool) -> bool:
    """A prop that the scene declares is its own, unless it is an earlier release's copy that is still up to date."""
    if box.folder is None or kind.name not in box.own_kinds:
        return False
    return (not declared or "packed" in kind.definition) and is_copy_of(kind, box.kinds[kind.name])


def _box_path(scene: Scene, folder: Path | None) -> str | None:
    """Where the scene's box is, if the scene needs it."""
    box = scene.box
    if box.folder is None:
        return None
    props = own_props(scene)
    kinds = {piece.kind.name for piece in scene.pieces} - props.keys()
    kinds.update(kind.definition.get(key, "") for kind in props.values() for key in ("like", "role"))
    cards = {*scene.demands, scene.challenge}
    if not (kinds & box.own_kinds.keys() or cards & set(box.own_cards) or box.surroundings != STANDARD.surroundings):
        return None
    path = box.folder.resolve()
    if folder and folder.resolve().drive == path.drive:
        relative = Path(os.path.relpath(path, folder.resolve()))
        if relative.parts.count("..") <= _MOST_FOLDERS_UP:
            path = relative
    return legible(path.as_posix())


def _world(scene: Scene) -> dict[str, object]:
    usual = WorldTable.of(scene.box.surroundings).model_dump()
    return {key: value for key, value in WorldTable.of(scene.surroundings).model_dump().items() if value != usual[key]}


def _prop(kind: Kind, scene: Scene, folder: Path | None) -> Mapping[str, object]:
    """A mesh file in or below the scene's folder travels with it, and is named. Any other is carried in the scene."""
    if folder and (typed := _as_typed(kind, scene, folder)):
        return typed
    if folder and kind.imported and kind.files[0].is_file():
        mesh = kind.files[0].parent.resolve() / kind.files[0].name
        home = folder.resolve()
        if mesh.is_relative_to(home) and legible(name := mesh.relative_to(home).as_posix()) == name:
            return kind.definition | {"mesh": name}
    return portable(kind)


def _as_typed(kind: Kind, scene: Scene, folder: Path) -> Mapping[str, object] | None:
    """The prop's table in the scene's old file, if it is unchanged and its paths lead to the same files."""
    source = scene.source
    if not source.file or source.file.parent.resolve() != folder.resolve() or not all(map(Path.is_file, kind.files)):
        return None
    for key, table in source.data.get("props", {}).items():
        definition = PropTable.model_validate(table).model_dump(mode="json", exclude_unset=True, exclude_none=True)
        if fold(key) == kind.name and definition == kind.definition:
            return dict(table)
    return None


def _expectations(scene: Scene) -> dict[str, Any]:
    """Less what they say of pieces and cards that have been taken away, with which the file could not be read."""
    expect = scene.expect.model_dump(exclude_unset=True, exclude_none=True)
    ids = {piece.id for piece in scene.pieces}
    for key in expect.keys() & {"on_ground", "backstage"}:
        expect[key] = [name for name in expect[key] if name in ids]
    for key in expect.keys() & {"carries", "faults", "at_mm", "turn_deg"}:
        expect[key] = {name: value for name, value in expect[key].items() if name in ids}
    for carrier, carried in expect.get("carries", {}).items():
        expect["carries"][carrier] = [name for name in carried if name in ids]
    if "demands" in expect:
        judged = {*scene.demands, scene.challenge, *(piece.kind.role for piece in scene.pieces)}
        expect["demands"] = {card: times for card, times in expect["demands"].items() if card in judged}
    return expect

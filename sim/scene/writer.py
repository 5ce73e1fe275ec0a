"""Writing a scene file that reads back as the same scene, and that a person would not mind editing."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

import tomlkit

from tada.models.base.encodings import legible
from tada.models.base.outputs import write_output
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.models.pieces.props import portable
from tada.sim.scene.scene import Scene
from tada.sim.state.arrangement import FORMAT, WorldTable


def save_scene(scene: Scene, path: str | PathLike[str], *, force: bool = False) -> None:
    """Write a scene file atomically. Failure raises `BadInput` and leaves any old file as it was."""
    write_output(Path(path), scene_text(scene, Path(path).parent), force=force)


def scene_text(scene: Scene, folder: Path | None = None) -> str:
    """The text of a scene file that is to be kept in `folder`."""
    title = scene.title and ({"en": scene.title.en, "ko": scene.title.ko} if scene.title.ko else scene.title.en)
    optional = {
        "title": title,
        "act": scene.act if scene.act != 1 else None,
        "demands": scene.demands,
        "challenge": scene.challenge,
        "speed_token": scene.speed_token,
        "tilt_deg": scene.tilt_deg if any(scene.tilt_deg) else None,
    }
    document = _table({"format": FORMAT} | {key: value for key, value in optional.items() if value})
    if world := WorldTable.of(scene.surroundings).model_dump(exclude_defaults=True):
        document["world"] = _table(world)
    own = {piece.kind.name: piece.kind for piece in scene.pieces if piece.kind is not BUILT_IN.get(piece.kind.name)}
    if props := {**scene.props, **own}:
        document["props"] = {name: _table(_prop(kind, folder)) for name, kind in props.items()}
    if scene.pieces:
        document["pieces"] = [
            _table(
                {"id": piece.id, "kind": piece.kind.name, "at_mm": piece.at_mm}
                | {
                    key: value
                    for key in ("turn_deg", "velocity_mm_s", "spin_deg_s")
                    if any(value := getattr(piece, key))
                }
                | ({"fixed": True} if piece.fixed else {})
            )
            for piece in scene.pieces
        ]
    if scene.pushes:
        document["pushes"] = [_table(push.model_dump(exclude_defaults=True)) for push in scene.pushes]
    if expect := scene.expect.model_dump(exclude_unset=True, exclude_none=True):
        document["expect"] = _table(expect)
    return tomlkit.dumps(document)


def _prop(kind: Kind, folder: Path | None) -> Mapping[str, object]:
    """A mesh file in or below the scene's folder travels with it, and is named. Any other is carried in the scene."""
    if folder and kind.imported and kind.files[0].is_file():
        mesh = kind.files[0].parent.resolve() / kind.files[0].name
        home = folder.resolve()
        if mesh.is_relative_to(home) and legible(name := mesh.relative_to(home).as_posix()) == name:
            return kind.definition | {"mesh": name}
    return portable(kind)


def _table(values: Mapping[str, object]) -> dict[str, object]:
    return {key: toml_value(value) for key, value in values.items()}


def toml_value(value: object) -> object:
    """On one line, and with whole numbers as a person would type them."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update(_table(value))
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(toml_value, value))
        return array
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value

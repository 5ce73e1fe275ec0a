"""Writing a scene file that reads back as the same scene, and that a person would not mind editing."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from tada.models.base.files import write_output
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.models.pieces.props import portable
from tada.sim.scene.scene import Scene
from tada.sim.state.arrangement import FORMAT


def save_scene(scene: Scene, path: str | PathLike[str]) -> None:
    """Write a scene file atomically. Failure raises `BadInput` and leaves any old file as it was."""
    write_output(Path(path), scene_text(scene, Path(path).parent))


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
    tables = [_table("", {"format": FORMAT} | {key: value for key, value in optional.items() if value})]
    own = {piece.kind.name: piece.kind for piece in scene.pieces if piece.kind is not BUILT_IN.get(piece.kind.name)}
    tables += [_table(f"[props.{_key(n)}]\n", _prop(kind, folder)) for n, kind in {**scene.props, **own}.items()]
    for piece in scene.pieces:
        turn = {"turn_deg": piece.turn_deg} if any(piece.turn_deg) else {}
        tables.append(_table("[[pieces]]\n", {"id": piece.id, "kind": piece.kind.name, "at_mm": piece.at_mm} | turn))
    if expect := scene.expect.model_dump(exclude_unset=True, exclude_none=True):
        tables.append(_table("[expect]\n", expect))
    return "\n".join(tables)


def _prop(kind: Kind, folder: Path | None) -> Mapping[str, object]:
    """A mesh file in or below the scene's folder travels with it, and is named. Any other is carried in the scene."""
    if folder and kind.imported and kind.files[0].is_file():
        mesh, home = kind.files[0].parent.resolve() / kind.files[0].name, folder.resolve()
        if mesh.is_relative_to(home):
            return kind.definition | {"mesh": mesh.relative_to(home).as_posix()}
    return portable(kind)


def _table(header: str, values: Mapping[str, object]) -> str:
    # TOML libraries put each number of a list on a line of its own, which makes a position five lines long.
    return header + "".join(f"{_key(key)} = {_value(value)}\n" for key, value in values.items())


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(k)} = {_value(v)}" for k, v in value.items()) + " }" if value else "{}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(_value(item) for item in value) + "]"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")  # JSON's scalars are also TOML's

"""Scenes made in code. They go through the reader of scene files, and so meet the same checks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike, fspath
from typing import Any, Required, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from tada.models.base.documents import Document, Schema
from tada.models.pieces.props import PropTable
from tada.sim.circus.box.box import BoxOrPath
from tada.sim.circus.box.reader import as_box
from tada.sim.scene.reader import scene_of
from tada.sim.scene.scene import Scene
from tada.sim.state.arrangement import FORMAT, PieceTable

Numbers = Sequence[float] | NDArray[Any]
Points = Sequence[Numbers] | NDArray[Any]
Keys = Mapping[str, object]


class PieceKeys(TypedDict, total=False):
    id: str | None
    kind: Required[str]
    at_mm: Required[Numbers]
    turn_deg: Numbers
    fixed: bool
    velocity_mm_s: Numbers
    spin_deg_s: Numbers


class PropKeys(TypedDict, total=False):
    box_mm: Numbers
    outline_mm: Points
    holes_mm: Sequence[Points]
    thickness_mm: float
    profile_mm: Points
    facets: int
    mesh: str | PathLike[str]
    units: str
    up: str
    height_mm: float
    origin_mm: Numbers
    part: str | int
    engrave: str | int
    ignore: str | int
    cut: str | int
    close_mm: float
    background: str
    off_page: str
    like: str
    centre_of_mass_mm: Numbers
    scale: float | Numbers
    role: str
    density_g_cm3: float
    mass_g: float
    infill: float
    wall_mm: float
    friction: float
    slip_deg: float
    floor_friction: float
    name: str | Mapping[str, str]
    colour: str
    paint: Sequence[Keys]


class SceneKeys(TypedDict, total=False):
    title: str | Mapping[str, str]
    tilt_deg: Numbers
    world: Mapping[str, float]
    pushes: Sequence[Keys]
    act: int
    demands: Sequence[str]
    challenge: str
    speed_token: int
    expect: Keys


class Piece(PieceTable):
    """One of a scene file's `[[pieces]]`, with the same keys. Anything wrong raises `BadInput`."""

    def __init__(self, /, **keys: Unpack[PieceKeys]) -> None:
        super().__init__(**_checked(PieceTable, keys))


class Prop(PropTable):
    """One of a scene file's `[props]`, with the same keys. A `mesh` is found from the current folder."""

    def __init__(self, /, **keys: Unpack[PropKeys]) -> None:
        super().__init__(**_checked(PropTable, keys))


def make_scene(
    pieces: Iterable[Piece | Keys],
    props: Mapping[str, Prop | Keys] | None = None,
    *,
    box: BoxOrPath = None,
    **keys: Unpack[SceneKeys],
) -> Scene:
    """A scene, checked as a file is. Its other `keys` are the file's, with a dict for each table."""
    data = {"format": FORMAT, "pieces": pieces, "props": props, **keys}
    return scene_of(Document(_plain(data)), as_box(box))


def _checked(model: type[Schema], keys: Keys) -> Any:
    Document(data := _plain(keys)).parse(model)
    return data


def _plain(value: object) -> Any:
    """As TOML would have given it. A key whose value is `None` is left out."""
    if isinstance(value, Schema):
        return _plain(value.model_dump(exclude_unset=True))
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [_plain(item) for item in value]
    return fspath(value) if isinstance(value, PathLike) else value

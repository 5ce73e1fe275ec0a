"""The files in a box's folder, and what each of them is."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tada.models.base.documents import MAX_NAME_LENGTH, Document, fold, read_toml
from tada.models.base.encodings import legible
from tada.models.base.errors import BadInput
from tada.models.base.files import Stamp, stamp
from tada.models.base.text import say
from tada.models.importing.request import SUFFIXES
from tada.models.pieces.props import PropTable
from tada.scenes import scene_files
from tada.sim.circus.box.box import SECTIONS

MAX_FILES = 1000
_CUT_SHEET = re.compile(r"cut-\d+")  # as a kit names them


def read_documents(folder: Path) -> list[Document]:
    """Every TOML file in and below the folder."""
    if not folder.is_dir():
        raise BadInput(say("there is no such folder"), folder)
    files = scene_files(folder)
    if len(files) > MAX_FILES:
        raise BadInput(say("this is too long: {n}, and the limit is {limit}", n=len(files), limit=MAX_FILES), folder)
    return [read_toml(path) for path in files]


def is_scene(document: Document) -> bool:
    return "pieces" in document.data or "expect" in document.data


def is_puzzle(document: Document) -> bool:
    return "goal" in document.data


def is_prop_file(document: Document) -> bool:
    """Whether the whole file is one prop, which is named after it."""
    data = document.data
    has_sections = any(section in data for section in ("props", "material", *SECTIONS))
    return document.file is not None and not has_sections and any(key in PropTable.model_fields for key in data)


def is_box_file(document: Document) -> bool:
    """Whether a TOML file is plainly part of a box, and no scene. One with only `[props]` can be read as either."""
    data = document.data
    has_sections = any(isinstance(data.get(section), dict) for section in ("material", *SECTIONS))
    return not is_scene(document) and (has_sections or "without" in data or is_prop_file(document))


def loose_drawings(folder: Path, documents: Sequence[Document]) -> list[Path]:
    """The drawings and models at the top of the folder that no file names. Of two with one name, an SVG comes first."""
    if not folder.is_dir():  # a box that is about to be made
        return []
    named = {
        os.path.realpath(document.file.parent / mesh.replace("\\", "/").replace("\0", ""))
        for document in documents
        if document.file and not is_scene(document)
        for mesh in _meshes(document.data)
    }
    found = [
        path
        for path in folder.iterdir()
        if _is_drawing(path.name) and path.is_file() and not _CUT_SHEET.fullmatch(path.stem)
        if os.path.realpath(path) not in named
    ]
    return sorted(found, key=lambda path: (path.stem, path.suffix.lower() != ".svg", path.suffix))


def prop_name(drawing: Path) -> str:
    """A drawing's piece is named after its file."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in legible(drawing.stem))
    return fold(printable)[:MAX_NAME_LENGTH].strip() or "prop"


def _is_drawing(name: str) -> bool:
    return name.lower().endswith(SUFFIXES) and not name.startswith(".")


def _meshes(data: object) -> Iterator[str]:
    """The value of every `mesh` key, however deep."""
    if isinstance(data, dict):
        if isinstance(data.get("mesh"), str):
            yield data["mesh"]
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from _meshes(item)


def box_stamps(folder: Path) -> dict[Path, Stamp | None]:
    """It changes whenever a TOML file, a drawing or a model in or below the folder is saved, added or removed."""
    stamps = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in files:
            if _is_drawing(name) or (name.lower().endswith(".toml") and not name.startswith(".")):
                stamps[Path(parent, name)] = stamp(Path(parent, name))
    return stamps

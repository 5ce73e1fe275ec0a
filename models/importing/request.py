"""What an import is asked for, what it remarks on, and who watches it."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tada.models.base.text import Text, say
from tada.models.importing.line_roles import LineRoles

Units = Literal["mm", "cm", "m", "in"]
Choice = Literal["keep", "drop"]
Up = Literal["y", "z"]
MM_PER: dict[Units, float] = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4}
DRAWING_SUFFIXES = (".svg", ".dxf")
DRAWING_KEYS = ("thickness_mm", "engrave", "ignore", "cut", "close_mm", "background", "off_page")
SUFFIXES = (".stl", ".obj", ".ply", ".gltf", ".glb", ".3mf", *DRAWING_SUFFIXES)

Progress = Callable[[Text, float], None]  # what is being done, and the share of the whole import that is done


def flag_of(key: str) -> str:
    """The command-line flag for a key of a prop's table."""
    short = {"density_g_cm3": "density", "centre_of_mass_mm": "centre_of_mass"}.get(key, key)
    return "--" + short.replace("_", "-")


@dataclass(frozen=True)
class Hints:
    """What a designer says about a file. Whatever is `None` is taken from the file, or assumed."""

    units: Units | None = None
    up: Up | None = None
    height_mm: float | None = None
    thickness_mm: float | None = None
    origin_mm: tuple[float, ...] | None = None  # in the file's own axes and units
    part: str | None = None
    engrave: str | None = None
    ignore: str | None = None
    cut: str | None = None
    close_mm: float | None = None
    background: Choice | None = None
    off_page: Choice | None = None
    flags: bool = False  # they came from a command line, and not from a table

    def spelled(self, key: str, value: str | float | None = None) -> str:
        """A hint's name as the designer would type it, perhaps with a value."""
        name = flag_of(key) if self.flags else key
        if value is None:
            return name
        if not isinstance(value, str):
            return f"{name} {value:g}" if self.flags else f"{name} = {value:g}"
        return f"{name} {shlex.quote(value)}" if self.flags else f'{name} = "{value}"'


@dataclass
class Remarks:
    """What an import gathers beside the shape."""

    warnings: list[Text] = field(default_factory=list)
    assumed: list[Text] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    origin: tuple[float, ...] = ()  # the point of the file that became the piece's origin
    lines: LineRoles | None = None  # of a drawing


def export_first(program: str, form: str) -> Text:
    return say("this is a project of {program}; export it from there as {form}", program=program, form=form)


_watcher: ContextVar[Progress | None] = ContextVar("watcher", default=None)


@contextmanager
def watched(progress: Progress | None) -> Iterator[None]:
    """Tell `progress` of every import in this block, however deep in a scene or a box it is asked for."""
    token = _watcher.set(progress or _watcher.get())
    try:
        yield
    finally:
        _watcher.reset(token)


def report(stage: Text, share: float) -> None:
    if watcher := _watcher.get():
        watcher(stage, share)

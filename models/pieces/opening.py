"""Opening one prop by itself, as the lab and the sandbox do: a mesh, an SVG, a prop file or a known kind."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from tada.models.base.documents import MAX_NAME_LENGTH, Document, fold, read_toml
from tada.models.base.encodings import legible
from tada.models.base.errors import BadInput
from tada.models.importing.line_roles import LineRoles
from tada.models.importing.request import Progress, flag_of, watched
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.models.pieces.material import overridden
from tada.models.pieces.props import FORMAT, PropFile, PropTable, build_kind, hints_of, portable, with_defaults


@dataclass(frozen=True)
class Changes:
    """What a designer sets on top of a file. Each is the key of that name in a prop's table, and `None` leaves it."""

    scale: float | None = None  # on top of any scale that the file has
    density_g_cm3: float | None = None
    friction: float | None = None
    centre_of_mass_mm: Sequence[float] | None = None
    units: str | None = None
    up: str | None = None
    height_mm: float | None = None
    thickness_mm: float | None = None
    role: str | None = None
    part: str | None = None
    engrave: str | None = None
    background: str | None = None
    off_page: str | None = None
    ignore: str | None = None
    cut: str | None = None
    close_mm: float | None = None
    mass_g: float | None = None
    slip_deg: float | None = None
    infill: float | None = None
    wall_mm: float | None = None

    def table(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value is not None}


def open_prop(
    prop: Path | Kind,
    changes: Changes | None = None,
    progress: Progress | None = None,
    *,
    known: Mapping[str, Kind] = BUILT_IN,
    defaults: Mapping[str, Any] = {},
    flags: bool = False,
) -> Kind:
    """The kind in a file, over a box's `defaults` and under `changes`. The file is read afresh on every call.

    The kind's `warnings` and `assumed` are for the designer, and its `files` are those to watch for a change. Anything
    wrong raises `BadInput`, which names command-line flags if `flags` is set.
    """
    given = (changes or Changes()).table()
    if isinstance(prop, Kind) and not given:
        return prop
    name, document = _document(prop)
    data = {key: value for key, value in document.data.items() if key != "format"}
    if isinstance(prop, Path):
        data = with_defaults(data, defaults)
    if "height_mm" in given and "mesh" not in data:
        height = open_prop(prop, known=known, defaults=defaults).shape.size[2]
        given["scale"] = given.get("scale", 1) * given.pop("height_mm") / height
    if "scale" in given and "mass_g" in data:  # that was weighed at the size that the file gives it
        data["mass_g"] = (document.parse(PropFile).mass_g or 0) * given["scale"] ** 3
    if "scale" in given and "scale" in data:
        given["scale"] = [given["scale"] * factor for factor in document.parse(PropFile).scale or ()]
    document = replace(document, data=overridden(data, given))
    try:
        with watched(progress):
            kind = build_kind(name, document.parse(PropTable), known, document, flags=flags)
    except BadInput as error:
        key = str(error.place).rpartition(" ")[2].partition("[")[0]
        if flags and key in given:
            raise BadInput(error.cause, place=flag_of(key)) from None
        raise
    if isinstance(prop, Kind):
        return replace(kind, warnings=prop.warnings, assumed=prop.assumed, files=prop.files, lines=prop.lines)
    return replace(kind, files=tuple(dict.fromkeys([*kind.files, prop.absolute()])))


def lines_of_refused(path: Path, changes: Changes) -> LineRoles | None:
    """What each line of a drawing was taken for, when `open_prop` could make no piece of them."""
    from tada.models.importing.load import line_roles_of

    document = Document({"mesh": str(path)} | changes.table())
    with suppress(BadInput):  # a mistake in `changes`, which `open_prop` has reported
        return line_roles_of(path, hints_of(document.parse(PropTable), flags=True))
    return None


def _document(prop: Path | Kind) -> tuple[str, Document]:
    if isinstance(prop, Kind):
        return prop.name, Document(portable(prop) | {"format": FORMAT})
    label = "".join(c if c.isprintable() else "?" for c in legible(prop.stem)).strip()[:MAX_NAME_LENGTH] or "prop"
    name = fold(label)[:MAX_NAME_LENGTH].strip()
    if prop.suffix.lower() != ".toml":
        return name, Document({"mesh": str(prop), "name": label})
    document = read_toml(prop)
    document.format_number(FORMAT)
    return name, document

"""The table that defines a kind of piece, in a scene's `[props]` or in a data file of its own."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from tada.models.base.documents import (
    Count,
    Document,
    FileName,
    Key,
    Keyword,
    Number,
    Schema,
    Wording,
    fold,
    folded,
    read_toml,
)
from tada.models.base.encodings import legible
from tada.models.base.errors import BadInput
from tada.models.base.text import Text, Words, say
from tada.models.geometry import outline, shape
from tada.models.geometry.packing import PackedShape, pack, unpack
from tada.models.geometry.pose import Vec, vec
from tada.models.importing.request import DRAWING_KEYS, DRAWING_SUFFIXES, Choice, Hints, Remarks, Units, Up
from tada.models.pieces import material, prop_warnings
from tada.models.pieces.kind import DENSITY_G_CM3, FRICTION, Kind
from tada.models.pieces.names import kind_id, unknown_kind
from tada.models.pieces.paint import BARE_WOOD, MAX_POINTS, Colour, Corners, Millimetres, PaintStroke

FORMAT = 1
_SOURCES = ("box_mm", "outline_mm", "profile_mm", "mesh", "like", "packed")
COMPANIONS = {
    "thickness_mm": ("outline_mm", "mesh"),
    "holes_mm": ("outline_mm",),
    "facets": ("profile_mm",),
    "units": ("mesh",),
    "up": ("mesh",),
    "height_mm": ("mesh",),
    "origin_mm": ("mesh",),
    "part": ("mesh",),
    "engrave": ("mesh",),
    "ignore": ("mesh",),
    "cut": ("mesh",),
    "close_mm": ("mesh",),
    "background": ("mesh",),
    "off_page": ("mesh",),
}


def _thrice(value: object) -> object:
    return value if isinstance(value, list | tuple) else (value,) * 3


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _with_commas(value: object) -> object:
    """A list may be written as one, or as on the command line."""
    items = [_as_text(item) for item in (value if isinstance(value, list) else [value])]
    return ",".join(map(str, items)) if all(isinstance(item, str) for item in items) else value


Listed = Annotated[str, Field(min_length=1, max_length=400), BeforeValidator(_with_commas)]
Size = Annotated[Number, Field(ge=shape.MIN_SIZE_MM, le=shape.MAX_SIZE_MM)]
Pair = Annotated[tuple[Millimetres, ...], Field(min_length=2, max_length=2)]
Point = Annotated[tuple[Millimetres, ...], Field(min_length=3, max_length=3)]
Density = Annotated[Number, Field(ge=material.LEAST_DENSITY_G_CM3, le=material.MOST_DENSITY_G_CM3)]
Friction = Annotated[Number, Field(ge=0, le=material.MOST_FRICTION)]
Factor = Annotated[Number, Field(ge=0.001, le=1000)]
Factors = Annotated[tuple[Factor, ...], Field(min_length=3, max_length=3), BeforeValidator(_thrice)]


class PropTable(Schema):
    box_mm: Annotated[tuple[Size, ...], Field(min_length=3, max_length=3)] | None = None
    outline_mm: Corners | None = None
    holes_mm: Annotated[tuple[Corners, ...], Field(max_length=20)] = ()
    thickness_mm: Size | None = None
    profile_mm: Annotated[tuple[Pair, ...], Field(min_length=2, max_length=MAX_POINTS // 10)] | None = None
    facets: Annotated[Count, Field(ge=3, le=64)] = 12
    mesh: FileName | None = None  # a model or a drawing, relative to this file
    units: Annotated[Units, BeforeValidator(folded)] | None = None
    up: Annotated[Up, BeforeValidator(folded)] | None = None
    height_mm: Size | None = None
    origin_mm: Annotated[tuple[Number, ...], Field(min_length=2, max_length=3)] | None = None  # in the file's own units
    part: Annotated[str, Field(min_length=1, max_length=400), BeforeValidator(_as_text)] | None = None
    engrave: Listed | None = None
    ignore: Listed | None = None
    cut: Listed | None = None
    close_mm: Annotated[Number, Field(ge=0, le=shape.MAX_SIZE_MM)] | None = None
    background: Annotated[Choice, BeforeValidator(folded)] | None = None
    off_page: Annotated[Choice, BeforeValidator(folded)] | None = None
    packed: PackedShape | None = None  # an imported shape that is carried along, as `portable` writes it
    like: Keyword | None = None  # a known kind, whose shape and paint it borrows
    centre_of_mass_mm: Point | None = None  # of a weighted piece, before `scale`
    scale: Factors | None = None  # one factor, or one each for x, y and z
    role: Keyword | None = None
    density_g_cm3: Density = DENSITY_G_CM3
    mass_g: Annotated[Number, Field(gt=0)] | None = None  # of the finished piece, after `scale`
    infill: Annotated[Number, Field(ge=0, le=1)] | None = None
    wall_mm: Annotated[Number, Field(ge=0.1, le=shape.MAX_SIZE_MM)] = material.WALL_MM
    friction: Friction = FRICTION
    slip_deg: Annotated[Number, Field(ge=0, lt=90)] | None = None
    floor_friction: Friction = FRICTION  # of the table that `slip_deg` is measured on
    name: Wording | None = None
    colour: Colour | None = None
    paint: Annotated[tuple[PaintStroke, ...], Field(max_length=100)] | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if sum(getattr(self, key) is not None for key in _SOURCES) != 1:
            raise BadInput(say("give exactly one of {keys}", keys=_SOURCES[:-1]))
        if self.outline_mm and self.thickness_mm is None:
            raise BadInput(say("this is missing"), place="thickness_mm")
        for key, sources in COMPANIONS.items():
            if key in self.model_fields_set and self.source not in sources:
                raise BadInput(say("this only goes with {key}", key=sources), place=key)
        return self

    @property
    def source(self) -> str:
        """The key that gives the shape."""
        return next(key for key in _SOURCES if getattr(self, key) is not None)


class PropFile(PropTable):
    format: Count


def with_defaults(table: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """A prop's table, not yet checked, with each default that suits its kind of shape and that it leaves open."""
    unsuited = {key for key, sources in COMPANIONS.items() if not table.keys() & sources}
    if "mesh" in table:
        unsuited.update(["up"] if _is_drawing(str(table["mesh"])) else DRAWING_KEYS)
    if "infill" not in table and "infill" not in defaults:
        unsuited.add("wall_mm")
    return material.overridden({key: value for key, value in defaults.items() if key not in unsuited}, table)


def _is_drawing(mesh: str) -> bool:
    return mesh.lower().endswith(DRAWING_SUFFIXES)


def build_kind(
    name: str, table: PropTable, known: Mapping[str, Kind], document: Document, *keys: Key, flags: bool = False
) -> Kind:
    """The kind that `table` defines. It stands at `keys` in `document`, and may refer to the `known` kinds.

    With `flags`, advice on an import names command-line flags in place of keys.
    """
    for key, other in (("like", table.like), ("role", table.role)):
        if other is not None and other not in known and (key, other) != ("role", name):
            if (meant := kind_id(other, known)) not in known:
                raise document.error(unknown_kind(other, known), *keys, key)
            table = table.model_copy(update={key: meant})
    model = known[table.like] if table.like else None
    with _at(document, *keys, table.source):
        solid, remarks = (model.shape, Remarks()) if model else _shape(table, document, flags)
    if solid.drawing and table.paint is not None:  # paint that is typed replaces paint that was drawn
        solid = replace(solid, drawing=replace(solid.drawing, paint=()))
    kind = Kind(
        name=name,
        label=table.name.words if table.name else Words(name),
        shape=solid,
        role=table.role if table.role in (None, name) else known[table.role or ""].role,
        density_g_cm3=table.density_g_cm3,
        friction=table.friction,
        floor_friction=table.floor_friction,
        colour=table.colour or (model.colour if model else solid.drawing and solid.drawing.colour) or BARE_WOOD,
        paint=table.paint if table.paint is not None else model.paint if model else (),
        definition=table.model_dump(mode="json", exclude_unset=True, exclude_none=True, exclude={"format"}),
        warnings=tuple(dict.fromkeys(remarks.warnings)),
        assumed=tuple(dict.fromkeys(remarks.assumed)),
        files=tuple(path.absolute() for path in remarks.files),
        imported=solid if table.mesh else None,
        origin_in_file=remarks.origin,
        lines=remarks.lines,
    )
    if table.centre_of_mass_mm:
        with _at(document, *keys, "centre_of_mass_mm"):
            kind = replace(kind, shape=solid.weighted(vec(table.centre_of_mass_mm)))
    if table.scale:
        with _at(document, *keys, "scale"):
            kind = replace(stretched(kind, vec(table.scale)), definition=kind.definition)
    return _with_material(kind, table, Hints(flags=flags), document, *keys)


def _with_material(kind: Kind, table: PropTable, hints: Hints, document: Document, *keys: Key) -> Kind:
    given = {key for key in table.model_fields_set if getattr(table, key) is not None}
    for first, second in material.RIVALS:
        if {first, second} <= given:
            raise document.error(say("this cannot go with {other}", other=hints.spelled(first)), *keys, second)
    if "wall_mm" in given and table.infill is None:
        raise document.error(say("this only goes with {key}", key=hints.spelled("infill")), *keys, "wall_mm")
    if table.infill is not None:
        with _at(document, *keys, "infill"):
            kind = material.with_infill(kind, table.infill, table.wall_mm, keep_centre=bool(table.centre_of_mass_mm))
    if table.mass_g is not None:
        with _at(document, *keys, "mass_g"):
            kind = material.with_mass(kind, table.mass_g)
    if table.slip_deg is not None:
        with _at(document, *keys, "slip_deg"):
            kind = material.with_slip(kind, table.slip_deg)
    return replace(kind, assumed=(*kind.assumed, *_assumed_material(table, given, hints)))


def _assumed_material(table: PropTable, given: set[str], hints: Hints) -> Iterator[Text]:
    if table.infill is None:
        if table.mesh and not _is_drawing(table.mesh):
            flags = [hints.spelled("infill"), hints.spelled("wall_mm")]
            yield say("it was taken to be solid; for a printed piece, give {flags}", flags=flags)
        return
    if "wall_mm" not in given:
        yield say("its walls are {mm:g} mm thick; {flag} changes that", mm=table.wall_mm, flag=hints.spelled("wall_mm"))
    if not given & {"density_g_cm3", "mass_g"}:
        flag = hints.spelled("density_g_cm3", 1.24)
        yield say("it was given the density of beech; for PLA, give {flag}", flag=flag)


@contextmanager
def _at(document: Document, *keys: Key) -> Iterator[None]:
    """Place an error in the document. One from a mesh file goes on naming that file too."""
    try:
        yield
    except BadInput as error:
        if error.file and not document.file and keys == ("mesh",):
            raise
        cause = error.cause
        for where in reversed(error.parts[:-1]):
            cause = say("{where}: {cause}", where=where, cause=cause)
        raise document.error(cause, *keys) from None


def hints_of(table: PropTable, *, flags: bool) -> Hints:
    return Hints(**table.model_dump(include={field.name for field in fields(Hints)}), flags=flags)


def _shape(table: PropTable, document: Document, flags: bool) -> tuple[shape.Shape, Remarks]:
    if table.mesh:
        from tada.models.importing.load import import_shape

        return import_shape(prop_warnings.mesh_path(table.mesh, document.file), hints_of(table, flags=flags))
    if table.packed:
        return unpack(table.packed), Remarks()
    if table.box_mm:
        return shape.block(vec(table.box_mm)), Remarks()
    if table.outline_mm and table.thickness_mm:
        remarks = Remarks(list(prop_warnings.decimal_commas([table.outline_mm, *table.holes_mm], document.text)))
        return shape.extruded(outline.polygon(table.outline_mm, table.holes_mm), table.thickness_mm), remarks
    return shape.turned(table.profile_mm or (), table.facets), Remarks()


def stretched(kind: Kind, factors: Vec) -> Kind:
    """The kind stretched along x, y and z, with its paint."""
    if factors == (1, 1, 1):
        return kind
    by = (factors[0], factors[2], min(factors[::2]))  # a paint point is x, z and perhaps a radius

    def moved(value: Any) -> Any:
        return tuple(moved(v) if isinstance(v, tuple) else v * by[i] for i, v in enumerate(value))

    def repainted(stroke: PaintStroke) -> PaintStroke:
        figures = {key: moved(value) for key, value in stroke if isinstance(value, tuple)}
        return stroke.model_copy(update=figures | {"width_mm": stroke.width_mm * by[2]})

    scale = [a * b for a, b in zip(kind.definition.get("scale", (1, 1, 1)), factors, strict=True)]
    changed: dict[str, object] = {"scale": scale}
    if "mass_g" in kind.definition:
        changed["mass_g"] = kind.definition["mass_g"] * math.prod(factors)
    return replace(
        kind,
        shape=kind.shape.scaled(factors),
        paint=tuple(map(repainted, kind.paint)),
        definition=kind.definition | changed,
    )


def read_kind(path: Path, known: Mapping[str, Kind]) -> Kind:
    """The kind in a data file, which is named after it."""
    document = read_toml(path)
    document.format_number(FORMAT)
    return build_kind(fold(legible(path.stem)), document.parse(PropFile), known, document)


def portable(kind: Kind) -> dict[str, Any]:
    """A JSON table from which `build_kind` makes the kind again, with no other file to hand."""
    if kind.imported is None:
        return kind.definition
    rest = {key: value for key, value in kind.definition.items() if "mesh" not in COMPANIONS.get(key, (key,))}
    return rest | {"packed": pack(kind.imported).model_dump(exclude_none=True)}

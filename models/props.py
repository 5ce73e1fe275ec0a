"""The table that defines a kind of piece, in a scene's `[props]` or in a data file of its own."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from tada.models import outline, shape
from tada.models.documents import Count, Document, Key, Keyword, Number, Table, Wording, fold, read_toml
from tada.models.errors import BadInput, unknown
from tada.models.kind import DENSITY_G_CM3, FRICTION, Kind
from tada.models.paint import BARE_WOOD, MAX_POINTS, Colour, Corners, Millimetres, Stroke
from tada.models.text import Words, say

FORMAT = 1
_SOURCES = ("outline_mm", "profile_mm", "like")

Size = Annotated[Number, Field(ge=shape.MIN_SIZE_MM, le=shape.MAX_SIZE_MM)]
Pair = Annotated[tuple[Millimetres, ...], Field(min_length=2, max_length=2)]


class PropTable(Table):
    outline_mm: Corners | None = None
    holes_mm: Annotated[tuple[Corners, ...], Field(max_length=20)] = ()
    thickness_mm: Size | None = None
    profile_mm: Annotated[tuple[Pair, ...], Field(min_length=2, max_length=MAX_POINTS // 10)] | None = None
    facets: Annotated[Count, Field(ge=3, le=64)] = 12
    like: Keyword | None = None  # a known kind, whose shape and paint it borrows
    role: Keyword | None = None
    density_g_cm3: Annotated[Number, Field(ge=0.01, le=25)] = DENSITY_G_CM3
    friction: Annotated[Number, Field(ge=0, le=10)] = FRICTION
    name: Wording | None = None
    colour: Colour | None = None
    paint: Annotated[tuple[Stroke, ...], Field(max_length=100)] | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if sum(getattr(self, key) is not None for key in _SOURCES) != 1:
            raise BadInput(say("give exactly one of {keys}", keys=_SOURCES))
        if self.outline_mm and self.thickness_mm is None:
            raise BadInput(say("this is missing"), place="thickness_mm")
        for key, source in (("thickness_mm", "outline_mm"), ("holes_mm", "outline_mm"), ("facets", "profile_mm")):
            if key in self.model_fields_set and getattr(self, source) is None:
                raise BadInput(say("this only goes with {key}", key=source), place=key)
        return self


class PropFile(PropTable):
    format: Count


def build_kind(name: str, table: PropTable, known: Mapping[str, Kind], document: Document, *keys: Key) -> Kind:
    """The kind that `table` defines. It stands at `keys` in `document`, and may refer to the `known` kinds."""
    for key, other in (("like", table.like), ("role", table.role)):
        if other is not None and other not in known and (key, other) != ("role", name):
            raise document.error(unknown(say("kind"), other, known), *keys, key)
    model = known[table.like] if table.like else None
    try:
        solid = model.shape if model else _shape(table)
    except BadInput as error:
        raise document.error(error.cause, *keys, "outline_mm" if table.outline_mm else "profile_mm") from None
    return Kind(
        name=name,
        label=table.name.words if table.name else Words(name),
        shape=solid,
        role=table.role if table.role in (None, name) else known[table.role or ""].role,
        density_g_cm3=table.density_g_cm3,
        friction=table.friction,
        colour=table.colour or (model.colour if model else BARE_WOOD),
        paint=table.paint if table.paint is not None else model.paint if model else (),
        definition=table.model_dump(mode="json", exclude_unset=True, exclude_none=True, exclude={"format"}),
    )


def _shape(table: PropTable) -> shape.Shape:
    if table.outline_mm and table.thickness_mm:
        return shape.extruded(outline.polygon(table.outline_mm, table.holes_mm), table.thickness_mm)
    return shape.turned(table.profile_mm or (), table.facets)


def read_kind(path: Path, known: Mapping[str, Kind]) -> Kind:
    """The kind in a data file, which is named after it."""
    document = read_toml(path)
    document.format_number(FORMAT)
    return build_kind(fold(path.stem), document.parse(PropFile), known, document)


def portable(kind: Kind) -> dict[str, Any]:
    """A JSON table from which `build_kind` makes the kind again, with no other file to hand."""
    return kind.definition

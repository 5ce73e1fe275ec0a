"""Many pieces made ready for the workshop: packed cut sheets, and a model of each piece that is not flat."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.models.geometry.drawing import lines, polygons
from tada.models.making import cutting, export, nesting
from tada.models.making.cutting import Cut
from tada.models.making.plank import Plank, plank_of
from tada.models.pieces.kind import Kind

MAX_PIECES = 2000
SHEET_MM = (300.0, 200.0)
_CLEAR_MM = 0.15  # a painter's guide stops this short of the cut, and is not shorter than a few times this
_RESERVED = r"con|prn|aux|nul|com\d|lpt\d"  # as names of files, on Windows


@dataclass(frozen=True)
class CutSheet:
    name: str
    thickness_mm: float
    cuts: Mapping[str, Cut]  # by each piece's id


@dataclass(frozen=True)
class KitPart:
    kind: Kind
    count: int
    files: tuple[str, ...]  # the cut sheets that it is on, less their endings; or its model
    flat: bool


@dataclass(frozen=True)
class Kit:
    parts: tuple[KitPart, ...]
    sheets: tuple[CutSheet, ...]
    sheet_mm: tuple[float, float]
    kerf_mm: float

    def files(self) -> Iterator[tuple[str, bytes]]:
        for sheet in self.sheets:
            yield f"{sheet.name}.dxf", cutting.dxf(sheet.cuts, self.sheet_mm)
            yield f"{sheet.name}.svg", cutting.svg(sheet.cuts, self.sheet_mm)
        yield from ((part.files[0], export.model(part.kind)) for part in self.parts if not part.flat)


def make_kit(counts: Mapping[Kind, int], sheet_mm: tuple[float, float] = SHEET_MM, kerf_mm: float = 0.0) -> Kit:
    """Each thickness is one stock, and has sheets of its own. Densities differ from piece to piece of one plank."""
    if (total := sum(counts.values())) > MAX_PIECES:
        raise BadInput(say("the box has {n:,} pieces, and a kit holds at most {limit:,}", n=total, limit=MAX_PIECES))
    names = _plain_names(counts)
    cuts = {}
    stocks: dict[float, list[Kind]] = {}
    for kind in counts:
        if plank := plank_to_cut(kind):
            cuts[kind] = Cut.of(plank.outline, _engraving(kind, plank.outline), kerf_mm)
            _check_fit(kind, cuts[kind], sheet_mm)
            stocks.setdefault(round(plank.thickness_mm, 2), []).extend([kind] * counts[kind])
    sheets: list[CutSheet] = []
    found: dict[Kind, set[int]] = {kind: set() for kind in cuts}
    for thickness_mm, kinds in stocks.items():
        places = nesting.nest([cuts[kind].size_mm for kind in kinds], sheet_mm, nesting.GAP_MM + kerf_mm)
        placed: list[dict[str, Cut]] = [{} for _ in range(1 + max(place.sheet for place in places))]
        copies: Counter[Kind] = Counter()
        for kind, (sheet, x, y, turned) in zip(kinds, places, strict=True):
            copies[kind] += 1
            placed[sheet][f"{names[kind]}-{copies[kind]}"] = cuts[kind].placed(x, y, turned=turned)
            found[kind].add(len(sheets) + sheet)
        sheets += [CutSheet(f"cut-{number}", thickness_mm, each) for number, each in enumerate(placed, len(sheets) + 1)]
    parts = [
        KitPart(kind, count, tuple(sheets[number].name for number in sorted(found[kind])), True)
        if kind in cuts
        else KitPart(kind, count, (f"{names[kind]}.stl",), False)
        for kind, count in counts.items()
    ]
    return Kit(tuple(parts), tuple(sheets), sheet_mm, kerf_mm)


def plank_to_cut(kind: Kind) -> Plank | None:
    """None for a piece that is made from its model: one that is not flat, or that is printed partly hollow."""
    return plank_of(kind.shape) if kind.definition.get("infill", 1) == 1 else None


def _check_fit(kind: Kind, cut: Cut, sheet_mm: tuple[float, float]) -> None:
    if not nesting.fits(cut.size_mm, sheet_mm):
        cause = say(
            "{kind} needs a sheet of at least {width} × {height} mm",
            kind=quoted(kind.name),
            width=math.ceil(max(cut.size_mm) + 2 * nesting.MARGIN_MM),
            height=math.ceil(min(cut.size_mm) + 2 * nesting.MARGIN_MM),
        )
        raise BadInput(cause, place="--sheet-mm")


def _plain_names(kinds: Mapping[Kind, int]) -> dict[Kind, str]:
    """A name for each that any system takes for a file or an id."""
    names: dict[Kind, str] = {}
    for kind in kinds:
        name = re.sub(r"[^\w-]+", "-", kind.name).strip("-")[:60] or "piece"
        while name in names.values() or re.fullmatch(_RESERVED, name):
            name += "_"
        names[kind] = name
    return names


def _engraving(kind: Kind, outline: BaseGeometry) -> BaseGeometry:
    """The designer's own engraving, and the lines between its colours to paint by, where that does not mark them."""
    return shapely.MultiLineString([*lines(kind.engraving), *_paint_guides(kind, outline)])


def _paint_guides(kind: Kind, outline: BaseGeometry) -> list[shapely.LineString]:
    showing: dict[str, BaseGeometry] = {}
    left: BaseGeometry = outline
    for patch in reversed(kind.patches):
        area = shapely.MultiPolygon(polygons(patch.area & left))
        showing[patch.colour] = area | showing.get(patch.colour, area)
        left = shapely.MultiPolygon(polygons(left - patch.area))
    showing.pop(kind.colour, None)
    borders: BaseGeometry = shapely.MultiLineString()
    for shown in filter(None, showing.values()):  # a border that two colours share is burnt once
        borders = borders | (shown.buffer(1e-3).boundary - borders.buffer(0.01))
    unmarked = outline.buffer(-_CLEAR_MM) - kind.engraving.buffer(_CLEAR_MM)
    inside = shapely.line_merge(shapely.MultiLineString(lines(borders & unmarked)))
    return [line for line in lines(inside.simplify(1e-3)) if line.length > 3 * _CLEAR_MM]

"""A DXF file as a sheet of marks: its layers, blocks and units, and the plane that it is drawn on."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely
from ezdxf import colors
from ezdxf.document import Drawing
from ezdxf.math import Matrix44

from tada.models.base.encodings import legible
from tada.models.base.files import read_bytes
from tada.models.base.text import Text, say
from tada.models.geometry.pose import Array
from tada.models.geometry.shape import MAX_SIZE_MM
from tada.models.importing import parts
from tada.models.importing.drawings import dxf_curves, marks
from tada.models.importing.drawings.dxf_file import check_size, open_dxf
from tada.models.importing.drawings.marks import MAX_BYTES, Ink, Mark, Sheet, Tag
from tada.models.importing.drawings.purposes import is_never_cut
from tada.models.importing.flat import filled
from tada.models.importing.request import MM_PER, Hints, Remarks

_UNIT_MM = {1: 25.4, 2: 304.8, 4: 1.0, 5: 10.0, 6: 1000.0, 8: 25.4e-6, 9: 0.0254, 10: 914.4, 13: 0.001, 14: 100.0}
_IMPERIAL = 0
_BY_BLOCK = 0
_BLACK = 7
_BY_LAYER = 256
_SOLID_LINE_TYPES = ("", "continuous", "solid", "bylayer", "byblock")
_TEXT = ("TEXT", "MTEXT", "ATTRIB")
_ANNOTATIONS = ("DIMENSION", "ARC_DIMENSION", "LEADER", "MLEADER", "MULTILEADER", "TOLERANCE", "XLINE", "RAY")
_SOLIDS = ("3DFACE", "3DSOLID", "BODY", "MESH", "REGION", "SURFACE", "MLINE", "ACAD_PROXY_ENTITY")
_FLAT = 1e-4  # of a drawing's size: how far its points may lie from one plane
_FROM_ABOVE = np.eye(3)[:, :2]


@dataclass(frozen=True)
class _Style:
    """What an entity is handed by the block references around it, and then makes its own."""

    matrix: Matrix44
    layer: str = "0"
    colour: str = "#000000"
    line_type: str = ""
    blocks: tuple[str, ...] = ()
    tag: Tag | None = None


class _Figure(NamedTuple):
    """A line, or the rings round an area, in space."""

    rings: list[Array]
    mark: Mark  # all that is known of it but its geometry


def read_dxf(path: Path, hints: Hints, remarks: Remarks) -> Sheet:
    data = read_bytes(path, MAX_BYTES)
    document = open_dxf(data)
    figures = _drawn(document, _Reader(document, b"$DWGCODEPAGE" in data, remarks), remarks)
    view = _view(figures, remarks)
    found = [mark for figure in figures if (mark := _flat(figure, view))]
    # ezdxf gives a file that has no header one that says metres.
    header = {name: document.header.get(name) for name in ("$INSUNITS", "$MEASUREMENT") if name.encode() in data}
    if unit_mm := _UNIT_MM.get(header.get("$INSUNITS", 0)):
        return Sheet(found, unit_mm, None)
    return Sheet(found, *_guessed_unit(found, header.get("$MEASUREMENT") == _IMPERIAL, hints))


def _guessed_unit(found: list[Mark], is_imperial: bool, hints: Hints) -> tuple[float, Text]:
    """Many programs say "imperial" only because their template does, so it is believed where a piece comes of it."""
    if not is_imperial:
        return 1.0, say("the file names no unit, so it was read in millimetres")
    shown = [mark.figure for mark in found if mark.tag is not Tag.HIDDEN]
    if shown and marks.sides(shown).max() * MM_PER["in"] <= MAX_SIZE_MM:
        flag = hints.spelled("units", "mm")
        return MM_PER["in"], say(
            "the file says only that it is imperial, so it was read in inches; {flag} changes that", flag=flag
        )
    return 1.0, say(
        "the file says that it is imperial, but in inches it is too large for one piece, so it was read in "
        "millimetres; {flag} changes that",
        flag=hints.spelled("units", "in"),
    )


def _drawn(document: Drawing, reader: _Reader, remarks: Remarks) -> list[_Figure]:
    """What the model space shows; or, if that is nothing, the first layout that shows something."""
    in_model = reader.figures(document.modelspace())
    layouts = [layout for layout in document.layouts if not layout.is_modelspace and layout.query("* !VIEWPORT")]
    if any(figure.mark.tag is not Tag.HIDDEN for figure in in_model):
        if layouts:
            remarks.assumed.append(say("the model space was read, and what is drawn on its layouts was left out"))
        return in_model
    for layout in layouts:
        if on_paper := reader.figures(layout):
            name = parts.listed([layout.name])
            remarks.assumed.append(say("the model space is empty, so the layout {name} was read", name=name))
            return on_paper
    return in_model


def _view(figures: list[_Figure], remarks: Remarks) -> Array:
    """The directions in space of the sheet's x and y, as columns. A flat sketch on any plane is seen face on."""
    shown = [ring for each in figures if not (each.mark.tag or each.mark.dashes) for ring in each.rings]
    points = np.vstack(shown or [np.zeros((1, 3))])
    slack = _FLAT * np.ptp(points, axis=0).max()
    if np.ptp(points[:, 2]) <= slack:
        return _FROM_ABOVE
    points = points - points.mean(axis=0)
    normal = np.linalg.eigh(points.T @ points)[1][:, 0]  # the direction in which they spread least
    if np.ptp(points @ normal) > slack:
        remarks.assumed.append(say("its lines do not all lie in one plane, and were seen from above"))
        return _FROM_ABOVE
    across = np.cross([0, 0, 1], normal)
    across *= np.sign(across[abs(across).argmax()]) / np.linalg.norm(across)
    up = np.cross(normal, across)
    remarks.assumed.append(say("it is drawn on an upright or slanting plane, and was seen face on, with z up"))
    return np.column_stack([across, up * np.sign(up[2])]).round(12)


def _flat(figure: _Figure, view: Array) -> Mark | None:
    rings = [ring @ view for ring in figure.rings]
    if figure.mark.width is None:
        area = filled(rings, even_odd=True)
        return None if area.is_empty else replace(figure.mark, figure=area)
    (points,) = rings
    size = np.ptp(points, axis=0).max()
    if not size:
        return None
    is_closed = len(points) > 3 and math.dist(points[0], points[-1]) < size / 2000
    line = shapely.LineString(np.vstack([points[:-1], points[:1]]) if is_closed else points)
    return replace(figure.mark, figure=line, is_closed=is_closed)


class _Reader:
    def __init__(self, document: Drawing, has_code_page: bool, remarks: Remarks) -> None:
        self._code_page = document.output_encoding if has_code_page else None
        self._remarks = remarks
        self._copies: dict[str, int] = {}
        self._layers = {layer.dxf.name.lower(): layer for layer in document.layers}
        self._has_gaps = {each.dxf.name.lower(): _has_gaps(each) for each in document.linetypes}
        self._nowhere = shapely.LineString()

    def figures(self, layout: Any) -> list[_Figure]:
        check_size(layout)
        found: list[_Figure] = []
        waiting = _last_first(layout, _Style(Matrix44()))
        while waiting:
            entity, outer = waiting.pop()
            if not entity.dxf.is_supported("layer"):
                continue
            if entity.dxf.is_supported("extrusion") and not any(entity.dxf.extrusion):
                entity.dxf.discard("extrusion")
            style = self._style(entity, outer)
            if entity.dxftype() == "INSERT":
                waiting += self._contents(entity, style)
            else:
                found += self._figures(entity, style)
        return found

    def _style(self, entity: Any, outer: _Style) -> _Style:
        """In a block, layer 0 and whatever is BYBLOCK are those of the reference."""
        name = outer.layer if entity.dxf.layer == "0" else entity.dxf.layer
        layer = self._layers.get(name.lower())
        line_type = entity.dxf.linetype
        if line_type.lower() == "bylayer":
            line_type = "" if layer is None else layer.dxf.linetype
        elif line_type.lower() == "byblock":
            line_type = outer.line_type
        colour = _colour(entity, layer) or outer.colour
        return _Style(outer.matrix, name, colour, line_type, outer.blocks, outer.tag or _tag(entity, name, layer))

    def _contents(self, reference: Any, style: _Style) -> list[tuple[Any, _Style]]:
        block = reference.block()
        if block is None or block.block_record.is_xref:
            if not style.tag:
                self._remarks.warnings.append(marks.other_file_left_out())
            return []
        found: list[tuple[Any, _Style]] = []
        for copy in reference.multi_insert() if reference.mcount > 1 else [reference]:
            blocks = (*style.blocks, parts.copy_name(self._name(block.name), self._copies))
            found = _last_first(block, replace(style, matrix=copy.matrix44() @ style.matrix, blocks=blocks)) + found
        return found

    def _figures(self, entity: Any, style: _Style) -> Iterator[_Figure]:
        kind = entity.dxftype()
        layers = (*style.blocks, self._name(style.layer))
        matrix = np.array(list(style.matrix.rows()))
        is_mesh = kind == "POLYLINE" and (entity.is_polygon_mesh or entity.is_poly_face_mesh)
        if kind in ("HATCH", "SOLID", "TRACE"):
            is_ruled = kind == "HATCH" and not entity.dxf.solid_fill
            mark = Mark(self._nowhere, Ink(None if is_ruled else style.colour), layers, tag=style.tag)
            yield _Figure([_placed(ring, matrix) for ring in dxf_curves.area_rings(entity)], mark)
        elif not is_mesh and len(points := dxf_curves.line_points(entity)) > 1:
            growth = math.sqrt(np.linalg.norm(matrix[0, :3]) * np.linalg.norm(matrix[1, :3]))
            width = dxf_curves.line_width(entity) * growth
            dashes = self._dashes(style.line_type)
            mark = Mark(self._nowhere, Ink(style.colour), layers, width=width, dashes=dashes, tag=style.tag)
            yield _Figure([_placed(points, matrix)], mark)
        elif not style.tag:
            self._tell_left_out(kind, is_mesh, layers)

    def _tell_left_out(self, kind: str, is_mesh: bool, layers: tuple[str, ...]) -> None:
        remarks = self._remarks
        if kind in _TEXT:
            (remarks.assumed if is_never_cut(layers) else remarks.warnings).append(marks.text_left_out())
        elif kind == "IMAGE":
            remarks.assumed.append(marks.picture_left_out())
        elif kind in _ANNOTATIONS:
            remarks.assumed.append(say("dimensions, leaders and endless lines were left out"))
        elif kind in _SOLIDS or is_mesh:
            remarks.warnings.append(say("{kind} in the drawing was left out; explode it into lines", kind=kind))

    def _dashes(self, line_type: str) -> str | None:
        """The line type's name if it has gaps. One that the file does not define is known by its name."""
        has_gaps = self._has_gaps.get(line_type.lower(), line_type.lower() not in _SOLID_LINE_TYPES)
        return self._name(line_type) if has_gaps else None

    def _name(self, name: str) -> str:
        """ezdxf has read it in the file's code page, or else as Western. Many programs write UTF-8 under either."""
        try:
            written = name.encode(self._code_page or "cp1252", "surrogateescape")
            return written.decode(errors="strict" if self._code_page else "replace")
        except UnicodeError:
            return legible(name)


def _has_gaps(line_type: Any) -> bool:
    dash_lengths = [tag.value for tag in line_type.pattern_tags.tags if tag.code == 49]
    return min(dash_lengths, default=0) < 0


def _colour(entity: Any, layer: Any) -> str | None:
    """None for the colour of its block."""
    index = entity.dxf.get("color", _BY_LAYER)
    rgb = entity.rgb
    if rgb is None and index == _BY_LAYER:
        index, rgb = (_BLACK, None) if layer is None else (layer.color, layer.rgb)
    if rgb is None and index == _BY_BLOCK:
        return None
    rgb = rgb or (colors.aci2rgb(index) if 0 < index < _BY_LAYER and index != _BLACK else (0, 0, 0))
    return "#" + bytes(rgb).hex()


def _tag(entity: Any, layer_name: str, layer: Any) -> Tag | None:
    """A reference on a layer that is only off, or does not plot, still shows what its block has on other layers."""
    if entity.dxf.get("invisible") or (layer is not None and layer.is_frozen()):
        return Tag.HIDDEN
    if entity.dxftype() == "INSERT":
        return None
    if layer_name.lower() == "defpoints" or (layer is not None and layer.is_off()):
        return Tag.HIDDEN
    return Tag.NO_PLOT if layer is not None and not layer.dxf.plot else None


def _last_first(block: Iterable[Any], style: _Style) -> list[tuple[Any, _Style]]:
    return [(entity, style) for entity in block][::-1]


def _placed(points: Array, matrix: Array) -> Array:
    placed: Array = points @ matrix[:3, :3] + matrix[3, :3]
    if not (abs(placed) < 1e30).all():
        raise ValueError("a coordinate is not a finite number")
    return placed

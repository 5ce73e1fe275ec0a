"""A DXF file as a sheet of marks. ezdxf reads it and follows its curves."""

from __future__ import annotations

import io
import logging
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from ezdxf import colors, recover
from ezdxf.document import Drawing
from ezdxf.lldxf.tagger import binary_tags_loader
from ezdxf.math import Matrix44
from ezdxf.path import from_hatch

from tada.models.base.encodings import legible
from tada.models.base.errors import BadInput
from tada.models.base.files import read_bytes
from tada.models.base.text import say
from tada.models.geometry.pose import Array
from tada.models.importing import parts
from tada.models.importing.drawings import marks
from tada.models.importing.drawings.marks import MAX_BYTES, Ink, Mark, Sheet
from tada.models.importing.drawings.roles import is_engraving_layer
from tada.models.importing.flat import filled
from tada.models.importing.request import Remarks
from tada.models.importing.surface import check_instances

MAX_LINES = 2_000_000
MAX_ENTITIES = 100_000  # CAD programs write each straight stretch by itself
_BINARY = b"AutoCAD Binary DXF"
_UNIT_MM = {1: 25.4, 2: 304.8, 4: 1.0, 5: 10.0, 6: 1000.0, 8: 25.4e-6, 9: 0.0254, 10: 914.4, 13: 0.001, 14: 100.0}
_BY_BLOCK = 0
_BLACK = 7
_BY_LAYER = 256
_FACET_DEG = 1.0
_SAG = 4e-5  # of a curve's size: how far its facets may stray
_TEXT = ("TEXT", "MTEXT", "ATTRIB")
_SOLIDS = ("3DFACE", "3DSOLID", "BODY", "MESH", "REGION", "SURFACE", "MLINE", "ACAD_PROXY_ENTITY")

logging.getLogger("ezdxf").addHandler(logging.NullHandler())  # it reports each thing that it mends


@dataclass(frozen=True)
class _Place:
    """What an entity is handed by the block references around it."""

    matrix: Matrix44
    layer: str = "0"
    colour: str = "#000000"
    blocks: tuple[str, ...] = ()


def read_dxf(path: Path, remarks: Remarks) -> Sheet:
    data = read_bytes(path, MAX_BYTES)
    document = _document(data)
    _check_size(document)
    found = list(_Reader(document, remarks).marks())
    # A file with no header is given one that says metres.
    unit = _UNIT_MM.get(document.header.get("$INSUNITS", 0)) if b"$INSUNITS" in data else None
    guess = say("the file names no unit, so it was read in millimetres")
    return Sheet(found, unit or 1.0, None if unit else guess)


def _document(data: bytes) -> Drawing:
    is_binary = data.startswith(_BINARY)
    if data.startswith(b"AC10"):
        raise BadInput(say("this is a DWG file; export it as DXF"))
    if data.count(b"\0" if is_binary else b"\n") > MAX_LINES * (4 if is_binary else 1):
        raise BadInput(say("the file has over {limit:,} lines", limit=MAX_LINES))
    if is_binary:
        return Drawing.load(binary_tags_loader(data))
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        data = data.decode("utf-16").encode()
    data = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n").lstrip(b"\n")
    if b" \n" in data or b"\t\n" in data:  # some programs pad their lines, and ezdxf would know no "LINE  "
        data = re.sub(rb"(?<![ \t])[ \t]++\n", b"\n", data)
    marks.check_curves(sum(1 for _ in islice(re.finditer(rb"\n *0\n[A-Z]", data), 2 * MAX_ENTITIES)), MAX_ENTITIES)
    if b"ENTITIES" not in data or not re.search(rb"ENDSEC|EOF", data[-200:]):
        raise ValueError("it is cut short, or is not DXF")
    return recover.read(io.BytesIO(re.sub(rb"(\n *[1-5]\d\n *-?\d+),(?=\d)", rb"\1.", data)))[0]


def _check_size(document: Drawing) -> None:
    """Count with every block unfolded, before any geometry is made."""
    waiting: list[tuple[Any, int]] = [(document.modelspace(), 1)]
    entities = references = 0
    for block, copies in waiting:  # the list grows as references are found
        for entity in block:
            entities += copies * _weight(entity)
            if entity.dxftype() == "INSERT" and (inner := entity.block()) is not None:
                check_instances(references := references + copies * entity.mcount)
                waiting.append((inner, copies * entity.mcount))
        marks.check_curves(entities, MAX_ENTITIES)


def _weight(entity: Any) -> int:
    """An arc costs as much as five straight lines, so a DXF may have as many curves as an SVG."""
    match entity.dxftype():
        case "LWPOLYLINE" | "POLYLINE":
            return len(entity) * (3 if entity.has_arc else 1)
        case "SPLINE":
            return max(len(entity.control_points), 3 * len(entity.fit_points)) * 5 // 3
        case "HATCH":
            return sum(len(getattr(path, "vertices", None) or getattr(path, "edges", ())) for path in entity.paths)
        case "ARC" | "CIRCLE" | "ELLIPSE":
            return 5
    return 1


class _Reader:
    def __init__(self, document: Drawing, remarks: Remarks) -> None:
        self._document = document
        self._remarks = remarks
        self._copies: dict[str, int] = {}
        self._layers = {layer.dxf.name.lower(): layer for layer in document.layers}

    def marks(self) -> Iterator[Mark]:
        waiting = _in_turn(self._document.modelspace(), _Place(Matrix44()))
        while waiting:
            entity, outer = waiting.pop()
            if not entity.dxf.is_supported("layer") or not (place := self._place(entity, outer)):
                continue
            if entity.dxftype() == "INSERT":
                waiting += self._contents(entity, place)
            else:
                yield from self._marks(entity, place)

    def _place(self, entity: Any, outer: _Place) -> _Place | None:
        """In a block, layer 0 and the colour BYBLOCK are those of the reference."""
        name = outer.layer if entity.dxf.layer == "0" else entity.dxf.layer
        layer = self._layers.get(name.lower())
        # A reference on a layer that is only switched off still shows what its block has on other layers.
        is_off = layer is not None and (layer.is_frozen() or (layer.is_off() and entity.dxftype() != "INSERT"))
        if is_off or entity.dxf.get("invisible") or name.lower() == "defpoints":
            return None
        index = entity.dxf.get("color", _BY_LAYER)
        rgb = entity.rgb
        if rgb is None and index == _BY_LAYER:
            index, rgb = (layer.color, layer.rgb) if layer is not None else (_BLACK, None)
        if rgb is None and index == _BY_BLOCK:
            return replace(outer, layer=name)
        rgb = rgb or (colors.aci2rgb(index) if 0 < index < _BY_LAYER and index != _BLACK else (0, 0, 0))
        return replace(outer, layer=name, colour="#" + bytes(rgb).hex())

    def _contents(self, reference: Any, place: _Place) -> list[tuple[Any, _Place]]:
        block = reference.block()
        if block is None or block.block_record.is_xref:
            self._remarks.warnings.append(marks.other_file_left_out())
            return []
        found: list[tuple[Any, _Place]] = []
        for copy in reference.multi_insert() if reference.mcount > 1 else [reference]:
            blocks = (*place.blocks, parts.copy_name(_legible(block.name), self._copies))
            found = _in_turn(block, replace(place, matrix=copy.matrix44() @ place.matrix, blocks=blocks)) + found
        return found

    def _marks(self, entity: Any, place: _Place) -> Iterator[Mark]:
        kind = entity.dxftype()
        layers = (*place.blocks, _legible(place.layer))
        matrix = np.array(list(place.matrix.rows()))

        def placed(points: Iterable[Any]) -> Array:
            flat: Array = np.array([point.xyz for point in points]).reshape(-1, 3) @ matrix[:3, :2] + matrix[3, :2]
            if not (abs(flat) < 1e30).all():
                raise ValueError("a coordinate is not a finite number")
            return flat

        if kind in _TEXT:
            notes = self._remarks.assumed if is_engraving_layer(layers) else self._remarks.warnings
            notes.append(marks.text_left_out())
        elif kind == "IMAGE":
            self._remarks.assumed.append(marks.picture_left_out())
        elif kind in _SOLIDS or (kind == "POLYLINE" and (entity.is_polygon_mesh or entity.is_poly_face_mesh)):
            self._remarks.warnings.append(say("{kind} in the drawing was left out; explode it into lines", kind=kind))
        elif kind in ("HATCH", "SOLID", "TRACE"):
            rings = [entity.wcs_vertices()] if kind != "HATCH" else map(_flattened, from_hatch(entity))
            area = filled([placed(ring) for ring in rings], even_odd=True)
            is_ruled = kind == "HATCH" and not entity.dxf.solid_fill
            if not area.is_empty:
                yield Mark(area, Ink(None if is_ruled else place.colour), layers)
        elif len(points := placed(_along(entity))) > 1 and (size := np.ptp(points, axis=0).max()):
            is_closed = len(points) > 3 and math.dist(points[0], points[-1]) < size / 2000
            line = shapely.LineString(np.vstack([points[:-1], points[:1]]) if is_closed else points)
            width = _width(entity) * math.sqrt(abs(np.linalg.det(matrix[:2, :2])))
            yield Mark(line, Ink(place.colour), layers, (), width, is_closed)


@lru_cache(maxsize=256)
def _legible(name: str) -> str:
    """An old DXF is taken to be Western unless it says otherwise, and many programs do not say."""
    try:
        return name.encode("cp1252", "surrogateescape").decode()
    except UnicodeError:
        return legible(name)


def _in_turn(block: Iterable[Any], place: _Place) -> list[tuple[Any, _Place]]:
    return [(entity, place) for entity in block][::-1]


def _flattened(curve: Any) -> list[Any]:
    size = np.ptp([point.xyz for point in curve.control_vertices()] or [(0, 0, 0)], axis=0).max()
    return list(curve.flattening(_SAG * size)) if size else []


def _along(entity: Any) -> list[Any]:
    """The points of a line of any sort, in its block's coordinates."""
    match entity.dxftype():
        case "LINE":
            return [entity.dxf.start, entity.dxf.end]
        case "ARC" | "CIRCLE":
            start, end = (entity.dxf.start_angle, entity.dxf.end_angle) if entity.dxftype() == "ARC" else (0, 360)
            sweep = (end - start) % 360 or (360 if start != end else 0)
            return list(entity.vertices(np.linspace(start, start + sweep, 1 + math.ceil(sweep / _FACET_DEG))))
        case "ELLIPSE":
            return list(entity.flattening(_SAG * entity.dxf.major_axis.magnitude))
        case "SPLINE":
            size = np.ptp(np.array(entity.control_points if len(entity.control_points) else entity.fit_points), axis=0)
            return list(entity.flattening(2 * _SAG * size.max())) if size.max() else []
        case "LWPOLYLINE" | "POLYLINE":
            return _joined(entity)
    return []


def _joined(polyline: Any) -> list[Any]:
    if polyline.dxftype() == "POLYLINE":  # a smoothed one also lists the frame of its spline, which is not drawn
        polyline.vertices[:] = [v for v in polyline.vertices if not v.dxf.flags & 16]
    corners = list(polyline.vertices_in_wcs() if polyline.dxftype() == "LWPOLYLINE" else polyline.points_in_wcs())
    if not polyline.has_arc:
        return corners + corners[:1] if polyline.is_closed else corners
    points = corners[:1]
    for stretch in map(_along, polyline.virtual_entities()):
        # An arc always runs anticlockwise, whichever way the line goes.
        is_backward = points[-1].distance(stretch[-1]) < points[-1].distance(stretch[0])
        points += (stretch[::-1] if is_backward else stretch)[1:]
    return points


def _width(entity: Any) -> float:
    if entity.dxftype() == "LWPOLYLINE":
        return float(entity.dxf.const_width or min((min(point[2:4]) for point in entity), default=0))
    return float(entity.dxf.default_start_width) if entity.dxftype() == "POLYLINE" else 0.0

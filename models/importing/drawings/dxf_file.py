"""Opening a DXF file with ezdxf, after mending what sloppy programs write and ezdxf would refuse."""

from __future__ import annotations

import io
import logging
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ezdxf.document import Drawing
from ezdxf.lldxf.tagger import binary_tags_loader
from ezdxf.lldxf.types import DXFTag
from ezdxf.recover import Recover

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.importing.drawings.marks import check_curves
from tada.models.importing.surface import check_instances

MAX_LINES = 2_000_000
MAX_ENTITIES = 100_000  # CAD programs write each straight stretch by itself
_BINARY = b"AutoCAD Binary DXF"
_SUBCLASS = 100
_GROUP = 102
_EXTENDED = 1000  # this code and those above it are for programs' own data
# These are newer than release 12 of the format, and ezdxf reads them only with the subclass markers of later ones.
_SUBCLASS_OF = {"LWPOLYLINE": "AcDbPolyline", "SPLINE": "AcDbSpline", "HATCH": "AcDbHatch", "MTEXT": "AcDbMText"}
_COMMON_CODES = (6, 8, 48, 60, 62, 67, 370, 420)  # of the line type, layer, colour and so on that any entity may have

logging.getLogger("ezdxf").addHandler(logging.NullHandler())  # it reports each thing that it mends


def open_dxf(data: bytes) -> Drawing:
    is_binary = data.startswith(_BINARY)
    if data.startswith(b"AC10"):
        raise BadInput(say("this is a DWG file; export it as DXF"))
    if data.count(b"\0" if is_binary else b"\n") > MAX_LINES * (4 if is_binary else 1):
        raise BadInput(say("the file has over {limit:,} lines", limit=MAX_LINES))
    if is_binary:
        return Drawing.load(binary_tags_loader(data))
    # `recover.read` would also audit the drawing, which deletes periodic splines and forgets undefined line types.
    sections = Recover.run(io.BytesIO(_tidied(data))).section_dict
    return Drawing.from_tags(_tags(sections))


def _tidied(data: bytes) -> bytes:
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        data = data.decode("utf-16").encode()
    data = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n").lstrip(b"\n")
    if b" \n" in data or b"\t\n" in data:  # some programs pad their lines, and ezdxf would know no "LINE  "
        data = re.sub(rb"(?<![ \t])[ \t]++\n", b"\n", data)
    entities = islice(re.finditer(rb"\n *0\n[A-Z]", data), 2 * MAX_ENTITIES)
    check_curves(sum(1 for _ in entities), MAX_ENTITIES)
    if b"ENTITIES" not in data or not re.search(rb"ENDSEC|EOF", data[-200:]):
        raise ValueError("it is cut short, or is not DXF")
    return re.sub(rb"(\n *[1-5]\d\n *-?\d+),(?=\d)", rb"\1.", data)  # decimal commas


def _tags(sections: dict[str, Any]) -> Iterator[DXFTag]:
    for entities in sections.values():
        for entity in entities:
            yield from _with_subclasses(entity)
        yield DXFTag(0, "ENDSEC")
    yield DXFTag(0, "EOF")


def _with_subclasses(entity: list[DXFTag]) -> list[DXFTag]:
    """The tags of one entity, laid out as ezdxf expects them whichever version the header claims."""
    subclass = _SUBCLASS_OF.get(entity[0].value)
    if subclass is None or sum(tag.code == _SUBCLASS for tag in entity) > 1:
        return entity
    tags = [tag for tag in entity[1:] if tag.code not in (_SUBCLASS, _GROUP) and tag.code < _EXTENDED]
    common = [tag for tag in tags if tag.code in _COMMON_CODES]
    own = [tag for tag in tags if tag.code not in _COMMON_CODES]
    # Under an old header it looks for flags and layers before the first marker, and for points after the last.
    return [entity[0], *tags, DXFTag(_SUBCLASS, "AcDbEntity"), *common, DXFTag(_SUBCLASS, subclass), *own]


def check_size(layout: Any) -> None:
    """Count with every block unfolded, before any geometry is made."""
    waiting: list[tuple[Any, int]] = [(layout, 1)]
    entities = 0
    references = 0
    for block, copies in waiting:  # the list grows as references are found
        for entity in block:
            entities += copies * _weight(entity)
            if entity.dxftype() == "INSERT" and (inner := entity.block()) is not None:
                references += copies * entity.mcount
                check_instances(references)
                waiting.append((inner, copies * entity.mcount))
        check_curves(entities, MAX_ENTITIES)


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

"""A drawing's file with one more layer, which adds wood to its piece or takes some away.

No other byte of an SVG changes. A DXF is saved again, and keeps its entities with their handles.
"""

from __future__ import annotations

import io
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.errors import BadInput
from tada.models.base.files import read_bytes
from tada.models.geometry.drawing import Drawing, polygons
from tada.models.importing.drawings.marks import MAX_BYTES, Sheet
from tada.models.importing.drawings.piece import piece_of
from tada.models.importing.drawings.svg import read_svg
from tada.models.importing.request import Hints, Remarks

_OVERLAP_MM = 0.4  # each patch reaches this far into the wood that it adds to, or the air that it cuts into
_TRUE_MM = 0.002
_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
_CODECS = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}
_DXF_WITH_TRUE_COLOUR = "AC1018"
_METRIC = 1


class _Layer(NamedTuple):
    name: str
    area: BaseGeometry  # in the file's coordinates
    colour: str


def amended(path: Path, hints: Hints, drawing: Drawing, outline: BaseGeometry, colour: str) -> bytes | None:
    """The file of `drawing`, whose piece now has this outline. None if, read again, it would not."""
    added = _patch(outline - drawing.outline, outline)
    removed = _patch(drawing.outline - outline, drawing.outline.envelope.buffer(1) - outline)
    layers = [
        _Layer(name, drawing.in_file(area.simplify(_TRUE_MM)), fill)
        for name, area, fill in (("tada-add", added, colour), ("tada-remove", removed, "#ffffff"))
        if area.area
    ]
    data = read_bytes(path, MAX_BYTES)
    if not layers:
        return data
    result = _dxf_with(data, layers) if _is_dxf(path) else _svg_with(data, layers)
    return result if result and _reads_as(result, path.suffix, hints, drawing.in_file(outline)) else None


def _is_dxf(path: Path) -> bool:
    return path.suffix.lower() == ".dxf"


def _patch(change: BaseGeometry, room: BaseGeometry) -> BaseGeometry:
    """A shape with few corners that covers the change and stays in `room`: the box round it, cut to fit."""
    patches = []
    for part in polygons(change):
        if not (core := part.buffer(-_TRUE_MM)).is_empty:
            fitted = part.envelope.buffer(_OVERLAP_MM, join_style="mitre") & room
            patches += [patch for patch in polygons(fitted) if patch.intersects(core)]
    return shapely.union_all(patches)


def _dxf_with(data: bytes, layers: list[_Layer]) -> bytes:
    from ezdxf.colors import RGB

    from tada.models.importing.drawings.dxf_file import open_dxf

    document = open_dxf(data)
    document.dxfversion = max(document.dxfversion, _DXF_WITH_TRUE_COLOUR)
    for variable, unstated in (("$INSUNITS", 0), ("$MEASUREMENT", _METRIC)):
        if variable.encode() not in data:  # ezdxf would state metres
            document.header[variable] = unstated
    for name, area, colour in layers:
        if name not in document.layers:
            document.layers.add(name)
        hatch = document.modelspace().add_hatch(dxfattribs={"layer": name})
        hatch.rgb = RGB.from_hex(colour)
        for ring in shapely.get_rings(polygons(area)):
            hatch.paths.add_polyline_path(ring.coords[:-1])
    text = io.StringIO()
    document.write(text)
    return document.encode(text.getvalue())


def _svg_with(data: bytes, layers: list[_Layer]) -> bytes | None:
    codec = _CODECS.get(data[:2], "latin-1")  # which gives back any bytes as they were
    text = data.decode(codec, "surrogatepass")
    ends = list(re.finditer(r"</([\w.-]+:|)svg\s*>", text))
    if not ends:
        return None
    groups = "".join(_group(_unused(name, text), ends[-1][1], area, colour) for name, area, colour in layers)
    if "\r\n" in text:
        groups = groups.replace("\n", "\r\n")
    at = ends[-1].start()
    return (text[:at] + groups + text[at:]).encode(codec, "surrogatepass")


def _unused(name: str, text: str) -> str:
    earlier = text.count(f'id="{name}')
    return f"{name}-{earlier + 1}" if earlier else name


def _group(name: str, prefix: str, area: BaseGeometry, colour: str) -> str:
    steps = []
    for ring in shapely.get_rings(polygons(area)):
        corners = " ".join(f"{x:.7g},{y:.7g}" for x, y in shapely.get_coordinates(ring)[:-1].tolist())
        steps.append(f"M {corners} Z")
    return (
        f'<{prefix}g id="{name}" xmlns:inkscape="{_INKSCAPE}" inkscape:groupmode="layer" inkscape:label="{name}">\n'
        f'  <{prefix}path style="fill:{colour};fill-rule:evenodd;stroke:none" d="{" ".join(steps)}"/>\n'
        f"</{prefix}g>\n"
    )


def _reads_as(data: bytes, suffix: str, hints: Hints, outline: BaseGeometry) -> bool:
    """A transform or a clip on the whole page would move the new layer or hide it, as would a sketch's own plane."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "amended" + suffix)
        copy.write_bytes(data)
        try:
            again = piece_of(_sheet(copy, hints), hints, Remarks())
        except BadInput:
            return False
    return (again.in_file(again.outline) ^ outline).area < 1e-3 * outline.area


def _sheet(path: Path, hints: Hints) -> Sheet:
    if _is_dxf(path):
        from tada.models.importing.drawings.dxf import read_dxf

        return read_dxf(path, hints, Remarks())
    return read_svg(path, Remarks())

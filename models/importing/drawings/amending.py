"""An SVG file with one more layer, which adds wood to its piece or takes some away. No other byte of it changes."""

from __future__ import annotations

import re
import tempfile
from pathlib import Path

import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.errors import BadInput
from tada.models.base.files import read_bytes
from tada.models.geometry.drawing import Drawing, polygons
from tada.models.importing.drawings.marks import MAX_BYTES
from tada.models.importing.drawings.piece import piece_of
from tada.models.importing.drawings.svg import read_svg
from tada.models.importing.request import Hints, Remarks

_OVERLAP_MM = 0.4  # each patch reaches this far into the wood that it adds to, or the air that it cuts into
_TRUE_MM = 0.002
_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
_CODECS = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}


def amended(path: Path, hints: Hints, drawing: Drawing, outline: BaseGeometry, colour: str) -> bytes | None:
    """The file of `drawing`, whose piece now has this outline. None if, read again, it would not."""
    data = read_bytes(path, MAX_BYTES)
    codec = _CODECS.get(data[:2], "latin-1")  # which gives back any bytes as they were
    text = data.decode(codec, "surrogatepass")
    ends = list(re.finditer(r"</([\w.-]+:|)svg\s*>", text))
    if not ends:
        return None
    added = _patch(outline - drawing.outline, outline)
    removed = _patch(drawing.outline - outline, drawing.outline.envelope.buffer(1) - outline)
    layers = "".join(
        _layer(_unused(name, text), ends[-1][1], drawing.in_file(area.simplify(_TRUE_MM)), fill)
        for name, area, fill in (("tada-add", added, colour), ("tada-remove", removed, "#ffffff"))
        if area.area
    )
    if "\r\n" in text:
        layers = layers.replace("\n", "\r\n")
    at = ends[-1].start()
    result = (text[:at] + layers + text[at:]).encode(codec, "surrogatepass")
    return result if _reads_as(result, hints, drawing.in_file(outline)) else None


def _patch(change: BaseGeometry, room: BaseGeometry) -> BaseGeometry:
    """A shape with few corners that covers the change and stays in `room`: the box round it, cut to fit."""
    patches = []
    for part in polygons(change):
        if not (core := part.buffer(-_TRUE_MM)).is_empty:
            fitted = part.envelope.buffer(_OVERLAP_MM, join_style="mitre") & room
            patches += [patch for patch in polygons(fitted) if patch.intersects(core)]
    return shapely.union_all(patches)


def _unused(name: str, text: str) -> str:
    earlier = text.count(f'id="{name}')
    return f"{name}-{earlier + 1}" if earlier else name


def _layer(name: str, prefix: str, area: BaseGeometry, colour: str) -> str:
    steps = []
    for ring in shapely.get_rings(polygons(area)):
        corners = " ".join(f"{x:.7g},{y:.7g}" for x, y in shapely.get_coordinates(ring)[:-1].tolist())
        steps.append(f"M {corners} Z")
    return (
        f'<{prefix}g id="{name}" xmlns:inkscape="{_INKSCAPE}" inkscape:groupmode="layer" inkscape:label="{name}">\n'
        f'  <{prefix}path style="fill:{colour};fill-rule:evenodd;stroke:none" d="{" ".join(steps)}"/>\n'
        f"</{prefix}g>\n"
    )


def _reads_as(data: bytes, hints: Hints, outline: BaseGeometry) -> bool:
    """A transform or a clip on the whole page would move the new layer, or hide it."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "amended.svg")
        copy.write_bytes(data)
        try:
            again = piece_of(read_svg(copy, Remarks()), hints, Remarks())
        except BadInput:
            return False
    return (again.in_file(again.outline) ^ outline).area < 1e-3 * outline.area

"""The area that an SVG drawing covers. svgelements reads the paths, styles and transforms."""

from __future__ import annotations

import io
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
import shapely
import svgelements
from shapely.geometry.base import BaseGeometry

from tada.models.base.errors import BadInput
from tada.models.base.files import read_bytes, read_text
from tada.models.base.text import Text, say
from tada.models.geometry.pose import Array
from tada.models.importing.flat import filled
from tada.models.importing.markup import attribute, parse_xml
from tada.models.importing.request import Remarks
from tada.models.importing.surface import check_instances

MAX_BYTES = 30_000_000  # a drawing often carries the photograph that it was traced from
MAX_SEGMENTS = 20_000

_MM_PER = {"mm": 1.0, "cm": 10.0, "in": 25.4, "pt": 25.4 / 72, "pc": 25.4 / 6}
_SHAPES = ("path", "rect", "circle", "ellipse", "polygon", "polyline", "line")
_KEPT = ("svg", "g", "a", "switch", "defs", "symbol", "use", "style", *_SHAPES)
_FACET_DEG = 1.0  # curves are followed this closely, so that a round foot is found to roll
_LEAST_FACET = 1 / 300  # of the drawing: finer facets would change no tipping angle


@dataclass(frozen=True)
class Drawing:
    area: BaseGeometry  # in the drawing's own units, with y up
    unit_mm: float
    assumed: Text | None  # how the unit was guessed, if the file names none


def read_svg(path: Path, remarks: Remarks) -> Drawing:
    text = _text(path)
    root = parse_xml(text)
    if root.tag != "svg":
        raise ValueError("it is XML, but not SVG")
    pixel = 72 if "Adobe Illustrator" in text[:2000] else 96
    unit_mm, named, page = _page(root, 25.4 / pixel)
    _tidy(root, remarks)
    document = svgelements.SVG.parse(io.BytesIO(ElementTree.tostring(root)), reify=False, on_error="raise")
    shapes = [s for s in document.elements() if isinstance(s, svgelements.Shape) and _is_shown(s)]
    area = _area(shapes, page, remarks)
    guess = say("the drawing names no unit, so it was read at {n} pixels to the inch", n=pixel)
    return Drawing(shapely.transform(area, lambda xy: xy * [1, -1]), unit_mm, None if named else guess)


def _text(path: Path) -> str:
    try:
        return read_text(path, MAX_BYTES)
    except BadInput:  # only names and comments can be in an older encoding, and we read neither
        return re.sub(r"[^\x00-\x7f]", "_", read_bytes(path, MAX_BYTES).decode("latin-1"))


def _page(root: Element, pixel_mm: float) -> tuple[float, bool, shapely.Polygon | None]:
    """Millimetres to a unit, whether the file says so, and the page. The root is changed to leave units unscaled."""
    sizes = [re.fullmatch(r"\s*([\d.eE+-]+)\s*([a-z]*)\s*", root.attrib.pop(key, "")) for key in ("width", "height")]
    box = [float(number) for number in root.get("viewBox", "").replace(",", " ").split()]
    named = any(size and size[2] in _MM_PER for size in sizes)
    if len(box) != 4 or min(box[2:]) <= 0:
        root.attrib.pop("viewBox", None)
        return _MM_PER["in"] / 96 if named else pixel_mm, named, None
    root.attrib.update(width=repr(box[2]), height=repr(box[3]))
    scales = [float(s[1]) * _MM_PER.get(s[2], pixel_mm) / side for s, side in zip(sizes, box[2:], strict=True) if s]
    return min(scales, default=pixel_mm), named, shapely.box(0, 0, box[2], box[3])


def _tidy(root: Element, remarks: Remarks) -> None:
    """Leave only what can be part of an outline, and count it with every `use` unfolded."""
    tags = {element.tag for element in root.iter()}
    if "text" in tags:
        remarks.warnings.append(say("text in the drawing was left out; convert it to paths if it is to be cut"))
    if tags & {"clipPath", "mask"}:
        remarks.warnings.append(say("clipping paths and masks in the drawing were ignored"))
    for parent in list(root.iter()):
        parent[:] = [child for child in parent if child.tag in _KEPT]
    by_id = {element.get("id"): element for element in root.iter()}
    # Styles apply wherever they stand, and a symbol shows only where it is used.
    definitions = Element("defs")
    for parent in list(root.iter()):
        definitions.extend(child for child in parent if child.tag in ("style", "symbol"))
        parent[:] = [child for child in parent if child.tag not in ("style", "symbol")]
    root.insert(0, definitions)
    waiting, segments = [root], 0
    for element in waiting:  # the list grows as it is read
        waiting += element
        if element.tag == "use":
            target = attribute(element, "href") or ""
            if target.startswith("#") and target[1:] in by_id:
                waiting.append(by_id[target[1:]])
            else:
                element.tag = "g"
                remarks.warnings.append(say("a part of the drawing that is kept in another file was left out"))
        check_instances(len(waiting))
        segments += len(re.findall(r"\d*\.\d+|\d+", element.get("d", "") + element.get("points", ""))) // 6
        if segments > MAX_SEGMENTS:
            raise BadInput(say("the drawing has over {limit:,} curves; simplify its paths", limit=MAX_SEGMENTS))


def _is_shown(shape: Any) -> bool:
    hidden = shape.values.get("visibility") in ("hidden", "collapse") or shape.values.get("opacity") in ("0", "0.0")
    return not hidden and (_is_filled(shape) or _paints(shape, "stroke"))


def _paints(shape: Any, key: str) -> bool:
    colour = getattr(shape, key)
    return str(shape.values.get(key)).startswith("url(") or bool(colour is not None and colour.value and colour.alpha)


def _is_filled(shape: Any) -> bool:
    return _paints(shape, "fill")


def _area(shapes: list[Any], page: shapely.Polygon | None, remarks: Remarks) -> BaseGeometry:
    """Filled shapes are joined. Unfilled loops are cutting lines, so one inside another is a hole."""
    areas, lines = [], []
    for shape, paths in zip(shapes, _paths(shapes), strict=True):
        if _is_filled(shape):
            area = filled(paths, even_odd=shape.values.get("fill-rule") == "evenodd")
            if len(shapes) > 1 and page and shape.fill == "white" and area.buffer(page.length / 1000).covers(page):
                remarks.assumed.append(say("a white shape that covers the page was taken for its background"))
            else:
                areas.append(area)
        else:
            lines += [path for path in paths if len(path) > 1]
    loops, strays = _loops(lines)
    area = shapely.union_all([*areas, filled(loops, even_odd=True)])
    if area.is_empty:
        raise BadInput(say("the drawing has no closed or filled shape"))
    if any(not area.buffer(area.length / 1000).covers(line) for line in strays):
        remarks.warnings.append(say("lines that do not close were left out; convert strokes to paths to keep them"))
    return area


def _loops(lines: list[Array]) -> tuple[list[Array], list[BaseGeometry]]:
    """Closed loops, some joined from lines that meet end to end as CAD programs write them, and the lines left over."""
    if not lines:
        return [], []
    near = float(np.ptp(np.vstack(lines), axis=0).max()) / 2000
    ends = np.array([line[[0, -1]] for line in lines]).reshape(-1, 2)
    points = np.asarray(shapely.points(ends))
    mine, theirs = shapely.STRtree(points).query(points, "dwithin", near)
    first = np.arange(len(ends))
    np.minimum.at(first, mine, theirs)
    met = ends[first].reshape(-1, 2, 2)
    pieces = [shapely.LineString([a, *line[1:-1], b]) for line, (a, b) in zip(lines, met, strict=True)]
    unclosed = shapely.MultiLineString([piece for piece in pieces if not piece.is_closed])
    found = [piece for piece in pieces if piece.is_closed] + list(shapely.get_parts(shapely.line_merge(unclosed)))
    return [shapely.get_coordinates(f) for f in found if f.is_closed], [f for f in found if not f.is_closed]


def _paths(shapes: list[Any]) -> list[list[Array]]:
    """The points along each subpath of each shape. They are transformed here, since svgelements skews arcs wrongly."""
    paths = [svgelements.Path(list(shape.segments(transformed=False))) for shape in shapes]
    matrices = [np.array([[m.a, m.b], [m.c, m.d], [m.e, m.f]]) for m in (shape.transform for shape in shapes)]
    ends = [
        _placed([(s.end.x, s.end.y) for s in path if s.end is not None], m)
        for path, m in zip(paths, matrices, strict=True)
    ]
    corners = np.vstack([np.zeros((0, 2)), *ends])
    shortest = _LEAST_FACET * float(np.ptp(corners, axis=0).max()) if len(corners) else 0.0
    return [
        [_points(subpath, matrix, shortest) for subpath in path.as_subpaths()]
        for path, matrix in zip(paths, matrices, strict=True)
    ]


def _placed(points: Any, matrix: Array) -> Array:
    placed: Array = np.array(points, dtype=float).reshape(-1, 2) @ matrix[:2] + matrix[2]
    return placed


def _points(subpath: Any, matrix: Array, shortest: float) -> Array:
    points = [np.zeros((0, 2))]
    for segment in subpath:
        if isinstance(segment, svgelements.Curve):
            rough = np.diff(_placed(segment.npoint(np.linspace(0, 1, 17)), matrix), axis=0)
            rough = rough[rough.any(axis=1)]
            facets = np.degrees(abs(np.diff(np.unwrap(np.arctan2(rough[:, 1], rough[:, 0])))).sum()) / _FACET_DEG
            if shortest:
                facets = min(facets, np.hypot(*rough.T).sum() / shortest)
            steps = np.linspace(0, 1, 4 * math.ceil(facets / 4 + 0.01) + 1)
            points.append(_placed(segment.npoint(steps), matrix)[1:-1])
        if segment.end is not None:
            points.append(_placed([(segment.end.x, segment.end.y)], matrix))
    return np.vstack(points)

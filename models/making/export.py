"""One piece written out: as a drawing to go on with, as a cut file, or as a model."""

from __future__ import annotations

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from trimesh.exchange.stl import export_stl

from tada.models.base.errors import BadInput
from tada.models.base.outputs import write_output
from tada.models.base.text import Text, say
from tada.models.geometry.drawing import mapped, polygons
from tada.models.geometry.pose import Array
from tada.models.making import cutting
from tada.models.making.kerf import kerf_warnings
from tada.models.making.plank import silhouette
from tada.models.pieces.kind import Kind

SUFFIXES = (".svg", ".stl", ".dxf")
_INSIDE_MM = 0.01  # paint stops this short of the edge, so that rounding cannot make it part of the outline


def check_export_name(path: Path, kerf_mm: float | None = None) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise BadInput(say("the name must end in {suffixes}", suffixes=SUFFIXES), path)
    if kerf_mm and path.suffix.lower() == ".stl":
        raise BadInput(say("a kerf needs a cut file, whose name ends in {suffixes}", suffixes=SUFFIXES[::2]), path)


def export(kind: Kind, path: Path, kerf_mm: float | None = None, *, in_place: bool = False) -> tuple[Text, ...]:
    """In millimetres: an STL with z up, or the front view. That is a cut file if it is DXF or has a kerf.

    With `in_place`, a drawing stays where it was on its page, so that it can be laid over the first.
    Returns a warning for each slot or hole that the kerf is too wide to cut.
    """
    check_export_name(path, kerf_mm)
    suffix = path.suffix.lower()
    if suffix == ".stl":
        write_output(path, model(kind))
    elif suffix == ".svg" and kerf_mm is None:
        write_output(path, _painted(kind, in_place))
    else:
        cut = cutting.Cut.of(silhouette(kind.shape), kind.engraving, kerf_mm or 0.0)
        size = (cut.size_mm[0] + 2, cut.size_mm[1] + 2)
        write_output(path, (cutting.dxf if suffix == ".dxf" else cutting.svg)({"piece": cut.placed(1, 1)}, size))
    return kerf_warnings(kind, kerf_mm or 0.0)


def model(kind: Kind) -> bytes:
    return bytes(export_stl(kind.shape.mesh))


def _page(kind: Kind, view: BaseGeometry, in_place: bool) -> tuple[Array, Array]:
    """The matrix from the piece to the page, and the page's least and greatest corner."""
    drawing = kind.shape.drawing
    if not (in_place and drawing and np.isclose(*drawing.unit_mm)):
        left, bottom, right, top = view.bounds
        return np.array([[1, 0, -left], [0, -1, top]]), np.array([[0, 0], [right - left, top - bottom]])
    matrix = drawing.to_file * [[1], [1 if drawing.y_down else -1]]
    corners = np.reshape(mapped(view, matrix).bounds, (2, 2))
    if drawing.page and drawing.y_down:
        corners = np.vstack([corners, np.cumsum(np.reshape(drawing.page, (2, 2)), axis=0)])
    return matrix, np.array([corners.min(axis=0), corners.max(axis=0)])


def _painted(kind: Kind, in_place: bool) -> bytes:
    view = silhouette(kind.shape)
    matrix, (low, high) = _page(kind, view, in_place)
    root = cutting.svg_page([*low, *(high - low)], (high - low) / matrix[0, 0])
    ElementTree.SubElement(root, "title").text = kind.name

    def add(layer: ElementTree.Element, figure: BaseGeometry, style: dict[str, str]) -> None:
        if not figure.is_empty:
            ElementTree.SubElement(layer, "path", style | {"d": cutting.svg_lines(mapped(figure, matrix))})

    add(cutting.svg_layer(root, "outline", {}), view, {"fill": kind.colour, "fill-rule": "evenodd"})
    if kind.patches:
        layer = cutting.svg_layer(root, "paint", {"fill-rule": "evenodd"})
        inside = view.buffer(-_INSIDE_MM)
        for patch in kind.patches:
            style = {"fill": patch.colour} | ({"fill-opacity": f"{patch.opacity:.3g}"} if patch.opacity < 1 else {})
            add(layer, shapely.MultiPolygon(polygons(patch.area & inside)).simplify(_INSIDE_MM / 4), style)
    if not kind.engraving.is_empty:
        style = {"fill": "none", "stroke": cutting.ENGRAVE_COLOUR, "stroke-width": cutting.number(0.1 * matrix[0, 0])}
        add(cutting.svg_layer(root, "engrave", style), kind.engraving, {})
    return cutting.svg_bytes(root)

"""A kind written out as a starting point for a designer's own piece."""

from __future__ import annotations

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from trimesh.exchange.stl import export_stl

from tada.models.base.errors import BadInput
from tada.models.base.files import write_output
from tada.models.base.text import say
from tada.models.geometry.shape import Shape
from tada.models.pieces.kind import Kind


def check_export_name(path: Path) -> None:
    if path.suffix.lower() not in (".svg", ".stl"):
        raise BadInput(say("the name must end in {suffixes}", suffixes=(".svg", ".stl")), path)


def export(kind: Kind, path: Path) -> None:
    """In millimetres: an SVG of the front view, or an STL with z up."""
    check_export_name(path)
    is_drawing = path.suffix.lower() == ".svg"
    write_output(path, _svg(kind) if is_drawing else export_stl(kind.shape.mesh))


def silhouette(shape: Shape, axis: int = 1) -> BaseGeometry:
    """What the shape covers, seen along an axis. Along y that is its front view, with x across and z up."""
    if shape.outline and axis == 1:
        return shape.outline
    triangles = np.asarray(shapely.polygons(np.delete(shape.mesh.triangles, axis, axis=2)))
    return shapely.union_all(triangles[shapely.area(triangles) > 1e-9]).buffer(1e-5, join_style="mitre").simplify(1e-4)


def _svg(kind: Kind) -> bytes:
    view = silhouette(kind.shape)
    left, bottom, right, top = view.bounds
    rings = [
        (shapely.get_coordinates(ring)[:-1] - [left, top]) * [1, -1]
        for ring in shapely.get_rings(shapely.get_parts(view))
    ]
    steps = " ".join("M " + " L ".join(f"{x:.7g},{y:.7g}" for x, y in np.round(ring, 4) + 0.0) + " Z" for ring in rings)
    width, height = f"{right - left:.7g}", f"{top - bottom:.7g}"
    page = {"width": f"{width}mm", "height": f"{height}mm", "viewBox": f"0 0 {width} {height}"}
    root = ElementTree.Element("svg", {"xmlns": "http://www.w3.org/2000/svg"} | page)
    ElementTree.SubElement(root, "title").text = kind.name
    ElementTree.SubElement(root, "path", {"fill": kind.colour, "fill-rule": "evenodd", "d": steps})
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"

"""Cut files: DXF and SVG at 1:1 in millimetres, with the layers `cut` and `engrave`.

Facets that stand for a curve are made smooth, and flats and corners stay. A laser's kerf is usually 0.1 to 0.25 mm.
"""

from __future__ import annotations

import io
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from xml.etree import ElementTree

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from tada.models.making.curves import Toolpath, paths, smoothed

MAX_KERF_MM = 6.0  # a router's bit is a kerf too
CUT_COLOUR = "#ff0000"
ENGRAVE_COLOUR = "#0000ff"
_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"


@dataclass(frozen=True)
class Cut:
    """What a cutter does for one piece. As it is made, it fills `size_mm` from the origin."""

    cut: tuple[Toolpath, ...]
    engrave: tuple[Toolpath, ...]
    size_mm: tuple[float, float]

    @classmethod
    def of(cls, outline: BaseGeometry, engraving: BaseGeometry, kerf_mm: float = 0.0) -> Cut:
        """Each cutting path is moved half of the kerf into the waste."""
        area = smoothed(outline)
        if kerf_mm:
            area = area.buffer(kerf_mm / 2, quad_segs=32)
        left, bottom, right, top = area.bounds
        cut, engrave = (tuple(paths(translate(lines, -left, -bottom))) for lines in (area, engraving))
        return cls(cut, engrave, (right - left, top - bottom))

    def placed(self, x: float, y: float, *, turned: bool = False) -> Cut:
        """With the least corner of its box at x and y."""
        cut, engrave = (
            tuple(path.turned().moved(x + self.size_mm[1], y) if turned else path.moved(x, y) for path in layer)
            for layer in (self.cut, self.engrave)
        )
        return Cut(cut, engrave, self.size_mm[::-1] if turned else self.size_mm)


def dxf(cuts: Mapping[str, Cut], size_mm: tuple[float, float]) -> bytes:
    """Plain polylines with arcs, which every cutter's program reads. Engraving comes first, while all is still held."""
    from ezdxf import bbox, colors, units
    from ezdxf.filemanagement import new

    document = new("R2010", units=units.MM)
    document.layers.add("engrave", color=colors.BLUE)
    document.layers.add("cut", color=colors.RED)
    space = document.modelspace()
    for layer in ("engrave", "cut"):
        for path in (path for cut in cuts.values() for path in getattr(cut, layer)):
            space.add_lwpolyline(path.steps.round(6).tolist(), "xyb", close=path.closed, dxfattribs={"layer": layer})
    space.reset_limits((0, 0), size_mm)
    extents = bbox.extents(space)
    space.reset_extents(extents.extmin, extents.extmax)
    # ezdxf copies a layout's extents and limits into the header only if no corner of them is at the origin.
    document.header["$EXTMIN"] = extents.extmin
    document.header["$EXTMAX"] = extents.extmax
    document.header["$LIMMAX"] = size_mm
    document.set_modelspace_vport(1.1 * max(size_mm), (size_mm[0] / 2, size_mm[1] / 2))
    text = io.StringIO()
    document.write(text)
    return text.getvalue().encode()


def svg(cuts: Mapping[str, Cut], size_mm: tuple[float, float]) -> bytes:
    """Hairlines in the usual colours. Each piece's cutting path has its name for an id."""
    root = svg_page((0, 0, *size_mm), size_mm)
    for layer, colour in (("engrave", ENGRAVE_COLOUR), ("cut", CUT_COLOUR)):
        group = svg_layer(root, layer, {"fill": "none", "stroke": colour, "stroke-width": "0.025"})
        for name, cut in cuts.items():
            if steps := " ".join(_steps(path, size_mm[1]) for path in getattr(cut, layer)):
                ElementTree.SubElement(group, "path", ({"id": name} if layer == "cut" else {}) | {"d": steps})
    return svg_bytes(root)


def _steps(path: Toolpath, height_mm: float) -> str:
    rows = [(x, height_mm - y, bulge) for x, y, bulge in path.steps.tolist()]
    words = [f"M {number(rows[0][0])},{number(rows[0][1])}"]
    for (x, y, bulge), (to_x, to_y, _) in pairwise(rows + rows[:1] if path.closed else rows):
        radius = number(math.hypot(to_x - x, to_y - y) * (1 + bulge**2) / (4 * abs(bulge))) if bulge else None
        words.append(f"A {radius},{radius} 0 0 {int(bulge < 0)}" if radius else "L")
        words.append(f"{number(to_x)},{number(to_y)}")
    return " ".join(words + ["Z"] * path.closed)


def number(value: float) -> str:
    return f"{round(value, 5) + 0.0:.10g}"


def svg_page(view: Sequence[float], size_mm: Sequence[float]) -> ElementTree.Element:
    names = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:inkscape": _INKSCAPE}
    sides = {"width": f"{number(size_mm[0])}mm", "height": f"{number(size_mm[1])}mm"}
    return ElementTree.Element("svg", names | sides | {"viewBox": " ".join(map(number, view))})


def svg_layer(root: ElementTree.Element, name: str, style: dict[str, str]) -> ElementTree.Element:
    return ElementTree.SubElement(
        root, "g", {"id": name, "inkscape:groupmode": "layer", "inkscape:label": name} | style
    )


def svg_lines(lines: BaseGeometry) -> str:
    """The `d` of a path along lines, or round an area, corner by corner."""
    parts = shapely.get_parts(lines)
    words = []
    for line in shapely.get_rings(parts) if lines.area else parts:
        points = shapely.get_coordinates(line)[: -1 if line.is_closed else None].tolist()
        words.append("M " + " L ".join(f"{number(x)},{number(y)}" for x, y in points) + " Z" * line.is_closed)
    return " ".join(words)


def svg_bytes(root: ElementTree.Element) -> bytes:
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"

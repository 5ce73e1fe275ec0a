"""An SVG file as a sheet of marks: its page, and how large its units are."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from tada.models.base.errors import BadInput
from tada.models.base.files import read_bytes
from tada.models.base.text import say
from tada.models.geometry.drawing import mapped
from tada.models.importing.drawings import css
from tada.models.importing.drawings.figures import ViewportUnits, fitting, view_box
from tada.models.importing.drawings.marks import MAX_BYTES, Mark, Sheet, Tag
from tada.models.importing.drawings.rendering import Renderer
from tada.models.importing.drawings.svg_tree import SvgTree
from tada.models.importing.markup import parse_xml, xml_text
from tada.models.importing.request import Remarks, export_first

_INKSCAPE_VERSION = "{http://www.inkscape.org/namespaces/inkscape}version"
_NO_VIEWPORT = (300.0, 150.0)  # a browser's, in pixels
_FINEST = 1 / 3000  # of the page


def read_svg(path: Path, remarks: Remarks) -> Sheet:
    text = xml_text(read_bytes(path, MAX_BYTES))
    root = parse_xml(text).root
    if root.tag == "LightBurnProject":
        raise BadInput(export_first("LightBurn", "SVG"))
    if root.tag != "svg":
        raise ValueError("it is XML, but not SVG")
    tree = SvgTree(root)
    box = view_box(root)
    per_inch = _pixels_per_inch(text, root)
    stated = [tree.cascade.declared(root).get(key, "").replace(",", ".") for key in ("width", "height")]
    is_named = any((size := css.quantity(side)) and size[1] in css.INCHES for side in stated)
    # Illustrator always writes a viewBox, so another program has saved a file of its that has none.
    if is_named and not box and per_inch == 72:
        per_inch = 96
    width, height = (max(0.0, css.length(side, 0, per_inch=per_inch) or 0) for side in stated)
    if box:
        zoom = width / box[2] or height / box[3] or 1.0
        width = width or box[2] * zoom
        height = height or box[3] * zoom
    to_pixels = fitting(root, width, height)
    across = float(to_pixels[0, 0])
    down = float(to_pixels[1, 1])
    to_sheet = css.affine(a=across / down, d=-1)
    page = mapped(shapely.box(0, 0, width, height), to_sheet @ np.linalg.inv(to_pixels)) if width and height else None
    viewport = box[2:] if box else (width or _NO_VIEWPORT[0], height or _NO_VIEWPORT[1])
    ruler = ViewportUnits(viewport[0], viewport[1], 90 if per_inch == 90 else 96)
    marks = Renderer(tree, remarks).marks(to_sheet, ruler, 1 / down, _FINEST * min(width, height) / down)
    if root.findtext("title", "").strip() == "OpenSCAD Model":
        marks = _without_preview(marks)
    guess = say("the drawing names no unit, so it was read at {n} pixels to the inch", n=per_inch)
    assert page is None or isinstance(page, shapely.Polygon)
    return Sheet(marks, down * 25.4 / per_inch, None if is_named else guess, (down / across, -1.0), page)


def _without_preview(marks: list[Mark]) -> list[Mark]:
    """OpenSCAD strokes every shape half a unit wide, whatever the unit."""
    return [replace(mark, tag=Tag.PREVIEW) if mark.is_rim else mark for mark in marks]


def _pixels_per_inch(text: str, root: Element) -> int:
    """The program that saved last decides. Each keeps the other's signature, but lays the tag out its own way."""
    head = text[:4000]
    is_illustrators = "Adobe Illustrator" in head
    if version := re.match(r"\s*(\d+)\.(\d+)", root.get(_INKSCAPE_VERSION, "")):
        tag = head[head.find("<svg") :].partition(">")[0]
        if not (is_illustrators and re.search(r'inkscape:version=.*\sx="0px"(?: |\n\t )y="0px"', tag, re.DOTALL)):
            return 90 if (int(version[1]), int(version[2])) <= (0, 91) else 96
    return 72 if is_illustrators else 96

"""What an SVG element is handed by those around it, and its lines as they then lie on the sheet."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import lines, mapped, moved, polygons
from tada.models.geometry.pose import Array
from tada.models.importing.drawings import css
from tada.models.importing.drawings.figures import ViewportUnits
from tada.models.importing.drawings.marks import Ink, Mark, Purpose, Tag
from tada.models.importing.drawings.paths import Run
from tada.models.importing.drawings.strokes import Pen
from tada.models.importing.flat import filled


@dataclass(frozen=True)
class Context:
    """What an element is handed by those around it."""

    matrix: Array  # from its coordinates to the sheet's
    ruler: ViewportUnits
    style: css.Style
    opacity: float = 1.0
    clip: BaseGeometry | None = None  # on the sheet
    layers: tuple[str, ...] = ()
    inside: tuple[Element, ...] = ()  # the clips, masks and boxes that are being worked out
    is_hidden: bool = False
    stated: Purpose | None = None

    def through(self, matrix: Array) -> Context:
        return replace(self, matrix=self.matrix @ matrix)

    def clipped(self, area: BaseGeometry) -> Context:
        return replace(self, clip=area if self.clip is None else only_areas(self.clip & area))

    def aside(self, element: Element, style: css.Style, matrix: Array) -> Context:
        return Context(matrix, self.ruler, style, inside=(*self.inside, element))

    def measure(self, name: str) -> float | None:
        return self.ruler.measure(self.style.get(name), name, self.style)


def unseen_lines(runs: list[Run], context: Context, names: tuple[str, ...]) -> list[Mark]:
    """The lines of a shape that is hidden, or has no paint."""
    blank = Mark(shapely.LineString(), Ink(None), context.layers, names, width=0.0, tag=Tag.HIDDEN)
    return [replace(blank, figure=_line(run, context.matrix, None), is_closed=run.is_closed) for run in runs]


def growth(matrix: Array) -> float:
    return math.sqrt(abs(matrix[0, 0] * matrix[1, 1] - matrix[0, 1] * matrix[1, 0])) or 1.0


def pen_of(context: Context) -> Pen:
    style = context.style

    def size(text: str | None) -> float | None:
        return context.ruler.measure(text, "stroke", style)

    width = size(style.get("stroke-width"))
    return Pen(
        1.0 if width is None or width < 0 else width,
        cap if (cap := style.get("stroke-linecap", "")) in ("round", "square") else "butt",
        style.get("stroke-linejoin", "miter"),
        size(style.get("stroke-miterlimit")) or 4.0,
        tuple(size(word) or 0.0 for word in style.get("stroke-dasharray", "").replace(",", " ").split()),
        size(style.get("stroke-dashoffset")) or 0.0,
    )


def only_areas(figure: BaseGeometry) -> BaseGeometry:
    area = shapely.MultiPolygon(polygons(figure))
    shapely.prepare(area)
    return area


def within(area: BaseGeometry, clip: BaseGeometry | None) -> BaseGeometry:
    return area if clip is None or clip.covers(area) else only_areas(area & clip)


def stroke_mark(blank: Mark, run: Run, pen: Pen, matrix: Array, clip: BaseGeometry | None) -> Mark | None:
    def band() -> BaseGeometry:
        return within(shapely.make_valid(mapped(pen.band(run), matrix)), clip)

    if not (line := _line(run, matrix, clip)).is_empty:
        return replace(blank, figure=line, is_closed=run.is_closed, band=band)
    # Its middle is clipped away, but its side may still show. Nothing is cut along that.
    is_near = clip and clip.dwithin(_line(run, matrix, None), pen.miter_limit * (blank.width or 0))
    if is_near and (blank.is_rim or not run.is_closed) and not (side := band()).is_empty:
        return replace(blank, figure=side.boundary, is_rim=True, band=band)
    return None


def _line(run: Run, matrix: Array, clip: BaseGeometry | None) -> BaseGeometry:
    """A closed line stays closed when it is clipped: it then runs round what is left of its inside."""
    points = moved(run.points, matrix)
    line = shapely.LineString(np.vstack([points[:-1], points[:1]]) if run.is_closed else points)
    if clip is None or clip.covers(line):
        return line
    if run.is_closed:
        return within(filled([points], even_odd=True), clip).boundary or shapely.LineString()
    return shapely.MultiLineString(lines(line & clip))

"""Walking an SVG document as a browser does, and listing the marks that it would paint."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.text import say
from tada.models.geometry.drawing import mapped, moved
from tada.models.geometry.pose import Array
from tada.models.importing.drawings import css, marks
from tada.models.importing.drawings.figures import SHAPES, ViewportUnits, fitting, path_data, view_box
from tada.models.importing.drawings.marks import Ink, Mark
from tada.models.importing.drawings.paths import Run, flattened, parse_path
from tada.models.importing.drawings.purposes import is_never_cut
from tada.models.importing.drawings.svg_context import (
    Context,
    growth,
    only_areas,
    pen_of,
    stroke_mark,
    unseen_lines,
    within,
)
from tada.models.importing.drawings.svg_tree import GROUPS, LEAST_OPACITY, SvgTree, count_curves, stated_purpose
from tada.models.importing.flat import filled
from tada.models.importing.markup import attribute
from tada.models.importing.request import Remarks
from tada.models.importing.surface import check_instances

_DRAWN = (*SHAPES, *GROUPS, "text", "flowRoot", "image", "foreignObject")
_ASIDES_AN_OBJECT = 3  # clips and bounding boxes are visited again for each user, and may cost this much more


class Renderer:
    def __init__(self, tree: SvgTree, remarks: Remarks) -> None:
        self._tree = tree
        self._remarks = remarks
        self._ruler = ViewportUnits(1, 1, 96)
        self._pixel = 1.0
        self._finest = 0.0
        self._clips: dict[tuple[Element, bytes], BaseGeometry] = {}
        self._asides = 0.0  # the work done on clips, masks and bounding boxes, counted in elements
        self._styled = 0  # curves in paths that a style sheet gave

    def marks(self, matrix: Array, ruler: ViewportUnits, pixel: float, finest: float) -> list[Mark]:
        """`pixel` is the page's pixel, and `finest` a facet too short to matter, both on the sheet."""
        self._ruler = ruler
        self._pixel = pixel
        self._finest = finest
        return [
            mark
            for shape in self._shapes([self._tree.root], Context(matrix, ruler, {}))
            for mark in self._marks(*shape)
        ]

    def _shapes(self, elements: list[Element], outer: Context) -> Iterator[tuple[Element, Context]]:
        waiting = [(element, outer) for element in reversed(elements)]
        while waiting:
            element, context = waiting.pop()
            if element.tag not in _DRAWN or not _is_wanted(element):
                continue
            self._asides += bool(context.inside)
            check_instances(int(self._asides / _ASIDES_AN_OBJECT))
            if entered := self._entered(element, context):
                if element.tag in GROUPS:
                    children, inner = self._contents(element, entered)
                    waiting += [(child, inner) for child in reversed(children)]
                elif not entered.is_hidden and entered.style.get("visibility") not in ("hidden", "collapse"):
                    yield element, entered
                elif element.tag in SHAPES and not entered.inside:
                    yield element, replace(entered, is_hidden=True)

    def _entered(self, element: Element, outer: Context) -> Context | None:
        """The element's own style, transform and clips. What is hidden is entered too, so that it can be listed."""
        style = self._tree.cascade.computed(element, outer.style)
        opacity = outer.opacity * css.share(style.get("opacity"))
        is_hidden = outer.is_hidden or style.get("display") == "none" or (opacity < LEAST_OPACITY and not outer.inside)
        stated = stated_purpose(element) or outer.stated
        context = replace(outer, style=style, opacity=opacity, is_hidden=is_hidden, stated=stated)
        if "transform" in style:
            own = style.get("transform-box") in ("fill-box", "content-box", "stroke-box", "border-box")
            box = self._box(element, context) if own else np.array([0, 0, outer.ruler.width, outer.ruler.height])
            context = context.through(css.transform(style, box))
        if element.tag == "use":
            context = context.through(css.affine(x=context.measure("x") or 0, y=context.measure("y") or 0))
        if not 0 < abs(np.linalg.det(context.matrix)) < math.inf:
            return None
        if is_hidden:
            return context
        for name, tag in (("clip-path", "clipPath"), ("mask", "mask")):
            source = self._tree.by_id.get(css.reference(style.get(name, "")) or "")
            if source is not None and source.tag == tag and source not in context.inside:
                context = context.clipped(self._clip(source, element, context))
            elif style.get(name, "none") != "none" and not css.reference(style[name]):
                self._remarks.warnings.append(say("a clip that is written in CSS was ignored; use a clipping path"))
        return context

    def _contents(self, element: Element, context: Context) -> tuple[list[Element], Context]:
        context = replace(context, layers=(*context.layers, *_names(element)))
        if element.tag == "switch":
            return [child for child in element if child.tag in _DRAWN and _is_wanted(child)][:1], context
        if element.tag == "svg" and element is not self._tree.root:
            return list(element), self._viewport(element, context, {})
        if element.tag != "use":
            return list(element), context
        if (target := self._tree.target(element)) is None:
            if not context.is_hidden:
                self._remarks.warnings.append(marks.other_file_left_out())
            return [], context
        if target.tag not in ("symbol", "svg"):
            return [target], context
        if not (inner := self._entered(target, context)):
            return [], context
        inner = replace(inner, layers=(*inner.layers, *_names(target)))
        return list(target), self._viewport(target, inner, context.style)

    def _viewport(self, element: Element, context: Context, user: css.Style) -> Context:
        """A `use` may give the size of the `svg` or `symbol` that it shows."""
        ruler = context.ruler
        style = context.style
        x, y = (context.measure(name) or 0.0 for name in "xy")
        width, height = (
            next(size for text in texts if (size := ruler.measure(text, name, style)) is not None)
            for name in ("width", "height")
            for texts in [(user.get(name), style.get(name), "100%")]
        )
        if style.get("overflow") not in ("visible", "auto"):
            context = context.clipped(only_areas(mapped(shapely.box(x, y, x + width, y + height), context.matrix)))
        inner = (view_box(element) or [0, 0, width, height])[2:]
        context = context.through(css.affine(x=x, y=y) @ fitting(element, width, height))
        return replace(context, ruler=ViewportUnits(inner[0], inner[1], ruler.per_inch))

    def _box(self, element: Element, context: Context) -> Array:
        """The x, y, width and height of an element's geometry, in its own coordinates."""
        own = context.aside(element, context.style, css.affine())
        shapes = self._shapes(*self._contents(element, own)) if element.tag in GROUPS else [(element, own)]
        found = [moved(run.points, c.matrix) for e, c in shapes if e.tag in SHAPES for run in self._runs(e, c)]
        points = np.vstack(found or [np.zeros((1, 2))])
        return np.hstack([points.min(axis=0), np.ptp(points, axis=0)])

    def _clip(self, source: Element, element: Element, context: Context) -> BaseGeometry:
        """What a clipping path lets through, or where a mask is more light than dark."""
        matrix = context.matrix
        if source.get("clipPathUnits" if source.tag == "clipPath" else "maskContentUnits") == "objectBoundingBox":
            x, y, width, height = self._box(element, context)
            matrix = matrix @ css.affine(width, 0, 0, height, x, y)
        if (key := (source, matrix.tobytes())) in self._clips:
            return self._clips[key]
        style = self._tree.style_in_place(source)
        inner = replace(context.aside(source, style, matrix), ruler=self._ruler)
        if source.tag == "clipPath" and "transform" in style:
            inner = inner.through(css.transform(style, np.array([0, 0, context.ruler.width, context.ruler.height])))
        further = self._tree.by_id.get(css.reference(style.get("clip-path", "")) or "")
        if further is not None and further not in inner.inside:
            inner = inner.clipped(self._clip(further, element, replace(context, inside=inner.inside)))
        area: BaseGeometry = shapely.Polygon()
        for shape, own in self._shapes(list(source), inner):
            if source.tag == "clipPath":
                area |= self._area(self._runs(shape, own), own, "clip-rule")
            for mark in self._marks(shape, own) if source.tag == "mask" else ():
                light = 1.0 if style.get("mask-type") == "alpha" else _lightness(mark.ink)
                if light * mark.ink.opacity >= 0.25:
                    area |= mark.painted
                elif mark.ink.opacity >= 0.5:
                    area -= mark.painted
        self._clips[key] = area = only_areas(area)
        return area

    def _runs(self, element: Element, context: Context) -> list[Run]:
        if element.tag not in SHAPES:
            if element.tag == "image":
                self._remarks.assumed.append(marks.picture_left_out())
            elif "".join(element.itertext()).strip():
                notes = self._remarks.assumed if is_never_cut(context.layers) else self._remarks.warnings
                notes.append(marks.text_left_out())
            return []
        if context.inside:
            self._asides += (curves := count_curves(element, context.style.get("d"))) / 10
            marks.check_curves(curves)
        elif context.style.get("d") != element.get("d", "").strip():  # a style gave it its path
            self._styled += count_curves(element, context.style.get("d")) if "d" in context.style else 0
            marks.check_curves(self._styled)
        subpaths, is_sound = parse_path(path_data(element, context.style, context.ruler))
        if not is_sound and not context.is_hidden:
            self._remarks.warnings.append(say("a path in the drawing is damaged, and was read only up to the mistake"))
        return flattened(subpaths, self._finest / growth(context.matrix) if not context.inside else 0.0)

    def _area(self, runs: list[Run], context: Context, rule: str) -> BaseGeometry:
        area = filled(
            [moved(run.points, context.matrix) for run in runs], even_odd=context.style.get(rule) == "evenodd"
        )
        return within(area, context.clip)

    def _marks(self, element: Element, context: Context) -> list[Mark]:
        style = context.style
        names = _names(element)
        runs = self._runs(element, context)
        fill = self._tree.ink("fill", context)
        stroke = self._tree.ink("stroke", context)
        if context.is_hidden or not (fill or stroke):
            return [] if context.inside else unseen_lines(runs, context, names)
        if any(css.reference(value) for name, value in style.items() if name.startswith("marker")):
            self._remarks.warnings.append(say("markers on lines were left out; convert them to paths to keep them"))
        area = self._area(runs, context, "fill-rule") if fill else shapely.Polygon()
        found = [Mark(area, fill, context.layers, names, stated=context.stated)] if fill and not area.is_empty else []
        is_rim = bool(found)
        pen = pen_of(context)
        matrix = context.matrix
        if style.get("vector-effect") == "non-scaling-stroke":
            runs = [replace(run, points=moved(run.points, matrix) / self._pixel) for run in runs]
            matrix = css.affine(self._pixel, 0, 0, self._pixel)
        # A cutter follows a line of no width, though a browser shows none.
        if stroke and (pen.width > 0 or not is_rim):
            blank = Mark(area, stroke, context.layers, names, pen.width * growth(matrix), is_rim=is_rim)
            blank = replace(blank, dashes="dashed" if pen.has_gaps else None, stated=context.stated)
            found += filter(None, (stroke_mark(blank, run, pen, matrix, context.clip) for run in runs))
        order = style.get("paint-order", "").replace("markers", "").split()
        return found[::-1] if order[:1] == ["stroke"] else found


def _lightness(ink: Ink) -> float:
    return float(np.dot(list(bytes.fromhex((ink.colour or "#ffffff")[1:])), [0.21, 0.72, 0.07])) / 255


def _is_wanted(element: Element) -> bool:
    """Conditions are those of an English browser with no extensions."""
    languages = [tag.strip().partition("-")[0] for tag in element.get("systemLanguage", "en").lower().split(",")]
    return "en" in languages and "requiredExtensions" not in element.attrib


def _names(element: Element) -> tuple[str, ...]:
    found = (attribute(element, "label"), element.get("data-name"), element.get("id"))
    return tuple(dict.fromkeys(name.strip() for name in found if name and name.strip()))

"""The paint and the engraving that stay on a piece. Everything here is in the piece's frame, in millimetres."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import (
    BURNT_WOOD,
    Drawing,
    Patch,
    along_and_apart,
    lightened,
    lines,
    mapped,
    moved,
    polygons,
)
from tada.models.geometry.pose import Array
from tada.models.importing.drawings.marks import Ink, Mark

MAX_CORNERS = 10_000  # in the paint, and again in the engraving, since they travel in saves and scenes
_TRUE_MM = 0.005
_THINNEST_MM = 0.15  # a hairline is painted this wide
_EDGE_MM = 0.15
_SCRIBBLE_MM = 10_000.0  # a thin line this long is not painted
_OVERHANG_MM = 5.0


def decorated(
    drawing: Drawing, marks: Sequence[Mark], wide: set[Mark], engraved: set[Mark], to_piece: Array
) -> Drawing:
    """`drawing` with the marks on it. `wide` are the lines that count as the shapes that they paint."""
    outline = drawing.outline
    scale = float(to_piece[0, 0])
    shapely.prepare(outline)
    edge = outline.boundary
    shapely.prepare(edge)
    patches = []
    grooves = list[shapely.LineString]()
    for mark in _seen(marks, wide | engraved, edge, to_piece):
        is_area = mark.width is None or mark in wide
        figure = mapped(mark.painted if is_area else mark.figure, to_piece)
        if not outline.intersects(figure) or (mark not in engraved and not is_area and figure.length > _SCRIBBLE_MM):
            continue
        if mark in engraved:
            grooves += lines(_on(figure.boundary if is_area else figure, outline))
        if is_area:
            colour = BURNT_WOOD if mark in engraved else mark.ink.colour
            patches += [Patch(colour, _on(figure, outline), mark.ink.opacity)] if colour else []
        elif mark not in engraved and mark.ink.colour and (inner := _off_edge(figure, edge)).length:
            band = inner.simplify(_TRUE_MM).buffer(max(scale * (mark.width or 0), _THINNEST_MM) / 2, 3)
            patches.append(Patch(mark.ink.colour, _on(band, outline), mark.ink.opacity))
    colour, paint = _base_coat([patch for patch in patches if patch.area.area > 0], outline)
    engraving = shapely.MultiLineString(lines(shapely.GeometryCollection(lightened(grooves, MAX_CORNERS))))
    areas = lightened([patch.area for patch in paint], MAX_CORNERS)
    paint = [replace(p, area=shapely.MultiPolygon(polygons(area))) for p, area in zip(paint, areas, strict=True)]
    return replace(drawing, colour=colour, paint=tuple(p for p in paint if not p.area.is_empty), engraving=engraving)


def _seen(marks: Sequence[Mark], kept: set[Mark], edge: BaseGeometry, to_piece: Array) -> list[Mark]:
    """The marks without the short straight cuts that make the edge, of which CAD programs write thousands."""
    figures = np.array([mark.figure for mark in marks], dtype=object)
    straight = np.flatnonzero(shapely.get_num_coordinates(figures) == 2)
    ends = moved(shapely.get_coordinates(figures[straight]), to_piece).reshape(-1, 2, 2)
    along = shapely.points(ends[:, :1] + np.linspace(0, 1, 5)[:, None] * np.diff(ends, axis=1))
    on_edge = set(straight[np.all(shapely.dwithin(edge, along, _EDGE_MM), axis=1)].tolist())
    return [mark for index, mark in enumerate(marks) if index not in on_edge or mark in kept]


def _on(figure: BaseGeometry, outline: BaseGeometry) -> BaseGeometry:
    is_lace = figure.area and shapely.get_num_coordinates(figure) > MAX_CORNERS  # which is slow to clip
    if (outline.envelope.buffer(_OVERHANG_MM) if is_lace else outline).covers(figure):
        return figure
    return shapely.make_valid(figure) & outline


def _off_edge(line: BaseGeometry, edge: BaseGeometry) -> BaseGeometry:
    """The stretches of a line that are not the piece's own outline, which would else blacken its sides."""
    return along_and_apart(line, edge, _EDGE_MM)[1] if edge.dwithin(line, _EDGE_MM) else line


def _base_coat(patches: list[Patch], outline: BaseGeometry) -> tuple[str | None, list[Patch]]:
    """The colour of the whole piece, and what is painted over it. A black silhouette stays bare wood."""
    whole = [i for i, p in enumerate(patches) if p.opacity == 1 and p.area.area > 0.999 * outline.area]
    patches = patches[whole[-1] :] if whole else patches
    if all(Ink(patch.colour).shade == "black" for patch in patches) and _covers(patches, outline):
        return None, []
    colour = None
    if _covers(solid := [patch for patch in patches if patch.opacity == 1], outline):
        areas: Counter[str] = Counter()
        for patch in solid:
            areas[patch.colour] += round(1000 * patch.area.area)
        colour = patches[0].colour if whole else areas.most_common(1)[0][0]
    merged = list(_merged(patches))
    return colour, merged[1:] if merged and (merged[0].colour, merged[0].opacity) == (colour, 1) else merged


def _covers(patches: list[Patch], outline: BaseGeometry) -> bool:
    areas = [patch.area for patch in patches]
    enough = 0.98 * outline.area
    sizes = shapely.area(areas) if areas else np.zeros(1)
    return bool(sizes.max() > enough or (sizes.sum() > enough and shapely.union_all(areas).area > enough))


def _merged(patches: list[Patch]) -> Iterator[Patch]:
    for (colour, opacity), alike in groupby(patches, lambda patch: (patch.colour, patch.opacity)):
        areas = [patch.area for patch in alike]
        yield Patch(colour, shapely.union_all(shapely.make_valid(areas)) if len(areas) > 1 else areas[0], opacity)

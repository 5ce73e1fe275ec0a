"""Hairlines that a program has turned into thin filled rings, as "stroke to path" does, made lines again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import polygons
from tada.models.importing.drawings.marks import Mark, Tag, sides

_WIDEST_MM = 0.5  # no wood so thin can be cut
_WIDEST_SHARE = 1 / 80  # of the drawing's length, since an icon's lines are meant as drawn, however small it is


def recovered(marks: Sequence[Mark], kept: set[Mark], page: BaseGeometry | None, scale: float) -> list[Mark]:
    """The marks with each such ring as a closed line. A ring round or on a colour is only its ink, and stays."""
    fills = [mark for mark in marks if mark.width is None and not _is_paper(mark, page)]
    if not fills:
        return list(marks)
    widest = min(_WIDEST_MM / scale, _WIDEST_SHARE * sides(mark.figure for mark in marks if not mark.tag).max())
    bodies = {mark: polygons(mark.figure) for mark in fills}
    solid = [body for each in bodies.values() for body in each if not _is_ring(body, widest)]
    tree = shapely.STRtree(solid)

    def is_hairline(body: shapely.Polygon) -> bool:
        if not _is_ring(body, widest):
            return False
        inside = shapely.Polygon(body.exterior)
        colours = shapely.union_all(tree.geometries[tree.query(inside, "intersects")])
        return (inside & colours).area < 0.9 * inside.area

    result: list[Mark] = []
    for mark in marks:
        rings = [body for body in bodies.get(mark, ()) if mark not in kept and is_hairline(body)]
        if not rings:
            result.append(mark)
            continue
        if rest := [body for body in bodies[mark] if not any(body is ring for ring in rings)]:
            result.append(replace(mark, figure=shapely.MultiPolygon(rest)))
        result += [line for ring in rings for line in _middle_lines(mark, ring)]
    return result


def _is_paper(mark: Mark, page: BaseGeometry | None) -> bool:
    return page is not None and mark.ink.shade == "white" and mark.figure.area > 0.9 * page.area


def _width(body: shapely.Polygon) -> float:
    return 2 * body.area / body.length


def _is_ring(body: shapely.Polygon, widest: float) -> bool:
    """Thin all the way round, with far more room inside it than ink."""
    if not body.interiors or _width(body) > widest or shapely.Polygon(body.exterior).area < 3 * body.area:
        return False
    return body.buffer(-1.5 * _width(body)).is_empty


def _middle_lines(mark: Mark, ring: shapely.Polygon) -> Iterator[Mark]:
    """One round each opening. Where two openings share a stretch, their lines overlap by a hair, and so are joined."""
    width = _width(ring)
    for opening in ring.interiors:
        area = shapely.Polygon(opening).buffer(0.51 * width, join_style="mitre")
        line = shapely.LineString(area.exterior.coords)
        yield replace(mark, figure=line, width=width, is_closed=True, tag=Tag.HAIRLINE)

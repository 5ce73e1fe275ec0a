"""What belongs to the page and not to the piece: a background, a frame, and art that lies off it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.text import say
from tada.models.geometry.drawing import polygons
from tada.models.importing.drawings.marks import Mark, sides
from tada.models.importing.request import Hints, Remarks

PAPER_MM = 100.0  # a page that is this long both ways is a sheet, and was not drawn round a piece
_TILE_MM = 80.0  # a filled and outlined rectangle up to this long is a tile
_BOARD_MM = 200.0
_PIP_MM = 12.0
_RULE_MM = 1.5  # a mark that is narrower than this is a ruled line


def page_marks(marks: Sequence[Mark], page: shapely.Polygon, scale: float) -> list[Mark]:
    """Fills that cover the page, and lines or bands that run right round its edge."""
    size = sides([page])
    margin = size.min() * (0.08 if size.min() * scale > PAPER_MM else 0.02)
    inner = page.buffer(-margin, join_style="mitre")
    outer = page.buffer(margin, join_style="mitre")
    rim = outer - inner
    shapely.prepare(rim)
    fills = [
        m for m in marks if m.width is None and m.figure.area >= inner.area and _is_backdrop(m.figure, page, inner)
    ]
    edging = [m for m in marks if rim.covers(m.figure) and _is_square(m.figure)]
    if edging and not _is_backdrop(shapely.union_all([m.figure for m in edging]).convex_hull, page, inner):
        edging = []
    is_round = edging and _encloses(edging, inner, margin)
    return fills + (edging if is_round else [])


def _is_backdrop(area: BaseGeometry, page: BaseGeometry, inner: BaseGeometry) -> bool:
    return area.covers(page) or (area.covers(inner) and area.area > 0.999 * area.envelope.area)


def _is_square(figure: BaseGeometry) -> bool:
    """Whether it is level, plumb or a rectangle."""
    return figure.convex_hull.area >= 0.999 * figure.envelope.area or sides([figure]).min() < 1e-3 * figure.length


def _encloses(marks: Sequence[Mark], inner: BaseGeometry, margin: float) -> bool:
    fence = shapely.union_all([mark.figure.buffer(margin / 10, 2) for mark in marks])
    return any(shapely.Polygon(part.exterior).covers(inner) for part in polygons(fence))


def is_piece(backing: Sequence[Mark], rest: BaseGeometry, has_fills: bool, page: shapely.Polygon, scale: float) -> bool:
    """Whether the page's own rectangle is the piece. `rest` is what the other marks would make without it."""
    short, long = sorted(sides([page]) * scale)
    bodies = [body for body in polygons(rest) if body.intersects(page)]
    is_filled = any(mark.width is None for mark in backing)
    is_outlined = any(mark.width is not None for mark in backing)
    if not bodies or (is_dotted(page, bodies, scale) and long <= _BOARD_MM):
        return True
    if has_fills:
        return is_filled and is_outlined and bool(long <= _TILE_MM)
    return bool(short < PAPER_MM) and not is_plain_paper(backing)


def is_dotted(board: BaseGeometry, figures: Sequence[BaseGeometry], scale: float) -> bool:
    """Whether the figures are only pips and ruled lines on the board, as on a domino."""
    return sum(figure.area for figure in figures) < 0.3 * board.area and all(
        figure.area < 0.1 * board.area
        and (sides([figure]).max() * scale <= _PIP_MM or 2 * figure.area / figure.length * scale < _RULE_MM)
        for figure in figures
    )


def is_plain_paper(backing: Sequence[Mark]) -> bool:
    return all(mark.width is None and mark.ink.shade == "white" for mark in backing)


def tell_of_backing(backing: Sequence[Mark], is_kept: bool, hints: Hints, remarks: Remarks) -> None:
    flag = hints.spelled("background", "drop" if is_kept else "keep")
    if is_kept:
        note = say("the rectangle that fills the page was taken for the piece; {flag} makes it a background", flag=flag)
    elif any(mark.width is None for mark in backing):
        note = say("a shape that covers the page was taken for its background; {flag} makes it the piece", flag=flag)
    else:
        note = say("a line round the page was taken for its frame; {flag} makes it the piece", flag=flag)
    (remarks.assumed if is_plain_paper(backing) and not is_kept else remarks.warnings).append(note)


def on_page(area: BaseGeometry, page: shapely.Polygon, hints: Hints, remarks: Remarks) -> BaseGeometry:
    """Bodies that are wholly off the page go, unless all are. One that only reaches over its edge is kept whole."""
    if hints.off_page:
        return area if hints.off_page == "keep" else shapely.MultiPolygon(polygons(area & page))
    bodies = np.array(polygons(area), dtype=object)
    is_on = shapely.intersects(page.buffer(-1e-6 * page.length), bodies)
    if is_on.any() and not is_on.all():
        area = shapely.MultiPolygon(list(bodies[is_on]))
        flag = hints.spelled("off_page", "keep")
        remarks.warnings.append(say("art that lies off the page was left out; {flag} keeps it", flag=flag))
    if not page.buffer(page.length / 1000, join_style="mitre").covers(area.envelope):
        flag = hints.spelled("off_page", "drop")
        remarks.assumed.append(say("it reaches off the page, and was kept whole; {flag} cuts it there", flag=flag))
    return area

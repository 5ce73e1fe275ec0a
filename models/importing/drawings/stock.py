"""A rectangle round everything else in a drawing: the border of the stock that it is cut from, or else a plate."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.shape import MAX_SIZE_MM
from tada.models.importing.drawings.marks import Mark, Purpose, sides
from tada.models.importing.drawings.page import PAPER_MM, is_dotted
from tada.models.importing.drawings.purposes import is_named_stock

_ISO_PAPERS_MM = ((148, 210), (210, 297), (297, 420), (420, 594), (594, 841), (841, 1189), (176, 250), (182, 257))
_INCH_PAPERS_MM = ((215.9, 279.4), (215.9, 355.6), (279.4, 431.8))
_LEAST_BOARD_MM = 200.0  # a board at least this large each way is sold in steps of 50 mm, or of an inch
_DETAIL_MM = 5.0  # a smaller shape is a hole in a plate, whatever its outline
_SIZE_SLACK_MM = 1.0
_MARGIN_SHARE = 0.7  # of the paper: a second rectangle this large is its margin


class Border(NamedTuple):
    marks: list[Mark]
    verdict: Literal["stock", "plate", "unsure"]


def border_of(
    marks: Sequence[Mark],
    loops: Sequence[BaseGeometry],
    fills: Sequence[BaseGeometry],
    near: float,
    unit_mm: float,
    is_rescaled: bool,
) -> Border | None:
    """The marks enclose the `loops`, and fill the `fills`. `is_rescaled` if the designer has given a height."""
    areas = [*loops, *fills]
    if len(areas) < 2:
        return None
    outer, *inner = sorted(areas, key=lambda area: -area.area)
    if not _encloses(outer, inner, near):
        return None
    edges = [outer.envelope.boundary]
    while len(inner) > 1 and inner[0].area > _MARGIN_SHARE * outer.area and _encloses(inner[0], inner[1:], near):
        edges.append(inner.pop(0).envelope.boundary)
    band = shapely.union_all(edges).buffer(2 * near, 2)
    shapely.prepare(band)
    own = [mark for mark in marks if band.covers(mark.edge)]
    if not own or any(mark.stated is Purpose.CUT for mark in own):
        return None
    others = set(marks).difference(own)
    is_named = all(map(is_named_stock, own)) and not all(map(is_named_stock, others))
    size_mm = sorted(sides([outer]) * unit_mm)
    is_large = size_mm[0] >= PAPER_MM
    if is_dotted(outer, inner, unit_mm):
        return Border(own, "plate")
    if _is_paper(size_mm) or (is_named and is_large):
        return Border(own, "stock")
    is_too_large = size_mm[1] > MAX_SIZE_MM and not is_rescaled
    if _is_board(size_mm) and is_too_large:
        return Border(own, "stock")
    figures = [area for area in inner if not _is_plain_hole(area) and sides([area]).max() * unit_mm >= _DETAIL_MM]
    if not figures:
        return Border(own, "unsure" if _is_board(size_mm) else "plate")
    if is_named or _is_board(size_mm) or is_too_large or _is_pierced(figures[0], loops):
        return Border(own, "stock")
    return Border(own, "unsure" if is_large else "plate")


def _encloses(area: BaseGeometry, others: Sequence[BaseGeometry], near: float) -> bool:
    """Whether it is an upright rectangle round the others."""
    box = area.envelope
    return area.area > 0.999 * box.area and box.buffer(near).covers(shapely.box(*shapely.total_bounds(others)))


def _is_pierced(figure: BaseGeometry, loops: Sequence[BaseGeometry]) -> bool:
    """Whether it is cut out, with a hole of its own. Nobody cuts a hole in what falls out as waste."""
    return any(figure is loop for loop in loops) and any(map(figure.contains_properly, loops))


def _is_paper(size_mm: Sequence[float]) -> bool:
    return any(math.dist(size_mm, paper) < _SIZE_SLACK_MM for paper in (*_ISO_PAPERS_MM, *_INCH_PAPERS_MM))


def _is_board(size_mm: Sequence[float]) -> bool:
    is_whole = (all(abs(math.remainder(side, step)) < 0.1 for side in size_mm) for step in (50, 25.4))
    return size_mm[0] >= _LEAST_BOARD_MM and any(is_whole)


def _is_plain_hole(area: BaseGeometry) -> bool:
    """A circle, a rectangle, a slot and the like are convex, and the same when turned half round."""
    hull = area.convex_hull
    turned = affinity.rotate(hull, 180, origin="centroid")
    return min(area.area, (hull & turned).area) > 0.98 * hull.area

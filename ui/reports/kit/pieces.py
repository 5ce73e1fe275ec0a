"""The pieces as they are painted, at true size: both faces of every copy, to paint from or to glue on."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import BURNT_WOOD, Patch, mapped
from tada.models.making.curves import smoothed
from tada.models.making.kit import KitPart
from tada.models.making.plank import silhouette
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.reports.kit.paper import ROOM_MM, TITLE_MM, Paper
from tada.ui.reports.lab.words import grams, lengths

_LABEL_MM = (27.0, 9.0)
_APART_MM = 3.0
_ROOM_MM = (ROOM_MM[0], ROOM_MM[1] - TITLE_MM - _LABEL_MM[1])


@dataclass(frozen=True)
class _Face:
    part: KitPart
    is_back: bool
    is_first: bool  # of its kind, which has the label

    @property
    def reduction(self) -> int:
        """1, unless the piece is larger than the page."""
        width, _depth, height = self.part.kind.shape.size
        return math.ceil(max(width / _ROOM_MM[0], height / _ROOM_MM[1]))

    @property
    def width_mm(self) -> float:
        width = self.part.kind.shape.size[0] / self.reduction
        return max(width, _LABEL_MM[0]) if self.is_first else width

    @property
    def height_mm(self) -> float:
        return self.part.kind.shape.size[2] / self.reduction


def print_pieces(paper: Paper, parts: Sequence[KitPart]) -> None:
    note = _("At true size, front and back. Paint yours like these, or cut these out and glue them on.")
    for rows in _pages(_rows(_faces(parts))):
        with paper.page(_("The pieces")) as room:
            paper.title(room, _("The pieces"), note)
            top = room.y + TITLE_MM
            for row in rows:
                left = room.x
                for face in row:
                    _draw(paper, face, Rect(left, top, face.width_mm, _height_mm(row)))
                    left += face.width_mm + _APART_MM
                top += _height_mm(row) + _APART_MM


def _faces(parts: Sequence[KitPart]) -> Iterator[_Face]:
    """The tallest first. A piece that is not flat has no face to glue on, and is shown once."""
    for part in sorted(parts, key=lambda part: -round(part.kind.shape.size[2])):
        for number in range(2 * part.count if part.flat else 1):
            yield _Face(part, is_back=number % 2 == 1, is_first=number == 0)


def _rows(faces: Iterator[_Face]) -> list[list[_Face]]:
    rows: list[list[_Face]] = []
    for face in faces:
        if not rows or sum(other.width_mm + _APART_MM for other in rows[-1]) + face.width_mm > _ROOM_MM[0]:
            rows.append([])
        rows[-1].append(face)
    return rows


def _pages(rows: Sequence[list[_Face]]) -> list[list[list[_Face]]]:
    pages: list[list[list[_Face]]] = []
    free_mm = 0.0
    for row in rows:
        if _height_mm(row) > free_mm + 1e-6:
            pages.append([])
            free_mm = ROOM_MM[1] - TITLE_MM
        pages[-1].append(row)
        free_mm -= _height_mm(row) + _APART_MM
    return pages


def _height_mm(row: Sequence[_Face]) -> float:
    return max(face.height_mm for face in row) + _LABEL_MM[1] * any(face.is_first for face in row)


@lru_cache(maxsize=1)
def _art(part: KitPart) -> tuple[BaseGeometry, list[Patch]]:
    """The outline, and the paint inside it."""
    outline = silhouette(part.kind.shape)
    if part.flat:
        outline = smoothed(outline).simplify(0.01)
    return outline, [Patch(p.colour, (p.area & outline).buffer(0), p.opacity) for p in part.kind.patches]


def _draw(paper: Paper, face: _Face, area: Rect) -> None:
    kind = face.part.kind
    outline, paint = _art(face.part)
    left, bottom, right, top = outline.bounds
    scale = 1 / face.reduction
    across = -scale if face.is_back else scale
    matrix = np.array([[across, 0, area.centre[0] - across * (left + right) / 2], [0, -scale, area.y + top * scale]])
    paper.figure(mapped(outline, matrix), kind.colour)
    for patch in paint:
        paper.figure(mapped(patch.area, matrix), theme.faded(patch.colour, patch.opacity))
    paper.figure(mapped(kind.engraving, matrix), edge=BURNT_WOOD, width=0.25)
    paper.figure(mapped(outline, matrix), edge=theme.INK, width=0.15)
    if face.is_first:
        label = Rect(area.x, area.y + (top - bottom) * scale + 1, area.w, 4.6)
        paper.text(f"{tr(kind.label)} × {face.part.count}", label, 3.1)
        size = f"{lengths(kind.shape.size, '×')} mm · {grams(kind.mass_g)}"
        if face.reduction > 1:
            size += f" · 1:{face.reduction}"
        paper.text(size, label.band(4.4, 3.4), 2.3, theme.SOFT_INK, "")

"""The wood that a set of marks would leave, if a cutter followed them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.drawing import lines, polygons
from tada.models.importing.drawings import cuts, page, stock
from tada.models.importing.drawings.loops import Loops, loops_of
from tada.models.importing.drawings.marks import Mark, Sheet, Tag, sides
from tada.models.importing.flat import union
from tada.models.importing.request import MM_PER, Hints

WIDE_MM = 2.0  # an open line this wide is the shape that it paints
CLOSE_MM = 0.5  # the widest gap that is closed, unless told
WINDOWS = "windows"  # in the list to ignore: leave the wood in windows that share a cut
_HAIRLINE_MM = 0.1  # a red line this thin is a cut even round a filled shape
_NEAR_MM = (0.1, 0.5)  # ends this near are one point, on a small drawing and on a large one
_EXACT_MM = 1e-3


@dataclass
class Wood:
    area: BaseGeometry
    loops: Loops
    fills: list[BaseGeometry]
    holes: list[BaseGeometry]  # those that lines made in filled shapes
    windows: list[BaseGeometry]
    tracing: set[Mark]  # lines that only outline a colour
    backing: list[Mark] = field(default_factory=list)  # marks as large as the page, if they had to be judged
    is_backing_kept: bool = True
    border: stock.Border | None = None  # a rectangle round all the rest, if it had to be judged


class Cutter:
    """`scale` is the millimetres in one of the sheet's units."""

    def __init__(self, sheet: Sheet, hints: Hints, scale: float) -> None:
        self.scale = scale
        self.forced: set[Mark] = set()  # cut along their edges, whatever they look like
        self.cuts_windows = True
        self._page = sheet.page
        self._hints = hints
        self._unit_mm = MM_PER[hints.units] if hints.units else sheet.unit_mm
        longest = sides(mark.figure for mark in sheet.marks if mark.tag is not Tag.HIDDEN or hints.cut).max()
        self.near = min(float(np.clip(longest * scale / 2000, *_NEAR_MM)) / scale, longest / 200)
        if hints.close_mm is None:
            self._widest_gap = min(CLOSE_MM / scale, longest / 40)
        else:
            self._widest_gap = max(hints.close_mm, _EXACT_MM) / scale
        self.reach = min(self.near, self._widest_gap)

    def is_wide(self, mark: Mark) -> bool:
        """Whether it is a line that counts as the shape that it paints."""
        return (mark.width or 0) * self.scale > WIDE_MM - _EXACT_MM and (mark.is_rim or not mark.is_closed)

    def is_solid(self, mark: Mark) -> bool:
        return mark.width is None or self.is_wide(mark)

    def is_cut_line(self, mark: Mark) -> bool:
        if mark.width is None or self.is_wide(mark):
            return False
        is_red_hairline = mark.ink.shade == "red" and mark.width * self.scale < _HAIRLINE_MM + _EXACT_MM
        return not mark.is_rim or is_red_hairline or mark in self.forced

    def loops(self, marks: Sequence[Mark], colours: BaseGeometry | None = None) -> Loops:
        paths = [line for mark in marks for line in lines(mark.figure)]
        return loops_of(paths, colours or Polygon(), self.reach, self._widest_gap)

    def wood(self, marks: Sequence[Mark]) -> Wood:
        """Without the page's background and the stock's border, where those are not the piece."""
        wood = self._off_backing(marks)
        if self._hints.background == "keep" or (wood.backing and wood.is_backing_kept):
            return wood
        marks = [mark for mark in marks if mark not in wood.backing]
        is_rescaled = bool(self._hints.height_mm)
        border = stock.border_of(marks, wood.loops.areas, wood.fills, self.near, self._unit_mm, is_rescaled)
        if border is None:
            return wood
        is_only_border = self._hints.background == "drop" and not wood.backing
        if border.verdict == "stock" or is_only_border:
            rest = self._cut([mark for mark in marks if mark not in border.marks])
            if not rest.area.is_empty:
                border = border._replace(verdict="stock")
                return replace(rest, backing=wood.backing, is_backing_kept=False, border=border)
        return replace(wood, border=border if border.verdict == "unsure" else None)

    def _off_backing(self, marks: Sequence[Mark]) -> Wood:
        told = self._hints.background
        backing = page.page_marks(marks, self._page, self.scale) if self._page and told != "keep" else []
        if not self._page or not backing:
            return self._cut(marks)
        others = [mark for mark in marks if mark not in backing]
        rest = self._cut(others)
        if rest.area.is_empty and not told:
            return self._cut(marks)
        if told or not page.is_piece(backing, rest.area, bool(rest.fills), self._page, self.scale):
            return replace(rest, backing=backing, is_backing_kept=False)
        return replace(self._cut(marks), backing=backing)

    def _cut(self, marks: Sequence[Mark]) -> Wood:
        cut_fills = {mark for mark in marks if mark.width is None and mark in self.forced}
        solids = [mark for mark in marks if self.is_solid(mark) and mark not in cut_fills]
        paths = [mark for mark in marks if self.is_cut_line(mark)]
        # Illustrators outline a colour with a line of its own, and that is no more a cut than its stroke would be.
        traces = cuts.tracer([m.figure for m in solids if m.width is None and m.ink.shade != "white"], self.near)
        tracing = {m for m in paths if m.ink.shade != "red" and m not in self.forced and traces(m.figure)}
        fills = [mark.painted for mark in solids]
        solid = union(fills)
        loops = self.loops([mark for mark in paths if mark not in tracing], solid)
        loops.areas += [body for mark in marks if mark in cut_fills for body in polygons(mark.figure)]
        area, holes = cuts.cut(solid, loops.areas, min(self.near, _NEAR_MM[0] / self.scale))
        # Lines on a filled shape are more likely its details than a window.
        windows = [
            window
            for window in loops.windows
            if self.cuts_windows and area.intersects(inside := window.point_on_surface())
            if not solid.intersects(inside)
        ]
        if windows:
            area -= union(windows).buffer(_EXACT_MM / self.scale, join_style="mitre")
        return Wood(area, loops, fills, holes, windows, tracing)

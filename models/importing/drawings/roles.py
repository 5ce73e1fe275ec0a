"""The one place that decides what each mark of a drawing is: cut, engraved, painted or left out, and why.

The first of these that speaks of a mark settles it:

1. the designer's lists: `ignore`, `engrave` and `cut`;
2. the file: what it hides, the attributes meant for a cutter, the names of its layers, and its line types;
3. the cutters' customs: paint may run over the edge, blue is engraving, and the page and the stock are no piece;
4. where the mark lies on the piece that the rest have made.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.documents import fold
from tada.models.geometry.drawing import polygons
from tada.models.importing import parts
from tada.models.importing.drawings import hairlines, page
from tada.models.importing.drawings.cutter import WINDOWS, Cutter, Wood
from tada.models.importing.drawings.marks import Mark, Purpose, Sheet, Tag
from tada.models.importing.drawings.purposes import listed_marks, named_purpose
from tada.models.importing.drawings.relations import follows, goes_round, is_on, mended, samples_along, shell_of
from tada.models.importing.flat import union
from tada.models.importing.line_roles import Reason
from tada.models.importing.request import Hints, Remarks

_CUTS = (Purpose.CUT, Purpose.HOLE)
# What is set aside for one of these is the piece after all if nothing else is drawn. The earlier are tried first.
_LAST_RESORTS = ((Reason.NO_PLOT, Reason.GUIDE), (Reason.DASHED,), (Reason.ENGRAVE_LAYER, Reason.MARKED_AS_POCKET))
_SEAM_MM = 1e-3  # shapes that were drawn edge to edge differ in their last digits, and a hair of air would part them


class Roles:
    """The `reasons` of all the `marks`, and the piece's `area` on the sheet, which may be empty."""

    def __init__(self, sheet: Sheet, hints: Hints, scale: float) -> None:
        self.sheet = sheet
        self.hints = hints
        self.cutter = Cutter(sheet, hints, scale)
        self.remarks = Remarks()
        self.reasons: dict[Mark, Reason] = {}
        self.marks = self._follow_lists()
        self._follow_file()
        visible = [mark for mark in self.marks if self.reasons.get(mark) is not Reason.HIDDEN]
        named = [mark for mark in visible if parts.is_among(hints.part, mark.all_names)]
        self._keep_last_resort(named or visible)
        self._find_paint(self._shaping(named or visible))
        self.wood = self._find_blue(self._shaping(named or visible))
        self._set_aside_backing()
        area = self._with_its_own(self.wood.area, named) if named else self.wood.area
        area = mended(area, _SEAM_MM / scale)
        if sheet.page and not area.is_empty:
            area = page.on_page(area, sheet.page, hints, self.remarks)
        self.bodies = sorted(
            polygons(area), key=lambda body: (round(body.bounds[0] / self.cutter.near), -body.bounds[3])
        )
        self.labels = self._labels(self._shaping(named or visible))
        if hints.part and not named and self.bodies:
            names = (name for mark in visible for name in mark.all_names)
            area = self.bodies[parts.numbered(hints, self.labels, names)]
        self.is_one_of_several = bool(hints.part and not named)
        self.area = self._amended(area)
        self._explain_by_place()

    def having(self, *reasons: Reason) -> list[Mark]:
        return [mark for mark in self.marks if self.reasons.get(mark) in reasons]

    def is_erasure(self, mark: Mark) -> bool:
        return self._purposes[mark] is Purpose.REMOVE

    def _settle(self, marks: Iterable[Mark], reason: Reason) -> None:
        for mark in marks:
            if mark not in self.reasons:
                self.reasons[mark] = reason
                if reason.role == "cut":
                    self.cutter.forced.add(mark)

    def _shaping(self, marks: Iterable[Mark]) -> list[Mark]:
        """Those that may still add wood or take it away. A fix does so only once the piece is known."""
        cutting = (None, Reason.LISTED_AS_CUT, Reason.MARKED_AS_CUT, Reason.CUT_LAYER)
        return [mark for mark in marks if self.reasons.get(mark) in cutting]

    # 1. The designer's lists

    def _follow_lists(self) -> list[Mark]:
        hints = self.hints

        def listed(key: str, marks: list[Mark], special: str | None = None, *, only_lines: bool = False) -> set[Mark]:
            told = getattr(hints, key)
            coloured = [mark for mark in marks if mark.tag is not Tag.HIDDEN]
            if only_lines:
                coloured = [mark for mark in coloured if mark.width is not None and not mark.is_rim]
            return listed_marks(marks, told, hints.spelled(key), coloured=coloured, special=special) if told else set()

        to_cut = listed("cut", self.sheet.marks)
        marks = hairlines.recovered(self.sheet.marks, to_cut, self.sheet.page, self.cutter.scale)
        self._settle(listed("ignore", marks, WINDOWS), Reason.LISTED_AS_IGNORED)
        to_engrave = listed("engrave", marks, "none", only_lines=True)
        self._settle((mark for mark in to_engrave if mark.tag is not Tag.HIDDEN), Reason.LISTED_AS_ENGRAVED)
        self._settle(to_cut, Reason.LISTED_AS_CUT)
        self.cutter.cuts_windows = WINDOWS not in map(fold, (hints.ignore or "").split(","))
        return marks

    # 2. The file

    def _follow_file(self) -> None:
        self._purposes = {mark: mark.stated or named_purpose(mark) for mark in self.marks}
        visible = [mark for mark in self.marks if mark.tag is not Tag.HIDDEN]
        is_all_one_layer = all(self._purposes[mark] is Purpose.CUT and not mark.stated for mark in visible)
        for mark in self.marks:
            if reason := self._said_of(mark, is_all_one_layer):
                self._settle([mark], reason)

    def _said_of(self, mark: Mark, is_all_one_layer: bool) -> Reason | None:
        purpose = self._purposes[mark]
        if mark.tag is Tag.HIDDEN:
            return Reason.HIDDEN
        if mark.tag is Tag.PREVIEW:
            return Reason.PREVIEW
        if purpose in (Purpose.ADD, Purpose.REMOVE) and mark.width is None:
            return Reason.AMENDMENT
        if purpose is Purpose.GUIDE:
            return Reason.GUIDE
        if purpose is Purpose.ENGRAVE and not self.hints.engrave:
            return Reason.MARKED_AS_POCKET if mark.stated else Reason.ENGRAVE_LAYER
        if mark.stated in _CUTS:
            return Reason.STROKE if mark.is_rim else Reason.MARKED_AS_CUT
        if mark.dashes and self.cutter.is_cut_line(mark) and purpose is not Purpose.PAINT:
            return Reason.DASHED
        # A whole picture in a layer called "laser cut" keeps its spots, but white in it can only be a hole.
        is_picture = is_all_one_layer and mark.width is None and mark.ink.shade != "white"
        if purpose in _CUTS and not mark.is_rim and not is_picture:
            return Reason.CUT_LAYER
        return Reason.NO_PLOT if mark.tag is Tag.NO_PLOT else None

    def _keep_last_resort(self, marks: Sequence[Mark]) -> None:
        for reasons in _LAST_RESORTS:
            if not self._shaping(marks):
                for mark in set(marks).intersection(self.having(*reasons)):
                    del self.reasons[mark]

    # 3. The cutters' customs

    def _find_paint(self, marks: Sequence[Mark]) -> None:
        """A layer of paint may run over the edge of the piece, and so may any fill where a layer has the outline."""
        cutter = self.cutter
        free = [mark for mark in marks if mark not in self.reasons]
        paint = {mark for mark in free if self._purposes[mark] is Purpose.PAINT}
        if any(self._purposes[mark] is Purpose.CUT and mark in cutter.forced for mark in marks):
            paint |= {m for m in free if self._purposes[m] not in _CUTS and not cutter.is_cut_line(m)}
        if not paint:
            return
        body = shell_of(cutter.wood([mark for mark in marks if mark not in paint]).area)
        backing = page.page_marks(list(paint), self.sheet.page, cutter.scale) if self.sheet.page else []
        over = [mark for mark in paint if body.intersects(mark.figure) and mark not in backing]
        spread = shapely.union_all([mark.figure for mark in over if mark.width is None])
        if body.area > 0.6 * spread.area:
            self._settle(over, Reason.PAINT)

    def _find_blue(self, marks: Sequence[Mark]) -> Wood:
        """Blue lines on what red or black cuts out are engraving. One that goes round it, over bare page, is a cut."""
        cutter = self.cutter
        blue = {m for m in marks if m.ink.shade == "blue" and cutter.is_cut_line(m) and m not in self.reasons}
        if self.hints.engrave or not blue or not any(mark.ink.shade in ("red", "black") for mark in marks):
            return cutter.wood(marks)
        others = [mark for mark in marks if mark not in blue]
        wood = cutter.wood(others)
        body = shell_of(wood.area)
        loops = [] if all(body.covers(m.figure) for m in blue) else cutter.loops([m for m in marks if m in blue]).areas
        outlines = [loop.boundary for loop in loops if goes_round(loop, body)]
        if outlines and not any(map(cutter.is_cut_line, others)):
            return cutter.wood(marks)  # blue is the only colour of line, so it is the colour of the cuts
        on_it = [mark for mark in marks if mark in blue and is_on(mark.figure, body)]
        is_outline = follows(shapely.dwithin(union(outlines), samples_along(on_it), cutter.near))
        self._settle((mark for mark, is_cut in zip(on_it, is_outline, strict=True) if not is_cut), Reason.BLUE)
        return cutter.wood(self._shaping(marks)) if self._shaping(blue) else wood

    def _set_aside_backing(self) -> None:
        wood = self.wood
        if not wood.is_backing_kept:
            self.reasons |= dict.fromkeys(wood.backing, Reason.BACKGROUND)
        if wood.border and wood.border.verdict == "stock":
            self.reasons |= dict.fromkeys(wood.border.marks, Reason.STOCK)

    def _with_its_own(self, area: BaseGeometry, named: Sequence[Mark]) -> BaseGeometry:
        """A part keeps the paint, the engraving and the holes that lie on it, though they are drawn elsewhere."""
        cutter = self.cutter
        body = shell_of(area)
        own = set(named)
        own.update(self.having(Reason.AMENDMENT))
        others = [m for m in self.marks if m not in own and not _is_left_out(self.reasons.get(m))]
        on_it = [mark for mark in others if is_on(mark.figure, body)]
        self.reasons |= dict.fromkeys(set(others).difference(on_it), Reason.OTHER_PART)
        cutting = [m for m in self._shaping(on_it) if cutter.is_cut_line(m) or m in cutter.forced]
        cutting = [mark for mark in cutting if self._purposes[mark] is not Purpose.PAINT]
        if not self.hints.engrave and any(mark.ink.shade in ("red", "black") for mark in named):
            self._settle((mark for mark in cutting if mark.ink.shade == "blue"), Reason.BLUE)
        if not all(parts.is_among(self.hints.part, mark.names) for mark in named):  # it is a layer or a group
            self._settle(cutting, Reason.OTHER_PART)
        cutting = self._shaping(cutting)
        holes = cutter.loops([mark for mark in cutting if mark.width is not None]).areas
        holes += [mark.figure for mark in cutting if mark.width is None]
        inside = [hole for hole in holes if body.contains_properly(hole) and hole.area < 0.95 * body.area]
        return area - shapely.union_all(inside) if inside else area

    def _amended(self, area: BaseGeometry) -> BaseGeometry:
        for mark in self.having(Reason.AMENDMENT):
            touching = union([patch for patch in polygons(mark.figure) if patch.intersects(area)])
            area = area | touching if self._purposes[mark] is Purpose.ADD else area - touching
            area = mended(area, _SEAM_MM / self.cutter.scale)
        return area

    def _labels(self, marks: Sequence[Mark]) -> list[str]:
        if len(self.bodies) < (1 if self.hints.part else 2):
            return []
        figures: dict[str, list[BaseGeometry]] = {}
        for mark in marks:
            for name in mark.all_names:
                figures.setdefault(name, []).append(mark.painted if self.cutter.is_wide(mark) else mark.figure)
        boxes = {name: shapely.total_bounds(each) for name, each in figures.items()}
        return parts.labels([body.bounds for body in self.bodies], boxes, 2 * self.cutter.near)

    # 4. Where each mark lies

    def _explain_by_place(self) -> None:
        cutter = self.cutter
        loops = self.wood.loops
        colours = union(self.wood.fills) if self.having(Reason.DASHED) else shapely.Polygon()
        for mark in self.having(Reason.DASHED):
            if is_on(mark.figure, colours):
                self.reasons[mark] = Reason.OPEN_ON_PIECE  # such as stitching
        marks = [mark for mark in self.marks if not _is_left_out(self.reasons.get(mark))]
        figures = np.array([mark.painted if cutter.is_wide(mark) else mark.figure for mark in marks], dtype=object)
        edge = self.area.boundary or shapely.LineString()
        shapely.prepare([self.area, edge])
        on_piece = shapely.dwithin(self.area, figures, cutter.near)
        samples = samples_along(marks)
        on_edge = shapely.dwithin(edge, samples, 2 * cutter.near)
        seams = shapely.GeometryCollection([area.boundary for area in (*loops.areas, *loops.cells)])
        shapely.prepare(seams)
        on_seam = np.zeros_like(on_edge)
        on_seam[~on_edge] = shapely.dwithin(seams, samples[~on_edge], 2 * cutter.near)
        follows_edge = follows(on_edge)
        is_enclosing = follows(on_seam)
        in_wood = shapely.contains(self.area, samples) & on_seam & is_enclosing[:, None]
        self.joins = list(samples[in_wood])  # points on cuts that have wood on both sides
        for index, mark in enumerate(marks):
            reason = self.reasons.get(mark)
            if not on_piece[index]:
                reason = self._off_piece(mark, bool(is_enclosing[index]))
            elif reason and reason.role != "cut":
                continue
            elif cutter.is_solid(mark):
                is_edge = edge.dwithin(figures[index].boundary, _SEAM_MM / cutter.scale + cutter.near / 10)
                reason = (reason or Reason.FILLED) if is_edge else Reason.PAINT
            elif not cutter.is_cut_line(mark) or mark in self.wood.tracing:
                reason = Reason.STROKE
            elif follows_edge[index]:
                reason = reason or (Reason.HAIRLINE if mark.tag is Tag.HAIRLINE else Reason.CLOSED)
            else:
                reason = Reason.SHARED if is_enclosing[index] else Reason.OPEN_ON_PIECE
            self.reasons[mark] = reason

    def _off_piece(self, mark: Mark, is_enclosing: bool) -> Reason:
        if self.sheet.page and self.hints.off_page != "keep" and not self.sheet.page.intersects(mark.figure):
            return Reason.OFF_PAGE
        if self.hints.part and self.bodies:
            return Reason.OTHER_PART
        is_open = self.cutter.is_cut_line(mark) and not mark.is_closed and not is_enclosing
        return Reason.OPEN_OFF_PIECE if is_open else Reason.NO_WOOD


def _is_left_out(reason: Reason | None) -> bool:
    return reason is not None and reason.role == "left_out"

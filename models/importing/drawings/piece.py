"""Reading a sheet of marks as a cutter would: which make the piece, which are holes, and which only decorate it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.text import say
from tada.models.geometry.drawing import Drawing, lines, mapped, polygons
from tada.models.importing import parts
from tada.models.importing.drawings import art, cuts, page, roles
from tada.models.importing.drawings.marks import Mark, Sheet, no_shape, sides
from tada.models.importing.flat import union, without_holes
from tada.models.importing.request import MM_PER, Hints, Remarks
from tada.models.importing.sizing import scale_of

WIDE_MM = 2.0  # an open line this wide is the shape that it paints
_HAIRLINE_MM = 0.1  # a red line this thin is a cut even round a filled shape
_GAP_MM = (0.1, 0.5)  # loose ends this near meet, on a small drawing and on a large one
_SPECK = 1e-4  # of a drawing's area: a body this small is a slip of the mouse
_SEAM_MM = 1e-3  # shapes that were drawn edge to edge differ in their last digits, and a hair of air would part them
_LACE = 1000  # with more holes than this, seams are too slow to look for
_LIKELY_MM = (2.0, 5000.0)


def piece_of(sheet: Sheet, hints: Hints, remarks: Remarks) -> Drawing:
    """The piece, standing on z = 0 with its middle over the origin."""
    if not sheet.marks:
        raise no_shape()
    size = sides(mark.figure for mark in sheet.marks)
    if not 0 < size.max() < 1e30:
        raise no_shape()
    scale = (
        hints.height_mm / (size[1] or size[0])
        if hints.height_mm
        else MM_PER[hints.units]
        if hints.units
        else sheet.unit_mm
    )
    if not _LIKELY_MM[0] < size.max() * scale < _LIKELY_MM[1] and not hints.part:
        scale = 60 / size.max()  # the size will be refused, and must be measured for that
    reading = _Reading(sheet, hints, scale)
    area = reading.area()
    # Which lines are wide depends on the size, which a given height fixes only once the piece is known.
    if hints.height_mm and (again := _Reading(sheet, hints, hints.height_mm / sides([area])[1])).wide != reading.wide:
        reading = again
        area = again.area()
    remarks.warnings += reading.remarks.warnings
    low, high = np.reshape(area.bounds, (2, 2))
    scale = scale_of(high - low, sheet.unit_mm, sheet.assumed, hints, remarks)
    remarks.assumed += reading.remarks.assumed
    to_piece = np.array([[scale, 0, -scale * (low[0] + high[0]) / 2], [0, scale, -scale * low[1]], [0, 0, 1]])
    outline = _tidy(mapped(area, to_piece))
    paper = None
    if sheet.page:
        corners = np.reshape(sheet.page.bounds, (2, 2)) * sheet.to_file
        (x, y) = corners.min(axis=0).tolist()
        (width, height) = np.ptp(corners, axis=0).tolist()
        paper = (x, y, width, height)
    drawing = Drawing(outline, np.diag(sheet.to_file) @ np.linalg.inv(to_piece)[:2], paper)
    return art.decorated(drawing, reading.shown, reading.wide, reading.engraved, to_piece)


def _tidy(area: BaseGeometry) -> BaseGeometry:
    return shapely.set_precision(area, 1e-6).simplify(2e-6)


def _is_on(figure: BaseGeometry, body: BaseGeometry) -> bool:
    """Whether most of an area or a line is."""
    if body.covers(figure) or not body.intersects(figure):
        return body.intersects(figure)
    return (body & figure).area > figure.area / 2 if figure.area else (body & figure).length > figure.length / 2


@dataclass
class _Cut:
    """What some marks make."""

    area: BaseGeometry
    holes: list[BaseGeometry] = field(default_factory=list)  # those that lines made in filled shapes
    backing: list[Mark] = field(default_factory=list)  # marks as large as the page, if they had to be judged
    is_backing_kept: bool = True


class _Reading:
    def __init__(self, sheet: Sheet, hints: Hints, scale: float) -> None:
        self._sheet = sheet
        self._hints = hints
        self._scale = scale
        self.remarks = Remarks()
        self.wide = {
            mark
            for mark in sheet.marks
            if (mark.width or 0) * scale > WIDE_MM - 1e-3 and (mark.is_rim or not mark.is_closed)
        }
        self.engraved: set[Mark] = set()
        self.shown = sheet.marks
        longest = sides(mark.figure for mark in sheet.marks).max()
        self._near = min(float(np.clip(longest * scale / 2000, *_GAP_MM)) / scale, longest / 200)

    def area(self) -> BaseGeometry:
        """The piece on the sheet. This also settles `engraved`, `shown` and `remarks`."""
        hints = self._hints
        everything = self._sheet.marks
        named = [mark for mark in everything if parts.is_among(hints.part, (*mark.layers, *mark.names))]
        self.engraved = self._engraving(named or everything)
        marks = self._without_paint([mark for mark in named or everything if mark not in self.engraved])
        made = self._among_blue(marks)
        if named and not made.area.is_empty:
            made = self._with_its_own(made, named)
        if made.backing and not made.is_backing_kept:
            self.shown = [mark for mark in self.shown if mark not in made.backing]
        area = self._mended(made.area)
        if not area.is_empty:
            self._tell(made, area, [mark for mark in marks if mark not in self.engraved and mark not in made.backing])
        if self._sheet.page and not area.is_empty:
            area = page.on_page(area, self._sheet.page, hints, self.remarks)
        if area.is_empty:
            raise no_shape()
        bodies = sorted(polygons(area), key=lambda body: (round(body.bounds[0] / self._near), -body.bounds[3]))
        if hints.part and not named:
            names = (name for mark in everything for name in (*mark.layers, *mark.names))
            return bodies[parts.numbered(hints, self._labels(bodies, marks), names)]
        if len(bodies) > 1:
            self.remarks.warnings.append(parts.several_bodies(len(bodies), self._labels(bodies, marks), hints))
        return area

    def _is_cut(self, mark: Mark) -> bool:
        if mark.width is None or mark in self.wide:
            return False
        return not mark.is_rim or (mark.ink.shade == "red" and mark.width * self._scale < _HAIRLINE_MM + 1e-3)

    def _engraving(self, marks: Sequence[Mark]) -> set[Mark]:
        if self._hints.engrave:
            return roles.engraved_as_told(self._sheet.marks, self._hints)
        found = {mark for mark in self._sheet.marks if roles.purpose_of(mark) == "engrave"}
        return found if not found.issuperset(marks) else found.difference(marks)

    def _without_paint(self, marks: list[Mark]) -> list[Mark]:
        """A layer of paint may run over the edge of the piece, and so may any fill where a layer has the cuts."""
        purposes = {mark: roles.purpose_of(mark) for mark in marks}
        has_cuts = any(purposes[mark] == "cut" and self._is_cut(mark) for mark in marks)
        paint = {
            mark
            for mark in marks
            if purposes[mark] == "paint" or (has_cuts and purposes[mark] != "cut" and not self._is_cut(mark))
        }
        if not paint:
            return marks
        body = without_holes(self._on_sheet([mark for mark in marks if mark not in paint]).area)
        shapely.prepare(body)
        over = {mark for mark in paint if body.intersects(mark.figure)}
        backing = page.page_marks(list(paint), self._sheet.page, self._scale) if self._sheet.page else []
        spread = shapely.union_all([mark.painted for mark in over.difference(backing) if mark.width is None])
        return (
            [mark for mark in marks if mark not in over or mark in backing] if body.area > 0.6 * spread.area else marks
        )

    def _among_blue(self, marks: list[Mark]) -> _Cut:
        """Blue lines on what red or black ones cut out are engraving."""
        blue = {m for m in marks if m.ink.shade == "blue" and self._is_cut(m)} if not self._hints.engrave else set()
        if not blue or not any(mark.ink.shade in ("red", "black") for mark in marks):
            return self._on_sheet(marks)
        made = self._on_sheet([mark for mark in marks if mark not in blue])
        body = without_holes(made.area)
        shapely.prepare(body)
        on_it = {mark for mark in blue if _is_on(mark.figure, body)}
        self.engraved |= on_it
        return made if on_it == blue else self._on_sheet([mark for mark in marks if mark not in on_it])

    def _on_sheet(self, marks: list[Mark]) -> _Cut:
        paper = self._sheet.page
        told = self._hints.background
        backing = page.page_marks(marks, paper, self._scale) if paper and told != "keep" else []
        if not paper or not backing:
            return self._cut(marks)
        others = [mark for mark in marks if mark not in backing]
        rest = self._cut(others)
        has_fills = any(mark.width is None or mark in self.wide for mark in others)
        if rest.area.is_empty and not told:
            return self._cut(marks)
        if told or not page.is_piece(backing, rest.area, has_fills, paper, self._scale):
            return replace(rest, backing=backing, is_backing_kept=False)
        return replace(self._cut(marks), backing=backing)

    def _cut(self, marks: Sequence[Mark]) -> _Cut:
        fills = [mark.painted for mark in marks if mark.width is None or mark in self.wide]
        coloured = [mark.figure for mark in marks if mark.width is None and mark.ink.shade != "white"]
        traces = cuts.tracer(coloured, self._near)
        # Illustrators outline a colour with a line of its own, and that is no more a cut than its stroke would be.
        cutting = [
            m for m in marks if self._is_cut(m) and (m.ink.shade == "red" or not m.is_closed or not traces(m.figure))
        ]
        paths = [line for mark in cutting for line in lines(mark.figure)]
        doubled = min(self._near, _GAP_MM[0] / self._scale)
        return _Cut(*cuts.cut(union(fills), cuts.loops_of(paths, self._near), doubled))

    def _with_its_own(self, made: _Cut, named: list[Mark]) -> _Cut:
        """A part keeps the paint, the engraving and the holes that lie on it, though they are drawn elsewhere."""
        own = set(named)
        body = without_holes(made.area)
        shapely.prepare(body)

        found = [mark for mark in self._sheet.marks if mark not in own and _is_on(mark.figure, body)]
        paths = [m for m in found if self._is_cut(m) and m not in self.engraved and roles.purpose_of(m) != "paint"]
        if not self._hints.engrave and any(mark.ink.shade in ("red", "black") for mark in named):
            self.engraved |= {mark for mark in paths if mark.ink.shade == "blue"}
        paths = [mark for mark in paths if mark not in self.engraved]
        is_one_shape = all(parts.is_among(self._hints.part, mark.names) for mark in named)
        holes = [mark for mark in paths if is_one_shape or roles.purpose_of(mark) == "cut"]
        kept = own.union(found).difference(paths)
        self.shown = [mark for mark in self.shown if mark in kept]
        loops = cuts.loops_of([line for mark in holes for line in lines(mark.figure)], self._near)
        inside = [loop for loop in loops if body.contains_properly(loop) and loop.area < 0.95 * body.area]
        return replace(made, area=made.area - shapely.union_all(inside)) if inside else made

    def _mended(self, area: BaseGeometry) -> BaseGeometry:
        bodies = np.array(polygons(area), dtype=object)
        large = bodies[shapely.area(bodies) > _SPECK * area.area]
        whole = shapely.MultiPolygon(list(large if len(large) else bodies))
        seam = _SEAM_MM / self._scale
        if shapely.get_num_interior_rings(large).sum() > _LACE:
            return whole
        return whole.buffer(seam, join_style="mitre").buffer(-seam, join_style="mitre")

    def _tell(self, made: _Cut, area: BaseGeometry, marks: list[Mark]) -> None:
        hints = self._hints
        remarks = self.remarks
        if made.backing and not hints.background:
            page.tell_of_backing(made.backing, made.is_backing_kept, hints, remarks)
        paths = [mark for mark in marks if self._is_cut(mark)]
        if made.holes and not hints.engrave:
            ink = min(paths, key=lambda mark: made.holes[0].boundary.distance(mark.figure)).ink
            flag = hints.spelled("engrave", ink.shade or ink.colour or "")
            note = say("a closed line inside a filled shape was cut as a hole; {flag} engraves it instead", flag=flag)
            (remarks.assumed if ink.shade == "red" else remarks.warnings).append(note)
        if self.engraved.intersection(self.shown) and not hints.engrave:
            flag = hints.spelled("engrave", "none")
            remarks.assumed.append(say("some lines were taken for engraving; {flag} cuts them too", flag=flag))
        if any(mark.is_closed and (mark.width or 0) * self._scale >= WIDE_MM for mark in paths):
            remarks.assumed.append(
                say("a wide closed line was cut along its middle; convert strokes to paths to keep it")
            )
        loose = np.array([mark.figure for mark in paths if not mark.is_closed], dtype=object)
        shapely.prepare(reach := without_holes(area).buffer(2 * self._near, 2) if len(loose) else area)
        strays = loose[~shapely.covers(reach, loose)]
        if any(not self._sheet.page or self._sheet.page.intersects(stray) for stray in strays):
            remarks.warnings.append(say("lines that do not close were left out; convert strokes to paths to keep them"))

    def _labels(self, bodies: Sequence[BaseGeometry], marks: list[Mark]) -> list[str]:
        figures: dict[str, list[BaseGeometry]] = {}
        for mark in marks:
            for name in (*mark.layers, *mark.names):
                figures.setdefault(name, []).append(mark.painted if mark in self.wide else mark.figure)
        boxes = {name: shapely.total_bounds(each) for name, each in figures.items()}
        return parts.labels([body.bounds for body in bodies], boxes, 2 * self._near)

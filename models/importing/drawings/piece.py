"""A sheet of marks made into a piece: its size, its own frame, and its art."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.models.geometry.drawing import Drawing, mapped
from tada.models.geometry.shape import MAX_SIZE_MM
from tada.models.importing import parts
from tada.models.importing.drawings import art
from tada.models.importing.drawings.marks import Sheet, Tag, sides
from tada.models.importing.drawings.notes import Notes
from tada.models.importing.drawings.roles import Roles
from tada.models.importing.request import MM_PER, Hints, Remarks
from tada.models.importing.sizing import LEAST_LIKELY_MM, scale_of, with_warnings

_LIKELY_MM = (2.0, 5000.0)
_USUAL_MM = 60.0


def piece_of(sheet: Sheet, hints: Hints, remarks: Remarks) -> Drawing:
    """The piece, standing on z = 0 with its middle over the origin."""
    roles = _roles(sheet, hints, remarks)
    told = Remarks(warnings=remarks.warnings)
    notes = Notes(roles, told)
    notes.tell()
    remarks.lines = told.lines
    _check_piece(roles, notes, remarks)
    low, high = np.reshape(roles.area.bounds, (2, 2))
    scale = scale_of(high - low, sheet.unit_mm, sheet.assumed, hints, remarks)
    remarks.assumed += told.assumed
    to_piece = np.array([[scale, 0, -scale * (low[0] + high[0]) / 2], [0, scale, -scale * low[1]], [0, 0, 1]])
    outline = _tidy(mapped(roles.area, to_piece))
    drawing = Drawing(outline, np.diag(sheet.to_file) @ np.linalg.inv(to_piece)[:2])
    if sheet.page:
        corners = np.reshape(sheet.page.bounds, (2, 2)) * sheet.to_file
        x, y = corners.min(axis=0).tolist()
        width, height = np.ptp(corners, axis=0).tolist()
        drawing = replace(drawing, page=(x, y, width, height))
    shown = [mark for mark in roles.marks if roles.reasons[mark].role != "left_out" and not roles.is_erasure(mark)]
    wide = {mark for mark in shown if roles.cutter.is_wide(mark)}
    engraved = {mark for mark in shown if roles.reasons[mark].role == "engraved"}
    return art.decorated(drawing, shown, wide, engraved, to_piece)


def _roles(sheet: Sheet, hints: Hints, remarks: Remarks) -> Roles:
    """Widths and gaps are judged at the piece's size, which a given height fixes only once the piece is known."""
    shown = [mark.figure for mark in sheet.marks if mark.tag is not Tag.HIDDEN or hints.cut]
    size = sides(shown) if shown else np.zeros(2)
    if not 0 < size.max() < 1e30:
        raise _no_shape(remarks)
    scale = MM_PER[hints.units] if hints.units else sheet.unit_mm
    if hints.height_mm:
        scale = hints.height_mm / (size[1] or size[0])
    if not _LIKELY_MM[0] < size.max() * scale < _LIKELY_MM[1] and not hints.part:
        scale = _USUAL_MM / size.max()  # the size will be refused, and must be measured for that
    roles = Roles(sheet, hints, scale)
    if hints.height_mm and not roles.area.is_empty:
        true_scale = hints.height_mm / sides([roles.area])[1]
        if not math.isclose(true_scale, scale, rel_tol=1e-3):
            return Roles(sheet, hints, true_scale)
    return roles


def _check_piece(roles: Roles, notes: Notes, remarks: Remarks) -> None:
    """Refuse what is plainly not the piece that was meant."""
    hints = roles.hints
    if roles.area.is_empty:
        raise _no_shape(remarks)
    is_all_lines = not roles.wood.fills
    for gap in notes.open_gaps if is_all_lines and hints.close_mm is None and not hints.part else ():
        if gap.loop.covers(roles.area):  # the outline is open, and its holes would become the piece
            raise BadInput(notes.gap_text(gap))
    if hints.height_mm or roles.is_one_of_several:
        return
    unit_mm = MM_PER[hints.units] if hints.units else roles.sheet.unit_mm
    size = sides([roles.area]) * unit_mm
    longest = [sides([body]).max() * unit_mm for body in roles.bodies]
    if size.max() > MAX_SIZE_MM and any(LEAST_LIKELY_MM <= side <= MAX_SIZE_MM for side in longest):
        cause = say(
            "this is a sheet of {n} bodies, {size} mm in all, which is too large for one piece; {flag} picks one of "
            "{names}, and tada lab --html draws them. If they are one piece, give its real height with {height}",
            n=len(roles.bodies),
            size=" × ".join(f"{side:.4g}" for side in size),
            flag=hints.spelled("part"),
            names=parts.listed(roles.labels),
            height=hints.spelled("height_mm"),
        )
        raise BadInput(cause)


def _no_shape(remarks: Remarks) -> BadInput:
    return with_warnings(BadInput(say("the drawing has no closed or filled shape")), remarks)


def _tidy(area: BaseGeometry) -> BaseGeometry:
    return shapely.set_precision(area, 1e-6).simplify(2e-6)

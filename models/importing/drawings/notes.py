"""Telling the designer what was decided of a drawing's lines, and which flag decides otherwise."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tada.models.base.errors import quoted
from tada.models.base.text import Text, say, say_n
from tada.models.geometry.drawing import along_and_apart, lightened, lines, spelled_point
from tada.models.importing import parts
from tada.models.importing.drawings import page
from tada.models.importing.drawings.cutter import WIDE_MM, WINDOWS
from tada.models.importing.drawings.joining import LineGap, gaps_among
from tada.models.importing.drawings.marks import Mark, sides
from tada.models.importing.drawings.purposes import telling_name
from tada.models.importing.drawings.roles import Roles
from tada.models.importing.flat import union, without_holes
from tada.models.importing.line_roles import LineGroup, LineRoles, NumberedBody, Reason
from tada.models.importing.request import Remarks

_MOST_SEARCHED = 2000  # open lines, for gaps
_MOST_GAPS_NAMED = 3
_SLIP_MM = 2.0  # on a filled shape, a line that misses closing by more is only a curve
_PICTURE_CORNERS = 6000  # for each reason
_MOST_NUMBERED = 200


class Notes:
    def __init__(self, roles: Roles, remarks: Remarks) -> None:
        self._roles = roles
        self._hints = roles.hints
        self._scale = roles.cutter.scale
        self._remarks = remarks
        self.open_gaps = self._open_gaps()

    def tell(self) -> None:
        roles = self._roles
        self._remarks.lines = self._line_roles()
        self._tell_of_names()
        self._tell_of_backing()
        self._tell_of_left_out()
        self._tell_of_cuts()
        self._tell_of_open_lines()
        self._remarks.warnings += roles.remarks.warnings
        self._remarks.assumed += roles.remarks.assumed
        if len(roles.bodies) > 1 and not roles.is_one_of_several:
            self._remarks.warnings.append(parts.several_bodies(len(roles.bodies), roles.labels, self._hints))

    def gap_text(self, gap: LineGap) -> Text:
        mm = gap.bridge.length * self._scale
        return say(
            "a line does not close: its ends are {mm:.3g} mm apart at {at}; join them, or give {flag}",
            mm=mm,
            at=self._place(gap.bridge),
            flag=self._hints.spelled("close_mm", math.ceil(10 * mm - 1e-6) / 10),
        )

    def _in_file(self, figure: BaseGeometry) -> tuple[float, float]:
        """A point of it, in the file's own coordinates."""
        is_line = figure.length and not figure.area
        point = figure.interpolate(0.5, normalized=True) if is_line else figure.point_on_surface()
        across, up = self._roles.sheet.to_file
        return point.x * across, point.y * up

    def _place(self, figure: BaseGeometry) -> str:
        return spelled_point(self._in_file(figure), self._scale)

    def _line_roles(self) -> LineRoles:
        roles = self._roles
        edge = roles.area.boundary or shapely.LineString()
        shapely.prepare(edge)
        groups = []
        uncut = []
        for reason in Reason:
            if marks := roles.having(reason):
                figure = self._thinned([m.painted.boundary if roles.cutter.is_wide(m) else m.edge for m in marks])
                if reason.role == "cut":
                    figure, inside = along_and_apart(figure, edge, 2 * roles.cutter.near)
                    uncut += lines(inside)
                groups.append(LineGroup(reason, len(marks), self._to_file(figure)))
        numbered = zip(roles.labels, roles.bodies[:_MOST_NUMBERED], strict=False) if len(roles.bodies) > 1 else ()
        return LineRoles(
            tuple(groups),
            self._to_file(shapely.MultiLineString(uncut)),
            tuple(NumberedBody(label, self._in_file(body)) for label, body in numbered),
            tuple(self._in_file(gap.bridge) for gap in self.open_gaps),
            y_down=roles.sheet.to_file[1] < 0,
        )

    def _to_file(self, figure: BaseGeometry) -> BaseGeometry:
        return shapely.transform(figure, lambda points: points * self._roles.sheet.to_file)

    def _thinned(self, edges: Sequence[BaseGeometry]) -> BaseGeometry:
        merged = shapely.line_merge(shapely.MultiLineString(lines(shapely.GeometryCollection(edges))))
        (in_mm,) = lightened([shapely.transform(merged, lambda points: points * self._scale)], _PICTURE_CORNERS)
        return shapely.transform(in_mm, lambda points: points / self._scale)

    def _open_gaps(self) -> list[LineGap]:
        """Those that kept a line from being a cut, the largest loop first."""
        roles = self._roles
        loops = roles.wood.loops
        if not 0 < len(loops.loose) <= _MOST_SEARCHED:
            return []
        colours = union(roles.wood.fills)
        gaps = gaps_among(loops.loose, loops.areas, colours, roles.cutter.reach, _SLIP_MM / self._scale)
        loose = [*loops.loose, *(gap.bridge for gap in gaps)]
        for gap in gaps_among(loose, loops.areas, colours, roles.cutter.reach, math.inf):
            if (gap.is_small and not colours.intersects(gap.loop)) or gap.loop.covers(roles.area) or not roles.bodies:
                gaps.append(gap)
        if self._hints.part and roles.bodies:
            gaps = [gap for gap in gaps if gap.loop.intersects(roles.area)]
        return sorted(gaps, key=lambda gap: -gap.loop.area)

    def _tell_of_names(self) -> None:
        damaged = (name for mark in self._roles.marks for name in mark.all_names if "\ufffd" in name)
        if name := next(damaged, None):
            note = say("the name {name} is not UTF-8 text, so it was not understood; save as UTF-8", name=quoted(name))
            self._remarks.warnings.append(note)

    def _tell_of_backing(self) -> None:
        wood = self._roles.wood
        hints = self._hints
        if hints.background:
            return
        if wood.backing:
            page.tell_of_backing(wood.backing, wood.is_backing_kept, hints, self._remarks)
        if wood.border is None:
            return
        size = " × ".join(f"{side:.4g}" for side in sides(mark.figure for mark in wood.border.marks) * self._scale)
        if wood.border.verdict == "stock":
            flag = hints.spelled("background", "keep")
            note = say(
                "the rectangle of {size} mm was taken for the border of the stock; {flag} makes it the piece",
                size=size,
                flag=flag,
            )
        else:
            flag = hints.spelled("background", "drop")
            note = say(
                "the rectangle of {size} mm was taken for the piece; if it is the border of the stock, give {flag}",
                size=size,
                flag=flag,
            )
        self._remarks.warnings.append(note)

    def _tell_of_left_out(self) -> None:
        roles = self._roles
        assumed = self._remarks.assumed
        if guides := roles.having(Reason.GUIDE):
            assumed.append(say("guides were left out; {flag} cuts them", flag=self._cut_flag(guides)))
        if unplotted := roles.having(Reason.NO_PLOT):
            flag = self._cut_flag(unplotted)
            assumed.append(say("layers that do not plot were left out; {flag} cuts them", flag=flag))
        if dashed := roles.having(Reason.DASHED):
            flag = self._hints.spelled("cut", "dashed")
            notes = self._remarks.warnings if roles.cutter.loops(dashed).areas else assumed
            notes.append(say("dashed and centre lines were left out; {flag} cuts them", flag=flag))
        if roles.having(Reason.HIDDEN):
            assumed.append(say("what is hidden in the drawing was left out"))
        if roles.having(Reason.PREVIEW):
            assumed.append(say("the stroke that OpenSCAD draws round every shape was left out"))
        if roles.having(Reason.NO_WOOD):
            assumed.append(say("specks, and marks that lie in the waste, were left out"))

    def _cut_flag(self, marks: Sequence[Mark]) -> str:
        return self._hints.spelled("cut", ",".join(parts.listed(map(telling_name, marks))[:4]))

    def _tell_of_cuts(self) -> None:
        roles = self._roles
        hints = self._hints
        warnings = self._remarks.warnings
        assumed = self._remarks.assumed
        guessed = roles.having(Reason.CLOSED)
        for hole in roles.wood.holes[:_MOST_GAPS_NAMED] if not hints.engrave else ():
            if mark := next((m for m in guessed if hole.boundary.dwithin(m.figure, roles.cutter.near)), None):
                flag = hints.spelled("engrave", mark.ink.shade or mark.ink.colour or "")
                note = say(
                    "a closed line inside a filled shape was cut as a hole; {flag} engraves it instead", flag=flag
                )
                (assumed if mark.ink.shade == "red" else warnings).append(note)
        if roles.having(Reason.BLUE, Reason.ENGRAVE_LAYER, Reason.MARKED_AS_POCKET):
            flag = hints.spelled("engrave", "none")
            assumed.append(say("some lines were taken for engraving; {flag} cuts them too", flag=flag))
        cut_lines = roles.having(Reason.CLOSED, Reason.CUT_LAYER)
        if any(mark.is_closed and (mark.width or 0) * self._scale >= WIDE_MM for mark in cut_lines):
            assumed.append(say("a wide closed line was cut along its middle; convert strokes to paths to keep it"))
        if rings := roles.having(Reason.HAIRLINE):
            mm = (rings[0].width or 0) * self._scale
            assumed.append(say("a filled ring {mm:.2g} mm wide was taken for a hairline, and cut along", mm=mm))
        if windows := [window for window in roles.wood.windows if roles.area.dwithin(window, roles.cutter.near)]:
            note = say(
                "the window at {at} shares a cut with the outline, and was cut out; {flag} leaves its wood",
                at=self._place(windows[0]),
                flag=hints.spelled("ignore", WINDOWS),
            )
            warnings.append(note)
        if roles.joins:
            at = self._place(roles.joins[0])
            assumed.append(say("outlines that overlap or share a cut, as at {at}, were joined into one piece", at=at))

    def _tell_of_open_lines(self) -> None:
        roles = self._roles
        if closed := roles.wood.loops.closed_gaps:
            widest = max((gap.bridge for gap in closed), key=lambda bridge: bridge.length)
            note = say_n(
                "a gap of {mm:.2g} mm at {at} was closed",
                "{n} gaps were closed; the widest is {mm:.2g} mm, at {at}",
                len(closed),
                mm=widest.length * self._scale,
                at=self._place(widest),
            )
            self._remarks.assumed.append(note)
        self._remarks.warnings += map(self.gap_text, self.open_gaps[:_MOST_GAPS_NAMED])
        on_piece = np.array([mark.figure for mark in roles.having(Reason.OPEN_ON_PIECE)], dtype=object)
        strays = [mark.figure for mark in roles.having(Reason.OPEN_OFF_PIECE)]
        if len(on_piece):
            self._remarks.assumed.append(say("open lines on the piece were painted, and not cut"))
            reach = without_holes(roles.area).buffer(2 * roles.cutter.near, 2)
            shapely.prepare(reach)
            strays += list(on_piece[~shapely.covers(reach, on_piece)])
        named = union([gap.loop for gap in self.open_gaps]).buffer(2 * roles.cutter.near, 2)
        if stray := next((line for line in strays if not named.covers(line)), None):
            note = say(
                "lines that do not close were left out, as at {at}; join their ends, or draw them 2 mm wide",
                at=self._place(stray),
            )
            self._remarks.warnings.append(note)

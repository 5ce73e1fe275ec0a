"""A box's puzzles, each on a page that stands behind the ring and shows its stars at their true places."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
import shapely

from tada.models.geometry.drawing import mapped
from tada.models.geometry.outline import star
from tada.sim.puzzles.judging import STAR_MM, feet_rule, front_view
from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.state.arena import RING_HALF_MM
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.thumbnail import act_picture
from tada.ui.reports.kit.paper import PIXELS_PER_MM, Paper

_BACKDROP_MM = 188.0  # wide
_WATER = "#6db7e8"
_WATER_MM = 4.0  # high
_SCENERY = "#cdbb9c"
_SOLUTION_MM = 44.0  # high


def print_puzzle(paper: Paper, puzzle: Puzzle) -> None:
    with paper.page(
        _("Puzzles"), _("Cut out the picture, and stand it behind the ring with the red marks at its ends.")
    ) as room:
        reduction = _backdrop(paper, puzzle, Rect(room.x, room.y, _BACKDROP_MM, room.h))
        column = Rect(room.x + _BACKDROP_MM + 8, room.y, room.w - _BACKDROP_MM - 8, room.h)
        used = paper.text(tr(puzzle.title), column.band(0, 18), 6.5, theme.RED, "ExtraBold", "left", top=True)
        words = column.band(used + 2, column.h - used - _SOLUTION_MM - 10)
        paper.text("\n".join(_rules(puzzle, reduction)), words, 3.6, weight="", align="left", top=True)
        solution = column.band(-_SOLUTION_MM, _SOLUTION_MM)
        paper.text(_("One solution (fold it under)"), solution.shifted(0, -6).band(0, 5), 3, theme.SOFT_INK, "")
        pieces = {**puzzle.scenery, **puzzle.solution}
        paper.picture(
            act_picture(pieces, round(solution.w * PIXELS_PER_MM), round(solution.h * PIXELS_PER_MM)), solution
        )


def _backdrop(paper: Paper, puzzle: Puzzle, area: Rect) -> int:
    """Its bottom edge is the floor. Returns how many times it had to be reduced to fit."""
    reach = max(max(abs(each.x) / (area.w / 2 - STAR_MM), each.z / (area.h - STAR_MM)) for each in puzzle.stars)
    reduction = max(1, math.ceil(reach))
    matrix = np.array([[1 / reduction, 0, area.centre[0]], [0, -1 / reduction, area.bottom]])
    frame = shapely.box(area.x, area.y, area.right, area.bottom)
    paper.plate(area, theme.CREAM)
    paper.crop_marks(area)
    for placed in puzzle.scenery.values():
        paper.figure(mapped(front_view(placed.kind, placed.pose, math.inf), matrix) & frame, _SCENERY, theme.INK, 0.15)
    for start, end in puzzle.water_mm:
        paper.figure(mapped(shapely.box(start, 0, end, _WATER_MM), matrix) & frame, _WATER)
    ticks = [[(x, 0), (x, 6)] for x in (-RING_HALF_MM[0], 0, RING_HALF_MM[0])]
    paper.figure(mapped(shapely.MultiLineString(ticks), matrix), edge=theme.RED, width=0.5)
    for each in puzzle.stars:
        figure = mapped(shapely.Polygon(star(each.x, each.z, STAR_MM)), matrix)
        paper.figure(figure, theme.GOLD, theme.BRASS)
        if each.by:
            paper.text(tr(each.by.label), Rect.around(figure.centroid.x, figure.bounds[3] + 3, 40, 5), 3, weight="")
    return reduction


def _rules(puzzle: Puzzle, reduction: int) -> Iterator[str]:
    if puzzle.about:
        yield tr(puzzle.about) + "\n"
    given = [f"{tr(kind.label)} × {count}" for kind, count in Counter(puzzle.kinds.values()).items()]
    yield _("Take: {pieces}.", pieces=given)
    yield _("Build inside the ring until, seen from the front, a piece touches every star. Then let go.")
    if any(each.by for each in puzzle.stars):
        yield _("A star with a name waits for that piece.")
    if puzzle.water_mm:
        yield _("Nothing may stand in front of the blue water.")
    if puzzle.feet:
        yield tr(feet_rule(puzzle.feet))
    if puzzle.scenery:
        yield _("Build the brown scenery first, from anything that will not move.")
    if any(puzzle.known.tilt_deg):
        x, y = puzzle.known.tilt_deg
        yield _("Build on a board that is tilted {x:g}° about x and {y:g}° about y.", x=x, y=y)
    if reduction > 1:
        places = [f"[{each.x:g}, {each.z:g}]" for each in puzzle.stars]
        yield _(
            "The picture is at 1:{reduction}. Across and up, the stars are at {places} mm.",
            reduction=reduction,
            places=places,
        )

"""What lies on the table, to print: the rings, the ruler, the tokens and the applause track."""

from __future__ import annotations

from itertools import pairwise

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from tada.models.geometry.outline import star
from tada.sim.circus.game.rules import SPEED_TOKENS
from tada.sim.circus.game.setup import RING_COLOURS, RingColour
from tada.sim.state import arena
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.reports.kit.paper import Paper, square

_SAWDUST = "#f6e6c4"
_WOOD = "#e6bd7f"
_RULER_MM = (20.0, 196.0)  # each of its three faces
_TAB_MM = 8.0
_TOKEN_MM = 34.0
_TRACK = (10, 6)


def print_table(paper: Paper) -> None:
    for ring in RING_COLOURS.values():
        with paper.page(_("Rings")) as room:
            _ring(paper, ring, room)
    with paper.page(_("Rulers and tokens")) as room:
        for top in (2, 86):
            _ruler(paper, room.x, room.y + top)
        note = _("Fold each ruler along the dashes, and glue its tab inside. It stands on the end that is marked 0.")
        paper.text(note, Rect(room.x, room.bottom - 13, _RULER_MM[1], 10), 3.2, theme.SOFT_INK, "", "left")
        _tokens(paper, Rect(room.right - _TOKEN_MM - 4, room.y + 2, _TOKEN_MM, 3 * _TOKEN_MM))
    with paper.page(_("Applause")) as room:
        _track(paper, room)


def _ring(paper: Paper, ring: RingColour, room: Rect) -> None:
    """The border's inner edge is the ellipse that the judge uses."""

    def placed(figure: BaseGeometry) -> BaseGeometry:
        return affinity.translate(affinity.scale(figure, 1, -1, origin=(0, 0)), *room.centre)

    def ellipse(beyond_mm: float) -> shapely.Polygon:
        return shapely.Polygon(arena.ring_edge(beyond_mm))

    width, height = (2 * (half + arena.BORDER_MM + 4) for half in arena.RING_HALF_MM)
    mat = room.inset((room.w - width) / 2, (room.h - height) / 2)
    paper.crop_marks(mat)
    rim = theme.mix(ring.colour, theme.INK, 0.55)
    for beyond_mm, colour in ((arena.BORDER_MM, rim), (8.8, ring.colour), (0.9, rim), (0, _SAWDUST)):
        paper.figure(placed(ellipse(beyond_mm)), colour)
    paper.figure(placed(ellipse(-9.6)), edge="#e6cc9a", width=1.2)
    for radius, colour in ((30, "#ecd4a4"), (15, "#fbf0d8")):
        paper.figure(
            placed(affinity.scale(shapely.Polygon(star(0, 0, radius, 8, 0.5)), 1.35, 1, origin=(0, 0))), colour
        )
    track = placed(ellipse(arena.BORDER_MM / 2)).boundary
    for step in range(32):
        x, y = track.interpolate(step / 32, normalized=True).coords[0]
        if step % 2:
            paper.icon(ring.symbol, square(x, y, 7), theme.CREAM)
        else:
            paper.disc(square(x, y, 2.6), theme.CREAM)
    paper.icon(ring.symbol, Rect(mat.x + 4, mat.bottom - 17, 8, 8), ring.colour)
    paper.text(tr(ring.name), Rect(mat.x + 4.5, mat.bottom - 9, 44, 6), 3.6, rim, align="left")
    size = " × ".join(f"{2 * half:g}" for half in arena.RING_HALF_MM)
    paper.text(f"{size} mm", Rect(mat.right - 48, mat.bottom - 9, 44, 6), 2.8, theme.SOFT_INK, "", "right")


def _ruler(paper: Paper, left: float, top: float) -> None:
    """Three faces that fold into a post. Each number stands in the band that begins at its mark."""
    width, height = _RULER_MM
    paper.crop_marks(Rect(left, top, height, 3 * width + _TAB_MM))
    with paper.turned(left, top):
        paper.plate(Rect(0, -height, 3 * width, height), _WOOD)
        for number, (mark, end) in enumerate(pairwise((*arena.RULER_MARKS_MM, height)), 1):
            colour = theme.RED if number % 2 else theme.CREAM
            paper.plate(Rect(0, -end, 3 * width, end - mark), colour)
            for face in range(3):
                paper.text(
                    str(number), Rect(face * width, -mark - 15, width, 14), 11, theme.ink_on(colour), "ExtraBold"
                )
        for mark in arena.RULER_MARKS_MM:
            paper.figure(shapely.LineString([(0, -mark), (3 * width, -mark)]), edge=theme.INK, width=0.4)
        for face in range(3):
            paper.text("0", Rect(face * width, -8, width, 7), 5)
            paper.icon("star", square((face + 0.5) * width, -21, 11), theme.CREAM)
            fold = shapely.LineString([((face + 1) * width, 0), ((face + 1) * width, -height)])
            paper.figure(fold, edge=theme.INK, width=0.2, dash=1.5)
        tab = [(3 * width, 0), (3 * width + _TAB_MM, -4), (3 * width + _TAB_MM, 4 - height), (3 * width, -height)]
        paper.figure(shapely.LineString(tab), edge=theme.SOFT_INK, width=0.2)


def _tokens(paper: Paper, area: Rect) -> None:
    faces = [(theme.GOLD, "clock", f"+{points}", _("Ta-da!")) for points in SPEED_TOKENS]
    faces.append((theme.RED, "star", "", _("First player")))
    paper.crop_marks(area, 1, len(faces))
    for number, (colour, icon, points, name) in enumerate(faces):
        token = area.band(number * _TOKEN_MM, _TOKEN_MM).inset(2)
        ink = theme.ink_on(colour)
        paper.disc(token, colour, theme.mix(colour, theme.INK, 0.4), 0.8)
        paper.icon(icon, square(token.centre[0], token.y + (6.5 if points else 11), 7 if points else 14), ink)
        paper.text(points, token.band(9.5, 12), 10, ink, "ExtraBold")
        paper.text(name, token.band(20, 6).inset(4, 0), 3.2, ink)


def _track(paper: Paper, room: Rect) -> None:
    across, down = _TRACK
    board = room.band(0, 144).inset(2, 0)
    side = 22.0
    paper.crop_marks(board)
    paper.plate(board.inset(2), theme.PAPER, 5, theme.RED, 1.2)
    for points in range(across * down):
        row, column = divmod(points, across)
        column = across - 1 - column if row % 2 else column
        cell = square(board.centre[0] + (column - 4.5) * (side + 1.6), board.centre[1] + (row - 2.5) * side, side - 1)
        if points % across == across - 1 and row < down - 1:
            paper.plate(Rect(cell.centre[0] - 2, cell.centre[1], 4, side), theme.BRASS)
        elif points < across * down - 1:
            paper.plate(Rect(cell.centre[0] - (side if row % 2 else 0), cell.centre[1] - 2, side, 4), theme.BRASS)
        paper.disc(cell.inset(0.8), theme.WHITE if points % 5 else theme.GOLD, theme.BRASS, 0.6)
        paper.text(str(points), cell, 7.5, weight="ExtraBold")
    markers = Rect(board.x, room.bottom - 17, 17 * len(RING_COLOURS), 17)
    paper.crop_marks(markers, len(RING_COLOURS))
    for number, ring in enumerate(RING_COLOURS.values()):
        marker = Rect(markers.x + 17 * number, markers.y, 17, 17)
        paper.disc(marker.inset(1), ring.colour)
        paper.icon(ring.symbol, marker.inset(3.5), theme.CREAM)
    note = _(
        "Each player moves the marker of their ring along the track. After {last}, go round again.",
        last=across * down - 1,
    )
    paper.text(note, Rect(markers.right + 10, markers.y, 150, 17), 3.2, theme.SOFT_INK, "", "left")

"""Laying the path: take one of ours, or draw one."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from tada.models.base.errors import BadInput
from tada.models.geometry.outline import Point
from tada.sim.leo import Trail, laying
from tada.sim.leo.trail import BED_AT, SHOP_AT
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import icons, theme
from tada.ui.pictures.leo import chart
from tada.ui.pictures.rect import Rect

PENCIL = (icons.line(4, 20, 5, 15, 16, 4, 20, 8, 9, 19, 4, 20), icons.line(13.5, 6.5, 17.5, 10.5))
_SHELF = 5
_STEP = 12.0  # between the points of a line that is being drawn
_MOST_POINTS = 400
_AT_AN_END = 55.0


def draw_chart(ui: Canvas, trail: Trail | None, rect: Rect) -> None:
    ui.picture(("chart", trail), rect, partial(chart.chart, trail))


class Sketch:
    """A line from the bed. Where it meets itself the loop is dropped, so going back rubs it out."""

    def __init__(self) -> None:
        self.points: list[Point] = [BED_AT]

    @property
    def arrived(self) -> bool:
        return math.dist(self.points[-1], SHOP_AT) < _AT_AN_END

    def reach(self, to: Point) -> None:
        to = laying.in_the_clearing(to)
        while (far := math.dist(last := self.points[-1], to)) >= _STEP and len(self.points) < _MOST_POINTS:
            step = (last[0] + (to[0] - last[0]) * _STEP / far, last[1] + (to[1] - last[1]) * _STEP / far)
            met = next((n for n, point in enumerate(self.points[:-1]) if math.dist(point, step) < 0.8 * _STEP), None)
            if met is not None and math.dist(self.points[met], to) < far:
                del self.points[met + 1 :]
            else:
                self.points[len(self.points) if met is None else met + 1 :] = [step]


class PathDialog(Dialog):
    """`chosen` is given the path once it is accepted."""

    def __init__(self, trail: Trail, chosen: Callable[[Trail], object]) -> None:
        self.trail = trail
        self._chosen = chosen
        self._sketch: Sketch | None = None
        self._dragging = False
        self._trouble = ""
        self._shelf = [0]
        self._ready = 0  # how many on the shelf have been laid: one more each frame, so as not to stall
        self._others()

    def _others(self) -> None:
        self._shelf[1:] = [laying.any_path() for _path in range(_SHELF - 1)]
        self._ready = 0

    def _take(self, trail: Trail) -> None:
        self.trail = trail
        self._sketch = None
        self._trouble = ""

    def _start_again(self) -> None:
        self._sketch = Sketch()
        self._trouble = ""

    def _drag(self, board: Rect, x: float, y: float) -> None:
        point = chart.point_at((x - board.x) / board.w, (y - board.y) / board.h)
        if not self._dragging and (self._sketch is None or self._trouble or math.dist(point, BED_AT) < _AT_AN_END):
            self._start_again()
        assert self._sketch is not None
        self._dragging = True
        self._sketch.reach(point)

    def _let_go(self) -> None:
        """A line that stops short of the shop waits to be drawn further."""
        self._dragging = False
        if self._sketch and self._sketch.arrived:
            try:
                self._take(laying.along(self._sketch.points, laying.any_path()))
            except BadInput as error:
                self._trouble = tr(error)

    def _accept(self) -> None:
        if self._sketch is None:
            self.close()
            self._chosen(self.trail)

    def handle(self, event: Event) -> None:
        if event == Event("key", "enter"):
            self._accept()
        elif event == Event("key", "escape") and self._sketch:
            self._take(self.trail)
        else:
            super().handle(event)

    def draw(self, ui: Canvas) -> None:
        if self._dragging and ui.pressed != "path-map":
            self._let_go()
        room = self.frame(ui, _("Lay the path"), 860, 620)
        board = Rect(room.x, room.y - 4, room.w, room.w / chart.ASPECT)
        ui.add(Area("path-map", board, on_drag=partial(self._drag, board)))
        draw_chart(ui, None if self._sketch else self.trail, board)
        if self._sketch:
            self._draw_sketch(ui, board, self._sketch)
        words = _("Take one of these, or draw your own on the map. The tiles are shuffled, so no path is easier.")
        words = self._trouble or (_("Draw a winding line from Leo's bed to the shop.") if self._sketch else words)
        ui.text(words, Rect(room.x, board.bottom + 2, room.w, 28), 15, theme.RED if self._trouble else theme.SOFT_INK)
        self._draw_shelf(ui, Rect(room.x, board.bottom + 34, room.w, 78))
        pen, others, done = Rect(room.x, room.bottom - 46, room.w, 52).columns(3, 10)
        drawing = self._sketch is not None
        paper = theme.PAPER
        widgets.button(ui, "path-draw", pen, _("Draw my own"), self._start_again, icon=PENCIL, colour=paper, on=drawing)
        widgets.button(ui, "path-others", others, _("Other paths"), self._others, icon="turn-right", colour=paper)
        label = _("Use this path")
        widgets.button(ui, "path-done", done, label, self._accept, icon="tick", colour=theme.GREEN, enabled=not drawing)

    def _draw_sketch(self, ui: Canvas, board: Rect, sketch: Sketch) -> None:
        def spot(point: Point, side: float) -> Rect:
            across, down = chart.share_of(*point)
            return Rect.around(board.x + across * board.w, board.y + down * board.h, side, side)

        for point in sketch.points[2:]:
            ui.plate(spot(point, 22), chart.DIRT, 11)
        ui.plate(spot(SHOP_AT, 112), theme.faded(theme.GOLD, 0.4 if sketch.arrived else 0), 56, theme.GOLD, 4)
        ui.plate(spot(sketch.points[-1], 38), theme.GOLD, 19, theme.CREAM)
        ui.icon(PENCIL, spot(sketch.points[-1], 26))

    def _draw_shelf(self, ui: Canvas, row: Rect) -> None:
        self._ready = min(_SHELF, self._ready + 1)
        for index, (number, cell) in enumerate(zip(self._shelf[: self._ready], row.columns(_SHELF, 6), strict=False)):
            trail = laying.numbered(number)
            widgets.tile(ui, f"path-{index}", cell, partial(self._take, trail), _("Path {number}", number=number))
            if trail == self.trail and not self._sketch:
                ui.plate(cell, theme.GOLD, 10, theme.BRASS)
            draw_chart(ui, trail, cell.inset(5))

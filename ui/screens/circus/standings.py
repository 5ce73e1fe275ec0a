"""Who has what: each seat's pieces, the scores by act, and the breakdown of any act that has been scored."""

from __future__ import annotations

import math
from functools import partial

from tada.sim.state.layout import Layout
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.icons import PIPS
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.thumbnail import act_picture, kind_picture
from tada.ui.ring import sheet
from tada.ui.screens.circus.screen import CircusScreen

_ZOOM = 1.35


class Breakdown(Dialog):
    """A finished act, and every point and fault of it."""

    def __init__(self, screen: CircusScreen, seat: int, act: int) -> None:
        self._screen = screen
        self._open(seat, act)

    def _open(self, seat: int, act: int) -> None:
        self._seat = seat
        self._act = act
        self._result = self._screen.view.results[act - 1][seat]
        self._summary = self._screen.notes.summaries[act - 1][seat]
        self._layout = Layout(self._screen.placed(seat, act))

    def draw(self, ui: Canvas) -> None:
        screen = self._screen
        seat = self._seat
        act = self._act
        room = self.frame(ui, _("Applause for {name}", name=screen.short_name(seat)), 820, 560)
        for other, place in enumerate(room._replace(h=40).columns(5, 6)[: len(screen.view.players)]):
            widgets.tile(ui, f"breakdown-seat-{other}", place, partial(self._open, other, act))
            if other == seat:
                ui.plate(place, theme.GOLD, 10)
            screen.draw_name(ui, other, place.inset(7), 15)
        left = Rect(room.x, room.y + 50, 340, room.h - 50)
        ui.plate(left._replace(h=left.h - 50), theme.PAPER, 12)
        place = Rect(left.x + 16, left.y + 16, left.w - 32, left.h - 82)
        ui.picture(("act", screen, seat, act), place, partial(act_picture, self._layout.pieces))
        tabs = Rect(left.x, left.bottom - 42, left.w, 42).columns(3, 6)
        for number, place in enumerate(tabs[: len(screen.view.results)], 1):
            label = _("Act {number}", number=number)
            turn_to = partial(self._open, seat, number)
            name = f"breakdown-act-{number}"
            widgets.button(ui, name, place, label, turn_to, icon=PIPS[number], colour=theme.PAPER, on=number == act)
        right = Rect(left.right + 16, left.y, room.w - left.w - 16, left.h)
        sheet.draw_total(ui, right._replace(h=52), self._result.sheet.total)
        lines = sheet.sheet_lines(self._result.sheet, self._layout)
        lines += [(None, tr(words)) for words in (self._summary.missed, self._summary.remark) if words]
        place = Rect(right.x, right.y + 60, right.w, right.h - 60)
        is_short = sum(sheet.line_height(ui, words, place.w, _ZOOM) for _points, words in lines) <= place.h
        sheet.draw_lines(ui, place, lines, _ZOOM if is_short else 1)


def standings_height(screen: CircusScreen) -> float:
    return 52 + 42 * len(screen.view.players)


def draw_standings(screen: CircusScreen, middle: tuple[float, float]) -> Rect:
    """Each seat's applause by act, best first. A click on one opens its breakdown."""
    ui = screen.app.canvas
    view = screen.view
    rect = Rect.around(*middle, 560, standings_height(screen))
    widgets.panel(ui, rect)
    headings = [*(_("Act {number}", number=act) for act in (1, 2, 3)), _("Total")]
    columns = Rect(rect.x + 250, rect.y + 12, 296, 24).columns(4, 0)
    for heading, column in zip(headings, columns, strict=True):
        ui.text(heading, column, 14, theme.SOFT_INK)
    if view.results:
        ui.text(_("Click a score to see why"), Rect(rect.x + 16, rect.y + 12, 230, 24), 13, theme.SOFT_INK, "left")
    for place, seat in enumerate(sorted(range(len(view.players)), key=lambda seat: -view.scores[seat])):
        row = Rect(rect.x + 10, rect.y + 42 + 42 * place, rect.w - 20, 38)
        ui.plate(row, "#ffe08a" if view.scores[seat] == max(view.scores) else theme.PAPER, 10)
        screen.draw_name(ui, seat, Rect(row.x + 6, row.y + 5, 230, 28), 18)
        for act, (results, column) in enumerate(zip(view.results, columns, strict=False), 1):
            cell = Rect.around(column.centre[0], row.centre[1], 58, 32)
            points = str(results[seat].sheet.total)
            explain = partial(_explain, screen, seat, act)
            widgets.button(ui, f"score-{seat}-{act}", cell, points, explain, size=18)
        ui.text(str(view.scores[seat]), columns[3]._replace(y=row.y, h=row.h), 24, theme.RED, weight="ExtraBold")
    return rect


def _explain(screen: CircusScreen, seat: int, act: int) -> None:
    screen.app.ask(Breakdown(screen, seat, act))


def draw_seats(screen: CircusScreen, room: Rect, chooser: int) -> None:
    """A panel for each seat, with its score and the pieces that it owns."""
    ui = screen.app.canvas
    view = screen.view
    row = Rect.around(*room.centre, min(room.w, 290 * len(view.players)), room.h)
    for seat, rect in enumerate(row.columns(len(view.players), 6)):
        widgets.panel(ui, rect, *((theme.CREAM, theme.GOLD) if seat == chooser else (theme.PAPER, theme.BRASS)))
        if view.results:
            explain = partial(_explain, screen, seat, len(view.results))
            ui.add(Area(f"score-{seat}", rect._replace(h=36), explain, tip=_("Click a score to see why")))
        screen.draw_name(ui, seat, Rect(rect.x + 8, rect.y + 7, rect.w - 48, 24), 15)
        widgets.badge(ui, rect.right - 21, rect.y + 19, str(view.scores[seat]), theme.WINE, 26)
        kinds = list(view.players[seat].kinds(screen.box).values())
        across = max(4, int(rect.w // 46), math.ceil(len(kinds) / 3))
        shelves = Rect(rect.x + 6, rect.y + 36, rect.w - 12, rect.h - 42).rows(3, 2)
        for kind, cell in zip(kinds, (cell for shelf in shelves for cell in shelf.columns(across, 1)), strict=False):
            ui.picture(("kind", kind), cell, partial(kind_picture, kind))

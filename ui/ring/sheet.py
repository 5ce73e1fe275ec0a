"""A score sheet on screen: as a list, and as tokens on the pieces that it is about."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from tada.sim.circus.game.lessons import BUILDING_RULES
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.circus.scoring.lines import score_lines
from tada.sim.circus.scoring.structure import Fault, FaultCode
from tada.sim.state.layout import Layout
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.illustration import target_picture
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.rules import remedy_picture, rule_picture
from tada.ui.ring.view import RingView

if TYPE_CHECKING:
    from tada.ui.app import App

SheetLine = tuple[int | FaultCode | None, str]  # points, a fault, or None for a missed challenge; and its words


def draw_total(ui: Canvas, rect: Rect, total: int, note: str = "") -> None:
    ui.plate(rect, theme.WINE, 10)
    ui.text(
        _("Applause"),
        Rect(rect.x + 12, rect.y + 3, rect.w - 80, rect.h * (0.55 if note else 0.9)),
        17,
        theme.CREAM,
        "left",
    )
    ui.text(note, Rect(rect.x + 12, rect.y + rect.h * 0.54, rect.w - 76, rect.h * 0.4), 12, theme.GOLD, "left")
    ui.text(str(total), Rect(rect.right - 68, rect.y, 60, rect.h), 34, theme.GOLD, "right", weight="ExtraBold")


def sheet_lines(sheet: ScoreSheet, view: RingView | Layout) -> list[SheetLine]:
    lines = score_lines(sheet, {name: piece.kind for name, piece in view.pieces.items()})
    return [(line.fault or line.points, tr(line.sentence)) for line in lines]


def line_height(ui: Canvas, words: str, width: float, zoom: float = 1) -> float:
    return max(24.0 * zoom, min(50.0 * zoom, ui.measure(words, 12.5 * zoom, width - 34 * zoom)[1]) + 5)


def draw_lines(ui: Canvas, rect: Rect, lines: list[SheetLine], zoom: float = 1) -> None:
    """As many as fit, and a count of the rest."""
    y = rect.y
    for index, (points, words) in enumerate(lines):
        height = line_height(ui, words, rect.w, zoom)
        if y + height > rect.bottom - (0.01 if index == len(lines) - 1 else 16) + 0.02:
            ui.text(_("and {count} more", count=len(lines) - index), Rect(rect.x, y, rect.w, 16), 12, theme.SOFT_INK)
            return
        if isinstance(points, int):
            widgets.badge(ui, rect.x + 14 * zoom, y + height / 2, f"+{points}", theme.GREEN, 21 * zoom)
        elif points is None:
            widgets.badge(ui, rect.x + 14 * zoom, y + height / 2, "!", theme.RED, 21 * zoom)
        else:
            ui.picture(("remedy", points), Rect(rect.x - 2, y, 33 * zoom, height), partial(remedy_picture, points))
        ui.text(words, Rect(rect.x + 34 * zoom, y, rect.w - 34 * zoom, height), 12.5 * zoom, theme.INK, "left")
        y += height


def token_spot(app: App, view: RingView, name: str) -> tuple[float, float]:
    """Beside a piece's waist, where a token hides no face."""
    x, y, z = view.centre_of(name)
    return app.on_canvas((x + 10, y - 5, z - 2), view.root)


def draw_tokens(
    app: App, view: RingView, sheet: ScoreSheet, hidden: Collection[str | None] = (), *, is_building: bool = False
) -> None:
    """While building goes on, a piece that only waits for its load has a target on top, and no mark of a fault."""
    faults = {fault.piece: fault.code for fault in sheet.faults}
    for name in view.pieces:
        if name in hidden:
            continue
        if points := sheet.points_of(name):
            widgets.badge(app.canvas, *token_spot(app, view, name), f"+{points}", theme.GREEN, 20)
        elif name in faults and is_building and BUILDING_RULES[faults[name]].can_wait:
            top = app.on_canvas(view.top_of(name), view.root)
            app.canvas.picture("target", Rect.around(*top, 30, 13).shifted(y=-4), target_picture)
        elif name in faults:
            widgets.badge(app.canvas, *token_spot(app, view, name), "!", theme.RED, 20)


def draw_fault_picture(app: App, view: RingView, fault: Fault, *, is_building: bool = False) -> None:
    """To the left of the piece: what is wrong, and how to put it right. If that can wait, only what to do next."""
    ui = app.canvas
    x, y, z = view.centre_of(fault.piece)
    across, down = app.on_canvas((x - view.pieces[fault.piece].kind.shape.size[0] / 2, y, z), view.root)
    can_wait = is_building and BUILDING_RULES[fault.code].can_wait
    paint, width, edge = (remedy_picture, 84, theme.GREEN) if can_wait else (rule_picture, 172, theme.RED)
    card = Rect(max(4, across - width - 10), max(4, down - 104), width, 84)
    ui.plate(card, theme.CREAM, 14, edge, 3)
    ui.plate(Rect.around(card.right + 1, card.bottom + 5, 11, 11), theme.CREAM, 5.5, edge)
    ui.picture((paint, fault.code), card.inset(6), partial(paint, fault.code))


def explain_piece(app: App, view: RingView, sheet: ScoreSheet, name: str) -> None:
    """A bubble beside a piece with what it earns, or why it earns nothing."""
    lines = [f"+{award.points}  {tr(award.reason)}" for award in sheet.awards if name in award.pieces][:4]
    lines = lines or [tr(view.pieces[name].kind.label)]
    lines += [tr(fault.reason) for fault in sheet.faults if fault.piece == name]
    lines += [_("scores nothing, because of a fault beneath it") for fault in sheet.faults if name in fault.spoils][:1]
    x, y, z = view.centre_of(name)
    words = "\n".join(lines)
    across, down = app.on_canvas((x + view.pieces[name].kind.shape.size[0] / 2, y, z), view.root)
    width, height = app.canvas.measure(words, 13, 200)
    widgets.bubble(app.canvas, across + width / 2 + 30, down + height / 2 + 6, words, size=13, width=200)

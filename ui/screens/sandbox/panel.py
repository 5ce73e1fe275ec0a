"""The sandbox's right-hand panel: the score, the cards, the table's tilt, and the prop."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _
from tada.ui.pictures import icons, theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring import sheet
from tada.ui.ring.cards import CardDialog, draw_card
from tada.ui.screens.sandbox.card_chooser import CardChooser
from tada.ui.screens.sandbox.editor import Editor

WIDTH = 224.0
_STEEPEST_DEG = 45.0
_LEVEL_ICON = (icons.line(3, 18, 21, 18), icons.area(9.5, 9, 14.5, 9, 14.5, 14, 9.5, 14))


class Panel:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._pages = widgets.Pages(4)

    def draw(self, ui: Canvas) -> None:
        editor = self._editor
        lines = sheet.sheet_lines(editor.sheet, editor.view)
        body = 306.0 if editor.tab in ("cards", "prop") else 190.0
        if editor.tab == "score":
            body = min(306.0, max(52.0, sum(sheet.line_height(ui, words, WIDTH - 16) for _points, words in lines)))
        rect = Rect(ui.whole.right - WIDTH - 10, 58, WIDTH, 124 + body)
        widgets.panel(ui, rect)
        inner = rect.inset(8)
        sheet.draw_total(ui, Rect(inner.x, inner.y, inner.w, 52), editor.sheet.total, editor.status)
        tabs = {"score": ("star", _("Score")), "cards": ("gallery", _("Cards")), "tilt": ("tilt", _("Tilt"))}
        if editor.prop_tab:
            tabs["prop"] = ("open", _("Prop"))
        for (tab, (icon, label)), place in zip(
            tabs.items(), Rect(inner.x, inner.y + 57, inner.w, 46).columns(len(tabs), 4), strict=True
        ):
            choose = partial(setattr, editor, "tab", tab)
            widgets.button(ui, f"tab-{tab}", place, label, choose, icon=icon, on=tab == editor.tab, colour=theme.PAPER)
        room = Rect(inner.x, inner.y + 109, inner.w, body)
        if editor.tab == "cards":
            self._draw_cards(ui, room)
        elif editor.tab == "tilt":
            self._draw_tilt(ui, room)
        elif editor.tab == "prop" and editor.prop_tab:
            editor.prop_tab.draw(ui, room)
        elif lines:
            sheet.draw_lines(ui, room, lines)
        else:
            ui.text(_("Drag pieces from the tray into the ring, and stack them."), room, 13.5, theme.SOFT_INK)

    def _draw_tilt(self, ui: Canvas, room: Rect) -> None:
        editor = self._editor
        for axis, label in ((1, _("Left and right")), (0, _("Back and front"))):
            row = Rect(room.x, room.y + 2 + 70 * (1 - axis), room.w, 22)
            now = editor.workbench.ring.tilt_deg[axis]
            ui.text(label, row.inset(4, 0), 14, align="left")
            ui.text(f"{now:g}°", row.inset(4, 0), 15, theme.RED, "right")
            less = Rect(row.x, row.y + 26, 30, 32)
            more = Rect(row.right - 30, row.y + 26, 30, 32)
            for icon, place, step in (("minus", less, -0.5), ("plus", more, 0.5)):
                nudge = partial(self._tilt, axis, now + step)
                widgets.button(ui, f"tilt-{axis}-{icon}", place, "", nudge, icon=icon, colour=theme.PAPER)
            track = Rect(less.right + 2, less.y, row.w - 64, 32)
            widgets.slider(ui, f"tilt-{axis}", track, now, (-_STEEPEST_DEG, _STEEPEST_DEG), partial(self._tilt, axis))
        level = Rect(room.x, room.bottom - 42, room.w, 40)
        tilted = any(editor.workbench.ring.tilt_deg)
        widgets.button(
            ui,
            "level",
            level,
            _("Level the table"),
            partial(editor.tilt, (0.0, 0.0)),
            icon=_LEVEL_ICON,
            colour=theme.PAPER,
            enabled=tilted,
        )

    def _tilt(self, axis: int, degrees: float) -> None:
        degrees = min(_STEEPEST_DEG, max(-_STEEPEST_DEG, round(degrees * 2) / 2))
        about_x, about_y = self._editor.workbench.ring.tilt_deg
        self._editor.tilt((about_x, degrees) if axis else (degrees, about_y))

    def _set_act(self, act: int) -> None:
        scene = self._editor.stack.scene
        final = act == 3
        self._editor.stack.edit(
            replace(
                scene,
                act=act,
                challenge=scene.challenge if final else None,
                speed_token=0 if final else scene.speed_token,
            )
        )

    def _draw_cards(self, ui: Canvas, room: Rect) -> None:
        editor = self._editor
        scene = self._editor.stack.scene
        for act, place in enumerate(Rect(room.x, room.y, room.w, 28).columns(3, 4), 1):
            label = _("Act {number}", number=act)
            widgets.button(
                ui,
                f"act-{act}",
                place,
                label,
                partial(self._set_act, act),
                size=13,
                on=act == scene.act,
                colour=theme.PAPER,
            )
        cards = [*scene.demands, *filter(None, [scene.challenge])]
        area = Rect(room.x + 2, room.y + 34, room.w - 4, 232)
        if not cards:
            ui.text(
                _("Choose demand cards or a challenge, and they light up when your act meets them."),
                area.inset(8),
                13.5,
                theme.SOFT_INK,
            )
        for card, cell in zip(
            self._pages.of(cards), [c for row in area.rows(2, 7) for c in row.columns(2, 8)], strict=False
        ):
            explain = partial(editor.app.ask, CardDialog(scene.box, card, partial(editor.show_me, card)))
            draw_card(ui, scene.box, card, cell, met=editor.sheet.times_scored(card), action=explain)
        row = Rect(room.x, room.bottom - 34, room.w, 34)
        paged = len(cards) > self._pages.size
        choose = partial(editor.app.ask, CardChooser(editor.stack, editor.show_me))
        widgets.button(
            ui,
            "choose-cards",
            row._replace(w=96) if paged else row,
            _("Choose cards"),
            choose,
            icon="plus",
            size=14,
            colour=theme.GREEN,
        )
        self._pages.draw(ui, Rect(row.x + 100, row.y, row.w - 100, row.h), "cards")

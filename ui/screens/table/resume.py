"""The list of games that can be continued."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from tada.models.base.errors import BadInput
from tada.sim.games import GAMES
from tada.sim.turns import Autosaver, SavedGame, unfinished_saves
from tada.ui.engine.display import Event
from tada.ui.home.folders import saves_folder
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas, Rect
from tada.ui.interface.dialogs import Dialog, Question
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.screens.table.screens import playing
from tada.ui.stage import Stage

_ROWS = 5
_ROW = 76.0


class ContinueDialog(Dialog):
    """Unfinished games, newest first, and after them the files that cannot be opened. It changes no file."""

    stage: Stage

    def __init__(self) -> None:
        saves, problems = unfinished_saves(saves_folder(), GAMES)
        self._entries: list[SavedGame | BadInput] = [*saves, *problems]
        self._pages = widgets.Pages(_ROWS)

    def handle(self, event: Event) -> None:
        if not self._pages.take(event) and event == Event("key", "enter") and self._entries:
            self._open(self._pages.of(self._entries)[0])
        super().handle(event)

    def _open(self, entry: SavedGame | BadInput) -> None:
        try:
            if isinstance(entry, BadInput):
                raise entry
            self.stage.show(playing(Autosaver.resume(entry.path, GAMES)))
        except BadInput as error:
            words = tr(error) + "\n\n" + _("The file has been left as it is.")
            self.stage.ask(Question(_("This game cannot be opened"), words))

    def draw(self, ui: Canvas) -> None:
        rows = max(1, min(_ROWS, len(self._entries)))
        room = self.frame(
            ui, _("Continue a game"), 720, 82 + rows * (_ROW + 6) + (48 if len(self._entries) > _ROWS else 0)
        )
        if not self._entries:
            ui.text(_("There is no unfinished game. Games save themselves after every move."), room, 17)
        shown, first = self._pages.of(self._entries), self._pages.number * _ROWS
        for number, entry in enumerate(shown):
            self._draw_entry(ui, Rect(room.x, room.y + number * (_ROW + 6), room.w, _ROW), first + number, entry)
        self._pages.draw(ui, Rect.around(room.centre[0], room.bottom - 18, 240, 40))

    def _draw_entry(self, ui: Canvas, rect: Rect, number: int, entry: SavedGame | BadInput) -> None:
        hovered = ui.add(Area(f"save-{number}", rect, partial(self._open, entry)))
        ui.plate(rect, theme.WHITE if hovered else theme.PAPER, 12, theme.BRASS if hovered else None)
        if isinstance(entry, SavedGame):
            icon, colour, when = "play", theme.GREEN, f"{entry.saved_at:%Y-%m-%d %H:%M}"
            lines = [tr(entry.title), tr(entry.standing.summary), ", ".join(seat.name for seat in entry.seats)]
        else:
            icon, colour, when = "warning", theme.RED, ""
            lines = [_("This game cannot be opened"), tr(entry.cause), Path(entry.file or "").name]
        token = Rect(rect.x + 12, rect.y + 14, 48, 48)
        ui.plate(token, colour, 24)
        ui.icon(icon, token.inset(9), theme.CREAM)
        places = Rect(rect.x + 74, rect.y + 5, rect.w - 88, _ROW - 10).rows(3, 0)
        for text, place, size in zip(lines, places, (17, 15, 13), strict=True):
            ink = theme.SOFT_INK if size == 13 else theme.INK
            ui.text(ui.shortened(text, size, place.w), place, size, ink, "left")
        ui.text(when, places[0], 13, theme.SOFT_INK, "right")

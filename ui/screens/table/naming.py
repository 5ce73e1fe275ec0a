"""Choosing a name: one that has played here before, or a new one."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from tada.models.base.documents import MAX_NAME_LENGTH
from tada.ui.engine.display import Event
from tada.ui.home.album import Album, key_of
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect

_COLUMNS = 3
_ROWS = 4
_ROW = 50.0


class NameDialog(Dialog):
    """The name becomes the album's `player`, and is given to `chosen`. Those that are `taken` are not offered."""

    def __init__(self, chosen: Callable[[str], object], taken: Collection[str] = (), usual: str = "") -> None:
        self._chosen = chosen
        self._album = Album()
        self._names = [p.shown for p in self._album.players if key_of(p.name) not in map(key_of, taken)]
        self._field = widgets.Field(usual, MAX_NAME_LENGTH)
        self._pages = widgets.Pages(_COLUMNS * _ROWS)

    def _pick(self, name: str) -> None:
        if name := name.strip():
            self.close()
            self._album.note_names([name])
            self._chosen(name)

    def handle(self, event: Event) -> None:
        if event == Event("key", "enter"):
            self._pick(self._field.text)
        elif not (self._field.take(event) or self._pages.take(event)):
            super().handle(event)

    def draw(self, ui: Canvas) -> None:
        rows = min(_ROWS, -(-len(self._names) // _COLUMNS))
        paged = len(self._names) > self._pages.size
        room = self.frame(ui, _("Who is playing?"), 620, 140 + rows * (_ROW + 8) + 46 * paged)
        grid = Rect(room.x, room.y, room.w, rows * (_ROW + 8) - 8)
        cells = [cell for row in grid.rows(rows) for cell in row.columns(_COLUMNS)]
        for name, cell in zip(self._pages.of(self._names), cells, strict=False):
            label = ui.shortened(name, 17, cell.w - 50)
            pick = partial(self._pick, name)
            widgets.button(ui, f"name-{name}", cell, label, pick, icon="person", colour=theme.PAPER, size=17)
        self._pages.draw(ui, Rect.around(room.centre[0], grid.bottom + 28, 220, 38))
        box = Rect(room.x, room.bottom - 46, room.w - 130, 46)
        typed = self._field.text
        self._field.draw(ui, "new-name", box, True)
        if not typed:
            ui.text(_("Type a new name"), box.inset(18, 3), 16, theme.SOFT_INK, "left")
        ok = Rect(room.right - 120, box.y, 120, 48)
        pick = partial(self._pick, typed)
        widgets.button(ui, "ok", ok, _("OK"), pick, colour=theme.GREEN, enabled=bool(typed.strip()))

"""Choosing a file to open, or a name to save under."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Choice, Dialog, Question
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect

_COLUMNS = 2
_ROWS = 7


class FileDialog(Dialog):
    """With `save_as` it asks for a name, and adds the first suffix. A whole path can be typed, too.

    With `wants_folder` it gives the folder that is shown, and lists the files only so that it can be recognised.
    """

    def __init__(
        self,
        title: str,
        folder: Path,
        suffixes: Collection[str],
        chosen: Callable[[Path], object],
        save_as: str | None = None,
        *,
        wants_folder: bool = False,
    ) -> None:
        self._title = title
        self._suffixes = suffixes
        self._chosen = chosen
        self._wants_folder = wants_folder
        self._saving = save_as is not None
        self._name = widgets.Field(save_as or "", limit=400)
        self._enter(folder)

    def _enter(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._pages = widgets.Pages(_COLUMNS * _ROWS)
        self._why_empty = "" if self._saving else _("There is nothing to open in this folder.")
        try:
            paths = [(not path.is_dir(), path) for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            paths = []
            self._why_empty = _("This folder cannot be read ({reason}).", reason=error.strerror)
        wanted = [(is_file, path) for is_file, path in paths if not is_file or path.suffix.lower() in self._suffixes]
        self._entries = sorted(wanted, key=lambda entry: (entry[0], entry[1].name.casefold()))

    def _pick(self, path: Path) -> None:
        if path.is_dir():
            self._enter(path)
        elif self._saving:
            self._name = widgets.Field(path.stem if path.suffix in self._suffixes else path.name, limit=400)
        else:
            self._finish(path)

    def _confirm(self) -> None:
        name = self._name.text.strip().strip('"')
        if not name:
            if self._wants_folder:
                self._finish(self._folder)
            return
        try:
            path = self._folder / Path(name).expanduser()
            if path.is_dir():
                self._name = widgets.Field(limit=400)
                self._enter(path.resolve())
                return
            if self._wants_folder and not path.is_file():
                self.app.notify(_("There is no such folder."), warning=True)
                return
            if path.suffix.lower() not in self._suffixes and (self._saving or not path.exists()):
                path = path.with_name(path.name + next(iter(self._suffixes)))
            taken = self._saving and path.exists()
        except (OSError, RuntimeError):
            self.app.notify(_("That name cannot be used."), warning=True)
            return
        if taken:
            choices = [Choice("replace", _("Replace"), partial(self._finish, path)), Choice("cancel", _("Cancel"))]
            self.app.ask(
                Question(_("Replace the file?"), _("There is already a file named {name}.", name=path.name), choices)
            )
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self.close()
        self._chosen(path.parent if self._wants_folder and path.is_file() else path)

    def handle(self, event: Event) -> None:
        if event == Event("key", "enter"):
            self._confirm()
        elif not (self._name.take(event) or self._pages.take(event)):
            super().handle(event)

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, self._title, 760, 540)
        up = partial(self._enter, self._folder.parent)
        widgets.button(ui, "up", Rect(room.x, room.y, 44, 38), "", up, icon="up", tip=_("The folder above"))
        home = partial(self._enter, Path.home())
        widgets.button(
            ui, "home-folder", Rect(room.x + 48, room.y, 44, 38), "", home, icon="home", tip=_("Your home folder")
        )
        ui.text(
            ui.shortened(str(self._folder), 14, room.w - 104, keep_end=True),
            Rect(room.x + 104, room.y, room.w - 104, 36),
            14,
            theme.SOFT_INK,
            "left",
        )
        area = Rect(room.x, room.y + 46, room.w, 294)
        if not self._entries:
            ui.text(self._why_empty, area, 16, theme.SOFT_INK)
        cells = [cell for column in area.columns(_COLUMNS) for cell in column.rows(_ROWS, 4)]
        for (is_file, path), cell in zip(self._pages.of(self._entries), cells, strict=False):
            hovered = widgets.tile(ui, f"file-{path.name}", cell, partial(self._pick, path))
            ui.icon(
                "star" if is_file else "open",
                Rect(cell.x + 8, cell.y, 22, cell.h),
                theme.RED if hovered else theme.BRASS,
            )
            ui.text(
                ui.shortened(path.name, 15, cell.w - 48),
                Rect(cell.x + 38, cell.y, cell.w - 44, cell.h),
                15,
                align="left",
            )
        self._pages.draw(ui, Rect.around(room.centre[0], area.bottom + 26, 220, 36))
        self._name.draw(ui, "file-name", Rect(room.x, room.bottom - 46, room.w - 160, 44), True)
        label = _("Save") if self._saving else _("Open")
        ready = self._wants_folder or bool(self._name.text.strip())
        place = Rect(room.right - 150, room.bottom - 46, 150, 46)
        widgets.button(ui, "confirm", place, label, self._confirm, colour=theme.GREEN, enabled=ready)

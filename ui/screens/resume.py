"""The saved games: those that can be continued, and those that can be watched again."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from tada.models.base.errors import BadInput
from tada.models.base.files import stamp
from tada.sim.games import GAMES
from tada.sim.turns import Autosaver, SavedGame, load_match
from tada.sim.turns.saved_games import list_saves, saved_game
from tada.ui.app import App
from tada.ui.engine.display import Event
from tada.ui.home.folders import saves_folder
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas
from tada.ui.interface.deleting import bin_button, delete_file
from tada.ui.interface.dialogs import Choice, Dialog, Question
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.games import GAME_UIS
from tada.ui.screens.table.screens import playing, watching
from tada.ui.server.keys import keys_file

_ROWS = 5
_ROW = 84.0
_ICONS = {"unfinished": "play", "finished": "eye"}


class ContinueDialog(Dialog):
    """Newest first, and after the unfinished games the files that cannot be opened. Only the bin changes a file."""

    app: App

    def __init__(self) -> None:
        saves = list_saves(saves_folder())
        unfinished = sorted((save for save in saves if not save.over), key=lambda save: save.game is None)
        self._shelves = {
            "unfinished": [save.path for save in unfinished],
            "finished": [save.path for save in saves if save.over],
        }
        self._known: dict[Path, SavedGame | BadInput] = {}
        self._turn_to("finished" if saves and not unfinished else "unfinished")

    def _turn_to(self, shelf: str) -> None:
        self._shelf = shelf
        self._paths = self._shelves[shelf]
        self._pages = widgets.Pages(_ROWS)

    def _entry(self, path: Path) -> SavedGame | BadInput:
        """A game is read only when it is shown."""
        if path not in self._known:
            try:
                self._known[path] = saved_game(path, load_match(path, GAMES))
            except BadInput as error:
                self._known[path] = error
        return self._known[path]

    def handle(self, event: Event) -> None:
        if not self._pages.take(event) and event == Event("key", "enter") and self._paths:
            self._choose(self._pages.of(self._paths)[0])
        super().handle(event)

    def _choose(self, path: Path) -> None:
        entry = self._entry(path)
        if isinstance(entry, BadInput) or entry.over or not keys_file(path).exists():
            self._open(path)
            return
        choices = [
            Choice("here", _("At this screen"), partial(self._open, path), icon="play"),
            Choice("together", _("Play together"), partial(self._host, path), theme.GREEN, "person"),
        ]
        self.app.ask(
            Question(_("Continue a game"), _("This game was played on several devices. How will it go on?"), choices)
        )

    def _host(self, path: Path) -> None:
        from tada.ui.screens.together.opening import OpeningScreen

        self.app.show(partial(OpeningScreen, save=path))

    def _open(self, path: Path) -> None:
        try:
            if isinstance(entry := self._entry(path), BadInput):
                raise entry
            self.app.show(watching(load_match(path, GAMES)) if entry.over else playing(Autosaver.resume(path, GAMES)))
        except BadInput as error:
            words = tr(error) + "\n\n" + _("The file has been left as it is.")
            self.app.ask(Question(_("This game cannot be opened"), words))

    def _deleted(self, path: Path) -> None:
        self._paths.remove(path)
        delete_file(self.app, keys_file(path), lambda: None)

    def draw(self, ui: Canvas) -> None:
        rows = max(1, min(_ROWS, max(map(len, self._shelves.values()))))
        room = self.frame(ui, _("Continue a game"), 800, 130 + rows * (_ROW + 6))
        if not self._paths:
            none = _("There is no unfinished game. Games save themselves after every move.")
            words = none if self._shelf == "unfinished" else _("A game that is finished can be watched again here.")
            ui.text(words, room._replace(h=room.h - 46), 17)
        shown = self._pages.of(self._paths)
        first = self._pages.number * _ROWS
        for number, path in enumerate(shown):
            self._draw_entry(ui, Rect(room.x, room.y + number * (_ROW + 6), room.w, _ROW), first + number, path)
        labels = {"unfinished": _("Unfinished"), "finished": _("Finished")}
        tabs = Rect(room.x, room.bottom - 38, 360, 42).columns(2)
        for (shelf, label), place in zip(labels.items(), tabs, strict=True):
            turn = partial(self._turn_to, shelf)
            on = shelf == self._shelf
            widgets.button(ui, shelf, place, label, turn, icon=_ICONS[shelf], colour=theme.PAPER, on=on)
        self._pages.draw(ui, Rect(room.right - 220, room.bottom - 38, 220, 42))

    def _draw_entry(self, ui: Canvas, rect: Rect, number: int, path: Path) -> None:
        entry = self._entry(path)
        hovered = ui.add(Area(f"save-{number}", rect, partial(self._choose, path)))
        ui.plate(rect, theme.WHITE if hovered else theme.PAPER, 12, theme.BRASS if hovered else None)
        picture = Rect(rect.x + 6, rect.y + 6, 162, _ROW - 12)
        if isinstance(entry, SavedGame):
            title = tr(entry.title)
            names = ", ".join(seat.name for seat in entry.seats)
            lines = [names, tr(entry.standing.summary), f"{title} · {entry.saved_at:%Y-%m-%d %H:%M}"]
            ui.picture((path, stamp(path)), picture, partial(GAME_UIS[entry.game].save_thumbnail, entry))
            token = Rect.around(picture.right - 12, picture.bottom - 14, 34, 34)
            ui.plate(token, theme.GREEN, 17, theme.CREAM)
            ui.icon(_ICONS[self._shelf], token.inset(6), theme.CREAM)
        else:
            lines = [_("This game cannot be opened"), tr(entry.cause), path.name]
            token = Rect.around(*picture.centre, 48, 48)
            ui.plate(token, theme.RED, 24)
            ui.icon("warning", token.inset(9), theme.CREAM)
        places = Rect(picture.right + 12, rect.y + 6, rect.w - picture.w - 76, _ROW - 12).rows(3, 0)
        for row, (place, size) in enumerate(zip(places, (18, 15, 13), strict=True)):
            lines[row] = ui.shortened(lines[row], size, place.w)
            ui.text(lines[row], place, size, theme.SOFT_INK if size == 13 else theme.INK, "left")
        delete = partial(delete_file, self.app, path, partial(self._deleted, path))
        place = Rect.around(rect.right - 30, rect.centre[1], 40, 40)
        bin_button(ui, self.app, f"delete-{number}", place, f"{lines[0]}\n{lines[2]}", delete)

"""The album, with a page for everyone and a page for each player."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import platformdirs
from PIL import Image

from tada.models.base.errors import BadInput
from tada.models.base.outputs import write_output
from tada.ui import locale
from tada.ui.engine.display import Event
from tada.ui.home.album import Album
from tada.ui.home.album_file import PlayerRecord, key_of
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas, Handler
from tada.ui.interface.deleting import bin_button
from tada.ui.interface.dialogs import Dialog, DialogHost, Question
from tada.ui.interface.file_dialog import FileDialog
from tada.ui.locale import _, tr
from tada.ui.pictures import album as painting
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.album import contents
from tada.ui.screens.table.faces import draw_face

_NAMES_ON_A_PAGE = 9
_EXPORT_SCALE = 2  # pixels to a unit of the canvas, in a saved picture


def _export_button(ui: Canvas, app: DialogHost, rect: Rect, name: str, paint: Callable[[], Image.Image]) -> None:
    def write(path: Path) -> None:
        data = io.BytesIO()
        paint().convert("RGB").save(data, "PNG")
        try:
            write_output(path, data.getvalue(), force=True)  # the dialog has asked
        except BadInput as error:
            app.ask(Question(_("The picture was not saved"), tr(error)))
        else:
            app.notify(_("Saved as {name}", name=str(path)))

    def ask() -> None:
        pictures = platformdirs.user_pictures_path()
        stem = re.sub(r"[^\w-]+", " ", f"Tada {name}")[:60].strip()
        app.ask(
            FileDialog(_("Save as a picture"), pictures if pictures.is_dir() else Path.home(), [".png"], write, stem)
        )

    widgets.button(ui, "export", rect, _("Save as a picture"), ask, icon="save", colour=theme.GREEN)


class PhotoDialog(Dialog):
    def __init__(self, shown: painting.Print, key: str, delete: Handler) -> None:
        self._shown = shown
        self._key = key
        self._delete = delete

    def _deleted(self) -> None:
        self.close()
        self._delete()

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("Album"), painting.PRINT[0] + 44, 620)
        shown = self._shown
        place = Rect(room.x, room.y, *painting.PRINT)
        ui.picture(("print", self._key, shown.note), place, lambda width, _height: painting.framed(shown, width))
        row = Rect(room.x, room.bottom - 44, room.w - 58, 48)
        paint = partial(painting.framed, shown, _EXPORT_SCALE * painting.PRINT[0])
        _export_button(ui, self.app, row, f"{shown.title} {self._key[:15]}", paint)
        bin_button(
            ui, self.app, "bin", Rect(room.right - 48, row.y, 48, 48), f"{shown.title}\n{shown.note}", self._deleted
        )


class AlbumDialog(Dialog):
    def __init__(self) -> None:
        self._album = Album()
        self._names = widgets.Pages(_NAMES_ON_A_PAGE)
        self._turn_to(None)

    def _turn_to(self, name: str | None) -> None:
        """To a player's page, or to everyone's."""
        self._album.refresh()
        self._player: PlayerRecord | None = None if name is None else self._album.values.players.get(key_of(name))
        self._pages = widgets.Pages(painting.COLUMNS * painting.ROWS)
        self._list_contents()

    def _list_contents(self) -> None:
        player = self._player
        self._players = self._album.players
        self._photos = list(self._album.photos(player.name if player else None))
        self._records = contents.records([player] if player else self._players, naming=player is None)

    def _change(self, change: Callable[[], bool]) -> None:
        if not change():
            self.app.notify(tr(self._album.trouble), warning=True)
            self._album = Album()
        self._player = self._player and self._album.values.players.get(key_of(self._player.name))
        self._list_contents()

    def _look_at(self, key: str) -> None:
        delete = partial(self._change, partial(self._album.remove_photo, key))
        self.app.ask(PhotoDialog(contents.print_of(self._album, key), key, delete))

    def _paint(self, keys: Sequence[str], width: int) -> Image.Image:
        title = self._player.shown if self._player else _("Our records")
        face = self._album.face(self._player.name) if self._player else None
        hint = _("Best acts, Leo's haircuts and saved stacks are photographed for the album.")
        prints = [contents.print_of(self._album, key) for key in keys]
        return painting.page(title, face, self._records, prints, hint, width)

    def handle(self, event: Event) -> None:
        if not self._pages.take(event):
            super().handle(event)

    def draw(self, ui: Canvas) -> None:
        widgets.veil(ui)
        book = Rect.around(*ui.whole.centre, 1000, 620)
        widgets.panel(ui, book, theme.WINE, theme.GOLD, 18)
        ui.text(_("Album"), Rect(book.x + 14, book.y + 12, 200, 52), 34, theme.GOLD, weight="ExtraBold")
        self._draw_names(ui, Rect(book.x + 14, book.y + 72, 200, 42))
        page = Rect(book.x + 226, book.y + 16, *painting.PAGE)
        keys = self._pages.of(self._photos)
        player = self._player
        look = ("album", player and player.name, *self._album.faces.items(), *self._records, *keys, locale.language())
        ui.picture(look, page, lambda width, _height: self._paint(keys, width))
        for index, key in enumerate(keys):
            place = Rect(*painting.photo_box(index)).shifted(page.x, page.y)
            if ui.add(Area(f"photo-{index}", place, partial(self._look_at, key))):
                ui.plate(place.inset(-2), theme.faded(theme.GOLD, 0), 6, theme.GOLD, 4)
        row = Rect(page.x, page.bottom + 16, 240, 48)
        paint = partial(self._paint, keys, _EXPORT_SCALE * painting.PAGE[0])
        _export_button(ui, self.app, row, player.shown if player else _("Album"), paint)
        if player:
            words = _("{name}, with all their stars, records and photographs", name=player.shown)
            delete = partial(self._change, partial(self._album.remove_player, player.name))
            bin_button(ui, self.app, "bin", Rect(row.right + 8, row.y, 48, 48), words, delete)
        self._draw_pages(ui, self._pages, Rect(row.right + 96, row.y, 220, 48), "page")
        widgets.button(ui, "close", Rect(page.right - 150, row.y, 150, 48), _("Close"), self.close, icon="cross")
        if self._album.problem:
            widgets.bubble(ui, *page.centre, tr(self._album.problem), theme.RED, 16, 640)

    def _draw_names(self, ui: Canvas, line: Rect) -> None:
        everyone = partial(self._turn_to, None)
        widgets.button(ui, "everyone", line, _("Everyone"), everyone, icon="star", on=self._player is None)
        for number, player in enumerate(self._names.of(self._players), 1):
            label = ui.shortened(player.shown, 16, line.w - 62)
            turn = partial(self._turn_to, player.name)
            on = self._player is not None and self._player.name == player.name
            place = line.shifted(y=number * 48)
            widgets.button(ui, f"player-{player.name}", place, "", turn, colour=theme.PAPER, on=on)
            draw_face(ui, Rect(place.x + 6, place.y + 2, 34, 34), self._album.face(player.name))
            ui.text(label, Rect(place.x + 48, place.y, place.w - 54, place.h - 4), 16, align="left")
        self._draw_pages(ui, self._names, Rect(line.x, line.y + 484, line.w, 48), "names")

    def _draw_pages(self, ui: Canvas, pages: widgets.Pages, rect: Rect, name: str) -> None:
        if len(self._photos if pages is self._pages else self._players) > pages.size:
            ui.plate(rect, theme.CREAM, 12)
            pages.draw(ui, rect.inset(3), name)

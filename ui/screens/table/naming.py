"""Choosing a player by face: one who has played here before, or a new one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from tada.models.base.documents import MAX_NAME_LENGTH
from tada.sim.turns import Seat
from tada.sim.turns.game import FACE_COUNT
from tada.ui.engine.display import Event
from tada.ui.home.album import Album, free_face
from tada.ui.home.album_file import key_of
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.table.faces import draw_face
from tada.ui.screens.table.names import unused_name

_COLUMNS = 5
_CARD_HEIGHT = 150.0
_NEW_PLAYER_HEIGHT = 152.0


class PlayerDialog(Dialog):
    """`chosen` is given a seat with the player's name and face. Those who are `seated` already are not offered.

    A new player needs only a click on a face. Typing a name is optional.
    """

    def __init__(self, chosen: Callable[[Seat], object], seated: Sequence[Seat] = ()) -> None:
        self._chosen = chosen
        album = Album()
        self._faces = album.faces
        taken = {key_of(seat.name) for seat in seated}
        known = [Seat(player.shown, face=album.face(player.name)) for player in album.players]
        self._known = [seat for seat in known if key_of(seat.name) not in taken]
        self._new_name = unused_name([seat.name for seat in (*known, *seated)])
        at_table = {seat.face for seat in seated if not seat.bot}
        available = [face for face in range(FACE_COUNT) if face not in at_table]
        self._new_faces = [face for face in available if face not in self._faces.values()] or available
        self._field = widgets.Field("", MAX_NAME_LENGTH)
        self._pages = widgets.Pages(_COLUMNS)

    def _pick(self, seat: Seat) -> None:
        self.close()
        self._chosen(seat)

    def _pick_face(self, face: int) -> None:
        self._pick(Seat(self._field.text.strip() or self._new_name, face=face))

    def _pick_typed_name(self) -> None:
        if name := self._field.text.strip():
            self._pick_face(self._faces.get(key_of(name), free_face(self._faces.values(), self._new_faces)))

    def handle(self, event: Event) -> None:
        if event == Event("key", "enter"):
            self._pick_typed_name()
        elif not (self._field.take(event) or self._pages.take(event)):
            super().handle(event)

    def draw(self, ui: Canvas) -> None:
        known_height = _CARD_HEIGHT + 12 if self._known else 0
        paging_height = 44 if len(self._known) > _COLUMNS else 0
        room = self.frame(ui, _("Who is playing?"), 720, 88 + known_height + paging_height + _NEW_PLAYER_HEIGHT)
        shown = self._pages.of(self._known)
        pitch = (room.w + 8) / _COLUMNS
        row = Rect.around(room.centre[0], room.y + _CARD_HEIGHT / 2, pitch * len(shown) - 8, _CARD_HEIGHT)
        for seat, card in zip(shown, row.columns(len(shown)), strict=True):
            self._draw_known(ui, card, seat)
        self._pages.draw(ui, Rect.around(room.centre[0], row.bottom + 28, 220, 38))
        self._draw_new_player(ui, room.band(-_NEW_PLAYER_HEIGHT, _NEW_PLAYER_HEIGHT))

    def _draw_known(self, ui: Canvas, card: Rect, seat: Seat) -> None:
        widgets.tile(ui, f"name-{seat.name}", card, partial(self._pick, seat))
        draw_face(ui, Rect.around(card.centre[0], card.y + 60, 104, 104), seat.face or 0)
        ui.text(ui.shortened(seat.name, 16, card.w - 12), card.band(-34, 28), 18, weight="ExtraBold")

    def _draw_new_player(self, ui: Canvas, rect: Rect) -> None:
        ui.plate(rect, theme.WHITE, 12, theme.PAPER)
        room = rect.inset(10)
        plus = Rect(room.x, room.y + 16, 40, 40)
        ui.plate(plus, theme.GREEN, 20)
        ui.icon("plus", plus.inset(6), theme.CREAM)
        places = Rect(plus.right + 10, room.y, room.w - 50, 72).columns(FACE_COUNT, 5)
        for face, place in zip(self._new_faces, places, strict=False):
            widgets.tile(ui, f"face-{face}", place, partial(self._pick_face, face), _("A new player"))
            draw_face(ui, place.inset(5), face)
        box = Rect(room.x, room.bottom - 48, room.w - 130, 46)
        self._field.draw(ui, "new-name", box, True)
        if not self._field.text:
            ui.text(
                _("New here? Type a name if you like, and pick a face."), box.inset(18, 3), 16, theme.SOFT_INK, "left"
            )
        ok = Rect(room.right - 120, box.y, 120, 48)
        is_named = bool(self._field.text.strip())
        widgets.button(ui, "ok", ok, _("OK"), self._pick_typed_name, icon="tick", colour=theme.GREEN, enabled=is_named)

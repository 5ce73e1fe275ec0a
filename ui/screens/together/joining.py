"""Taking a seat in a game that another computer hosts."""

from __future__ import annotations

from functools import partial
from typing import Any

from tada.models.base.documents import MAX_NAME_LENGTH
from tada.models.base.errors import BadInput
from tada.sim.room.client import Client
from tada.ui.app import App
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.table.screens import following
from tada.ui.screens.together.backdrop import Backdrop
from tada.ui.server import clients


class Joining(Backdrop):
    def __init__(self, app: App, address: str = "", code: str | None = None, name: str | None = None) -> None:
        """With all three given, it joins at once."""
        super().__init__(app)
        last = clients.remembered_joins().values
        self._fields = {
            "address": widgets.Field(address or last.address, 200),
            "code": widgets.Field(code or "", 12),
            "name": widgets.Field(name or last.name, MAX_NAME_LENGTH),
        }
        self._typing = next((key for key, field in self._fields.items() if not field.text), "name")
        self._client: Client[Any] | None = None
        self._problem = ""
        if address and code and name:
            self._join()

    def _focus(self, key: str) -> None:
        self._typing = key
        self._fields[key].selected = True

    def _join(self) -> None:
        if self._client is None:
            address, code, name = (field.text.strip() for field in self._fields.values())
            try:
                self._client = clients.join(address, code or None, name)
                self._problem = ""
            except BadInput as error:
                self._problem = tr(error)

    def handle(self, event: Event) -> bool:
        keys = list(self._fields)
        if event == Event("key", "tab"):
            self._focus(keys[(keys.index(self._typing) + 1) % len(keys)])
        elif event == Event("key", "enter"):
            self._join()
        elif event == Event("key", "escape"):
            self.app.go_home()
        else:
            return self._fields[self._typing].take(event)
        return True

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if client := self._client:
            errors = client.take_errors()
            if errors:
                self._problem = tr(errors[0].text)
                self.close()
            elif client.is_ready:
                self._client = None
                self.app.show(following(client))

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client = None

    def draw(self, ui: Canvas) -> None:
        self.draw_title(ui, _("Join a game"))
        card = Rect.around(ui.whole.w / 2, ui.whole.h / 2 + 20, 520, 410)
        widgets.panel(ui, card, radius=20)
        room = card.inset(28, 18)
        ui.text(_("The host's screen shows the address and the code."), room._replace(h=34), 16, theme.SOFT_INK)
        labels = (_("Address"), _("Code"), _("Your name"))
        for number, ((key, field), label) in enumerate(zip(self._fields.items(), labels, strict=True)):
            row = Rect(room.x, room.y + 46 + 62 * number, room.w, 50)
            ui.text(label, row._replace(w=120), 19, align="left", weight="ExtraBold")
            box = Rect(row.x + 126, row.y, row.w - 126, row.h)
            field.draw(ui, key, box, key == self._typing, partial(self._focus, key))
        problem = ui.shortened(self._problem, 14, 3 * room.w)
        ui.text(problem, Rect(room.x, room.y + 226, room.w, 78), 16, theme.RED)
        idle = self._client is None
        place = Rect.around(room.centre[0], room.bottom - 34, 280, 62)
        label = _("Join") if idle else _("Knocking…")
        widgets.button(ui, "join", place, label, self._join, icon="play", colour=theme.GREEN, size=22, enabled=idle)

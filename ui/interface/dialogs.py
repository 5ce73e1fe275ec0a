"""Cards that stand in front of a screen until they are answered."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.theme import Colour


class DialogHost(Protocol):
    """What a dialog stands on."""

    dialogs: list[Dialog]

    def ask(self, dialog: Dialog) -> None: ...

    def notify(self, words: str, *, warning: bool = False) -> None: ...


class Dialog:
    """Show one with `app.ask`. It takes every event, and Escape closes it."""

    app: DialogHost

    def draw(self, ui: Canvas) -> None:
        raise NotImplementedError

    def handle(self, event: Event) -> None:
        if event == Event("key", "escape"):
            self.close()

    def close(self) -> None:
        if self in self.app.dialogs:
            self.app.dialogs.remove(self)

    def frame(self, ui: Canvas, title: str, width: float, height: float) -> Rect:
        """Draw the veil, the card, its title and its close button. Returns the room that is left."""
        widgets.veil(ui)
        card = Rect.around(*ui.whole.centre, width, height)
        widgets.panel(ui, card, radius=18)
        ribbon = Rect(card.x + 10, card.y + 10, card.w - 20, 44)
        ui.plate(ribbon, theme.WINE, 11)
        ui.text(title, ribbon.inset(48, 2), 21, theme.CREAM, weight="ExtraBold")
        widgets.button(ui, "close", Rect(ribbon.right - 39, ribbon.y + 5, 34, 34), "", self.close, icon="cross")
        return Rect(card.x + 22, card.y + 68, card.w - 44, card.h - 88)


class Choice(NamedTuple):
    name: str
    label: str
    action: Handler | None = None
    colour: Colour = theme.PAPER
    icon: str | None = None

    def draw(self, ui: Canvas, rect: Rect, action: Handler, size: float = 16) -> None:
        widgets.button(ui, self.name, rect, self.label, action, icon=self.icon, colour=self.colour, size=size)


class Question(Dialog):
    """Some words, perhaps beneath a picture, and a row of answers. Enter gives the last one."""

    def __init__(
        self,
        title: str,
        words: str,
        choices: Sequence[Choice] = (),
        draw_picture: Callable[[Canvas, Rect], None] | None = None,
    ) -> None:
        self._draw_picture = draw_picture
        self.title = title
        self.words = words
        self.choices = choices or [Choice("ok", _("OK"), None, theme.GREEN, "tick")]

    def _answer(self, choice: Choice) -> None:
        self.close()
        if choice.action:
            choice.action()

    def handle(self, event: Event) -> None:
        if event == Event("key", "enter"):
            self._answer(self.choices[-1])
        super().handle(event)

    def draw(self, ui: Canvas) -> None:
        height = min(380, max(44, ui.measure(self.words, 17, 516)[1] + 6))
        picture_height = 110 if self._draw_picture else 0
        room = self.frame(ui, self.title, 560, picture_height + height + 152)
        if self._draw_picture:
            self._draw_picture(ui, room._replace(h=picture_height))
        ui.text(self.words, Rect(room.x, room.y + picture_height, room.w, height), 17)
        row = Rect.around(room.centre[0], room.bottom - 24, min(room.w, 210 * len(self.choices)), 48)
        for choice, rect in zip(self.choices, row.columns(len(self.choices), 10), strict=True):
            choice.draw(ui, rect, partial(self._answer, choice))

"""A game that has stopped: for a pause, for a player whose turn it is and who is away, or because this device is."""

from __future__ import annotations

from functools import partial
from typing import Any

from tada.sim.room import requests as r
from tada.sim.room.client import Client
from tada.sim.room.reports import Halt
from tada.ui.app import App
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.interface.dialogs import Choice, Dialog
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.table.faces import draw_face
from tada.ui.screens.table.players import draw_choices, draw_seat_row, seat_choices


class PauseDialog(Dialog):
    """It hides the game, so that a pause is no time to study."""

    def __init__(self, controls: Handler, leave: Handler) -> None:
        self._controls = controls
        self._leave = leave

    def handle(self, event: Event) -> None:
        if event.kind == "key" and event.name in ("p", "space", "enter"):
            self.close()
        super().handle(event)

    def draw(self, ui: Canvas) -> None:
        ui.fill(ui.whole, theme.WINE)
        go_on, controls, menu = self.frame(ui, _("Paused"), 380, 280).rows(3, 10)
        widgets.button(ui, "go-on", go_on, _("Go on"), self.close, icon="play", colour=theme.GREEN, size=20)
        widgets.button(ui, "controls", controls, _("How to stack"), self._controls, icon="help", colour=theme.PAPER)
        widgets.button(ui, "menu", menu, _("Save and leave"), self._leave, icon="home", colour=theme.PAPER)


def draw_halt(ui: Canvas, app: App, client: Client[Any]) -> None:
    halt = client.status.halt
    menu = Choice("menu", _("Back to the menu"), app.go_home, icon="home")
    if not client.link.connected:
        words = _("Your seat is kept. This goes on by itself as soon as the host can be reached.")
        _draw_icon(ui, _draw_card(ui, _("Looking for the game…"), words, [menu]), "warning")
    elif halt and halt.paused_by:
        _draw_pause(ui, client, halt, menu)
    elif halt and halt.missing:
        _draw_missing(ui, client, halt, menu)
    elif halt:
        widgets.veil(ui, alpha=0.35)
        place = Rect.around(*ui.whole.centre, 300, 220)
        ui.text(str(halt.count), place, 170, theme.GOLD, weight="ExtraBold", edge=theme.WINE)


def _names(ui: Canvas, client: Client[Any], seats: tuple[int | None, ...]) -> str:
    width = 170 if len(seats) < 4 else 110
    infos = client.status.seats
    return ", ".join(_("The host") if seat is None else ui.shortened(infos[seat].name, 22, width) for seat in seats)


def _draw_pause(ui: Canvas, client: Client[Any], halt: Halt, menu: Choice) -> None:
    words = _("{name} has paused the game.", name=_names(ui, client, halt.paused_by))
    go_on = Choice("go-on", _("Go on"), partial(client.send, r.GoOn()), theme.GREEN, "play")
    _draw_icon(ui, _draw_card(ui, _("Paused"), words, [menu, go_on] if halt.may_decide else [menu]), "pause")


def _draw_missing(ui: Canvas, client: Client[Any], halt: Halt, menu: Choice) -> None:
    """With a row for each missing player, and what this device may do about them."""
    status = client.status
    title = _("Waiting for {name}", name=_names(ui, client, halt.missing))
    words = _("Nothing is lost. The game goes on by itself when they are back.")
    if status.asking in halt.missing:
        words = _("You have asked for this seat. The host has to allow it.")
    card = _draw_card(ui, title, words, [menu], 60 * len(halt.missing))
    faces = Rect.around(card.centre[0], card.y + 52, 74 * len(halt.missing) - 6, 68).columns(len(halt.missing), 6)
    for number, (seat, face) in enumerate(zip(halt.missing, faces, strict=True)):
        info = status.seats[seat]
        draw_face(ui, face, info.face, info.colour)
        row = Rect(card.x + 30, card.y + 200 + 60 * number, card.w - 60, 54)
        draw_seat_row(ui, row, info, 175)
        choices = seat_choices(client, seat)
        width = 155 * len(choices) - 6
        draw_choices(ui, Rect(row.right - 8 - width, row.y + 7, width, 42), choices)


def _draw_card(ui: Canvas, title: str, words: str, choices: list[Choice], more_height: float = 0) -> Rect:
    widgets.veil(ui, alpha=0.8)
    card = Rect.around(*ui.whole.centre, 620, 280 + more_height)
    widgets.panel(ui, card, radius=20)
    ui.text(title, Rect(card.x + 20, card.y + 90, card.w - 40, 58), 26, theme.RED, weight="ExtraBold")
    ui.text(words, Rect(card.x + 20, card.y + 146, card.w - 40, 48), 17)
    draw_choices(ui, Rect.around(card.centre[0], card.bottom - 44, 220 * len(choices), 52), choices, 17)
    return card


def _draw_icon(ui: Canvas, card: Rect, icon: str) -> None:
    token = Rect.around(card.centre[0], card.y + 52, 68, 68)
    ui.plate(token, theme.WINE, 34)
    ui.icon(icon, token.inset(14), theme.GOLD)

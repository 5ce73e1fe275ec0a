"""A game that has stopped: for a pause, for a player who has dropped, or because this device has."""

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
    if not client.link.connected:
        words = _("Your seat is kept. This goes on by itself as soon as the host can be reached.")
        _card(ui, "warning", _("Looking for the game…"), words, [Choice("menu", _("Back to the menu"), app.go_home)])
    elif halt and halt.count:
        widgets.veil(ui, alpha=0.35)
        place = Rect.around(*ui.whole.centre, 300, 220)
        ui.text(str(halt.count), place, 170, theme.GOLD, weight="ExtraBold", edge=theme.WINE)
    elif halt:
        _draw_reason(ui, app, client, halt)


def _draw_reason(ui: Canvas, app: App, client: Client[Any], halt: Halt) -> None:
    table = client.status

    def names(seats: tuple[int | None, ...]) -> str:
        return ", ".join(_("The host") if s is None else ui.shortened(table.seats[s].name, 22, 170) for s in seats)

    def for_each_missing(request: Any) -> None:
        for seat in halt.missing:
            client.send(request(seat))

    choices = [Choice("menu", _("Back to the menu"), app.go_home)]
    if table.is_host and halt.missing:
        choices.append(Choice("stand-in", _("Let a bot play"), partial(for_each_missing, partial(r.StandIn, on=True))))
    if table.is_host and halt.may_go_on:
        choices.append(Choice("go-on", _("Go on"), partial(client.send, r.GoOn()), theme.GREEN))
    if halt.missing:
        words = _("Nothing is lost. The game goes on by itself when they are back.")
        _card(ui, "person", _("Waiting for {name}", name=names(halt.missing)), words, choices)
    else:
        _card(ui, "pause", _("Paused"), _("{name} has paused the game.", name=names(halt.paused_by)), choices)


def _card(ui: Canvas, icon: str, title: str, words: str, choices: list[Choice]) -> None:
    widgets.veil(ui, alpha=0.8)
    card = Rect.around(*ui.whole.centre, 620, 290)
    widgets.panel(ui, card, radius=20)
    token = Rect.around(card.centre[0], card.y + 52, 68, 68)
    ui.plate(token, theme.WINE, 34)
    ui.icon(icon, token.inset(14), theme.GOLD)
    ui.text(title, Rect(card.x + 20, card.y + 92, card.w - 40, 60), 26, theme.RED, weight="ExtraBold")
    ui.text(words, Rect(card.x + 20, card.y + 152, card.w - 40, 50), 17)
    row = Rect.around(card.centre[0], card.bottom - 46, min(card.w - 32, 200 * len(choices)), 54)
    for choice, place in zip(choices, row.columns(len(choices), 10), strict=True):
        assert choice.action is not None
        widgets.button(ui, choice.name, place, choice.label, choice.action, colour=choice.colour, size=17)

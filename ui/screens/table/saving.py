"""Telling the players when their game is not being saved, and asking before they leave it."""

from __future__ import annotations

from typing import Any

from tada.sim.room.client import Client
from tada.sim.room.requests import Save
from tada.ui.app import App
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.interface.dialogs import Choice, Question
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect


class SaveAlarm:
    """Says once that saving fails, and keeps a button in sight for as long as it does. Play is never stopped."""

    def __init__(self, app: App, client: Client[Any]) -> None:
        self._app = app
        self._client = client
        self._told = False

    def draw(self, ui: Canvas, rect: Rect) -> None:
        """Call every frame. `rect` is about 130 x 34, and stays empty while all is well."""
        warning = self._client.status.unsaved
        if warning and not self._told:
            self._app.notify(tr(warning), warning=True)
        elif self._told and not warning:
            self._app.notify(_("The game is saved."))
        self._told = warning is not None
        if warning:
            label = _("Not saved")
            tip = tr(warning)
            widgets.button(ui, "not-saved", rect, label, self._retry, icon="warning", colour=theme.RED, tip=tip)

    def _retry(self) -> None:
        if self._client.status.is_host:
            self._client.send(Save())

    def before_leaving(self, leave: Handler) -> None:
        """Save once more, and ask first if leaving would lose moves, or end the game for other devices."""
        client = self._client
        if client.status.is_host and client.link.connected:
            client.send(Save())
            client.refresh()
        choices = [
            Choice("leave", _("Leave anyway"), leave, icon="home"),
            Choice("stay", _("Play on"), None, theme.GREEN, "play"),
        ]
        others = any(info.here and not info.at_host for info in client.status.seats)
        if client.turn.over:
            leave()
        elif client.status.unsaved and (client.is_alone or client.invitation):
            words = _("The game could not be saved. If you leave now, its latest moves are lost.")
            self._app.ask(Question(_("Not saved"), words, choices))
        elif others and client.invitation:
            words = _("The game is saved, and stops for everyone. Choose Continue to open it to them again.")
            self._app.ask(Question(_("Stop hosting?"), words, choices))
        else:
            leave()

"""What every screen of a game does: it follows its client, and says so when the game pauses or is not being saved."""

from __future__ import annotations

from functools import partial
from typing import Any, Generic

from tada.sim.room import reports
from tada.sim.room import requests as r
from tada.sim.room.client import Client, GameState, View
from tada.sim.turns import Action, Seat
from tada.ui.app import App, Screen
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.interface.dialogs import Choice, Question
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.table.halts import PauseDialog, draw_halt
from tada.ui.screens.table.invitation import PHONE, Players
from tada.ui.screens.table.playback import PlaybackControls
from tada.ui.screens.table.saving import SaveAlarm
from tada.ui.screens.table.screens import following


class Seated(Screen, Generic[View]):
    def __init__(self, app: App, client: Client[View]) -> None:
        super().__init__(app)
        self.client = client
        self.alarm = SaveAlarm(app, client)
        self.playback = PlaybackControls(client) if client.status.replay else None
        self._serial = client.status.serial
        self._pausing = self._passes_client_on = self._told_trouble = False

    @property
    def seats(self) -> list[Seat]:
        return [Seat(place.name, place.bot, place.hand) for place in self.client.status.seats]

    def name(self, seat: int) -> str:
        return self.client.status.seats[seat].name

    def is_automatic(self, seat: int) -> bool:
        place = self.client.status.seats[seat]
        return bool(place.bot or place.stand_in or self.playback)

    @property
    def choices(self) -> tuple[Action, ...]:
        """What a person at this device may choose now."""
        turn = self.client.turn
        return turn.legal if any(seat in turn.views and not self.is_automatic(seat) for seat in turn.acting) else ()

    @property
    def is_distracted(self) -> bool:
        """Whether the players are looking at something else. With no other device waiting, that pauses the game."""
        return bool(self.app.dialogs)

    def happened(self, turn: GameState[View]) -> None:
        """The game has moved on."""

    def told(self, report: reports.GameReport) -> None:
        """The game has sent a message of its own."""

    def follow(self, seconds: float) -> bool:
        """Call once a frame. Returns False if the app has moved on to another screen."""
        client = self.client
        app = self.app
        pausing = any(isinstance(dialog, PauseDialog) for dialog in app.dialogs) or (
            client.is_alone and self.is_distracted
        )
        if (pausing := pausing or bool(self.playback and self.playback.paused)) != self._pausing:
            self._pausing = pausing
            if not (self.playback and self.playback.stepped()):
                client.send(r.SetPause(pausing))
        news = client.poll(seconds)
        if client.status.serial != self._serial or not client.status.started:
            self._passes_client_on = True
            app.show(following(client))
            return False
        for item in news:
            self._take(item)
        self._mind_trouble()
        return app.screen is self

    def _take(self, item: Any) -> None:
        match item:
            case GameState():
                self.happened(item)
            case reports.GameReport():
                self.told(item)
            case reports.Notice(text):
                self.app.notify(tr(text), warning=True)
            case reports.Error(code, _reason, text) if code in reports.DISMISSALS:
                self.app.show(self.app.home)
                self.app.ask(Question(_("You have left the game"), tr(text)))
            case reports.Error(code, _reason, text) if code != "stale":
                self.app.notify(tr(text))

    def _mind_trouble(self) -> None:
        table = self.client.status
        if table.trouble and table.is_host and not self._told_trouble:
            choices = [
                Choice("menu", _("Back to the menu"), self.app.go_home),
                Choice("retry", _("Try again"), lambda: self.client.send(r.Retry()), theme.GREEN),
            ]
            self.app.ask(Question(_("The rivals have stopped"), tr(table.trouble), choices))
        self._told_trouble = table.trouble is not None

    def draw_halt(self, ui: Canvas) -> None:
        """Call last: it covers the screen while another device has stopped the game."""
        if not self.client.is_alone:
            draw_halt(ui, self.app, self.client)
            if self.client.status.is_host and self.client.link.connected:
                place = Rect(ui.whole.right - 182, 10, 40, 40)
                players = partial(self.app.ask, Players(self.client))
                widgets.button(ui, "players", place, "", players, icon=PHONE, tip=_("Players, and how to join"))

    def before_leaving(self, leave: Handler) -> None:
        self.alarm.before_leaving(leave)

    def close(self) -> None:
        if not self._passes_client_on:
            self.client.close()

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
from tada.ui.screens.table.invitation import PHONE
from tada.ui.screens.table.playback import PlaybackControls
from tada.ui.screens.table.players import PlayersDialog
from tada.ui.screens.table.saving import SaveAlarm
from tada.ui.screens.table.screens import following
from tada.ui.screens.table.seat_banner import draw_seat_banner


class Seated(Screen, Generic[View]):
    def __init__(self, app: App, client: Client[View]) -> None:
        super().__init__(app)
        self.client = client
        self.alarm = SaveAlarm(app, client)
        self.playback = PlaybackControls(client) if client.status.replay else None
        self._serial = client.status.serial
        self._own_seats = client.status.mine
        self._pausing = False
        self._pause_is_confirmed = False
        self._passes_client_on = False
        self._told_trouble = False

    @property
    def seats(self) -> list[Seat]:
        return [Seat(info.name, info.bot, info.hand, info.face) for info in self.client.status.seats]

    def name(self, seat: int) -> str:
        return self.client.status.seats[seat].name

    def is_automatic(self, seat: int) -> bool:
        info = self.client.status.seats[seat]
        return bool(info.bot or info.stand_in or self.playback)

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
        self._follow_pause()
        news = client.poll(seconds)
        status = client.status
        if status.serial != self._serial or not status.started or status.mine != self._own_seats:
            self._passes_client_on = True
            app.show(following(client))
            for item in news:
                if isinstance(item, reports.Notice):
                    self._take(item)
            return False
        for item in news:
            self._take(item)
        self._report_trouble()
        return app.screen is self

    def _follow_pause(self) -> None:
        """Tell the room when this device pauses or goes on, and put its card away if someone else ends the pause."""
        client = self.client
        cards = [dialog for dialog in self.app.dialogs if isinstance(dialog, PauseDialog)]
        is_paused = bool(client.status.halt and client.status.halt.paused_by)
        if self._pause_is_confirmed and not is_paused and not client.is_alone:
            while cards:
                cards.pop().close()
        is_replay_paused = bool(self.playback and self.playback.paused)
        pausing = bool(cards) or (client.is_alone and self.is_distracted) or is_replay_paused
        self._pause_is_confirmed = pausing and is_paused
        if pausing != self._pausing:
            self._pausing = pausing
            if not (self.playback and self.playback.stepped()):
                client.send(r.SetPause(pausing))

    def _take(self, item: Any) -> None:
        match item:
            case GameState():
                self.happened(item)
            case reports.GameReport():
                self.told(item)
            case reports.Notice(text, warning):
                self.app.notify(tr(text), warning=warning)
            case reports.Error(code, _reason, text) if code in reports.DISMISSALS:
                self.app.show(self.app.home)
                self.app.ask(Question(_("You have left the game"), tr(text)))
            case reports.Error(code, _reason, text) if code != "stale":
                self.app.notify(tr(text))

    def _report_trouble(self) -> None:
        status = self.client.status
        if status.trouble and status.is_host and not self._told_trouble:
            choices = [
                Choice("menu", _("Back to the menu"), self.app.go_home, icon="home"),
                Choice("retry", _("Try again"), lambda: self.client.send(r.Retry()), theme.GREEN, "turn-right"),
            ]
            self.app.ask(Question(_("The game has stopped"), tr(status.trouble), choices))
        self._told_trouble = status.trouble is not None

    def draw_halt(self, ui: Canvas) -> None:
        """Call last: it draws over the game what the other devices mean for this one."""
        client = self.client
        if client.is_alone:
            return
        draw_halt(ui, self.app, client)
        if client.link.connected:
            draw_seat_banner(ui, client)
            place = Rect(ui.whole.right - 182, 10, 40, 40)
            players = partial(self.app.ask, PlayersDialog(client))
            tip = _("Players, and how to join") if client.invitation else _("Players")
            widgets.button(ui, "players", place, "", players, icon=PHONE, tip=tip)

    def before_leaving(self, leave: Handler) -> None:
        self.alarm.before_leaving(leave)

    def close(self) -> None:
        if not self._passes_client_on:
            self.client.close()

"""Before a game on several devices: how to join, who has, and what will be played."""

from __future__ import annotations

from functools import partial
from typing import Any

from tada.sim.games import GAMES
from tada.sim.room import reports
from tada.sim.room import requests as r
from tada.sim.room.client import Client, Invitation
from tada.ui.app import App
from tada.ui.engine import synth
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.interface.dialogs import Question
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.games import GAME_UIS
from tada.ui.screens.table.halts import draw_halt
from tada.ui.screens.table.invitation import draw_invitation
from tada.ui.screens.table.screens import following
from tada.ui.screens.together.backdrop import Backdrop
from tada.ui.screens.together.choices import draw_options, draw_seats
from tada.ui.screens.together.last_lobby import keep_lobby

_NOBODY_YET_S = 25.0


class LobbyScreen(Backdrop):
    def __init__(self, app: App, client: Client[Any]) -> None:
        super().__init__(app)
        self.client = client
        self._passes_client_on = False
        self._is_own_choice = False  # whether this window hosts, and the game is not a saved one
        self._address = 0
        self._arrived = 0
        self._opened_s = app.time_s

    def update(self, seconds: float) -> None:
        super().update(seconds)
        client = self.client
        app = self.app
        news = client.poll()
        for notice in [item for item in news if isinstance(item, reports.Notice)]:
            app.notify(tr(notice.text), warning=notice.warning)
        for error in [item for item in news if isinstance(item, reports.Error)]:
            if error.code in reports.DISMISSALS or not client.is_ready:
                app.show(app.home)
                app.ask(Question(_("You have left the game"), tr(error.text)))
                return
            app.notify(tr(error.text), warning=True)
        if client.is_ready and client.status.started:
            if self._is_own_choice:
                keep_lobby(app, client.status)
            self._passes_client_on = True
            app.show(following(client))
        elif client.is_ready:
            self._is_own_choice = client.invitation is not None and client.status.may_change
            arrived = sum(info.here and not info.at_host for info in client.status.seats)
            if arrived > self._arrived:
                app.sound.play(synth.chime)
                self.theatre.cheer(0.5)
            self._arrived = arrived

    def close(self) -> None:
        if not self._passes_client_on:
            self.client.close()

    def before_leaving(self, leave: Handler) -> None:
        """Whoever walks out of a new game's lobby gives up the seat."""
        if self.client.is_ready and self.client.invitation is None and not self.client.status.fixed:
            self.client.send(r.Leave())
        leave()

    def handle(self, event: Event) -> bool:
        if event == Event("key", "enter") and self.client.is_ready and self.client.status.is_host:
            self.client.send(r.Start())
        return event == Event("key", "enter")

    def draw(self, ui: Canvas) -> None:
        client = self.client
        self.draw_title(ui, _("Play together"))
        if not client.is_ready:
            self.draw_wait(ui, _("Opening the doors…"))
            return
        whole = Rect.around(ui.whole.w / 2, ui.whole.h / 2 + 30, 990 if client.invitation else 590, 560)
        if client.invitation:
            self._draw_invitation(ui, whole._replace(w=386), client.invitation)
        self._draw_table(ui, Rect(whole.right - 590, whole.y, 590, whole.h))
        draw_halt(ui, self.app, client)

    def _draw_invitation(self, ui: Canvas, panel: Rect, invitation: Invitation) -> None:
        widgets.panel(ui, panel, radius=18)
        room = panel.inset(18, 12)
        ui.text(_("Scan this with your phone"), room._replace(h=38), 24, theme.RED, weight="ExtraBold")
        draw_invitation(ui, Rect(room.x, room.y + 42, room.w, 410), invitation, self._address)
        foot = Rect(room.x, room.y + 452, room.w, room.h - 452)
        if len(invitation.urls) > 1:
            other = partial(setattr, self, "_address", self._address + 1)
            place = Rect(room.right - 30, room.y + 352, 34, 34)
            widgets.button(ui, "address", place, "", other, icon="next", tip=_("This computer's next address"))
        if invitation.urls[0].startswith("http://127."):
            ui.text(_("Only this computer can reach this address. Is it on the Wi-Fi?"), foot, 14, theme.RED)
        elif not self._arrived and self.app.time_s > self._opened_s + _NOBODY_YET_S:
            words = _(
                "Nobody getting in? Put every device on the same Wi-Fi, and not on a guest network. "
                "This computer's firewall must let Tada through."
            )
            ui.text(words, foot, 14, theme.RED)
        else:
            ui.text(_("Everyone needs the same Wi-Fi. There is nothing to install."), foot, 14, theme.SOFT_INK)

    def _draw_table(self, ui: Canvas, panel: Rect) -> None:
        client = self.client
        status = self.client.status
        widgets.panel(ui, panel, radius=18)
        room = panel.inset(18, 14)
        games = status.games if status.may_change else (status.game,)
        for game, place in zip(games, room._replace(h=52).columns(len(games), 10), strict=True):
            title = tr(GAMES[game].title)
            if len(games) == 1:
                ui.text(title, place, 30, theme.RED, weight="ExtraBold")
            else:
                choose = partial(client.send, r.Configure(game))
                on = game == status.game
                widgets.button(ui, f"game-{game}", place, "", choose, colour=theme.PAPER, on=on)
                GAME_UIS[game].draw_door(ui, Rect(place.x + 8, place.y + 3, 60, place.h - 10))
                ui.text(title, Rect(place.x + 72, place.y, place.w - 84, place.h - 4), 22)
        draw_seats(self.app, client, room.shifted(y=64))
        draw_options(self.app, client, Rect(room.x, room.y + 352, room.w, 104))
        place = Rect.around(room.centre[0], room.bottom - 33, 320, 64)
        if status.is_host:
            start = partial(client.send, r.Start())
            ready = status.may_start
            label = _("Let's go!") if ready else _("Waiting for players…")
            widgets.button(ui, "start", place, label, start, icon="play", colour=theme.GREEN, size=21, enabled=ready)
        elif status.may_sit:
            sit = partial(client.send, r.Sit())
            widgets.button(ui, "sit", place, _("Play too"), sit, icon="person", colour=theme.GREEN, size=21)
        else:
            words = _("You are in! The host will start the game.") if status.mine else _("You are watching.")
            if status.asking is not None:
                words = _("You have asked for this seat. The host has to allow it.")
            ui.text(words, place.inset(-100, 0), 20, theme.GREEN, weight="ExtraBold")

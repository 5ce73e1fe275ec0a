"""Which screen shows a room. The lobby leads to a game and a game back to it, so each asks the app for this."""

from __future__ import annotations

from typing import Any

from tada.sim.room.client import Client
from tada.ui.app import App, Screen
from tada.ui.screens.games import GAME_UIS


def room_screen(app: App, client: Client[Any]) -> Screen:
    if client.is_ready and client.status.started:
        return GAME_UIS[client.status.game].game_screen(app, client)

    from tada.ui.screens.together.lobby import LobbyScreen

    return LobbyScreen(app, client)

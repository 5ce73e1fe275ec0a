"""The lobby of Play together opens as it was last time: its game, each game's options, its bots and its own players."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel

from tada.models.base.documents import Document
from tada.models.base.errors import BadInput
from tada.sim.games import ENTRIES
from tada.sim.room import requests as r
from tada.sim.room.reports import RoomStatus
from tada.sim.turns.game import SeatSchema
from tada.ui.app import App
from tada.ui.locale import _

_KEY = "together"  # in the settings' `setups`, beside the games' names


class _Stored(BaseModel):
    game: str
    options: dict[str, dict[str, Any]]  # by game
    seats: list[SeatSchema]


def _stored(app: App) -> _Stored | None:
    app.settings.refresh()
    kept = app.settings.values.setups.get(_KEY)
    try:
        return None if kept is None else Document(kept).parse(_Stored)
    except BadInput:
        app.notify(_("Last time's set-up could not be read, so this is the usual one."), warning=True)
        return None


def keep_lobby(app: App, status: RoomStatus) -> None:
    """Who starts is not kept, since the phones will come in another order."""
    first_key = ENTRIES[status.game].options.first_key
    chosen = {key: value for key, value in status.options.items() if key != first_key}
    before = _stored(app)
    own = [info for info in status.seats if info.bot or info.at_host]
    app.settings.values.setups[_KEY] = {
        "game": status.game,
        "options": (before.options if before else {}) | {status.game: chosen},
        "seats": [{"name": info.name, "bot": info.bot, "face": info.face} for info in own],
    }
    app.settings.save()


def last_choices(app: App) -> tuple[r.Configure | r.AddSeat, ...]:
    """What the host would have to ask of a new lobby."""
    stored = _stored(app)
    if stored is None:
        return ()
    return (
        *(r.Configure(game, options) for game, options in stored.options.items()),
        r.Configure(stored.game),
        *(r.AddSeat(seat.name, seat.bot, seat.face) for seat in stored.seats),
    )

"""The lobby's seats and options. Everyone sees them, and the host may change them."""

from __future__ import annotations

from functools import partial
from typing import Any

from tada.sim.games import ENTRIES
from tada.sim.room import requests as r
from tada.sim.room.client import Client
from tada.sim.room.seating import MAX_SEATS
from tada.sim.turns import Json, Seat
from tada.ui.app import App
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Handler
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.games import GAME_UIS
from tada.ui.screens.table.names import default_name, remembered
from tada.ui.screens.table.naming import PlayerDialog
from tada.ui.screens.table.players import ProfileDialog, draw_choices, draw_seat_row, seat_choices

_ROW = 50.0


def _setting(client: Client[Any], key: str, value: object) -> Handler:
    """What a button does to set an option: nothing, unless this device may."""
    request = r.Configure(client.status.game, {key: value})
    return lambda: client.send(request) if client.status.may_change else None


def draw_seats(app: App, client: Client[Any], room: Rect) -> None:
    for seat in range(MAX_SEATS):
        row = Rect(room.x, room.y + (_ROW + 6) * seat, room.w, _ROW)
        if seat < len(client.status.seats):
            _draw_seat(app, client, row, seat)
        elif seat == len(client.status.seats) and client.status.may_change:
            _draw_adding(app, client, row, seat)
        else:
            app.canvas.plate(row, theme.faded(theme.PAPER, 0.45), 12)


def _draw_seat(app: App, client: Client[Any], row: Rect, seat: int) -> None:
    ui = app.canvas
    status = client.status
    info = status.seats[seat]
    first_key = ENTRIES[status.game].options.first_key
    first = status.options.get(first_key, 0)
    starts = first % len(status.seats) == seat
    draw_seat_row(ui, Rect(row.x + _ROW + 6, row.y, row.w - _ROW - 6, row.h), info, 200)
    widgets.button(
        ui,
        f"seat-starts-{seat}",
        row._replace(w=_ROW),
        "" if starts else str((seat - first) % len(status.seats) + 1),
        _setting(client, first_key, seat),
        icon="star" if starts else None,
        colour=theme.PAPER,
        on=starts,
        tip=_("This player starts") if starts else _("Let this player start") * status.may_change,
    )
    last = Rect(row.right - 46, row.y + 5, 40, 40)
    middle = Rect(row.right - 222, row.y + 5, 170, 40)
    if info.bot:
        bots = GAME_UIS[status.game].bots()
        kinds = list(bots)
        bot = bots[info.bot]
        after = kinds[(kinds.index(info.bot) + 1) % len(kinds)]
        widgets.button(
            ui,
            f"seat-kind-{seat}",
            middle,
            tr(bot.title),
            partial(client.send, r.ChangeBot(seat, after)),
            icon="bot",
            colour=theme.BLUE,
            size=15,
            tip=tr(bot.about),
            enabled=status.may_change,
        )
    elif seat in status.mine and client.invitation is None:
        change = partial(app.ask, ProfileDialog(client))
        widgets.button(ui, "profile", middle, _("My name and face"), change, icon="person", size=14)
    else:
        draw_choices(ui, middle, seat_choices(client, seat), 15)
    if status.may_change or (status.is_host and info.taken):
        remove = partial(client.send, r.Unseat(seat))
        widgets.button(ui, f"seat-remove-{seat}", last, "", remove, icon="minus", tip=_("Remove this player"))


def _draw_adding(app: App, client: Client[Any], row: Rect, seat: int) -> None:
    ui = app.canvas
    bot = ENTRIES[client.status.game].usual_bot
    taken = {info.name for info in client.status.seats}
    name = next(name for number in range(seat, seat + MAX_SEATS) if (name := default_name(number, bot)) not in taken)
    places = row.columns(2 if client.invitation else 1, 8)
    widgets.button(ui, "add-bot", places[0], _("Add a bot"), partial(client.send, r.AddSeat(name, bot)), icon="bot")
    if client.invitation:
        ask = partial(_ask_who_plays_here, app, client)
        widgets.button(ui, "add-host", places[1], _("Play at this screen"), ask, icon="person")


def _ask_who_plays_here(app: App, client: Client[Any]) -> None:
    def add(seat: Seat) -> None:
        remembered([seat])
        client.send(r.AddSeat(seat.name, face=seat.face))

    app.ask(PlayerDialog(add, [Seat(info.name, info.bot, face=info.face) for info in client.status.seats]))


def draw_options(app: App, client: Client[Any], room: Rect) -> None:
    status = client.status

    def change(options: Json) -> None:
        client.send(r.Configure(status.game, options))

    bots = any(seat.bot for seat in status.seats)
    GAME_UIS[status.game].draw_options(app, room, status.options, change if status.may_change else None, bots)

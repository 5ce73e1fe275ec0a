"""The lobby's seats and options. Everyone sees them, and the host may change them."""

from __future__ import annotations

from functools import partial
from typing import Any

from tada.sim.circus.game.skills import BOTS as CIRCUS_BOTS
from tada.sim.games import ENTRIES
from tada.sim.leo import BOTS as LEO_BOTS
from tada.sim.leo.view import VARIANTS
from tada.sim.room import requests as r
from tada.sim.room.client import Client
from tada.sim.room.seating import MAX_SEATS
from tada.ui.app import App
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo import options as leo_options
from tada.ui.screens.leo.lessons import VARIANT_ICONS, about_variant
from tada.ui.screens.table.invitation import draw_place
from tada.ui.screens.table.names import default_name
from tada.ui.screens.table.naming import NameDialog

_BOTS: dict[str, Any] = {"circus": CIRCUS_BOTS, "leo": LEO_BOTS}
_FIRST = {"circus": "first", "leo": "starter"}  # the option that says who starts
_ROW = 50.0


def _setting(client: Client[Any], key: str, value: object) -> Handler:
    """What a button does to set an option: nothing, unless this device may."""
    request = r.Configure(client.status.game, {key: value})
    return lambda: client.send(request) if client.status.may_change else None


def draw_seats(app: App, client: Client[Any], room: Rect) -> None:
    for seat in range(MAX_SEATS):
        row = Rect(room.x, room.y + (_ROW + 6) * seat, room.w, _ROW)
        if seat < len(client.status.seats):
            _draw_seat(app.canvas, client, row, seat)
        elif seat == len(client.status.seats) and client.status.may_change:
            _draw_adding(app, client, row, seat)
        else:
            app.canvas.plate(row, theme.faded(theme.PAPER, 0.45), 12)


def _draw_seat(ui: Canvas, client: Client[Any], row: Rect, seat: int) -> None:
    table = client.status
    place = table.seats[seat]
    first = table.options.get(_FIRST[table.game], 0)
    starts = first % len(table.seats) == seat
    draw_place(ui, Rect(row.x + _ROW + 6, row.y, row.w - _ROW - 6, row.h), place, 200)
    widgets.button(
        ui,
        f"seat-starts-{seat}",
        row._replace(w=_ROW),
        "" if starts else str((seat - first) % len(table.seats) + 1),
        _setting(client, _FIRST[table.game], seat),
        icon="star" if starts else None,
        colour=theme.PAPER,
        on=starts,
        tip=_("This player starts") if starts else _("Let this player start") * table.may_change,
    )
    last = Rect(row.right - 46, row.y + 5, 40, 40)
    middle = Rect(row.right - 222, row.y + 5, 170, 40)
    if place.bot:
        kinds = list(_BOTS[table.game])
        bot = _BOTS[table.game][place.bot]
        after = kinds[(kinds.index(place.bot) + 1) % len(kinds)]
        widgets.button(
            ui,
            f"seat-kind-{seat}",
            middle,
            tr(bot.title),
            partial(client.send, r.ChangeBot(seat, after)),
            colour=theme.BLUE,
            size=15,
            tip=tr(bot.about),
            enabled=table.may_change,
        )
    elif client.invitation and not place.taken:
        widgets.button(ui, f"sit-{seat}", middle, _("Play here"), partial(client.send, r.Sit(seat)), size=15)
    if table.may_change or (table.is_host and place.taken):
        remove = partial(client.send, r.Unseat(seat))
        widgets.button(ui, f"seat-remove-{seat}", last, "", remove, icon="minus", tip=_("Remove this player"))


def _draw_adding(app: App, client: Client[Any], row: Rect, seat: int) -> None:
    ui = app.canvas
    bot = ENTRIES[client.status.game].usual_bot
    taken = {place.name for place in client.status.seats}
    name = next(name for number in range(seat, seat + MAX_SEATS) if (name := default_name(number, bot)) not in taken)
    places = row.columns(2 if client.invitation else 1, 8)
    widgets.button(ui, "add-bot", places[0], _("Add a bot"), partial(client.send, r.AddSeat(name, bot)), icon="bot")
    if client.invitation:
        naming = partial(NameDialog, lambda name: client.send(r.AddSeat(name)), taken, default_name(seat, None))
        widgets.button(ui, "add-host", places[1], _("Play at this screen"), lambda: app.ask(naming()), icon="person")


def draw_options(app: App, client: Client[Any], room: Rect) -> None:
    ui = app.canvas
    options = client.status.options
    choices: list[tuple[str, str, bool, Any, str, str]]  # a button's name, its option and value, and its face
    if client.status.game == "circus":
        choices = [
            ("timed", "timed", True, "clock", _("To the music"), _("Two minutes for each act, and tokens for speed.")),
            ("relaxed", "timed", False, "heart", _("Relaxed"), _("No timer, and the hand can show you any card.")),
        ]
    else:
        choices = [(key, key, True, VARIANT_ICONS[key], tr(VARIANTS[key]), about_variant(key)) for key in VARIANTS]
        change = (lambda chosen: client.send(r.Configure("leo", chosen))) if client.status.may_change else None
        leo_options.draw_options(ui, app, Rect(room.x, room.y + 44, room.w, 66), options, change)
    roomy = client.status.game == "circus"
    places = room._replace(h=48 if roomy else 40).columns(len(choices), 8)
    for (name, key, value, icon, label, about), place in zip(choices, places, strict=True):
        on = options.get(key) == value
        choose = _setting(client, key, value if key == "timed" else not on)
        widgets.button(
            ui, name, place, label, choose, icon=icon, colour=theme.PAPER, size=15, on=on, tip="" if roomy else about
        )
        if roomy:
            ui.text(about, Rect(place.x + 2, place.bottom + 4, place.w - 4, room.h - 52), 12, theme.SOFT_INK, top=True)

"""A line over the game for what this device should know of the seats, with the button that answers it."""

from __future__ import annotations

from typing import Any, NamedTuple

from tada.sim.room.client import Client
from tada.sim.room.states import SeatState
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Choice
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.table.faces import draw_face
from tada.ui.screens.table.players import draw_choices, is_watching, seat_choices


class _Banner(NamedTuple):
    words: str
    seat: int | None = None  # whose face it shows
    choices: tuple[Choice, ...] = ()


def _most_pressing(ui: Canvas, client: Client[Any]) -> _Banner | None:
    status = client.status
    seats = list(enumerate(status.seats))

    def about(seat: int, words: str, count: int = 1) -> _Banner:
        return _Banner(words, seat, tuple(seat_choices(client, seat)[:count]))

    def name(seat: int) -> str:
        return ui.shortened(status.seats[seat].name, 16, 130)

    if status.asking is not None:
        return _Banner(_("You have asked for this seat. The host has to allow it."), status.asking)
    for seat, info in seats:
        if info.asked and status.is_host:
            return about(seat, _("Another device asks for {name}'s seat.", name=name(seat)), 2)
    if is_watching(client):
        vacant = next((seat for seat, info in seats if info.may_take and not info.taken), None)
        return _Banner(_("You are watching.")) if vacant is None else about(vacant, _("You are watching."))
    if client.turn.over:
        return None
    for seat, info in seats:
        if info.stand_in and seat in status.mine:
            return about(seat, _("A bot is playing for you."))
    for seat, info in seats:
        if info.state in (SeatState.AWAY, SeatState.OPEN) and seat in client.turn.acting:
            return about(seat, _("{name} is away.", name=name(seat)))
    return None


def draw_seat_banner(ui: Canvas, client: Client[Any]) -> None:
    """A waiting card has the buttons for its own seats already."""
    banner = _most_pressing(ui, client)
    halt = client.status.halt
    if banner is None or (halt and not halt.paused_by and banner.seat in halt.missing):
        return
    words_width = ui.measure(banner.words, 16, 420)[0] + 12
    face_width = 0 if banner.seat is None else 44
    buttons_width = 150 if len(banner.choices) == 1 else 90 * len(banner.choices)
    strip = Rect.around(ui.whole.w / 2, 124, 20 + face_width + words_width + buttons_width, 52)
    widgets.panel(ui, strip, theme.NIGHT, theme.GOLD, 16)
    if banner.seat is not None:
        info = client.status.seats[banner.seat]
        draw_face(ui, Rect(strip.x + 8, strip.y + 6, 40, 40), info.face, info.colour)
    ui.text(banner.words, Rect(strip.x + 10 + face_width, strip.y + 4, words_width, 44), 16, theme.CREAM)
    draw_choices(ui, Rect(strip.right - buttons_width - 6, strip.y + 7, buttons_width, 40), list(banner.choices))

"""How others get into a hosted game, and the host's say over who plays once it has begun."""

from __future__ import annotations

from functools import partial
from typing import Any

from PIL import Image

from tada.sim.room import requests as r
from tada.sim.room.client import Client, Invitation
from tada.sim.room.reports import SeatInfo
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _
from tada.ui.pictures import icons, theme
from tada.ui.pictures.rect import Rect

PHONE = (icons.line(7, 3, 17, 3, 17, 21, 7, 21, 7, 3), icons.dot(12, 17.5, 0.9))


def _qr_code(text: str, width: int, height: int) -> Image.Image:
    """Each module is a whole number of pixels, so that a camera sees sharp edges."""
    import segno

    rows = [list(row) for row in segno.make_qr(text, error="m").matrix_iter(border=2)]
    image = Image.frombytes("L", (len(rows), len(rows)), bytes(255 * dark for row in rows for dark in row))
    side = len(rows) * max(1, min(width, height) // len(rows))
    code = Image.new("RGBA", (side, side), theme.WHITE)
    code.paste(theme.NIGHT, mask=image.resize(code.size, Image.Resampling.NEAREST))
    return code


def draw_invitation(ui: Canvas, room: Rect, invitation: Invitation, address: int = 0) -> None:
    """The QR code, and beneath it what to type without a camera. `room` is about 300 x 400."""
    url = invitation.urls[address % len(invitation.urls)]
    side = min(room.w, room.h - 132)
    square = Rect(room.centre[0] - side / 2, room.y, side, side)
    ui.plate(square, theme.WHITE, 14, theme.BRASS)
    link = f"{url}#{invitation.code}"
    ui.picture(("qr", link), square.inset(8), partial(_qr_code, link))
    line = Rect(room.x, square.bottom + 6, room.w, 22)
    ui.text(_("Or open this address, and type the code"), line, 14, theme.SOFT_INK)
    ui.text(url.removeprefix("http://").rstrip("/"), line.shifted(y=22)._replace(h=36), 26, weight="ExtraBold")
    letters = Rect.around(room.centre[0], line.y + 92, min(room.w, 300), 56).columns(len(invitation.code), 5)
    for letter, place in zip(invitation.code, letters, strict=True):
        ui.plate(place, theme.WINE, 10)
        ui.text(letter, place, 34, theme.GOLD, weight="ExtraBold")


def draw_place(ui: Canvas, row: Rect, place: SeatInfo, name_width: float) -> None:
    """A seat's token and name, and under the name how it stands."""
    if place.bot or place.stand_in:
        icon = "bot"
        colour = theme.BLUE
        note = _("A bot is playing") if place.stand_in else ""
    elif place.at_host:
        icon = "person"
        colour = theme.GREEN
        note = _("At the host's screen")
    elif place.here:
        icon = ""
        colour = theme.GREEN
        note = _("Here")
    else:
        icon = "clock"
        colour = theme.GREY
        note = _("Away") if place.taken else _("A free seat")
    ui.plate(row, theme.PAPER, 12)
    token = Rect(row.x + 6, row.y + 5, row.h - 10, row.h - 10)
    ui.plate(token, colour, token.h / 2)
    ui.icon(icon or PHONE, token.inset(6), theme.WHITE)
    words = Rect(token.right + 10, row.y + 2, name_width, row.h * (0.58 if note else 0.9))
    ui.text(ui.shortened(place.name, 16, name_width), words, 19, align="left", weight="ExtraBold")
    ui.text(note, Rect(words.x, row.y + row.h * 0.58, name_width, row.h * 0.36), 12, theme.SOFT_INK, "left")


class Players(Dialog):
    def __init__(self, client: Client[Any]) -> None:
        self._client = client

    def draw(self, ui: Canvas) -> None:
        client = self._client
        room = self.frame(ui, _("Players"), 900 if client.invitation else 590, 480)
        if client.invitation:
            draw_invitation(ui, Rect(room.x, room.y, 290, room.h), client.invitation)
        for seat, place in enumerate(client.status.seats):
            row = Rect(room.right - 546, room.y + 62 * seat, 546, 54)
            draw_place(ui, row, place, 170)
            first, second = Rect(row.right - 312, row.y + 7, 304, 42).columns(2, 6)
            if place.bot:
                continue
            label = _("Hand it back") if place.stand_in else _("Let a bot play")
            toggle = partial(client.send, r.StandIn(seat, not place.stand_in))
            widgets.button(ui, f"stand-in-{seat}", first, label, toggle, size=14, on=place.stand_in)
            if place.taken:
                free = partial(client.send, r.Unseat(seat))
                tip = _("Whoever joins next takes it")
                widgets.button(ui, f"free-{seat}", second, _("Free the seat"), free, size=14, tip=tip)
            elif client.invitation:
                widgets.button(ui, f"sit-{seat}", second, _("Play here"), partial(client.send, r.Sit(seat)), size=14)
        if onlookers := client.status.onlookers:
            line = Rect(room.right - 546, room.bottom - 40, 546, 30)
            ui.text(_("Watching: {count}", count=onlookers), line, 15, theme.SOFT_INK)

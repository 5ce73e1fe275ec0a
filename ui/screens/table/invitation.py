"""How others get into a hosted game: its QR code, its address and its code."""

from __future__ import annotations

from functools import partial

from PIL import Image

from tada.sim.room.client import Invitation
from tada.ui.interface.canvas import Canvas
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

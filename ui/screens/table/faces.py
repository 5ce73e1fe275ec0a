"""A player's colour and face on the canvas."""

from __future__ import annotations

from tada.sim.state.presentation import SEAT_COLOURS
from tada.ui.interface.canvas import Canvas
from tada.ui.pictures.faces import face_picture
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.theme import Colour


def draw_face(ui: Canvas, rect: Rect, seat: int, colour: Colour | None = None) -> None:
    """In a square. A game in which players choose their colours gives the `colour`."""
    paint = colour or SEAT_COLOURS[seat]
    ui.picture(("face", seat, paint), rect, lambda width, height: face_picture(seat, paint, min(width, height)))

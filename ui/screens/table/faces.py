"""A player's colour and face on the canvas."""

from __future__ import annotations

from tada.ui.interface.canvas import Canvas
from tada.ui.pictures.faces import OWN_COLOURS, face_picture
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.theme import Colour


def draw_face(ui: Canvas, rect: Rect, face: int, colour: Colour | None = None) -> None:
    """In a square, on a seat's colour or else on its own."""
    colour = colour or OWN_COLOURS[face]
    ui.picture(("face", face, colour), rect, lambda width, height: face_picture(face, colour, min(width, height)))

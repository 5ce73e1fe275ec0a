"""A player's colour and face on the canvas."""

from __future__ import annotations

from tada.ui.interface.canvas import Canvas
from tada.ui.pictures.faces import face_picture
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.theme import Colour


def draw_face(ui: Canvas, rect: Rect, face: int, colour: Colour) -> None:
    """In a square."""
    ui.picture(("face", face, colour), rect, lambda width, height: face_picture(face, colour, min(width, height)))

"""The camera button's photograph, which flies to the Gallery's button to show where the stack has gone."""

from __future__ import annotations

from PIL import Image, ImageOps

from tada.ui.interface.canvas import Canvas
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect

_SIZE = (320.0, 240.0)
_HOLD_S = 0.9
_FLIGHT_S = 0.7


class FlyingPhoto:
    def __init__(self, image: Image.Image, taken_s: float) -> None:
        self._image = image
        self._taken_s = taken_s

    def is_over(self, time_s: float) -> bool:
        return time_s > self._taken_s + _HOLD_S + _FLIGHT_S

    def draw(self, ui: Canvas, time_s: float, goal: Rect) -> None:
        share = max(0.0, time_s - self._taken_s - _HOLD_S) / _FLIGHT_S
        x, y = (start + (end - start) * share for start, end in zip(ui.whole.centre, goal.centre, strict=True))
        ui.picture(self, Rect.around(x, y, *_SIZE), self._framed, zoom=1 - 0.86 * share)

    def _framed(self, width: int, height: int) -> Image.Image:
        rim = width // 28
        small = self._image.resize((width - 2 * rim, height - 2 * rim), Image.Resampling.BOX)
        return ImageOps.expand(small, rim, theme.WHITE).convert("RGBA")

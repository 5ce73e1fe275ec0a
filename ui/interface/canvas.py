"""The flat interface, in immediate mode: a screen describes all of it every frame, and the pictures are cached.

Lengths are in units of a window that is at least 1024 x 640, with y down. Later things are drawn over earlier ones.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from PIL import Image

from tada.ui.engine.display import MIN_SIZE, Display
from tada.ui.interface.sprites import Bitmap, Sprite, SpriteLayer
from tada.ui.pictures import icons, lettering, theme
from tada.ui.pictures.fonts import Weight
from tada.ui.pictures.plates import plate
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.theme import Colour

Handler = Callable[[], object]
_KEPT_FRAMES = 240


@dataclass(frozen=True)
class Area:
    """A part of the window that takes the mouse from the 3D scene, and perhaps does something with it."""

    name: str
    rect: Rect
    on_click: Handler | None = None
    on_press: Handler | None = None
    on_drag: Callable[[float, float], object] | None = None
    tip: str = ""


class Canvas:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._layer = SpriteLayer(display)
        self._white = Bitmap(Image.new("RGBA", (2, 2), theme.WHITE), solid=True)
        self._bitmaps: dict[Hashable, tuple[Bitmap, int]] = {}  # and the frame in which each was last used
        self._frame = 0
        self.areas: list[Area] = []
        self.hovered: str | None = None  # the name of the area under the pointer
        self.pressed: str | None = None
        self.begin()

    def begin(self) -> None:
        width, height = self._display.size
        self.scale = min(width / MIN_SIZE[0], height / MIN_SIZE[1])
        self.whole = Rect(0, 0, width / self.scale, height / self.scale)
        self.areas = []
        self._sprites: list[Sprite] = []
        self.words: list[str] = []  # every text shown this frame
        self.cut_words: list[str] = []  # those that did not fit

    def end(self) -> None:
        self._frame += 1
        if self._frame % 60 == 0:
            self._bitmaps = {key: kept for key, kept in self._bitmaps.items() if kept[1] > self._frame - _KEPT_FRAMES}

    def present(self) -> None:
        """Put what was last described on the screen."""
        self._layer.show(self._sprites)

    def key(self, name: str) -> str:
        """What to show for the key that screens hear as `name`, such as "q" or "control", on the user's keyboard."""
        return self._display.keyboard.label(name)

    def area_at(self, x: float, y: float) -> Area | None:
        return next((area for area in reversed(self.areas) if area.rect.holds(x, y)), None)

    def add(self, area: Area) -> bool:
        """Claim a part of the window. Returns whether the pointer is over it."""
        self.areas.append(area)
        return bool(area.name) and self.hovered == area.name

    def _bitmap(self, key: Hashable, paint: Callable[[], Image.Image]) -> Bitmap:
        kept = self._bitmaps.get(key)
        bitmap = kept[0] if kept else Bitmap(paint())
        self._bitmaps[key] = (bitmap, self._frame)
        return bitmap

    def picture(
        self, key: Hashable, rect: Rect, paint: Callable[[int, int], Image.Image], alpha: float = 1, zoom: float = 1
    ) -> None:
        """Centre in `rect` what `paint(width, height)` draws in pixels. It is drawn once for each key and size.

        To animate a picture cheaply change its place, `alpha` or `zoom`, and not its size.
        """
        width = max(1, round(rect.w * self.scale))
        height = max(1, round(rect.h * self.scale))
        bitmap = self._bitmap((key, width, height), lambda: paint(width, height))
        w, h = bitmap.size
        x = rect.x * self.scale + (width - w * zoom) / 2
        y = rect.y * self.scale + (height - h * zoom) / 2
        self._sprites.append(Sprite(bitmap, round(x), round(y), (w * zoom, h * zoom), (1, 1, 1, alpha)))

    def fill(self, rect: Rect, colour: Colour) -> None:
        """A plain rectangle, which may change size every frame at no cost."""
        x, y, w, h = (side * self.scale for side in rect)
        self._sprites.append(Sprite(self._white, round(x), round(y), (w, h), theme.rgba(colour)))

    def plate(
        self,
        rect: Rect,
        colour: Colour,
        radius: float = 12,
        edge: Colour | None = None,
        rim: float = 2,
        alpha: float = 1,
    ) -> None:
        """A rounded rectangle, which does not take the mouse."""
        corner = round(radius * self.scale)
        line = round(rim * self.scale)
        self.picture(
            ("plate", colour, corner, edge, line), rect, lambda *s: plate(s, colour, corner, edge, line), alpha
        )

    def icon(self, icon: str | icons.Icon, rect: Rect, colour: Colour = theme.INK, alpha: float = 1) -> None:
        self.picture(("icon", icon, colour), rect, lambda w, h: icons.draw(icon, min(w, h), colour), alpha)

    def text(
        self,
        text: str,
        rect: Rect,
        size: float = 16,
        colour: Colour = theme.INK,
        align: lettering.Align = "centre",
        *,
        weight: Weight = "Bold",
        edge: Colour | None = None,
        top: bool = False,
        alpha: float = 1,
    ) -> None:
        """Wrapped, and shrunk if need be, to fit `rect`. `edge` outlines it, to be read over the scene."""
        x, y, w, h = (side * self.scale for side in rect)
        setting = lettering.fit(text, round(size * self.scale), weight, round(w), round(h))
        self.words.append(text)
        if setting.cut:
            self.cut_words.append(text)
        bitmap = self._bitmap(
            (setting, weight, colour, align, edge), lambda: lettering.render(setting, weight, colour, align, edge)
        )
        width, height = bitmap.size
        x += (w - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
        y += 0 if top else (h - height) / 2
        self._sprites.append(Sprite(bitmap, round(x), round(y), bitmap.size, (1, 1, 1, alpha)))

    def shortened(self, text: str, size: float, width: float, *, keep_end: bool = False) -> str:
        """A user's text on one line, with an ellipsis where it would be too wide."""
        return lettering.shortened(text, round(size * self.scale), int((width - 2) * self.scale), keep_end)

    def measure(
        self, text: str, size: float = 16, width: float = 10_000, weight: Weight = "Bold"
    ) -> tuple[float, float]:
        """The width and height that text needs when it is wrapped to `width`."""
        setting = lettering.fit(text, round(size * self.scale), weight, round(width * self.scale), 100_000)
        widest = max(lettering.length(line, setting.size, weight) for line in setting.lines)
        return widest / self.scale + 2, len(setting.lines) * setting.size * lettering.LEADING / self.scale

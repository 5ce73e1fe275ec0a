"""A rectangle on a screen or on paper, with y running down."""

from __future__ import annotations

from typing import NamedTuple


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float) -> Rect:
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: float, down: float | None = None) -> Rect:
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def shifted(self, x: float = 0, y: float = 0) -> Rect:
        return Rect(self.x + x, self.y + y, self.w, self.h)

    def band(self, top: float, height: float) -> Rect:
        """A strip across it. A negative `top` is measured from its bottom."""
        return Rect(self.x, (self.y if top >= 0 else self.bottom) + top, self.w, height)

    def columns(self, count: int, gap: float = 8) -> list[Rect]:
        width = (self.w - gap * (count - 1)) / max(1, count)
        return [Rect(self.x + i * (width + gap), self.y, width, self.h) for i in range(count)]

    def rows(self, count: int, gap: float = 8) -> list[Rect]:
        height = (self.h - gap * (count - 1)) / max(1, count)
        return [Rect(self.x, self.y + i * (height + gap), self.w, height) for i in range(count)]

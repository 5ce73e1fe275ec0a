"""Animations written as generators that yield once a frame, and the curves that they follow from 0 to 1."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator

from tada.models.geometry.pose import Vec

Script = Iterator[None]
_ENDED = object()


def arch(t: float) -> float:
    """Up to 1 and down again, as a thrown thing goes."""
    return 4 * t * (1 - t)


def springy(t: float) -> float:
    """Past 1, and back to it."""
    return 1 - (1 - t) ** 2 * math.cos(t * math.tau * 0.9)


def between(start: Vec, end: Vec, t: float, lift: float = 0) -> Vec:
    x, y, z = (a + (b - a) * t for a, b in zip(start, end, strict=True))
    return (x, y, z + lift * arch(t))


class Timeline:
    """Runs scripts one after another."""

    def __init__(self) -> None:
        self._scripts: deque[Script] = deque()
        self._frame_s = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._scripts)

    @property
    def waiting(self) -> int:
        return len(self._scripts)

    def add(self, script: Script) -> None:
        self._scripts.append(script)

    def update(self, seconds: float) -> None:
        self._frame_s = seconds
        while self._scripts and next(self._scripts[0], _ENDED) is _ENDED:
            self._scripts.popleft()

    def over(self, seconds: float) -> Iterator[float]:
        """The share of this time that has passed, for each frame. The last is exactly 1."""
        passed = 0.0
        while passed < seconds:
            passed += self._frame_s
            yield min(1.0, passed / seconds)

    def pause(self, seconds: float) -> Script:
        for _share in self.over(seconds):
            yield

"""Undo and redo, as lists of whole layouts."""

from __future__ import annotations

from collections import deque
from itertools import count

from tada.sim.state.layout import Layout

MOST_STEPS = 200


class History:
    """`version` names the present state: it is new after each change, and undo and redo bring old ones back."""

    def __init__(self) -> None:
        self.version = 0
        self._versions = count(1)
        self._past: deque[tuple[Layout, int]] = deque(maxlen=MOST_STEPS)
        self._future: list[tuple[Layout, int]] = []
        self._run: str | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def remember(self, before: Layout, run: str | None = None) -> None:
        """Call just before a change. Changes that follow each other with the same `run` are undone as one."""
        if run is None or run != self._run:
            self._past.append((before, self.version))
        self._run = run
        self._future.clear()
        self.version = next(self._versions)

    def undo(self, now: Layout) -> Layout:
        self._run = None
        self._future.append((now, self.version))
        layout, self.version = self._past.pop()
        return layout

    def redo(self, now: Layout) -> Layout:
        self._run = None
        self._past.append((now, self.version))
        layout, self.version = self._future.pop()
        return layout

"""Watching a saved game again: its moves one by one, and the buttons that pace them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic

from tada.sim.turns import Match, Move
from tada.sim.turns.game import Event, View
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler, Rect
from tada.ui.locale import _
from tada.ui.pictures import icons

_SPEEDS = (1, 2, 4)
_STEP = (icons.area(6, 6, 15, 12, 6, 18), icons.line(18.5, 6, 18.5, 18))


class Playback(Generic[View, Event]):
    """`match` starts afresh. The screen calls `advance` when it has shown the last move and the next is `due`."""

    def __init__(self, saved: Match[View, Event]) -> None:
        self.match = saved.restarted()
        self._moves = saved.record.moves
        self.shown = 0
        self.speed = _SPEEDS[0]  # by which the screen multiplies its time
        self.paused = self._stepping = False

    @property
    def next_move(self) -> Move | None:
        return self._moves[self.shown] if self.shown < len(self._moves) else None

    @property
    def due(self) -> bool:
        return self.next_move is not None and (self._stepping or not self.paused)

    @property
    def progress(self) -> str:
        if self.next_move is None and not self.match.over:
            return _("The game was saved here.")
        return _("Move {number} of {count}", number=self.shown, count=len(self._moves))

    def advance(self) -> Sequence[Event]:
        self.shown, self._stepping = self.shown + 1, False
        return self.match.act(*self._moves[self.shown - 1])

    def toggle(self) -> None:
        self.paused, self._stepping = not self.paused, False

    def _step(self) -> None:
        self.paused = self._stepping = True

    def _faster(self) -> None:
        self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]

    def draw(self, ui: Canvas, rect: Rect, restart: Handler) -> None:
        """A row of four buttons, in about 180 x 40."""
        again, pause, step, speed = rect.columns(4, 4)
        more = self.next_move is not None
        widgets.button(ui, "restart", again, "", restart, icon="turn-left", tip=_("Watch from the start"))
        icon = "play" if self.paused else "pause"
        widgets.button(ui, "pause", pause, "", self.toggle, icon=icon, enabled=more, tip=_("Pause or go on (Space)"))
        widgets.button(ui, "step", step, "", self._step, icon=_STEP, enabled=more, tip=_("One move"))
        widgets.button(ui, "speed", speed, f"×{self.speed}", self._faster, tip=_("Playback speed"))

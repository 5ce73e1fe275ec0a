"""The buttons that pace a game that is being shown again."""

from __future__ import annotations

from typing import Any

from tada.sim.room import requests as r
from tada.sim.room.client import Client
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _
from tada.ui.pictures import icons
from tada.ui.pictures.rect import Rect

_SPEEDS = (1, 2, 4)
_STEP = (icons.area(6, 6, 15, 12, 6, 18), icons.line(18.5, 6, 18.5, 18))


class PlaybackControls:
    def __init__(self, client: Client[Any]) -> None:
        assert client.status.replay is not None
        self._client = client
        self._moves = client.status.replay.moves
        self.speed = _SPEEDS[0]  # by which the screen multiplies its time
        self.paused = False
        self._stepping = False

    @property
    def has_more(self) -> bool:
        return self._client.turn.n < self._moves

    @property
    def progress(self) -> str:
        if not self.has_more and not self._client.turn.over:
            return _("The game was saved here.")
        return _("Move {number} of {count}", number=self._client.turn.n, count=self._moves)

    def toggle(self) -> None:
        self.paused = not self.paused

    def restart(self) -> None:
        self._client.send(r.Again(watch=True))

    def stepped(self) -> bool:
        """Whether it was a step that paused it, which the room knows of already."""
        stepping = self._stepping
        self._stepping = False
        return stepping

    def _step(self) -> None:
        self._stepping = not self.paused
        self.paused = True
        self._client.send(r.SetPlayback(self.speed, step=True))

    def _faster(self) -> None:
        self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]
        self._client.send(r.SetPlayback(self.speed))

    def draw(self, ui: Canvas, rect: Rect) -> None:
        """A row of four buttons, in about 180 x 40."""
        again, pause, step, speed = rect.columns(4, 4)
        more = self.has_more
        widgets.button(ui, "restart", again, "", self.restart, icon="turn-left", tip=_("Watch from the start"))
        icon = "play" if self.paused else "pause"
        widgets.button(ui, "pause", pause, "", self.toggle, icon=icon, enabled=more, tip=_("Pause or go on (Space)"))
        widgets.button(ui, "step", step, "", self._step, icon=_STEP, enabled=more, tip=_("One move"))
        widgets.button(ui, "speed", speed, f"×{self.speed}", self._faster, icon="faster", tip=_("Playback speed"))

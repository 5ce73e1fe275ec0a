"""A game of Leo shown again, as an onlooker saw it."""

from __future__ import annotations

from tada.sim.leo import LeoMatch
from tada.ui.engine.display import Event
from tada.ui.interface.canvas import Canvas, Rect
from tada.ui.interface.dialogs import Choice
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.screens.leo import notes, trays
from tada.ui.screens.leo.board import Board
from tada.ui.screens.table.playback import Playback
from tada.ui.stage import Stage

_BETWEEN_MOVES_S = 0.7
_NIGHT_S = 3.0


class LeoWatch(Board):
    def __init__(self, stage: Stage, saved: LeoMatch) -> None:
        self._saved, self.playback = saved, Playback(saved)
        super().__init__(stage, self.playback.match, self.playback.match.view())

    @property
    def is_still(self) -> bool:
        return super().is_still and not self.playback.due

    def update(self, seconds: float) -> None:
        super().update(seconds * self.playback.speed)
        pause_s = _NIGHT_S if self.director.view.phase == "night" else _BETWEEN_MOVES_S
        if self.playback.due and self.idle_s > pause_s and not self.stage.dialogs:
            self.director.show(self.playback.advance(), self.match.view(), announce=True)

    def handle(self, event: Event) -> bool:
        if event != Event("key", "space"):
            return super().handle(event)
        self.playback.toggle()
        return True

    def _restart(self) -> None:
        self.stage.show(lambda stage: LeoWatch(stage, self._saved))

    def draw(self, ui: Canvas) -> None:
        director, view = self.director, self.director.view
        self.draw_on_path(ui)
        self.draw_frame(ui)
        if self.ended:
            menu = Choice("menu", _("Back to the menu"), self.stage.go_home)
            self.draw_ending(ui, [menu, Choice("restart", _("Watch it again"), self._restart, theme.GREEN)])
        elif not director.has_camera:
            if view.phase == "night" and not director.busy:
                notes.night_note(ui, view, None)
            else:
                self.draw_meeting(ui)
            notes.prompt(ui, self.playback.progress)
            trays.draw_trays(ui, self.match.seats, view, trays.Offers())
            self.playback.draw(ui, Rect(ui.whole.right - 182, 54, 172, 40), self._restart)
            self.draw_tile_name(ui)

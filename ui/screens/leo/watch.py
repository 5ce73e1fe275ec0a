"""A game of Leo shown again, as an onlooker saw it."""

from __future__ import annotations

from tada.ui.engine.display import Event
from tada.ui.interface.canvas import Canvas
from tada.ui.interface.dialogs import Choice
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.screens.leo import notes, trays
from tada.ui.screens.leo.screen import LeoScreen
from tada.ui.screens.table.playback import PlaybackControls


class LeoWatch(LeoScreen):
    playback: PlaybackControls

    def handle(self, event: Event) -> bool:
        if event != Event("key", "space"):
            return super().handle(event)
        self.playback.toggle()
        return True

    def draw(self, ui: Canvas) -> None:
        director = self.director
        view = self.director.view
        self.draw_frame(ui)
        self.draw_on_path(ui)
        if self.ended:
            menu = Choice("menu", _("Back to the menu"), self.app.go_home, icon="home")
            again = Choice("restart", _("Watch it again"), self.playback.restart, theme.GREEN, "eye")
            self.draw_ending(ui, [menu, again])
        elif not director.has_camera:
            if view.phase == "night" and not director.busy:
                notes.night_note(ui, view, None)
            else:
                self.draw_meeting(ui)
            notes.prompt(ui, self.playback.progress)
            trays.draw_trays(ui, self.client.status.seats, view, trays.Offers())
            self.playback.draw(ui, Rect(ui.whole.right - 182, 54, 172, 40))
            self.draw_tile_name(ui)

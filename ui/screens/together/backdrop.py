"""The empty theatre, behind every screen that comes before a game on several devices."""

from __future__ import annotations

from tada.ui.app import App, Screen
from tada.ui.engine.camera import Shot
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView


class Backdrop(Screen):
    free_camera = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.theatre = Theatre(self.root)
        self.theatre.light(app.lighting)
        RingView(self.theatre.table)
        app.camera.go(Shot((0, 0, 70), 520, 9), at_once=True)

    @property
    def is_still(self) -> bool:
        return not self.theatre.is_cheering

    def update(self, seconds: float) -> None:
        self.theatre.update(seconds, self.app.camera.node)

    def draw_title(self, ui: Canvas, title: str) -> None:
        self.app.home_button(ui)
        self.app.corner_buttons(ui)
        ribbon = Rect.around(ui.whole.w / 2, 34, 460, 52)
        widgets.panel(ui, ribbon, theme.WINE, theme.GOLD, 18)
        ui.text(title, ribbon.inset(14, 2), 30, theme.GOLD, weight="ExtraBold")

    def draw_wait(self, ui: Canvas, words: str) -> None:
        widgets.bubble(ui, *ui.whole.centre, words, theme.WINE, 24, 600)

"""The gallery of the shipped scenes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from tada.scenes import FOLDER, scene_files
from tada.sim.physics.laying import lay_out
from tada.sim.scene.reader import load_scene
from tada.sim.scene.scene import Scene
from tada.sim.state.layout import Layout
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Rect
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.thumbnail import act_picture

_COLUMNS, _ROWS = 6, 3


@cache
def _shown(path: Path) -> tuple[Scene, Layout]:
    scene = load_scene(path)
    return scene, lay_out(scene)


class Gallery(Dialog):
    def __init__(self, chosen: Callable[[Path], object]) -> None:
        self._chosen = chosen
        files = scene_files()
        cards = [path for path in files if path.parent != FOLDER]
        self._shelves = {
            "basics": [path for path in files if path.parent == FOLDER],
            "cards": [path for path in cards if not path.stem.endswith("-miss")],
            "misses": [path for path in cards if path.stem.endswith("-miss")],
        }
        self._ready: set[Path] = set()
        self._open("basics")

    def _open(self, shelf: str) -> None:
        self._shelf, self._pages = shelf, widgets.Pages(_COLUMNS * _ROWS)

    def _pick(self, path: Path) -> None:
        self.close()
        self._chosen(path)

    def handle(self, event: Event) -> None:
        if not self._pages.take(event):
            super().handle(event)

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("Gallery"), 980, 610)
        paths = self._pages.of(self._shelves[self._shelf])
        self._ready.update([path for path in paths if path not in self._ready][:3])  # a few a frame, so as not to stall
        cells = [
            cell for row in Rect(room.x, room.y, room.w, room.h - 50).rows(_ROWS) for cell in row.columns(_COLUMNS)
        ]
        for path, cell in zip(paths, cells, strict=False):
            widgets.tile(ui, f"scene-{path.stem}", cell, partial(self._pick, path))
            if path in self._ready:
                scene, layout = _shown(path)
                ui.picture(
                    path, Rect(cell.x + 8, cell.y + 8, cell.w - 16, cell.h - 50), partial(act_picture, layout.pieces)
                )
                ui.text(tr(scene.title or path.stem), Rect(cell.x + 5, cell.bottom - 40, cell.w - 10, 37), 13)
                if scene.expect.stable is False or scene.expect.faults:
                    widgets.badge(ui, cell.right - 16, cell.y + 16, "!", theme.RED, 20)
        labels = {"basics": _("Ways to stack"), "cards": _("The cards"), "misses": _("Near misses")}
        for (shelf, label), place in zip(
            labels.items(), Rect(room.x, room.bottom - 40, 500, 42).columns(3), strict=True
        ):
            widgets.button(
                ui,
                f"gallery-{shelf}",
                place,
                label,
                partial(self._open, shelf),
                on=shelf == self._shelf,
                colour=theme.PAPER,
            )
        self._pages.draw(ui, Rect(room.right - 220, room.bottom - 40, 220, 42))

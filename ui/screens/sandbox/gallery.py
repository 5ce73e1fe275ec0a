"""Stacks to choose by their pictures: those that come with Tada, and the user's own."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from tada.models.base.errors import BadInput
from tada.models.base.files import Stamp, stamp
from tada.scenes import FOLDER, scene_files
from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.physics.initial_poses import lay_out
from tada.sim.scene.reader import load_scene
from tada.sim.scene.scene import Scene
from tada.sim.state.layout import Layout
from tada.ui.engine.display import Event
from tada.ui.home.folders import stacks_folder
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.interface.deleting import bin_button, delete_file
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.thumbnail import act_picture
from tada.ui.screens.sandbox.stack_file import StackFile, spare_copies

_COLUMNS = 6
_ROWS = 3
_FIRST = ("on-", "upside", "tower-", "pyramid", "beam-", "grand", "seesaw")  # the plainest ways to stack lead


def _rank(path: Path) -> int:
    return next((rank for rank, start in enumerate(_FIRST) if path.stem.startswith(start)), len(_FIRST))


class Gallery(Dialog):
    """`browse` looks in other folders. The spare copy of the `current` stack is left out."""

    def __init__(self, chosen: Callable[[Path], object], browse: Handler, box: Box, current: StackFile) -> None:
        self._chosen = chosen
        self._browse = browse
        self._box = box
        files = scene_files()
        cards = [path for path in files if path.parent != FOLDER]
        own = [(found, path) for path in stacks_folder().glob("[!.]*.toml") if (found := stamp(path))]
        self._shelves = {
            "mine": [path for _stamp, path in sorted(own, reverse=True) if not current.is_spare(path)],
            "basics": sorted((path for path in files if path.parent == FOLDER), key=_rank),
            "cards": [path for path in cards if not path.stem.endswith("-miss")],
            "misses": [path for path in cards if path.stem.endswith("-miss")],
        }
        self._stamps = {path: found for found, path in own}
        self._spares = spare_copies()
        self._shown: dict[Path, tuple[Scene, Layout] | None] = {}  # None for one that cannot be opened
        self._open("mine" if self._shelves["mine"] else "basics")

    def _open(self, shelf: str) -> None:
        self._shelf = shelf
        self._pages = widgets.Pages(_COLUMNS * _ROWS)

    def _leave_for(self, action: Handler) -> None:
        self.close()
        action()

    def _read(self, path: Path) -> tuple[Scene, Layout] | None:
        try:
            scene = load_scene(path, box=self._box if path in self._stamps else STANDARD)
            return scene, lay_out(scene)
        except BadInput:
            return None

    def handle(self, event: Event) -> None:
        if not self._pages.take(event):
            super().handle(event)

    def draw(self, ui: Canvas) -> None:
        room = self.frame(ui, _("Gallery"), 980, 610)
        paths = self._pages.of(self._shelves[self._shelf])
        grid = room._replace(h=room.h - 50)
        for path in [path for path in paths if path not in self._shown][:3]:  # a few a frame, so as not to stall
            self._shown[path] = self._read(path)
        if not paths:
            ui.text(_("The stacks that you save will be here."), grid, 18, theme.SOFT_INK)
        for path, cell in zip(
            paths, [cell for row in grid.rows(_ROWS) for cell in row.columns(_COLUMNS)], strict=False
        ):
            self._draw_stack(ui, path, cell)
        labels = {
            "mine": (_("My stacks"), "camera"),
            "basics": (_("Ways to stack"), "person"),
            "cards": (_("The cards"), "star"),
            "misses": (_("Near misses"), "warning"),
        }
        row = Rect(room.x, room.bottom - 40, 592, 42)
        for (shelf, (label, icon)), place in zip(labels.items(), row.columns(4, 6), strict=True):
            turn = partial(self._open, shelf)
            on = shelf == self._shelf
            widgets.button(ui, f"gallery-{shelf}", place, label, turn, icon=icon, size=15, on=on, colour=theme.PAPER)
        place = Rect(row.right + 12, row.y, 156, 42)
        browse = partial(self._leave_for, self._browse)
        widgets.button(ui, "browse", place, _("Other folders"), browse, icon="open", size=15)
        self._pages.draw(ui, Rect(room.right - 168, row.y, 168, 42))

    def _draw_stack(self, ui: Canvas, path: Path, cell: Rect) -> None:
        own = self._stamps.get(path)
        pick = partial(self._leave_for, partial(self._chosen, path))
        widgets.tile(ui, f"file-{path.name}" if own else f"scene-{path.stem}", cell, pick)
        picture = Rect(cell.x + 8, cell.y + 8, cell.w - 16, cell.h - 50)
        caption = ""
        if shown := self._shown.get(path):
            scene, layout = shown
            ui.picture((path, own), picture, partial(act_picture, layout.pieces))
            caption = tr(scene.title or path.stem)
            if not own and (scene.expect.stable is False or scene.expect.faults):
                widgets.badge(ui, cell.right - 16, cell.y + 16, "!", theme.RED, 20)
        elif path in self._shown:
            ui.icon("warning", Rect.around(*picture.centre, 48, 48), theme.RED)
        if own:
            caption = ui.shortened(self._name(path, own), 13, 1.6 * cell.w)
            delete = partial(delete_file, self.app, path, partial(self._shelves["mine"].remove, path))
            bin_button(ui, self.app, f"delete-{path.name}", Rect(cell.right - 34, cell.y + 4, 30, 30), caption, delete)
        ui.text(caption, Rect(cell.x + 5, cell.bottom - 40, cell.w - 10, 37), 13)

    def _name(self, path: Path, written: Stamp) -> str:
        if path not in self._spares:
            return path.stem
        return _("Not saved") + f" {datetime.fromtimestamp(written.modified_ns / 1e9):%Y-%m-%d %H:%M}"

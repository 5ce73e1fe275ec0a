"""The tray of pieces."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import BASIC_KINDS, Kind
from tada.sim.circus.box.box import Box
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas, Handler
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.pictures.thumbnail import kind_picture

WIDTH = 140.0


class Tray:
    def __init__(self, take: Callable[[Kind], object], open_prop: Handler, open_folder: Handler) -> None:
        self._take = take
        self._open_prop = open_prop
        self._open_folder = open_folder
        self.shelf = "cast"
        self._pages = widgets.Pages(10)

    def _kinds(self, box: Box, props: Mapping[str, Kind]) -> list[Kind]:
        """A stack's own prop takes the place of the box's piece of that name."""
        if self.shelf == "props":
            return [*props.values(), *(box.kinds[n] for n in box.own_kinds if n not in BUILT_IN and n not in props)]
        names = BASIC_KINDS if self.shelf == "cast" else list(box.guests)
        return [props.get(name) or box.kinds[name] for name in names]

    def draw(self, ui: Canvas, x: float, y: float, box: Box, props: Mapping[str, Kind], *, has_folder: bool) -> None:
        openers = [("open-prop", _("Open a prop"), self._open_prop)]
        if not has_folder:
            openers.append(("open-folder", _("Open a folder of drawings"), self._open_folder))
        if self.shelf != "props":
            openers = []
        kinds = self._kinds(box, props)
        self._pages.size = 8 if openers else 10
        shown = self._pages.of(kinds)
        rows = (len(shown) + 1) // 2
        rect = Rect(x, y, WIDTH, 50 + rows * 74 + 58 * len(openers) + 36 * (len(kinds) > len(shown)))
        widgets.panel(ui, rect)
        shelves = {
            "cast": ("person", _("Acrobats and props")),
            "guests": ("star", _("Guest stars")),
            "props": ("open", _("Your own props")),
        }
        for (shelf, (icon, tip)), place in zip(
            shelves.items(), Rect(x + 7, y + 7, WIDTH - 14, 34).columns(3, 3), strict=True
        ):
            choose = partial(setattr, self, "shelf", shelf)
            widgets.button(
                ui, f"shelf-{shelf}", place, "", choose, icon=icon, tip=tip, on=self.shelf == shelf, colour=theme.PAPER
            )
        for index, kind in enumerate(shown):
            cell = Rect(x + 7 + index % 2 * 65, y + 46 + index // 2 * 74, 61, 70)
            hovered = ui.add(Area(f"tray-{kind.name}", cell, on_press=partial(self._take, kind), tip=tr(kind.label)))
            ui.plate(cell, theme.WHITE if hovered else theme.PAPER, 10)
            ui.picture(("kind", kind), cell.inset(3, 5), partial(kind_picture, kind), zoom=1.1 if hovered else 1)
        below = y + 46 + rows * 74
        for index, (name, label, action) in enumerate(openers):
            place = Rect(x + 7, below + 58 * index, WIDTH - 14, 52)
            widgets.button(ui, name, place, label, action, colour=theme.GREEN, size=14)
        self._pages.draw(ui, Rect(x + 7, rect.bottom - 39, WIDTH - 14, 32), "tray")

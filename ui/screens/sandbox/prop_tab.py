"""The sandbox's Prop tab: a piece's size and weight, sliders that change it, and what reading its file found."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from tada.models.base.errors import BadInput
from tada.models.base.text import Text
from tada.models.importing import request
from tada.models.pieces.kind import Kind
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect

_SLIDER_LIMITS = {"scale": (0.25, 4.0), "density_g_cm3": (0.1, 12.0), "friction": (0.05, 2.0)}
_UNITS = (None, "in", "cm", "m", "mm")
_RESCUE_HEIGHT_MM = 30.0


class PropSource(Protocol):
    """Where the piece comes from, and where its changes go: a file by itself, or a box."""

    @property
    def path(self) -> Path | None: ...

    @property
    def kind(self) -> Kind | None:
        """The last version that could be read."""

    @property
    def error(self) -> BadInput | None: ...

    @property
    def progress(self) -> tuple[Text, float] | None:
        """While the piece is being read: the step, and the share that is done."""

    @property
    def keys(self) -> Mapping[str, Any]:
        """The keys of a prop's table that are set."""

    def change(self, keys: Mapping[str, Any]) -> None:
        """Set these keys, and remove those that are None."""


class PropTab:
    def __init__(self, source: PropSource) -> None:
        self.source = source
        self._sliding: dict[str, float] = {}  # the value of the slider that is being dragged

    def update(self, *, is_button_down: bool) -> None:
        if self._sliding and not is_button_down:
            self.source.change(self._sliding)
            self._sliding = {}

    def _slide(self, key: str, logarithm: float) -> None:
        self._sliding[key] = float(f"{math.exp(logarithm):.2g}")

    def draw(self, ui: Canvas, rect: Rect) -> None:
        path = self.source.path
        kind = self.source.kind
        title = path.name if path else tr(kind.label) if kind else ""
        ui.text(ui.shortened(title, 15, rect.w), rect.band(0, 22), 15, theme.WINE)
        top = 24.0
        if kind:
            size = " × ".join(f"{side:.3g}" for side in kind.shape.size)
            ui.text(f"{size} mm,  {kind.mass_g:.3g} g", rect.band(top, 18), 12.5)
            self._draw_sliders(ui, rect.band(top + 20, 120), kind)
            top += 142
        if progress := self.source.progress:
            step, share = progress
            ui.text(tr(step), rect.band(top, 36), 12.5, theme.SOFT_INK)
            bar = rect.band(top + 40, 8)
            ui.fill(bar, theme.PAPER)
            ui.fill(bar._replace(w=bar.w * max(0.04, share)), theme.GREEN)
            return
        self._draw_notes(ui, rect.band(top, rect.h - top - 36))
        if path and path.suffix.lower() in request.SUFFIXES:
            self._draw_file_buttons(ui, rect.band(-32, 32), path)

    def _draw_sliders(self, ui: Canvas, rect: Rect, kind: Kind) -> None:
        usual = {"scale": 1.0, "density_g_cm3": kind.density_g_cm3, "friction": kind.friction}
        values: dict[str, Any] = {**usual, **self.source.keys, **self._sliding}
        labels = {"scale": _("Scale"), "density_g_cm3": _("Density (g/cm³)"), "friction": _("Friction")}
        for (key, (low, high)), row in zip(_SLIDER_LIMITS.items(), rect.rows(3, 0), strict=True):
            value = max(values[key]) if isinstance(values[key], list | tuple) else values[key]  # a scale for each axis
            ui.text(labels[key], Rect(row.x + 4, row.y, row.w - 50, 18), 12.5, align="left")
            ui.text(f"{value:.3g}", Rect(row.right - 50, row.y, 46, 18), 12.5, theme.RED, "right")
            limits = (math.log(low), math.log(high))
            widgets.slider(ui, key, row.band(16, 24), math.log(max(value, low)), limits, partial(self._slide, key))

    def _draw_notes(self, ui: Canvas, rect: Rect) -> None:
        """Why the file could not be read, or else its warnings and what was assumed. The tip has them in full."""
        error = self.source.error
        kind = self.source.kind
        remarks = [*kind.warnings, *kind.assumed] if kind else []
        notes = [error.cause] if error else remarks
        words = "\n".join(map(tr, notes))
        colour = theme.RED if error or (kind and kind.warnings) else theme.SOFT_INK
        ui.add(Area("notes", rect, tip=words))
        brief = ui.shortened(words.replace("\n", ". "), 11, rect.w * max(1, rect.h // 15 - 1))
        ui.text(brief, rect, 11.5, colour, "left", top=True)

    def _draw_file_buttons(self, ui: Canvas, rect: Rect, path: Path) -> None:
        """For what a file may not say for itself: its units, and which way is up."""
        keys = self.source.keys
        units = keys.get("units")
        next_units = _UNITS[(_UNITS.index(units) + 1) % len(_UNITS)] if units in _UNITS else None
        has_height = keys.get("height_mm") is not None
        is_y_up = keys.get("up") == "y"
        is_drawing = path.suffix.lower() in request.DRAWING_SUFFIXES  # a drawing has its own up
        places = rect.columns(2 if is_drawing else 3, 3)

        def button(name: str, place: Rect, label: str, on: bool, change: dict[str, Any], tip: str = "") -> None:
            action = partial(self.source.change, change)
            widgets.button(ui, f"prop-{name}", place, label, action, size=12, on=on, colour=theme.PAPER, tip=tip)

        tip = _("For a file whose units are unknown")
        button("units", places[0], units or _("Units"), bool(units), {"units": next_units, "height_mm": None}, tip)
        label = _("{mm:g} mm tall", mm=keys.get("height_mm") or _RESCUE_HEIGHT_MM)
        height_mm = None if has_height else _RESCUE_HEIGHT_MM
        button("height", places[1], label, has_height, {"units": None, "height_mm": height_mm}, tip)
        if not is_drawing:
            button("up", places[2], _("y is up"), is_y_up, {"up": "z" if is_y_up else "y"})

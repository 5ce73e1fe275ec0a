"""The designer's bench: a prop from a file, changed by sliders and read again whenever the file is saved."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tada.models.base.errors import BadInput
from tada.models.base.files import Stamp, stamp
from tada.models.base.text import Text
from tada.models.importing import request
from tada.models.pieces.kind import Kind
from tada.models.pieces.opening import Changes, open_prop
from tada.sim.jobs.background import Background, Send
from tada.sim.jobs.job import Job
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect

SUFFIXES = (*request.SUFFIXES, ".toml")
_LOOK_EVERY_S = 0.4
_SLIDERS = {"scale": (0.25, 4.0), "density_g_cm3": (0.1, 12.0), "friction": (0.05, 2.0)}
_UNITS = (None, "in", "cm", "m", "mm")
_RESCUE_HEIGHT_MM = 30.0


def _read(send: Send, path: Path, changes: Changes) -> None:
    send(open_prop(path, changes, lambda *progress: send(progress)))


class Bench:
    """`changed(old, new)` is called with each new version of the prop. A file that fails leaves the last good one."""

    def __init__(
        self,
        path: Path,
        known: Mapping[str, Kind],
        taken: Collection[str],
        changed: Callable[[Kind | None, Kind], object],
    ) -> None:
        self.path = path
        self._known = known
        self._taken = taken
        self._changed = changed
        self.kind: Kind | None = None
        self.error: BadInput | None = None
        self.values: dict[str, Any] = {}
        self._base: Kind | None = None
        self._hints = Changes()
        self._worker: Background | None = None
        self._progress: tuple[Text, float] | None = None
        self._applied: dict[str, float] = {}
        self._since_s = 0.0
        self._load()

    def _stamps(self) -> list[Stamp | None]:
        return [stamp(path) for path in self._watched]

    def _load(self) -> None:
        self.close()
        self._watched = self._base.files if self._base else (self.path,)
        self._seen = self._stamps()
        self._progress = None
        self._worker = Background(Job(_read, self.path, self._hints))

    def _hint(self, hints: dict[str, Any]) -> None:
        self._hints = replace(self._hints, **hints)
        self._load()

    @property
    def is_loading(self) -> bool:
        return self._worker is not None and not self._worker.done

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def update(self, seconds: float, *, sliding: bool) -> None:
        for item in self._worker.poll() if self._worker else ():
            if isinstance(item, Kind):
                self._base = item
                if item.files != self._watched:
                    self._watched = item.files
                    self._seen = self._stamps()
                self._apply()
            elif isinstance(item, BadInput):
                self.error = item
            else:
                self._progress = item
        if self._base and self.values != self._applied and not sliding:
            self._apply()
        self._since_s += seconds
        if self._since_s > _LOOK_EVERY_S:
            self._since_s = 0.0
            if self._stamps() != self._seen:
                self._load()

    def _apply(self) -> None:
        assert self._base is not None
        self._applied = dict(self.values)
        self.error = None
        try:
            kind = open_prop(self._base, Changes(**self.values), known=self._known)
        except BadInput as error:
            self.error = error
            return
        name = self.kind.name if self.kind else kind.name
        while self.kind is None and name in self._taken:
            name += "'"
        old = self.kind
        self.kind = replace(kind, name=name)
        self._changed(old, self.kind)

    def _slide(self, key: str, logarithm: float) -> None:
        self.values[key] = float(f"{math.exp(logarithm):.2g}")

    def draw(self, ui: Canvas, rect: Rect) -> None:
        ui.text(ui.shortened(self.path.name, 15, rect.w), Rect(rect.x, rect.y, rect.w, 22), 15, theme.WINE)
        kind = self.kind
        y = rect.y + 24
        if kind:
            size = " × ".join(f"{side:.3g}" for side in kind.shape.size)
            ui.text(f"{size} mm,  {kind.mass_g:.3g} g", Rect(rect.x, y, rect.w, 18), 12.5)
            now = {"scale": 1.0, "density_g_cm3": kind.density_g_cm3, "friction": kind.friction} | self.values
            labels = (_("Scale"), _("Density (g/cm³)"), _("Friction"))
            for (key, (low, high)), label in zip(_SLIDERS.items(), labels, strict=True):
                y += 20
                ui.text(label, Rect(rect.x + 4, y, rect.w - 50, 18), 12.5, align="left")
                ui.text(f"{now[key]:g}", Rect(rect.right - 50, y, 46, 18), 12.5, theme.RED, "right")
                place = Rect(rect.x, y + 16, rect.w, 24)
                limits = (math.log(low), math.log(high))
                widgets.slider(ui, key, place, math.log(max(now[key], low)), limits, partial(self._slide, key))
                y += 20
            y += 22
        self._draw_state(ui, Rect(rect.x, y, rect.w, rect.bottom - y))

    def _draw_state(self, ui: Canvas, rect: Rect) -> None:
        if self.is_loading:
            words, share = (
                (tr(self._progress[0]), self._progress[1]) if self._progress else (_("Reading the file"), 0.0)
            )
            ui.text(words, Rect(rect.x, rect.y, rect.w, 36), 12.5, theme.SOFT_INK)
            ui.fill(Rect(rect.x, rect.y + 40, rect.w, 8), theme.PAPER)
            ui.fill(Rect(rect.x, rect.y + 40, rect.w * max(0.04, share), 8), theme.GREEN)
            return
        notes = [self.error.cause] if self.error else [*self.kind.warnings, *self.kind.assumed] if self.kind else []
        words = "\n".join(map(tr, notes))
        room = Rect(rect.x, rect.y, rect.w, rect.h - 36)
        alarming = bool(self.error or (self.kind and self.kind.warnings))
        ui.add(Area("notes", room, tip=words))
        brief = ui.shortened(words.replace("\n", ". "), 11, room.w * max(1, room.h // 15 - 1))
        ui.text(brief, room, 11.5, theme.RED if alarming else theme.SOFT_INK, "left", top=True)
        if self.path.suffix.lower() != ".toml":
            self._draw_hints(ui, Rect(rect.x, rect.bottom - 32, rect.w, 32))

    def _draw_hints(self, ui: Canvas, rect: Rect) -> None:
        """What a model's file cannot say for itself."""
        units = self._hints.units
        sized = self._hints.height_mm is not None
        y_up = self._hints.up == "y"
        following = _UNITS[(_UNITS.index(units) + 1) % len(_UNITS)]
        hints: list[tuple[str, str, bool, dict[str, Any]]] = [
            ("units", units or _("Units"), bool(units), {"units": following, "height_mm": None}),
            (
                "height",
                _("{mm:g} mm tall", mm=_RESCUE_HEIGHT_MM),
                sized,
                {"units": None, "height_mm": None if sized else _RESCUE_HEIGHT_MM},
            ),
            ("up", _("y is up"), y_up, {"up": "z" if y_up else "y"}),
        ]
        if self.path.suffix.lower() in request.DRAWING_SUFFIXES:  # a drawing has its own up
            hints.pop()
        for (name, label, on, change), place in zip(hints, rect.columns(len(hints), 3), strict=True):
            tip = "" if name == "up" else _("For a file whose units are unknown")
            widgets.button(
                ui,
                f"prop-{name}",
                place,
                label,
                partial(self._hint, change),
                size=12,
                on=on,
                colour=theme.PAPER,
                tip=tip,
            )

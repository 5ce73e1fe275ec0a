"""The sandbox's view of forces: where they run, the weakest contact, and how far the table could tilt."""

from __future__ import annotations

from dataclasses import dataclass

from tada.sim.physics.forces import Force, forces_of
from tada.sim.physics.margin import Margin, margin_of
from tada.sim.physics.statics import Statics
from tada.sim.state.layout import Layout
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _
from tada.ui.pictures import icons, theme
from tada.ui.pictures.rect import Rect

ICON = (
    icons.line(12, 3, 12, 10),
    *icons.arrow(icons.line(12, 10, 6.5, 18)),
    *icons.arrow(icons.line(12, 10, 17.5, 18)),
)


@dataclass(frozen=True)
class Strain:
    forces: tuple[Force, ...]
    margin: Margin | None

    @classmethod
    def of(cls, layout: Layout) -> Strain:
        return cls(forces_of(layout, Statics(layout).contacts()), margin_of(layout))

    @property
    def words(self) -> str:
        if self.margin is None:
            return _("It is on the very edge of falling.")
        if self.margin.how == "slides":
            return _("Tilt it {degrees:.1f}° more, and it slides at the red spot.", degrees=self.margin.tilt_deg)
        return _("Tilt it {degrees:.1f}° more, and it tips at the red spot.", degrees=self.margin.tilt_deg)

    def draw(self, ui: Canvas, rect: Rect) -> None:
        widgets.dark_panel(ui, rect)
        ui.text(self.words, rect.inset(10, 4), 15, theme.CREAM)

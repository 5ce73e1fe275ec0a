"""The sandbox's Force view: where the loads run, the weakest contact, and how the table could tilt.

Statics can take seconds, so it runs in another process.
"""

from __future__ import annotations

from tada.models.base.errors import BadInput
from tada.sim.jobs.background import Standby
from tada.sim.jobs.job import Job
from tada.sim.physics.margin import Margin
from tada.sim.state.layout import Layout
from tada.ui.engine.modelling import Node
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring.overlays import draw_forces
from tada.ui.ring.view import RingView
from tada.ui.screens.sandbox.jobs import Forces, send_forces


def margin_words(margin: Margin | None) -> str:
    if margin is None:
        return _("It is on the very edge of falling.")
    sides = (  # anticlockwise from +x
        _("right side"),
        _("back right"),
        _("back edge"),
        _("back left"),
        _("left side"),
        _("front left"),
        _("front edge"),
        _("front right"),
    )
    side = sides[round(margin.downhill_deg / 45) % len(sides)]
    if margin.how == "slides":
        return _(
            "Lower the table's {side} by {degrees:.1f}°, and it slides at the red spot.",
            side=side,
            degrees=margin.tilt_deg,
        )
    return _(
        "Lower the table's {side} by {degrees:.1f}°, and it tips at the red spot.", side=side, degrees=margin.tilt_deg
    )


class ForceView:
    def __init__(self, view: RingView) -> None:
        self._view = view
        self._worker = Standby(urgent=True)
        self._layout: Layout | None = None
        self._node: Node | None = None
        self.result: Forces | BadInput | None = None

    def close(self) -> None:
        self._worker.close()

    def show(self, layout: Layout | None) -> None:
        """The forces in a layout at rest, as soon as they are known; or none."""
        if layout == self._layout:
            return
        self._layout = layout
        self.result = None
        if self._node:
            self._node.remove_node()
        self._node = None
        if layout:
            self._worker.submit(Job(send_forces, layout))

    def update(self) -> None:
        for result in self._worker.poll():
            if self._layout is None:
                continue
            self.result = result
            if isinstance(result, Forces):
                self._node = draw_forces(self._view, result.forces, result.margin)

    def draw(self, ui: Canvas, rect: Rect) -> None:
        if self._layout is None:
            return
        if self.result is None:
            words = _("Working out the forces…")
        else:
            words = margin_words(self.result.margin) if isinstance(self.result, Forces) else tr(self.result)
        widgets.dark_panel(ui, rect)
        ui.text(words, rect.inset(10, 4), 15, theme.CREAM)

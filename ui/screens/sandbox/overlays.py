"""What the sandbox draws over the pieces, and the buttons that switch each overlay on and off."""

from __future__ import annotations

from functools import partial

from tada.models.pieces.kind import Kind
from tada.sim.state import arena
from tada.ui.engine.modelling import Node
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _
from tada.ui.pictures import icons, theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring.local_workbench import LocalWorkbench
from tada.ui.ring.overlays import draw_overlays
from tada.ui.ring.ruler import Ruler
from tada.ui.screens.sandbox import prop_overlay
from tada.ui.screens.sandbox.force_view import ForceView

_FORCE_ICON = (
    icons.line(12, 3, 12, 10),
    *icons.arrow(icons.line(12, 10, 6.5, 18)),
    *icons.arrow(icons.line(12, 10, 17.5, 18)),
)
_MORE_ICON = tuple(icons.dot(x, 12, 1.0) for x in (5, 12, 19))


class Overlays:
    def __init__(self, workbench: LocalWorkbench) -> None:
        self._workbench = workbench
        self._ruler = Ruler(workbench.view.root)
        self.forces = ForceView(workbench.view)
        self.shown = {"ruler"}
        self._has_more = False  # whether the buttons that only a designer needs are in sight
        self._nodes: list[Node] = []
        self._drawn_for: object = None

    def close(self) -> None:
        self.forces.close()

    def toggle(self, overlay: str) -> None:
        self.shown ^= {overlay}

    def _toggle_more(self) -> None:
        self._has_more = not self._has_more
        self.shown -= {"contacts", "carries", "mass"}

    def update(self, height_mm: float, prop: Kind | None) -> None:
        """Pieces of the kind `prop` show their balance and, with the contacts, their convex parts."""
        workbench = self._workbench
        # The reading itself is kept, so that a new one cannot have its id.
        state = (workbench.is_read, workbench.ring.settled, workbench.grip.held, prop, frozenset(self.shown))
        subject = (id(workbench.reading), state, workbench.reading)
        if subject != self._drawn_for:
            self._drawn_for = subject
            self._redraw(height_mm, prop)
        self.forces.update()

    def _redraw(self, height_mm: float, prop: Kind | None) -> None:
        workbench = self._workbench
        view = workbench.view
        for node in self._nodes:
            node.remove_node()
        props = [name for name, piece in view.pieces.items() if piece.kind is prop]
        parted = props if "contacts" in self.shown else []  # the parts hide the paint
        self._nodes = [prop_overlay.hulls(view.pieces[name].kind.shape).copy_to(view.nodes[name]) for name in parted]
        if "ruler" in self.shown:
            self._ruler.root.show()
        else:
            self._ruler.root.hide()
        has_forces = "forces" in self.shown and workbench.is_read and workbench.ring.settled and workbench.reading
        self.forces.show(workbench.ring.layout() if has_forces else None)
        if workbench.is_read:
            self._ruler.show_lines(arena.ruler_value(height_mm) + 1 if height_mm else 0)
            contacts = workbench.ring.contacts()
            resting = [name for name in props if name in workbench.reading]
            self._nodes.append(draw_overlays(view, self.shown, workbench.reading, contacts))
            self._nodes.append(prop_overlay.draw_balance(view, resting, contacts))

    def draw_buttons(self, ui: Canvas, x: float, width: float) -> None:
        """In a panel at the bottom of the window, with the camera's buttons."""
        panel = Rect(x, ui.whole.bottom - 134, width, 124)
        widgets.dark_panel(ui, panel)
        upper, lower = panel.inset(8).rows(2, 7)
        buttons = {
            "ruler": (_("Ruler"), _("The ruler, which scores red acrobats")),
            "forces": (_("Force"), _("Lines of force, and the weakest contact")),
        }
        if self._has_more:
            buttons["contacts"] = (_("Touch"), _("Contact points; a larger one bears more"))
            buttons["carries"] = (_("Carry"), _("Who carries whom"))
            buttons["mass"] = (_("Mass"), _("Centres of mass"))
        for (overlay, (label, tip)), place in zip(buttons.items(), upper.columns(len(buttons), 3), strict=True):
            icon = _FORCE_ICON if overlay == "forces" else overlay
            toggle = partial(self.toggle, overlay)
            widgets.button(ui, f"look-{overlay}", place, label, toggle, icon=icon, tip=tip, on=overlay in self.shown)
        more = lower.columns(4, 4)[-1]
        self._workbench.draw_view_buttons(ui, lower._replace(w=lower.w - more.w - 4))
        widgets.button(
            ui, "look-more", more, _("More"), self._toggle_more, icon=_MORE_ICON, colour=theme.PAPER, on=self._has_more
        )

"""Building in a ring with the mouse: the hand, its tool bar and keys, and the camera's views.

The sandbox, the puzzles, the lesson and a performance all build on a workbench. They differ in where the physics runs:
in this process (`LocalWorkbench`, which adds undo), or in a game's room.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import partial

from tada.sim.circus.game.lessons import BUILDING_RULES
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.state.commands import HandCommand
from tada.sim.state.hands import HandStyle
from tada.sim.state.layout import Placed
from tada.sim.state.snapshot import Landing
from tada.ui.app import App
from tada.ui.engine.camera import Shot
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures.rect import Rect
from tada.ui.ring import controls, sheet
from tada.ui.ring.grip import Grip
from tada.ui.ring.view import LIT, RingView
from tada.ui.ring.viewpoints import VIEWPOINTS, CameraAngle, shot_from

_EXPLAIN_AFTER_S = 0.9


class Workbench(ABC):
    def __init__(self, app: App, view: RingView, home: Shot, hand: HandStyle = "gentle") -> None:
        self.app = app
        self.view = view
        self.home = home  # the camera's shot from the front
        self.hand = hand
        self.grip = Grip(app, view, self.send)
        self._held: str | None = None  # as the ring last told it
        self._hovered: str | None = None
        self._hovered_since_s = 0.0

    @abstractmethod
    def send(self, command: HandCommand) -> None:
        """Pass a command to the ring."""

    @abstractmethod
    def put_away(self) -> None:
        """Take the piece in hand out of the act."""

    @property
    def put_away_label(self) -> str:
        return _("Put back")

    def handle(self, event: Event) -> bool:
        """Whether the event was for the hand or the camera."""
        if event.kind == "key" and event.name in ("delete", "backspace"):
            self.put_away()
            return True
        return self.grip.handle(event) or self.handle_view_key(event)

    def handle_view_key(self, event: Event) -> bool:
        for viewpoint in VIEWPOINTS:
            if event == Event("key", viewpoint.key) and self.app.screen.free_camera:
                self._look_from(viewpoint)
                return True
        return False

    def _look_from(self, viewpoint: CameraAngle) -> None:
        self.app.camera.go(shot_from(viewpoint, self.home))

    def follow_pointer(self, *, is_read: bool) -> None:
        """Call once a frame. `is_read` is false while pieces move, and none is explained then."""
        self.grip.update()
        hovered = self.grip.hovered.name if self.grip.hovered else None
        if hovered != self._hovered or not is_read:
            self._hovered = hovered
            self._hovered_since_s = self.app.time_s

    def show(self, pieces: Mapping[str, Placed], held: str | None, landing: Landing | None) -> None:
        """The pieces, the ghost of the one in hand, and a light on that or on the one under the pointer."""
        self.view.show(pieces)
        self._held = held
        piece = pieces.get(held) if held else None
        self.view.show_ghost(Placed(piece.kind, landing.pose) if piece and landing else None)
        lit = held or (self.grip.hovered.name if self.grip.hovered else None)
        self.view.tint({lit: LIT} if lit else {})

    def draw_over_pieces(self, ui: Canvas, score: ScoreSheet | None = None, *, is_building: bool = True) -> None:
        """Each piece's points, if they are known; and a glove on the one in hand, which might seem to stand there."""
        if score:
            sheet.draw_tokens(self.app, self.view, score, hidden=[self._held], is_building=is_building)
        if self._held in self.view.pieces:
            controls.draw_glove(ui, *self.app.on_canvas(self.view.top_of(self._held), self.view.root))

    def draw_explanation(self, score: ScoreSheet) -> None:
        """A picture of what to put right; and what the piece under a resting pointer earns, or why it does not."""
        faults = [fault for fault in score.faults if fault.piece in self.view.pieces]
        if faults and not self._held:
            fault = min(faults, key=lambda each: (each.piece != self._hovered, BUILDING_RULES[each.code].can_wait))
            sheet.draw_fault_picture(self.app, self.view, fault, is_building=True)
        has_rested = self.app.time_s > self._hovered_since_s + _EXPLAIN_AFTER_S
        if has_rested and self._hovered in self.view.pieces:
            sheet.explain_piece(self.app, self.view, score, self._hovered)

    def draw_tool_bar(self, ui: Canvas, middle: float) -> None:
        """Along the bottom of the window, centred on the x `middle`."""
        controls.draw_tool_bar(ui, middle, self.grip, self.hand, self.put_away, self.put_away_label)

    def draw_view_buttons(self, ui: Canvas, rect: Rect) -> None:
        goal = self.app.camera.goal
        for viewpoint, place in zip(VIEWPOINTS, rect.columns(len(VIEWPOINTS), 4), strict=True):
            shot = shot_from(viewpoint, self.home)
            widgets.button(
                ui,
                f"hand-{viewpoint.name}",
                place,
                tr(viewpoint.label),
                partial(self._look_from, viewpoint),
                icon=viewpoint.name,
                on=(goal.pitch_deg, goal.yaw_deg) == (shot.pitch_deg, shot.yaw_deg),
                enabled=self.app.screen.free_camera,
                key=viewpoint.key,
            )

"""The mouse and keys as a hand: picking up, carrying, turning and letting go."""

from __future__ import annotations

import math
from collections.abc import Callable

from tada.models.geometry.pose import Vec, Y, Z
from tada.models.geometry.ray import Ray
from tada.sim.ring.constants import TURN_STEP_DEG
from tada.sim.ring.picking import Hit, pick
from tada.sim.state import commands as c
from tada.ui.app import App
from tada.ui.engine.display import Event
from tada.ui.ring.view import RingView

_DRAG_UNITS = 6.0  # a press that travels further than this is a drag, and not a click
_CLICK_S = 0.45  # as is one that lasts longer
_FINE_GAIN = 0.2
_FINE_LEASH_UNITS = 45.0  # fine motion trails the pointer by at most this, so that it can still cross the ring
_NOTCH_MM = 3.0


class Grip:
    """A drag carries a piece until the button comes up. A click lifts it, and a second click sets it down."""

    def __init__(self, app: App, view: RingView, send: Callable[[c.HandCommand], None]) -> None:
        self._app = app
        self._view = view
        self._send = send
        self.held: str | None = None
        self.hovered: Hit | None = None
        self.depth = self.fine = False
        self.may_grab: Callable[[str], bool] = lambda name: True
        self.before_grab: Callable[[str], object] = lambda name: None
        self.dropped_on: Callable[[str], object] = lambda area: None
        self._pointed: Ray | None = None
        self._pressed: tuple[tuple[float, float], float] | None = None  # where and when, while the button is down
        self._dragged = self._moved = self._been_out = False
        self._spot = self._pointer = self._origin = (0.0, 0.0)
        self._keys: dict[str, Callable[[], None]] = {
            "q": lambda: self.turn(1),
            "e": lambda: self.turn(-1),
            "f": self.flip,
            "r": self.roll,
            "arrow_up": lambda: self.lift(1),
            "arrow_down": lambda: self.lift(-1),
            "x": self.toggle_depth,
            "z": self.toggle_fine,
        }

    @property
    def _is_fine(self) -> bool:
        return self.fine or "shift" in self._app.down

    def grab(self, name: str, at: Vec) -> None:
        """Take hold of a piece by a point of it, with the button down."""
        self._send(c.Grab(name, at))
        self.held = name
        self._pointed = None
        self._spot = self._pointer = self._origin = self._app.pointer
        self._been_out = False  # over the scene, since it was picked up
        self._pressed = (self._app.pointer, self._app.time_s)
        self._dragged = False
        self._moved = False
        if self.depth:
            self._tell_depth()

    def release(self) -> None:
        self._follow()
        self._send(c.Release())
        self.forget()

    def forget(self) -> None:
        """The piece is no longer in the hand."""
        if self.held:  # the next piece starts in the act's plane, at full speed
            self.depth = self.fine = False
        self.held = self._pressed = None

    def turn(self, way: int) -> None:
        self._send(c.Turn(Z, way * TURN_STEP_DEG / (5 if self._is_fine else 1)))

    def flip(self) -> None:
        self._send(c.Turn(Y, 180))

    def roll(self) -> None:
        self._send(c.Turn(Y, 90))

    def lift(self, way: int) -> None:
        self._send(c.Lift(way * _NOTCH_MM / (3 if self._is_fine else 1)))

    def toggle_fine(self) -> None:
        self.fine = not self.fine

    def toggle_depth(self) -> None:
        self.depth = not self.depth
        if self.held:
            self._tell_depth()

    def _tell_depth(self) -> None:
        ray = self._app.ray(self._spot, self._view.root) if self._app.pointer_in_scene else None
        self._send(c.Depth(self.depth, ray))
        self._pointed = None

    def handle(self, event: Event) -> bool:
        if event == Event("press", "left"):
            return self._press()
        if event == Event("release", "left") and self._pressed:
            self._button_up(self._pressed[1])
        elif event.kind == "wheel" and self.held:
            self.lift(1 if event.name == "up" else -1)
        elif event.name in self._keys and "control" not in self._app.down and event.kind in ("key", "repeat"):
            if event.kind == "key" or event.name not in "frxz":
                self._keys[event.name]()
        else:
            return False
        return True

    def _press(self) -> bool:
        if self.held:
            self.release()
            return True
        # A quick hand has already moved on by the time that its press is seen, so the last frame's hover counts too.
        hit = self._under_pointer() or self.hovered
        if hit is None or hit.name not in self._view.pieces or not self.may_grab(hit.name):
            return False
        self.before_grab(hit.name)
        self.grab(hit.name, hit.point)
        return True

    def _button_up(self, pressed_s: float) -> None:
        self._follow()
        self._pressed = None
        area = self._app.canvas.area_at(*self._app.pointer)
        if area and area.name:  # it was carried to a button: press that, and keep the piece in hand
            if area.on_click and self._dragged and area.name.startswith("hand-"):
                area.on_click()
            elif self._been_out:
                self.dropped_on(area.name)
        elif self._dragged or self._app.time_s - pressed_s > _CLICK_S:
            self.release()

    def _under_pointer(self) -> Hit | None:
        loose = {name: piece for name, piece in self._view.pieces.items() if not piece.fixed}
        return pick(self._app.ray(frame=self._view.root), loose) if self._app.pointer_in_scene else None

    def update(self) -> None:
        if self._pressed and "left" not in self._app.down:  # a dialog took the release
            self._pressed = None
        self.hovered = None if self.held else self._under_pointer()
        self._follow()

    def _follow(self) -> None:
        if self.held not in self._view.pieces:
            return
        (x, y) = self._app.pointer
        (last_x, last_y) = self._pointer
        self._pointer = (x, y)
        self._dragged |= bool(self._pressed) and math.dist(self._pointer, self._origin) > _DRAG_UNITS
        self._moved |= math.dist(self._pointer, self._origin) > 1.5
        if self._is_fine:
            trail = (self._spot[0] + (x - last_x) * _FINE_GAIN - x, self._spot[1] + (y - last_y) * _FINE_GAIN - y)
            slack = min(1.0, _FINE_LEASH_UNITS / (math.hypot(*trail) or 1))
            self._spot = (x + trail[0] * slack, y + trail[1] * slack)
        elif (x, y) != (last_x, last_y):
            self._spot = (x, y)
        if self._moved and self._app.pointer_in_scene and "right" not in self._app.down:
            ray = self._app.ray(self._spot, self._view.root)
            self._been_out = True
            if ray != self._pointed:
                self._pointed = ray
                self._send(c.Point(ray))

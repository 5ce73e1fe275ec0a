"""The mouse and keys as a hand: picking up, carrying, turning and letting go."""

from __future__ import annotations

import math
from collections.abc import Callable

from tada.models.geometry.pose import Vec
from tada.models.geometry.ray import Ray
from tada.sim.ring.picking import Hit, pick
from tada.sim.state import commands as c
from tada.ui.app import App
from tada.ui.engine.display import Event
from tada.ui.ring.tools import FINE_GAIN, HIGHER, LOWER, TOOLS, Tool
from tada.ui.ring.view import RingView

DEPTH_KEY = "x"
FINE_KEY = "z"
_DRAG_UNITS = 6.0  # a press that travels further than this is a drag, and not a click
_CLICK_S = 0.45  # as is one that lasts longer
_STILL_UNITS = 1.5  # a piece that is picked up stays where it is until the pointer has moved this far
_FINE_LAG_UNITS = 45.0  # fine motion trails the pointer by at most this, so that it can still cross the ring
_TOOL_KEYS = {tool.key: tool for tool in TOOLS}


class Grip:
    """A drag carries a piece until the button comes up. A click lifts it, and a second click sets it down."""

    def __init__(self, app: App, view: RingView, send: Callable[[c.HandCommand], None]) -> None:
        self._app = app
        self._view = view
        self._send = send
        self.held: str | None = None
        self.hovered: Hit | None = None
        self.depth = False
        self.fine = False
        self.before_grab: Callable[[], object] = lambda: None  # the player is about to pick a piece up
        self.dropped_on: Callable[[str], object] = lambda area: None  # a drag has ended on this area of the canvas
        self._pressed_s: float | None = None  # when the button went down, while it is down
        self._start_at_pointer()

    def _start_at_pointer(self) -> None:
        self._origin = self._app.pointer
        self._last_pointer = self._origin
        self._aim = self._origin  # the point of the canvas that the piece follows. With Fine it trails the pointer
        self._last_ray: Ray | None = None
        self._has_moved = False
        self._has_dragged = False
        self._has_been_in_scene = False

    @property
    def _is_fine(self) -> bool:
        return self.fine or "shift" in self._app.down

    def grab(self, name: str, at: Vec) -> None:
        """Take hold of a piece by a point of it, with the button down."""
        self._send(c.Grab(name, at))
        self.held = name
        self._pressed_s = self._app.time_s
        self._start_at_pointer()
        if self.depth:
            self._send_depth()

    def release(self) -> None:
        self._follow_pointer()
        self._send(c.Release())
        self.forget()

    def forget(self) -> None:
        """The piece is no longer in the hand."""
        if self.held:  # the next piece starts in the act's plane, at full speed
            self.depth = False
            self.fine = False
        self.held = None
        self._pressed_s = None

    def use(self, tool: Tool) -> None:
        self._send(tool.fine_command if tool.fine_command and self._is_fine else tool.command)

    def toggle_fine(self) -> None:
        self.fine = not self.fine

    def toggle_depth(self) -> None:
        self.depth = not self.depth
        if self.held:
            self._send_depth()

    def _send_depth(self) -> None:
        ray = self._app.ray(self._aim, self._view.root) if self._app.pointer_in_scene else None
        self._send(c.Depth(self.depth, ray))
        self._last_ray = None

    def handle(self, event: Event) -> bool:
        if event == Event("press", "left"):
            return self._button_down()
        if event == Event("release", "left") and self._pressed_s is not None:
            self._button_up(self._pressed_s)
            return True
        if event.kind == "wheel" and self.held:
            self.use(HIGHER if event.name == "up" else LOWER)
            return True
        if event.kind in ("key", "repeat") and not self._app.down & {"control", "meta"}:
            return self._key(event.name, repeated=event.kind == "repeat")
        return False

    def _key(self, key: str, *, repeated: bool) -> bool:
        switches = {DEPTH_KEY: self.toggle_depth, FINE_KEY: self.toggle_fine}
        tool = _TOOL_KEYS.get(key)
        if tool and (tool.fine_command or not repeated):
            self.use(tool)
        elif key in switches and not repeated:
            switches[key]()
        return tool is not None or key in switches

    def _button_down(self) -> bool:
        if self.held:
            self.release()
            return True
        # A quick hand has already moved on by the time that its press is seen, so the last frame's hover counts too.
        hit = self._under_pointer() or self.hovered
        if hit is None or hit.name not in self._view.pieces:
            return False
        self.before_grab()
        self.grab(hit.name, hit.point)
        return True

    def _button_up(self, pressed_s: float) -> None:
        self._follow_pointer()
        self._pressed_s = None
        area = self._app.canvas.area_at(*self._app.pointer)
        if area and area.name:  # it was carried to a button: press that, and keep the piece in hand
            if area.on_click and self._has_dragged and area.name.startswith("hand-"):
                area.on_click()
            elif self._has_been_in_scene:
                self.dropped_on(area.name)
        elif self._has_dragged or self._app.time_s - pressed_s > _CLICK_S:
            self.release()

    def _under_pointer(self) -> Hit | None:
        if not self._app.pointer_in_scene:
            return None
        loose = {name: piece for name, piece in self._view.pieces.items() if not piece.fixed}
        return pick(self._app.ray(frame=self._view.root), loose)

    def update(self) -> None:
        if "left" not in self._app.down:  # a dialog may have taken the release
            self._pressed_s = None
        self.hovered = None if self.held else self._under_pointer()
        self._follow_pointer()

    def _follow_pointer(self) -> None:
        if self.held not in self._view.pieces:
            return
        travelled = math.dist(self._app.pointer, self._origin)
        self._has_dragged |= self._pressed_s is not None and travelled > _DRAG_UNITS
        self._has_moved |= travelled > _STILL_UNITS
        self._move_aim()
        if self._has_moved and self._app.pointer_in_scene and "right" not in self._app.down:
            self._has_been_in_scene = True
            ray = self._app.ray(self._aim, self._view.root)
            if ray != self._last_ray:
                self._last_ray = ray
                self._send(c.Point(ray))

    def _move_aim(self) -> None:
        x, y = self._app.pointer
        last_x, last_y = self._last_pointer
        self._last_pointer = (x, y)
        if self._is_fine:
            lag_x = self._aim[0] + (x - last_x) * FINE_GAIN - x
            lag_y = self._aim[1] + (y - last_y) * FINE_GAIN - y
            share = min(1.0, _FINE_LAG_UNITS / (math.hypot(lag_x, lag_y) or 1))
            self._aim = (x + lag_x * share, y + lag_y * share)
        elif (x, y) != (last_x, last_y):
            self._aim = (x, y)

"""The window's one loop: events go to the dialog, the interface or the screen, and then everything is drawn."""

from __future__ import annotations

import math
import signal
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import panda3d.core as p3
from PIL import Image

from tada.models.geometry.pose import Vec
from tada.models.geometry.ray import Ray
from tada.ui import locale
from tada.ui.engine import flushing, synth
from tada.ui.engine.camera import OrbitCamera
from tada.ui.engine.display import Display, Event
from tada.ui.engine.lighting import Lighting
from tada.ui.engine.modelling import Node
from tada.ui.engine.sound import Sound
from tada.ui.engine.viewport import Viewport
from tada.ui.home.migrations import move_best_scores
from tada.ui.home.settings import Settings
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Area, Canvas, Handler
from tada.ui.interface.dialogs import Dialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect

if TYPE_CHECKING:
    from tada.sim.room.client import Client

LONGEST_FRAME_S = 0.1  # game time slows down rather than leaping
_FRAME_S = 1 / 60
_FLICK_UNITS = 150.0
_IDLE_S = 0.35
_TIP_DELAY_S = 0.45
_ORBIT_DEG_PER_UNIT = 0.3
_PAN_KEYS = {"a": (-1, 0), "d": (1, 0), "w": (0, 1), "s": (0, -1)}


class Screen:
    """One place in the program. Its 3D nodes go under `root`, which is removed when the app shows another."""

    free_camera = True  # right-drag orbits, the wheel zooms and WASD pans

    def __init__(self, app: App) -> None:
        self.app = app
        self.root: Node = app.scene.attach_new_node(type(self).__name__)

    @property
    def is_still(self) -> bool:
        """Whether nothing that matters is moving, so that frames may be fewer and finer."""
        return False

    def update(self, seconds: float) -> None:
        """Move on by this much time. It is called behind dialogs too."""

    def draw(self, ui: Canvas) -> None:
        """Describe the flat interface."""

    def handle(self, event: Event) -> bool:
        """Take an event that no dialog or area wanted. Return whether it was used."""
        return False

    def before_leaving(self, leave: Handler) -> None:
        """The window is closing or going to the menu. Save or ask as need be, then call `leave`, or do not."""
        leave()

    def close(self) -> None:
        """Release whatever is not under `root`."""


class App:
    def __init__(self, size: tuple[int, int] = (1280, 720), *, offscreen: bool = False) -> None:
        self.display = Display(size, offscreen=offscreen)
        self.scene: Node = p3.NodePath("scene")
        self.scene.set_antialias(p3.AntialiasAttrib.M_multisample)
        for place in (flushing.AFTER_GROUND, flushing.LAST):
            flushing.flush_at(self.display, self.scene, "background", place)
        self.lighting = Lighting(self.display, self.scene)
        self.camera = OrbitCamera(self.scene)
        self.viewport = Viewport(self.display, self.camera.node)
        self.canvas = Canvas(self.display)
        self.sound = Sound(device=not offscreen)
        self.home: Callable[[App], Screen] = Screen  # where `go_home` leads
        self.room_screen: Callable[[App, Client[Any]], Screen]  # shows a client's room; set by whoever opens the app
        self.screen = Screen(self)
        self.reset()

    def reset(self) -> None:
        """Return to the state of an app that has just opened."""
        self.settings = Settings()
        move_best_scores(self.settings)
        self.sound.muted = self.settings.values.muted
        self.sound.recent.clear()
        self.running = True
        self.time_s = 0.0
        self._frame_began = time.perf_counter()
        self._next_due = self._frame_began
        self.down: set[str] = set()  # the keys and mouse buttons that are held
        self.pointer = (-1.0, -1.0)  # in the canvas's units
        self._last_pointer = self.pointer
        self._posted: list[Event] = []
        self._pressed: Area | None = None
        self._orbiting = False
        self._focused = False
        self._hover_since = 0.0
        self._touched_s = 0.0  # when the mouse or a key was last used
        self.show(Screen)
        if self.settings.problem:
            self.notify(tr(self.settings.problem), warning=True)

    def show(self, make: Callable[[App], Screen]) -> None:
        """Change screens, without asking the present one."""
        self.screen.close()
        self.screen.root.remove_node()
        self.dialogs: list[Dialog] = []
        self.dismiss_notice()
        self.canvas.areas.clear()
        self.lighting.reset()
        self.camera.reset()
        self.sound.music(None)
        self.screen = make(self)

    def close(self) -> None:
        self.screen.close()
        self.sound.close()
        self.display.close()

    def go_home(self) -> None:
        self.screen.before_leaving(lambda: self.show(self.home))

    def quit(self) -> None:
        self.dialogs.clear()
        self.screen.before_leaving(lambda: setattr(self, "running", False))

    def ask(self, dialog: Dialog) -> None:
        dialog.app = self
        self.dialogs.append(dialog)

    def notify(self, words: str, *, warning: bool = False) -> None:
        """Show a line for a few seconds, without stopping anything."""
        until_s = self.time_s + 2 + len(words) / 20
        self._notice: tuple[str, theme.Colour, float] = (words, theme.RED if warning else theme.NIGHT, until_s)

    def dismiss_notice(self) -> None:
        self._notice = ("", theme.NIGHT, 0.0)

    def toggle_mute(self) -> None:
        self.sound.muted = not self.sound.muted
        self.settings.values.muted = self.sound.muted
        self.settings.save()

    def toggle_language(self) -> None:
        self.settings.values.language = "en" if locale.language() == "ko" else "ko"
        locale.set_language(self.settings.values.language)
        self.settings.save()

    def home_button(self, ui: Canvas) -> None:
        widgets.button(ui, "home", Rect(10, 10, 40, 40), "", self.go_home, icon="home", tip=_("Back to the menu"))

    def corner_buttons(self, ui: Canvas, on_help: Handler | None = None) -> Rect:
        """Language, sound and help, in the top right corner of every screen. Returns the room that they take."""
        count = 3 if on_help else 2
        row = Rect(ui.whole.right - 10 - 44 * count + 4, 10, 44 * count - 4, 40)
        language, sound, *rest = row.columns(count, 4)
        other = "한" if locale.language() == "en" else "En"
        widgets.button(ui, "language", language, other, self.toggle_language, icon="globe", tip="English / 한국어")
        icon = "muted" if self.sound.muted else "sound"
        tip = _("Sound on or off") + f" ({ui.key('m')})"
        widgets.button(ui, "mute", sound, "", self.toggle_mute, icon=icon, tip=tip)
        if on_help:
            widgets.button(ui, "help", rest[0], "", on_help, icon="help", tip=_("How to play"))
        return row

    @property
    def pointer_in_scene(self) -> bool:
        return not self.dialogs and self.canvas.area_at(*self.pointer) is None

    def ray(self, at: tuple[float, float] | None = None, frame: Node | None = None) -> Ray:
        """From the eye through the pointer, or through another point of the canvas."""
        x, y = at or self.pointer
        return self.camera.ray(x / self.canvas.whole.w, y / self.canvas.whole.h, frame)

    def on_canvas(self, point: Vec, frame: Node | None = None) -> tuple[float, float]:
        across, down = self.camera.project(point, frame)
        return across * self.canvas.whole.w, down * self.canvas.whole.h

    def post(self, event: Event) -> None:
        """Add an event to the next frame's, as if the window had sent it."""
        self._posted.append(event)

    def run(self) -> None:
        """Until the window is closed. Ctrl-C asks to close it, between frames."""
        before = signal.signal(signal.SIGINT, lambda *_: self.post(Event("close")))
        try:
            while self.running:
                self.step_in_real_time()
        finally:
            signal.signal(signal.SIGINT, before)

    def step_in_real_time(self) -> None:
        last = self._frame_began
        self._frame_began = time.perf_counter()
        self.step(min(self._frame_began - last, LONGEST_FRAME_S))
        now = time.perf_counter()
        self.viewport.note_frame(now - self._frame_began)
        self._next_due = max(self._next_due, now - 2 * _FRAME_S) + _FRAME_S  # a quick frame makes up for a slow one
        time.sleep(max(0.0, self._next_due - now))

    def step(self, seconds: float, *, render: bool = True) -> None:
        """One frame."""
        self.time_s += seconds
        events = self.display.poll()
        while self._posted:
            events.append(self._posted.pop(0))
        self._follow_pointer()
        if events or self.down or self.pointer != self._last_pointer:
            self._touched_s = self.time_s
        if self._focused and not self.display.has_focus:  # what is let go in another window is never reported
            events += [Event("release" if name in ("left", "right") else "key-up", name) for name in self.down]
        self._focused = self.display.has_focus
        for event in events:
            self._dispatch(event)
        if self.screen.free_camera and not self.dialogs and not self.down & {"control", "meta"}:
            for key in self.down & _PAN_KEYS.keys():
                self.camera.pan(*(0.8 * seconds * way for way in _PAN_KEYS[key]))
        self.screen.update(seconds)
        self.camera.update(seconds, self.display.size[0] / self.display.size[1])
        self._draw()
        self.sound.update()
        if render:
            self.canvas.present()
            idle = self.time_s > self._touched_s + _IDLE_S and self.camera.shot == self.camera.goal
            self.viewport.prepare(self.lighting.backdrop, still=idle and self.screen.is_still)
            p3.ClockObject.get_global_clock().tick()
            self.display.engine.render_frame()
        # Panda3D keeps every state and transform that it has seen until it is told to sweep them up.
        p3.TransformState.garbage_collect()
        p3.RenderState.garbage_collect()

    def screenshot(self) -> Image.Image:
        for _frame in range(2):  # a new buffer is opened by its first frame
            self.step(0.0)
        return self.display.screenshot()

    def _follow_pointer(self) -> None:
        before = self.pointer
        x, y = (value / self.canvas.scale for value in self.display.pointer)
        self._last_pointer = before
        self.pointer = (x, y)
        if self._orbiting and self.screen.free_camera:
            self.camera.orbit((before[0] - x) * _ORBIT_DEG_PER_UNIT, (y - before[1]) * _ORBIT_DEG_PER_UNIT)
        if self._pressed and self._pressed.on_drag:
            self._pressed.on_drag(x, y)
        area = self.canvas.area_at(x, y)
        if (name := area.name if area else None) != self.canvas.hovered:
            self.canvas.hovered = name
            self._hover_since = self.time_s

    def _dispatch(self, event: Event) -> None:
        if event.kind in ("press", "key"):
            if event.name in self.down and event.kind == "key":  # a held letter is reported again and again
                event = Event("repeat", event.name)
            self.down.add(event.name)
        elif event.kind in ("release", "key-up"):
            self.down.discard(event.name)
        if event == Event("release", "right"):
            self._orbiting = False
        if event.kind == "close":
            self.quit()
        elif event == Event("key", "f11") or (event == Event("key", "enter") and "alt" in self.down):  # macOS takes F11
            self.display.toggle_full_screen()
        elif event.name == "left" and event.kind in ("press", "release") and self._click(event):
            pass
        elif self.dialogs:
            self.dialogs[-1].handle(event)
        elif self.screen.handle(event):
            self.down -= {event.name} & _PAN_KEYS.keys()
        elif event == Event("key", "m"):
            self.toggle_mute()
        elif event == Event("press", "right"):
            self._orbiting = True
        elif event.kind == "wheel" and self.screen.free_camera:
            self.camera.zoom(1 if event.name == "up" else -1)

    def _click(self, event: Event) -> bool:
        """Offer the left button to the interface. An area with `on_press` leaves the release to the screen."""
        area = self.canvas.area_at(*self.pointer)
        pressed = self._pressed
        just_left = self.canvas.area_at(*self._last_pointer)
        is_flick = math.dist(self.pointer, self._last_pointer) < _FLICK_UNITS
        if event.kind == "press" and just_left and just_left.on_press and is_flick:
            area = just_left  # a quick drag is already under way by the time that its press is seen
        self._pressed = area if event.kind == "press" and area and not area.on_press else None
        self.canvas.pressed = self._pressed.name if self._pressed else None
        if event.kind == "press":
            if area and area.on_press:
                area.on_press()
            elif area and area.on_drag:
                area.on_drag(*self.pointer)
            return area is not None
        if pressed and area and area.name == pressed.name and area.on_click:
            self.sound.play(synth.click, 0.25)
            area.on_click()
            self._draw()  # so that a second click in this frame meets the new buttons
        return pressed is not None

    def _draw(self) -> None:
        ui = self.canvas
        ui.begin()
        self.screen.draw(ui)
        if self.dialogs:
            self.dialogs[-1].draw(ui)
        words, colour, until = self._notice
        if self.time_s < until:
            widgets.bubble(ui, ui.whole.w / 2, 76 + ui.measure(words, 16, 520)[1], words, colour, 16, 520)
        area = ui.area_at(*self.pointer)
        if area and area.tip and self.time_s > self._hover_since + _TIP_DELAY_S:
            below = area.rect.bottom + 18 + ui.measure(area.tip, 14, 320)[1]
            widgets.bubble(ui, area.rect.centre[0], below if area.rect.y < 110 else area.rect.y - 6, area.tip)
        ui.end()

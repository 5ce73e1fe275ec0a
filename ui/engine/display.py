"""The window, or a buffer that stands in for one, and the events that it gives."""

from __future__ import annotations

import atexit
import contextlib
import os
import sys
from typing import Any, cast

import panda3d.core as p3
from PIL import Image

from tada.models.base.errors import BadInput
from tada.models.base.quiet import STDERR, silenced
from tada.models.base.text import say
from tada.ui.engine.events import Event, Translator
from tada.ui.engine.keyboard import Keyboard

__all__ = ["MIN_SIZE", "Display", "Event", "NoDisplay"]

MIN_SIZE = (1024, 640)
_RAW_DOWN = cast(Any, p3.ButtonEvent).T_raw_down
_CLOSE_EVENT = "tada-close"

p3.load_prc_file_data(
    "tada",
    """
    notify-level fatal
    default-directnotify-level error
    textures-power-2 none
    gl-check-errors false
    bounds-type box
    print-pipe-types false
    model-cache-dir
    ime-aware true
    """,
)


class NoDisplay(BadInput):
    def __init__(self) -> None:
        super().__init__(say("there is no display on which to open a window"))


class Display:
    """Off screen it takes OpenGL if there is any, and otherwise Panda3D's own rasteriser, which has no shaders."""

    def __init__(self, size: tuple[int, int], *, offscreen: bool) -> None:
        self.engine = p3.GraphicsEngine.get_global_ptr()
        self.pointer = (-1.0, -1.0)  # in pixels from the top left
        self._translator = Translator()
        self._had_focus = False
        if not offscreen and sys.platform == "linux" and not os.environ.get("DISPLAY"):
            raise NoDisplay  # Panda3D would try display 0, which may be somebody else's
        if os.environ.get("TADA_RENDERER") == "tiny":
            modules = ["p3tinydisplay"]
        else:
            modules = ["p3headlessgl" if offscreen and sys.platform == "linux" else "pandagl", "p3tinydisplay"]
        with silenced(STDERR):
            output = next(filter(None, (self._open(module, size, offscreen) for module in modules)), None)
        if output is None:
            raise NoDisplay
        atexit.register(self.engine.remove_all_windows)  # left to the interpreter's exit, X11 is torn down too late
        self.output: p3.GraphicsOutput = output
        self.window = output if isinstance(output, p3.GraphicsWindow) else None
        if self.window is not None:
            self.window.set_close_request_event(_CLOSE_EVENT)
            self._translator.keyboard = Keyboard(_printed(self.window))
        self._windowed = self.size
        gsg = output.get_gsg()
        self.has_shaders = bool(gsg.supports_glsl)
        self.is_software = any(word in gsg.driver_renderer.lower() for word in ("llvmpipe", "softpipe", "software"))

    def _open(self, module: str, size: tuple[int, int], offscreen: bool) -> p3.GraphicsOutput | None:
        selection = p3.GraphicsPipeSelection.get_global_ptr()
        pipe = selection.make_module_pipe(module)
        if module == "p3tinydisplay" and offscreen:
            pipe = selection.make_pipe("TinyOffscreenGraphicsPipe")
        if pipe is None or not pipe.is_valid():
            return None
        frame = p3.FrameBufferProperties()
        frame.set_rgb_color(True)
        frame.set_rgba_bits(8, 8, 8, 0)
        frame.set_depth_bits(24)
        frame.set_back_buffers(0 if offscreen else 1)
        properties = p3.WindowProperties(size=size if offscreen else _window_size(pipe, size))
        properties.set_title("Tada")
        flags = p3.GraphicsPipe.BF_refuse_window if offscreen else p3.GraphicsPipe.BF_require_window
        output = self.engine.make_output(pipe, "tada", 0, frame, properties, flags)
        self.engine.open_windows()
        if output is None or not output.is_valid():
            return None
        if module != "p3tinydisplay" and not output.get_gsg().supports_glsl:
            self.engine.remove_window(output)
            return None
        return output

    @property
    def size(self) -> tuple[int, int]:
        return max(1, self.output.get_x_size()), max(1, self.output.get_y_size())

    @property
    def has_focus(self) -> bool:
        return self.window is None or self.window.get_properties().get_foreground()

    @property
    def keyboard(self) -> Keyboard:
        return self._translator.keyboard

    def toggle_full_screen(self) -> None:
        if self.window is not None:
            full = not self.window.is_fullscreen()
            pipe = self.window.get_pipe()
            wanted = p3.WindowProperties(size=(pipe.display_width, pipe.display_height) if full else self._windowed)
            wanted.set_fullscreen(full)
            self.window.request_properties(wanted)

    def poll(self) -> list[Event]:
        """What has happened since the last call. It also moves `pointer`."""
        if self.window is None:
            return []
        pointer = self.window.get_pointer(0)
        if pointer.in_window:
            self.pointer = (pointer.x, pointer.y)
        device: Any = self.window.get_input_device(0)
        batch = device.get_button_events()  # its events are freed with it, so it must be kept while they are read
        raw = list(batch.events) if batch is not None else []
        if self.has_focus != self._had_focus:
            self._translator.forget()
        # Nothing announces a change of layout, but one is made with a key or in another window.
        if self.has_focus != self._had_focus or any(item.type == _RAW_DOWN for item in raw):
            self._translator.keyboard = Keyboard(_printed(self.window))
        self._had_focus = self.has_focus
        events = self._translator.events(raw)
        queue = p3.EventQueue.get_global_event_queue()
        while not queue.is_queue_empty():
            if queue.dequeue_event().name == _CLOSE_EVENT:
                events.append(Event("close"))
        return events

    def screenshot(self) -> Image.Image:
        texture = self.output.get_screenshot()
        size = (texture.get_x_size(), texture.get_y_size())
        return Image.frombytes("RGB", size, bytes(texture.get_ram_image_as("RGB")), "raw", "RGB", 0, -1)

    def close(self) -> None:
        self.engine.remove_all_windows()


def _window_size(pipe: p3.GraphicsPipe, size: tuple[int, int]) -> tuple[int, int]:
    """As large to the eye on a dense screen as on any other, and no larger than the screen. macOS does that itself."""
    zoom = 1.0 if sys.platform == "darwin" else max(1.0, pipe.display_zoom)
    if pipe.display_width and pipe.display_height:
        room = min(pipe.display_width / size[0], pipe.display_height / size[1])
        zoom = min(zoom, max(min(room, 1.0), room * 0.9))  # a tenth is left for the title and the task bar
    return round(size[0] * zoom), round(size[1] * zoom)


def _printed(window: p3.GraphicsWindow) -> dict[str, str]:
    keys = window.get_keyboard_map()
    printed = {}
    for index in range(keys.get_num_buttons() if keys else 0):
        place = keys.get_raw_button(index).name
        mark = keys.get_mapped_button(index).name
        if len(place) == 1:
            with contextlib.suppress(UnicodeError):
                printed[place] = mark if len(mark) == 1 else keys.get_mapped_button_label(index)
    return printed

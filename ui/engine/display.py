"""The window, or a buffer that stands in for one, and the events that it gives."""

from __future__ import annotations

import atexit
import os
import sys
from dataclasses import dataclass
from typing import Any, Literal

import panda3d.core as p3
from PIL import Image

from tada.models.base.errors import BadInput
from tada.models.base.quiet import STDERR, silenced
from tada.models.base.text import say

MIN_SIZE = (1024, 640)
_CLOSE_EVENT = "tada-close"
_MOUSE = {"mouse1": "left", "mouse2": "middle", "mouse3": "right"}

p3.load_prc_file_data(
    "tada",
    """
    notify-level fatal
    default-directnotify-level error
    textures-power-2 none
    gl-check-errors false
    print-pipe-types false
    model-cache-dir
    """,
)


class NoDisplay(BadInput):
    def __init__(self) -> None:
        super().__init__(say("there is no display on which to open a window"))


@dataclass(frozen=True)
class Event:
    """`name` is a mouse button (left, middle, right), a key, the typed character, or the wheel's way (up, down)."""

    kind: Literal["press", "release", "wheel", "key", "repeat", "key-up", "type", "close"]
    name: str = ""


class Display:
    """Off screen it takes OpenGL if there is any, and otherwise Panda3D's own rasteriser, which has no shaders."""

    def __init__(self, size: tuple[int, int], *, offscreen: bool) -> None:
        self.engine = p3.GraphicsEngine.get_global_ptr()
        self.pointer = (-1.0, -1.0)  # in pixels from the top left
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
        properties = p3.WindowProperties(size=size)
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

    def toggle_full_screen(self) -> None:
        if self.window is not None:
            full, pipe = not self.window.is_fullscreen(), self.window.get_pipe()
            wanted = p3.WindowProperties(size=(pipe.display_width, pipe.display_height) if full else (1280, 720))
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
        events = _translated(list(batch.events)) if batch is not None else []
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


def _translated(raw: list[Any]) -> list[Event]:
    """Letters go by their place on the keyboard, so that they work under a Korean input method too."""
    types: Any = p3.ButtonEvent
    by_place = any(event.type in (types.T_raw_down, types.T_raw_up) for event in raw)
    events = []
    for event in raw:
        name = event.button.name
        is_letter = len(name) == 1 and name.isalpha()
        is_raw = event.type in (types.T_raw_down, types.T_raw_up)
        down = event.type in (types.T_down, types.T_raw_down)
        if event.type == types.T_keystroke:
            if chr(event.keycode).isprintable():
                events.append(Event("type", chr(event.keycode)))
        elif event.type == types.T_repeat:
            events.append(Event("repeat", name))
        elif not (down or event.type in (types.T_up, types.T_raw_up)) or is_raw != (is_letter and by_place):
            continue
        elif name in _MOUSE:
            events.append(Event("press" if down else "release", _MOUSE[name]))
        elif name.startswith("wheel_"):
            events += [Event("wheel", name[6:])] if down and name[6:] in ("up", "down") else []
        else:
            events.append(Event("key" if down else "key-up", name))
    return events

"""Where the 3D scene is drawn. When frames get slow it gives up smoothing, and then resolution."""

from __future__ import annotations

import os
import statistics
from typing import Any, NamedTuple

import panda3d.core as p3
from PIL import Image

from tada.ui.engine.display import Display


class Quality(NamedTuple):
    samples: int
    scale: float


LADDER = (Quality(4, 1.0), Quality(0, 1.0), Quality(0, 0.7), Quality(0, 0.5), Quality(0, 0.35))
_SLOW_S = 1 / 32
_FIRST_RETRY = 3  # batches of frames after which a rung that was slow is tried again. It doubles at each try
_LONGEST_RETRY = 96
_BATCH_FRAMES = 25
_DIRECT = LADDER[1]  # straight into the window
_STILL_SMOOTH_RUNG = 2  # a machine that needs a lower rung cannot smooth even a still picture


class Viewport:
    def __init__(self, display: Display, camera: p3.NodePath[p3.Camera]) -> None:
        self._display = display
        self._camera = camera
        pinned = os.environ.get("TADA_QUALITY", "")
        self._pinned = pinned.isdecimal() or display.window is None
        self._top = 1 if display.is_software and display.window is not None else 0
        self.rung = min(int(pinned), len(LADDER) - 1) if pinned.isdecimal() else self._top
        self._frames: list[float] = []
        self._costs: dict[int, float] = {}  # the last typical frame time on each rung
        self._batches = 0
        self._retry_after = _FIRST_RETRY
        self._buffers: dict[tuple[Quality, tuple[int, int]], p3.GraphicsOutput] = {}
        self._is_timing = True
        self._region = display.output.make_display_region()
        self._flat_camera = flat_camera()
        self._card = self._flat_camera.get_parent().attach_new_node(unit_card())
        self._card.set_pos_hpr_scale((0, 0, 1), (0, 0, 0), (1, 1, 1))

    def note_frame(self, seconds: float) -> None:
        """After each batch of frames, move up or down the `LADDER` of qualities by their median time."""
        if self._pinned or not self._is_timing:
            return
        self._frames.append(seconds)
        if len(self._frames) < _BATCH_FRAMES:
            return
        typical = statistics.median(self._frames)
        self._frames = []
        self._costs[self.rung] = typical
        self._batches = self._batches + 1 if len(self._costs) > 1 else 0
        if self._batches >= self._retry_after:  # what was slow a while ago may not be now
            self._costs = {}
            self._retry_after = min(_LONGEST_RETRY, 2 * self._retry_after)
            self.rung = max(self._top, self.rung - 1)
        elif typical > _SLOW_S:
            # A smaller picture must be stretched, which can cost more than it saves: so try it, and keep the best.
            lower = min(self.rung + 1, len(LADDER) - 1)
            helped = typical <= min(self._costs.values())
            self.rung = lower if helped and lower not in self._costs else min(self._costs, key=self._costs.__getitem__)
        elif self.rung > self._top and self._costs.get(self.rung - 1, 0) < _SLOW_S:
            self.rung -= 1

    def prepare(self, backdrop: p3.LColor, *, still: bool) -> None:
        """Choose this frame's quality. A `still` picture can afford smoothing that a moving one cannot."""
        finest = LADDER[0] if self.rung <= _STILL_SMOOTH_RUNG else _DIRECT
        quality = finest if still and not self._pinned else LADDER[self.rung]
        quality = quality if self._display.has_shaders else _DIRECT
        self._is_timing = quality == LADDER[self.rung]
        for key in [key for key in self._buffers if key[0] not in (quality, LADDER[0]) or key[1] != self._display.size]:
            self._display.engine.remove_window(self._buffers.pop(key))
        wanted = (quality, self._display.size)
        if quality != _DIRECT and wanted not in self._buffers and (made := self._buffer(*wanted)) is not None:
            self._buffers[wanted] = made
        buffer = self._buffers.get(wanted)
        window = self._display.output
        for other in self._buffers.values():
            other.set_active(other is buffer)
        window.set_clear_color_active(buffer is None)
        window.set_clear_depth_active(buffer is None)
        (window if buffer is None else buffer).set_clear_color(backdrop)
        self._region.set_camera(self._camera if buffer is None else self._flat_camera)
        if buffer is not None:
            self._card.set_texture(buffer.get_texture(), 1)

    def photograph(self, size: tuple[int, int], backdrop: p3.LColor) -> Image.Image | None:
        """What the camera sees just now, with no interface. The window does not show it."""
        large = (2 * size[0], 2 * size[1])  # and then reduced, which smooths it with any renderer
        if (buffer := self._buffer(_DIRECT, large, to_ram=True)) is None:
            return None
        paused = [output for output in (self._display.output, *self._buffers.values()) if output.is_active()]
        for output in paused:
            output.set_active(False)
        buffer.set_clear_color(backdrop)
        self._display.engine.render_frame()
        texture = buffer.get_texture()
        taken = (texture.get_x_size(), texture.get_y_size())
        pixels = texture.get_ram_image_as("RGB")
        self._display.engine.remove_window(buffer)
        for output in paused:
            output.set_active(True)
        if not texture.has_ram_image():
            return None
        return Image.frombytes("RGB", taken, bytes(pixels), "raw", "RGB", 0, -1).resize(size, Image.Resampling.BOX)

    def _buffer(self, quality: Quality, size: tuple[int, int], *, to_ram: bool = False) -> p3.GraphicsOutput | None:
        texture = p3.Texture("scene")
        frame = p3.FrameBufferProperties()
        frame.set_rgba_bits(8, 8, 8, 8)
        frame.set_depth_bits(24)
        frame.set_multisamples(quality.samples)
        width, height = (max(1, round(side * quality.scale)) for side in size)
        buffer = self._display.output.make_texture_buffer("scene", width, height, texture, to_ram, frame)
        if buffer is not None:
            buffer.set_sort(-1)  # after the shadow map
            buffer.make_display_region().set_camera(self._camera)
            filtering: Any = p3.SamplerState.FT_nearest if quality.scale == 1 else p3.SamplerState.FT_linear
            texture.set_magfilter(filtering)
            texture.set_minfilter(filtering)
            texture.set_wrap_u(p3.SamplerState.WM_clamp)
            texture.set_wrap_v(p3.SamplerState.WM_clamp)
            self._display.engine.open_windows()
        return buffer


def flat_camera() -> p3.NodePath[p3.Camera]:
    """A camera, under a root of its own, that sees x and z from 0 to 1."""
    root = p3.NodePath("flat")
    root.set_depth_test(False)
    root.set_depth_write(False)
    lens = p3.OrthographicLens()
    lens.set_film_size(1, 1)
    lens.set_film_offset(0.5, 0.5)
    lens.set_near_far(-10, 10)
    return root.attach_new_node(p3.Camera("flat", lens))


def unit_card() -> p3.PandaNode:
    """A textured square whose origin is its top left corner."""
    maker = p3.CardMaker("card")
    maker.set_frame(0, 1, -1, 0)
    return maker.generate()

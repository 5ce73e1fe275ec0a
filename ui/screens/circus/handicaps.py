"""The handicaps that are about seeing, which only a screen can impose. The live act enforces the rest."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
from PIL import Image

from tada.sim.circus.box.cards import Handicap
from tada.sim.circus.live.act_state import ActState
from tada.ui.app import App
from tada.ui.engine.camera import Shot
from tada.ui.interface.canvas import Canvas
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect

_SWAY_DEG = 20.0
_SWAY_S = 4.5
_SPOT_UNITS = 170.0
_DARK = theme.faded("#0a0408", 0.975)


def frees_the_camera(handicap: Handicap | None) -> bool:
    return handicap not in ("fixed_camera", "swaying_camera")


def move_camera(app: App, act_state: ActState, home: Shot) -> None:
    if act_state.handicap == "swaying_camera":
        app.camera.go(replace(home, yaw_deg=_SWAY_DEG * math.sin(math.tau * act_state.time_s / _SWAY_S)))
    elif act_state.handicap == "fixed_camera":  # a poor seat, since the usual view would be no handicap
        app.camera.go(replace(home, yaw_deg=28, pitch_deg=30, distance=home.distance + 50))


def draw_darkness(ui: Canvas, app: App, handicap: Handicap | None) -> None:
    """The dark is painted over the scene and under the panels, so that it needs no shaders."""
    if handicap == "spotlight":
        x, y = (round(value * ui.scale) / ui.scale for value in app.pointer)
        half = round(_SPOT_UNITS * ui.scale / 2) / ui.scale
        hole = Rect.around(x, y, 2 * half, 2 * half)
        whole = ui.whole
        ui.picture("spotlight", hole, _soft_hole)
        ui.fill(Rect(0, 0, whole.w, hole.y), _DARK)
        ui.fill(Rect(0, hole.bottom, whole.w, whole.h - hole.bottom), _DARK)
        ui.fill(Rect(0, hole.y, hole.x, hole.h), _DARK)
        ui.fill(Rect(hole.right, hole.y, whole.w - hole.right, hole.h), _DARK)


def _soft_hole(width: int, height: int) -> Image.Image:
    reach = np.hypot(*np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height)))
    image = Image.new("RGBA", (width, height), _DARK)
    image.putalpha(
        Image.fromarray((np.clip((reach - 0.7) / 0.28, 0, 1) * 255 * theme.rgba(_DARK)[3]).round().astype(np.uint8))
    )
    return image

"""The handicaps of act three, as the window enforces them. The rules themselves shorten the music."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
from PIL import Image

from tada.sim.circus.box.cards import Handicap
from tada.sim.circus.scoring.cue_sheet import CueSheet
from tada.ui.engine.camera import Shot
from tada.ui.interface.canvas import Canvas, Rect
from tada.ui.locale import _
from tada.ui.pictures import theme
from tada.ui.ring.live import LiveRing
from tada.ui.stage import Screen

_TREMOR_MM = 2.2
_SWAY_DEG, _SWAY_S = 20.0, 4.5
_SPOT_UNITS = 170.0
_DARK = theme.faded("#0a0408", 0.975)


class Handicapper:
    def __init__(self, handicap: Handicap | None, screen: Screen, live: LiveRing, log: CueSheet) -> None:
        self.handicap, self._stage, self._log = handicap, screen.stage, log
        screen.free_camera = handicap not in ("fixed_camera", "swaying_camera")
        live.ghosts = handicap != "no_ghost"
        live.grip.mirrored = handicap == "mirrored"
        live.grip.tremor_mm = _TREMOR_MM if handicap == "shaky_hand" else 0.0
        live.grip.may_grab = self._may_grab

    def _may_grab(self, name: str) -> bool:
        if self.handicap == "no_second_grab" and any(d.did == "grab" and d.piece == name for d in self._log.log):
            self._stage.notify(_("That piece has had its one pick-up."))
            return False
        return True

    def update(self, time_s: float, home: Shot) -> None:
        if self.handicap == "swaying_camera":
            self._stage.camera.go(replace(home, yaw_deg=_SWAY_DEG * math.sin(math.tau * time_s / _SWAY_S)))
        elif self.handicap == "fixed_camera":  # a poor seat, since the usual view would be no handicap
            self._stage.camera.go(replace(home, yaw_deg=28, pitch_deg=30, distance=home.distance + 50))

    def draw(self, ui: Canvas) -> None:
        """The dark is painted over the scene and under the panels, so that it needs no shaders."""
        if self.handicap == "spotlight":
            x, y = (round(value * ui.scale) / ui.scale for value in self._stage.pointer)
            half = round(_SPOT_UNITS * ui.scale / 2) / ui.scale
            hole, whole = Rect.around(x, y, 2 * half, 2 * half), ui.whole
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

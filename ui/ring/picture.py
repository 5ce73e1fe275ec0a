"""A judged scene as a picture, with no display."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, partial

import numpy as np
from PIL import Image

from tada.sim import Scene, Verdict
from tada.sim.physics.constants import TABLE_RADIUS_MM
from tada.sim.state.layout import Placed
from tada.ui.app import App, Screen
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring import sheet
from tada.ui.ring.ruler import Ruler
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.ring.viewpoints import shot_of


class _Still(Screen):
    def __init__(self, app: App, scene: Scene, verdict: Verdict) -> None:
        super().__init__(app)
        self._scene = scene
        self._verdict = verdict
        theatre = Theatre(self.root)
        theatre.tilt(scene.tilt_deg)
        theatre.light(app.lighting)
        self._view = RingView(theatre.table)
        poses = {name: piece.pose for name, piece in (verdict.pieces or verdict.start.pieces).items()}
        placed = {piece.id: Placed(piece.kind, poses[piece.id]) for piece in scene.pieces}
        centres = {name: piece.pose.point(piece.kind.centre_of_mass_mm) for name, piece in placed.items()}
        self._view.show({name: placed[name] for name, at in centres.items() if np.hypot(*at[:2]) <= TABLE_RADIUS_MM})
        Ruler(self._view.root)
        shot = shot_of(self._view.top_mm - 20)
        spread = max((max(abs(centres[name][0]), -1.6 * centres[name][1]) for name in self._view.pieces), default=0)
        app.camera.go(replace(shot, distance=max(shot.distance, spread * 3.1 + 90), yaw_deg=-8), at_once=True)
        app.camera.shift = (-0.1, 0.0)
        app.camera.update(0, 1)
        theatre.update(0, app.camera.node)

    def draw(self, ui: Canvas) -> None:
        verdict = self._verdict
        sheet.draw_tokens(self.app, self._view, verdict.score)
        lines = sheet.sheet_lines(verdict.score, self._view)
        panel = Rect(
            ui.whole.right - 262, 12, 250, min(616, 122 + sum(sheet.line_height(ui, w, 230) for _n, w in lines))
        )
        widgets.panel(ui, panel)
        title = tr(self._scene.title) if self._scene.title else "Tada"
        ui.text(title, Rect(panel.x + 10, panel.y + 6, 230, 44), 17, theme.WINE, weight="ExtraBold")
        state = tr(verdict.state)
        note = f"{state}, {_('{mm:.1f} mm high', mm=verdict.height_mm)}" if verdict.sure else state
        sheet.draw_total(ui, Rect(panel.x + 8, panel.y + 52, 234, 54), verdict.score.total, note)
        sheet.draw_lines(ui, Rect(panel.x + 10, panel.y + 112, 230, panel.h - 120), lines)


@cache
def _studio() -> App:
    return App(offscreen=True)


def picture_of(scene: Scene, verdict: Verdict) -> Image.Image:
    app = _studio()
    app.reset()
    app.show(partial(_Still, scene=scene, verdict=verdict))
    return app.screenshot()

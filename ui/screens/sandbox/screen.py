"""The sandbox."""

from __future__ import annotations

import math
import operator
from dataclasses import replace
from pathlib import Path

from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.physics.settle import final_reading
from tada.sim.scene.scene import Scene
from tada.sim.scene.verdict import score_scene
from tada.sim.state.arrangement import ArrangedPiece
from tada.sim.state.hands import HandStyle
from tada.sim.state.layout import Layout
from tada.sim.state.reading import Reading
from tada.ui.app import App
from tada.ui.engine import synth
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring import controls
from tada.ui.ring.viewpoints import keep_in_view, shot_of
from tada.ui.screens.sandbox import panel, tray
from tada.ui.screens.sandbox.designing import Designing
from tada.ui.screens.sandbox.editor import Editor, MenuMaker, empty_scene
from tada.ui.screens.sandbox.filing import Filing
from tada.ui.screens.sandbox.flying_photo import FlyingPhoto
from tada.ui.screens.sandbox.overlays import Overlays


class Sandbox(Editor):
    def __init__(
        self,
        app: App,
        box: Box = STANDARD,
        opened: tuple[Scene, Path, Layout] | None = None,
        prop: Path | None = None,
        hand: HandStyle = "gentle",
        menu: MenuMaker | None = None,
    ) -> None:
        """A box that came from a folder is followed as the folder changes."""
        super().__init__(app, box, hand, menu)
        self.filing = Filing(self)
        self._designing = Designing(self, self.filing)
        self.panel = panel.Panel(self)
        self.overlays = Overlays(self.workbench)
        self._scored: tuple[Reading, Scene] | None = None
        self.begin(*opened or (empty_scene(box), None, Layout({}, surroundings=box.surroundings)))
        app.camera.go(self.workbench.home, at_once=True)
        if prop:
            self.open_prop(prop)
        elif opened is None:
            self.filing.recover()

    def close(self) -> None:
        self.overlays.close()
        self._designing.close()
        super().close()

    def before_leaving(self, leave: Handler) -> None:
        self.filing.once_safe(leave)

    def handle(self, event: Event) -> bool:
        shortcuts: dict[str, Handler] = {"f1": self._help}
        if self.app.down & {"control", "meta"}:
            shortcuts = {"s": self.filing.save, "o": self.filing.gallery}
        if event.kind == "key" and event.name in shortcuts:
            shortcuts[event.name]()
            return True
        return self.workbench.handle(event)

    @property
    def is_still(self) -> bool:
        is_showing = self.workbench.script or self._theatre.is_cheering or self._flying_photo
        return self.workbench.ring.at_rest and not is_showing

    def update(self, seconds: float) -> None:
        workbench = self.workbench
        app = self.app
        was_at_rest = workbench.ring.at_rest
        workbench.update(seconds)
        self._follow_files(seconds)
        if workbench.snapshot.fell_off:
            app.notify(_("A piece left the table, and went back to the tray."))
        self._score()
        self.overlays.update(
            self.height_mm, self.prop_tab.source.kind if self.prop_tab and self.tab == "prop" else None
        )
        if workbench.ring.at_rest and not was_at_rest:
            self.filing.keep_spare()
            keep_in_view(app.camera, self.height_mm, workbench.home)
        self._theatre.tilt(workbench.ring.tilt_deg)
        self._theatre.light(app.lighting, height_mm=self.height_mm + 40)
        self._theatre.update(seconds, app.camera.node)
        app.camera.shift = ((tray.WIDTH - panel.WIDTH) / 2 / app.canvas.whole.w, 0.0)

    def _follow_files(self, seconds: float) -> None:
        workbench = self.workbench
        if workbench.grip.held in self.view.pieces:
            self.show_in_prop_tab(self.view.pieces[workbench.grip.held].kind)
        if self.prop_tab:
            self.prop_tab.update(is_button_down="left" in self.app.down)
        if self.single_prop:
            self.single_prop.update(seconds)
        if self.followed:
            self.followed.update(may_change=workbench.ring.hands_off and workbench.script is None)
        self._designing.update()

    def _score(self) -> None:
        """Score each new reading, and the same one again when the cards change."""
        workbench = self.workbench
        subject = (workbench.reading, self.stack.scene)
        if not workbench.is_read or (self._scored and all(map(operator.is_, subject, self._scored))):
            return
        self._scored = subject
        layout = workbench.ring.layout()
        owned = tuple(ArrangedPiece(name, piece.kind, (), fixed=piece.fixed) for name, piece in layout.pieces.items())
        reading = final_reading(layout) if workbench.ring.at_rest else workbench.reading  # at rest, the judge's own
        structure, scored = score_scene(replace(self.stack.scene, pieces=owned), reading)
        if scored.total > self.sheet.total and self.stack.changed:
            self.app.sound.play(synth.chime, 0.3)
            self._theatre.cheer(math.sqrt(scored.total - self.sheet.total) / 3)
        self.sheet = scored
        self.height_mm = structure.height_mm
        workbench.home = shot_of(self.height_mm)

    @property
    def _title(self) -> str:
        if self.stack.scene.title:
            return tr(self.stack.scene.title)
        return self.stack.path.stem if self.stack.path else ""

    def _help(self) -> None:
        self.app.ask(controls.ControlsCard())

    def draw(self, ui: Canvas) -> None:
        app = self.app
        workbench = self.workbench
        workbench.draw_over_pieces(ui, self.sheet if workbench.is_read else None)
        menu, gallery, save, clear, undo, redo = Rect(10, 10, 384, 50).columns(6, 4)
        widgets.button(ui, "home", menu, _("Menu"), app.go_home, icon="home")
        widgets.button(ui, "gallery", gallery, _("Gallery"), self.filing.gallery, icon="gallery")
        has_pieces = bool(self.view.pieces)
        widgets.button(ui, "save", save, _("Save"), self.filing.photograph, icon="camera", enabled=has_pieces)
        widgets.button(ui, "clear", clear, _("Clear"), self.clear, icon="restart", enabled=has_pieces)
        workbench.draw_undo_button(ui, undo)
        workbench.draw_redo_button(ui, redo)
        corner = app.corner_buttons(ui, self._help)
        room = Rect(redo.right + 12, 10, corner.x - redo.right - 24, 50)
        if self.followed:
            status = Rect(ui.whole.right - panel.WIDTH - 248, 128, 230, 44)
            self._designing.draw(ui, self.followed, room._replace(w=min(room.w, 520)), status)
            room = room.shifted(y=52)._replace(x=tray.WIDTH + 20, w=ui.whole.w - tray.WIDTH - panel.WIDTH - 40)
        title = self._title
        ui.text(ui.shortened(title, 15, room.w), room, 19, theme.CREAM, edge=theme.NIGHT, weight="ExtraBold")
        self._tray.draw(ui, 10, 68, self.box, self.stack.scene.props, has_folder=self.followed is not None)
        self.panel.draw(ui)
        middle = (ui.whole.w + tray.WIDTH - panel.WIDTH) / 2
        workbench.draw_tool_bar(ui, middle)
        self.overlays.forces.draw(ui, Rect.around(middle, ui.whole.bottom - controls.HAND_BAR[1] - 32, 540, 36))
        self.overlays.draw_buttons(ui, ui.whole.right - panel.WIDTH - 10, panel.WIDTH)
        workbench.draw_hand_switch(ui, Rect(10, ui.whole.bottom - 60, tray.WIDTH, 50))
        if self.stack.has_motion:
            place = Rect.around(middle, 144, 190, 46)
            idle = workbench.ring.settled and workbench.script is None
            widgets.button(
                ui, "go", place, _("Set it going"), self.set_going, icon="play", colour=theme.GREEN, enabled=idle
            )
        workbench.draw_explanation(self.sheet)
        if photo := self._flying_photo:
            photo.draw(ui, app.time_s, gallery)

    @property
    def _flying_photo(self) -> FlyingPhoto | None:
        photo = self.filing.flying_photo
        return None if photo is None or photo.is_over(self.app.time_s) else photo

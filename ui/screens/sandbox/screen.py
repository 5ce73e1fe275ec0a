"""The sandbox."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path

from tada.sim.circus.box.box import STANDARD, Box
from tada.sim.physics.settle import final_reading
from tada.sim.scene.scene import Scene
from tada.sim.scene.verdict import score_scene
from tada.sim.state import arena
from tada.sim.state.arrangement import ArrangedPiece
from tada.sim.state.hands import HandStyle
from tada.sim.state.layout import Layout
from tada.ui.app import App
from tada.ui.engine import synth
from tada.ui.engine.display import Event
from tada.ui.engine.modelling import Node
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas, Handler
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.pictures.rect import Rect
from tada.ui.ring import controls, sheet
from tada.ui.ring.overlays import draw_forces, draw_overlays
from tada.ui.screens.sandbox import anatomy, panel, tray
from tada.ui.screens.sandbox.editor import Editor
from tada.ui.screens.sandbox.filing import Filing
from tada.ui.screens.sandbox.stack import Stack
from tada.ui.screens.sandbox.strain import Strain


class Sandbox(Editor):
    def __init__(
        self,
        app: App,
        box: Box = STANDARD,
        opened: tuple[Stack, Layout] | None = None,
        prop: Path | None = None,
        hand: HandStyle = "gentle",
    ) -> None:
        super().__init__(app, box)
        self.live.style = hand
        self.filing, self.panel = Filing(self), panel.Panel(self)
        self._markers: list[Node] = []
        self.strain: Strain | None = None
        self.begin(*opened or (Stack(Scene(box=box)), Layout({})))
        app.camera.go(self.home_shot, at_once=True)
        if prop:
            self.open_prop(prop)
        elif opened is None:
            self.filing.recover()

    def before_leaving(self, leave: Handler) -> None:
        self.filing.once_safe(leave)

    def handle(self, event: Event) -> bool:
        down = self.app.down
        if event.kind == "key" and down & {"control", "meta"}:
            undo = self.redo if "shift" in down else self.undo
            shortcut = {"z": undo, "y": self.redo, "s": self.filing.save, "o": self.filing.browse}.get(event.name)
        elif event.kind == "key":
            escape = self.undo if self.live.grip.held else None
            shortcut = {"delete": self.put_away, "backspace": self.put_away, "escape": escape, "f1": self._help}.get(
                event.name
            )
        else:
            shortcut = None
        if shortcut:
            shortcut()
        return bool(shortcut) or self.live.handle(event) or controls.view_key(self.app, event, self.home_shot)

    @property
    def is_still(self) -> bool:
        return self.live.ring.at_rest and self.live.script is None and not self._theatre.is_cheering

    def update(self, seconds: float) -> None:
        live = self.live
        app = self.app
        was_at_rest = live.ring.at_rest
        live.update(seconds)
        if self.bench:
            self.bench.update(seconds, sliding="left" in app.down)
        if live.snapshot.fell_off:
            app.notify(_("A piece left the table, and went back to the tray."))
        self._judge()
        if live.ring.at_rest and not was_at_rest:
            self.stack.keep_spare(live.ring.layout())
            controls.keep_in_view(app, self.height_mm, self.home_shot)
        self._theatre.tilt(live.ring.tilt_deg)
        self._theatre.light(app.lighting, height_mm=self.height_mm + 40)
        self._theatre.update(seconds, app.camera.node)
        app.camera.shift = ((tray.WIDTH - panel.WIDTH) / 2 / app.canvas.whole.w, 0.0)

    def _judge(self) -> None:
        """Score each new reading, and draw its markers."""
        live = self.live
        prop = self.bench.kind if self.bench and self.tab == "prop" else None
        subject = (id(live.reading), id(self.stack.scene), live.is_read, live.grip.held, prop, frozenset(self.looks))
        if subject == self._judged:
            return
        self._judged = subject
        self.strain = None
        for node in self._markers:
            node.remove_node()
        props = [name for name, piece in self.view.pieces.items() if piece.kind is prop]
        self._markers = [anatomy.hulls(prop.shape).copy_to(self.view.nodes[name]) for name in props if prop]
        self._ruler.root.show() if "ruler" in self.looks else self._ruler.root.hide()
        if not live.is_read:
            return
        layout = live.ring.layout()
        owned = tuple(ArrangedPiece(name, piece.kind, (), fixed=piece.fixed) for name, piece in layout.pieces.items())
        reading = final_reading(layout) if live.ring.at_rest else live.reading  # at rest it is the judge's word
        structure, scored = score_scene(replace(self.stack.scene, pieces=owned), reading)
        if scored.total > self.sheet.total and self.stack.changed:
            self.app.sound.play(synth.chime, 0.3)
            self._theatre.cheer(math.sqrt(scored.total - self.sheet.total) / 3)
        self.sheet = scored
        self.height_mm = structure.height_mm
        self.home_shot = controls.shot_of(self.height_mm)
        self._ruler.show_lines(arena.ruler_value(self.height_mm) + 1 if self.height_mm else 0)
        if "forces" in self.looks and live.ring.settled and live.reading:
            self.strain = Strain.of(layout)
            self._markers.append(draw_forces(self.view, self.strain.forces, self.strain.margin))
        contacts = live.ring.contacts()
        self._markers.append(draw_overlays(self.view, self.looks, live.reading, contacts))
        self._markers.append(
            anatomy.draw_balance(self.view, [name for name in props if name in live.reading], contacts)
        )

    def _help(self) -> None:
        self.app.ask(controls.ControlsCard())

    def draw(self, ui: Canvas) -> None:
        app = self.app
        live = self.live
        if live.is_read:
            sheet.draw_tokens(app, self.view, self.sheet, hidden=[live.grip.held])
        tools: list[tuple[str, str, str, Handler, bool]] = [
            ("home", "home", _("Menu"), app.go_home, True),
            ("gallery", "gallery", _("Gallery"), self.filing.gallery, True),
            ("open", "open", _("Open"), self.filing.browse, True),
            ("save", "save", _("Save"), self.filing.save, True),
            ("clear", "new", _("Clear"), self.clear, bool(self.view.pieces)),
            ("undo", "undo", _("Undo"), self.undo, self.stack.can_undo),
            ("redo", "redo", _("Redo"), self.redo, self.stack.can_redo),
        ]
        for (name, icon, label, action, usable), place in zip(tools, Rect(10, 10, 444, 50).columns(7, 4), strict=True):
            widgets.button(ui, name, place, label, action, icon=icon, enabled=usable)
        corner = app.corner_buttons(ui, self._help)
        if title := (self.stack.scene.title and tr(self.stack.scene.title)) or (
            self.stack.path and self.stack.path.stem
        ):
            room = Rect(466, 10, corner.x - 478, 44)
            ui.text(ui.shortened(title, 15, room.w), room, 19, theme.CREAM, edge=theme.NIGHT, weight="ExtraBold")
        self._tray.draw(ui, 10, 68, self.stack.scene.props)
        self.panel.draw(ui)
        middle = (ui.whole.w + tray.WIDTH - panel.WIDTH) / 2
        bar = Rect.around(middle, ui.whole.bottom - 10 - controls.HAND_BAR[1] / 2, *controls.HAND_BAR)
        controls.draw_hand_bar(ui, bar, live.grip, self.put_away, _("Delete"))
        if self.strain:
            self.strain.draw(ui, Rect.around(middle, bar.y - 24, 430, 36))
        controls.draw_hand_switch(ui, Rect(10, ui.whole.bottom - 60, tray.WIDTH, 50), live.style, live.choose_hand)
        if self.stack.is_stirred:
            place = Rect.around(middle, 144, 190, 46)
            idle = live.ring.settled and live.script is None
            widgets.button(
                ui, "go", place, _("Set it going"), self.set_going, icon="play", colour=theme.GREEN, enabled=idle
            )
        if live.lingering:
            sheet.explain_piece(app, self.view, self.sheet, live.lingering)

"""The sandbox."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import count
from pathlib import Path

from tada.models.kind import Kind
from tada.models.pose import Pose
from tada.sim.circus import arena
from tada.sim.circus.applause import ScoreSheet
from tada.sim.circus.boxes import STANDARD, Box
from tada.sim.physics import commands as c
from tada.sim.physics.settle import Layout, Placed
from tada.sim.scene.scene import Piece, Scene
from tada.sim.scene.tables import MAX_PIECES
from tada.sim.scene.verdict import score_scene
from tada.ui.locale import _, tr
from tada.ui.ring import controls, sheet
from tada.ui.ring.cards import card_act
from tada.ui.ring.live import LiveRing
from tada.ui.ring.overlays import draw_overlays
from tada.ui.ring.ruler import Ruler
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.sandbox import anatomy, panel, tray
from tada.ui.sandbox.bench import SUFFIXES, Bench
from tada.ui.sandbox.chooser import toggle_card
from tada.ui.sandbox.filing import Filing
from tada.ui.sandbox.stack import Stack
from tada.ui.stage import synth, theme, widgets
from tada.ui.stage.canvas import Action, Canvas, Rect
from tada.ui.stage.display import Event
from tada.ui.stage.file_dialog import FileDialog
from tada.ui.stage.modelling import Node
from tada.ui.stage.stage import Screen, Stage


class Sandbox(Screen):
    def __init__(
        self, stage: Stage, box: Box = STANDARD, opened: tuple[Stack, Layout] | None = None, prop: Path | None = None
    ) -> None:
        super().__init__(stage)
        self.box = box
        self._theatre = Theatre(self.root)
        self.view = RingView(self._theatre.table)
        self._ruler = Ruler(self.view.root)
        self.live = LiveRing(stage, self.view)
        self.live.grip.before_grab = lambda name: self._remember()
        self.live.grip.dropped_on = lambda area: self.put_away() if area.startswith(("tray-", "shelf-")) else None
        self.looks = {"ruler"}
        self.bench: Bench | None = None
        self.filing, self.panel = Filing(self), panel.Panel(self)
        self._tray = tray.Tray(box, self._bring, self._choose_prop)
        self._markers: list[Node] = []
        self._tilting = False
        self.begin(*opened or (Stack(Scene(box=box)), Layout({})))
        stage.camera.go(self.home_shot, at_once=True)
        if prop:
            self.open_prop(prop)
        elif opened is None:
            self.filing.recover()

    def begin(self, stack: Stack, layout: Layout) -> None:
        self.stack, self.sheet, self.height_mm = stack, ScoreSheet(), 0.0
        self._judged: object = None
        self._end_bench()
        self.live.load(layout)
        self.home_shot = controls.shot_of(self.view.top_mm)
        self.stage.camera.go(self.home_shot)
        self.panel.tab = "cards" if stack.scene.demands or stack.scene.challenge else "score"
        for warning in [w for kind in stack.scene.props.values() for w in kind.warnings][:1]:
            self.stage.notify(tr(warning), warning=True)

    def close(self) -> None:
        self._end_bench()
        self.live.close()

    def before_leaving(self, leave: Action) -> None:
        self.filing.once_safe(leave)

    # Changes. Each is remembered first, so that it can be undone.

    def _remember(self) -> None:
        self.stack.remember(self.live.ring.layout())
        self._tilting = False

    def _add(self, kind: Kind, x: float, y: float) -> str | None:
        if len(self.view.pieces) >= MAX_PIECES:
            self.stage.notify(_("The ring holds at most {limit} pieces.", limit=MAX_PIECES), warning=True)
            return None
        self._remember()
        name = next(name for n in count(1) if (name := f"{kind.name[:70]}{n}") not in self.view.pieces)
        middle, _y, _z = kind.centre_of_mass_mm
        self.live.send(c.Bring(name, kind, Pose((x - middle, y, -float(kind.shape.bounds[0, 2])))))
        return name

    def _bring(self, kind: Kind) -> None:
        """A new piece in the hand. If the hand was full, what it held goes back to the tray."""
        self.live.script = None
        if self.live.grip.held:
            self.put_away()
        x, _y, _z = self.stage.ray(frame=self.view.root).meets(1, 0.0) or (-130.0, 0.0, 0.0)
        if name := self._add(kind, min(200, max(-200, x)), 0.0):
            self.live.grip.grab(name, self.view.centre_of(name))

    def put_away(self) -> None:
        grip = self.live.grip
        if not grip.held and grip.hovered:
            self._remember()
        if name := grip.held or (grip.hovered and grip.hovered.name):
            self.live.send(c.Take(name))
            grip.hovered = None

    def clear(self) -> None:
        self._remember()
        self.live.load(Layout({}))

    def undo(self) -> None:
        if self.stack.can_undo:
            self._go_back_to(self.stack.undo(self.live.ring.layout()))

    def redo(self) -> None:
        if self.stack.can_redo:
            self._go_back_to(self.stack.redo(self.live.ring.layout()))

    def _go_back_to(self, layout: Layout) -> None:
        """A prop is always shown as it now is, whatever it was when this layout was remembered."""
        props, self._tilting = self.stack.scene.props, False
        pieces = {name: Placed(props.get(p.kind.name, p.kind), p.pose) for name, p in layout.pieces.items()}
        self.live.load(layout if pieces == layout.pieces else replace(layout, pieces=pieces).restacked())

    def tilt(self, degrees: tuple[float, float]) -> None:
        if degrees != self.live.ring.tilt_deg:
            if not self._tilting:  # a run of tilts is undone as one
                self._remember()
            self._tilting = True
            self.live.send(c.Tilt(degrees))

    def toggle_look(self, look: str) -> None:
        self.looks ^= {look}

    def show_me(self, card: str) -> None:
        if act := card_act(self.stack.scene.box, card):
            self._remember()
            if card not in (*self.stack.scene.demands, self.stack.scene.challenge):
                toggle_card(self.stack, card)
            self.live.demonstrate(act[1])

    def _choose_prop(self) -> None:
        folder = self.bench.path.parent if self.bench else Path.cwd()
        self.stage.ask(FileDialog(_("Open a prop"), folder, SUFFIXES, self.open_prop))

    def open_prop(self, path: Path) -> None:
        self._end_bench()
        self.bench = Bench(path, self.box.kinds, {*self.box.kinds, *self.stack.scene.props}, self._prop_changed)
        self.panel.tab = "prop"
        self._tray.shelf = "props"

    def _end_bench(self) -> None:
        if self.bench:
            self.bench.close()
        self.bench = None

    def _prop_changed(self, old: Kind | None, new: Kind) -> None:
        self.stack.edit(replace(self.stack.scene, props={**self.stack.scene.props, new.name: new}))
        if old is None:
            self._add(new, 0.0, -40.0 if self.view.pieces else 0.0)
        else:
            self._go_back_to(self.live.ring.layout())

    # Each frame.

    def handle(self, event: Event) -> bool:
        down = self.stage.down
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
        return bool(shortcut) or self.live.handle(event) or controls.view_key(self.stage, event, self.home_shot)

    @property
    def is_still(self) -> bool:
        return self.live.ring.at_rest and self.live.script is None and not self._theatre.is_cheering

    @property
    def status(self) -> str:
        if self.live.is_read or not self.view.pieces:
            return _("{mm:.1f} mm high", mm=self.height_mm)
        return _("moving…")

    def update(self, seconds: float) -> None:
        live, stage = self.live, self.stage
        was_at_rest = live.ring.at_rest
        live.update(seconds)
        if self.bench:
            self.bench.update(seconds, sliding="left" in stage.down)
        if live.snapshot.fell_off:
            stage.notify(_("A piece left the table, and went back to the tray."))
        self._judge()
        if live.ring.at_rest and not was_at_rest:
            self.stack.keep_spare(live.ring.layout())
            controls.keep_in_view(stage, self.height_mm, self.home_shot)
        self._theatre.tilt(live.ring.tilt_deg)
        self._theatre.light(stage.lighting, height_mm=self.height_mm + 40)
        self._theatre.update(seconds, stage.camera.node)
        stage.camera.shift = ((tray.WIDTH - panel.WIDTH) / 2 / stage.canvas.whole.w, 0.0)

    def _judge(self) -> None:
        """Score each new reading, and draw its markers."""
        live, prop = self.live, self.bench.kind if self.bench and self.panel.tab == "prop" else None
        subject = (id(live.reading), id(self.stack.scene), live.is_read, live.grip.held, prop, frozenset(self.looks))
        if subject == self._judged:
            return
        self._judged = subject
        for node in self._markers:
            node.remove_node()
        props = [name for name, piece in self.view.pieces.items() if piece.kind is prop]
        self._markers = [anatomy.hulls(prop.shape).copy_to(self.view.nodes[name]) for name in props if prop]
        self._ruler.root.show() if "ruler" in self.looks else self._ruler.root.hide()
        if not live.is_read:
            return
        owned = tuple(Piece(name, piece.kind, ()) for name, piece in self.view.pieces.items())
        structure, scored = score_scene(replace(self.stack.scene, pieces=owned), live.reading)
        if scored.total > self.sheet.total and self.stack.changed:
            self.stage.sound.play(synth.chime, 0.3)
            self._theatre.cheer(math.sqrt(scored.total - self.sheet.total) / 3)
        self.sheet, self.height_mm = scored, structure.height_mm
        self.home_shot = controls.shot_of(self.height_mm)
        self._ruler.show_lines(arena.ruler_value(self.height_mm) + 1 if self.height_mm else 0)
        contacts = live.ring.contacts()
        self._markers.append(draw_overlays(self.view, self.looks, live.reading, contacts))
        self._markers.append(
            anatomy.draw_balance(self.view, [name for name in props if name in live.reading], contacts)
        )

    def _help(self) -> None:
        self.stage.ask(controls.ControlsCard())

    def draw(self, ui: Canvas) -> None:
        stage, live = self.stage, self.live
        if live.is_read:
            sheet.draw_tokens(stage, self.view, self.sheet, hidden=[live.grip.held])
        tools: list[tuple[str, str, str, Action, bool]] = [
            ("home", "home", _("Menu"), stage.go_home, True),
            ("gallery", "gallery", _("Gallery"), self.filing.gallery, True),
            ("open", "open", _("Open"), self.filing.browse, True),
            ("save", "save", _("Save"), self.filing.save, True),
            ("clear", "new", _("Clear"), self.clear, bool(self.view.pieces)),
            ("undo", "undo", _("Undo"), self.undo, self.stack.can_undo),
            ("redo", "redo", _("Redo"), self.redo, self.stack.can_redo),
        ]
        for (name, icon, label, action, usable), place in zip(tools, Rect(10, 10, 444, 50).columns(7, 4), strict=True):
            widgets.button(ui, name, place, label, action, icon=icon, enabled=usable)
        corner = stage.corner_buttons(ui, self._help)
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
        if live.lingering:
            sheet.explain_piece(stage, self.view, self.sheet, live.lingering)

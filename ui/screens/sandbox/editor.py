"""The stack that is open in the sandbox, and every change that can be made to it."""

from __future__ import annotations

from dataclasses import replace
from itertools import count
from pathlib import Path

from tada.models.geometry.pose import Pose
from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import Box
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.physics.initial_poses import restacked
from tada.sim.state import commands as c
from tada.sim.state.arrangement import MAX_PIECES
from tada.sim.state.layout import Layout
from tada.ui.app import App, Screen
from tada.ui.interface.file_dialog import FileDialog
from tada.ui.locale import _, tr
from tada.ui.pictures.cards import card_act
from tada.ui.ring import controls
from tada.ui.ring.live import LiveRing
from tada.ui.ring.ruler import Ruler
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.screens.sandbox import tray
from tada.ui.screens.sandbox.bench import SUFFIXES, Bench
from tada.ui.screens.sandbox.chooser import toggle_card
from tada.ui.screens.sandbox.stack import Stack


class Editor(Screen):
    def __init__(self, app: App, box: Box) -> None:
        super().__init__(app)
        self.box = box
        self._theatre = Theatre(self.root)
        self.view = RingView(self._theatre.table)
        self._ruler = Ruler(self.view.root)
        self.live = LiveRing(app, self.view)
        self.live.grip.before_grab = lambda name: self._remember()
        self.live.grip.dropped_on = lambda area: self.put_away() if area.startswith(("tray-", "shelf-")) else None
        self.looks = {"ruler"}
        self.bench: Bench | None = None
        self._tray = tray.Tray(box, self._bring, self._choose_prop)

    def begin(self, stack: Stack, layout: Layout) -> None:
        self.stack = stack
        self.sheet = ScoreSheet()
        self.height_mm = 0.0
        self._judged: object = None
        self._tilting = False
        self._end_bench()
        self.live.load(replace(layout, motion=None))
        self.home_shot = controls.shot_of(self.view.top_mm)
        self.app.camera.go(self.home_shot)
        self.tab = "cards" if stack.scene.demands or stack.scene.challenge else "score"
        for warning in [w for kind in stack.scene.props.values() for w in kind.warnings][:1]:
            self.app.notify(tr(warning), warning=True)

    def close(self) -> None:
        self._end_bench()
        self.live.close()

    @property
    def status(self) -> str:
        if self.live.is_read or not self.view.pieces:
            return _("{mm:.1f} mm high", mm=self.height_mm)
        return _("moving…")

    # Changes. Each is remembered first, so that it can be undone.

    def _remember(self) -> None:
        self.stack.remember(self.live.ring.layout())
        self._tilting = False

    def _add(self, kind: Kind, x: float, y: float) -> str | None:
        if len(self.view.pieces) >= MAX_PIECES:
            self.app.notify(_("The ring holds at most {limit} pieces.", limit=MAX_PIECES), warning=True)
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
        x, _y, _z = self.app.ray(frame=self.view.root).meets(1, 0.0) or (-130.0, 0.0, 0.0)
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
        props = self.stack.scene.props
        self._tilting = False
        pieces = {name: replace(p, kind=props.get(p.kind.name, p.kind)) for name, p in layout.pieces.items()}
        self.live.load(layout if pieces == layout.pieces else restacked(replace(layout, pieces=pieces)))

    def tilt(self, degrees: tuple[float, float]) -> None:
        if degrees != self.live.ring.tilt_deg:
            if not self._tilting:  # a run of tilts is undone as one
                self._remember()
            self.stack.amend()
            self._tilting = True
            self.live.send(c.Tilt(degrees))

    def set_going(self) -> None:
        """Act out the scene's starting speeds and pushes, on the pieces as they now stand."""
        now = self.live.ring.layout()
        self._remember()
        self.live.load(replace(now, motion=self.stack.motion_of(now)))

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
        self.app.ask(FileDialog(_("Open a prop"), folder, SUFFIXES, self.open_prop))

    def open_prop(self, path: Path) -> None:
        self._end_bench()
        self.bench = Bench(path, self.box.kinds, {*self.box.kinds, *self.stack.scene.props}, self._prop_changed)
        self.tab = "prop"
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

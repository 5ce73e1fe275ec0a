"""A workbench outside any game. Its physics runs in this process, and so its changes can be undone."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tada.models.geometry.pose import Pose, Vec
from tada.models.pieces.kind import Kind
from tada.sim.physics.initial_poses import restacked
from tada.sim.ring.backstage import backstage
from tada.sim.ring.building import Script, build
from tada.sim.ring.reader import Reader
from tada.sim.ring.ring import Ring
from tada.sim.ring.ticking import Ticker
from tada.sim.state import commands as c
from tada.sim.state.hands import HandStyle
from tada.sim.state.layout import Layout, Placed
from tada.sim.state.reading import Reading
from tada.sim.state.snapshot import Snapshot
from tada.ui.app import App
from tada.ui.engine.camera import Shot
from tada.ui.engine.display import Event
from tada.ui.interface import widgets
from tada.ui.interface.canvas import Canvas
from tada.ui.locale import _
from tada.ui.pictures.rect import Rect
from tada.ui.ring import controls
from tada.ui.ring.history import History
from tada.ui.ring.impacts import play_impacts
from tada.ui.ring.view import RingView
from tada.ui.ring.workbench import Workbench

_DEMONSTRATION_PAUSE_S = 0.35


class Successor(NamedTuple):
    """The next version of a kind."""

    kind: Kind
    origin: Vec = (0.0, 0.0, 0.0)  # where its origin is, in the frame of the version before


def _same_shape(one: Kind, other: Kind) -> bool:
    parts = (one.shape.parts, other.shape.parts)
    return one is other or (len(parts[0]) == len(parts[1]) and all(map(np.array_equal, *parts)))


class LocalWorkbench(Workbench):
    """A piece that is put away, or falls off the table, returns to its place in `homes`. With none, it is gone."""

    def __init__(
        self,
        app: App,
        view: RingView,
        home: Shot,
        hand: HandStyle = "gentle",
        homes: Mapping[str, Placed] | None = None,
    ) -> None:
        super().__init__(app, view, home, hand)
        self.on_load: Callable[[], object] = lambda: None  # the whole layout has been replaced, as by undo
        self._homes = homes or {}
        self._successors: dict[Kind, Successor] = {}
        self.grip.before_grab = self.remember
        self.ring = Ring()
        self.start(Layout({}))

    def close(self) -> None:
        self.ring.close()

    def start(self, layout: Layout) -> None:
        """Begin afresh, with nothing to undo."""
        self.history = History()
        self._successors.clear()
        self._load(layout)

    def _load(self, layout: Layout) -> None:
        self.ring.close()
        self.ring = Ring(layout)
        self.grip.forget()
        self.script: Script | None = None  # a demonstration, which has the hand until it ends
        self.snapshot = Snapshot()
        self._reader = Reader(self.ring)
        self._ticker = Ticker()
        self._show_ring()
        self.on_load()

    @property
    def reading(self) -> Reading:
        return self._reader.reading

    @property
    def is_read(self) -> bool:
        """Whether `reading` tells how things stand now."""
        return self._reader.is_read

    def send(self, command: c.HandCommand | c.StageCommand) -> None:
        self.ring.style = self.hand
        self.ring.send(command)
        if isinstance(command, c.Bring | c.Take):
            self._show_ring()

    # Changes that can be undone.

    def remember(self, run: str | None = None) -> None:
        """Call just before a change. See `History.remember`."""
        self.history.remember(self.ring.layout(), run)

    def change_to(self, layout: Layout) -> None:
        self.remember()
        self._load(layout)

    def demonstrate(self, act: Layout) -> None:
        """Clear the ring, and have the gentle hand build an act in it from pieces that wait backstage."""
        self.change_to(backstage({name: piece.kind for name, piece in act.pieces.items()}))
        self.grip.hovered = None
        self.script = build(self.ring, act, _DEMONSTRATION_PAUSE_S)

    def put_away(self) -> None:
        """With an empty hand, it takes the piece under the pointer."""
        grip = self.grip
        if grip.held:
            self.send(c.Take(grip.held))
        elif grip.hovered:
            self.remember()
            self.send(c.Take(grip.hovered.name))
            grip.hovered = None

    @property
    def put_away_label(self) -> str:
        return super().put_away_label if self._homes else _("Delete")

    def undo(self) -> None:
        if self.history.can_undo:
            self._restore(self.history.undo(self.ring.layout()))

    def redo(self) -> None:
        if self.history.can_redo:
            self._restore(self.history.redo(self.ring.layout()))

    def replace_kinds(self, successors: Mapping[Kind, Successor]) -> bool:
        """Use new versions of some kinds from now on, in the ring and in whatever undo brings back.

        Returns whether a piece in the ring has changed its shape.
        """
        self._successors.update(successors)
        if not any(piece.kind in successors for piece in self.view.pieces.values()):
            return False
        return self._restore(self.ring.layout())

    def _newest(self, piece: Placed) -> Placed:
        while successor := self._successors.get(piece.kind):
            pose = Pose(piece.pose.point(successor.origin), piece.pose.turn)
            piece = replace(piece, kind=successor.kind, pose=pose)
        return piece

    def _restore(self, layout: Layout) -> bool:
        """If a piece has changed its shape since, all are lowered on to each other again. Returns whether they were."""
        pieces = {name: self._newest(piece) for name, piece in layout.pieces.items()}
        is_reshaped = not all(_same_shape(pieces[name].kind, old.kind) for name, old in layout.pieces.items())
        layout = replace(layout, pieces=pieces)
        self._load(restacked(layout) if is_reshaped else layout)
        return is_reshaped

    # Each frame.

    def handle(self, event: Event) -> bool:
        down = self.app.down
        if event.kind == "key" and down & {"control", "meta"}:
            if event.name == "y" or (event.name == "z" and "shift" in down):
                self.redo()
            elif event.name == "z":
                self.undo()
            return event.name in ("y", "z")
        if event == Event("key", "escape") and self.grip.held:
            self.undo()
            return True
        return self.handle_view_key(event) if self.script else super().handle(event)

    def update(self, seconds: float) -> None:
        if self.script is None:
            self.follow_pointer(is_read=self.is_read)
        for _tick in self._ticker.ticks(seconds):
            self._step_script()
            self.ring.tick()
        for name, home in self._homes.items():
            if name not in self.ring.world.bodies:
                self.ring.send(c.Bring(name, home.kind, home.pose))
        self._show_ring()
        self._reader.update()

    def _step_script(self) -> None:
        if self.script is not None:
            self.ring.style = "gentle"
            try:
                next(self.script)
            except StopIteration:
                self.script = None

    def _show_ring(self) -> None:
        snapshot = self.ring.snapshot(since=self.snapshot.tick)
        self.snapshot = snapshot
        if self.grip.held != snapshot.held:
            self.grip.forget()
        bodies = self.ring.world.bodies
        pieces = {name: Placed(bodies[name].kind, pose, bodies[name].fixed) for name, pose in snapshot.poses.items()}
        self.show(pieces, snapshot.held, snapshot.landing)
        play_impacts(self.app.sound, snapshot.impacts)

    def draw_undo_button(self, ui: Canvas, rect: Rect) -> None:
        widgets.button(ui, "undo", rect, _("Undo"), self.undo, icon="undo", enabled=self.history.can_undo)

    def draw_redo_button(self, ui: Canvas, rect: Rect) -> None:
        widgets.button(ui, "redo", rect, _("Redo"), self.redo, icon="redo", enabled=self.history.can_redo)

    def draw_hand_switch(self, ui: Canvas, rect: Rect) -> None:
        controls.draw_hand_switch(ui, rect, self.hand, self._choose_hand)

    def _choose_hand(self, hand: HandStyle) -> None:
        self.hand = hand

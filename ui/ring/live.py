"""A ring outside any game, with physics of its own: the sandbox's, a lesson's, or a card's demonstration."""

from __future__ import annotations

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
from tada.ui.engine.display import Event
from tada.ui.ring.handling import Handling, play_impacts
from tada.ui.ring.view import RingView


class LiveRing(Handling):
    def __init__(self, app: App, view: RingView, layout: Layout | None = None) -> None:
        super().__init__(app, view, self.send)
        self.ring = Ring()
        self.style: HandStyle = "gentle"  # the player's. A script has the gentle hand
        self.load(layout or Layout({}))

    def load(self, layout: Layout) -> None:
        self.ring.close()
        self.ring = Ring(layout)
        self.grip.forget()
        self.script: Script | None = None  # while there is one, it has the hand
        self.snapshot = Snapshot()
        self._reader = Reader(self.ring)
        self._ticker = Ticker()
        self._show()

    def demonstrate(self, act: Layout) -> None:
        """Clear the ring, and have the hand build an act in it from pieces that wait backstage."""
        self.load(backstage({name: piece.kind for name, piece in act.pieces.items()}))
        self.grip.hovered, self.script = None, build(self.ring, act, pause_s=0.35)

    def choose_hand(self, style: HandStyle) -> None:
        self.style = style

    def handle(self, event: Event) -> bool:
        return self.script is None and self.grip.handle(event)

    def close(self) -> None:
        self.ring.close()

    def send(self, command: c.HandCommand | c.StageCommand) -> None:
        self.ring.style = self.style
        self.ring.send(command)
        if isinstance(command, c.Bring | c.Take):
            self._show()

    @property
    def reading(self) -> Reading:
        return self._reader.reading

    @property
    def is_read(self) -> bool:
        """Whether `reading` tells how things stand now."""
        return self._reader.is_read

    def update(self, seconds: float) -> None:
        if self.script is None:
            self.follow_pointer(is_read=self.is_read)
        for _ in self._ticker.ticks(seconds):
            if self.script is not None:
                self.ring.style = "gentle"
                self.script = None if next(self.script, "over") == "over" else self.script
            self.ring.tick()
        self._show()
        self._reader.update()

    def _show(self) -> None:
        self.snapshot = snapshot = self.ring.snapshot(self.snapshot.tick)
        if self.grip.held != snapshot.held:
            self.grip.forget()
        bodies = self.ring.world.bodies
        pieces = {name: Placed(bodies[name].kind, pose, bodies[name].fixed) for name, pose in snapshot.poses.items()}
        self.show(pieces, snapshot.held, snapshot.landing)
        play_impacts(self._app.sound, snapshot.impacts)

"""A ring that a person plays in: the physics, its picture, its sounds and the hand, kept in step."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from tada.sim.physics.constants import TICKS_PER_S
from tada.sim.ring.backstage import backstage
from tada.sim.ring.building import Script, build
from tada.sim.ring.ring import Ring
from tada.sim.state import commands as c
from tada.sim.state.layout import Layout, Placed
from tada.sim.state.reading import Reading
from tada.sim.state.snapshot import Impact
from tada.ui.engine import synth
from tada.ui.engine.display import Event
from tada.ui.engine.sound import Sound
from tada.ui.ring.grip import Grip
from tada.ui.ring.view import LIT, RingView

if TYPE_CHECKING:
    from tada.ui.stage import Stage

_READ_AFTER_S = 0.2  # of stillness, so that the score answers sooner than the judge's rest rule would
_LINGER_S = 0.9
_PHYSICS_BUDGET_S = 0.03  # a frame; a ring too full to keep up runs slow, and the window stays alive


def play_impacts(sound: Sound, impacts: tuple[Impact, ...], volume: float = 1.0) -> None:
    """Faster is louder, and heavier is deeper."""
    for impact in sorted(impacts, key=lambda impact: -impact.speed_mm_s)[:3]:
        loudness = min(1.0, 0.1 + (impact.speed_mm_s / 900) ** 0.7)
        sound.play(synth.clack, loudness * volume, min(1.7, max(0.55, (2.7 / impact.mass_g) ** 0.25)))


class LiveRing:
    def __init__(self, stage: Stage, view: RingView, layout: Layout | None = None) -> None:
        self._stage, self.view = stage, view
        self.grip = Grip(stage, view, self.send)
        self.ghosts = True
        self._hover: tuple[str | None, float] = (None, 0.0)
        self.ring = Ring()
        self.load(layout or Layout({}))

    def load(self, layout: Layout) -> None:
        self.ring.close()
        self.ring = Ring(layout)
        self.grip.forget()
        self.reading: Reading = {}  # the latest, which is a new object whenever it is read again
        self.script: Script | None = None  # while there is one, it has the hand
        self._owed_s = 0.0
        self._readings = 0  # taken in this spell of stillness: one early, and one at rest
        self._show()

    def demonstrate(self, act: Layout) -> None:
        """Clear the ring, and have the hand build an act in it from pieces that wait backstage."""
        self.load(backstage({name: piece.kind for name, piece in act.pieces.items()}))
        self.grip.hovered, self.script = None, build(self.ring, act, pause_s=0.35)

    def handle(self, event: Event) -> bool:
        return self.script is None and self.grip.handle(event)

    def close(self) -> None:
        self.ring.close()

    def send(self, command: c.Command) -> None:
        self.ring.send(command)
        if isinstance(command, c.Bring | c.Take):
            self._show()

    @property
    def is_read(self) -> bool:
        """Whether `reading` tells how things stand now."""
        return self._readings > 0

    @property
    def lingering(self) -> str | None:
        """The piece on which the pointer has come to rest, and which may be explained."""
        name, since_s = self._hover
        return name if name in self.view.pieces and self._stage.time_s > since_s + _LINGER_S else None

    def update(self, seconds: float) -> float:
        """Run the physics for about this long. Returns the game time that passed, which a slow machine cuts short."""
        if self.script is None:
            self.grip.update()
        hovered = self.grip.hovered.name if self.grip.hovered else None
        if hovered != self._hover[0] or not self.is_read:
            self._hover = (hovered, self._stage.time_s)
        self._owed_s += seconds
        ticks, deadline = 0, time.thread_time() + _PHYSICS_BUDGET_S
        while self._owed_s >= 1 / TICKS_PER_S - 1e-9:
            if self.script is not None and next(self.script, "over") == "over":
                self.script = None
            self.ring.tick()
            ticks += 1
            self._owed_s = 0.0 if time.thread_time() > deadline else self._owed_s - 1 / TICKS_PER_S
        self._show()
        due = 2 if self.ring.settled else 1 if self.ring.still_s >= _READ_AFTER_S else 0
        if due > self._readings:
            self.reading = self.ring.reading()
        self._readings = due
        return ticks / TICKS_PER_S

    def _show(self) -> None:
        self.snapshot = snapshot = self.ring.snapshot()
        if self.grip.held != snapshot.held:
            self.grip.forget()
        self.view.show({name: Placed(self.ring.kind(name), pose) for name, pose in snapshot.poses.items()})
        landing = snapshot.landing if self.ghosts else None
        self.view.show_ghost(Placed(self.ring.kind(snapshot.held), landing.pose) if landing and snapshot.held else None)
        self.view.tint({self.grip.hovered.name: LIT} if self.grip.hovered else {})
        play_impacts(self._stage.sound, snapshot.impacts)

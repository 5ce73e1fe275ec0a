"""A ring that the mouse is building in, wherever its physics runs: the grip, the ghost and the piece pointed at."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from tada.sim.state.commands import HandCommand
from tada.sim.state.layout import Placed
from tada.sim.state.snapshot import Impact, Landing
from tada.ui.app import App
from tada.ui.engine import synth
from tada.ui.engine.sound import Sound
from tada.ui.ring.grip import Grip
from tada.ui.ring.view import LIT, RingView

_LINGER_S = 0.9


def play_impacts(sound: Sound, impacts: tuple[Impact, ...], volume: float = 1.0) -> None:
    """Faster is louder, and heavier is deeper."""
    for impact in sorted(impacts, key=lambda impact: -impact.speed_mm_s)[:3]:
        loudness = min(1.0, 0.1 + (impact.speed_mm_s / 900) ** 0.7)
        sound.play(synth.clack, loudness * volume, min(1.7, max(0.55, (2.7 / impact.mass_g) ** 0.25)))


class Handling:
    def __init__(self, app: App, view: RingView, send: Callable[[HandCommand], None]) -> None:
        self._app = app
        self.view = view
        self.grip = Grip(app, view, send)
        self._hover: tuple[str | None, float] = (None, 0.0)

    @property
    def lingering(self) -> str | None:
        """The piece on which the pointer has come to rest, and which may be explained."""
        name, since_s = self._hover
        return name if name in self.view.pieces and self._app.time_s > since_s + _LINGER_S else None

    def follow_pointer(self, *, is_read: bool) -> None:
        self.grip.update()
        hovered = self.grip.hovered.name if self.grip.hovered else None
        if hovered != self._hover[0] or not is_read:
            self._hover = (hovered, self._app.time_s)

    def show(self, pieces: Mapping[str, Placed], held: str | None, landing: Landing | None) -> None:
        self.view.show(pieces)
        self.view.show_ghost(Placed(pieces[held].kind, landing.pose) if landing and held in pieces and held else None)
        self.view.tint({self.grip.hovered.name: LIT} if self.grip.hovered else {})

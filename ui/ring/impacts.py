"""The sound of pieces hitting each other and the table."""

from __future__ import annotations

from tada.sim.state.snapshot import Impact
from tada.ui.engine import synth
from tada.ui.engine.sound import Sound

_MOST_AT_ONCE = 3


def play_impacts(sound: Sound, impacts: tuple[Impact, ...], volume: float = 1.0) -> None:
    """A faster impact is louder, and a heavier piece is deeper."""
    fastest_first = sorted(impacts, key=lambda impact: -impact.speed_mm_s)
    for impact in fastest_first[:_MOST_AT_ONCE]:
        loudness = min(1.0, 0.1 + (impact.speed_mm_s / 900) ** 0.7)
        pitch = min(1.7, max(0.55, (2.7 / impact.mass_g) ** 0.25))
        sound.play(synth.clack, loudness * volume, pitch)

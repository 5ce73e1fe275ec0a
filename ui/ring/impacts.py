"""The sound of pieces hitting each other and the table."""

from __future__ import annotations

from tada.sim.state.presentation import clack, loudest
from tada.sim.state.snapshot import Impact
from tada.ui.engine import synth
from tada.ui.engine.sound import Sound


def play_impacts(sound: Sound, impacts: tuple[Impact, ...], volume: float = 1.0) -> None:
    for effect in map(clack, loudest(impacts)):
        sound.play(synth.clack, effect.volume * volume, effect.pitch)

"""The jungle's sounds and tunes."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from tada.models.geometry.pose import Array
from tada.ui.engine.synth import BELL, BRASS, RATE, Recipe, chime, mixed, noise, times, tone

_MARIMBA = (1, 0.05, 0, 0.3)


def _glide(seconds: float, pitches: Sequence[float], harmonics: Sequence[float] = (1,), flutter_hz: float = 0) -> Array:
    """A voice that slides through these frequencies, and perhaps trembles."""
    t = times(seconds)
    pitch = np.interp(t, np.linspace(0, seconds, len(pitches)), pitches)
    phase = math.tau * np.cumsum(pitch) / RATE
    voice = np.sum([strength * np.sin(n * phase) for n, strength in enumerate(harmonics, 1)], axis=0)
    sound: Array = (
        voice * np.sqrt(np.abs(np.sin(math.pi * t / seconds))) * (0.6 + 0.4 * np.cos(math.tau * flutter_hz * t))
    )
    return sound


def _tune(notes: Sequence[int], beat_s: float, harmonics: Sequence[float], decay: float, ring_s: float = 0.7) -> Array:
    """One note a beat, with 0 for a rest."""
    return mixed((beat * beat_s, tone(note, ring_s, harmonics, decay)) for beat, note in enumerate(notes) if note)


def hop() -> Array:
    return _glide(0.15, (260, 330, 540), (1, 0.2))


def swish() -> Array:
    return noise(0.24, 700, 3800) * np.hanning(len(times(0.24)))


def tick() -> Array:
    return mixed([(0, tone(79, 0.09, _MARIMBA, 45)), (0, 0.4 * noise(0.02, 2000, 6000, 200))])


def alarm() -> Array:
    return _tune([88, 91] * 7, 0.055, BELL, 9, 0.4)


def whinny() -> Array:
    return _glide(0.6, (620, 980, 860, 700, 480), BRASS[:4], 15)


def snort() -> Array:
    grunt = mixed([(0, _glide(0.2, (130, 95), BRASS, 40)), (0, noise(0.2, 200, 1100, 12))])
    return mixed([(0, grunt), (0.26, grunt)])


def snap() -> Array:
    bite = mixed([(0, noise(0.07, 900, 4200, 55)), (0, tone(48, 0.12, BRASS, 28))])
    return mixed((at, bite) for at in (0, 0.17, 0.34))


def squawk() -> Array:
    return mixed([(0, _glide(0.16, (900, 1400, 1100), BRASS, 70)), (0.2, _glide(0.3, (1000, 1550, 800), BRASS, 70))])


def roar() -> Array:
    return _glide(0.7, (110, 190, 170, 120, 85), (1, 0.9, 0.9, 0.7, 0.6, 0.5, 0.3, 0.2), 27)


def whistle() -> Array:
    return mixed([(0, _glide(0.12, (1200, 1500))), (0.15, _glide(0.2, (1400, 2000, 1900)))])


def pop() -> Array:
    return _glide(0.3, (180, 260, 700, 620), (1, 0.4, 0.1), 18)


def snip() -> Array:
    return mixed([(0, noise(0.06, 3500, 9000, 30)), (0.06, 0.5 * tone(101, 0.05, BELL, 70))])


def lullaby() -> Array:
    return _tune((79, 76, 72, 74, 76, 0, 69, 71, 72), 0.32, BELL, 3, 1.2)


def birdsong() -> Array:
    chirps = ((0, 2300), (0.13, 2600), (0.26, 2300), (0.6, 2900), (0.7, 3100), (0.8, 3300))
    return mixed((at, _glide(0.09, (pitch, pitch * 1.3, pitch * 0.95))) for at, pitch in chirps)


def triumph() -> Array:
    melody = _tune((72, 76, 79, 84, 0, 81, 84, 0, 86, 83, 79, 86, 88, 0, 84), 0.15, BRASS[:4], 5)
    return mixed([(0, melody), (0, _tune((48, 55, 53, 57, 55, 50, 48, 48), 0.3, _MARIMBA, 4))])


def never_mind() -> Array:
    return _tune((67, 0, 66, 0, 65, 0, 64, 0, 0, 0, 67, 69, 72), 0.2, BRASS[:3], 4)


def stroll() -> Array:
    """The daytime tune, which loops."""
    first = (72, 0, 76, 79, 0, 76, 74, 0, 72, 0, 69, 72, 0, 0, 0, 0)
    second = (74, 0, 77, 81, 0, 79, 77, 0, 76, 74, 0, 67, 0, 0, 0, 0)
    last = (69, 0, 72, 77, 0, 76, 74, 0, 71, 0, 74, 72, 0, 0, 0, 0)
    beat_s = 0.3
    bars = (48, 45, 50, 43, 48, 45, 41, 48)
    bass = [note for root in bars for note in (root, 0, 0, root + 7, 0, 0, root + 12, 0)]
    shaker = [(beat * beat_s, 0.07 * noise(0.06, 4000, 9000, 50)) for beat in range(1, 64, 2)]
    melody = _tune((*first, *second, *first, *last), beat_s, _MARIMBA, 7)
    return mixed([(0, melody), (0, 0.8 * _tune(bass, beat_s, _MARIMBA, 6, 2 * beat_s)), *shaker])


# By the names under which the room and the page ask for them. Each kind of tile has a voice.
SOUNDS: dict[str, Recipe] = {
    **{recipe.__name__: recipe for recipe in (hop, swish, tick, alarm, pop, lullaby, birdsong, triumph, never_mind)},
    "chime": chime,
    "zebra": whinny,
    "rhino": snort,
    "crocodile": snap,
    "parrot": squawk,
    "lioness": roar,
    "signpost": whistle,
}

"""Making sounds from numbers. Every sound in Tada is synthesised."""

from __future__ import annotations

import io
import math
import wave
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from tada.models.geometry.pose import Array

RATE = 22050


def times(seconds: float) -> Array:
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note: float) -> float:
    """The pitch of a MIDI note: 60 is middle C."""
    return 440 * math.pow(2, (note - 69) / 12)


def tone(note: float, seconds: float, harmonics: Sequence[float] = (1.0,), decay: float = 0.0) -> Array:
    """A note with these strengths of its harmonics, dying away by `decay` a second, with no click at either end."""
    t = times(seconds)
    pitch = hertz(note)
    partials = [s * np.sin(math.tau * pitch * n * t) for n, s in enumerate(harmonics, 1) if pitch * n < RATE / 2]
    sound: Array = (
        np.sum(partials, axis=0) * np.exp(-decay * t) * np.clip(np.minimum(t / 0.008, (seconds - t) / 0.03), 0, 1)
    )
    return sound


def noise(seconds: float, low_hz: float, high_hz: float, decay: float = 0.0, seed: int = 0) -> Array:
    """A hiss between two frequencies."""
    t = times(seconds)
    spectrum = np.fft.rfft(np.random.default_rng(seed).normal(size=len(t)))
    frequencies = np.fft.rfftfreq(len(t), 1 / RATE)
    band = np.fft.irfft(spectrum * ((frequencies > low_hz) & (frequencies < high_hz)), len(t))
    sound: Array = band / abs(band).max() * np.exp(-decay * t)
    return sound


def mixed(sounds: Iterable[tuple[float, Array]]) -> Array:
    """Sounds laid over each other, each from its own time."""
    starts = [(round(at * RATE), sound) for at, sound in sounds]
    result = np.zeros(max(start + len(sound) for start, sound in starts))
    for start, sound in starts:
        result[start : start + len(sound)] += sound
    return result


def wav(sound: Array) -> bytes:
    """The sound as a WAV file, just short of full scale."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((sound / max(abs(sound).max(), 1e-9) * 29000).astype("<i2").tobytes())
    return file.getvalue()


BRASS = (1, 0.8, 0.6, 0.45, 0.3, 0.2, 0.1)
BELL = (1, 0.1, 0.25, 0.05)


def clack() -> Array:
    """Wood on wood: a few modes that are not harmonics, and a tick."""
    t = times(0.09)
    modes = ((1150, 1, 75), (1830, 0.7, 95), (2960, 0.45, 130), (4300, 0.25, 170), (420, 0.35, 60))
    ring = np.sum([strength * np.sin(math.tau * pitch * t) * np.exp(-decay * t) for pitch, strength, decay in modes], 0)
    return mixed([(0, ring), (0, 0.7 * noise(0.02, 1500, 8000, 300))])


def click() -> Array:
    return tone(84, 0.05, BELL, 60)


def chime() -> Array:
    return mixed([(0, tone(84, 0.3, BELL, 11)), (0.07, tone(91, 0.45, BELL, 9))])


def oops() -> Array:
    return mixed([(0, tone(55, 0.16, BRASS, 6)), (0.15, tone(51, 0.34, BRASS, 6))])


def fanfare() -> Array:
    chord = (60, 67, 72, 76)
    return mixed([(at, tone(note, long, BRASS, 1.6)) for at, long in ((0, 0.13), (0.17, 1.0)) for note in chord])


def applause() -> Array:
    random = np.random.default_rng(1)
    claps = [noise(0.05, random.uniform(500, 1400), random.uniform(2200, 5000), 90, seed) for seed in range(12)]
    moments = random.triangular(0, 0.4, 2.8, 420)
    return mixed((at, claps[random.integers(12)] * random.uniform(0.3, 1) * (1 - at / 3.2)) for at in moments)


Recipe = Callable[[], Array]

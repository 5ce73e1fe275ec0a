"""Sounds as mu-law bytes. A tune is its distinct notes and when each is played, which is a twentieth of the size."""

from __future__ import annotations

import base64

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.state.codec import Json
from tada.ui.engine import synth


def sound(recipe: synth.Recipe) -> Json:
    samples = recipe()
    return {"rate": synth.RATE, "samples": [_mu_law(samples / abs(samples).max())], "times": [[0]]}


def tune(notes: list[tuple[float, Array]]) -> Json:
    """From each note's time and samples."""
    times: dict[bytes, list[float]] = {}
    samples = []
    for at_s, note in notes:
        key = note.tobytes()
        if key not in times:
            samples.append(_mu_law(_halved(note)))
        times.setdefault(key, []).append(at_s)
    return {"rate": synth.RATE // 2, "samples": samples, "times": list(times.values())}


def _mu_law(samples: Array) -> str:
    levels = np.sign(samples) * np.log1p(255 * abs(samples)) / np.log(256)
    return base64.b64encode(np.rint(127 * levels).astype(np.int8).tobytes()).decode()


def _halved(note: Array) -> Array:
    """At half the rate, and half the strength, which leaves room for a chord."""
    pairs: Array = note[: len(note) // 2 * 2].reshape(-1, 2).mean(axis=1) / 2
    return pairs

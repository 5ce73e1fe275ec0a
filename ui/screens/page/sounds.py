"""Sounds as mu-law bytes. A tune is its distinct notes and when each is played, which is a twentieth of the size."""

from __future__ import annotations

import base64

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.state.codec import Json
from tada.ui.engine import synth
from tada.ui.screens.circus import music
from tada.ui.screens.leo import sounds as jungle

_JUNGLE = ("hop", "swish", "tick", "alarm", "pop", "snip", "lullaby", "birdsong", "triumph", "never_mind")
RECIPES: dict[str, synth.Recipe] = {
    **{recipe.__name__: recipe for recipe in (synth.clack, synth.click, synth.chime, synth.oops, synth.applause)},
    **{str(name): recipe for name, recipe in music.CUE_SOUNDS.items()},
    **{name: getattr(jungle, name) for name in _JUNGLE},
    **jungle.VOICES,
}


def _coded(samples: Array) -> str:
    levels = np.sign(samples) * np.log1p(255 * abs(samples)) / np.log(256)
    return base64.b64encode(np.rint(127 * levels).astype(np.int8).tobytes()).decode()


def sound(name: str) -> Json:
    if name == "galop":
        notes = [(at, _coded(_halved(note))) for at, note in _distinct(music.galop_notes())]
        return {"rate": synth.RATE // 2, "samples": [note for _, note in notes], "times": [at for at, _ in notes]}
    if name not in RECIPES:
        return None
    samples = RECIPES[name]()
    return {"rate": synth.RATE, "samples": [_coded(samples / abs(samples).max())], "times": [[0]]}


def _halved(note: Array) -> Array:
    """At half the rate, and half the strength, which leaves room for a chord."""
    pairs: Array = note[: len(note) // 2 * 2].reshape(-1, 2).mean(axis=1) / 2
    return pairs


def _distinct(notes: list[tuple[float, Array]]) -> list[tuple[list[float], Array]]:
    found: dict[bytes, tuple[list[float], Array]] = {}
    for at, note in notes:
        found.setdefault(note.tobytes(), ([], note))[0].append(at)
    return list(found.values())

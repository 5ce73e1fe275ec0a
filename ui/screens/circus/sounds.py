"""The Circus's sounds, by the names under which the room and the page ask for them."""

from __future__ import annotations

from tada.ui.engine import synth
from tada.ui.screens.circus import music

SOUNDS: dict[str, synth.Recipe] = {
    "clack": synth.clack,
    "chime": synth.chime,
    "oops": synth.oops,
    "applause": synth.applause,
    "gasp": music.gasp,
    "held_breath": music.held_breath,
    **{str(name): recipe for name, recipe in music.CUE_SOUNDS.items()},
}

"""The band: a two-minute galop of our own for steam organ, tuba and drums, and the sounds of the cues."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import takewhile

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.circus.box.cues import MUSIC_S, Sound
from tada.sim.circus.game.tuning import TUNING
from tada.sim.circus.live.dare import LEANING_S
from tada.ui.engine import synth

CLIMAX_S = TUNING.countdown_s
_QUAVER_S = 0.25
_BAR_S = 8 * _QUAVER_S
_ORGAN = (1, 0.25, 0.45, 0.1, 0.12)
_TUBA = (1, 0.7, 0.4, 0.2)
_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_CHORDS = {  # the tuba's two notes, and the off-beat chord
    "C": ((48, 43), (60, 64, 67)),
    "G": ((43, 50), (59, 62, 65)),
    "F": ((41, 48), (60, 65, 69)),
    "D": ((50, 45), (60, 62, 66)),
    "a": ((45, 40), (60, 64, 69)),
    "E": ((40, 47), (59, 62, 68)),
    "d": ((50, 45), (62, 65, 69)),
}
# A bar is a chord and eight quavers: "-" holds the note before, and "." is a rest.
_STRAINS = {
    "call": """
        C G4 . C5 . E5 . G5 - | G G5 F#5 G5 A5 G5 F5 E5 D5
    """,
    "parade": """
        C E5 G5 C6 G5 E5 G5 C6 - | C B5 A#5 B5 C6 A5 - G5 - |
        G F5 G5 B5 G5 F5 G5 B5 - | G A5 G#5 A5 B5 G5 - F5 - |
        G D5 F5 A5 F5 D5 F5 B5 - | G A5 G5 F#5 G5 F5 D5 B4 D5 |
        C E5 G5 C6 E6 D6 C6 A5 B5 | C C6 - G5 - C5 - . .
    """,
    "tumble": """
        F A5 - A5 G#5 A5 C6 F5 - | F F5 G5 A5 C6 D6 - C6 - |
        C G5 - G5 F#5 G5 C6 E5 - | C E5 F5 G5 C6 E6 - C6 - |
        D D6 C6 A5 F#5 D5 F#5 A5 C6 | D D6 . D6 . C6 A5 F#5 - |
        G G5 B5 D6 B5 G5 D5 B4 D5 | G F5 . G5 . B5 - . .
    """,
    "tiptoe": """
        a A4 . C5 . E5 D#5 E5 . | a A5 . E5 . C5 B4 C5 . |
        E B4 . D5 . E5 D#5 E5 . | E G#5 . E5 . D5 C5 B4 . |
        a A4 C5 E5 A5 C6 - B5 A5 | d F5 A5 D6 A5 F5 - E5 D5 |
        E E5 F5 E5 D5 C5 . B4 . | G D5 E5 F5 F#5 G5 - . .
    """,
    "bow": """
        G G5 G5 A5 A5 B5 B5 D6 D6 | C C6 - - - C6 . . .
    """,
}
_FORM = ("call", "parade", "parade", "tumble", "tiptoe", "parade", "tumble", "parade", "bow")


@cache
def _note(note: int, quavers: float, voice: tuple[float, ...], decay: float) -> Array:
    return synth.tone(note, quavers * _QUAVER_S, voice, decay)


def _bar(chord: str, quavers: list[str], hurry: bool) -> Iterator[tuple[float, Array]]:
    bass, harmony = _CHORDS[chord]
    for beat, word in enumerate(quavers):
        at = beat * _QUAVER_S
        if word not in "-.":
            length = 1 + len(list(takewhile("-".__eq__, quavers[beat + 1 :])))
            pitch = 12 * (int(word[-1]) + 1) + _STEPS[word[0]] + ("#" in word)
            yield at, 0.5 * _note(pitch, length - 0.15, _ORGAN, 1.2)
        if beat % 2:
            yield from ((at, 0.13 * _note(note, 0.55, synth.BRASS, 8)) for note in harmony)
        else:
            yield at, 0.5 * _note(bass[beat // 2 % 2], 0.9, _TUBA, 5)
        yield from ((at + half * _QUAVER_S / 2, _snare() * (0.2 if beat % 2 else 0.1)) for half in range(1 + hurry))


@cache
def _snare() -> Array:
    return synth.noise(0.09, 900, 7000, 42)


def galop() -> Array:
    return synth.mixed([*galop_notes(), (0, np.zeros(round(MUSIC_S * synth.RATE)))])


def galop_notes() -> list[tuple[float, Array]]:
    """Sixty bars of two seconds. The drum doubles for the last twenty seconds, to say that time is short."""
    bars = [bar.split() for strain in _FORM for bar in _STRAINS[strain].split("|")]
    return [
        (number * _BAR_S + at, sound)
        for number, (chord, *quavers) in enumerate(bars)
        for at, sound in _bar(chord, quavers, number * _BAR_S >= MUSIC_S - 20)
    ]


def climax() -> Array:
    """Laid over the last ten seconds: a bell that climbs a step on each, and a roll and cymbals that swell."""
    steps = (72, 74, 76, 77, 79, 81, 83, 84, 86, 88)
    bells = [(at, (0.5 + at / 18) * synth.tone(note, 0.6, synth.BELL, 6)) for at, note in enumerate(steps)]
    roll = [(beat / 16, _snare() * (0.05 + 0.75 * (beat / 160) ** 2)) for beat in range(158)]
    crashes = [(at, cymbal() * at / 22) for at in (5.0, 7.0, 8.0, 8.5, 9.0, 9.5)]
    return synth.mixed([*bells, *roll, *crashes])[: round(CLIMAX_S * synth.RATE)]


def suspense() -> Array:
    """A roll on a kettledrum, as a loop. It is far deeper than the roll that is a cue."""
    t = synth.times(0.5)
    seconds = 4
    strokes = 56
    skin = sum(np.sin(2 * np.pi * 98 * mode * t) / mode for mode in (1, 1.5, 2, 2.44, 2.9)) * np.exp(-9 * t)
    stroke = skin + 1.2 * synth.noise(0.5, 150, 1100, 45)
    random = np.random.default_rng(2)
    length = seconds * synth.RATE
    roll = synth.mixed(
        (seconds * n / strokes + random.uniform(0, 0.008), stroke * random.uniform(0.7, 1)) for n in range(strokes)
    )
    roll[: len(roll) - length] += roll[length:]  # what rings on past the end is heard at the start
    return roll[:length]


def held_breath() -> Array:
    """The kettledrum alone, swelling for as long as a dared table leans."""
    t = synth.times(LEANING_S)
    sound: Array = np.resize(suspense(), len(t)) * (0.25 + 0.75 * t / LEANING_S) * np.minimum(1, 8 * (LEANING_S - t))
    return sound


def gasp() -> Array:
    """Many voices that say "oh", and fall."""
    t = synth.times(1.1)
    random = np.random.default_rng(4)
    voices = synth.noise(1.1, 300, 1000)
    for pitch in random.uniform(170, 360, 14):
        phase = 2 * np.pi * pitch * (t - 0.13 * t * t)
        voices += sum(np.sin(n * phase) * np.exp(-(((n * pitch - 500) / 320) ** 2)) for n in (1, 2, 3)) / 3
    sound: Array = voices * np.minimum(t / 0.12, 1) * (1 - t / 1.1)
    return sound


def cymbal() -> Array:
    return synth.noise(1.6, 2800, 10500, 2.8)


def drum_roll() -> Array:
    return synth.mixed((beat / 22, _snare() * (0.5 + beat / 130)) for beat in range(66))


def whistle() -> Array:
    t = synth.times(0.7)
    trill: Array = np.sin(2 * np.pi * 2300 * t + 5 * np.sin(2 * np.pi * 32 * t))
    trill *= np.clip(np.minimum(t, 0.7 - t) / 0.03, 0, 1)
    return trill


def bell() -> Array:
    return synth.mixed((at, synth.tone(88, 1.2, synth.BELL, 4)) for at in (0, 0.25))


CUE_SOUNDS: dict[Sound, synth.Recipe] = {
    "cymbal": cymbal,
    "drum_roll": drum_roll,
    "fanfare": synth.fanfare,
    "whistle": whistle,
    "bell": bell,
    "cheer": synth.applause,
}

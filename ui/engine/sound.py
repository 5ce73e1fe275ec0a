"""Playing sounds, or keeping quiet where there is no sound device."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

import panda3d.core as p3

from tada.models.base.quiet import STDERR, silenced
from tada.ui.engine import synth
from tada.ui.engine.synth import Recipe

_VOICES = 4  # how many of one sound can overlap
_IN_STEP_S = 0.25  # music that is further than this from the game's time is started again in the right place


class PlayedSound(NamedTuple):
    name: str
    volume: float
    pitch: float


class Sound:
    """A sound is identified by its `Recipe`, which synthesises it: once, and only if there is a sound device."""

    def __init__(self, *, device: bool) -> None:
        self.muted = False
        self.recent: deque[PlayedSound] = deque(maxlen=100)
        self._files: dict[Recipe, p3.Filename] = {}
        self._voices: dict[Recipe, deque[p3.AudioSound]] = {}
        self.playing: dict[str, float] = {}  # the volume of each part of the music
        self._music: dict[Recipe, p3.AudioSound] = {}
        self._manager: p3.AudioManager | None = None
        if device:
            p3.load_prc_file_data("sound", "audio-library-name p3openal_audio")
            with silenced(STDERR):
                manager = p3.AudioManager.create_AudioManager()
            if manager.is_valid():
                self._manager = manager
                p3.VirtualFileSystem.get_global_ptr().mount(p3.VirtualFileMountRamdisk(), "/tada-sounds", 0)

    def _voice(self, recipe: Recipe, count: int) -> p3.AudioSound | None:
        if self._manager is None or self.muted:
            return None
        if recipe not in self._files:
            self._files[recipe] = p3.Filename(f"/tada-sounds/{len(self._files)}.wav")
            p3.VirtualFileSystem.get_global_ptr().write_file(self._files[recipe], synth.wav(recipe()), False)
            self._voices[recipe] = deque(self._manager.get_sound(self._files[recipe]) for _ in range(count))
        self._voices[recipe].rotate()
        return self._voices[recipe][0]

    def play(self, recipe: Recipe, volume: float = 0.6, pitch: float = 1.0) -> None:
        if not self.muted:
            self.recent.append(PlayedSound(recipe.__name__, volume, pitch))
        if (voice := self._voice(recipe, _VOICES)) is not None:
            voice.set_volume(volume)
            voice.set_play_rate(pitch)
            voice.play()

    def music(
        self,
        recipe: Recipe | None,
        at_s: float = 0.0,
        volume: float = 0.35,
        over: Mapping[Recipe, tuple[float, float]] | None = None,
    ) -> None:
        """Call every frame with the game's time, which the music then follows, looping. `None` stops it.

        `over` has further parts, each with its own time and volume. One that is silent is made ready, but not played.
        """
        parts = {recipe: (at_s, volume), **(over or {})} if recipe and not self.muted else {}
        voices = {part: self._voice(part, 1) for part in parts}
        self.playing = {part.__name__: loudness for part, (_at_s, loudness) in parts.items() if loudness}
        sounding = {part: voice for part, voice in voices.items() if voice and voice.length() > 0 and parts[part][1]}
        for part in self._music.keys() - sounding.keys():
            self._music[part].stop()
        self._music = sounding
        for part, voice in sounding.items():
            length_s = voice.length()
            time_s = parts[part][0] % voice.length()
            voice.set_volume(parts[part][1])
            apart_s = abs(voice.get_time() - time_s) % length_s
            if voice.status() != p3.AudioSound.PLAYING or min(apart_s, length_s - apart_s) > _IN_STEP_S:
                voice.stop()
                voice.set_loop(True)
                voice.set_time(time_s)
                voice.play()

    def close(self) -> None:
        if self._manager is not None:
            self._manager.shutdown()
            self._manager = None
            self._music = {}

    def update(self) -> None:
        if self._manager is not None:
            self._manager.update()

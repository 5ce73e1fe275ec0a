"""Playing sounds, or keeping quiet where there is no sound device."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

import panda3d.core as p3

from tada.models.base.quiet import STDERR, silenced
from tada.ui.engine import synth
from tada.ui.engine.synth import Recipe

_VOICES = 4  # how many of one sound can overlap
_IN_STEP_S = 0.25


class Played(NamedTuple):
    name: str
    volume: float
    pitch: float


class Sound:
    """A sound is named by the function that makes it, which runs once, and only if there is something to hear it on."""

    def __init__(self, *, device: bool) -> None:
        self.muted = False
        self.recent: deque[Played] = deque(maxlen=100)
        self._files: dict[Recipe, p3.Filename] = {}
        self._voices: dict[Recipe, deque[p3.AudioSound]] = {}
        self._music: p3.AudioSound | None = None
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
            self.recent.append(Played(recipe.__name__, volume, pitch))
        if (voice := self._voice(recipe, _VOICES)) is not None:
            voice.set_volume(volume)
            voice.set_play_rate(pitch)
            voice.play()

    def music(self, recipe: Recipe | None, at_s: float = 0.0, volume: float = 0.35) -> None:
        """Call every frame with the game's time, which the music then follows, looping. `None` stops it."""
        voice = self._voice(recipe, 1) if recipe else None
        if self._music is not None and self._music is not voice:
            self._music.stop()
        self._music = voice
        if voice is not None and voice.length() > 0:
            at_s %= voice.length()
            if voice.status() != p3.AudioSound.PLAYING or abs(voice.get_time() - at_s) > _IN_STEP_S:
                voice.stop()
                voice.set_volume(volume)
                voice.set_time(at_s)
                voice.play()

    def close(self) -> None:
        if self._manager is not None:
            self._manager.shutdown()
            self._manager = self._music = None

    def update(self) -> None:
        if self._manager is not None:
            self._manager.update()

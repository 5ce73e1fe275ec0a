"""What a game tells every screen to play or to teach, so that the window and the page cannot differ."""

from __future__ import annotations

from dataclasses import dataclass

from tada.models.base.text import Text


@dataclass(frozen=True)
class SoundEffect:
    name: str  # one of the sounds that the game's screens have
    volume: float = 0.6
    pitch: float = 1.0  # 2 is an octave up


@dataclass(frozen=True)
class LessonPage:
    """One page of how to play. Each screen draws its own picture of the `topic`."""

    topic: str
    title: Text
    sentence: Text

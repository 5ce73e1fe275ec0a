"""What every screen plays, teaches and offers, so that the window and the page cannot differ."""

from __future__ import annotations

from dataclasses import dataclass

from tada.models.base.text import Text, say

SEAT_COLOURS = ("#f08a24", "#1fa6a0", "#8747b8", "#ec6aa0", "#5aa832")
BOT_NAMES = (say("Pip"), say("Coco"), say("Momo"), say("Kiki"), say("Toto"))  # by seat


@dataclass(frozen=True)
class Described:
    """Something that can be chosen."""

    title: Text
    about: Text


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

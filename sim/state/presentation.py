"""What every screen plays, teaches and offers, so that the window and the page cannot differ."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from tada.models.base.text import Text, say
from tada.sim.state.snapshot import Impact

SEAT_COLOURS = ("#f08a24", "#1fa6a0", "#8747b8", "#ec6aa0", "#5aa832")
BOT_NAMES = (say("Pip"), say("Coco"), say("Momo"), say("Kiki"), say("Toto"))  # by seat
_MOST_IMPACTS_HEARD = 3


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


def loudest(impacts: Iterable[Impact]) -> list[Impact]:
    """As many as can be told apart."""
    return sorted(impacts, key=lambda impact: -impact.speed_mm_s)[:_MOST_IMPACTS_HEARD]


def clack(impact: Impact) -> SoundEffect:
    """A faster impact is louder, and a heavier piece is deeper."""
    volume = min(1.0, 0.1 + (impact.speed_mm_s / 900) ** 0.7)
    pitch = min(1.7, max(0.55, (2.7 / impact.mass_g) ** 0.25))
    return SoundEffect("clack", round(volume, 2), round(pitch, 2))


@dataclass(frozen=True)
class LessonPage:
    """One page of how to play. Each screen draws its own picture of the `topic`."""

    topic: str
    title: Text
    sentence: Text

"""What a performer can ask of a live act: any command of the hand, and these."""

from __future__ import annotations

from dataclasses import dataclass

from tada.sim.circus.box.cues import Gesture
from tada.sim.state.commands import HandCommand


@dataclass(frozen=True)
class TakeFromTray:
    """Pick up a piece that is backstage, by its middle and the right way up, however it lay.

    A piece that is already in the hand is set down if it came from the act, and otherwise goes back.
    """

    name: str


@dataclass(frozen=True)
class PutBack:
    """Send the held piece backstage."""


@dataclass(frozen=True)
class Answer:
    """Answer a cue."""

    gesture: Gesture


@dataclass(frozen=True)
class TaDa:
    """Set down any piece that is in the hand, and call the act finished."""


@dataclass(frozen=True)
class DareTilt:
    """Take up the offer of a dare, or decline it with 0."""

    tilt_deg: int


ActCommand = HandCommand | TakeFromTray | PutBack | Answer | TaDa | DareTilt

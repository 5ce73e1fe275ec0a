"""Everything from which a match can be played again."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tada.sim.turns.chance import Shuffle
from tada.sim.turns.data import Action, Deferred, Json
from tada.sim.turns.game import Seat


class Move(NamedTuple):
    """One line of the log: who did what, and what that seat's clock read."""

    seat: int
    action: Action
    time_s: float = 0.0


class Unfinished(NamedTuple):
    """A turn in progress: its clock, and whatever the seat has asked to have kept."""

    time_s: float
    data: Json | Deferred = None


@dataclass(frozen=True)
class Record:
    """It holds every secret, so it is for saves and never for a bot or a screen. Its data is not to be changed."""

    game: str
    seed: int
    seats: tuple[Seat, ...]
    setup: Json
    shuffles: tuple[Shuffle, ...]
    moves: tuple[Move, ...]
    over: bool
    unfinished: Mapping[int, Unfinished] = field(default_factory=dict)

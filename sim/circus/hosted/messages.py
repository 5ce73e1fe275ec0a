"""The messages that only Meeple Circus has."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from tada.sim.room.reports import GameReport
from tada.sim.room.requests import GameRequest
from tada.sim.turns import Json

Showpiece = Literal["act", "collapse"]


@dataclass(frozen=True)
class Begin(GameRequest):
    """Raise the curtain, as soon as every device is ready."""


@dataclass(frozen=True)
class HandInput(GameRequest):
    """A command for the seat's live act, named by its `do`. `acts` messages tell which `seq` has been heard."""

    tag = "hand"
    is_frequent = True
    command: dict[str, Any]
    seq: int = 0

    @property
    def passes_in_a_pause(self) -> bool:
        """A finger that is lifted in a pause has still let go."""
        return self.command.get("do") in ("release", "set_down")


@dataclass(frozen=True)
class Encore(GameRequest):
    """After the game: show its best act or its best collapse again, or stop showing it."""

    what: Showpiece | None = None


@dataclass(frozen=True)
class Highlight:
    """Something from a finished game that can be shown again."""

    what: Showpiece
    seat: int
    act: int
    count: int  # the act's applause, or how many pieces fell


@dataclass(frozen=True)
class EncoreStatus:
    """What the Circus adds to the room's status."""

    highlights: tuple[Highlight, ...] = ()
    encore: Showpiece | None = None  # the highlight whose film is coming in `acts` just now


@dataclass(frozen=True)
class BoxContents(GameReport):
    """What the game is played with. It comes before the game's first state."""

    tag = "box"
    contents: Json


@dataclass(frozen=True)
class Acts(GameReport):
    """For each seat, the fields of its `ActState` that have changed; any `impacts`, and their sounds in `clacks`;
    and for its own device, any `reactions`.

    `poses` has those that have moved, as [x, y, z, qx, qy, qz, qw], or null for a piece that is gone. A seat that is
    null no longer has an act.
    """

    acts: Mapping[int, dict[str, Any] | None]
    heard: int = 0  # the `seq` of this client's latest hand command

"""What can be asked of a ring, and what it shows. All of it is plain data that can cross to another process."""

from __future__ import annotations

from dataclasses import dataclass

from tada.models.geometry.pose import Pose, Quat, Vec
from tada.models.pieces.kind import Kind


@dataclass(frozen=True)
class Bring:
    """Add a piece, in the clear at or above `pose`."""

    name: str
    kind: Kind
    pose: Pose


@dataclass(frozen=True)
class Take:
    """Take a piece out, without it touching anything on the way."""

    name: str


@dataclass(frozen=True)
class Grab:
    name: str


@dataclass(frozen=True)
class Aim:
    """Carry the held piece's centre of mass over a point. It passes over whatever is no higher than `pointing_mm`."""

    x: float
    y: float
    pointing_mm: float = 0.0


@dataclass(frozen=True)
class Lift:
    by_mm: float


@dataclass(frozen=True)
class Turn:
    """Turn the held piece further, about one of the table's axes."""

    axis: Vec
    degrees: float


@dataclass(frozen=True)
class Orient:
    turn: Quat


@dataclass(frozen=True)
class Release:
    """Finish carrying the piece to its aim, set it down gently and let go."""


@dataclass(frozen=True)
class Tilt:
    degrees: tuple[float, float]


Command = Bring | Take | Grab | Aim | Lift | Turn | Orient | Release | Tilt

"""What can be asked of a ring. A player may send a `HandCommand`, and only the program a `StageCommand`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.models.geometry.pose import Pose, Quat, Vec
from tada.models.geometry.ray import Ray
from tada.models.pieces.kind import Kind

LARGEST = 1e9  # far beyond the table, and far short of overflow


def _numbers(value: object) -> Iterator[float]:
    if isinstance(value, tuple):
        for item in value:
            yield from _numbers(item)
    elif isinstance(value, int | float):
        yield value


def _check_unit(value: tuple[float, ...]) -> None:
    if abs(math.hypot(*value) - 1) > 0.01:
        raise BadInput(say("{value} must have a length of 1", value=quoted(value)))


@dataclass(frozen=True)
class _Checked:
    """Refuses, as it is made, any number that the physics could not use."""

    def __post_init__(self) -> None:
        for key, value in vars(self).items():
            for number in _numbers(value):
                if not abs(number) <= LARGEST:
                    cause = say("expected a number within ±{limit:g}, not {value}", limit=LARGEST, value=quoted(number))
                    raise BadInput(cause, place=key)
            if isinstance(value, Ray):
                _check_unit(value.way)


@dataclass(frozen=True)
class Grab(_Checked):
    """Pick a piece up. One that is taken `at` a point of it can then be steered by `Point`."""

    name: str
    at: Vec | None = None


@dataclass(frozen=True)
class Point(_Checked):
    """Carry the held piece to where a ray from the eye points."""

    ray: Ray


@dataclass(frozen=True)
class Depth(_Checked):
    """Start or stop following the pointer in depth. `ray` is None if the pointer is on a button."""

    on: bool
    ray: Ray | None = None


@dataclass(frozen=True)
class Aim(_Checked):
    """Carry the held piece's centre of mass over a point. It passes over whatever is no higher than `pointing_mm`.

    The free hand takes its fingers to the point, at that height.
    """

    x: float
    y: float
    pointing_mm: float = 0.0


@dataclass(frozen=True)
class Lift(_Checked):
    """Carry the held piece higher, or lower."""

    by_mm: float


@dataclass(frozen=True)
class Turn(_Checked):
    """Turn the held piece further, about one of the table's axes."""

    axis: Vec
    degrees: float

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_unit(self.axis)


@dataclass(frozen=True)
class Orient(_Checked):
    """Turn the held piece to this rotation."""

    turn: Quat

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_unit(self.turn)


@dataclass(frozen=True)
class Release:
    """Finish carrying the piece to its aim, set it down gently and let go. The free hand lets go where it is."""


@dataclass(frozen=True)
class SetDown:
    """Lower the piece gently to where its ghost is, and only then let go, whichever hand it is in."""


HandCommand = Grab | Point | Depth | Aim | Lift | Turn | Orient | Release | SetDown


@dataclass(frozen=True)
class Bring(_Checked):
    """Add a piece, in the clear at or above `pose`."""

    name: str
    kind: Kind
    pose: Pose


@dataclass(frozen=True)
class Take:
    """Take a piece out, without it touching anything on the way."""

    name: str


@dataclass(frozen=True)
class Tilt(_Checked):
    """Tilt the table about x and about y."""

    degrees: tuple[float, float]


StageCommand = Bring | Take | Tilt

"""What a live ring shows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tada.models.base.json_objects import json_object
from tada.models.geometry.pose import Pose


@json_object
class Landing(NamedTuple):
    pose: Pose
    on: str | None  # None is the floor


@json_object
class Impact(NamedTuple):
    piece: str
    speed_mm_s: float
    mass_g: float


@dataclass(frozen=True)
class Snapshot:
    """`impacts`, `set_down` and `fell_off` hold what has happened since the tick that was asked for."""

    tick: int = 0
    poses: Mapping[str, Pose] = field(default_factory=dict)
    held: str | None = None
    landing: Landing | None = None
    at_rest: bool = True
    impacts: tuple[Impact, ...] = ()
    set_down: tuple[str, ...] = ()
    fell_off: tuple[str, ...] = ()

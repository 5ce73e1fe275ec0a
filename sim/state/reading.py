"""What the physics shows, as plain data: where each piece is, what is on the ground and who carries whom."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tada.models.geometry.pose import Pose, Vec

Footprint = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class PieceReading:
    """Up is the table's up. A piece that has left the table has its last pose, and touches nothing."""

    kind: str
    role: str | None
    pose: Pose
    top_mm: float = 0.0
    lying: bool = False
    on_end: bool = False  # its longest side is nearer vertical than horizontal
    upside_down: bool = False
    on_ground: bool = False
    footprints: tuple[Footprint, ...] = ()  # the corners of each convex patch that touches the floor
    carries: tuple[str, ...] = ()
    off_table: bool = False


Reading = Mapping[str, PieceReading]


class Contact(NamedTuple):
    """A loaded contact point, from the side of the piece `on`. The force is in g·mm/s², friction included."""

    on: str
    by: str | None  # None is the floor
    point: Vec
    normal: Vec
    force: Vec

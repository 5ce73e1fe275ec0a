"""Pieces at exact poses: what is judged, and what a ring starts from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tada.models.geometry.pose import Pose
from tada.models.pieces.kind import Kind


@dataclass(frozen=True)
class Placed:
    kind: Kind
    pose: Pose


@dataclass(frozen=True)
class Layout:
    """Named pieces at exact poses that do not overlap, on a table tilted about x and then y."""

    pieces: Mapping[str, Placed]
    tilt_deg: tuple[float, float] = (0.0, 0.0)

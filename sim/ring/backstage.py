"""Where a performer's pieces wait: in curved rows in front of the ring, with the tall ones out to the sides."""

from __future__ import annotations

import math
from collections.abc import Mapping

from tada.models.geometry.pose import Pose
from tada.models.pieces.kind import Kind
from tada.sim.ring import constants as h
from tada.sim.state.arena import BORDER_MM, RING_HALF_MM
from tada.sim.state.layout import Layout, Placed


def backstage(kinds: Mapping[str, Kind]) -> Layout:
    """Every piece standing beyond the border, in a place of its own."""
    rows: list[list[str]] = [[]]
    for name in sorted(kinds, key=lambda name: (-round(kinds[name].shape.size[2]), name)):
        if rows[-1] and _width(kinds, [*rows[-1], name]) > h.ROW_MM:
            rows.append([])
        rows[-1].append(name)
    placed = {}
    forward = 0.0
    for number, row in enumerate(rows):
        depth = max((kinds[name].shape.size[1] for name in row), default=0.0)
        span = _width(kinds, row) if number else min(h.ROW_MM, _width(kinds, row) + h.AISLE_MM)
        ends = [-span / 2, span / 2]  # each piece goes at whichever end has filled less
        for name in row:
            (left, front, bottom), (right, back, _) = kinds[name].shape.bounds.tolist()
            side = int(ends[1] > -ends[0])
            width = right - left + h.GAP_MM
            x = ends[side] + (width / 2 if side == 0 else -width / 2)
            ends[side] += width if side == 0 else -width
            y = -_clear_of_border(0.0 if number else abs(x) - width / 2) - forward - depth / 2
            placed[name] = Placed(kinds[name], Pose((x - (left + right) / 2, y - (front + back) / 2, -bottom)))
        forward += depth + h.ROW_GAP_MM
    return Layout({name: placed[name] for name in kinds})


def _width(kinds: Mapping[str, Kind], row: list[str]) -> float:
    return sum(kinds[name].shape.size[0] + h.GAP_MM for name in row)


def _clear_of_border(x: float) -> float:
    """How far forward a piece must stand, if it comes this near to the middle."""
    across, deep = (half + BORDER_MM + 5 for half in RING_HALF_MM)
    return max(42.0, deep * math.sqrt(max(0.0, 1 - (max(0.0, x) / across) ** 2)))

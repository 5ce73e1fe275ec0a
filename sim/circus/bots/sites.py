"""Where in the ring each stack goes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tada.sim.circus.bots.profiles import COLUMN_MM
from tada.sim.circus.bots.stacks import Stack
from tada.sim.state import arena

_ROWS_MM = (0.0, 32.0, -32.0)  # the middle one first, where the act is seen best
_GAP_MM = 12.0
_STEP_MM = 4
_SMALL_MM = 80.0
_EDGE_MM = 4.0  # a foot is planned this far inside the ring


class FloorRect(NamedTuple):
    """A rectangle of floor."""

    left: float
    front: float
    right: float
    back: float

    def meets(self, other: FloorRect, within_mm: float = 0.0) -> bool:
        across = max(self.left - other.right, other.left - self.right)
        return max(across, self.front - other.back, other.front - self.back) < within_mm

    def shifted(self, x: float, y: float) -> FloorRect:
        return FloorRect(self.left + x, self.front + y, self.right + x, self.back + y)


class Site(NamedTuple):
    stack: Stack
    x: float  # of the stack's own origin
    y: float

    @property
    def floor_rect(self) -> FloorRect:
        return _outline_on_floor(self.stack).shifted(self.x, self.y)


def _outline_on_floor(stack: Stack) -> FloorRect:
    front = min(piece.y - piece.profile.half_depth_mm for piece in stack.pieces)
    back = max(piece.y + piece.profile.half_depth_mm for piece in stack.pieces)
    return FloorRect(stack.span[0] * COLUMN_MM, front, stack.span[1] * COLUMN_MM, back)


def _is_inside(site: Site) -> bool:
    return all(
        arena.in_ring(
            abs(site.x + (piece.column + column) * COLUMN_MM) + _EDGE_MM,
            abs(site.y + piece.y) + piece.profile.half_depth_mm,
        )
        for piece in site.stack.pieces
        if not piece.under
        for column in (piece.profile.first, piece.profile.last)
    )


def find_sites(stacks: Sequence[Stack], taken: Sequence[FloorRect] = ()) -> list[Site]:
    """A site for each stack, as near the middle as is free. A stack for which there is no room is left out."""
    sites: list[Site] = []
    reach = int(arena.RING_HALF_MM[0])
    for stack in sorted(stacks, key=lambda each: each.span[0] - each.span[1]):  # the widest is the hardest to fit
        outline = _outline_on_floor(stack)
        busy = [*taken, *(site.floor_rect for site in sites)]
        middle_x = (outline.left + outline.right) / 2
        middle_y = (outline.front + outline.back) / 2
        for row in _ROWS_MM:
            free = (
                Site(stack, x - middle_x, row - middle_y)
                for x in sorted(range(-reach + reach % _STEP_MM, reach, _STEP_MM), key=abs)
                if not any(outline.shifted(x - middle_x, row - middle_y).meets(other, _GAP_MM) for other in busy)
            )
            if site := next(filter(_is_inside, free), None):
                sites.append(site)
                break
    return sorted(sites, key=lambda site: stacks.index(site.stack))


def fits(stack: Stack) -> bool:
    """Whether an empty ring has room for it."""
    return stack.span[1] - stack.span[0] < _SMALL_MM / COLUMN_MM or bool(find_sites([stack]))

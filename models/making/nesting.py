"""Packing parts onto sheets by their bounding boxes: the maximal rectangles method, filled from the bottom left."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

Size = tuple[float, float]

MARGIN_MM = 5.0  # left round a sheet, to hold it by
GAP_MM = 2.0  # between cutting paths, so that the waste stays in one piece
_SLACK_MM = 1e-9


class Placement(NamedTuple):
    sheet: int
    x: float
    y: float
    turned: bool  # by a quarter


class _Space(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def holds(self, other: _Space) -> bool:
        overhangs = (self.left - other.left, self.bottom - other.bottom, other.right - self.right, other.top - self.top)
        return max(overhangs) <= _SLACK_MM

    def without(self, taken: _Space) -> list[_Space]:
        """The largest rectangles that are left of it. They overlap."""
        if min(self.right, taken.right) <= max(self.left, taken.left):
            return [self]
        if min(self.top, taken.top) <= max(self.bottom, taken.bottom):
            return [self]
        sides = ({"right": taken.left}, {"left": taken.right}, {"top": taken.bottom}, {"bottom": taken.top})
        rooms = (self._replace(**side) for side in sides)
        return [room for room in rooms if room.left < room.right and room.bottom < room.top]


def fits(size: Size, sheet_mm: Size) -> bool:
    return all(side + 2 * MARGIN_MM <= room for side, room in zip(sorted(size), sorted(sheet_mm), strict=True))


def nest(sizes: Sequence[Size], sheet_mm: Size, gap_mm: float = GAP_MM) -> list[Placement]:
    """A place for each size, all of which must fit. The tallest go first, each as low and as far left as it can, on
    the first sheet with room. A part is turned only where it would not fit upright, so most share the grain."""
    whole = _Space(MARGIN_MM, MARGIN_MM, sheet_mm[0] - MARGIN_MM + gap_mm, sheet_mm[1] - MARGIN_MM + gap_mm)
    sheets: list[list[_Space]] = []  # the free rectangles of each
    places: dict[int, Placement] = {}
    for index in sorted(range(len(sizes)), key=lambda index: (-round(sizes[index][1], 3), -sizes[index][0])):
        size = (sizes[index][0] + gap_mm, sizes[index][1] + gap_mm)
        spots = (_spot(rooms, size) for rooms in [*sheets, [whole]])
        sheet, (turned, taken) = next((number, spot) for number, spot in enumerate(spots) if spot)
        if sheet == len(sheets):
            sheets.append([whole])
        left = list(dict.fromkeys(part for room in sheets[sheet] for part in room.without(taken)))
        sheets[sheet] = [room for i, room in enumerate(left) if room in sheets[sheet] or _is_largest(i, left)]
        places[index] = Placement(sheet, taken.left, taken.bottom, turned)
    return [places[index] for index in range(len(sizes))]


def _is_largest(index: int, rooms: Sequence[_Space]) -> bool:
    room = rooms[index]
    return not any(
        other.holds(room) and (i < index or not room.holds(other)) for i, other in enumerate(rooms) if i != index
    )


def _spot(rooms: Sequence[_Space], size: Size) -> tuple[bool, _Space] | None:
    for turned, (width, height) in ((False, size), (True, size[::-1])):
        for room in sorted(rooms, key=lambda room: (room.bottom, room.left)):
            if room.holds(taken := _Space(room.left, room.bottom, room.left + width, room.bottom + height)):
                return turned, taken
    return None

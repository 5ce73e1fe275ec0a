"""Packing parts onto sheets, each part in a rectangle of its own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

Size = tuple[float, float]

MARGIN_MM = 5.0  # left round a sheet, to hold it by
GAP_MM = 2.0  # between cutting paths, so that the waste stays in one piece
_SLACK_MM = 1e-9


class Place(NamedTuple):
    sheet: int
    x: float
    y: float
    turned: bool  # by a quarter


class _Room(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def holds(self, other: _Room) -> bool:
        return all(a <= b + _SLACK_MM for a, b in zip((*self[:2], *other[2:]), (*other[:2], *self[2:]), strict=True))

    def without(self, taken: _Room) -> list[_Room]:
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


def nest(sizes: Sequence[Size], sheet_mm: Size, gap_mm: float = GAP_MM) -> list[Place]:
    """A place for each size, all of which must fit. The tallest go first, each as low and as far left as it can, on
    the first sheet with room. A part is turned only where it would not fit upright, so most share the grain."""
    whole = _Room(MARGIN_MM, MARGIN_MM, sheet_mm[0] - MARGIN_MM + gap_mm, sheet_mm[1] - MARGIN_MM + gap_mm)
    sheets: list[list[_Room]] = []
    places: dict[int, Place] = {}
    for index in sorted(range(len(sizes)), key=lambda index: (-round(sizes[index][1], 3), -sizes[index][0])):
        size = (sizes[index][0] + gap_mm, sizes[index][1] + gap_mm)
        sheet, (turned, taken) = next((n, s) for n, rooms in enumerate([*sheets, [whole]]) if (s := _spot(rooms, size)))
        if sheet == len(sheets):
            sheets.append([whole])
        left = list(dict.fromkeys(part for room in sheets[sheet] for part in room.without(taken)))
        sheets[sheet] = [room for i, room in enumerate(left) if room in sheets[sheet] or _is_largest(i, left)]
        places[index] = Place(sheet, taken.left, taken.bottom, turned)
    return [places[index] for index in range(len(sizes))]


def _is_largest(index: int, rooms: Sequence[_Room]) -> bool:
    room = rooms[index]
    return not any(
        other.holds(room) and (i < index or not room.holds(other)) for i, other in enumerate(rooms) if i != index
    )


def _spot(rooms: Sequence[_Room], size: Size) -> tuple[bool, _Room] | None:
    for turned, (width, height) in ((False, size), (True, size[::-1])):
        for room in sorted(rooms, key=lambda room: (room.bottom, room.left)):
            if room.holds(taken := _Room(room.left, room.bottom, room.left + width, room.bottom + height)):
                return turned, taken
    return None

"""What stands beside the path, and at its two ends."""

from __future__ import annotations

import math
from functools import cache

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from tada.ui.pictures.leo.drawing import Figure, both_sides, cut, limb, oval, union
from tada.ui.pictures.theme import CREAM, GOLD, INK, RED, WHITE

_WOOD = "#b9773f"
_DARK_WOOD = "#7d4c28"
_LEAF = "#3f9f45"
_STONE = "#a9b2b0"
_DARK_STONE = "#76827f"
_TEAL = "#1fa6a0"


def _box(left: float, bottom: float, right: float, top: float, soft: float = 2) -> Shape:
    return cut(left, bottom, right, bottom, right, top, left, top, soft=soft)


def _toadstool() -> Figure:
    cap = (oval(0, 46, 48, 48) & shapely.box(-50, 42, 50, 100)).buffer(-5).buffer(5)
    spots = union(*(oval(x, y, r) for x, y, r in ((-27, 58, 8), (-2, 78, 9), (26, 62, 10), (-1, 52, 5), (-28, 82, 5))))
    return (
        (CREAM, cut(-20, 0, 20, 0, 13, 48, -13, 48, soft=6)),
        ("#e8462f", cap),
        (WHITE, spots & cap),
        (_DARK_WOOD, union(oval(0, 17, 7), shapely.box(-7, 0, 7, 17))),
    )


def _sunflower() -> Figure:
    turns = [(degrees, math.radians(degrees)) for degrees in range(0, 360, 30)]
    petals = [oval(24 * math.cos(angle), 62 + 24 * math.sin(angle), 13, 7, degrees) for degrees, angle in turns]
    return (
        (_LEAF, union(limb(8, 0, 4, 0, 50), both_sides(oval(19, 15, 19, 8, 25)))),
        ("#f59f1b", union(*petals[::2])),
        ("#ffd83d", union(*petals[1::2])),
        ("#6b4423", oval(0, 62, 17)),
        (_WOOD, union(*(oval(9 * math.cos(angle), 62 + 9 * math.sin(angle), 2.4) for _degrees, angle in turns[::2]))),
    )


def _drum() -> Figure:
    body = union(shapely.box(-40, 14, 40, 58), oval(0, 14, 40, 14))
    cords = shapely.LineString([(-39, 50), (-27, 12), (-13, 44), (0, 8), (13, 44), (27, 12), (39, 50)]).buffer(2.2)
    return (
        ("#2f7fdb", body),
        (WHITE, cords & body),
        (GOLD, union(body - union(shapely.box(-45, 22, 45, 70), oval(0, 22, 44, 14)), oval(0, 56, 43, 16))),
        (CREAM, oval(0, 59, 37, 11)),
        (_DARK_WOOD, both_sides(limb(5, 8, 64, 36, 88))),
        (RED, both_sides(oval(36, 88, 8))),
    )


def _tent() -> Figure:
    cloth = cut(-52, 0, 52, 0, 0, 78, soft=2)
    return (
        (_DARK_WOOD, limb(3.5, 0, 70, 0, 98)),
        (RED, cut(1, 99, 27, 90, 1, 81)),
        ("#ff8a2b", cloth),
        (CREAM, both_sides(cut(24, 0, 38, 0, 0, 78, soft=0.2)) & cloth),
        ("#4a2a1c", cut(-16, 0, 16, 0, 0, 48)),
    )


def _campfire() -> Figure:
    return (
        ("#e8462f", union(oval(0, 38, 30, 26), cut(-30, 40, -27, 76, -13, 62, 2, 100, 15, 66, 28, 80, 30, 40))),
        ("#ff9b2e", union(oval(0, 34, 20, 19), cut(-20, 36, -13, 58, -7, 52, 3, 76, 20, 36))),
        ("#ffe45c", union(oval(0, 29, 11), cut(-11, 30, 0, 54, 11, 30))),
        (_DARK_WOOD, limb(14, -38, 20, 38, 7)),
        (_WOOD, limb(14, -38, 7, 38, 20)),
        ("#ecd39c", both_sides(oval(38, 7, 5))),
    )


def _beehive() -> Figure:
    rings = [oval(0, y, across, 12) for y, across in ((20, 38), (37, 37), (53, 30), (67, 18))]
    bee = oval(33, 82, 13, 9)
    return (
        (_DARK_WOOD, _box(-42, 0, 42, 11)),
        *((("#e9a825", "#ffd04d")[index % 2], ring) for index, ring in enumerate(rings)),
        ("#4a2a1c", oval(0, 22, 9, 10)),
        ("#d8f4ff", union(oval(29, 94, 5, 8, 20), oval(38, 94, 5, 8, -20))),
        ("#ffe45c", bee),
        (INK, union(shapely.box(26, 70, 30, 92), shapely.box(35, 70, 39, 92)) & bee),
    )


def _statue() -> Figure:
    head = cut(-32, 0, 32, 0, 27, 96, -27, 96, soft=10)
    return (
        (_DARK_STONE, both_sides(_box(24, 36, 38, 74, 5))),
        (_STONE, head),
        (
            _DARK_STONE,
            union(both_sides(oval(14, 61, 9, 6)), _box(-25, 67, 25, 73), cut(-11, 31, 11, 31, 4, 68, -4, 68)),
        ),
        ("#414b49", union(both_sides(oval(14, 61, 3.6)), limb(4.5, -14, 20, 0, 15, 14, 20))),
        ("#6cbd3f", union(oval(-16, 95, 20, 12), oval(8, 98, 14, 8), oval(28, 2, 14, 11)) & head),
    )


def _pineapple() -> Figure:
    fruit = oval(0, 33, 29, 33)
    lattice = both_sides(union(*(limb(2.4, x - 35, 0, x + 35, 70) for x in range(-45, 46, 18))))
    return (
        ("#1f8449", both_sides(oval(20, 72, 19, 6, 30))),
        ("#4cb043", union(both_sides(oval(11, 79, 19, 6, 60)), oval(0, 80, 6, 20))),
        ("#ffc233", fruit),
        ("#c47a1c", lattice & fruit),
    )


def _well() -> Figure:
    joints = [
        limb(2, x, y, x, y + 11)
        for y, xs in ((1, (-18, 0, 18)), (12, (-27, -9, 9, 27)), (23, (-18, 0, 18)))
        for x in xs
    ]
    return (
        (_DARK_WOOD, union(both_sides(_box(25, 30, 32, 76)), limb(2.5, 0, 72, 0, 56))),
        (_WOOD, cut(-8, 43, 8, 43, 11, 58, -11, 58)),
        (_STONE, _box(-36, 0, 36, 35, 4)),
        (_DARK_STONE, union(*joints, *(limb(2, -35, y, 35, y) for y in (12, 23)))),
        ("#8747b8", cut(-47, 68, 47, 68, 24, 96, -24, 96, soft=2)),
    )


def _chest() -> Figure:
    whole = union(_box(-44, 0, 44, 44), _box(-44, 30, 44, 74, 18))
    return (
        (_WOOD, whole),
        (_DARK_WOOD, union(*(shapely.box(-45, y, 45, y + high) for y, high in ((18, 2), (38, 5), (57, 2)))) & whole),
        (GOLD, union(both_sides(shapely.box(24, 0, 34, 80)) & whole, _box(-11, 26, 11, 51, 4))),
        (INK, union(oval(0, 41, 4), limb(3.4, 0, 40, 0, 33))),
    )


def _bed() -> Figure:
    return (
        (_WOOD, union(_box(-50, 0, -41, 62), _box(41, 0, 50, 42), _box(-45, 10, 45, 22))),
        (GOLD, union(oval(-45.5, 64, 6), oval(45.5, 44, 6))),
        (WHITE, union(_box(-41, 21, 41, 34), oval(-27, 39, 14, 8))),
        (_TEAL, _box(-14, 16, 41, 42, 5)),
        ("#ffe27a", union(oval(0, 32, 3), oval(14, 24, 3), oval(28, 33, 3))),
    )


def _shop() -> Figure:
    pole = _box(-52, 0, -42, 44, 4)
    return (
        ("#e9c56f", _box(-38, 0, 38, 58)),
        ("#17635f", _box(-24, 0, 24, 42)),
        ("#cdeff5", oval(0, 22, 13, 11)),
        ("#c9923a", cut(-52, 54, 52, 54, 22, 86, 0, 100, -22, 86, soft=2)),
        (CREAM, union(_box(-40, 40, 40, 55), pole, oval(0, 74, 14))),
        (RED, union(*(_box(x, 38, x + 10, 55) for x in range(-40, 40, 20)))),
        (RED, union(*(limb(4, -54, y, -40, y + 9) for y in (2, 15, 28))) & pole),
        ("#5c1a25", both_sides(union(limb(2.4, -5, 84, 4, 70), oval(5, 67, 4.2) - oval(5, 67, 2)))),
    )


_FIGURES = {
    "toadstool": _toadstool,
    "sunflower": _sunflower,
    "drum": _drum,
    "tent": _tent,
    "campfire": _campfire,
    "beehive": _beehive,
    "statue": _statue,
    "pineapple": _pineapple,
    "well": _well,
    "chest": _chest,
    "bed": _bed,
    "shop": _shop,
}


@cache
def figure(kind: str) -> Figure:
    """A landmark, "bed" or "shop"."""
    return _FIGURES[kind]()

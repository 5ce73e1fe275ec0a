"""Everyone whom Leo meets, facing right, and his own portrait."""

from __future__ import annotations

from functools import cache

import shapely
from shapely import affinity

from tada.ui.pictures.leo.drawing import Figure, both_sides, cut, eye, limb, oval, shaggy, union
from tada.ui.pictures.theme import CREAM, INK, RED, WHITE

FUR = "#f8bd4a"
MUZZLE = "#fff0cf"
MANE = ("#d9671f", "#b94e1b", "#e27f27", "#a5411a", "#cb5e1d")  # what he starts with, and the four pieces
_BLACK = "#2d2a33"
_BLUSH = "#f4a3a0"


def _zebra() -> Figure:
    legs = union(*(limb(10, x, 32, x + lean, 5) for x, lean in ((-30, -2), (-17, 0), (-1, 0), (11, 2))))
    coat = union(oval(-10, 38, 29, 18), legs, limb(21, 7, 44, 16, 68), oval(25, 71, 21, 15, -25))
    stripes = union(
        *(cut(x - 4, 60, x + 4, 60, x + 3, 40, x - 1, 24, x - 2, 42, soft=0.3) for x in (-31, -20, -9)),
        *(cut(x - 10, y + 8, x - 7, y + 14, x + 19, y - 3, soft=0.3) for x, y in ((3, 40), (6, 51), (8, 61))),
        *(shapely.box(-45, y, 25, y + 3.4) for y in (10, 17)),
        limb(3, 32, 85, 31, 78),
        shapely.box(-45, -2, 25, 6),
    )
    return (
        (_BLACK, union(limb(3.5, -36, 44, -44, 40, -46, 30), oval(-46, 25, 4.5, 8))),
        (_BLACK, cut(-6, 52, -9, 62, -3, 64, -5, 73, 2, 74, 1, 84, 8, 83, 11, 93, 17, 88, 26, 94, 27, 80, 10, 55)),
        (WHITE, coat),
        (_BLACK, stripes & coat),
        (WHITE, oval(13, 89, 5, 10, 18)),
        (_BLUSH, oval(13, 90, 2.3, 6, 18)),
        ("#5b5561", oval(39, 62, 11.5, 11)),
        (_BLACK, union(oval(44, 65, 1.8, 2.4), limb(1.6, 33, 59, 38, 55.5, 44, 56))),
        (_BLACK, oval(24, 73, 5.6, 6.2)),
        *eye(24, 73, 4.8),
    )


def _rhino() -> Figure:
    hide = "#a3adbb"
    shade = "#7f8a9c"
    return (
        (
            shade,
            union(limb(3, -42, 44, -48, 38, -49, 28), *(cut(x, 0, x + 14, 0, x + 14, 30, x, 30) for x in (-26, 6))),
        ),
        (hide, union(oval(-13, 40, 32, 26), *(cut(x, 0, x + 16, 0, x + 17, 34, x - 1, 34, soft=3) for x in (-39, -8)))),
        (shade, union(limb(2, -24, 62, -20, 44, -24, 24), oval(19, 44, 22, 24) & oval(-13, 40, 32, 26))),
        (CREAM, union(*(oval(x + step, 2.6, 2.2, 2.6) for x in (-36, -5) for step in (0, 5, 10)))),
        (CREAM, cut(34, 46, 50, 44, 53, 60, 51, 75, 45, 88, 42, 68)),
        (CREAM, cut(25, 54, 36, 50, 33, 71)),
        (hide, union(oval(21, 46, 19, 20), oval(35, 37, 17, 15), oval(7, 70, 6, 11, 22), oval(17, 71, 4.5, 9))),
        (_BLUSH, union(oval(7, 71, 3, 7, 22), oval(19, 36, 5, 3.6))),
        (INK, union(oval(46, 39, 1.8, 2.6), limb(1.7, 28, 32, 35, 27.5, 44, 29))),
        *eye(22, 48, 5.2),
    )


def _crocodile() -> Figure:
    skin = "#56b545"
    dark = "#2c8139"
    tail = cut(-20, 40, -36, 44, -42, 54, -41, 72, -52, 54, -52, 34, -42, 18, -20, 10)
    body = union(oval(-10, 27, 28, 17), tail, oval(8, 44, 15, 20))
    spikes = ((-8, 43), (-18, 41), (-28, 40), (-36, 44))
    return (
        (dark, union(*(cut(x - 6, y - 3, x + 6, y - 3, x + 1, y + 12) for x, y in spikes))),
        (dark, union(limb(9, -16, 16, -15, 5, -10, 4), limb(9, 12, 20, 16, 5, 21, 4))),
        ("#d9536a", cut(10, 50, 42, 62, 33, 47, 44, 34, 10, 34)),
        (
            WHITE,
            union(*(cut(x - 4, y, x + 4, y + 2, x + 1.5, y - 10, soft=0.4) for x, y in ((27, 56), (37, 59), (46, 62)))),
        ),
        (WHITE, union(*(cut(x - 4, 34, x + 4, 34, x, 44, soft=0.4) for x in (31, 42)))),
        (skin, union(body, limb(14, 10, 56, 28, 61, 46, 67), limb(11, 10, 33, 28, 31, 46, 31), oval(46, 73, 5))),
        ("#e2ee9a", oval(-4, 12, 28, 11, 12) & body),
        (
            skin,
            union(
                limb(10, -27, 20, -29, 5, -23, 4), limb(10, 1, 22, 0, 5, 6, 4), oval(7, 68, 9, 11), oval(19, 72, 7, 8)
            ),
        ),
        (dark, union(oval(47, 74, 1.8), *(oval(x, y, 2.6) for x, y in ((-12, 33), (-23, 32), (-35, 32), (-44, 38))))),
        *eye(20, 73, 4.4),
        *eye(8, 70, 5.8),
    )


def _parrot() -> Figure:
    orange = "#ff7f24"
    green = "#36b04f"
    teal = "#12a5a8"
    return (
        ("#8a5a32", limb(7, -14, 14, 12, 16, 38, 13)),
        (teal, limb(9, -10, 34, -28, 16, -46, 10)),
        (green, limb(9, -8, 30, -22, 12, -36, 3)),
        (orange, union(*(limb(7, 8, 84, x, y) for x, y in ((-10, 90), (-3, 97), (7, 99))))),
        (_BLACK, oval(28, 64, 8, 7)),
        (orange, union(oval(2, 46, 20, 27, -18), oval(11, 73, 19, 18))),
        ("#ffd04a", oval(17, 42, 12, 19, -14) & oval(2, 46, 20, 27, -18)),
        (teal, oval(-13, 38, 10, 23, -36)),
        (green, oval(-7, 46, 13, 19, -30)),
        ("#c8e84e", oval(-3, 53, 10, 10)),
        (WHITE, oval(17, 74, 11, 12)),
        ("#ffe9a8", cut(25, 84, 35, 84, 43, 77, 45, 66, 39, 54, 36, 65, 25, 69, soft=0.6)),
        ("#5b5561", union(limb(4, 3, 21, 3, 13), limb(4, 11, 22, 12, 14))),
        *eye(16, 76, 5.4),
    )


def _cat_face(x: float, y: float) -> Figure:
    return (
        (MUZZLE, union(both_sides(oval(x - 6, y - 9, 8, 6.5), x), oval(x, y - 14, 6, 5))),
        (INK, both_sides(limb(1.5, x, y - 6, x - 1, y - 11, x - 5, y - 13, x - 9, y - 10), x)),
        ("#8c4034", cut(x - 6, y - 2, x + 6, y - 2, x, y - 9, soft=1.5)),
        *eye(x - 10, y + 5, 5),
        *eye(x + 10, y + 5, 5),
    )


def _lioness() -> Figure:
    coat = "#e8b268"
    shade = "#c98e47"
    return (
        (shade, union(limb(10, -18, 28, -16, 5, -12, 5), limb(10, 19, 34, 22, 5, 26, 5))),
        (coat, limb(4.5, -34, 38, -46, 46, -44, 60, -40, 67)),
        ("#7c4523", oval(-38, 71, 5, 8, -25)),
        (coat, union(oval(-7, 34, 31, 16), limb(12, -29, 30, -31, 7, -26, 5.5), limb(12, 7, 30, 6, 7, 10, 5.5))),
        (MUZZLE, oval(17, 38, 8, 11)),
        (coat, both_sides(oval(4, 84, 9), 21)),
        ("#9a5c34", both_sides(oval(4, 84, 5), 21)),
        (shade, oval(21, 63, 24, 22)),
        (coat, oval(21, 65, 24, 22)),
        (INK, both_sides(union(limb(1.4, 8, 72, 3, 75), limb(1.4, 9, 74, 6, 78)), 21)),
        *_cat_face(21, 65),
    )


def _signpost() -> Figure:
    return (
        ("#8a5a32", cut(-6, 0, 6, 0, 5, 92, -5, 92, soft=2)),
        ("#e3b06a", cut(-36, 46, 22, 46, 44, 64, 22, 82, -36, 82, -30, 64, soft=2)),
        ("#6b3f22", union(limb(7, -18, 64, 14, 64), cut(10, 52, 29, 64, 10, 76))),
        ("#4fae48", both_sides(union(oval(-14, 7, 14, 5, -25), oval(-7, 13, 13, 4.5, -60)))),
    )


def _bobo() -> Figure:
    fur = "#7d4a2b"
    skin = "#f7d3a5"
    return (
        (fur, union(limb(4, 10, 14, 30, 12, 39, 24, 33, 33, 28, 27), both_sides(limb(9, -8, 18, -9, 5, -14, 4)))),
        (fur, union(limb(8, -12, 42, -28, 44, -39, 56), limb(8, 12, 42, 23, 35, 18, 26))),
        (skin, union(oval(-40, 58, 6), both_sides(oval(-25, 72, 8.5)))),
        ("#d99b78", both_sides(oval(-26, 72, 4.5))),
        (WHITE, cut(-18, 12, 18, 12, 14, 52, -14, 52, soft=4)),
        ("#12a5a8", union(oval(0, 34, 1.8), oval(0, 26, 1.8), oval(0, 18, 1.8))),
        (fur, union(oval(0, 72, 23, 22), oval(3, 95, 9, 5, 30))),
        (skin, union(both_sides(oval(-8, 75, 10, 11)), oval(0, 62, 17, 11))),
        ("#b8403a", oval(0, 60, 7, 6) & shapely.box(-9, 50, 9, 60)),
        (_BLACK, union(both_sides(limb(3.4, -1, 64, -8, 62, -14, 63, -16, 67)), oval(0, 67.5, 2.8, 2))),
        (RED, both_sides(cut(2, 46, -11, 53, -11, 39))),
        *eye(-7.5, 76, 4.8),
        *eye(7.5, 76, 4.8),
    )


_FIGURES = {
    "zebra": _zebra,
    "rhino": _rhino,
    "crocodile": _crocodile,
    "parrot": _parrot,
    "lioness": _lioness,
    "signpost": _signpost,
    "bobo": _bobo,
}


@cache
def figure(kind: str) -> Figure:
    """A tile's kind, or `bobo`."""
    return _FIGURES[kind]()


@cache
def leo_head(mane: int) -> Figure:
    """With so many mane pieces."""
    rings = [(MANE[ring], affinity.translate(shaggy(35 + 5.5 * ring, 11 + ring, 9), 0, 50)) for ring in range(mane + 1)]
    return (
        *reversed(rings),
        (FUR, union(oval(0, 49, 24, 22), both_sides(oval(-18, 68, 7.5)))),
        (_BLUSH, both_sides(oval(-19, 69, 3.8))),
        *_cat_face(0, 49),
    )

"""Where the players have laid the path. The tiles are face down, so this changes no odds.

x runs to the right and y away from the players. The bed and the shop never move.
"""

from __future__ import annotations

import math
from itertools import combinations, pairwise
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from tada.models.base.documents import Keyword, Schema
from tada.models.base.errors import BadInput, unknown
from tada.models.base.text import say
from tada.sim.leo.parts import LAST_TILE

BED_AT = (-228, -80)
SHOP_AT = (234, 100)
TILE_RADIUS = 22.5  # at size 100
SQUASH = 0.64  # how short y looks to the players, who see the jungle at a slant
# Nothing stands beyond these.
LEFT = -330
RIGHT = 330
FRONT = -125
BACK = 150
SMALLEST = 70
_LONGEST_STEP = 110

LANDMARKS = {
    "toadstool": say("The giant toadstool"),
    "sunflower": say("The sunflower"),
    "drum": say("The drum"),
    "tent": say("The tent"),
    "campfire": say("The campfire"),
    "beehive": say("The beehive"),
    "statue": say("The stone head"),
    "pineapple": say("The pineapple"),
    "well": say("The well"),
    "chest": say("The treasure chest"),
}

Spot = tuple[
    Annotated[int, Field(strict=True, ge=LEFT, le=RIGHT)], Annotated[int, Field(strict=True, ge=FRONT, le=BACK)]
]


class Landmark(Schema):
    kind: Keyword
    at: Spot

    @field_validator("kind")
    @classmethod
    def _known(cls, kind: str) -> str:
        if kind not in LANDMARKS:
            raise BadInput(unknown(say("kind"), kind, LANDMARKS))
        return kind


class Trail(Schema):
    """`tiles` begins with place 1. `size` is the tiles', in per cent."""

    tiles: Annotated[tuple[Spot, ...], Field(min_length=LAST_TILE, max_length=LAST_TILE)]
    size: Annotated[int, Field(strict=True, ge=SMALLEST, le=100)] = 100
    landmarks: Annotated[tuple[Landmark, ...], Field(max_length=len(LANDMARKS))] = ()

    @property
    def places(self) -> tuple[tuple[int, int], ...]:
        """From the bed, 0, to the shop, 31."""
        return (BED_AT, *self.tiles, SHOP_AT)

    @property
    def scale(self) -> float:
        return self.size / 100

    @model_validator(mode="after")
    def _can_be_walked(self) -> Self:
        width = 2 * TILE_RADIUS * self.scale
        for (a, here), (b, there) in combinations(enumerate(self.places), 2):
            if math.dist(here, there) < width:
                raise BadInput(say("places {a} and {b} of the path overlap", a=a, b=b), place="tiles")
        for a, step in enumerate(pairwise(self.places)):
            if math.dist(*step) > _LONGEST_STEP:
                raise BadInput(say("places {a} and {b} of the path are too far apart", a=a, b=a + 1), place="tiles")
        return self


# Three rows. A save that names no path has this one.
CLASSIC = Trail(
    tiles=(
        (-168, -83), (-120, -92), (-72, -93), (-24, -85), (24, -80), (72, -86), (120, -93), (168, -91), (216, -83),
        (257, -43), (216, 6), (168, -3), (119, -5), (71, 2), (22, 8),
        (-26, 3), (-75, -5), (-123, -4), (-172, 5), (-220, 7), (-262, 46),
        (-220, 86), (-171, 87), (-122, 96), (-73, 98), (-24, 90), (25, 85), (74, 91), (123, 98), (172, 96),
    ),
    landmarks=(
        Landmark(kind="drum", at=(-96, -68)),
        Landmark(kind="campfire", at=(96, -66)),
        Landmark(kind="chest", at=(143, 24)),
        Landmark(kind="toadstool", at=(-50, 26)),
        Landmark(kind="statue", at=(-268, -12)),
        Landmark(kind="tent", at=(-98, 128)),
    ),
)  # fmt: skip

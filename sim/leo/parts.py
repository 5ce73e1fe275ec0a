"""What is in the box. Saves hold shuffles as indices into `TILES` and `CARDS`, so their order is fixed for ever."""

from __future__ import annotations

from typing import NamedTuple

from tada.models.base.json_objects import json_object
from tada.models.base.text import say

BED = 0
LAST_TILE = 30
SHOP = 31
DAYS = 5
OPENING_HOUR = 8
DAY_HOURS = 12
LATE_HOURS = 3  # with no more than this many left, screens warn that night is near

COLOURS = ("blue", "yellow", "pink", "red", "purple")
STEPS = (1, 2, 3, 4)
ANIMAL_HOURS = {"zebra": 1, "rhino": 2, "crocodile": 3, "parrot": 4, "lioness": 5}

NAMES = {
    "blue": say("blue"),
    "yellow": say("yellow"),
    "pink": say("pink"),
    "red": say("red"),
    "purple": say("purple"),
    "zebra": say("zebra"),
    "rhino": say("rhino"),
    "crocodile": say("crocodile"),
    "parrot": say("parrot"),
    "lioness": say("lioness"),
    "signpost": say("signpost"),
}


@json_object
class Card(NamedTuple):
    colour: str
    steps: int


@json_object
class Tile(NamedTuple):
    """An animal in a colour, or a signpost, which has none."""

    kind: str
    colour: str | None = None

    @property
    def hours(self) -> int:
        """The number on the tile."""
        return ANIMAL_HOURS.get(self.kind, 0)

    def cost(self, colour: str) -> int:
        """The hours that Leo loses when a card of `colour` brings him here."""
        return 0 if colour == self.colour else self.hours


SIGNPOST = Tile("signpost")
TILES = (*(Tile(animal, colour) for animal in ANIMAL_HOURS for colour in COLOURS), *[SIGNPOST] * 5)
CARDS = tuple(Card(colour, steps) for colour in COLOURS for steps in STEPS)


def destination(place: int, steps: int, last_tile: bool) -> int:
    """Where a move of `steps` from `place` ends."""
    return min(place + steps, LAST_TILE if last_tile and place < LAST_TILE else SHOP)

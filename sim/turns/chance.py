"""Seeded randomness. It comes from a hash, so a seed means the same on every machine and in every Python."""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.sim.turns.data import MAX_WHOLE

Item = TypeVar("Item")

SEED_BITS = 48  # small enough for any JSON reader to keep exactly


def check_seed(seed: int, place: str = "seed") -> int:
    """`seed`, if a save can hold it."""
    if type(seed) is not int or abs(seed) > MAX_WHOLE:
        raise BadInput(say("a whole number here cannot be beyond {limit}", limit=MAX_WHOLE), place=place)
    return seed


def derive_seed(seed: int, purpose: str) -> int:
    """An independent seed for `purpose`. Whoever holds it learns nothing of `seed`, and so nothing of the shuffles."""
    return int.from_bytes(hashlib.shake_128(f"{seed}/{purpose}".encode()).digest(SEED_BITS // 8), "big")


def roll(seed: int, purpose: str) -> float:
    """A number from 0 up to 1 that depends on nothing else, so it needs no state to be saved."""
    return derive_seed(seed, purpose) / (1 << SEED_BITS)


class Shuffle(NamedTuple):
    """What was shuffled, and for each place afterwards the index of the item that lies there."""

    of: str
    order: tuple[int, ...]


class Chance:
    """A game's only source of randomness. It repeats the shuffles of a save first, then goes on from the seed."""

    def __init__(self, seed: int, recorded: Iterable[Shuffle] = ()) -> None:
        self._seed = seed
        self._recorded = tuple(recorded)
        self.shuffles: list[Shuffle] = []

    def shuffled(self, of: str, items: Sequence[Item]) -> list[Item]:
        """`items` in a random order. Saves hold indices, so a game must always pass its items in the same order."""
        number = len(self.shuffles)
        size = len(items)
        if number < len(self._recorded):
            shuffle = self._recorded[number]
            if shuffle.of != of or sorted(shuffle.order) != list(range(size)):
                cause = say(
                    "expected a shuffle of {what}, with each of its {size} places once", what=quoted(of), size=size
                )
                raise BadInput(cause, place=f"shuffles[{number + 1}]")
        else:
            noise = hashlib.shake_128(f"{self._seed}/shuffle/{number}".encode()).digest(8 * size)
            shuffle = Shuffle(of, tuple(sorted(range(size), key=struct.unpack(f">{size}Q", noise).__getitem__)))
        self.shuffles.append(shuffle)
        return [items[index] for index in shuffle.order]

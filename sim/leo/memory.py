"""What a bot knows of the path. It learns from its seat's views and from nothing else."""

from __future__ import annotations

from typing import NamedTuple

from tada.models.base.json_objects import json_object
from tada.sim.leo.parts import Tile
from tada.sim.leo.view import View
from tada.sim.turns.chance import roll

# After so many cards have been played, half of what was seen on one day is gone. Each further day doubles the span.
COLOUR_HALF_LIFE = 6
KIND_HALF_LIFE = 12


@json_object
class Recollection(NamedTuple):
    """A tile as it is remembered: an animal's colour may be gone. `strength`, up to 1, is how vivid it still is."""

    place: int
    kind: str
    colour: str | None
    strength: float = 1.0


class Memory:
    """Forgets nothing."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._seen: dict[int, _Sighting] = {}

    def observe(self, view: View) -> None:
        for place, tile in enumerate(view.path):
            if tile:
                last = self._seen.get(place)
                days = last.days + (last.day != view.day) if last else 1
                self._seen[place] = _Sighting(tile, view.moves, view.day, days)

    def recall(self, view: View) -> dict[int, Recollection]:
        """By place, in the order of the path."""
        return {place: Recollection(place, *seen.tile) for place, seen in sorted(self._seen.items())}


class FadingMemory(Memory):
    """Like a person's: the colour goes before the animal, and a tile that is seen again stays longer. It never errs."""

    def recall(self, view: View) -> dict[int, Recollection]:
        recalled = {}
        for place, seen in sorted(self._seen.items()):
            age = (view.moves - seen.moves) / 2 ** (seen.days - 1)
            strength = 0.5 ** (age / KIND_HALF_LIFE)
            # One roll for each sighting, so that what is forgotten stays forgotten, however often the bot is asked.
            needed = roll(self._seed, f"memory/{place}/{seen.days}")
            if strength > needed:
                colour = seen.tile.colour if 0.5 ** (age / COLOUR_HALF_LIFE) > needed else None
                recalled[place] = Recollection(place, seen.tile.kind, colour, strength)
        return recalled


class _Sighting(NamedTuple):
    tile: Tile
    moves: int  # when it was last in sight
    day: int
    days: int  # on how many days it has been seen

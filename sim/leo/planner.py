"""The expert's plan: for each card, the chance of reaching the shop today if it is played.

It works backwards over the turns to come, keeping that chance, its *worth*, for every place and number of hours left.
Each later player is taken to hold a random hand of the right size, drawn from the cards that the planner cannot rule
out for them, and to play its best card. A tile not yet seen is any of the unseen ones.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from math import comb

import numpy as np
from numpy.typing import NDArray

from tada.sim.leo.memory import Recollection
from tada.sim.leo.parts import ANIMAL_HOURS, CARDS, COLOURS, SHOP, TILES, Card, Tile, destination
from tada.sim.leo.view import View

Floats = NDArray[np.float64]

_COSTS = np.arange(max(ANIMAL_HOURS.values()) + 1)
_TILE_NUMBER = {tile: number for number, tile in enumerate(TILES)}
_CARD_NUMBER = {card: number for number, card in enumerate(CARDS)}
_CARD_COLOUR = np.array([COLOURS.index(card.colour) for card in CARDS])
# [tile, colour, cost]: 1 where a card of that colour costs that much on that tile.
_ODDS = np.array([[tile.cost(colour) == _COSTS for colour in COLOURS] for tile in TILES], dtype=float)


def card_worths(view: View, known: Mapping[int, Recollection], cards: Sequence[Card]) -> list[float]:
    """For each of `cards`, the chance of winning today if the seat whose turn it is plays it now."""
    assert view.turn is not None
    here = view.place
    hours = view.hours_left
    seats = len(view.hands)
    odds = _path_odds(known)[here:]
    # Places count from Leo's. `arrivals` is, for each place and card, the row of `arrive` that the card leads to.
    arrivals = (_destinations(view.setup.last_tile)[here:] - here) * len(COLOURS) + _CARD_COLOUR
    hours_after = np.maximum(np.arange(hours + 1) - _COSTS[:, None], 0)

    def arrive(worth: Floats) -> Floats:
        """[place and colour, hours left]: the worth of landing there, given the worth of standing there afterwards."""
        landed = odds @ worth[:, hours_after]
        landed[-1] = 1
        landed[:, :, 0] = 0  # with no hours left, nobody moves
        return np.asarray(landed.reshape(-1, hours + 1))

    pools = [[_CARD_NUMBER[card] for card in view.possible_cards(seat)] for seat in range(seats)]
    worth = np.zeros((SHOP + 1 - here, hours + 1))
    for ahead in range(_most_turns(view) - 1, 0, -1):
        seat = (view.turn + ahead) % seats
        held = view.hand_sizes[seat] - ahead // seats
        options = arrive(worth)[arrivals[:, pools[seat]]]
        worth = _best_of(held, len(pools[seat])) @ np.sort(options, axis=1)
    now = arrive(worth)[arrivals[0, [_CARD_NUMBER[card] for card in cards]], hours]
    return [round(float(value), 12) for value in now]  # so that equal cards tie on every machine


def _path_odds(known: Mapping[int, Recollection]) -> Floats:
    """[place, colour, cost]: the chance that a card of that colour costs that much there."""
    numbers = [_TILE_NUMBER[Tile(tile.kind, tile.colour)] for tile in known.values()]
    odds = np.empty((SHOP + 1, *_ODDS.shape[1:]))
    odds[:] = (_ODDS.sum(axis=0) - _ODDS[numbers].sum(axis=0)) / max(len(TILES) - len(numbers), 1)
    odds[list(known)] = _ODDS[numbers]
    return odds


def _most_turns(view: View) -> int:
    """The most cards that today can still take: the smallest ones up to the last tile, and one to enter the shop."""
    walked = accumulate(sorted(card.steps for card in CARDS if card not in view.played), initial=view.place)
    return 1 + sum(place < SHOP - 1 for place in walked)


@cache
def _destinations(last_tile: bool) -> NDArray[np.int_]:
    """[place, card]"""
    return np.array([[destination(place, card.steps, last_tile) for card in CARDS] for place in range(SHOP + 1)])


@cache
def _best_of(held: int, pool: int) -> Floats:
    """For each card of a pool, worst first, the chance that it is the best in a random hand of `held`."""
    return np.array([comb(worse, held - 1) / comb(pool, held) for worse in range(pool)])

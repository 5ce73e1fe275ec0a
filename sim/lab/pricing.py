"""What a card is worth, by the rule that priced the standard demands.

A card's difficulty f is the share of 200 rebuilds of its picture that fail to stand and score, with a hand that is off
by 2 mm. Its points are the whole part of 6√f + n/3, and at least 2. n is the number of its pieces, in which a red
acrobat, a beam, a horse or an elephant counts twice. Only `beam-on-elephant` and `beam-bearers` keep published points.

A guest's rule gets one more, since it takes a pick in the draft. Each standard guest is then within a point of it.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Demand, Guest
from tada.sim.lab.trial import odds_of
from tada.sim.scene.cards import card_scene

ERROR_MM = 2.0
RUNS = 200
_LEAST_POINTS = 2
_FOR_A_GUEST = 1
_COUNTED_TWICE = ("red", "beam", "horse", "elephant")


class Price(NamedTuple):
    points: int
    failed: int
    runs: int

    @property
    def failure_rate(self) -> float:
        return self.failed / self.runs


def fair_points(card: Demand | Guest, failure_rate: float) -> int:
    pieces = sum(2 if slot.kind in _COUNTED_TWICE else 1 for slot in card.pattern.values())
    points = max(_LEAST_POINTS, math.floor(6 * math.sqrt(failure_rate) + pieces / 3))
    return points + _FOR_A_GUEST if isinstance(card, Guest) else points


def price_of(
    box: Box,
    card: str,
    runs: int | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    advance: Callable[[int], None] | None = None,
) -> Price:
    """Of a demand or a guest's rule whose picture stands and scores. `advance` is told of each rebuild."""
    runs = runs or RUNS
    failed = runs - odds_of(card_scene(box, card), ERROR_MM, runs, seed, jobs, advance).scored
    return Price(fair_points(box.demands.get(card) or box.guests[card], failed / runs), failed, runs)

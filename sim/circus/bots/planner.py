"""Planning an act, by simulated annealing.

Each idea is one random change to the plan: follow a card's scene, add, swap, insert or remove a piece, or join two
stacks. A change that gains is kept, and one that loses d points is kept with the probability exp(-d / T). The
temperature T falls geometrically over the search.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

from tada.models.pieces.kind import Kind
from tada.sim.circus.bots.changes import Plan, PlanChanger
from tada.sim.circus.bots.evaluation import PlanEvaluator

_START_TEMPERATURE = 1.0  # in points
_END_TEMPERATURE = 0.1


class Planner:
    """Its work is counted in ideas, so a seed gives the same plan on any machine."""

    def __init__(
        self, evaluator: PlanEvaluator, pieces: Sequence[Kind], most: int, random: Random, standing: Plan = ()
    ) -> None:
        """`most` limits how many of the `pieces` it uses. What is already `standing` counts, and is left as it is."""
        self._evaluator = evaluator
        self._random = random
        self._most = most
        self._standing = standing
        self._has_pieces = bool(pieces)
        self._changer = PlanChanger(pieces, evaluator.recipes, evaluator.challenge, random)
        self._plan: Plan = ()
        self._worth = evaluator.worth(standing)
        self._best: Plan = ()
        self.best_worth = self._worth

    @property
    def best(self) -> Plan:
        """The best plan so far, less any piece that it would leave on the floor carrying nothing."""
        return tuple(map(self._changer.without_idle_pieces, self._best))

    def think(self, progress: float) -> None:
        """Weigh one idea. `progress` runs from 0 to 1 over all the thinking."""
        if not self._has_pieces:
            return
        plan = self._changer.changed(self._plan)
        if plan is None or sum(len(stack.pieces) for stack in plan) > self._most:
            return
        worth = self._evaluator.worth((*self._standing, *plan))
        temperature = _START_TEMPERATURE * (_END_TEMPERATURE / _START_TEMPERATURE) ** progress
        if worth - self._worth >= temperature * math.log(1 - self._random.random()):
            self._plan = plan
            self._worth = worth
            if worth > self.best_worth + 1e-9:
                self._best = plan
                self.best_worth = worth

"""Turning the time that has passed into whole ticks."""

from __future__ import annotations

import time
from collections.abc import Iterator

from tada.sim.physics.constants import TICKS_PER_S
from tada.sim.ring.constants import PHYSICS_BUDGET_S


class Ticker:
    def __init__(self) -> None:
        self._owed_s = 0.0

    def ticks(self, seconds: float) -> Iterator[None]:
        """Yields once for each tick that is due. Time that the processor cannot keep up with is dropped."""
        self._owed_s += seconds
        deadline = time.thread_time() + PHYSICS_BUDGET_S
        while self._owed_s >= 1 / TICKS_PER_S - 1e-9:
            yield
            self._owed_s = 0.0 if time.thread_time() > deadline else self._owed_s - 1 / TICKS_PER_S

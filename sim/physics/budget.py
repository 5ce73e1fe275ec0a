"""A limit on the processor time of one verdict."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say


class OutOfTime(Exception):
    pass


class Budget:
    """It starts when it is made. It only ever stops work, so work that ends in time is the same under any budget."""

    def __init__(self, seconds: float = math.inf) -> None:
        self.seconds = seconds
        self._deadline = time.process_time() + seconds

    @property
    def is_spent(self) -> bool:
        return time.process_time() > self._deadline

    def check(self) -> None:
        if self.is_spent:
            raise OutOfTime

    @contextmanager
    def paused(self) -> Iterator[None]:
        start = time.process_time()
        yield
        self._deadline += time.process_time() - start


UNLIMITED = Budget()


def check_budget(seconds: object, place: str = "budget_s") -> None:
    """Refuse a budget that a user gave, unless it is a time."""
    if not (isinstance(seconds, Real) and float(seconds) > 0):
        raise BadInput(say("a budget is more than 0 seconds, not {value}", value=quoted(seconds)), place=place)

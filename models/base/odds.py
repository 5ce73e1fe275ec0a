"""How sure a measured rate is."""

from __future__ import annotations

import math


def interval(successes: int, runs: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest at none and at all. It is rounded outward to four places."""
    from scipy.stats import binomtest

    low, high = binomtest(successes, runs).proportion_ci(method="wilson")
    return max(0.0, math.floor(low * 1e4) / 1e4), min(1.0, math.ceil(high * 1e4) / 1e4)

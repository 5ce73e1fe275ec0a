"""The rule by which the standard demands are priced. docs/rivals.md explains it."""

import math

ERROR_MM = 2.0
LEAST_CORRELATION = 0.7
PUBLISHED = {"beam-on-elephant": 4, "beam-bearers": 3}
DEAR = ("red", "beam", "horse", "elephant")


def fair_points(demand, failure_rate):
    pieces = sum(2 if slot.kind in DEAR else 1 for slot in demand.pattern.values())
    return max(2, math.floor(6 * math.sqrt(failure_rate) + pieces / 3))

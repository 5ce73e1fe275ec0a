"""The dare, a house rule: after Ta-da! the table leans once round the compass, for a bonus if nothing falls.

An acrobat is 10 mm thick and 24 mm tall, so a tower of n tips at atan(5 / 12n): 11.8° for two, 7.9° for three and
4.8° for five. Each tilt is a little under one of these. The bonus goes by the number of pieces, so that two acrobats
alone earn little from the steepest tilt. `tests/benchmarks/dare.py` prices it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tada.models.base.text import Text, say
from tada.sim.circus.scoring.applause import Award
from tada.sim.circus.scoring.structure import Structure


@dataclass(frozen=True)
class DareLevel:
    title: Text
    storeys: int  # of the tallest tower of acrobats that bears it
    points_a_piece: float


DARE_LEVELS = {  # by the tilt in degrees, gentlest first
    4: DareLevel(say("Gently"), 5, 0.5),
    7: DareLevel(say("Boldly"), 3, 0.75),
    10: DareLevel(say("Wildly"), 2, 1.0),
}


def dare_bonus(tilt_deg: int, pieces: int) -> int:
    """For an act in which so many pieces count. However few they are, a steeper tilt earns more."""
    gentler = [dare_bonus(other, pieces) for other in DARE_LEVELS if other < tilt_deg]
    return max(math.ceil(DARE_LEVELS[tilt_deg].points_a_piece * pieces), max(gentler, default=0) + 1)


@dataclass(frozen=True)
class Dare:
    """A tilt that was dared. The times are those of the act's film, and change no score."""

    tilt_deg: int
    from_s: float
    judged_s: float | None = None  # when all had come to rest again
    stood: bool = False

    def awards(self, structure: Structure) -> Iterator[Award]:
        if self.stood and structure.counted:
            reason = say("the dare: nothing fell at {degrees}°", degrees=self.tilt_deg)
            yield Award("dare", dare_bonus(self.tilt_deg, len(structure.counted)), reason, structure.counted)

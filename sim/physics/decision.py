"""Whether a layout stands, who said so, and whether that is sure."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from tada.models.base.text import Text, say
from tada.sim.physics.budget import Budget
from tada.sim.physics.resting import Resting
from tada.sim.physics.simulation import Simulation
from tada.sim.physics.statics import Statics

Method = Literal["statics", "simulation"]


@dataclass(frozen=True)
class Decision:
    stable: bool  # only the best guess, unless it is `sure`
    faller: str | None
    method: Method
    statics: Statics = field(repr=False)  # of the layout as it was given
    rest: Resting | None = field(default=None, repr=False)  # where the pieces come to rest, if that is known
    simulation: Simulation | None = field(default=None, repr=False)
    warnings: tuple[Text, ...] = ()
    sure: bool = True

    def doubted(self, why: Text) -> Decision:
        return replace(self, warnings=(why,), sure=False)


def out_of_time(budget: Budget) -> Text:
    return say("the budget of {seconds:g} s of processor time ran out", seconds=budget.seconds)

"""How to play Meeple Circus, as every screen teaches it."""

from __future__ import annotations

from dataclasses import dataclass

from tada.models.base.text import Text, say
from tada.sim.circus.scoring.structure import FaultCode
from tada.sim.state.presentation import LessonPage


@dataclass(frozen=True)
class BuildingRule:
    sentence: Text
    # The first piece of any stack breaks such a rule until the next is on it. So while building goes on, a screen
    # shows what to do next, and not a fault.
    can_wait: bool = False


BUILDING_RULES: dict[FaultCode, BuildingRule] = {  # by the fault of a piece that breaks it
    "outside_ring": BuildingRule(say("Stand inside the ring, clear of its coloured border.")),
    "lying": BuildingRule(say("Only beams and barrels may lie down.")),
    "idle": BuildingRule(say("Every piece on the ground must carry another."), can_wait=True),
}


@dataclass(frozen=True)
class LessonMove:
    """One acrobat of the first stack, which goes on top of those before it."""

    piece: str
    teaches: FaultCode


FIRST_STACK = (LessonMove("blue", "outside_ring"), LessonMove("yellow", "idle"), LessonMove("red", "lying"))

LESSONS = (
    LessonPage(
        "draft",
        say("Drafting"),
        say("Before each of the three acts, take one tile from each row. Its pieces are yours for the whole game."),
    ),
    LessonPage(
        "demands",
        say("Demands"),
        say("Build what the picture shows. Grey stands for any acrobat. It can score more than once."),
    ),
    LessonPage(
        "applause",
        say("Applause"),
        say("Stack while the music plays, and call Ta-da! when you are done. The most applause wins."),
    ),
    LessonPage(
        "depth",
        say("Depth"),
        say("A piece keeps to one row, so that flat pieces stack. Press Depth to build in front of it or behind it."),
    ),
)

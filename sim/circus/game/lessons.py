"""How to play Meeple Circus, in the words that every screen uses."""

from __future__ import annotations

from tada.models.base.text import say
from tada.sim.state.presentation import LessonPage

BUILDING_RULES = (
    say("Stand inside the ring, clear of its coloured border."),
    say("Only beams and barrels may lie down."),
    say("Every piece on the ground must carry another."),
)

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

"""The hand's tools. The window and the page both make their buttons and keys from this table."""

from __future__ import annotations

from typing import NamedTuple

from tada.models.base.text import Text, say
from tada.models.geometry.pose import Y, Z
from tada.sim.ring.constants import TURN_STEP_DEG
from tada.sim.state.commands import HandCommand, Lift, Turn
from tada.sim.state.hands import HAND_STYLES, HandStyle

FINE_GAIN = 0.2  # with Fine on, the piece moves and turns by this share of the usual amount
_LIFT_STEP_MM = 3.0
_FINE_LIFT_STEP_MM = 1.0


class Tool(NamedTuple):
    """A button and a key that send a command for the piece in hand."""

    name: str  # of its icon too, in `ui.pictures.icons`
    label: Text
    tip: Text
    key: str  # a letter, or "arrow_up" and the like
    command: HandCommand
    fine_command: HandCommand | None = None  # a smaller step. A tool that has one repeats while its key is held
    hands: tuple[HandStyle, ...] = HAND_STYLES  # those that show its button. Its key works with every hand


HIGHER = Tool(
    "up",
    say("Higher"),
    say("Carry it higher (wheel)"),
    "arrow_up",
    Lift(_LIFT_STEP_MM),
    Lift(_FINE_LIFT_STEP_MM),
    hands=("free",),
)
LOWER = Tool(
    "down",
    say("Lower"),
    say("Carry it lower (wheel)"),
    "arrow_down",
    Lift(-_LIFT_STEP_MM),
    Lift(-_FINE_LIFT_STEP_MM),
    hands=("free",),
)

# A phone has room for the first two, and keeps the rest in a drawer.
TOOLS = (
    Tool("flip", say("Flip"), say("Turn it upside down"), "f", Turn(Y, 180)),
    Tool("roll", say("Roll"), say("A quarter turn, onto its edge or its end"), "r", Turn(Y, 90)),
    Tool(
        "turn-left",
        say("Left"),
        say("Turn it to the left"),
        "q",
        Turn(Z, TURN_STEP_DEG),
        Turn(Z, TURN_STEP_DEG * FINE_GAIN),
    ),
    Tool(
        "turn-right",
        say("Right"),
        say("Turn it to the right"),
        "e",
        Turn(Z, -TURN_STEP_DEG),
        Turn(Z, -TURN_STEP_DEG * FINE_GAIN),
    ),
    HIGHER,
    LOWER,
)

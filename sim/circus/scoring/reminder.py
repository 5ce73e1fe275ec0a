"""What earns applause, in a line for each way. Every screen has a picture for each topic."""

from __future__ import annotations

from typing import Literal

from tada.models.base.text import Text, say

ReminderTopic = Literal["demand", "blue", "yellow", "red", "guest", "doubled_guest", "challenge", "speed", "dare"]


def reminder(act: int, *, speed_tokens: bool = True, dare: bool = False) -> dict[ReminderTopic, Text]:
    lines: dict[ReminderTopic, Text] = {
        "demand": say("Public demand: its points, each time it is built"),
        "blue": say("Blue acrobat on the ground: 1"),
        "yellow": say("Yellow acrobat off the ground: 1"),
        "red": say("Red acrobat carrying nothing: its ruler mark"),
    }
    if act == 2:
        lines["guest"] = say("Guest star: by its own rule")
    if act == 3:
        lines["doubled_guest"] = say("Guest star: double points")
        lines["challenge"] = say("Challenge: its points, if it is met")
    elif speed_tokens:
        lines["speed"] = say("First to call Ta-da!: 2, and second: 1")
    if dare:
        lines["dare"] = say("The dare: a bonus, if nothing falls")
    return lines

"""Medals, for taking all of a puzzle's stars in a harder way."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from tada.models.base.text import Text, say, say_n
from tada.sim.puzzles.judging import act_of
from tada.sim.puzzles.puzzle import Puzzle
from tada.sim.state.reading import Reading

Medal = Literal["no-hint", "free-hand", "fewest-pieces"]  # the album holds these names


@dataclass
class Attempt:
    """The help that a player has had since the ring was last empty."""

    had_hint: bool = False
    had_gentle_hand: bool = False


def medals_offered(puzzle: Puzzle) -> dict[Medal, Text]:
    """Each with what it asks. Where every piece is needed, there is none for the fewest."""
    offered: dict[Medal, Text] = {
        "no-hint": say("A medal for solving it with no hint"),
        "free-hand": say("A medal for solving it with the free hand alone"),
    }
    if len(puzzle.kinds) > puzzle.par:
        offered["fewest-pieces"] = say_n(
            "A medal for solving it with {n} piece", "A medal for solving it with {n} pieces or fewer", puzzle.par
        )
    return offered


def medals_won(puzzle: Puzzle, reading: Reading, attempt: Attempt) -> set[Medal]:
    """By an act that has taken every star."""
    is_met: dict[Medal, bool] = {
        "no-hint": not attempt.had_hint,
        "free-hand": not attempt.had_gentle_hand,
        "fewest-pieces": len(act_of(puzzle, reading)) <= puzzle.par,
    }
    return {medal for medal in medals_offered(puzzle) if is_met[medal]}

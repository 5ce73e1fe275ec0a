"""The three levels: each is a choice of the variants, and of how much the bots may tell."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tada.models.base.text import Text, say
from tada.sim.leo.view import VARIANTS, Advising, View
from tada.sim.turns import Json


@dataclass(frozen=True)
class Difficulty:
    name: str
    title: Text
    about: Text
    about_bots: Text  # said only where a bot plays
    options: Mapping[str, Json]  # keys of the set-up


def _options(advice: Advising, *variants: str) -> dict[str, Json]:
    return {"advice": advice} | {name: name in variants for name in VARIANTS}


LEVELS = (
    Difficulty(
        "cub",
        say("Cub"),
        say("All cards lie face up."),
        say("Ask the bots at any time."),
        _options("free", "open_hands"),
    ),
    Difficulty("lion", say("Lion"), say("Your cards are secret."), say("One question a day."), _options("one")),
    Difficulty(
        "king", say("King"), say("Leo must stop on the last tile."), say("No questions."), _options("none", "last_tile")
    ),
)
USUAL_LEVEL = LEVELS[1]  # of a new game. A `Setup` that names no advice is an old save's, and keeps its free advice


def level_of(setup: Mapping[str, Json]) -> Difficulty | None:
    """None for a mixture of the players' own."""
    return next((level for level in LEVELS if all(setup[key] == value for key, value in level.options.items())), None)


def next_level(view: View) -> Difficulty | None:
    """The level that a win offers."""
    level = level_of(dict(view.setup))
    if view.phase != "won" or level is None or level is LEVELS[-1]:
        return None
    return LEVELS[LEVELS.index(level) + 1]

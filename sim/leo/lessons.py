"""How to play Leo, in the words that every screen uses."""

from __future__ import annotations

from collections.abc import Iterable

from tada.models.base.text import say
from tada.sim.leo.view import VARIANTS
from tada.sim.state.presentation import LessonPage

ABOUT_VARIANTS = {
    "open_hands": say("Easier: all cards lie face up."),
    "silent_morning": say("Harder: each day, no talking until Leo lands on a parrot."),
    "last_tile": say("Harder: Leo must stop on the last tile before he enters the shop."),
}

_RULES = {
    "goal": say("Leo needs a haircut! Get him to Bobo's barber shop before it closes. You all win or lose together."),
    "moving": say("Pick a card to see where Leo will land. Pick it again, and he hops there and turns the tile over."),
    "colours": say(
        "If the animal has your card's colour, Leo hurries on. If not, he stops to chat, and the clock moves."
    ),
    "hours": say("Some animals chat for longer than others. After 12 hours night falls, and Leo goes back to bed."),
    "days": say("You have five days, and the tiles never move. So day one is for memorising: see all that you can!"),
    "landmarks": say("Use what stands beside the path to remember by: “The red parrot lives next to the drum!”"),
}


def lessons(variants: Iterable[str] = VARIANTS) -> tuple[LessonPage, ...]:
    """The rules, and then a page for each of these variants, whose name is its topic."""
    pages = [LessonPage(topic, say("How to play"), sentence) for topic, sentence in _RULES.items()]
    pages += [LessonPage(name, VARIANTS[name], ABOUT_VARIANTS[name]) for name in variants]
    return tuple(pages)

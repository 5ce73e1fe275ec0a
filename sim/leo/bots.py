"""The bots. Each is given a seed of its own and its seat's views, and never the game."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from statistics import fmean
from typing import ClassVar

from tada.models.base.text import Text, say
from tada.sim.leo.memory import FadingMemory, Memory, Recollection
from tada.sim.leo.parts import ANIMAL_HOURS, COLOURS, DAY_HOURS, SHOP, TILES, Card, destination
from tada.sim.leo.planner import card_worths
from tada.sim.leo.view import View
from tada.sim.turns.chance import roll


class LeoBot(ABC):
    """A choice follows from the seed and the views so far, so a bot goes on the same after a game is resumed."""

    title: ClassVar[Text]
    about: ClassVar[Text]
    memory_kind: ClassVar[type[Memory] | None] = None

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self.memory = self.memory_kind(seed) if self.memory_kind else None

    def recall(self, view: View) -> dict[int, Recollection]:
        return self.memory.recall(view) if self.memory else {}

    @abstractmethod
    def rate(self, view: View, cards: Sequence[Card]) -> list[float]:
        """How good each card would be for the next move; more is better."""

    def choose(self, view: View) -> Card:
        hand = view.hand
        ratings = self.rate(view, hand)
        return hand[ratings.index(max(ratings))]


class RandomBot(LeoBot):
    title = say("Random bot")
    about = say("Plays any card at all.")

    def rate(self, view: View, cards: Sequence[Card]) -> list[float]:
        chosen = int(roll(self._seed, f"card/{view.moves}") * len(cards))
        ratings = [0.0] * len(cards)
        ratings[chosen] = 1.0
        return ratings


class BiggestBot(LeoBot):
    title = say("Biggest-card bot")
    about = say("Always plays its highest number.")

    def rate(self, view: View, cards: Sequence[Card]) -> list[float]:
        return [card.steps for card in cards]


class ForgetfulBot(LeoBot):
    """Explores on day one. After that it weighs the steps that a move gains against the hours that it may lose."""

    title = say("Forgetful bot")
    about = say("Remembers tiles for a while, as people do.")
    memory_kind = FadingMemory

    _HOURS_A_STEP = 2 * DAY_HOURS / SHOP  # twice the pace that the day allows, since short steps mean more tiles
    _UNKNOWN_HOURS = fmean(tile.cost(COLOURS[0]) for tile in TILES)

    def rate(self, view: View, cards: Sequence[Card]) -> list[float]:
        known = self.recall(view)
        ratings = []
        for card in cards:
            place = destination(view.place, card.steps, view.setup.last_tile)
            gain = (place - view.place) * self._HOURS_A_STEP
            if view.day == 1:  # the shorter its steps, the fewer tiles it passes unseen
                gain = -gain
            ratings.append(math.inf if place == SHOP else gain - self._hours(known.get(place), card, view))
        return ratings

    def _hours(self, tile: Recollection | None, card: Card, view: View) -> float:
        if tile is None:
            return self._UNKNOWN_HOURS
        hours = 0 if tile.colour == card.colour else ANIMAL_HOURS.get(tile.kind, 0)
        if hours >= view.hours_left:  # nightfall loses all of today's walk
            hours += DAY_HOURS
        return hours if tile.colour else hours * (1 - 1 / len(COLOURS))  # a forgotten colour may be the card's


class ExpertBot(LeoBot):
    title = say("Expert bot")
    about = say("Forgets nothing, and plans the whole day.")
    memory_kind = Memory

    def rate(self, view: View, cards: Sequence[Card]) -> list[float]:
        known = self.recall(view)
        worths = card_worths(view, known, cards)
        # Among equal chances, and so when the day is lost anyway, it takes the shop, or else a look at a new tile.
        places = [destination(view.place, card.steps, view.setup.last_tile) for card in cards]
        tie_breaks = [2 if place == SHOP else place not in known for place in places]
        return [worth + tie_break * 1e-9 for worth, tie_break in zip(worths, tie_breaks, strict=True)]


BOTS: dict[str, type[LeoBot]] = {
    "random": RandomBot,
    "biggest": BiggestBot,
    "forgetful": ForgetfulBot,
    "expert": ExpertBot,
}

"""What a bot tells the player whose turn it is."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from tada.sim.leo.bots import LeoBot
from tada.sim.leo.memory import Recollection
from tada.sim.leo.parts import Card
from tada.sim.leo.view import CardPreview, View


@dataclass(frozen=True)
class Suggestion:
    card: Card
    landing: CardPreview
    remembered: Recollection | None  # what the bot believes lies there


@dataclass(frozen=True)
class Advice:
    """The bot cannot see a secret hand, so it ranks every card that the player might hold, best first."""

    to: int
    ranking: tuple[Suggestion, ...]

    def best_in(self, hand: Collection[Card]) -> Suggestion:
        """The best that the player does hold. With secret hands, show this only while that hand is uncovered."""
        return next(suggestion for suggestion in self.ranking if suggestion.card in hand)


def advise(bot: LeoBot, view: View) -> Advice | None:
    """None when no card is to be played, or the bot may not tell."""
    if not view.may_tell(view.seat) or view.phase != "day" or view.turn is None:
        return None
    cards = view.possible_cards(view.turn)
    known = bot.recall(view)
    ratings = dict(zip(cards, bot.rate(view, cards), strict=True))
    landings = {card: view.preview(card) for card in sorted(cards, key=lambda card: -ratings[card])}
    return Advice(view.turn, tuple(Suggestion(card, to, known.get(to.place)) for card, to in landings.items()))

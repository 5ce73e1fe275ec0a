"""How a game is set up, and what a seat sees of it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from tada.models.base.documents import Count, Flag, Schema
from tada.models.base.json_objects import json_object
from tada.models.base.text import Text, say
from tada.sim.leo.parts import CARDS, DAY_HOURS, OPENING_HOUR, SHOP, Card, Tile, destination
from tada.sim.leo.trail import CLASSIC, Trail

Phase = Literal["day", "night", "won", "lost"]
VARIANTS = {"open_hands": say("Open hands"), "silent_morning": say("Silent morning"), "last_tile": say("Last tile")}
Advising = Literal["free", "three", "one", "none"]


class AdviceLimit(NamedTuple):
    questions: int | None  # that the team may put to its bots each day
    title: Text
    about: Text


ADVICE: dict[Advising, AdviceLimit] = {
    "free": AdviceLimit(None, say("Free"), say("Ask as often as you like. A bot shows every tile that it remembers.")),
    "three": AdviceLimit(
        3, say("3 a day"), say("Three questions a day for the team. A bot shows only the next four tiles.")
    ),
    "one": AdviceLimit(
        1, say("1 a day"), say("One question a day for the team. A bot shows only the next four tiles.")
    ),
    "none": AdviceLimit(0, say("None"), say("Bots keep what they know to themselves. It is all up to your memory!")),
}


class Setup(Schema):
    """The seat that starts day one, the variants, how much the bots may tell, and where the path lies."""

    starter: Count = 0
    open_hands: Flag = False
    silent_morning: Flag = False
    last_tile: Flag = False
    advice: Advising = "free"
    trail: Trail = CLASSIC

    @property
    def variants(self) -> list[str]:
        return [name for name in VARIANTS if getattr(self, name)]


FAMILY = Setup(open_hands=True)


class CardPreview(NamedTuple):
    """Where a card would take Leo. The tile there is always face down."""

    place: int
    hops: tuple[int, ...]  # each place on the way, the last included
    wins: bool
    held_back: bool  # the last-tile variant stops him short of the shop


@json_object
class View(NamedTuple):
    """All that one seat may know. Places run from the bed, 0, over the tiles, 1 to 30, to the shop, 31."""

    seat: int | None  # None for an onlooker, who sees only what lies face up
    setup: Setup
    phase: Phase
    day: int  # at night, the day that has just ended
    hours: int  # lost today, at most 12; at night the clock is back at 0
    place: int
    turn: int | None  # who plays the next card; at night, who will start the new day
    path: tuple[Tile | None, ...]  # by place, 0 to 31: the tiles that are face up
    hands: tuple[tuple[Card, ...] | None, ...]  # by seat, in the order dealt; None where secret
    hand_sizes: tuple[int, ...]
    played: tuple[Card, ...]  # since the latest deal
    moves: int  # cards played in the whole game
    silent: bool  # nobody may talk just now
    questions: int | None = None  # left for today; None where advice is free
    asked: tuple[int, ...] = ()  # the bots on which a question has been spent in this turn

    @property
    def hand(self) -> tuple[Card, ...]:
        return () if self.seat is None else self.hands[self.seat] or ()

    @property
    def clock(self) -> int:
        """The hour, from 8 to 20."""
        return OPENING_HOUR + self.hours

    @property
    def hours_left(self) -> int:
        return DAY_HOURS - self.hours

    @property
    def mane(self) -> int:
        """How many of the four mane pieces have grown."""
        return self.day if self.phase == "night" else self.day - 1

    def may_tell(self, bot: int | None) -> bool:
        """Whether a bot would answer just now, without another question being spent."""
        return not self.silent and (self.questions is None or bot in self.asked)

    def may_ask(self, bot: int, *, may_spend: bool) -> bool:
        """Whether a bot would answer just now, if need be for one of the day's questions."""
        has_a_question = self.phase == "day" and not self.silent and bool(self.questions)
        return self.may_tell(bot) or (may_spend and has_a_question)

    def possible_cards(self, seat: int) -> tuple[Card, ...]:
        """The hand of `seat` if it can be seen; otherwise every card that it might hold."""
        if (hand := self.hands[seat]) is not None:
            return hand
        elsewhere = {*self.played, *self.hand}
        return tuple(card for card in CARDS if card not in elsewhere)

    def preview(self, card: Card) -> CardPreview:
        place = destination(self.place, card.steps, self.setup.last_tile)
        hops = tuple(range(self.place + 1, place + 1))
        return CardPreview(place, hops, place == SHOP, place < SHOP <= self.place + card.steps)

"""The bots at one table."""

from __future__ import annotations

from collections.abc import Sequence

from tada.models.base.text import say
from tada.sim.leo.advice import Advice, advise
from tada.sim.leo.bots import BOTS, LeoBot
from tada.sim.leo.events import Event
from tada.sim.leo.game import WAKE, LeoMatch, play
from tada.sim.leo.memory import Recollection
from tada.sim.leo.parts import SHOP, STEPS
from tada.sim.turns import Action, IllegalAction


class Crew:
    """Seats the bots of a new or resumed match, and shows each its own seat's views, from the first one on."""

    def __init__(self, match: LeoMatch, stand_in: str | None = None) -> None:
        """The `stand_in` is the kind of bot that plays for a person, if it is asked to."""
        self._match = match
        self._stand_in = stand_in
        self._bots: dict[int, LeoBot] = {}
        for number, seat in enumerate(match.seats):
            if seat.bot:
                self._bot(number)
        match.listen(self._observe)

    def _observe(self, events: Sequence[Event]) -> None:
        for seat, bot in self._bots.items():
            if bot.memory:
                bot.memory.observe(self._match.view(seat))

    @property
    def due(self) -> bool:
        """Whether the game is waiting for a bot."""
        acting = self._match.acting
        return bool(acting) and self._match.seats[acting[0]].bot is not None

    def choice(self, seat: int) -> Action:
        bot = self._bot(seat)
        view = self._match.view(seat)
        return WAKE if view.phase == "night" else play(bot.choose(view))

    def act(self) -> Sequence[Event]:
        """Let the bot whose turn it is take it."""
        if self._match.over:
            raise IllegalAction(say("the game is over"))
        seat = self._match.acting[0]
        return self._match.act(seat, self.choice(seat))

    def remembered(self, seat: int) -> tuple[Recollection, ...] | None:
        """The face-down tiles that the bot at `seat` remembers, in path order. None while it may not tell.

        Where questions are counted, it tells only of the tiles that a card could reach.
        """
        view = self._match.view(seat)
        known = self._bot(seat).recall(view)
        told = range(SHOP) if view.questions is None else range(view.place + 1, view.place + max(STEPS) + 1)
        hidden = tuple(tile for tile in known.values() if view.path[tile.place] is None and tile.place in told)
        return hidden if view.may_tell(seat) else None

    def advice(self, seat: int) -> Advice | None:
        """What the bot at `seat` suggests for the next card. None at night, at the end, and while it may not tell."""
        view = self._match.view(seat)
        return advise(self._bot(seat), view)

    def _bot(self, seat: int) -> LeoBot:
        if seat not in self._bots:
            if (kind := self._match.seats[seat].bot or self._stand_in) is None:
                raise IllegalAction(say("{name} is not a bot", name=self._match.seats[seat].name))
            bot = self._bots[seat] = BOTS[kind](self._match.seed_for(f"bot/{seat}"))
            if bot.memory:
                for view in self._match.past_views(seat):
                    bot.memory.observe(view)
        return self._bots[seat]

"""Leo in a room."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from tada.models.base.documents import Document
from tada.models.base.text import say
from tada.sim.leo import Card, Crew, LeoMatch, Recollection, Setup, View, ask, events
from tada.sim.leo.beats import MoveBeat, move_beats
from tada.sim.leo.laying import any_path, numbered
from tada.sim.leo.levels import USUAL_LEVEL
from tada.sim.leo.memory import Memory
from tada.sim.leo.notes import leo_notes
from tada.sim.room.driver import GameDriver
from tada.sim.room.entry import GameOptions
from tada.sim.room.reports import GameReport, Refusal
from tada.sim.room.requests import GameRequest
from tada.sim.room.seating import Seating
from tada.sim.room.session import Session
from tada.sim.state.codec import to_json
from tada.sim.turns import Action, Json, Move

STAND_IN = "forgetful"
THINKS_S = 1.2
STUDIES_S = 4.0
REPLAY_THINKS_S = 0.7
REPLAY_STUDIES_S = 3.0


@dataclass(frozen=True)
class Ask(GameRequest):
    """Ask a bot what it remembers."""

    bot: int


@dataclass(frozen=True)
class BotAdvice(GameReport):
    """What a bot remembers, and the card that it would play from the hand of the seat `to`."""

    tag = "advice"
    bot: int
    tiles: tuple[Recollection, ...]
    to: int | None
    card: Card | None

    def visible_to(self, seats: tuple[int, ...]) -> Self:
        return self if self.to in seats else replace(self, card=None)


class LeoOptions(GameOptions):
    first_key = "starter"

    def usual(self) -> Json:
        return to_json(Setup(**USUAL_LEVEL.options, trail=numbered(any_path())))

    def completed(self, setup: Json) -> Json:
        return to_json(Document(setup).parse(Setup))

    def expanded(self, key: str, value: Json) -> Json:
        """A path may be given by its number."""
        return to_json(numbered(value)) if key == "trail" and type(value) is int else value


class LeoDriver(GameDriver[View, events.Event]):
    def __init__(
        self, match: LeoMatch, seating: Seating, save: Callable[[], object], script: Sequence[Move] | None
    ) -> None:
        super().__init__(match, seating, save, script)
        self._beats: tuple[MoveBeat, ...] = ()  # of the latest action
        self._look_id = secrets.token_hex(4) if self.n else ""
        self._seen_before = Memory(0)  # all that had been face up when the game was resumed, until a person plays on
        for view in match.past_views(None) if self.n else ():
            self._seen_before.observe(view)

    def happened(self, shown: Sequence[events.Event], /) -> None:
        super().happened(shown)
        self._beats = self._beats_of(shown)
        first = shown[0]
        if isinstance(first, events.DayBroke) or (
            isinstance(first, events.Played) and not self.is_automatic(first.seat)
        ):
            self._seen_before = Memory(0)

    @cached_property
    def _crew(self) -> Crew:
        return Crew(self.match, stand_in=STAND_IN)

    def is_formality(self) -> bool:
        return self.match.view().phase == "night"

    def decide(self, seat: int) -> Action:
        return self._crew.choice(seat)

    def thinking_s(self) -> tuple[float, float]:
        day, night = (THINKS_S, STUDIES_S) if self.script is None else (REPLAY_THINKS_S, REPLAY_STUDIES_S)
        return night if self.match.view().phase == "night" else day, 0.0

    def showing_s(self, happened: Sequence[events.Event]) -> float:
        return sum(beat.seconds for beat in self._beats_of(happened))

    def _beats_of(self, happened: Sequence[events.Event]) -> tuple[MoveBeat, ...]:
        by_a_bot = any(isinstance(event, events.Played) and self.is_automatic(event.seat) for event in happened)
        return move_beats(happened, by_a_bot=by_a_bot)

    def notes(self, view: View) -> Json:
        seen = () if self.match.over else self._seen_before.recall(view).values()
        bots = [number for number, seat in enumerate(self.match.seats) if seat.bot]
        return to_json(leo_notes(view, bots, self._beats, seen, self._look_id))

    def request(self, session: Session, request: GameRequest) -> None:
        if not isinstance(request, Ask) or not self.seating.seat(request.bot).seat.bot or self.script is not None:
            super().request(session, request)
            return
        view = self.match.view()
        if view.questions is not None and not view.may_tell(request.bot):
            seat = next((seat for seat in self.match.acting if seat in session.seats), None)
            if seat is None or self.is_automatic(seat):
                raise Refusal("not_now", say("only the player whose turn it is can spend a question"))
            self.match.act(seat, ask(request.bot))
        advice = self._crew.advice(request.bot)
        card = advice.best_in(self.match.view(advice.to).hand).card if advice else None
        tiles = self._crew.remembered(request.bot) or ()
        session.post(BotAdvice(request.bot, tiles, advice.to if advice else None, card))

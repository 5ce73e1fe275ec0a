"""Leo in a room."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from tada.sim.leo import Crew, View, events
from tada.sim.room.guest import Guest
from tada.sim.room.master import Master
from tada.sim.room.reports import Advice
from tada.sim.room.requests import Ask, Begin, Encore, Hand
from tada.sim.state.wire import to_json
from tada.sim.turns import Action, Json

STAND_IN = "forgetful"
THINKS_S, STUDIES_S = 1.2, 4.0
REPLAY_THINKS_S, REPLAY_STUDIES_S = 0.7, 3.0


class LeoMaster(Master[View, events.Event]):
    first_key = "starter"

    @cached_property
    def _crew(self) -> Crew:
        return Crew(self.match, stand_in=STAND_IN)

    def decide(self, seat: int) -> Action:
        return self._crew.choice(seat)

    def thinking_s(self) -> tuple[float, float]:
        day, night = (THINKS_S, STUDIES_S) if self.script is None else (REPLAY_THINKS_S, REPLAY_STUDIES_S)
        return night if self.match.view().phase == "night" else day, 0.0

    def showing_s(self, happened: Sequence[events.Event]) -> float:
        seconds = 0.0
        for event in happened:
            match event:
                case events.Played(seat, _, start, end):
                    seconds += 0.9 * self.is_automatic(seat) + 0.38 * (end - start)
                case events.Flipped():
                    seconds += 1.45 + max(0.45, 0.38 * (event.clock_to - event.clock_from))
                case events.NightFell():
                    seconds += 6.5
                case events.DayBroke():
                    seconds += 3.0
        return seconds

    def notes(self, view: View) -> Json:
        hand = view.hands[view.turn] if view.turn is not None and view.phase == "day" else None
        landings = [to_json(card) | to_json(view.preview(card)) for card in hand or ()]
        return {"clock": view.clock, "hours_left": view.hours_left, "mane": view.mane, "landings": landings}

    def request(self, guest: Guest, request: Begin | Hand | Ask | Encore) -> None:
        if not isinstance(request, Ask) or not self.seating.chair(request.bot).seat.bot or self.script is not None:
            super().request(guest, request)
            return
        advice = self._crew.advice(request.bot)
        card = advice.best_in(self.match.view(advice.to).hand).card if advice else None
        tiles = self._crew.remembered(request.bot) or ()
        guest.post(Advice(request.bot, to_json(tiles), advice.to if advice else None, to_json(card)))

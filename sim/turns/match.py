"""The controller: one game in play."""

from __future__ import annotations

import math
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Generic

from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import say
from tada.sim.turns.chance import SEED_BITS, Chance, Shuffle, check_seed, derive_seed
from tada.sim.turns.data import Action, Deferred, Json, plain_copy, ready
from tada.sim.turns.game import AnyGame, Event, Game, IllegalAction, Seat, Standing, View
from tada.sim.turns.record import Move, Record, Unfinished

CLOCK_SLACK_S = 1e-6  # a sum of many small steps that comes this near the limit has reached it


class Match(Generic[View, Event]):
    """Runs a game: it alone applies actions, runs the clocks and keeps the log. There is no undo.

    `game` holds the secrets. Bots and screens go by `view`, `legal_actions` and the events that `act` returns.
    """

    def __init__(
        self,
        rules: type[Game[View, Any, Event]],
        seats: Iterable[Seat],
        setup: Json = None,
        seed: int | None = None,
        shuffles: Iterable[Shuffle] = (),
    ) -> None:
        """Start a game. With no `seed` it draws one; `shuffles` are used first, before the seed's."""
        self.seats = tuple(seats)
        check_seats(rules, self.seats)
        self.seed = secrets.randbits(SEED_BITS) if seed is None else check_seed(seed)
        self._chance = Chance(self.seed, shuffles)
        try:
            self._setup = plain_copy({} if setup is None else setup)
            self.game = rules(self.seats, plain_copy(self._setup), self._chance)
        except BadInput as error:
            raise error.within(place="setup") from None
        self._moves: list[Move] = []
        self._shuffles = len(self._chance.shuffles)  # as of the last complete action
        self._kept: dict[int, Json] = {}
        self._listeners: list[Callable[[Sequence[Event]], object]] = []

    @property
    def acting(self) -> tuple[int, ...]:
        """The seats that may act now."""
        return self.game.round.acting

    @property
    def over(self) -> bool:
        return not self.game.round.acting

    @property
    def standing(self) -> Standing:
        return self.game.standing()

    def view(self, seat: int | None = None) -> View:
        """What `seat` may know; with no seat, what everyone may."""
        if seat is not None and not 0 <= seat < len(self.seats):
            raise IllegalAction(say("there is no seat {seat}", seat=quoted(seat)))
        return self.game.view(seat)

    def legal_actions(self, seat: int) -> Sequence[Action]:
        """What `seat` can choose from now. A game may also accept actions that cannot be listed."""
        return self.game.legal_actions(seat) if seat in self.acting else ()

    def change_seats(self, seats: Iterable[Seat]) -> None:
        """Take the names, faces and hands of these. Who is a bot cannot change."""
        self.seats = tuple(replace(new, bot=old.bot) for old, new in zip(self.seats, seats, strict=True))
        self.game.rename(self.seats)

    def seed_for(self, purpose: str) -> int:
        """A seed for a bot or for scenery, which is the same after resuming and gives away no shuffle."""
        return derive_seed(self.seed, f"for/{purpose}")

    def listen(self, listener: Callable[[Sequence[Event]], object]) -> None:
        """Call `listener` with the events after every action from now on."""
        self._listeners.append(listener)

    def act(self, seat: int, action: Action, at_s: float | None = None) -> Sequence[Event]:
        """Apply an action and return its events, or raise `IllegalAction` and change nothing.

        It happens at the time on the seat's clock, or at the later `at_s`, for a turn that was played elsewhere.
        """
        game = self.game
        playing = game.round
        self._check_acting(seat)
        before_s = playing.used_s[seat]
        turns = playing.turns
        time_s = before_s if at_s is None else self._checked_time(seat, at_s)
        playing.used_s[seat] = time_s
        try:
            logged = plain_copy(action)
            if type(logged) is not dict:
                raise BadInput(say("{value} is not an action", value=quoted(logged)))
            checked = game.check(seat, plain_copy(logged))
        except BadInput as error:
            playing.used_s[seat] = before_s
            raise IllegalAction(error.cause, place=error.place) from None
        events = game.apply(seat, checked)
        self._moves.append(Move(seat, logged, time_s))
        self._shuffles = len(self._chance.shuffles)
        if game.round is not playing:
            self._kept.clear()
        elif playing.turns != turns:
            self._kept.pop(seat, None)
        for listener in self._listeners:
            listener(events)
        return events

    def tick(self, seconds: float, seat: int | None = None) -> tuple[int, ...]:
        """Let game time pass for one acting seat, or for all of them. Returns the seats whose time has just run out."""
        if not 0 <= seconds < math.inf:
            raise IllegalAction(say("a clock cannot move by {value} seconds", value=quoted(seconds)))
        if seat is not None:
            self._check_acting(seat)
        playing = self.game.round
        running = [each for each in (playing.acting if seat is None else (seat,)) if not playing.out_of_time(each)]
        for each in running:
            playing.used_s[each] = self._capped(playing.used_s[each] + float(seconds))
        return tuple(each for each in running if playing.out_of_time(each))

    def set_clock(self, seat: int, time_s: float) -> None:
        """Put an acting seat's clock to the time of a turn that is played elsewhere, which may give seconds back."""
        self._check_acting(seat)
        self.game.round.used_s[seat] = self._capped(max(0.0, float(time_s)))

    def used_s(self, seat: int) -> float:
        """The time on a seat's clock in this round."""
        return self.game.round.used_s.get(seat, 0.0)

    def left_s(self, seat: int) -> float | None:
        """The time that a seat has left in this round; None in untimed play."""
        return self.game.round.left_s(seat)

    def keep(self, seat: int, data: Json | Deferred) -> None:
        """Hold an acting seat's work in progress, outside the log. It is saved with its clock until the turn ends."""
        self._check_acting(seat)
        self._kept[seat] = data if isinstance(data, Deferred) else plain_copy(data)

    def kept(self, seat: int) -> Json:
        """What `keep` was last given in this turn, or None."""
        return plain_copy(ready(self._kept.get(seat)))

    @property
    def record(self) -> Record:
        clocks = self.game.round.used_s
        unfinished = {
            seat: Unfinished(time_s, self._kept.get(seat))
            for seat, time_s in clocks.items()
            if seat in self.acting and (time_s or self._kept.get(seat) is not None)
        }
        shuffles = tuple(self._chance.shuffles[: self._shuffles])
        return Record(
            self.game.name, self.seed, self.seats, self._setup, shuffles, tuple(self._moves), self.over, unfinished
        )

    def restarted(self) -> Match[View, Event]:
        """A separate match with the same shuffles, before its first action. Give it `record.moves` to watch again."""
        return Match(type(self.game), self.seats, self._setup, self.seed, self._chance.shuffles)

    def past_views(self, seat: int | None) -> Iterator[View]:
        """Every view that `seat` has had: the first, and one after each action."""
        again = self.restarted()
        yield again.view(seat)
        for move in tuple(self._moves):
            again.act(*move)
            yield again.view(seat)

    @staticmethod
    def restore(rules: type[Game[View, Any, Event]], record: Record) -> Match[View, Event]:
        """Play a record through the rules again. One that does not fit them raises `BadInput`, with the place."""
        match = Match(rules, record.seats, record.setup, record.seed, record.shuffles)
        for number, move in enumerate(record.moves, 1):
            try:
                match.act(*move)
            except IllegalAction as error:
                raise _damaged(error, f"moves[{number}]") from None
        if match._shuffles != len(record.shuffles):
            raise BadInput(say("the save is damaged: its shuffles do not go with its moves"), place="shuffles")
        if match.over != record.over:
            raise BadInput(say("the save is damaged: its moves do not lead to where it says it is"), place="over")
        for seat, (time_s, data) in record.unfinished.items():
            try:
                match.keep(seat, data)
                match.game.round.used_s[seat] = match._checked_time(seat, time_s)
            except BadInput as error:
                raise _damaged(error, "unfinished") from None
        return match

    def _check_acting(self, seat: int) -> None:
        if type(seat) is int and seat in self.game.round.acting:
            return
        if self.over:
            raise IllegalAction(say("the game is over"))
        if type(seat) is not int or not 0 <= seat < len(self.seats):
            raise IllegalAction(say("there is no seat {seat}", seat=quoted(seat)))
        raise IllegalAction(say("it is not {name}'s turn", name=self.seats[seat].name))

    def _capped(self, time_s: float) -> float:
        limit_s = self.game.round.limit_s
        return float(limit_s) if limit_s is not None and time_s >= limit_s - CLOCK_SLACK_S else time_s

    def _checked_time(self, seat: int, time_s: float) -> float:
        now_s = self.used_s(seat)
        limit_s = self.game.round.limit_s
        if not now_s - CLOCK_SLACK_S <= time_s < math.inf:
            raise IllegalAction(say("a clock cannot go from {now:g} s to {time:g} s", now=now_s, time=time_s))
        if limit_s is not None and time_s > limit_s + CLOCK_SLACK_S:
            raise IllegalAction(say("{time:g} s is past the time limit of {limit:g} s", time=time_s, limit=limit_s))
        return self._capped(max(now_s, float(time_s)))


def _damaged(error: BadInput, place: str) -> BadInput:
    place = f"{place}.action.{error.place}" if error.place else place
    return BadInput(say("the save is damaged: {reason}", reason=error.cause), place=place)


def check_seats(rules: type[AnyGame], seats: Sequence[Seat]) -> None:
    """Raise `BadInput` unless the game can be played by these."""
    counts = rules.seat_counts
    if len(seats) not in counts:
        cause = say(
            "{game} takes {least} to {most} players, not {count}",
            game=rules.title,
            least=counts[0],
            most=counts[-1],
            count=len(seats),
        )
        raise BadInput(cause, place="seats")
    for number, seat in enumerate(seats, 1):
        if seat.bot is not None and seat.bot not in rules.bots:
            raise BadInput(unknown(say("bot"), seat.bot, rules.bots), place=f"seats[{number}].bot")

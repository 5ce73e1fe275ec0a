"""Who may ask a room for what, and which part of it does each thing."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never, get_args

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.sim.room import requests as r
from tada.sim.room.admission import Admission
from tada.sim.room.lobby import Lobby
from tada.sim.room.people import Person
from tada.sim.room.play import Play
from tada.sim.room.reports import Pong, Refusal
from tada.sim.room.seating import Seating
from tada.sim.room.session import Session
from tada.sim.room.states import RoomEvent, RoomState, SeatState
from tada.sim.room.waiting import Waiting
from tada.sim.state.codec import from_tagged
from tada.sim.turns import Json

FASTEST = 1e4
_LARGEST = 2**63 - 1  # of any number in a message
_DEEPEST = 32


class Dispatcher:
    def __init__(self, lobby: Lobby, seating: Seating, admission: Admission, play: Play, waiting: Waiting) -> None:
        self._lobby = lobby
        self._seating = seating
        self._admission = admission
        self._play = play
        self._waiting = waiting

    @property
    def _in_lobby(self) -> bool:
        return self._play.state is RoomState.LOBBY

    def read(self, message: Json) -> r.Request | r.GameRequest:
        own = [kind for game in self._lobby.setups for kind in self._lobby.entries[game].requests]
        _check_limits(message)
        request: r.Request | r.GameRequest = from_tagged((*get_args(r.Request), *own), message)
        return request

    def obey(self, session: Session, request: r.Request | r.GameRequest) -> None:
        person = self._seating.people.of(session)
        if isinstance(request, r.Ping):
            session.post(Pong())
        elif isinstance(request, r.Join):
            self._admission.admit(session, request, in_lobby=self._in_lobby)
        elif person is None:
            raise Refusal("not_joined", say("join first"))
        elif isinstance(request, r.PersonRequest):
            self._obey_person(person, request)
        elif isinstance(request, r.PlayerRequest | r.GameRequest):
            if not (self._seating.numbers_of(person) or person is self._seating.host):
                raise Refusal("no_seat", say("an onlooker can only watch"))
            self._obey_player(person, session, request)
        else:
            self._check_host(person)
            self._obey_host(person, request)

    def _check_host(self, person: Person) -> None:
        if person is not self._seating.host:
            raise Refusal("not_host", say("only the host can do that"))

    # Anyone who has joined.

    def _obey_person(self, person: Person, request: r.PersonRequest) -> None:
        match request:
            case r.Presence(hidden):
                person.hidden = hidden
            case r.SetProfile(name, face):
                self._admission.change_profile(person, name, face)
                self._play.store_seats()
            case r.Sit(number):
                if self._play.state is RoomState.REPLAYING:
                    raise Refusal("taken", say("that seat is not free"))
                seat = None if number is None else self._seating.seat(number)
                self._admission.sit(person, seat, in_lobby=self._in_lobby)
            case r.Leave():
                self._leave(person)
            case r.ChooseHand():
                self._choose_hand(person, request)
            case _:
                assert_never(request)

    def _leave(self, person: Person) -> None:
        """A lobby that starts by itself keeps the seat for someone else. In a game, a bot plays it for the others."""
        seat = self._admission.let_go(person)
        if seat and self._in_lobby and not self._play.starts_itself:
            self._seating.seats.remove(seat)
        elif seat and self._play.state is RoomState.PLAYING and any(s.is_person_here for s in self._seating.seats):
            self._seating.cover(seat)

    def _choose_hand(self, person: Person, request: r.ChooseHand) -> None:
        own = self._seating.numbers_of(person)
        number = next(iter(own), None) if request.seat is None else request.seat
        is_allowed = number in own or person is self._seating.host
        if number is None or not is_allowed or self._play.state is RoomState.REPLAYING:
            raise Refusal("no_seat", say("that seat is not yours"))
        seat = self._seating.seat(number)
        driver = self._play.driver
        if seat.state is SeatState.BOT or (driver and driver.is_performing(number)):
            raise Refusal("not_now", say("only a person can choose a hand, and not in the middle of an act"))
        seat.seat = replace(seat.seat, hand=request.hand)
        self._play.store_seats()

    # Players, and the host.

    def _obey_player(self, person: Person, session: Session, request: r.PlayerRequest | r.GameRequest) -> None:
        driver = self._play.current
        match request:
            case r.Act():
                self._act(person, request)
            case r.SetPause(on):
                person.pausing = on
                self._play.step_to = -1
            case r.GoOn():
                if not self._waiting.may_end_pauses(person):
                    self._check_host(person)
                self._waiting.end_pauses()
            case r.Hurry(speed):
                driver.speed = _within_speeds(speed)
            case r.StandIn():
                self._stand_in(person, request)
            case r.GameRequest():
                if not self._is_paused or request.passes_in_a_pause:
                    driver.request(session, request)
                    self._waiting.moved(person)
                elif not request.is_frequent:
                    raise Refusal("paused", say("The game is paused."))
            case _:
                assert_never(request)

    @property
    def _is_paused(self) -> bool:
        """At one screen any dialog is a pause, and may itself make a move as it closes."""
        return self._waiting.is_paused and self._play.state is RoomState.PLAYING and not self._play.is_local

    def _act(self, person: Person, request: r.Act) -> None:
        driver = self._play.current
        if request.n != driver.n:
            raise Refusal("stale", say("the game has moved on since that was chosen"))
        own = [number for number in self._seating.numbers_of(person) if not driver.is_automatic(number)]
        if not own:
            raise Refusal("no_seat", say("an onlooker can only watch"))
        if self._is_paused:
            raise Refusal("paused", say("The game is paused."))
        driver.act(next((number for number in own if number in driver.acting), own[0]), request.action)
        self._waiting.moved(person)

    def _stand_in(self, person: Person, request: r.StandIn) -> None:
        """A player may lend their own seat and take it back, and hand to a bot one that keeps the table waiting."""
        seat = self._seating.seat(request.seat)
        if seat.person is not person and not (request.on and seat.is_overdue):
            self._check_host(person)
        if request.on:
            self._seating.cover(seat)
        else:
            self._seating.hand_back(seat)

    # The host.

    def _obey_host(self, person: Person, request: r.HostRequest) -> None:
        play = self._play
        match request:
            case r.Configure() | r.AddSeat() | r.ChangeBot():
                self._change_the_lobby(person, request)
            case r.Start():
                self._start()
            case r.Unseat(number):
                self._unseat(number)
            case r.Allow(number, on):
                self._admission.answer(self._seating.seat(number), allowed=on)
            case r.Again():
                self._again(request)
            case r.SetPlayback(speed, step):
                if play.state is RoomState.REPLAYING:
                    play.replay_speed = _within_speeds(speed)
                    person.pausing |= step
                    play.step_to = play.current.n + 1 if step else play.step_to
            case r.Save():
                play.save()
            case r.Retry():
                play.current.retry()
                play.trouble = None
            case _:
                assert_never(request)

    def _change_the_lobby(self, person: Person, request: r.Configure | r.AddSeat | r.ChangeBot) -> None:
        is_for_a_person = isinstance(request, r.AddSeat) and not request.bot
        if not self._in_lobby or (is_for_a_person and not person.is_stage):
            raise Refusal("not_now", say("the seats and the options cannot be changed now"))
        self._lobby.change(request, self._seating)
        self._play.trouble = None
        if is_for_a_person:
            self._seating.give(self._seating.seats[-1], person)

    def _start(self) -> None:
        try:
            self._play.start()
        except Refusal:
            raise
        except BadInput as error:
            raise Refusal("not_now", say("The game cannot start: {reason}", reason=error.cause)) from None

    def _unseat(self, number: int) -> None:
        seat = self._seating.seat(number)
        if seat.state is not SeatState.BOT or not self._in_lobby:
            self._seating.free(seat, Refusal("unseated", say("The host has taken this seat back.")))
        if self._in_lobby:
            self._seating.seats.remove(seat)

    def _again(self, request: r.Again) -> None:
        play = self._play
        if request.watch and play.is_local:
            play.watch()
        elif request.watch or not play.allows(RoomEvent.PLAY_AGAIN):
            raise play.current.not_now()
        else:
            self._lobby.change(r.Configure(self._lobby.game, request.options), self._seating)
            play.back_to_the_lobby()
            if play.is_local:
                play.start()
        self._waiting.reset()


def _within_speeds(speed: float) -> float:
    return min(FASTEST, max(1.0, speed))


def _check_limits(value: Json, depth: int = 0) -> None:
    if depth > _DEEPEST:
        raise BadInput(say("the data is nested more than {limit} deep", limit=_DEEPEST))
    if isinstance(value, int | float) and not abs(value) <= _LARGEST:
        raise BadInput(say("a number here must be finite, and no larger than {limit}", limit=_LARGEST))
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _check_limits(part, depth + 1)

"""Meeple Circus in a room."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tada.models.base.text import say
from tada.sim.circus.bots import choose, seed_of
from tada.sim.circus.box.packing import pack
from tada.sim.circus.game.beats import scoring_beats
from tada.sim.circus.game.notes import circus_notes
from tada.sim.circus.game.rules import CircusMatch, box_of
from tada.sim.circus.game.setup import RING_COLOURS
from tada.sim.circus.game.tuning import TUNING
from tada.sim.circus.game.view import CircusView, Event
from tada.sim.circus.hosted.bot_acts import STAND_IN
from tada.sim.circus.hosted.encores import Encores
from tada.sim.circus.hosted.messages import Begin, BoxContents, Encore, EncoreStatus, HandInput
from tada.sim.circus.hosted.performances import Performances
from tada.sim.circus.hosted.stream import ActStream
from tada.sim.circus.live.commands import ActCommand
from tada.sim.room.driver import GameDriver
from tada.sim.room.reports import BaseReport, Refusal
from tada.sim.room.requests import GameRequest
from tada.sim.room.seating import Seating
from tada.sim.room.session import Session
from tada.sim.state.codec import from_tagged, to_json
from tada.sim.turns import Action, Json, Move

THINKS_S = 0.7
POINTS_S = 0.8
CATCHING_UP = 3.0  # the speed of the bots' rehearsals once every person has finished


def _stream_of(session: Session) -> ActStream:
    if not isinstance(session.stream, ActStream):
        session.stream = ActStream()
    return session.stream


class CircusDriver(GameDriver[CircusView, Event]):
    def __init__(
        self, match: CircusMatch, seating: Seating, save: Callable[[], object], script: Sequence[Move] | None
    ) -> None:
        super().__init__(match, seating, save, script)
        self._box = box_of(match)
        self.colours = [RING_COLOURS[player.ring].colour for player in match.view().players]
        self._notes: tuple[int, Json] | None = None  # the latest, and how many actions there had been
        self._round: object = None
        self.performances: Performances | None = None
        self._encores: Encores | None = None
        self.reseated()

    def reseated(self) -> None:
        super().reseated()
        if self.match.game.round is not self._round:
            self.close()
            self._round = self.match.game.round
            if self.match.view().phase == "perform":
                self.performances = Performances(self, self._save)
            elif self.match.over:
                self._encores = Encores(self.match, self.notify)
        if self.performances:
            self.performances.cast()
            people = [seat for seat in range(len(self.match.seats)) if not self.is_automatic(seat)]
            if people and not self.performances.live and self.match.view().act < 3:
                self.speed = max(self.speed, CATCHING_UP)

    def advance(self, seconds: float, *, watched: bool) -> None:
        if self.performances:
            self.performances.is_skipping = watched and self.speed >= TUNING.skip
            self.performances.advance(seconds, self.speed if watched else 1e4)
        elif self._encores:
            self._encores.advance(seconds)
        else:
            super().advance(seconds, watched=watched)

    def rest(self, seconds: float) -> None:
        if self.performances:
            self.performances.rest(seconds)

    def act(self, seat: int, action: Action) -> None:
        if self.performances:
            raise Refusal("illegal", say("an act is built with the hand, and read by the judge"))
        super().act(seat, action)

    def request(self, session: Session, request: GameRequest) -> None:
        if isinstance(request, HandInput):
            _stream_of(session).heard = request.seq
            command = from_tagged(ActCommand, request.command, "do")
            if self.performances:  # otherwise it was on its way as the act ended
                self.performances.send(session.seats, command)
        elif isinstance(request, Begin) and self.performances:
            self.performances.ready(session.seats)
        elif isinstance(request, Encore) and self._encores:
            self._encores.play(request.what)
        else:
            super().request(session, request)

    def decide(self, seat: int) -> Action:
        bot = self.match.seats[seat].bot or STAND_IN
        return choose(self._box, self.match.view(seat), bot, seed_of(self.match, seat))

    def thinking_s(self) -> tuple[float, float]:
        view = self.match.view()
        if view.phase != "score":
            return THINKS_S, POINTS_S
        return sum(beat.seconds for beat in scoring_beats(self._box, view)), 0.0

    def notes(self, view: CircusView) -> Json:
        """They hold no secret, and so are made once for all the seats."""
        if self._notes is None or self._notes[0] != self.n:
            self._notes = (self.n, to_json(circus_notes(self._box, self.match.view())))
        return self._notes[1]

    @property
    def awaited(self) -> tuple[int, ...]:
        acts = self.performances
        return tuple(seat for seat in super().awaited if acts is None or acts.needs_its_person(seat))

    def is_formality(self) -> bool:
        return self.match.view().phase == "score"

    def interrupt(self, seat: int, give_back_s: float) -> None:
        if self.performances:
            self.performances.interrupt(seat, give_back_s)

    def is_performing(self, seat: int) -> bool:
        return bool(self.performances and any(act.seat == seat for act in self.performances.under_way))

    def preface(self) -> dict[str, BaseReport]:
        return {"box": BoxContents(pack(self._box))}

    def publish(self, sessions: Sequence[Session]) -> None:
        watching = [session for session in sessions if "acts" in session.wants]
        showing = self.performances or self._encores
        acts = showing.acts() if showing and watching else []
        for session in watching:
            _stream_of(session).show(acts, session.seats)

    def status(self) -> EncoreStatus | None:
        return EncoreStatus(self._encores.highlights, self._encores.playing) if self._encores else None

    def keep(self) -> None:
        if self.performances:
            self.performances.keep()

    def retry(self) -> None:
        self.trouble = None
        if self.performances:
            self.performances.retry()

    def close(self) -> None:
        if self.performances:
            self.performances.close()
        self.performances = None

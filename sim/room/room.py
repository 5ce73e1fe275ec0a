"""The room. It is given messages and time, and each session's replies wait to be collected."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, get_args

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.sim.room import reports
from tada.sim.room import requests as r
from tada.sim.room.driver import GameDriver
from tada.sim.room.entry import Entries
from tada.sim.room.lobby import Lobby
from tada.sim.room.reports import Halt, Refusal
from tada.sim.room.seating import Seating
from tada.sim.room.session import Session
from tada.sim.state.codec import from_tagged, tagged, to_json
from tada.sim.turns import Autosaver, IllegalAction, Json, Match, Move, Seat

COUNT_S = 3.0  # before a timed act resumes, where there is more than one device
FASTEST = 1e4


class Room:
    def __init__(
        self, lobby: Lobby, seats: Iterable[Seat], folder: Path, *, staged: bool, growing: bool = False
    ) -> None:
        """A room before its game, which will be saved in `folder`.

        One that is not `staged` starts by itself once every person's seat is taken. In a `growing` one, whoever joins
        is given a new seat.
        """
        self.lobby = lobby
        self.seating = Seating(seats, staged=staged)
        self._folder = folder
        self.driver: GameDriver[Any, Any] | None = None
        self.saver: Autosaver | None = None
        self._growing = growing
        self._starts_itself = not staged
        self._local = False
        self._serial = 0
        self._count_s = 0.0
        self._replayed: Match[Any, Any] | None = None
        self._playback = 1.0
        self._step_to = -1

    @classmethod
    def resuming(cls, saver: Autosaver, entries: Entries, folder: Path, *, staged: bool = True) -> Self:
        """A room for a match that exists already. It waits for its people, as a new one does.

        `folder` is for the saves of the games that follow it.
        """
        room = cls._of(saver.match, entries, folder, staged=staged)
        room.saver = saver
        return room

    @classmethod
    def _of(cls, match: Match[Any, Any], entries: Entries, folder: Path, *, staged: bool) -> Self:
        name = match.game.name
        return cls(Lobby(entries, name, {name: match.record.setup}), match.seats, folder, staged=staged)

    @classmethod
    def at_one_screen(cls, saver: Autosaver, entries: Entries, folder: Path) -> Self:
        """All the people share the host's mouse, and play has begun."""
        room = cls.resuming(saver, entries, folder)
        for chair in room.seating.chairs:
            chair.at_host = chair.seat.bot is None
        room._local = True
        room._start()
        return room

    @classmethod
    def replaying(cls, match: Match[Any, Any], entries: Entries) -> Self:
        """It shows a match again, and neither changes nor saves it."""
        room = cls._of(match, entries, Path(), staged=True)
        room._local = True
        room._replay(match)
        return room

    def close(self) -> None:
        self._save()
        if self.driver:
            self.driver.close()

    # Starting.

    def _start(self) -> None:
        self.saver = self.saver or Autosaver(self.lobby.new_match(self.seating), self._folder)
        self._play(self.saver.match, None)

    def _replay(self, match: Match[Any, Any]) -> None:
        self._replayed = match
        self.saver = None
        self._playback = 1.0
        for chair in self.seating.chairs:
            chair.at_host = False
            chair.session = None
        self._play(match.restarted(), match.record.moves)

    def _play(self, match: Match[Any, Any], script: Sequence[Move] | None) -> None:
        if self.driver:
            self.driver.close()
        self.driver = self.lobby.entry.driver(match, self.seating, self._write, script)
        self._serial = self._serial + 1
        self._count_s = 0.0
        self._step_to = -1
        match.listen(self._happened)
        self.seating.update()
        for session in self.seating.sessions:
            session.pausing = False
            self._greet(session)

    def _again(self, *, watch: bool) -> None:
        driver = self._playing()
        if watch and self._local and (driver.match.over or self._replayed):
            self._replay(self._replayed or driver.match)
            return
        if watch or not driver.match.over or self._replayed:
            raise self._not_now()
        driver.close()
        for session in self.seating.sessions:
            session.end_stream()
        self.driver = None
        self.saver = None
        self._starts_itself = False
        self.lobby.pass_the_start(len(self.seating.chairs))
        for chair in self.seating.chairs:
            chair.stand_in = chair.excused = False
        if self._local:
            self._start()

    # Coming and going.

    def leave(self, session: Session) -> None:
        """Its connection has closed."""
        if session.joined:
            self.seating.leave(session)
            self._reseated()
            self._publish()

    def dismiss(self, session: Session, why: Refusal) -> None:
        """Send a session away. Its seat waits for it, as after any drop."""
        self.seating.dismiss(session, why)
        self._reseated()

    def seat_as_before(self, code: str, chairs: Sequence[tuple[str | None, bool]]) -> None:
        """For a resumed game: each seat's key, and whether it was at the host's mouse. It needs no lobby."""
        self.seating.code = code
        self._starts_itself = True
        for chair, (key, at_host) in zip(self.seating.chairs, chairs, strict=True):
            chair.key = key
            chair.at_host = at_host and self.seating.stage_token is not None

    def _join(self, session: Session, join: r.Join) -> None:
        if session.joined:
            raise Refusal("joined", say("this connection has joined already"))
        if join.protocol != r.PROTOCOL:
            cause = say("this Tada speaks protocol {ours}, not {theirs}", ours=r.PROTOCOL, theirs=join.protocol)
            raise Refusal("protocol", cause)
        new = self.driver is None and self.saver is None
        self.seating.admit(session, join, renaming=new, growing=new and self._growing)
        self._reseated()
        self._greet(session)

    def _greet(self, session: Session) -> None:
        self._tell(session, self._table())
        if self.driver:
            for name, report in self.driver.preface().items():
                if name in session.wants:
                    session.post(report)
            session.post(self._state(self.driver, ()))

    def _reseated(self) -> None:
        self.seating.update()
        if self.driver:
            self.driver.reseated()

    # Messages.

    @property
    def _request_kinds(self) -> tuple[type, ...]:
        own = [kind for game in self.lobby.setups for kind in self.lobby.entries[game].requests]
        return (*get_args(r.Request), *own)

    def receive(self, session: Session, message: Json) -> None:
        """Carry out one message. Anything that is refused is answered with an `error`, and changes nothing."""
        try:
            request = from_tagged(self._request_kinds, message)
        except BadInput as error:
            session.post(reports.Error("malformed", str(error), error.cause))
            return
        try:
            self._obey(session, request)
        except Refusal as refusal:
            session.post(refusal.report)
        except BadInput as error:
            code = "illegal" if isinstance(error, IllegalAction) else "malformed"
            session.post(reports.Error(code, str(error), error.cause))
        if not (isinstance(request, r.GameRequest) and request.is_frequent):
            self._start_if_full()
            self._publish()

    def _obey(self, session: Session, request: r.Request | r.GameRequest) -> None:
        if isinstance(request, r.Ping):
            session.post(reports.Pong())
        elif isinstance(request, r.Join):
            self._join(session, request)
        elif not session.joined:
            raise Refusal("not_joined", say("join first"))
        elif isinstance(request, r.ChooseHand):
            self._choose_hand(session, request)
        elif isinstance(request, r.PlayerRequest | r.GameRequest):
            if not (session.seats or session.is_host):
                raise Refusal("no_seat", say("an onlooker can only watch"))
            self._obey_player(session, self._playing(), request)
        elif session.is_host:
            self._obey_host(session, request)
        else:
            raise Refusal("not_host", say("only the host can do that"))

    def _choose_hand(self, session: Session, request: r.ChooseHand) -> None:
        seat = next(iter(session.seats), None) if request.seat is None else request.seat
        if seat is None or self._replayed or not (seat in session.seats or session.is_host):
            raise Refusal("no_seat", say("that seat is not yours"))
        chair = self.seating.chair(seat)
        if chair.seat.bot or (self.driver and self.driver.is_performing(seat)):
            raise Refusal("not_now", say("only a person can choose a hand, and not in the middle of an act"))
        chair.seat = replace(chair.seat, hand=request.hand)
        if self.saver:
            self.saver.match.change_seats(each.seat for each in self.seating.chairs)
            self._save()

    def _playing(self) -> GameDriver[Any, Any]:
        if self.driver is None:
            raise Refusal("not_now", say("the game has not started"))
        return self.driver

    def _not_now(self) -> Refusal:
        return Refusal("not_now", say("that cannot be done now: {state}", state=self._playing().match.standing.summary))

    def _obey_player(
        self, session: Session, driver: GameDriver[Any, Any], request: r.PlayerRequest | r.GameRequest
    ) -> None:
        match request:
            case r.Act(n, action):
                if n != driver.n:
                    raise Refusal("stale", say("the game has moved on since that was chosen"))
                mine = [seat for seat in session.seats if not driver.is_automatic(seat)]
                if not mine:
                    raise Refusal("no_seat", say("an onlooker can only watch"))
                driver.act(next((seat for seat in mine if seat in driver.match.acting), mine[0]), action)
            case r.SetPause(on):
                session.pausing = on
                self._step_to = -1
            case r.Hurry(speed):
                driver.speed = min(FASTEST, max(1.0, speed))
            case _:
                driver.request(session, request)

    def _obey_host(self, session: Session, request: r.HostRequest) -> None:
        seating = self.seating
        new = self.driver is None and self.saver is None
        match request:
            case r.Configure() | r.AddSeat() | r.ChangeBot():
                if not new or (isinstance(request, r.AddSeat) and not request.bot and not session.is_stage):
                    raise Refusal("not_now", say("the seats and the options cannot be changed now"))
                self.lobby.change(request, seating)
            case r.Start():
                if self.driver or (new and not self.lobby.may_start(seating)):
                    raise Refusal("not_now", say("the game cannot start until its seats are filled"))
                self._start()
            case r.Unseat(seat):
                seating.vacate(seat, remove=new)
            case r.Sit(seat):
                if not (session.is_stage and seating.chair(seat).is_free) or self._replayed:
                    raise Refusal("taken", say("that seat is not free"))
                seating.chairs[seat].at_host = True
            case r.StandIn(seat, on):
                self._playing()
                seating.chair(seat).stand_in = on and seating.chairs[seat].seat.bot is None
            case r.GoOn():
                for chair in seating.chairs:
                    chair.excused = chair.is_absent
                for other in seating.sessions:
                    other.pausing = False
            case r.Again(watch):
                self._again(watch=watch)
            case r.SetPlayback(speed, step):
                self._playback = min(FASTEST, max(1.0, speed))
                if step and self._replayed:
                    session.pausing = True
                    self._step_to = self._playing().n + 1
                return
            case r.Save():
                self._save()
                return
            case r.Retry():
                self._playing().retry()
        self._reseated()

    def _start_if_full(self) -> None:
        full = not any(chair.is_free for chair in self.seating.chairs)
        if self._starts_itself and self.driver is None and full:
            self._start()
            self._reseated()

    # Time.

    def advance(self, seconds: float) -> None:
        self._start_if_full()
        if driver := self.driver:
            halt = self._halt()
            if halt is None:
                speed = 1.0 if driver.match.over else self._playback
                driver.advance(seconds * speed, watched=any("table" in g.wants for g in self.seating.sessions))
            else:
                shared = len(self.seating.sessions) > 1 or bool(halt.missing)
                counting = COUNT_S * (shared and driver.is_timed)
                self._count_s = self._count_s - seconds if halt.count else max(self._count_s, counting)
                driver.rest(seconds)
        self._publish()

    def _halt(self) -> Halt | None:
        driver = self.driver
        if driver is None or driver.match.over or driver.n < self._step_to:
            return None
        absent = [] if self._replayed else [s for s, chair in enumerate(self.seating.chairs) if chair.is_absent]
        stuck = bool(absent) and set(driver.match.acting) <= set(absent)
        missing = tuple(s for s in absent if not self.seating.chairs[s].excused or (stuck and s in driver.match.acting))
        pausing = tuple(
            session.seats[0] if session.seats else None for session in self.seating.sessions if session.pausing
        )
        if missing or pausing:
            return Halt(missing, pausing, may_go_on=not stuck)
        return Halt(count=math.ceil(self._count_s)) if self._count_s > 0 else None

    # Saving.

    def _write(self) -> None:
        if self.saver:
            self.saver.save()

    def _save(self) -> None:
        if self.driver and self.saver:
            self.driver.keep()
            self.saver.save()

    # Telling.

    def _happened(self, events: Sequence[object]) -> None:
        driver = self._playing()
        driver.happened(events)
        state = self._state(driver, events)
        for session in self.seating.sessions:
            session.post(state)

    def _state(self, driver: GameDriver[Any, Any], events: Sequence[object]) -> reports.State:
        match = driver.match

        def share(seat: int | None) -> reports.SeatView:
            view = match.view(seat)
            legal = () if seat is None else match.legal_actions(seat)
            return reports.SeatView(to_json(view), tuple(map(dict, legal)), to_json(driver.notes(view)))

        return reports.State(
            n=driver.n,
            game=match.game.name,
            **vars(share(None)),
            events=tuple(map(tagged, events)),
            over=match.over,
            acting=match.acting,
            standing=match.standing,
            shared={seat: share(seat) for seat in range(len(match.seats))},
        )

    def _table(self) -> reports.RoomStatus:
        driver = self.driver
        seating = self.seating
        halt = self._halt()
        script = driver.script if driver else None
        return reports.RoomStatus(
            game=self.lobby.game,
            games=tuple(self.lobby.setups),
            options=self.lobby.options,
            serial=self._serial,
            started=driver is not None,
            fixed=self.saver is not None,
            may_start=driver is None and (self.saver is not None or self.lobby.may_start(seating)),
            seats=tuple(chair.place for chair in seating.chairs),
            onlookers=sum(not (session.seats or session.is_stage) for session in seating.sessions),
            halt=halt,
            speed=driver.speed if driver else 1.0,
            pointing=to_json(driver.pointing) if driver else None,
            replay=None if script is None else reports.Replay(len(script), self._playback, halt is None),
            highlights=driver.highlights if driver else (),
            encore=driver.encore if driver else None,
            unsaved=self.saver.warning if self.saver else None,
            trouble=driver.trouble if driver else None,
        )

    def _tell(self, session: Session, table: reports.RoomStatus) -> None:
        session.post(reports.Welcome(session.seats[0] if session.seats else None, session.token))
        if "table" in session.wants:
            session.post(table)

    def _publish(self) -> None:
        driver = self.driver
        sessions = self.seating.sessions
        table = self._table()
        for session in sessions:
            self._tell(session, table)
        if driver:
            driver.publish(sessions)
        for seat, text in list(driver.notices if driver else ()):
            if driver and (owner := self.seating.chairs[seat].session) and "table" in owner.wants:
                driver.notices.remove((seat, text))
                owner.post(reports.Notice(text))

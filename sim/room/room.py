"""The room. It is given messages and time, and each guest's replies wait to be collected."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.sim.room import reports
from tada.sim.room import requests as r
from tada.sim.room.guest import Guest
from tada.sim.room.lobby import Lobby
from tada.sim.room.master import Master, master_of
from tada.sim.room.reports import Halt, Refusal
from tada.sim.room.seating import Seating
from tada.sim.state.wire import from_tagged, tagged, to_json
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
        self.master: Master[Any, Any] | None = None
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
    def resuming(cls, saver: Autosaver, folder: Path, *, staged: bool = True) -> Self:
        """A room for a match that exists already. It waits for its people, as a new one does.

        `folder` is for the saves of the games that follow it.
        """
        room = cls._of(saver.match, folder, staged=staged)
        room.saver = saver
        return room

    @classmethod
    def _of(cls, match: Match[Any, Any], folder: Path, *, staged: bool) -> Self:
        name = match.game.name
        return cls(Lobby(name, {name: match.record.setup}), match.seats, folder, staged=staged)

    @classmethod
    def at_one_screen(cls, saver: Autosaver, folder: Path) -> Self:
        """All the people share the host's mouse, and play has begun."""
        room = cls.resuming(saver, folder)
        for chair in room.seating.chairs:
            chair.at_host = chair.seat.bot is None
        room._local = True
        room._start()
        return room

    @classmethod
    def replaying(cls, match: Match[Any, Any]) -> Self:
        """It shows a match again, and neither changes nor saves it."""
        room = cls._of(match, Path(), staged=True)
        room._local = True
        room._replay(match)
        return room

    def close(self) -> None:
        self._save()
        if self.master:
            self.master.close()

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
            chair.guest = None
        self._play(match.restarted(), match.record.moves)

    def _play(self, match: Match[Any, Any], script: Sequence[Move] | None) -> None:
        if self.master:
            self.master.close()
        self.master = master_of(match.game.name)(match, self.seating, self._write, script)
        self._serial = self._serial + 1
        self._count_s = 0.0
        self._step_to = -1
        match.listen(self._happened)
        self.seating.update()
        for guest in self.seating.guests:
            guest.pausing = False
            self._greet(guest)

    def _again(self, *, watch: bool) -> None:
        master = self._playing()
        if watch and self._local and (master.match.over or self._replayed):
            self._replay(self._replayed or master.match)
            return
        if watch or not master.match.over or self._replayed:
            raise self._not_now()
        master.close()
        self.master = None
        self.saver = None
        self._starts_itself = False
        self.lobby.pass_the_start(len(self.seating.chairs))
        for chair in self.seating.chairs:
            chair.stand_in = chair.excused = False
        if self._local:
            self._start()

    # Coming and going.

    def leave(self, guest: Guest) -> None:
        """Its connection has closed."""
        if guest.joined:
            self.seating.leave(guest)
            self._reseated()
            self._publish()

    def dismiss(self, guest: Guest, why: Refusal) -> None:
        """Send a guest away. Its seat waits for it, as after any drop."""
        self.seating.dismiss(guest, why)
        self._reseated()

    def seat_as_before(self, code: str, chairs: Sequence[tuple[str | None, bool]]) -> None:
        """For a resumed game: each seat's key, and whether it was at the host's mouse. It needs no lobby."""
        self.seating.code = code
        self._starts_itself = True
        for chair, (key, at_host) in zip(self.seating.chairs, chairs, strict=True):
            chair.key = key
            chair.at_host = at_host and self.seating.stage_token is not None

    def _join(self, guest: Guest, join: r.Join) -> None:
        if guest.joined:
            raise Refusal("joined", say("this connection has joined already"))
        if join.protocol != r.PROTOCOL:
            cause = say("this Tada speaks protocol {ours}, not {theirs}", ours=r.PROTOCOL, theirs=join.protocol)
            raise Refusal("protocol", cause)
        new = self.master is None and self.saver is None
        self.seating.admit(guest, join, renaming=new, growing=new and self._growing)
        self._reseated()
        self._greet(guest)

    def _greet(self, guest: Guest) -> None:
        self._tell(guest, self._table())
        if self.master:
            for name, report in self.master.preface().items():
                if name in guest.wants:
                    guest.post(report)
            guest.post(self._state(self.master, ()))

    def _reseated(self) -> None:
        self.seating.update()
        if self.master:
            self.master.reseated()

    # Messages.

    def receive(self, guest: Guest, message: Json) -> None:
        """Carry out one message. Anything that is refused is answered with an `error`, and changes nothing."""
        try:
            request = from_tagged(r.Request, message)
        except BadInput as error:
            guest.post(reports.Error("malformed", str(error), error.cause))
            return
        try:
            self._obey(guest, request)
        except Refusal as refusal:
            guest.post(refusal.report)
        except BadInput as error:
            code = "illegal" if isinstance(error, IllegalAction) else "malformed"
            guest.post(reports.Error(code, str(error), error.cause))
        if not isinstance(request, r.Hand | r.Ping):
            self._start_if_full()
            self._publish()

    def _obey(self, guest: Guest, request: r.Request) -> None:
        if isinstance(request, r.Ping):
            guest.post(reports.Pong())
        elif isinstance(request, r.Join):
            self._join(guest, request)
        elif not guest.joined:
            raise Refusal("not_joined", say("join first"))
        elif isinstance(request, r.ChooseHand):
            self._choose_hand(guest, request)
        elif isinstance(request, r.PlayerRequest):
            if not (guest.seats or guest.is_host):
                raise Refusal("no_seat", say("an onlooker can only watch"))
            self._obey_player(guest, self._playing(), request)
        elif guest.is_host:
            self._obey_host(guest, request)
        else:
            raise Refusal("not_host", say("only the host can do that"))

    def _choose_hand(self, guest: Guest, request: r.ChooseHand) -> None:
        seat = next(iter(guest.seats), None) if request.seat is None else request.seat
        if seat is None or self._replayed or not (seat in guest.seats or guest.is_host):
            raise Refusal("no_seat", say("that seat is not yours"))
        chair = self.seating.chair(seat)
        if chair.seat.bot or (self.master and self.master.is_performing(seat)):
            raise Refusal("not_now", say("only a person can choose a hand, and not in the middle of an act"))
        chair.seat = replace(chair.seat, hand=request.hand)
        if self.saver:
            self.saver.match.change_hand(seat, request.hand)
            self._save()

    def _playing(self) -> Master[Any, Any]:
        if self.master is None:
            raise Refusal("not_now", say("the game has not started"))
        return self.master

    def _not_now(self) -> Refusal:
        return Refusal("not_now", say("that cannot be done now: {state}", state=self._playing().match.standing.summary))

    def _obey_player(self, guest: Guest, master: Master[Any, Any], request: r.PlayerRequest) -> None:
        match request:
            case r.Act(n, action):
                if n != master.n:
                    raise Refusal("stale", say("the game has moved on since that was chosen"))
                mine = [seat for seat in guest.seats if not master.is_automatic(seat)]
                if not mine:
                    raise Refusal("no_seat", say("an onlooker can only watch"))
                master.act(next((seat for seat in mine if seat in master.match.acting), mine[0]), action)
            case r.Pause(on):
                guest.pausing = on
                self._step_to = -1
            case r.Hurry(speed):
                master.speed = min(FASTEST, max(1.0, speed))
            case _:
                master.request(guest, request)

    def _obey_host(self, guest: Guest, request: r.HostRequest) -> None:
        seating = self.seating
        new = self.master is None and self.saver is None
        match request:
            case r.Configure() | r.AddSeat() | r.ChangeBot():
                if not new or (isinstance(request, r.AddSeat) and not request.bot and not guest.is_stage):
                    raise Refusal("not_now", say("the seats and the options cannot be changed now"))
                self.lobby.change(request, seating)
            case r.Start():
                if self.master or (new and not self.lobby.may_start(seating)):
                    raise Refusal("not_now", say("the game cannot start until its seats are filled"))
                self._start()
            case r.Unseat(seat):
                seating.vacate(seat, remove=new)
            case r.Sit(seat):
                if not (guest.is_stage and seating.chair(seat).is_free) or self._replayed:
                    raise Refusal("taken", say("that seat is not free"))
                seating.chairs[seat].at_host = True
            case r.StandIn(seat, on):
                self._playing()
                seating.chair(seat).stand_in = on and seating.chairs[seat].seat.bot is None
            case r.GoOn():
                for chair in seating.chairs:
                    chair.excused = chair.is_absent
                for other in seating.guests:
                    other.pausing = False
            case r.Again(watch):
                self._again(watch=watch)
            case r.Playback(speed, step):
                self._playback = min(FASTEST, max(1.0, speed))
                if step and self._replayed:
                    guest.pausing = True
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
        if self._starts_itself and self.master is None and full:
            self._start()
            self._reseated()

    # Time.

    def advance(self, seconds: float) -> None:
        self._start_if_full()
        if master := self.master:
            halt = self._halt()
            if halt is None:
                speed = 1.0 if master.match.over else self._playback
                master.advance(seconds * speed, watched=any("table" in g.wants for g in self.seating.guests))
            else:
                shared = len(self.seating.guests) > 1 or bool(halt.missing)
                counting = COUNT_S * (shared and master.is_timed)
                self._count_s = self._count_s - seconds if halt.count else max(self._count_s, counting)
                master.rest(seconds)
        self._publish()

    def _halt(self) -> Halt | None:
        master = self.master
        if master is None or master.match.over or master.n < self._step_to:
            return None
        absent = [] if self._replayed else [s for s, chair in enumerate(self.seating.chairs) if chair.is_absent]
        stuck = bool(absent) and set(master.match.acting) <= set(absent)
        missing = tuple(s for s in absent if not self.seating.chairs[s].excused or (stuck and s in master.match.acting))
        pausing = tuple(guest.seats[0] if guest.seats else None for guest in self.seating.guests if guest.pausing)
        if missing or pausing:
            return Halt(missing, pausing, may_go_on=not stuck)
        return Halt(count=math.ceil(self._count_s)) if self._count_s > 0 else None

    # Saving.

    def _write(self) -> None:
        if self.saver:
            self.saver.save()

    def _save(self) -> None:
        if self.master and self.saver:
            self.master.keep()
            self.saver.save()

    # Telling.

    def _happened(self, events: Sequence[object]) -> None:
        master = self._playing()
        master.happened(events)
        state = self._state(master, events)
        for guest in self.seating.guests:
            guest.post(state)

    def _state(self, master: Master[Any, Any], events: Sequence[object]) -> reports.State:
        match = master.match

        def share(seat: int | None) -> reports.Share:
            view = match.view(seat)
            legal = () if seat is None else match.legal_actions(seat)
            return reports.Share(view, tuple(map(dict, legal)), master.notes(view))

        return reports.State(
            n=master.n,
            game=match.game.name,
            **vars(share(None)),
            events=tuple(map(tagged, events)),
            over=match.over,
            acting=match.acting,
            standing=match.standing,
            shared={seat: share(seat) for seat in range(len(match.seats))},
        )

    def _table(self) -> reports.Table:
        master = self.master
        seating = self.seating
        halt = self._halt()
        script = master.script if master else None
        return reports.Table(
            game=self.lobby.game,
            games=tuple(self.lobby.setups),
            options=self.lobby.options,
            serial=self._serial,
            started=master is not None,
            fixed=self.saver is not None,
            may_start=master is None and (self.saver is not None or self.lobby.may_start(seating)),
            seats=tuple(chair.place for chair in seating.chairs),
            onlookers=sum(not (guest.seats or guest.is_stage) for guest in seating.guests),
            halt=halt,
            speed=master.speed if master else 1.0,
            pointing=to_json(master.pointing) if master else None,
            replay=None if script is None else reports.Replay(len(script), self._playback, halt is None),
            highlights=master.highlights if master else (),
            encore=master.encore if master else None,
            unsaved=self.saver.warning if self.saver else None,
            trouble=master.trouble if master else None,
        )

    def _tell(self, guest: Guest, table: reports.Table) -> None:
        guest.post(reports.Welcome(guest.seats[0] if guest.seats else None, guest.token))
        if "table" in guest.wants:
            guest.post(table)

    def _publish(self) -> None:
        master = self.master
        guests = self.seating.guests
        table = self._table()
        acts = master.acts() if master and any("acts" in guest.wants for guest in guests) else []
        for guest in guests:
            self._tell(guest, table)
            if "acts" in guest.wants:
                guest.show(acts)
        for seat, text in list(master.notices if master else ()):
            if master and (owner := self.seating.chairs[seat].guest) and "table" in owner.wants:
                master.notices.remove((seat, text))
                owner.post(reports.Notice(text))

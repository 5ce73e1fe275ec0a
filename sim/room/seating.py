"""Who sits where, and the code and the tokens with which they prove it."""

from __future__ import annotations

import hashlib
import hmac
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tada.models.base.documents import fold
from tada.models.base.errors import quoted
from tada.models.base.text import say
from tada.sim.room.reports import Refusal, SeatInfo
from tada.sim.room.requests import Join
from tada.sim.room.session import Session
from tada.sim.state.hands import HandStyle, hand_for
from tada.sim.turns import Seat

MAX_SEATS = 5
MAX_ONLOOKERS = 20
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that a child could take for another
_CODE_LENGTH = 6


def digest(secret: str) -> str:
    """Only this is kept of a token, so a stored file gives none away."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@dataclass(eq=False)
class Chair:
    seat: Seat
    key: str | None = None  # the digest of its token
    at_host: bool = False
    session: Session | None = None
    stand_in: bool = False
    excused: bool = False  # its person has dropped, and the game goes on without them

    @property
    def is_free(self) -> bool:
        return self.seat.bot is None and self.key is None and not self.at_host

    @property
    def is_played_by_a_bot(self) -> bool:
        return self.seat.bot is not None or self.stand_in

    @property
    def is_absent(self) -> bool:
        return not self.is_played_by_a_bot and self.session is None

    @property
    def place(self) -> SeatInfo:
        taken = self.key is not None or self.at_host
        seat = self.seat
        here = self.session is not None
        return SeatInfo(seat.name, seat.bot, taken, here, self.at_host, self.stand_in, seat.hand)


class Seating:
    def __init__(self, seats: Iterable[Seat], *, staged: bool) -> None:
        """A `staged` room has a host's window, which joins with `stage_token`. Any other is run from its first seat."""
        self.chairs = [Chair(seat) for seat in seats]
        self.sessions: list[Session] = []  # that have joined
        self.hands: Sequence[HandStyle] = ()  # that people start with, in the order in which they are seated
        self.code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        self.stage_token = secrets.token_urlsafe(24) if staged else None

    def chair(self, seat: int) -> Chair:
        if not 0 <= seat < len(self.chairs):
            raise Refusal("no_seat", say("there is no seat {seat}", seat=quoted(seat)))
        return self.chairs[seat]

    def is_code(self, typed: str) -> bool:
        return hmac.compare_digest(digest(fold(typed).replace(" ", "")), digest(self.code.lower()))

    def admit(self, session: Session, join: Join, *, renaming: bool, growing: bool) -> None:
        """`renaming` gives a seat the name of whoever takes it. `growing` adds a seat if none is free."""
        if join.token is not None:
            self._readmit(session, join.token)
        elif not self.is_code(join.code or ""):
            raise Refusal("wrong_code", say("That is not this game's code."))
        elif chair := self._free_chair(join.name, renaming=renaming, growing=growing):
            session.token = secrets.token_urlsafe(24)
            chair.key = digest(session.token)
            chair.session = session
        elif sum(not other.seats for other in self.sessions) >= MAX_ONLOOKERS:
            raise Refusal("full", say("The room is full."))
        session.joined = True
        session.wants = join.wants
        self.sessions.append(session)
        self.update()

    def _readmit(self, session: Session, token: str) -> None:
        key = digest(token)
        if self.stage_token and hmac.compare_digest(key, digest(self.stage_token)):
            session.is_stage = True
            before = next((other for other in self.sessions if other.is_stage), None)
        elif chair := next((c for c in self.chairs if c.key and hmac.compare_digest(key, c.key)), None):
            before = chair.session
            chair.session = session
            chair.excused = chair.stand_in = False
        else:
            raise Refusal("wrong_token", say("That seat is no longer yours. Join again with the code."))
        session.token = token
        if before:
            self.dismiss(before, Refusal("replaced", say("This seat is now being played from somewhere else.")))

    def _free_chair(self, name: str | None, *, renaming: bool, growing: bool) -> Chair | None:
        wanted = Seat(name) if name and name.strip() else None
        free = [chair for chair in self.chairs if chair.is_free]
        if named := [chair for chair in free if wanted and fold(chair.seat.name) == fold(wanted.name)]:
            return named[0]
        if free:
            free[0].seat = replace(free[0].seat, name=wanted.name) if wanted and renaming else free[0].seat
            return free[0]
        bots = [chair for chair in self.chairs if chair.seat.bot]
        if not growing or (len(self.chairs) == MAX_SEATS and not bots):
            return None
        chair = Chair(self._handed(wanted or Seat("")))
        if len(self.chairs) == MAX_SEATS:
            self.chairs.remove(bots[-1])
        self.chairs.append(chair)
        return chair

    def add(self, seat: Seat) -> None:
        if len(self.chairs) == MAX_SEATS:
            raise Refusal("full", say("The room is full."))
        self.chairs.append(Chair(self._handed(seat), at_host=seat.bot is None))

    def _handed(self, seat: Seat) -> Seat:
        return replace(seat, hand=hand_for(sum(chair.seat.bot is None for chair in self.chairs), self.hands))

    def change_bot(self, seat: int, bot: str) -> None:
        chair = self.chair(seat)
        if chair.key or chair.at_host:
            raise Refusal("taken", say("{name} is not a bot", name=chair.seat.name))
        chair.seat = replace(chair.seat, bot=bot)

    def vacate(self, seat: int, *, remove: bool) -> None:
        chair = self.chair(seat)
        if chair.session and not chair.at_host:
            self.dismiss(chair.session, Refusal("unseated", say("The host has taken this seat back.")))
        chair.key = None
        chair.at_host = False
        chair.session = None
        if remove:
            self.chairs.remove(chair)

    def dismiss(self, session: Session, why: Refusal) -> None:
        session.post(why.report)
        session.dismissed = True
        self.leave(session)

    def leave(self, session: Session) -> None:
        """Its seats wait for its return."""
        if session.joined:
            self.sessions.remove(session)
        for chair in self.chairs:
            chair.session = None if chair.session is session else chair.session
        session.joined = False
        session.seats = ()
        session.is_host = False
        self.update()

    def update(self) -> None:
        """Tell each session which seats it has, and whether it is the host."""
        stage = next((session for session in self.sessions if session.is_stage), None)
        for chair in self.chairs:
            chair.session = stage if chair.at_host else chair.session
        host = stage if self.stage_token else next((chair.session for chair in self.chairs if chair.session), None)
        for session in self.sessions:
            session.seats = tuple(seat for seat, chair in enumerate(self.chairs) if chair.session is session)
            session.is_host = session is host

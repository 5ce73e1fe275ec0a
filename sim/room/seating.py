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
from tada.sim.room.guest import Guest
from tada.sim.room.reports import Place, Refusal
from tada.sim.room.requests import Join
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
    guest: Guest | None = None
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
        return not self.is_played_by_a_bot and self.guest is None

    @property
    def place(self) -> Place:
        taken = self.key is not None or self.at_host
        seat = self.seat
        here = self.guest is not None
        return Place(seat.name, seat.bot, taken, here, self.at_host, self.stand_in, seat.hand)


class Seating:
    def __init__(self, seats: Iterable[Seat], *, staged: bool) -> None:
        """A `staged` room has a host's window, which joins with `stage_token`. Any other is run from its first seat."""
        self.chairs = [Chair(seat) for seat in seats]
        self.guests: list[Guest] = []  # that have joined
        self.hands: Sequence[HandStyle] = ()  # that people start with, in the order in which they are seated
        self.code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        self.stage_token = secrets.token_urlsafe(24) if staged else None

    def chair(self, seat: int) -> Chair:
        if not 0 <= seat < len(self.chairs):
            raise Refusal("no_seat", say("there is no seat {seat}", seat=quoted(seat)))
        return self.chairs[seat]

    def is_code(self, typed: str) -> bool:
        return hmac.compare_digest(digest(fold(typed).replace(" ", "")), digest(self.code.lower()))

    def admit(self, guest: Guest, join: Join, *, renaming: bool, growing: bool) -> None:
        """`renaming` gives a seat the name of whoever takes it. `growing` adds a seat if none is free."""
        if join.token is not None:
            self._readmit(guest, join.token)
        elif not self.is_code(join.code or ""):
            raise Refusal("wrong_code", say("That is not this game's code."))
        elif chair := self._free_chair(join.name, renaming=renaming, growing=growing):
            guest.token = secrets.token_urlsafe(24)
            chair.key = digest(guest.token)
            chair.guest = guest
        elif sum(not other.seats for other in self.guests) >= MAX_ONLOOKERS:
            raise Refusal("full", say("The room is full."))
        guest.joined = True
        guest.wants = join.wants
        self.guests.append(guest)
        self.update()

    def _readmit(self, guest: Guest, token: str) -> None:
        key = digest(token)
        if self.stage_token and hmac.compare_digest(key, digest(self.stage_token)):
            guest.is_stage = True
            before = next((other for other in self.guests if other.is_stage), None)
        elif chair := next((c for c in self.chairs if c.key and hmac.compare_digest(key, c.key)), None):
            before = chair.guest
            chair.guest = guest
            chair.excused = chair.stand_in = False
        else:
            raise Refusal("wrong_token", say("That seat is no longer yours. Join again with the code."))
        guest.token = token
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
        if chair.guest and not chair.at_host:
            self.dismiss(chair.guest, Refusal("unseated", say("The host has taken this seat back.")))
        chair.key = None
        chair.at_host = False
        chair.guest = None
        if remove:
            self.chairs.remove(chair)

    def dismiss(self, guest: Guest, why: Refusal) -> None:
        guest.post(why.report)
        guest.dismissed = True
        self.leave(guest)

    def leave(self, guest: Guest) -> None:
        """Its seats wait for its return."""
        if guest.joined:
            self.guests.remove(guest)
        for chair in self.chairs:
            chair.guest = None if chair.guest is guest else chair.guest
        guest.joined = False
        guest.seats = ()
        guest.is_host = False
        self.update()

    def update(self) -> None:
        """Tell each guest which seats it has, and whether it is the host."""
        stage = next((guest for guest in self.guests if guest.is_stage), None)
        for chair in self.chairs:
            chair.guest = stage if chair.at_host else chair.guest
        host = stage if self.stage_token else next((chair.guest for chair in self.chairs if chair.guest), None)
        for guest in self.guests:
            guest.seats = tuple(seat for seat, chair in enumerate(self.chairs) if chair.guest is guest)
            guest.is_host = guest is host

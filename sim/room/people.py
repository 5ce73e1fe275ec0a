"""The people in a room, whether they play or watch, and the code and the tokens with which they get in."""

from __future__ import annotations

import hashlib
import hmac
import secrets
from dataclasses import dataclass

from tada.models.base.documents import fold
from tada.sim.room.reports import Refusal
from tada.sim.room.session import Session

USUAL_SILENCE_S = 1.5  # a device that is in touch is heard from more often than this
AWAY_AFTER_S = 4.0  # with no sign of life for this long, a device is away though its connection is still open
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that a child could take for another
_CODE_LENGTH = 6


def digest(secret: str) -> str:
    """Only this is kept of a token, so a stored file gives none away."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass(eq=False)
class Person:
    """A device with a token. It outlives its connections."""

    key: str  # the digest of its token
    name: str | None = None
    face: int | None = None  # that it would like
    is_stage: bool = False  # it is the host's own window, and may have several seats
    attempt: str | None = None  # the digest of its join's `attempt`, until it has shown that it has its token
    session: Session | None = None
    hidden: bool = False  # its page is out of sight
    pausing: bool = False

    @property
    def is_present(self) -> bool:
        return self.session is not None and not self.hidden and self.session.silent_s < AWAY_AFTER_S


class People:
    def __init__(self, *, staged: bool) -> None:
        """A `staged` room has a host's window, which joins with `stage_token`."""
        self.code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        self.stage_token = new_token() if staged else None
        self.stage = Person(digest(self.stage_token), is_stage=True) if self.stage_token else None
        self.everyone = [self.stage] if self.stage else []

    @property
    def sessions(self) -> list[Session]:
        return [person.session for person in self.everyone if person.session]

    def is_code(self, typed: str) -> bool:
        return hmac.compare_digest(digest(fold(typed).replace(" ", "")), digest(self.code.lower()))

    def of(self, session: Session) -> Person | None:
        return next((person for person in self.everyone if person.session is session), None)

    def with_token(self, token: str) -> Person | None:
        key = digest(token)
        return next((person for person in self.everyone if hmac.compare_digest(key, person.key)), None)

    def with_attempt(self, attempt: str) -> Person | None:
        wanted = digest(attempt)
        return next((person for person in self.everyone if hmac.compare_digest(wanted, person.attempt or "")), None)

    def disconnect(self, person: Person, why: Refusal | None = None) -> None:
        """With a reason, the session is told it, and its connection will be closed."""
        session = person.session
        person.session = None
        if session is None:
            return
        session.joined = False
        session.seats = ()
        if why:
            session.dismiss(why)

    def forget(self, person: Person, why: Refusal | None = None) -> None:
        """Its token is of no more use."""
        self.disconnect(person, why)
        self.everyone.remove(person)

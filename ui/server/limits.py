"""What keeps one connection from spoiling the game for the others."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

MAX_MESSAGE_BYTES = 4096
MAX_CONNECTIONS = 200
MAX_STRANGERS = 16  # connections from one address that have not joined
JOIN_WITHIN_S = 30.0
HEARTBEAT_S = 6.0  # a quiet socket is pinged after this long, and dropped after half as long again
PING_EVERY_S = 0.5  # so that the room knows to within this long when a device was last there
STALLED_S = 9.0  # a reader that takes nothing for this long is dropped...
MAX_BACKLOG = 4_000_000  # ...as is one that has this many characters waiting
_EARNED_PER_S = 300.0
_MOST_SAVED = 600.0
_FIRST_DELAY_S = 0.25
_LONGEST_DELAY_S = 4.0
_FORGOTTEN_S = 120.0


class Allowance:
    """A pointer's move costs 1, and what makes more work for the host costs more."""

    def __init__(self) -> None:
        self._left = _MOST_SAVED
        self._at_s = time.monotonic()

    def spend(self, cost: float) -> bool:
        now_s = time.monotonic()
        self._left = min(_MOST_SAVED, self._left + (now_s - self._at_s) * _EARNED_PER_S) - cost
        self._at_s = now_s
        return self._left >= 0


@dataclass
class Guesses:
    """The wrong codes from one address."""

    wrong: int = 0
    latest_s: float = field(default_factory=time.monotonic)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def missed(self) -> None:
        self.wrong += 1
        self.latest_s = time.monotonic()


class JoinThrottle:
    """Each wrong code doubles the wait before its address may try another, however many sockets it opens."""

    def __init__(self) -> None:
        self._guesses: dict[str, Guesses] = {}

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[Guesses]:
        long_ago_s = time.monotonic() - _FORGOTTEN_S
        self._guesses = {a: g for a, g in self._guesses.items() if g.latest_s > long_ago_s or g.lock.locked()}
        guesses = self._guesses.setdefault(address, Guesses())
        async with guesses.lock:
            if guesses.wrong:
                delay_s = min(_LONGEST_DELAY_S, _FIRST_DELAY_S * 2 ** min(guesses.wrong - 1, 10))
                await asyncio.sleep(guesses.latest_s + delay_s - time.monotonic())
            yield guesses

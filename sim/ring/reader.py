"""Reading a live ring whenever it comes to rest."""

from __future__ import annotations

from tada.sim.ring.constants import READ_AFTER_S
from tada.sim.ring.ring import Ring
from tada.sim.state.reading import Reading


class Reader:
    """It reads twice in each spell of stillness: once early, and once at rest."""

    def __init__(self, ring: Ring) -> None:
        self._ring = ring
        self.reading: Reading = {}  # the latest, which is a new object whenever it is read again
        self._taken = 0  # readings in this spell

    @property
    def is_read(self) -> bool:
        """Whether `reading` tells how things stand now."""
        return self._taken > 0

    def update(self) -> None:
        ring = self._ring
        early = int(ring.still_s >= READ_AFTER_S)
        due = 2 if ring.settled else early
        if due > self._taken:
            self.reading = ring.reading()
        self._taken = due

"""The terminal of a host that has no window: it is told what matters, and can let someone back into a seat."""

from __future__ import annotations

import os
import signal
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING

from tada.models.base.text import Text, say
from tada.ui.cli import output
from tada.ui.locale import tr

if TYPE_CHECKING:
    from tada.sim.room.people import Person
    from tada.sim.room.room import Room
    from tada.sim.room.seat import RoomSeat

_YES = ("", "y", "yes", "ㅛ", "예", "네", "응")  # ㅛ is the Y key in Hangul mode


class HostTerminal:
    def __init__(self) -> None:
        self._question: tuple[RoomSeat, Person | None] | None = None
        self._lines: SimpleQueue[str] = SimpleQueue()
        self._is_reading = False
        self._unsaved: Text | None = None

    def tell(self, text: Text) -> None:
        """On standard error, which leaves standard output to --json."""
        output.warn(tr(text))

    def follow(self, room: Room) -> None:
        """Call in every frame."""
        if room.play.unsaved != self._unsaved:
            self._unsaved = room.play.unsaved
            if room.saver:
                self.tell(self._unsaved or say("The game is saved."))
        self._handle_seat_requests(room)

    def _handle_seat_requests(self, room: Room) -> None:
        """One question is open at a time, until it is answered here or by a player."""
        answers = [self._lines.get() for _ in range(self._lines.qsize())]
        asked = [(seat, seat.asker) for seat in room.seating.seats if seat.is_asked_for]
        if self._question in asked and self._question and answers:
            room.allow(self._question[0], allowed=answers[0].strip().lower() in _YES)
            self._question = None
        elif self._question not in asked:
            self._question = asked[0] if asked else None
            if self._question:
                self._ask(self._question[0])

    def _ask(self, seat: RoomSeat) -> None:
        self.tell(
            say("Another device asks for {name}'s seat. Press Enter to allow it, or type n.", name=seat.seat.name)
        )
        if not self._is_reading:
            self._is_reading = True
            if sys.platform != "win32":  # a host in the background is not to be stopped for reading its terminal
                signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            with suppress(OSError):  # it is some other program's terminal
                _discard_what_was_typed()
            threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        """By the descriptor: a thread that waits inside `sys.stdin` would hold its lock as Python exits."""
        with suppress(OSError):
            while typed := os.read(0, 4096):
                for line in typed.decode(errors="replace").splitlines():
                    self._lines.put(line)
        self.tell(say("This terminal cannot be read. A player can allow it, or else stop the host and use --resume."))


def _discard_what_was_typed() -> None:
    """An Enter that was pressed before the question is no answer to it."""
    if not os.isatty(0):
        return
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    elif os.tcgetpgrp(0) == os.getpgrp():
        import termios

        termios.tcflush(0, termios.TCIFLUSH)

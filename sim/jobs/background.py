"""Work in another process, which reports as it goes while the window goes on drawing."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from queue import Empty
from typing import Any

from tada.models.base.errors import BadInput
from tada.sim.jobs.job import Job
from tada.sim.jobs.worker import MessageKind, Worker, stopped

Send = Callable[[Any], None]


def _receive(worker: Worker, wait_s: float) -> tuple[MessageKind, Any] | None:
    """The next message, if one comes in time. Every error becomes `BadInput`."""
    try:
        _, message = worker.inbox.get(timeout=wait_s)
    except Empty:
        return None
    kind, value = worker.decode(message)
    if kind == "raised" and not isinstance(value, BadInput):
        traceback.print_exception(value)
        value = stopped(repr(value))
    return kind, value


class Background:
    """Runs a job, with `send` before its arguments. `poll` gives what it sends, and any error as `BadInput`.

    It has a low priority unless it is `urgent`.
    """

    def __init__(self, job: Job[object], *, urgent: bool = False) -> None:
        self._worker = Worker(urgent=urgent)
        self._worker.submit(job, sends=True)
        self.done = False

    def poll(self, wait_s: float = 0.0, most: int = 400) -> list[Any]:
        found: list[Any] = []
        while not self.done and len(found) < most:
            message = _receive(self._worker, 0 if found else max(wait_s, 0))
            if message is None:
                break
            kind, value = message
            if kind != "returned":
                found.append(value)
            if kind != "sent":
                self.close()
        return found

    def close(self) -> None:
        self.done = True
        self._worker.close()


class Standby:
    """Like `Background`, for a job that is done again whenever its input changes.

    Its process stays between jobs, so that only the first waits for Python to start. Only the newest job is heard from.
    """

    def __init__(self, *, urgent: bool = False) -> None:
        self._urgent = urgent
        self._worker: Worker | None = None
        self._is_running = False
        self._waiting: Job[object] | None = None  # a newer job than the one that is running

    @property
    def is_busy(self) -> bool:
        return self._is_running or self._waiting is not None

    def submit(self, job: Job[object]) -> None:
        """It starts at the next `poll` that finds the process free."""
        self._waiting = job

    def poll(self) -> list[Any]:
        found: list[Any] = []
        while self._worker and (message := _receive(self._worker, 0)):
            kind, value = message
            if kind != "returned" and self._is_running and self._waiting is None:
                found.append(value)
            if kind != "sent":
                self._is_running = False
            if kind == "died":
                self._worker.close()
                self._worker = None
        if self._waiting and not self._is_running:
            job = self._waiting
            self._waiting = None
            try:
                self._worker = self._worker or Worker(urgent=self._urgent)
            except BadInput as error:
                return [error]
            self._worker.submit(job, sends=True)
            self._is_running = True
        return found

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None
        self._waiting = None
        self._is_running = False

"""One long job, which reports as it goes while the window goes on drawing."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from queue import Empty
from typing import Any

from tada.models.base.errors import BadInput
from tada.sim.jobs.job import Job
from tada.sim.jobs.worker import Worker, stopped

Send = Callable[[Any], None]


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
            try:
                _, message = self._worker.inbox.get(timeout=0 if found else max(wait_s, 0))
            except Empty:
                break
            kind, value = self._worker.decode(message)
            if kind == "raised" and not isinstance(value, BadInput):
                traceback.print_exception(value)
                value = stopped(repr(value))
            if kind != "returned":
                found.append(value)
            if kind != "sent":
                self.close()
        return found

    def close(self) -> None:
        self.done = True
        self._worker.close()

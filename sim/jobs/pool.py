"""This machine's cores, as a place where batches of jobs are run."""

from __future__ import annotations

import atexit
import contextlib
import os
import threading
from collections import deque
from collections.abc import Generator, Iterator
from queue import Empty, SimpleQueue
from typing import TypeVar

from tada.sim.jobs.job import Job
from tada.sim.jobs.worker import Inbox, Worker

Result = TypeVar("Result")

_IDLE_S = 120.0  # a worker takes a second to start, so it is kept this long for the next batch
_WAKE_S = 0.2  # on Windows, Ctrl-C does not end a wait

_idle: dict[Worker, threading.Timer] = {}


def run_here(batches: Iterator[Job[Result]], workers: int) -> Generator[Result]:
    """Each one's result, in order. Closing the iterator ends the workers that are still busy."""
    inbox: Inbox = SimpleQueue()
    busy: dict[Worker, int] = {}
    free: deque[Worker] = deque()
    finished: dict[int, Result] = {}
    waiting = enumerate(batches)
    wanted = 0
    try:
        while True:
            while len(busy) < workers and (given := next(waiting, None)):
                worker = free.popleft() if free else _hired(inbox)
                busy[worker] = given[0]
                worker.give(given[1])
            while wanted in finished:
                yield finished.pop(wanted)
                wanted += 1
            if not busy:
                return
            with contextlib.suppress(Empty):
                worker, message = inbox.get(timeout=_WAKE_S)
                if worker in busy:
                    what, value = worker.opened(message)
                    if what != "returned":
                        raise value
                    finished[busy.pop(worker)] = value
                    free.append(worker)
    finally:
        for worker in busy:
            worker.close()
        for worker in free:
            _keep(worker)


def _hired(inbox: Inbox) -> Worker:
    with contextlib.suppress(KeyError):
        while True:
            worker, timer = _idle.popitem()
            timer.cancel()
            worker.inbox = inbox
            if worker.alive:
                return worker
            worker.close()
    return Worker(urgent=True, inbox=inbox)


def _keep(worker: Worker) -> None:
    timer = _idle[worker] = threading.Timer(_IDLE_S, _dismiss, [worker])
    timer.daemon = True
    timer.start()


def _dismiss(worker: Worker) -> None:
    if timer := _idle.pop(worker, None):
        timer.cancel()
        worker.close()


@atexit.register
def dismiss_idle() -> None:
    for worker in list(_idle):
        _dismiss(worker)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)  # they are the parent's

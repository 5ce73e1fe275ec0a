"""A pool of worker processes on this machine."""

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


def run_locally(batches: Iterator[Job[Result]], workers: int) -> Generator[Result]:
    """Each one's result, in order. Closing the iterator ends the workers that are still busy."""
    inbox: Inbox = SimpleQueue()
    busy: dict[Worker, int] = {}
    free: deque[Worker] = deque()
    finished: dict[int, Result] = {}
    waiting = enumerate(batches)
    next_index = 0
    try:
        while True:
            while len(busy) < workers and (numbered := next(waiting, None)):
                index, batch = numbered
                worker = free.popleft() if free else _acquire(inbox)
                busy[worker] = index
                worker.submit(batch)
            while next_index in finished:
                yield finished.pop(next_index)
                next_index += 1
            if not busy:
                return
            with contextlib.suppress(Empty):
                worker, message = inbox.get(timeout=_WAKE_S)
                if worker in busy:
                    kind, value = worker.decode(message)
                    if kind != "returned":
                        raise value
                    finished[busy.pop(worker)] = value
                    free.append(worker)
    finally:
        for worker in busy:
            worker.close()
        for worker in free:
            _keep_idle(worker)


def _acquire(inbox: Inbox) -> Worker:
    """An idle worker that is still alive, or else a new one."""
    with contextlib.suppress(KeyError):
        while True:
            worker, timer = _idle.popitem()
            timer.cancel()
            worker.inbox = inbox
            if worker.alive:
                return worker
            worker.close()
    return Worker(urgent=True, inbox=inbox)


def _keep_idle(worker: Worker) -> None:
    timer = _idle[worker] = threading.Timer(_IDLE_S, _close_idle, [worker])
    timer.daemon = True
    timer.start()


def _close_idle(worker: Worker) -> None:
    if timer := _idle.pop(worker, None):
        timer.cancel()
        worker.close()


@atexit.register
def close_idle_workers() -> None:
    for worker in list(_idle):
        _close_idle(worker)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)  # they are the parent's

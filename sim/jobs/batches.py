"""Running many independent experiments on several cores, with the same results in the same order as on one."""

from __future__ import annotations

import signal
import threading
import warnings
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

from tada.sim.jobs.job import Job

Result = TypeVar("Result")

_BATCH = 8  # a batch pays once for pickling its pieces and making their hulls
_WORTH_SHARING = 48  # fewer tasks are done before another process could start


def run_all(tasks: Iterable[Job[Result]], count: int, jobs: int | None, *, slow: bool = False) -> Generator[Result]:
    """Each task's result, in order. `None` takes every core. Ctrl-C, or closing the iterator, ends the workers.

    `slow` tasks take seconds each, so they go out one at a time, and two are already worth sharing.
    """
    if jobs == 1 or count < 2 or (jobs is None and not slow and count < _WORTH_SHARING):
        yield from (task.run() for task in tasks)
        return
    from joblib import Parallel, cpu_count, delayed

    waiting = iter(tasks)
    batches = iter(lambda: list(islice(waiting, 1 if slow else _BATCH)), [])
    workers = min(count, jobs or cpu_count())
    pool = Parallel(workers, return_as="generator", batch_size=1, max_nbytes=None, initializer=_deafen)
    with _deaf():
        results = pool(delayed(_run_batch)(batch) for batch in batches)
    try:
        yield from chain.from_iterable(results)
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib remarks on the tasks that were not needed after all
            results.close()


def _run_batch(tasks: Sequence[Job[Result]]) -> list[Result]:
    return [task.run() for task in tasks]


def _deafen() -> None:
    """A terminal sends Ctrl-C to the workers too, and each would print a traceback. Their parent ends them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _deaf() -> Iterator[None]:
    """Workers that start in this block inherit the deafness, which covers them until they reach `_deafen`."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)

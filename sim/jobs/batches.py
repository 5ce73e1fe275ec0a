"""Many independent experiments, with the same results in the same order wherever they are run."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from tada.sim.jobs.job import Job
from tada.sim.jobs.pool import run_here
from tada.sim.jobs.serving import portable

Result = TypeVar("Result")

_BATCH = 8  # a batch pays once for pickling its pieces and making their hulls
_LARGEST_BATCH = 128  # where there are so many tasks that each core still gets `_BATCH` batches
_WORTH_SHARING = 48  # fewer tasks are done before another process could start


class Place(NamedTuple):
    """Somewhere that runs jobs, and gives their results in order."""

    run: Callable[[Iterator[Job[Any]]], Generator[Any]]
    cores: int


_elsewhere: ContextVar[Place | None] = ContextVar("elsewhere", default=None)


@contextmanager
def running_on(place: Place) -> Iterator[None]:
    """In this block `run_all` sends everything to `place`, whatever its `jobs`."""
    token = _elsewhere.set(place)
    try:
        yield
    finally:
        _elsewhere.reset(token)


def run_all(tasks: Iterable[Job[Result]], count: int, jobs: int | None, *, slow: bool = False) -> Generator[Result]:
    """Each task's result, in order. `None` takes every core. Ctrl-C, or closing the iterator, ends the work.

    `slow` tasks take seconds each, so they go out one at a time, and two are already worth sharing. A task may be run
    on another machine, so it reads no file.
    """
    place = _elsewhere.get()
    if not place and (jobs == 1 or count < 2 or (jobs is None and not slow and count < _WORTH_SHARING)):
        yield from (task.run() for task in tasks)
        return
    cores = place.cores if place else jobs or _cores()
    waiting = iter(tasks)
    each = count // cores
    size = 1 if slow else max(1, min(_BATCH, each // 2), min(_LARGEST_BATCH, each // _BATCH))
    batches = (Job(_run_batch, batch) for batch in iter(lambda: list(islice(waiting, size)), []))
    with closing(place.run(batches) if place else run_here(batches, cores)) as done:
        for results, error in done:
            yield from results
            if error:
                raise error


def _cores() -> int:
    from joblib import cpu_count  # which knows a container's quota

    return int(cpu_count())


def _run_batch(tasks: Sequence[Job[Result]]) -> tuple[list[Result], Exception | None]:
    """An error comes after the results before it, as it would in one process."""
    results: list[Result] = []
    try:
        results.extend(task.run() for task in tasks)
    except Exception as error:
        return results, portable(error)
    return results, None

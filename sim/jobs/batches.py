"""Many independent experiments, with the same results in the same order wherever they are run."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from tada.sim.jobs.job import Job
from tada.sim.jobs.pool import run_locally
from tada.sim.jobs.worker_main import picklable

Result = TypeVar("Result")

_BATCH_SIZE = 8  # a batch pays once for pickling its pieces and making their hulls
_MAX_BATCH_SIZE = 128  # where there are so many tasks that each core still gets `_BATCH_SIZE` batches
_MIN_PARALLEL_TASKS = 48  # fewer tasks are done before another process could start


class Executor(NamedTuple):
    """Runs jobs somewhere other than the local pool, and gives their results in order."""

    run: Callable[[Iterator[Job[Any]]], Generator[Any]]
    cores: int


_executor: ContextVar[Executor | None] = ContextVar("executor", default=None)


@contextmanager
def running_on(executor: Executor) -> Iterator[None]:
    """In this block `run_all` sends everything to `executor`, whatever its `jobs`."""
    token = _executor.set(executor)
    try:
        yield
    finally:
        _executor.reset(token)


def run_all(tasks: Iterable[Job[Result]], count: int, jobs: int | None, *, slow: bool = False) -> Generator[Result]:
    """Each task's result, in order. `None` takes every core. Ctrl-C, or closing the iterator, ends the work.

    `slow` tasks take seconds each, so they go out one at a time, and two are already worth sharing. A task may be run
    on another machine, so it reads no file.
    """
    executor = _executor.get()
    if not executor and (jobs == 1 or count < 2 or (jobs is None and not slow and count < _MIN_PARALLEL_TASKS)):
        yield from (task.run() for task in tasks)
        return
    cores = executor.cores if executor else jobs or _cores()
    waiting = iter(tasks)
    size = 1 if slow else _batch_size(count // cores)
    batches = (Job(_run_batch, batch) for batch in iter(lambda: list(islice(waiting, size)), []))
    with closing(executor.run(batches) if executor else run_locally(batches, cores)) as done:
        for results, error in done:
            yield from results
            if error:
                raise error


def _batch_size(tasks_per_core: int) -> int:
    """Large enough to share the cost of sending, and small enough that the cores finish together."""
    for_few = min(_BATCH_SIZE, tasks_per_core // 2)
    for_many = min(_MAX_BATCH_SIZE, tasks_per_core // _BATCH_SIZE)
    return max(1, for_few, for_many)


def _cores() -> int:
    from joblib import cpu_count  # which knows a container's quota

    return int(cpu_count())


def _run_batch(tasks: Sequence[Job[Result]]) -> tuple[list[Result], Exception | None]:
    """An error comes after the results before it, as it would in one process."""
    results: list[Result] = []
    try:
        results.extend(task.run() for task in tasks)
    except Exception as error:
        return results, picklable(error)
    return results, None

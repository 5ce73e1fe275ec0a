"""Running batches of jobs on a Dask cluster.

Dask is given only bytes and `pickle.loads`, so the scheduler needs no Tada. Each thread of a Dask worker hands its
batch to a worker process of ours: the threads then use a core each, and physics never delays Dask's heartbeat.
"""

from __future__ import annotations

import io
import logging
import pickle
import time
import warnings
from collections import deque
from collections.abc import Generator, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say
from tada.sim.jobs.batches import Executor, running_on
from tada.sim.jobs.job import Job
from tada.sim.jobs.pool import run_locally
from tada.sim.jobs.versions import versions

if TYPE_CHECKING:
    from distributed import Client, Future

CONNECT_S = 5.0
FIRST_WORKER_S = 15.0
NO_WORKER_S = 60.0  # how long a run outlives the last worker, since another may be starting
_TIMEOUT_S = 60.0
_POLL_S = 1.0
_BATCHES_PER_THREAD = 4  # batches sent for each thread, so that none idles while the oldest is awaited
_MAX_RESENDS = 3  # Dask gives a batch up once it has been on three lost workers


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """In this block `run_all` uses the scheduler at `address`. Whatever is wrong with the cluster is `BadInput`."""
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="distributed")
        client = stack.enter_context(_connected(address))
        with _as_cluster_errors(address):
            threads = _await_workers(client, FIRST_WORKER_S)
            _compare_versions(client)
        with running_on(Executor(partial(_run_on_cluster, client, address), threads)):
            yield


@contextmanager
def _connected(address: str) -> Iterator[Client]:
    try:
        import distributed
    except ImportError:
        cause = say('a cluster needs Dask; install it from Tada\'s folder with: pip install ".[cluster]"')
        raise BadInput(cause, place="--cluster") from None
    if not address.strip():  # with which Dask would start a cluster of its own
        raise BadInput(say("expected an address such as {example}", example="tcp://host:8786"), place="--cluster")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=CONNECT_S, set_as_default=False, name="tada")
    except Exception as error:
        raise BadInput(say("no Dask scheduler answers there ({reason})", reason=_reason(error)), address) from None
    try:
        yield client
    finally:
        with suppress(Exception):
            client.close(timeout=CONNECT_S)


@contextmanager
def _as_cluster_errors(address: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise error.within(address) from None
    except Exception as error:
        raise BadInput(say("the cluster was lost ({reason})", reason=_reason(error)), address) from None


def _reason(error: BaseException) -> str:
    return (str(error.__cause__ or error).rpartition(">: ")[2] or type(error).__name__).splitlines()[0][:200]


def _threads(client: Client) -> int:
    return int(sum(client.nthreads(callback_timeout=_TIMEOUT_S).values()))


def _await_workers(client: Client, seconds: float) -> int:
    deadline = time.monotonic() + seconds
    while not (threads := _threads(client)):
        if time.monotonic() > deadline:
            raise BadInput(say("the scheduler has had no worker for {seconds:g} s", seconds=seconds))
        time.sleep(_POLL_S / 10)
    return threads


def _compare_versions(client: Client) -> None:
    """Before any work. A worker that joins later is checked by each batch."""
    answers = client.run(pickle.loads, _pickled_call(versions), on_error="return", callback_timeout=_TIMEOUT_S)
    for worker, theirs in sorted(answers.items()):
        if isinstance(theirs, OSError):  # it has just left
            continue
        if cause := _missing(theirs) if isinstance(theirs, Exception) else _difference(versions(), theirs):
            raise BadInput(cause, place=say("worker {address}", address=worker))


def _missing(error: Exception) -> Text:
    return say("it does not have this version of Tada ({reason})", reason=_reason(error))


def _difference(ours: Mapping[str, str], theirs: Mapping[str, str]) -> Text | None:
    for name, version in ours.items():
        if theirs.get(name) != version:
            found = {"name": name, "theirs": theirs.get(name, "?"), "ours": version}
            return say("it has another version of {name}: {theirs}, where this machine has {ours}", **found)
    return None


def _run_on_cluster(client: Client, address: str, batches: Iterator[Job[Any]]) -> Generator[Any]:
    sent: deque[tuple[bytes, Future[bytes]]] = deque()
    try:
        with _as_cluster_errors(address):
            threads = _threads(client)
            counted_at = time.monotonic()
        while True:
            while len(sent) < _BATCHES_PER_THREAD * max(threads, 1) and (batch := next(batches, None)):
                request = _pickled_call(_relay, versions(), _pickled(batch))
                with _as_cluster_errors(address):
                    sent.append((request, client.submit(pickle.loads, request, pure=False)))
            if not sent:
                return
            with _as_cluster_errors(address):
                result = _result(client, *sent.popleft())
                if time.monotonic() > counted_at + _POLL_S:  # workers come and go
                    threads = _threads(client)
                    counted_at = time.monotonic()
            yield pickle.loads(result)
    finally:
        for _, future in sent:
            future.release()


def _result(client: Client, request: bytes, future: Future[bytes]) -> bytes:
    """Dask itself gives a lost worker's batch to another."""
    from distributed import KilledWorker

    resent = 0
    while True:
        try:
            return future.result(_POLL_S)
        except TimeoutError:
            _await_workers(client, NO_WORKER_S)
        except KilledWorker:
            if (resent := resent + 1) > _MAX_RESENDS:
                raise
            future = client.submit(pickle.loads, request, pure=False)
        except (ImportError, AttributeError) as error:
            raise BadInput(_missing(error), place=say("a worker that joined later")) from None


class _Call:
    def __init__(self, *call: Any) -> None:
        self._call = call

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


def _pickled_call(function: Any, *arguments: Any) -> bytes:
    """Bytes that unpickle to what the function returns."""
    return pickle.dumps(_Call(function, arguments))


class _PortablePickler(pickle.Pickler):
    def reducer_override(self, thing: object) -> Any:
        """Linux cannot unpickle a Windows path. A job's paths are only there to be named in errors."""
        return (Path, (thing.as_posix(),)) if isinstance(thing, Path) else NotImplemented


def _pickled(thing: object) -> bytes:
    file = io.BytesIO()
    _PortablePickler(file).dump(thing)
    return file.getvalue()


def _relay(wanted: Mapping[str, str], batch: bytes) -> bytes:
    with closing(run_locally(iter([Job(_run_pickled, wanted, batch)]), 1)) as done:
        return next(done)


def _run_pickled(wanted: Mapping[str, str], batch: bytes) -> bytes:
    if cause := _difference(wanted, versions()):
        raise BadInput(cause, place=say("a worker that joined later"))
    return _pickled(pickle.loads(batch).run())

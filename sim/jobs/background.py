"""Slow work in a spawned process of low priority. PyBullet holds the GIL, so a thread would not do."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.sim.jobs.job import Job

Send = Callable[[Any], None]


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _serve(pipe: Connection, job: Job[object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the window decides what Ctrl-C means
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)
    with contextlib.suppress(BrokenPipeError):
        try:
            job.run(pipe.send)
        except BadInput as error:
            pipe.send(error)
        except Exception as error:
            traceback.print_exc()
            pipe.send(BadInput(say("the work stopped unexpectedly ({reason})", reason=repr(error)[:200])))


class Background:
    """Runs a job, with `send` before its arguments. `poll` gives what it sends, and any error as `BadInput`."""

    def __init__(self, job: Job[object]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(theirs, job), daemon=True)
        self._process.start()
        theirs.close()
        self.done = False

    def poll(self, wait_s: float = 0.0, most: int = 400) -> list[Any]:
        found: list[Any] = []
        while not self.done and len(found) < most and self._pipe.poll(0 if found else wait_s):
            try:
                found.append(self._pipe.recv())
            except (EOFError, OSError):
                self._process.join(2)
                if self._process.exitcode:
                    found.append(
                        BadInput(say("the work stopped unexpectedly ({reason})", reason=self._process.exitcode))
                    )
                self.close()
        return found

    def close(self) -> None:
        self.done = True
        self._process.kill()
        self._process.join()
        self._pipe.close()

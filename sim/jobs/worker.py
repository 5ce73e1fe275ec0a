"""The one kind of process that Tada starts. PyBullet holds the GIL, so a thread would not do.

`multiprocessing` would run the caller's main script again in each child, which breaks a script that has no main guard.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from queue import SimpleQueue
from typing import Any, Literal

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.sim.jobs import worker_main
from tada.sim.jobs.job import Job

Inbox = SimpleQueue[tuple["Worker", bytes | None]]
MessageKind = Literal["sent", "returned", "raised", "died"]


def stopped(reason: object) -> BadInput:
    return BadInput(say("the work stopped unexpectedly ({reason})", reason=str(reason)[:200]))


class Worker:
    """A process that runs jobs one after another, and ends when its parent does. It may start workers of its own.

    Its messages arrive in `inbox`, for `decode`. It has a process group of its own, so a terminal's Ctrl-C reaches
    only the parent, which decides what that means.
    """

    def __init__(self, *, urgent: bool, inbox: Inbox | None = None) -> None:
        self.inbox: Inbox = inbox or SimpleQueue()
        isolation: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            priority = 0 if urgent else subprocess.BELOW_NORMAL_PRIORITY_CLASS
            isolation = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", worker_main.__file__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={"OPENBLAS_NUM_THREADS": "1"} | os.environ,
                **isolation,
            )
        except OSError as error:
            raise stopped(error.strerror) from None
        threading.Thread(target=self._listen, daemon=True).start()
        self._send((sys.path, urgent))

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def submit(self, job: Job[object], *, sends: bool = False) -> None:
        """With `sends`, the job's first argument is a function that sends a message to the parent."""
        self._send((job, sends))

    def decode(self, message: bytes | None) -> tuple[MessageKind, Any]:
        if message is None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(2)
            return "died", stopped(self._process.returncode)
        decoded: tuple[MessageKind, Any] = pickle.loads(message)
        return decoded

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._process.wait()

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # it has died, and `_listen` says so
            worker_main.write(self._process.stdin, message)

    def _listen(self) -> None:
        assert self._process.stdout
        with contextlib.suppress(OSError), self._process.stdout as pipe:
            if any(line.endswith(worker_main.READY) for line in pipe):
                for message in worker_main.read(pipe):
                    self.inbox.put((self, message))
        self.inbox.put((self, None))

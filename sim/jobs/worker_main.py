"""The program that a worker process runs, and the framing of the messages between it and its parent.

It is started by its path and imports only the standard library, so it is listening within milliseconds: a big job does
not hold its parent up, and a parent that dies is noticed even while Tada is still being imported.
"""

from __future__ import annotations

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Iterator
from queue import SimpleQueue
from typing import IO

READY = b"tada is ready\n"  # anything before it was printed by Python's own start-up


def write(pipe: IO[bytes], message: object) -> None:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(data).to_bytes(8, "little") + data)
    pipe.flush()


def read(pipe: IO[bytes]) -> Iterator[bytes]:
    """Each whole message, still pickled, until the other side has gone. Windows says that with an error."""
    try:
        while (size := int.from_bytes(pipe.read(8), "little")) and len(data := pipe.read(size)) == size:
            yield data
    except OSError:
        return


def picklable(error: Exception) -> Exception:
    """The error that is being handled, fit to be pickled, and with its traceback as a note."""
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(repr(error))
    copy.add_note(traceback.format_exc())
    return copy


def _serve() -> None:
    # Move the pipes off the standard streams. A stray print would corrupt the output, and on Windows a thread that is
    # blocked on standard input stops any library with its own C runtime from loading.
    from_parent = os.fdopen(os.dup(0), "rb")
    to_parent = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2 if sys.stderr else nowhere, 1)
    to_parent.write(READY)
    requests: SimpleQueue[bytes] = SimpleQueue()
    reply_lock = threading.Lock()

    def listen() -> None:
        for request in read(from_parent):
            requests.put(request)
        os._exit(0)  # the system closes the pipe however the parent ends

    def reply(kind: str, value: object) -> None:
        with reply_lock:
            try:
                write(to_parent, (kind, value))
            except OSError:
                os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    sys.path[:], urgent = pickle.loads(requests.get())
    if not urgent and hasattr(os, "nice"):
        os.nice(10)
    while True:
        request = requests.get()
        try:
            job, sends = pickle.loads(request)
            reply("returned", job.run(lambda value: reply("sent", value)) if sends else job.run())
        except Exception as error:
            reply("raised", picklable(error))


if __name__ == "__main__":
    try:
        _serve()
    finally:
        os._exit(1)  # an orderly exit would wait for the pipe that is being read

"""Where to leave a file for Bullet, which on Windows opens only names in ASCII: not those under C:\\Users\\민지."""

from __future__ import annotations

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path


@cache
def ascii_temp_folder() -> str:
    for folder in _temporary_folders():
        if folder and folder.isascii():
            with contextlib.suppress(OSError):
                handle, path = tempfile.mkstemp(dir=folder)
                os.close(handle)
                Path(path).unlink()
                return folder
    return tempfile.gettempdir()


def _temporary_folders() -> Iterator[str | None]:
    yield tempfile.gettempdir()
    if sys.platform == "win32":
        import ctypes

        short = ctypes.create_unicode_buffer(1024)  # the name that DOS would give it, if the disk keeps those
        ctypes.windll.kernel32.GetShortPathNameW(tempfile.gettempdir(), short, len(short))
        yield short.value
    yield from map(os.environ.get, ("PROGRAMDATA", "PUBLIC"))
    yield from ("/tmp", "/var/tmp")

"""Keeping C libraries' chatter away from users and from `--json`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

STDERR = 2


@contextmanager
def silenced(descriptor: int) -> Iterator[None]:
    """Discard what is written to a file descriptor meanwhile."""
    saved = os.dup(descriptor)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), descriptor)
    try:
        yield
    finally:
        os.dup2(saved, descriptor)
        os.close(saved)

"""The shipped scenes: the sandbox's gallery, the regression suite and the benchmarks' input."""

from __future__ import annotations

import os
from pathlib import Path

from tada.models.base.errors import BadInput
from tada.models.base.text import say

FOLDER = Path(__file__).parent


def scene_files(folder: Path = FOLDER) -> list[Path]:
    """The TOML files in and below a folder, in order, less hidden ones such as editors and macOS leave."""
    found = []
    for parent, folders, files in os.walk(folder, onerror=_refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in files if name.lower().endswith(".toml") and not name.startswith(".")]
    return sorted(found)


def _refuse(error: OSError) -> None:
    """A folder that was passed over in silence would hide the scenes that fail in it."""
    raise BadInput(say("the folder cannot be read ({reason})", reason=error.strerror), error.filename) from None

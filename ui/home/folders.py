"""Where Tada keeps a user's files. `TADA_HOME` moves them all to one folder."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Settings, saved games and saved stacks. It may not exist yet."""
    return Path(os.environ.get("TADA_HOME") or platformdirs.user_data_dir("tada", appauthor=False))


def saves_folder() -> Path:
    return data_folder() / "saves"


def stacks_folder() -> Path:
    return data_folder() / "stacks"

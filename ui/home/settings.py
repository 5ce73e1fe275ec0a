"""The few things that Tada remembers between runs."""

from __future__ import annotations

import contextlib
import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from tada.models.base.documents import Count, Flag, read_json
from tada.models.base.errors import BadInput
from tada.models.base.files import write_atomically
from tada.ui.home.folders import data_folder

FORMAT = 1


class _Stored(BaseModel):
    model_config = ConfigDict(extra="allow")  # keys that we do not know are written back as they were

    format: Count = FORMAT
    language: Literal["en", "ko"] | None = None  # None follows the system
    muted: Flag = False
    seen: list[str] = []  # the lessons that have been shown
    best_scores: dict[str, Count] = {}


class Settings:
    """Change `values`, then `save`. A file that cannot be read is explained in `problem`, and never overwritten."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "settings.json"
        self.values = _Stored()
        self.problem: BadInput | None = None
        if self.path.exists():
            try:
                document = read_json(self.path)
                document.format_number(FORMAT)
                self.values = document.parse(_Stored)
            except BadInput as error:
                self.problem = error

    def save(self) -> None:
        if not self.problem:
            with contextlib.suppress(OSError):  # a preference is not worth interrupting play for
                write_atomically(self.path, json.dumps(self.values.model_dump(), indent=1) + "\n")

    def has_seen(self, lesson: str) -> bool:
        return lesson in self.values.seen

    def mark_seen(self, lesson: str) -> None:
        if not self.has_seen(lesson):
            self.values.seen.append(lesson)
            self.save()

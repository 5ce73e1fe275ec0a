"""The few things that Tada remembers between runs."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

from tada.models.base.documents import Count, Flag, folded
from tada.ui.home.folders import data_folder
from tada.ui.home.remembered import Remembered

FORMAT = 1


class _SettingsFile(BaseModel):
    model_config = ConfigDict(extra="allow")  # keys that we do not know are written back as they were

    format: Count = FORMAT
    language: Annotated[Literal["en", "ko"], BeforeValidator(folded)] | None = None  # None follows the system
    muted: Flag = False
    seen: list[str] = []  # the lessons that have been shown
    setups: dict[str, dict[str, Any]] = {}  # by game: what its set-up screen last started


class Settings(Remembered[_SettingsFile]):
    def __init__(self, path: Path | None = None) -> None:
        super().__init__(path or data_folder() / "settings.json", _SettingsFile)

    def is_indivisible(self, keys: tuple[str, ...]) -> bool:
        return keys[:-1] == ("setups",)

    def has_seen(self, lesson: str) -> bool:
        return lesson in self.values.seen

    def mark_seen(self, lesson: str) -> None:
        if not self.has_seen(lesson):
            self.values.seen.append(lesson)
            self.save()

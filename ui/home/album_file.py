"""What `album.json` holds. Every key that a release has added has a default, so an older album opens as it is."""

from __future__ import annotations

import re
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints

from tada.models.base.documents import Count, Name, fold
from tada.models.base.text import say
from tada.sim.turns.game import FACE_COUNT
from tada.ui import locale

FORMAT = 1
UNNAMED = "Player {number}"
_Key = Annotated[str, StringConstraints(pattern=r"^[0-9a-f-]{1,40}$")]  # it is part of a file's name

PhotoSubject = Literal["act", "leo", "ladder", "stack"]


class _AlbumEntry(BaseModel):
    model_config = ConfigDict(extra="allow")  # keys that we do not know are written back as they were


class PlayerRecord(_AlbumEntry):
    name: Name
    seen: AwareDatetime
    face: Annotated[Count, Field(lt=FACE_COUNT)] | None = None  # `Album.faces` finds one for whoever has none
    stars: dict[str, Annotated[Count, Field(le=3)]] = {}  # by puzzle
    medals: dict[str, list[str]] = {}  # by puzzle
    counts: dict[str, Count] = {}  # circus, circus_won, leo, leo_won, ladder
    most: dict[str, int] = {}  # act, and each `show_record`
    least: dict[str, Count] = {}  # leo_hours: from the first morning to the haircut, at 24 hours a day

    @property
    def shown(self) -> str:
        """The name, which for a seat that was given none is in the present language."""
        number = unnamed_number(self.name)
        return locale.tr(say("Player {number}", number=number)) if number else self.name


class Photo(_AlbumEntry):
    """A best act and a finished ladder have a `name`, a win at Leo has a `team`, and a saved stack is nobody's."""

    subject: PhotoSubject = "act"
    name: Name | None = None
    team: list[Name] = []
    points: int = 0  # of an act or a stack; the stars of a ladder
    act: Count = 0
    day: Count = 0  # of Leo's haircut
    taken: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))

    @property
    def owners(self) -> list[str]:
        return [self.name] if self.name else self.team


class AlbumFile(_AlbumEntry):
    format: Count = FORMAT
    players: dict[str, PlayerRecord] = {}
    photos: dict[_Key, Photo] = {}


def unnamed_number(name: str) -> str | None:
    """An unnamed seat is the same person in every language."""
    digits = re.search(r"\d+", name)
    if digits is None:
        return None
    templates = (
        UNNAMED,
        *(locale.catalogue(code).get(UNNAMED, "") for code in locale.LANGUAGES if not name.isascii()),
    )
    return digits[0] if name in (template.format(number=digits[0]) for template in templates) else None


def key_of(name: str) -> str:
    """Letter case and stray spaces make nobody a new player."""
    number = unnamed_number(name)
    return fold(UNNAMED.format(number=number) if number else name)

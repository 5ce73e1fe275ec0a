"""The album: who has played here, their stars and records, and photographs of their best acts."""

from __future__ import annotations

import contextlib
import io
import re
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from PIL import Image, ImageOps
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints

from tada.models.base.documents import Count, Name, fold
from tada.models.base.errors import BadInput
from tada.models.base.files import read_bytes, write_atomically
from tada.models.base.text import Text, say
from tada.ui import locale
from tada.ui.home.folders import data_folder
from tada.ui.home.remembered import Remembered

FORMAT = 1
PHOTO_SIZE = (960, 720)
_MOST_PHOTO_BYTES = 20_000_000
_UNNAMED = "Player {number}"
_Key = Annotated[str, StringConstraints(pattern=r"^[0-9a-f-]{1,40}$")]  # it is part of a file's name


class _AlbumEntry(BaseModel):
    model_config = ConfigDict(extra="allow")  # keys that we do not know are written back as they were


class PlayerRecord(_AlbumEntry):
    name: Name
    seen: AwareDatetime
    stars: dict[str, Annotated[Count, Field(le=3)]] = {}  # by puzzle
    counts: dict[str, Count] = {}  # circus, circus_won, leo, leo_won
    most: dict[str, int] = {}  # show, relaxed_show, act
    least: dict[str, Count] = {}  # leo_hours: from the first morning to the haircut, at 24 hours a day

    @property
    def shown(self) -> str:
        """The name, which for a seat that was given none is in the present language."""
        number = _unnamed_number(self.name)
        return locale.tr(say("Player {number}", number=number)) if number else self.name


class Photo(_AlbumEntry):
    name: Name
    points: int
    act: Count
    taken: AwareDatetime


class _AlbumFile(_AlbumEntry):
    format: Count = FORMAT
    players: dict[str, PlayerRecord] = {}
    photos: dict[_Key, Photo] = {}


class Showing(NamedTuple):
    """How one person did in a game of Meeple Circus."""

    name: str
    points: int
    won: bool
    best_act: int


def _unnamed_number(name: str) -> str | None:
    """An unnamed seat is the same person in every language."""
    digits = re.search(r"\d+", name)
    if digits is None:
        return None
    templates = (
        _UNNAMED,
        *(locale.catalogue(code).get(_UNNAMED, "") for code in locale.LANGUAGES if not name.isascii()),
    )
    return digits[0] if name in (template.format(number=digits[0]) for template in templates) else None


def _show_record(timed: bool) -> str:
    return "show" if timed else "relaxed_show"


def key_of(name: str) -> str:
    """Letter case and stray spaces make nobody a new player."""
    number = _unnamed_number(name)
    return fold(_UNNAMED.format(number=number) if number else name)


class Album(Remembered[_AlbumFile]):
    """Each change is saved at once, and says whether it was. If not, `trouble` says why."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or data_folder() / "album"
        super().__init__(self._folder / "album.json", _AlbumFile)

    def resolve(self, keys: tuple[str, ...], base: Any, ours: Any, theirs: Any) -> Any:
        """Both windows' games are counted, and the better record stands."""
        match keys:
            case ("players", _, "counts", _):
                return max(0, ours + theirs - (base or 0))
            case ("players", _, "stars" | "most", _):
                return max(ours, theirs)
            case ("players", _, "least", _):
                return min(ours, theirs)
        return ours

    @property
    def trouble(self) -> Text | BadInput:
        return self.problem or say("The album could not be saved in {folder}", folder=str(self._folder))

    @property
    def players(self) -> list[PlayerRecord]:
        """Whoever played last comes first."""
        return sorted(self.values.players.values(), key=lambda player: player.seen, reverse=True)

    @property
    def names(self) -> list[str]:
        """Those that were typed, to be offered again."""
        return [player.name for player in self.players if not _unnamed_number(player.name)]

    @property
    def player(self) -> str:
        """Who is most likely at the window."""
        return next((player.shown for player in self.players), locale.tr(say("Player {number}", number=1)))

    def stars(self, name: str) -> dict[str, int]:
        player = self.values.players.get(key_of(name))
        return dict(player.stars) if player else {}

    def best_show(self, name: str, *, timed: bool) -> int:
        """A player's highest score in a game of Meeple Circus."""
        player = self.values.players.get(key_of(name))
        return player.most.get(_show_record(timed), 0) if player else 0

    def photos(self, name: str | None = None) -> dict[str, Photo]:
        """Everyone's with the newest first, or one player's with the best first."""
        photos = sorted(self.values.photos.items(), key=lambda item: item[1].taken, reverse=True)
        if name is None:
            return dict(photos)
        own = [item for item in photos if key_of(item[1].name) == key_of(name)]
        return dict(sorted(own, key=lambda item: -item[1].points))

    def image(self, key: str) -> Image.Image | None:
        """None if the photograph's file is lost or damaged."""
        with contextlib.suppress(BadInput, OSError, ValueError, Image.DecompressionBombError):
            image = Image.open(io.BytesIO(read_bytes(self._file(key), _MOST_PHOTO_BYTES)), formats=["JPEG"])
            return ImageOps.fit(image.convert("RGB"), PHOTO_SIZE)
        return None

    def _file(self, key: str) -> Path:
        return self._folder / f"{key}.jpg"

    def _seen_now(self, name: str) -> PlayerRecord:
        now = datetime.now(UTC)
        player = self.values.players.setdefault(key_of(name), PlayerRecord(name=name, seen=now))
        player.seen = now
        return player

    def note_names(self, names: Iterable[str]) -> bool:
        """The first of them becomes `player`."""
        for name in reversed(list(names)):
            self._seen_now(name)
        return self.save()

    def note_stars(self, name: str, puzzle: str, stars: int) -> bool:
        best = self._seen_now(name).stars
        best[puzzle] = max(stars, best.get(puzzle, 0))
        return self.save()

    def note_circus(self, showings: Iterable[Showing], *, timed: bool = True) -> bool:
        for name, points, won, best_act in showings:
            player = self._count_game(name, "circus", won)
            for record, value in ((_show_record(timed), points), ("act", best_act)):
                player.most[record] = max(value, player.most.get(record, value))
        return self.save()

    def adopt_best_show(self, points: int, *, timed: bool) -> None:
        """Take in a best score that has no name. If nobody here has scored as much, it is the first unnamed seat's."""
        record = _show_record(timed)
        if points > max((player.most.get(record, 0) for player in self.players), default=0):
            name = _UNNAMED.format(number=1)
            long_ago = datetime.fromtimestamp(0, UTC)  # so that whoever played last stays `player`
            player = self.values.players.setdefault(key_of(name), PlayerRecord(name=name, seen=long_ago))
            player.most[record] = points

    def note_leo(self, names: Iterable[str], won_at: tuple[int, int] | None) -> bool:
        """`won_at` is the day and the clock's hour."""
        for name in {key_of(name): name for name in names}.values():
            player = self._count_game(name, "leo", won_at is not None)
            if won_at:
                hours = 24 * (won_at[0] - 1) + won_at[1]
                player.least["leo_hours"] = min(hours, player.least.get("leo_hours", hours))
        return self.save()

    def _count_game(self, name: str, game: str, won: bool) -> PlayerRecord:
        player = self._seen_now(name)
        for count in (game, f"{game}_won") if won else (game,):
            player.counts[count] = player.counts.get(count, 0) + 1
        return player

    def add_photo(self, image: Image.Image, name: str, points: int, act: int) -> bool:
        if self.problem:
            return False
        now = datetime.now(UTC)
        data = io.BytesIO()
        key = f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        ImageOps.fit(image.convert("RGB"), PHOTO_SIZE, Image.Resampling.LANCZOS).save(data, "JPEG", quality=92)
        try:
            write_atomically(self._file(key), data.getvalue())
        except OSError:
            return False
        self._seen_now(name)
        self.values.photos[key] = Photo(name=name, points=points, act=act, taken=now)
        return self.save()

    def remove_photo(self, key: str) -> bool:
        return self._remove([key])

    def remove_player(self, name: str) -> bool:
        """With their stars, records and photographs."""
        self.refresh()
        self.values.players.pop(key_of(name), None)
        return self._remove(list(self.photos(name)))

    def _remove(self, photos: list[str]) -> bool:
        """A file goes only once the album no longer lists it."""
        for key in photos:
            self.values.photos.pop(key, None)
        if not self.save():
            return False
        for key in photos:
            with contextlib.suppress(OSError):
                self._file(key).unlink()
        return True

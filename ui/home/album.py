"""The album: who has played here, their faces, stars and records, and photographs."""

from __future__ import annotations

import contextlib
import io
import secrets
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageOps

from tada.models.base.errors import BadInput
from tada.models.base.files import read_bytes, write_atomically
from tada.models.base.text import Text, say
from tada.sim.turns.game import FACE_COUNT, Seat
from tada.ui import locale
from tada.ui.home.album_file import UNNAMED, AlbumFile, Photo, PlayerRecord, key_of, unnamed_number
from tada.ui.home.folders import data_folder
from tada.ui.home.remembered import Remembered

PHOTO_SIZE = (960, 720)
_MOST_PHOTO_BYTES = 20_000_000


class Showing(NamedTuple):
    """How one person did in a game of Meeple Circus."""

    name: str
    points: int
    won: bool
    best_act: int


def show_record(*, timed: bool, dare: bool = False) -> str:
    """Each way of playing has a best score of its own."""
    return ("show" if timed else "relaxed_show") + ("_with_dare" if dare else "")


def free_face(worn: Iterable[int | None], among: Iterable[int] = range(FACE_COUNT)) -> int:
    """The first of those that are worn least."""
    return min(among, key=Counter(worn).__getitem__)


class Album(Remembered[AlbumFile]):
    """Each change is saved at once, and says whether it was. If not, `trouble` says why."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or data_folder() / "album"
        super().__init__(self._folder / "album.json", AlbumFile)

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
        return [player.name for player in self.players if not unnamed_number(player.name)]

    @property
    def player(self) -> str:
        """Who is most likely at the window."""
        return next((player.shown for player in self.players), locale.tr(say("Player {number}", number=1)))

    @property
    def faces(self) -> dict[str, int]:
        """By the players' keys. Release 2 kept none, and its players are given those that are free."""
        players = self.values.players
        faces = {key: player.face for key, player in players.items() if player.face is not None}
        for key in players:
            faces.setdefault(key, free_face(faces.values()))
        return faces

    def face(self, name: str) -> int:
        """A player's own, or the one that a newcomer would get."""
        faces = self.faces
        return faces.get(key_of(name), free_face(faces.values()))

    def medals(self, name: str) -> dict[str, list[str]]:
        player = self.values.players.get(key_of(name))
        return dict(player.medals) if player else {}

    def stars(self, name: str) -> dict[str, int]:
        player = self.values.players.get(key_of(name))
        return dict(player.stars) if player else {}

    def best_show(self, name: str, *, timed: bool, dare: bool = False) -> int:
        """A player's highest score in a game of Meeple Circus."""
        player = self.values.players.get(key_of(name))
        return player.most.get(show_record(timed=timed, dare=dare), 0) if player else 0

    def photos(self, name: str | None = None) -> dict[str, Photo]:
        """Everyone's with the newest first; or one player's, with the highest points first."""
        photos = sorted(self.values.photos.items(), key=lambda item: item[1].taken, reverse=True)
        if name is None:
            return dict(photos)
        own = [item for item in photos if key_of(name) in map(key_of, item[1].owners)]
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
        for key, face in self.faces.items():  # so that nobody's face depends on who comes or goes later
            self.values.players[key].face = face
        return player

    def note_players(self, seats: Iterable[Seat]) -> bool:
        """The first of them becomes `player`. Each keeps the seat's face, unless that takes another player's."""
        seats = list(seats)
        for seat in sorted(seats, key=lambda seat: seat.face is None):
            others = [face for key, face in self.faces.items() if key != key_of(seat.name)]
            player = self._seen_now(seat.name)
            if seat.face is not None and others.count(seat.face) <= others.count(free_face(others)):
                player.face = seat.face
        if seats:
            self._seen_now(seats[0].name)
        return self.save()

    def note_stars(self, name: str, puzzle: str, stars: int, medals: Iterable[str] = ()) -> bool:
        player = self._seen_now(name)
        player.stars[puzzle] = max(stars, player.stars.get(puzzle, 0))
        if all_medals := {*player.medals.get(puzzle, ()), *medals}:
            player.medals[puzzle] = sorted(all_medals)
        return self.save()

    def has_finished_the_ladder(self, name: str) -> bool:
        player = self.values.players.get(key_of(name))
        return player is not None and "ladder" in player.counts

    def note_ladder(self, name: str) -> bool:
        self._seen_now(name).counts["ladder"] = 1
        return self.save()

    def note_circus(self, showings: Iterable[Showing], *, timed: bool = True, dare: bool = False) -> bool:
        for name, points, won, best_act in showings:
            player = self._count_game(name, "circus", won)
            for record, value in ((show_record(timed=timed, dare=dare), points), ("act", best_act)):
                player.most[record] = max(value, player.most.get(record, value))
        return self.save()

    def adopt_best_show(self, points: int, *, timed: bool) -> None:
        """Take in a best score that has no name. If nobody here has scored as much, it is the first unnamed seat's."""
        record = show_record(timed=timed)
        if points > max((player.most.get(record, 0) for player in self.players), default=0):
            name = UNNAMED.format(number=1)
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

    def add_photo(self, image: Image.Image, photo: Photo) -> bool:
        if self.problem:
            return False
        data = io.BytesIO()
        key = f"{photo.taken:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        ImageOps.fit(image.convert("RGB"), PHOTO_SIZE, Image.Resampling.LANCZOS).save(data, "JPEG", quality=92)
        try:
            write_atomically(self._file(key), data.getvalue())
        except OSError:
            return False
        if photo.name:
            self._seen_now(photo.name)
        self.values.photos[key] = photo
        return self.save()

    def remove_photo(self, key: str) -> bool:
        return self._remove([key])

    def remove_player(self, name: str) -> bool:
        """With their stars, records and photographs. A team's photograph stays for the rest of the team."""
        self.refresh()
        self.values.players.pop(key_of(name), None)
        theirs = self.photos(name)
        for photo in theirs.values():
            photo.team = [other for other in photo.team if key_of(other) != key_of(name)]
        return self._remove([key for key, photo in theirs.items() if not photo.team])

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

"""Finding the games that can be continued, without opening more of them than are wanted."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from tada.models.base.errors import BadInput
from tada.models.base.files import stamp
from tada.models.base.text import Text
from tada.sim.turns.game import Games, Seat, Standing
from tada.sim.turns.match import Match
from tada.sim.turns.saves import read_record, restore

_HEAD = re.compile(rb'"game":\s*"(\w+)",\s*"over":\s*(true|false)')  # as every release has written it
_HEAD_BYTES = 200


class ListedSave(NamedTuple):
    """What the first lines of a save say. If they say nothing, only opening it can tell."""

    path: Path
    game: str | None = None
    over: bool = False


@dataclass(frozen=True)
class SavedGame:
    """A line of the Continue menu."""

    path: Path
    saved_at: datetime
    game: str
    title: Text
    seats: tuple[Seat, ...]
    standing: Standing
    over: bool
    match: Match[Any, Any] = field(repr=False, compare=False)


def saved_game(path: Path, match: Match[Any, Any]) -> SavedGame:
    """Of the match that was read from `path`."""
    saved_at = datetime.fromtimestamp(found.modified_ns / 1e9) if (found := stamp(path)) else datetime.now()
    game = match.game
    return SavedGame(path, saved_at, game.name, game.title, match.seats, match.standing, match.over, match)


def _listed(path: Path) -> ListedSave:
    try:
        with path.open("rb") as file:
            head = _HEAD.search(file.read(_HEAD_BYTES))
    except OSError:  # opening it as a save says why
        head = None
    return ListedSave(path, head[1].decode(), head[2] == b"true") if head else ListedSave(path)


def list_saves(folder: Path) -> list[ListedSave]:
    """Newest first."""
    stamped = [(found, path) for path in folder.glob("[!.]*.json") if path.is_file() and (found := stamp(path))]
    return [_listed(path) for _stamp, path in sorted(stamped, reverse=True)]


def unfinished_saves(folder: Path, games: Games) -> Iterator[SavedGame | BadInput]:
    """The unfinished saves of `games`, newest first, each opened as it is reached. One that cannot be is an error."""
    for path, game, over in list_saves(folder):
        if over or (game is not None and game not in games):
            continue
        try:
            record = read_record(path)
            if not record.over and record.game in games:
                yield saved_game(path, restore(record, games, path))
        except BadInput as error:
            yield error

"""Saving after every action, and finding the games that can be continued."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from tada.models.base.errors import BadInput
from tada.models.base.files import Stamp, stamp
from tada.models.base.text import Text, say
from tada.sim.turns.game import Games, Seat, Standing
from tada.sim.turns.match import Match
from tada.sim.turns.saves import load_match, read_record, restore, save_match


class Autosaver:
    """Keeps one match in one file. It never raises for a save that fails, and never replaces another's file."""

    def __init__(self, match: Match[Any, Any], folder: Path, resumed: tuple[Path, Stamp | None] | None = None) -> None:
        """Save a new game in `folder` under a name of its own, now and after every action."""
        self.match = match
        self.warning: Text | None = None  # why the latest save failed, until one succeeds
        self._folder = folder
        self.path, self._stamp = resumed or (self._new_path(), None)
        match.listen(lambda events: self.save())
        if not resumed:
            self.save()

    @classmethod
    def resume(cls, path: Path, games: Games) -> Autosaver:
        """Open a save as `match`, and go on saving to it. A bad one raises `BadInput` and is left untouched."""
        before = stamp(path)
        return cls(load_match(path, games), path.parent, (path, before))

    def save(self) -> bool:
        """Save now, as after `Match.keep` or before closing. If that fails, `warning` says why and play goes on."""
        while stamp(self.path) not in (None, self._stamp):  # another window is playing this file: leave it to them
            self.path = self._new_path()
            self._stamp = None
        try:
            save_match(self.match, self.path)
        except BadInput as error:
            self.warning = say("The game could not be saved: {reason}. You can play on.", reason=error.cause)
            return False
        self.warning, self._stamp = None, stamp(self.path)
        return True

    def _new_path(self) -> Path:
        return self._folder / f"{self.match.game.name}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.json"


@dataclass(frozen=True)
class SavedGame:
    """A line of the Continue menu."""

    path: Path
    saved_at: datetime
    game: str
    title: Text
    seats: tuple[Seat, ...]
    standing: Standing
    match: Match[Any, Any] = field(repr=False, compare=False)


def saved_game(path: Path, match: Match[Any, Any]) -> SavedGame:
    """Of the match that was read from `path`."""
    saved_at = datetime.fromtimestamp(found.modified_ns / 1e9) if (found := stamp(path)) else datetime.now()
    return SavedGame(path, saved_at, match.game.name, match.game.title, match.seats, match.standing, match)


def saves_in(folder: Path) -> list[Path]:
    """Newest first."""
    stamped = ((found, path) for path in folder.glob("[!.]*.json") if (found := stamp(path)))
    return [path for _stamp, path in sorted(stamped, reverse=True)]


def unfinished_saves(folder: Path, games: Games) -> tuple[list[SavedGame], list[BadInput]]:
    """The unfinished saves of `games` in `folder`, newest first, and the reason for each file that cannot be opened."""
    saves = []
    problems = []
    for path in saves_in(folder):
        try:
            record = read_record(path)
            if not record.over and record.game in games:
                saves.append(saved_game(path, restore(record, games, path)))
        except BadInput as error:
            problems.append(error)
    return saves, problems

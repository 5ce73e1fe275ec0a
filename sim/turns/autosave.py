"""Saving after every action. The writing is done in a thread, so that a long game or a slow disk holds nothing up."""

from __future__ import annotations

import secrets
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import datetime
from pathlib import Path
from typing import Any

from tada.models.base.errors import BadInput
from tada.models.base.files import Stamp, stamp
from tada.models.base.text import Text, say
from tada.sim.turns.game import Games
from tada.sim.turns.match import Match
from tada.sim.turns.record import Record
from tada.sim.turns.saves import load_match, save_record


class Autosaver:
    """Keeps one match in one file. It never raises for a save that fails, and never replaces another's file."""

    def __init__(self, match: Match[Any, Any], folder: Path, resumed: tuple[Path, Stamp | None] | None = None) -> None:
        """Save a new game in `folder` under a name of its own, now and after every action."""
        self.match = match
        self.problem: Text | None = None  # why the latest save failed, until one succeeds
        self.wait_s: float | None = None  # the longest that `save` waits for the writing. None is until it is done
        self._folder = folder
        self._thread = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self.path, self._stamp = resumed or (self._new_path(), None)
        match.listen(lambda events: self.save())
        if not resumed:
            self.save()

    @classmethod
    def resume(cls, path: Path, games: Games) -> Autosaver:
        """Open a save as `match`, and go on saving to it. A bad one raises `BadInput` and is left untouched."""
        before = stamp(path)
        return cls(load_match(path, games), path.parent, (path, before))

    @property
    def warning(self) -> Text | None:
        problem = self.problem
        return problem and say("The game could not be saved: {reason}. You can play on.", reason=problem)

    def save_soon(self) -> Future[None]:
        """Start to save the match as it is now, in place of any save that has not begun yet."""
        if self._writing:
            self._writing.cancel()
        self._writing = self._thread.submit(self._write, self.match.record)
        return self._writing

    def save(self) -> bool:
        """Save now, as after `Match.keep`. If that fails, `warning` says why and play goes on."""
        for writing in wait([self.save_soon()], self.wait_s).done:
            writing.result()
        return self.problem is None

    def finish(self) -> None:
        """Wait for the latest save, however long it takes."""
        if self._writing:
            self._writing.result()

    def _write(self, record: Record) -> None:
        while stamp(self.path) not in (None, self._stamp):  # another window is playing this file: leave it to them
            self.path = self._new_path()
            self._stamp = None
        try:
            save_record(record, self.path)
        except BadInput as error:
            self.problem = error.cause
        else:
            self.problem = None
            self._stamp = stamp(self.path)

    def _new_path(self) -> Path:
        return self._folder / f"{self.match.game.name}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.json"

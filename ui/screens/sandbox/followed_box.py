"""A box's folder, followed as it changes: its drawings are read again, and its cards and puzzles judged again."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say
from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import Box
from tada.sim.jobs.background import Background, Standby
from tada.sim.jobs.job import Job
from tada.sim.scene.review import Review
from tada.ui.app import App
from tada.ui.engine import synth
from tada.ui.locale import _, tr
from tada.ui.screens.sandbox import jobs
from tada.ui.screens.sandbox.jobs import BoxUpdate, Reviews

_LONGEST_PENDING_S = 3.0  # a change that leaves the files as they were brings no new box


class FollowedBox:
    """`changed` is called with each update. While the folder cannot be read, `box` is the last that could."""

    def __init__(self, app: App, folder: Path, box: Box, changed: Callable[[BoxUpdate], object]) -> None:
        self._app = app
        self.folder = folder.absolute()
        self.box = box
        self._changed = changed
        self._reader = Background(Job(jobs.follow_box, self.folder), urgent=True)
        self._reviewer = Standby()
        self._writer = Standby(urgent=True)
        self._writes: list[Job[object]] = []
        self._written_s = 0.0  # when the writer was last busy
        self.has_been_read = False
        self.unread: list[BadInput] = []  # why the folder, or each of some drawings, cannot be read
        self.broken: dict[tuple[bool, str], Review] = {}  # by whether it is a puzzle, and its id
        self.pending_keys: dict[str, dict[str, Any]] = {}  # by kind, the changes that have not come back in a box yet
        self._review_error: BadInput | None = None

    def close(self) -> None:
        for worker in (self._reader, self._reviewer, self._writer):
            worker.close()

    @property
    def errors(self) -> list[BadInput]:
        return [*self.unread, self._review_error] if self._review_error else self.unread

    @property
    def is_reviewing(self) -> bool:
        return self._reviewer.is_busy

    def change_piece(self, kind: Kind, keys: Mapping[str, Any]) -> None:
        self.pending_keys.setdefault(kind.name, {}).update(keys)
        self._writes.append(Job(jobs.store_keys, self.folder, kind, dict(keys)))

    @property
    def lost_pieces(self) -> list[str]:
        """Those whose drawings have been deleted or renamed."""
        return [name for name, kind in self.box.own_kinds.items() if kind.files and not kind.files[0].exists()]

    def remove_lost_pieces(self) -> None:
        lost = self.lost_pieces
        tiles = [tile for tile in self.box.own("tiles") if set(self.box.tiles[tile].pieces) <= set(lost)]
        self._writes.append(Job(jobs.take_out, self.folder, lost, tiles))

    def add_piece(self, path: Path) -> None:
        self._writes.append(Job(jobs.copy_in, self.folder, path))

    def update(self, *, may_change: bool) -> None:
        """A new box waits until the pieces `may_change`."""
        for error in self._writer.poll():
            self.pending_keys.clear()
            self._app.notify(error_words(error), warning=True)
        if self._writes and not self._writer.is_busy:
            self._writer.submit(self._writes.pop(0))
        if self._writer.is_busy:
            self._written_s = self._app.time_s
        elif self._app.time_s > self._written_s + _LONGEST_PENDING_S:
            self.pending_keys.clear()
        for result in self._reader.poll() if may_change else ():
            if isinstance(result, BoxUpdate):
                self._take_box(result)
            else:
                self._take_errors([result])
        for result in self._reviewer.poll():
            if isinstance(result, Reviews):
                self._take_reviews(result)
            else:
                self._review_error = result

    def _take_errors(self, errors: list[BadInput]) -> None:
        new = [error for error in errors if str(error) not in map(str, self.unread)]
        self.unread = errors
        if new:
            self._app.notify(error_words(new[0]), warning=True)

    def _take_box(self, update: BoxUpdate) -> None:
        self.box = update.box
        self.has_been_read = True
        self._changed(update)
        if not self._writes and not self._writer.is_busy:
            self.pending_keys.clear()
        if update.saved:
            names = ", ".join(self.box.kinds[name].files[0].name for name in update.saved)
            self._app.notify(_("Read {files}.", files=names))
        self._take_errors(list(self.box.unread))
        if self._reviewer.is_busy:  # with a box that is out of date
            self._reviewer.close()
        self._review_error = None
        self._reviewer.submit(Job(jobs.send_reviews, self.box, update.saved))

    def _take_reviews(self, found: Reviews) -> None:
        reviews = {(review.is_puzzle, review.id): review for review in found.reviews}
        before = self.broken
        untouched = {} if found.is_whole_box else {key: old for key, old in before.items() if key not in reviews}
        self.broken = untouched | {key: review for key, review in reviews.items() if not review.passed}
        if new := [tr(review.name) for key, review in self.broken.items() if key not in before]:
            self._app.sound.play(synth.oops, 0.4)
            self._app.notify(_("No longer works: {names}", names=", ".join(new)), warning=True)
        elif reviews and not found.is_whole_box and all(review.passed for review in found.reviews):
            self._app.notify(_("Every card and puzzle that uses it still works."))


def error_words(error: BadInput) -> str:
    """With its file's name, but not the folder, which the designer knows."""
    return tr(BadInput(error.cause, Path(Path(error.file).name), place=error.place) if error.file else error)


class BoxProp:
    """One of a followed box's pieces, for the Prop tab. Its changes are written in the box."""

    def __init__(self, followed: FollowedBox, name: str) -> None:
        self._followed = followed
        self._name = name
        self._kind = followed.box.own_kinds[name]

    @property
    def kind(self) -> Kind:
        self._kind = self._followed.box.own_kinds.get(self._name, self._kind)
        return self._kind

    @property
    def path(self) -> Path | None:
        return self.kind.files[0] if self.kind.files else None

    @property
    def error(self) -> BadInput | None:
        own = (error for error in self._followed.unread if error.file and Path(error.file) in self.kind.files)
        return next(own, None)

    @property
    def progress(self) -> tuple[Text, float] | None:
        return (say("Reading the file"), 0.5) if self._name in self._followed.pending_keys else None

    @property
    def keys(self) -> Mapping[str, Any]:
        keys = self.kind.definition | self._followed.pending_keys.get(self._name, {})
        return {key: value for key, value in keys.items() if value is not None}

    def change(self, keys: Mapping[str, Any]) -> None:
        if any(self.keys.get(key) != value for key, value in keys.items()):
            self._followed.change_piece(self.kind, keys)

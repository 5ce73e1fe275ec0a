"""A prop from a file that is in no box. It is read again whenever the file is saved, and kept with the stack."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from tada.models.base.errors import BadInput
from tada.models.base.files import Stamp, stamp
from tada.models.base.text import Text, say
from tada.models.pieces.kind import Kind
from tada.models.pieces.opening import Changes
from tada.models.pieces.props import portable
from tada.sim.jobs.background import Standby
from tada.sim.jobs.job import Job
from tada.ui.screens.sandbox.jobs import send_prop

_LOOK_EVERY_S = 0.4


class SingleProp:
    """`changed(old, new)` is called with each new version. Its kind gets a name that is not `taken`."""

    def __init__(
        self,
        path: Path,
        known: Mapping[str, Kind],
        taken: Collection[str],
        changed: Callable[[Kind | None, Kind], object],
    ) -> None:
        self.path = path
        self._known = known
        self._taken = taken
        self._changed = changed
        self.kind: Kind | None = None
        self.error: BadInput | None = None
        self.progress: tuple[Text, float] | None = None
        self.keys: dict[str, Any] = {}
        self._worker = Standby(urgent=True)
        self._watched: tuple[Path, ...] = (path,)
        self._since_s = 0.0
        self._read()

    def close(self) -> None:
        self._worker.close()

    def change(self, keys: Mapping[str, Any]) -> None:
        self.keys = {key: value for key, value in {**self.keys, **keys}.items() if value is not None}
        self._read()

    def _stamps(self) -> list[Stamp | None]:
        return [stamp(path) for path in self._watched]

    def _read(self) -> None:
        self._seen = self._stamps()
        self.progress = (say("Reading the file"), 0.0)
        self._worker.submit(Job(send_prop, self.path, Changes(**self.keys), self._known))

    def update(self, seconds: float) -> None:
        for result in self._worker.poll():
            if isinstance(result, Kind):
                self._take(result)
            elif isinstance(result, BadInput):
                self._fail(result)
            else:
                self.progress = result
        self._since_s += seconds
        if self._since_s > _LOOK_EVERY_S:
            self._since_s = 0.0
            if self._stamps() != self._seen:
                self._read()

    def _fail(self, error: BadInput) -> None:
        """The last good shape stays, and a stack that is saved now carries it, since the file would not open."""
        self.error = error
        self.progress = None
        if (old := self.kind) and old.imported:
            self.kind = replace(old, definition=portable(old), imported=None)
            self._changed(old, self.kind)

    def _take(self, kind: Kind) -> None:
        self.error = None
        self.progress = None
        if kind.files != self._watched:
            self._watched = kind.files
            self._seen = self._stamps()
        old = self.kind
        name = old.name if old else kind.name
        while old is None and name in self._taken:
            name += "'"
        self.kind = replace(kind, name=name)
        self._changed(old, self.kind)

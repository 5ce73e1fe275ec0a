"""A JSON file in the user's folder, which several windows may have open at once."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from tada.models.base.documents import read_json
from tada.models.base.errors import BadInput
from tada.models.base.files import MAX_TEXT_BYTES, stamp, write_atomically

Values = TypeVar("Values", bound=BaseModel)

_LOCK_WAIT_S = 3.0
_ABSENT: Any = object()


class Remembered(Generic[Values]):
    """Change `values`, then `save`, which keeps what other windows have saved meanwhile.

    Every field of the model has a default, and that of `format` is the newest number. A file that cannot be read is
    explained in `problem`, and never overwritten.
    """

    def __init__(self, path: Path, model: type[Values], limit: int = MAX_TEXT_BYTES) -> None:
        self.path = path
        self._model = model
        self._limit = limit
        self.values = model()
        self.problem: BadInput | None = None
        self._base = self.values.model_dump(mode="json")  # the file as this window last saw it
        self.refresh()

    def refresh(self) -> None:
        """Take in what other windows have saved. Changes that are not yet saved are kept."""
        found = stamp(self.path)
        if found is None or not found.size:  # a power cut can leave it empty, and then it holds nothing to keep
            self._base = self._model().model_dump(mode="json")
            self.problem = None
            return
        try:
            document = read_json(self.path, self._limit)
            document.format_number(self._model.model_fields["format"].default)
            theirs = document.parse(self._model).model_dump(mode="json")
        except BadInput as error:
            self.problem = error
            return
        self.values = self._model.model_validate(
            self._merged((), self._base, self.values.model_dump(mode="json"), theirs)
        )
        self._base = theirs
        self.problem = None

    def save(self) -> bool:
        """Whether it was written. If not, play goes on, and the next save carries these changes too."""
        with contextlib.suppress(OSError), self._locked():
            self.refresh()
            ours = self.values.model_dump(mode="json")
            text = json.dumps(ours, indent=1) + "\n"
            if not self.problem and len(text) <= self._limit:
                write_atomically(self.path, text)
                self._base = ours
                return True
        return False

    def resolve(self, keys: tuple[str, ...], base: Any, ours: Any, theirs: Any) -> Any:
        """The value at `keys`, where another window has changed it too. `base` is None if it is new."""
        return ours

    def is_indivisible(self, keys: tuple[str, ...]) -> bool:
        """Whether the table at `keys` makes sense only as a whole, so that two windows' changes must not be mixed."""
        return False

    def _merged(self, keys: tuple[str, ...], base: Any, ours: Any, theirs: Any) -> Any:
        """Tables merge key by key, and lists as ordered sets."""
        if theirs == base or ours == base:
            return ours if theirs == base else theirs
        if ours is _ABSENT or theirs is _ABSENT:  # removed by one, and changed by the other
            return ours if theirs is _ABSENT else theirs
        if isinstance(ours, dict) and isinstance(theirs, dict) and not self.is_indivisible(keys):
            tables = (base if isinstance(base, dict) else {}, ours, theirs)
            found = {key: self._merged((*keys, key), *(t.get(key, _ABSENT) for t in tables)) for key in theirs | ours}
            return {key: value for key, value in found.items() if value is not _ABSENT}
        if isinstance(ours, list) and isinstance(theirs, list):
            before = base if isinstance(base, list) else []
            kept = [item for item in theirs if item in ours or item not in before]
            return kept + [item for item in ours if item not in before and item not in theirs]
        return self.resolve(keys, None if base is _ABSENT else base, ours, theirs)

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        """The system lets go of the lock when its holder dies. Waiting too long is a `TimeoutError`."""
        from filelock import FileLock

        self.path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as held:
            with contextlib.suppress(NotImplementedError):  # some network drives have no locks
                held.enter_context(FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=_LOCK_WAIT_S))
            yield

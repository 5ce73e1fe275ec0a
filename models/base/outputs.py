"""Writing the files that users name, so that nothing of theirs is lost.

There is one rule for every kind of output: it replaces only what Tada wrote and nobody has changed since, unless it is
forced. Tada knows its own files by a list of checksums, `.tada-outputs`, which it keeps in the folder beside them. So
the files carry no mark, and are still known when the folder is copied to another machine.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import stat
import sys
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tada.models.base.encodings import legible
from tada.models.base.errors import BadInput, quoted
from tada.models.base.files import draft_beside, drafted, move, noting_reads
from tada.models.base.text import say

CHECKSUMS = ".tada-outputs"
_HEADING = b"# Checksums of the files that Tada wrote in this folder. It replaces no other file without --force.\n"
_LARGEST_OUTPUT_BYTES = 500_000_000  # a larger file is not Tada's, and is not read to find out
# Devices, whatever their ending; a colon, which would write a hidden stream; an ending that Windows would drop.
_RESERVED = re.compile(r'(?i)^(con|prn|aux|nul|(com|lpt)[1-9]) *(\.|$)|[<>:"|?*\0-\x1f]|[^.][. ]+$')


@dataclass(frozen=True)
class _Guard:
    inputs: set[Path] = field(default_factory=set)
    force: bool = False


_guard = _Guard()


@contextlib.contextmanager
def guarding(*, force: bool = False) -> Iterator[None]:
    """One command. No output replaces a file that is read in this block. With `force`, it replaces any other."""
    global _guard
    outer = _guard
    with noting_reads() as inputs:
        _guard = _Guard(inputs, force)
        try:
            yield
        finally:
            _guard = outer


def write_output(path: Path, content: str | bytes, *, force: bool = False) -> None:
    """Write one output, in one step. On `BadInput` whatever was at `path` is untouched."""
    write_outputs({path: content}, force=force)


def write_outputs(
    contents: Mapping[Path, str | bytes], *, obsolete: Collection[Path] = (), force: bool = False
) -> None:
    """Write all of these outputs and delete the `obsolete` files, or raise `BadInput` and change nothing."""
    files = {path: _as_bytes(content) for path, content in contents.items()}
    for path, data in files.items():
        _check(path, data, force=force)
    for path in obsolete:
        with _reporting(path):
            _check_writable(path)
    with _drafted(files) as drafts:
        for path, data in files.items():
            with _reporting(path):
                _record(_real(path), data)
        _move_in(drafts, list(obsolete))


def write_document(path: Path, content: str | bytes) -> None:
    """Save what is the user's own, such as a stack or a game, over the file that they opened or agreed to replace.

    It is not recorded as an output, so no output will replace it. On `BadInput` the old file is untouched.
    """
    write_documents({path: content})


def write_documents(contents: Mapping[Path, str | bytes]) -> None:
    """`write_document` for several files, of which all are written or none."""
    for path in contents:
        with _reporting(path):
            _check_writable(path)
    with _drafted({path: _as_bytes(content) for path, content in contents.items()}) as drafts:
        _move_in(drafts, [])


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse before the long work an output that would be refused after it. `inputs` are files yet to be read."""
    _check(path, None, inputs=inputs)


def check_outputs(*paths: Path | None) -> None:
    """`check_output` for each of a command's outputs that was asked for. One must not replace another."""
    seen = set()
    for path in filter(None, paths):
        if _real(path) in seen:
            raise BadInput(say("{name} is used twice", name=quoted(str(path))))
        seen.add(_real(path))
        check_output(path)


def is_own_output(path: Path) -> bool:
    """Whether Tada wrote this file, and nobody has changed it."""
    try:
        return _checksum(_real(path), _contents(path)) in _recorded(_real(path).parent)
    except OSError:
        return False


def _check(path: Path, new: bytes | None, *, inputs: Iterable[Path] = (), force: bool = False) -> None:
    with _reporting(path):
        _check_writable(path)
        if not path.exists():
            return
        if any(_is_same_file(path, other) for other in (*inputs, *_guard.inputs)):
            raise BadInput(say("this file is being read, so it will not be overwritten; choose another name"), path)
        if force or _guard.force or path.stat().st_size == 0 or is_own_output(path):
            return
        if new is None or _with_unix_lines(_contents(path)) != _with_unix_lines(new):
            cause = say(
                "this was made or changed outside Tada, so it will not be overwritten; "
                "choose another name, or use --force"
            )
            raise BadInput(cause, path)


def _check_writable(path: Path) -> None:
    if sys.platform == "win32" and any(map(_RESERVED.search, path.parts[bool(path.anchor) :])):
        raise BadInput(say("Windows does not allow this name; choose another"), path)
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return
    if not stat.S_ISREG(mode):
        raise BadInput(say("this is a folder or a device, not a file"), path)
    # A rename would replace a read-only file. The mode is tested too, since `access` lets an administrator past.
    if not mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) or not os.access(path, os.W_OK):
        raise BadInput(say("this file is read-only, so it will not be overwritten"), path)


@contextlib.contextmanager
def _drafted(files: Mapping[Path, bytes]) -> Iterator[dict[Path, Path]]:
    with contextlib.ExitStack() as cleanup:
        drafts = {}
        for path, data in files.items():
            with _reporting(path):
                drafts[path] = cleanup.enter_context(drafted(_real(path), data))
        yield drafts


def _move_in(drafts: Mapping[Path, Path], obsolete: list[Path]) -> None:
    """Put each draft in its file's place. One rename is atomic; of several, all are undone if any fails."""
    if len(drafts) == 1 and not obsolete:
        [(path, draft)] = drafts.items()
        with _reporting(path):
            move(draft, _real(path))
        return
    places = {path: _real(path) for path in drafts} | {path: path for path in obsolete}
    old = {path: draft_beside(place) for path, place in places.items() if place.exists()}
    with contextlib.ExitStack() as undo:
        # Every old file goes before any new one comes, so that even a kill cannot leave a mixture of the two.
        for path, aside in old.items():
            with _reporting(path):
                move(places[path], aside)
            undo.callback(move, aside, places[path])
        for path, draft in drafts.items():
            with _reporting(path):
                move(draft, places[path])
            undo.callback(places[path].unlink)
        undo.pop_all()
    for aside in old.values():
        aside.unlink(missing_ok=True)


def _record(path: Path, data: bytes) -> None:
    """Add to the folder's list. It is only ever appended to, so commands that run side by side need no lock."""
    recorded = _recorded(path.parent)
    checksum = _checksum(path, data)
    if checksum not in recorded:
        with (path.parent / CHECKSUMS).open("ab") as file:
            file.write((b"" if recorded else _HEADING) + checksum + b"\n")


def _recorded(folder: Path) -> bytes:
    path = folder / CHECKSUMS
    return path.read_bytes() if path.is_file() else b""


def _checksum(path: Path, data: bytes) -> bytes:
    """Of the name too, since a copy under another name is one that somebody meant to keep."""
    name = unicodedata.normalize("NFC", legible(path.name)).casefold()
    return hashlib.sha256(name.encode() + b"/" + _with_unix_lines(data)).hexdigest().encode()


def _with_unix_lines(data: bytes) -> bytes:
    """Version control changes line endings from one machine to the next, and that is no change to the file."""
    return data.replace(b"\r\n", b"\n")


def _contents(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, _LARGEST_OUTPUT_BYTES))


def _as_bytes(content: str | bytes) -> bytes:
    return legible(content).encode() if isinstance(content, str) else content


def _real(path: Path) -> Path:
    """An output is written through a symbolic link, not over it."""
    return Path(os.path.realpath(path))


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:  # `other` does not exist
        return False


@contextlib.contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(say("the file cannot be written ({reason})", reason=error.strerror), path) from None

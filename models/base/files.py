"""Reading files as people really save them, and writing files so that a crash loses nothing."""

from __future__ import annotations

import contextlib
import os
import re
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tada.models.base import formats
from tada.models.base.encodings import decode, legible
from tada.models.base.errors import BadInput
from tada.models.base.text import say

MAX_TEXT_BYTES = 2_000_000
_MAX_REPLACED_BYTES = 500_000_000  # no more of an old file is read to learn its kind
_BUSY_WAITS_S = (0.01, 0.03, 0.1, 0.3)
# Devices, whatever their ending; a colon, which would write a hidden stream; an ending that Windows would drop.
_RESERVED = re.compile(r'(?i)^(con|prn|aux|nul|(com|lpt)[1-9]) *(\.|$)|[<>:"|?*\0-\x1f]|[^.][. ]+$')

_inputs: set[Path] | None = None  # what the command in progress has read
_edited: list[Path] = []


class Stamp(NamedTuple):
    """What changes whenever a file is written."""

    modified_ns: int
    size: int
    inode: int


def stamp(path: Path) -> Stamp | None:
    """None if there is no file."""
    try:
        status = path.stat()
    except (OSError, ValueError):  # a name with a zero byte is a ValueError
        return None
    return Stamp(status.st_mtime_ns, status.st_size, status.st_ino)


def read_bytes(path: Path, limit: int) -> bytes:
    """The contents of an ordinary file of at most `limit` bytes."""
    try:
        status = path.stat()
        data = path.read_bytes() if stat.S_ISREG(status.st_mode) and status.st_size <= limit else None
    except FileNotFoundError:
        raise BadInput(say("there is no such file"), path) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise BadInput(say("the file cannot be read ({reason})", reason=reason), path) from None
    if not stat.S_ISREG(status.st_mode):
        raise BadInput(say("this is a folder or a device, not a file"), path)
    if data is None:
        cause = say("the file has {size:,} bytes, and the limit is {limit:,}", size=status.st_size, limit=limit)
        raise BadInput(cause, path)
    if _inputs is not None:
        _inputs.add(path.absolute())
    return data


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """A text file in any encoding that `decode` knows, and with any line endings."""
    data = read_bytes(path, limit)
    try:
        text = decode(data)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        cause = say("this is not text, or its encoding is mixed or unknown; save the file as UTF-8")
        raise BadInput(cause, path, say("line {line}", line=line)) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, making its folder if need be. On `OSError` the old file is untouched."""
    path = Path(os.path.realpath(path))  # write through a symbolic link, not over it
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # a new file has no permissions to keep
            shutil.copymode(path, draft)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    """Windows will not replace a file while another window, an indexer or a virus scanner is reading it."""
    for wait_s in _BUSY_WAITS_S:
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(wait_s)
    draft.replace(path)


@contextlib.contextmanager
def guarding_inputs() -> Iterator[None]:
    """One command: whatever is read in this block cannot be replaced by an output."""
    global _inputs
    outer = _inputs
    _inputs = set()
    try:
        yield
    finally:
        _inputs = outer


@contextlib.contextmanager
def editing(path: Path) -> Iterator[None]:
    """An explicit edit, such as Save: in this block `path` may be rewritten although it was read."""
    _edited.append(path)
    try:
        yield
    finally:
        _edited.remove(path)


def write_output(path: Path, content: str | bytes) -> None:
    """The one way to write a file that a user named: in one step, and only where `check_output` allows.

    On `BadInput` whatever was at `path` is untouched.
    """
    data = legible(content).encode() if isinstance(content, str) else content
    kind = formats.kind_of(data, path)
    with _writing(path):
        _check(path, kind, (), data)
        write_atomically(path, formats.marked(data, kind))


def check_output(path: Path, kind: str = "", inputs: Iterable[Path] = ()) -> None:
    """Refuse before the long work an output that `write_output` would refuse after it.

    An output replaces only an empty file or an earlier output of its `kind`: an ending such as ".html", by default its
    own. It never replaces a file that the command has read, or one of the `inputs` that it has yet to read.
    """
    with _writing(path):
        _check(path, kind or formats.kind_named(path), inputs, None)


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(say("the file cannot be written ({reason})", reason=error.strerror), path) from None


def _check(path: Path, kind: str, inputs: Iterable[Path], new: bytes | None) -> None:
    if sys.platform == "win32" and any(map(_RESERVED.search, path.parts[bool(path.anchor) :])):
        raise BadInput(say("Windows does not allow this name; choose another"), path)
    try:
        status = path.stat()
    except FileNotFoundError:
        return
    if not stat.S_ISREG(status.st_mode):
        raise BadInput(say("this is a folder or a device, not a file"), path)
    if not _among(path, _edited) and _among(path, [*inputs, *(_inputs or ())]):
        raise BadInput(say("this file is being read, so it will not be overwritten; choose another name"), path)
    with path.open("rb") as file:
        old = file.read(_MAX_REPLACED_BYTES)
    if not old or old == new:
        return
    if not kind or formats.kind_of(old, path) != kind:
        cause = say("this is another kind of file, so it will not be overwritten; was the output's name left out?")
        raise BadInput(cause, path)
    if formats.is_somebodys_work(old, kind):
        cause = say("this was made or changed outside Tada, so it will not be overwritten; choose another name")
        raise BadInput(cause, path)


def _among(path: Path, others: Iterable[Path]) -> bool:
    for other in others:
        with contextlib.suppress(OSError):
            if path.samefile(other):
                return True
    return False

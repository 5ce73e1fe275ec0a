"""Reading files as people really save them, and writing files so that a crash loses nothing."""

from __future__ import annotations

import contextlib
import os
import re
import secrets
import shutil
import stat
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tada.models.base.encodings import decode
from tada.models.base.errors import BadInput
from tada.models.base.text import say

MAX_TEXT_BYTES = 2_000_000
_BUSY_WAITS_S = (0.01, 0.03, 0.1, 0.3)
_DRAFT_NAME = re.compile(r"\.[0-9a-f]{12}\.part")
_LARGE_FOLDER = 200  # entries. It would be slow to list at every write
_ABANDONED_AFTER_S = 24 * 3600

_read: set[Path] | None = None  # what has been read inside `noting_reads`
_swept_once: set[Path] = set()  # the large folders that this process has cleared of abandoned drafts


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
    if _read is not None:
        _read.add(path.absolute())
    return data


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """A text file in an encoding that `decode` reads, with any line endings."""
    data = read_bytes(path, limit)
    try:
        text = decode(data)
    except BadInput as error:
        raise error.within(path) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextlib.contextmanager
def noting_reads() -> Iterator[set[Path]]:
    """Gives a set that gains the path of each file that is read in this block."""
    global _read
    outer = _read
    _read = set()
    try:
        yield _read
    finally:
        _read = outer


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, making its folder if need be. On `OSError` the old file is untouched.

    This is for Tada's own files, such as settings. A file that a user named goes through `outputs`.
    """
    path = Path(os.path.realpath(path))  # write through a symbolic link, not over it
    with drafted(path, content.encode() if isinstance(content, str) else content) as draft:
        move(draft, path)


@contextlib.contextmanager
def drafted(path: Path, data: bytes) -> Iterator[Path]:
    """Gives a hidden file beside `path`, with the data safely on disk. It is deleted unless it has been moved."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _sweep(path.parent)
    draft = draft_beside(path)
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # a new file has no permissions to keep
            shutil.copymode(path, draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def draft_beside(path: Path) -> Path:
    """An unused name for a temporary file."""
    return path.parent / f".{secrets.token_hex(6)}.part"


def _sweep(folder: Path) -> None:
    """Delete the drafts that killed writes left a day or more ago. A newer one may belong to a write in progress."""
    if folder in _swept_once:
        return
    with contextlib.suppress(PermissionError):  # a folder may take files that it will not list
        entries = list(folder.iterdir())
        if len(entries) > _LARGE_FOLDER:
            _swept_once.add(folder)
        for draft in (entry for entry in entries if _DRAFT_NAME.fullmatch(entry.name)):
            _delete_if_abandoned(draft)


def _delete_if_abandoned(draft: Path) -> None:
    with contextlib.suppress(OSError):  # another process has just swept it, or it is another user's
        if time.time() - draft.lstat().st_mtime > _ABANDONED_AFTER_S:
            draft.unlink()


def move(source: Path, target: Path) -> None:
    """Rename, with patience: Windows refuses while another window, an indexer or a virus scanner has the file open."""
    for wait_s in _BUSY_WAITS_S:
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(wait_s)
    source.replace(target)

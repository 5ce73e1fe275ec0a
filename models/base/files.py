"""Reading files as people really save them, and writing files so that a crash loses nothing."""

from __future__ import annotations

import codecs
import contextlib
import os
import secrets
import shutil
import stat
from pathlib import Path

from tada.models.base.errors import BadInput
from tada.models.base.text import say

MAX_TEXT_BYTES = 2_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    """The contents of an ordinary file of at most `limit` bytes."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadInput(say("this is a folder or a device, not a file"), path)
        if status.st_size > limit:
            cause = say("the file has {size:,} bytes, and the limit is {limit:,}", size=status.st_size, limit=limit)
            raise BadInput(cause, path)
        return path.read_bytes()
    except FileNotFoundError:
        raise BadInput(say("there is no such file"), path) from None
    except OSError as error:
        raise BadInput(say("the file cannot be read ({reason})", reason=error.strerror), path) from None


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """A text file in UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and with any line endings."""
    data = read_bytes(path, limit)
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        cause = say("this is not UTF-8 or UTF-16 text; save the file as UTF-8")
        raise BadInput(cause, path, say("line {line}", line=line)) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero half of each ASCII character.
    even, odd = data[0:4000:2].count(0), data[1:4000:2].count(0)
    if even == odd:
        return "utf-8"
    return "utf-16-le" if odd > even else "utf-16-be"


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, making its folder if need be. On `OSError` the old file is untouched."""
    path = path.resolve()  # write through a symbolic link, not over it
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # a new file has no permissions to keep
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_output(path: Path, content: str | bytes) -> None:
    """`write_atomically` for a path that a user named: failure is that user's `BadInput`."""
    try:
        write_atomically(path, content)
    except OSError as error:
        raise BadInput(say("the file cannot be written ({reason})", reason=error.strerror), path) from None

"""Decompositions, kept in the user's cache folder. A missing, damaged or unwritable cache only costs time."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

from tada.models.base.documents import Count, Schema, read_json
from tada.models.base.errors import BadInput
from tada.models.base.files import write_atomically
from tada.models.base.text import say
from tada.models.geometry.packing import PackedShape, pack, unpack
from tada.models.geometry.shape import Shape

FORMAT = 1  # raise it whenever the same solid would be given other parts
_MAX_ENTRIES = 500


class _Entry(Schema):
    format: Count
    key: str
    shape: PackedShape


def cache_folder() -> Path:
    home = os.environ.get("TADA_HOME")
    return (Path(home, "cache") if home else Path(platformdirs.user_cache_dir("tada", appauthor=False))) / "shapes"


def cached(content: bytes, build: Callable[[], Shape]) -> Shape:
    """The shape that `build` makes of `content`. It is always unpacked, so the first use is the same as every other."""
    key = hashlib.sha256(content).hexdigest()
    path = cache_folder() / f"{FORMAT}-{key[:32]}.json"
    with contextlib.suppress(BadInput):
        entry = read_json(path).parse(_Entry)
        if (entry.format, entry.key) == (FORMAT, key):
            return unpack(entry.shape)
    packed = pack(build())
    try:
        shape = unpack(packed)
    except BadInput:
        raise BadInput(say("no collision shape can be made of it; it may be too thin, or may cross itself")) from None
    with contextlib.suppress(OSError):
        write_atomically(path, _Entry(format=FORMAT, key=key, shape=packed).model_dump_json(exclude_none=True))
        for old in sorted(path.parent.glob("*.json"), key=lambda file: file.stat().st_mtime)[:-_MAX_ENTRIES]:
            old.unlink()
    return shape

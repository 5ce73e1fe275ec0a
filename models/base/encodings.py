"""Bytes as text: Unicode in any of its forms, or what Korean and Western Windows call ANSI."""

from __future__ import annotations

import codecs
import contextlib
import re

_SAMPLE = 100_000
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x19]")
_HIGH = re.compile(rb"[\x80-\xff]")
# CP949 has two bytes to a letter. Everyday Hangul and signs have both high, unlike an accent before a plain letter.
_PAIRS = re.compile(rb"[A-Za-z][\x80-\xff]{2}(?=[A-Za-z])|([\xa1-\xc8][\xa1-\xfe])|[\x80-\xff].", re.DOTALL)
_UNPAIRED = re.compile("[\ud800-\udfff]")  # how Python holds the bytes of a name that is not UTF-8


def decode(data: bytes) -> str:
    """Raises `UnicodeDecodeError` for what is no text, and for UTF-8 that is damaged, which no guess could mend."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # Without a mark, UTF-16 shows itself by the zero half of each ASCII character.
    even = data[0:4000:2].count(0)
    odd = data[1:4000:2].count(0)
    if abs(even - odd) > 1:
        return data.decode("utf-16-le" if odd > even else "utf-16-be")
    data = data.rstrip(b"\0\x1a")  # how C and DOS end a text
    try:
        return data.decode()
    except UnicodeDecodeError:
        for encoding in _older_encodings(data):
            with contextlib.suppress(UnicodeDecodeError):
                return data.decode(encoding)
        raise


def _older_encodings(data: bytes) -> tuple[str, ...]:
    """The likelier first. Statistical detectors need more than the word or two that a scene has."""
    first = _HIGH.search(data)
    start = max(0, first.start() - 1) if first else 0
    sample = data[start : start + _SAMPLE]
    if _BINARY.search(sample):
        return ()
    as_utf8 = sample.decode(errors="replace")
    broken = as_utf8.count("\ufffd")
    if sum(letter > "\x7f" for letter in as_utf8) - broken >= 2 * broken:
        return ()
    pairs = _PAIRS.findall(sample)
    return ("cp949", "cp1252") if 2 * sum(map(bool, pairs)) >= len(pairs) else ("cp1252", "cp949")


def legible(text: str) -> str:
    """Text that can be shown and stored, though it holds a file's name in an older encoding, as an old zip leaves."""

    def read(word: re.Match[str]) -> str:
        if _UNPAIRED.search(word[0]):
            with contextlib.suppress(UnicodeError):
                return decode(word[0].encode(errors="surrogateescape"))
        return word[0]

    if text.isascii() or not _UNPAIRED.search(text):
        return text
    return _UNPAIRED.sub("\ufffd", re.sub(r"[^/\s]+", read, text))

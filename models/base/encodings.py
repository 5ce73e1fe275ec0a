"""Bytes as text. Only UTF-8, and UTF-16 with its byte order mark, are read: other encodings cannot be told apart."""

from __future__ import annotations

import re

import webencodings

from tada.models.base.errors import BadInput
from tada.models.base.text import say

# A zero is no part of any text, and shows UTF-16 with no mark, or UTF-32. U+FFFD stands for bytes that did not decode.
_NOT_TEXT = re.compile("[\0\ufffd]")
_SURROGATE = re.compile("[\ud800-\udfff]")  # how Python holds the bytes of a file's name that is not UTF-8


def decode(data: bytes) -> str:
    """The text, without its byte order mark. Raises `BadInput`, with the line, for anything else."""
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise _refusal(webencodings.decode(data, "utf-8")[0]) from None
    if "\0" in text:
        raise _refusal(text)
    return text


def _refusal(damaged: str) -> BadInput:
    readable = _NOT_TEXT.split(damaged, maxsplit=1)[0]
    line = readable.replace("\r\n", "\n").replace("\r", "\n").count("\n") + 1
    return BadInput(say("this is not UTF-8 text; save the file as UTF-8"), place=say("line {line}", line=line))


def legible(text: str) -> str:
    """Text that can be shown and stored, though it holds a file's name that is not UTF-8."""
    return _SURROGATE.sub("\ufffd", text)

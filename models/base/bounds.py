"""Limits that are held before a document is parsed, since a small file of junk can cost its parser gigabytes."""

from __future__ import annotations

import re
from itertools import accumulate

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say

MAX_TOML_DEPTH = 16  # parts in one key, or brackets inside each other. Real files have six
MAX_TOML_TABLES = 100_000  # one for each header, and for each dot in a key or a header
MAX_DIGITS = 300
MAX_JSON_WEIGHT = 3_000_000  # a finished Circus game weighs about 20,000

_TOML_TEXT = re.compile(
    r'''#[^\n]*|"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w\- \t]++){{{MAX_TOML_DEPTH}}}")
_LONG_NUMBER = re.compile(rf"=[\s\[]*+(?:0[xob]|[-+])?[0_]*+[0-9a-fA-F_]{{{MAX_DIGITS}}}")
_TABLE = re.compile(r"^[ \t]*+\[(?=[\w\-. \t\[]*+\])|\.(?=[\w\-. \t]*+=)|\.(?=[A-Za-z_ \t])", re.MULTILINE)
_JSON_TEXT = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_WEIGHTS = {",": 1, "[": 2, ":": 2, "{": 3}  # in step with the memory that each takes


def toml_comments(text: str) -> list[str]:
    return [found.rstrip() for found in _TOML_TEXT.findall(text) if found.startswith("#")]


def check_toml(text: str) -> None:
    bare = _TOML_TEXT.sub(lambda found: "s" * (found[0][0] != "#") + "\n" * found[0].count("\n"), text)

    def refuse(cause: Text, at: int) -> BadInput:
        return BadInput(cause, place=say("line {line}", line=bare.count("\n", 0, at) + 1))

    too_deep = say("the data is nested more than {limit} deep", limit=MAX_TOML_DEPTH)
    if found := _DEEP_KEY.search(bare):
        raise refuse(too_deep, found.start())
    brackets = re.sub(r"[^\[\]{}]+", "", bare)
    if max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0) > MAX_TOML_DEPTH:
        raise BadInput(too_deep)
    if found := _LONG_NUMBER.search(bare):
        raise refuse(say("a number may have up to {limit} digits", limit=MAX_DIGITS), found.end())
    if _TABLE.subn("", bare, MAX_TOML_TABLES + 1)[1] > MAX_TOML_TABLES:
        raise BadInput(say("the file has more than {limit:,} tables", limit=MAX_TOML_TABLES))


def too_heavy(json_text: str) -> bool:
    def weight(text: str) -> int:
        return sum(text.count(sign) * each for sign, each in _WEIGHTS.items())

    if weight(json_text) <= MAX_JSON_WEIGHT:
        return False
    bare, strings = _JSON_TEXT.subn("", json_text, MAX_JSON_WEIGHT // 4)
    return strings == MAX_JSON_WEIGHT // 4 or weight(bare) > MAX_JSON_WEIGHT

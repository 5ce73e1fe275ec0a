"""Text as pictures. Pillow sets it, so no character of a user's can be taken for markup."""

from __future__ import annotations

import math
import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from tada.models.base.encodings import legible
from tada.ui.pictures.fonts import Weight, font_for, font_path
from tada.ui.pictures.theme import Colour

Align = Literal["left", "centre", "right"]
LEADING = 1.28
_BREAK = re.compile(r" (?![\d:.]+$)")  # a closing number stays with the word before it
_WORD = re.compile(r"[ -@]*[가-힣]+[ -@]*|[^가-힣 ]+ *| +")  # Hangul stands apart, as a name's particle does
_SMALLEST = 0.72  # of the size asked for, before words are cut


class Setting(NamedTuple):
    lines: tuple[str, ...]
    size: int
    cut: bool  # it did not fit even at the smallest size


@lru_cache(maxsize=128)
def font(size: int, weight: Weight = "Bold") -> ImageFont.FreeTypeFont:
    """Ours alone, for the program's own words. Anyone else's go through `fit` and `render`."""
    return ImageFont.truetype(font_path(weight), max(1, size), layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=64)
def _borrowed(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, max(1, size))  # with the layout that joins Arabic, where Pillow has it


def _runs(line: str, size: int, weight: Weight) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """A word keeps to one font where there is one for all of it, so that Nguyễn is not half in another."""
    ours = font_path(weight)
    if line.isascii():
        return [(line, font(size, weight))]
    parts: list[tuple[str, Path]] = []
    for word in _WORD.findall(line):
        path = font_for(word, weight)
        parts += [(word, path)] if path else [(letter, font_for(letter, weight) or ours) for letter in word]
    return [
        ("".join(text for text, _ in run), font(size, weight) if path == ours else _borrowed(path, size))
        for path, run in groupby(parts, lambda part: part[1])
    ]


@lru_cache(maxsize=4096)
def length(line: str, size: int, weight: Weight = "Bold") -> float:
    return sum(face.getlength(text) for text, face in _runs(line, size, weight))


def _showable(text: str) -> str:
    """macOS keeps a file's name with its Hangul and its accents taken apart."""
    return "".join(
        c if c.isprintable() or c == "\n" else " " for c in unicodedata.normalize("NFC", legible(text[:2000]))
    )


def _wrapped(text: str, size: int, weight: Weight, width: float) -> tuple[list[str], bool]:
    """The lines, and whether a word had to be broken."""
    lines = []
    broken = False
    for paragraph in text.split("\n"):
        line = ""
        for word in _BREAK.split(paragraph):
            if line and length(f"{line} {word}", size, weight) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
            while len(line) > 1 and length(line, size, weight) > width:
                keep = max(1, int(len(line) * width / length(line, size, weight)) - 1)
                lines.append(line[:keep])
                line = line[keep:]
                broken = True
        lines.append(line)
    return lines, broken


@lru_cache(maxsize=2048)
def fit(text: str, size: int, weight: Weight, width: int, height: int) -> Setting:
    """Wrap text into a box of pixels, shrinking it if need be, and at the last cutting it short."""
    text = _showable(text)
    least = max(1, math.ceil(size * _SMALLEST))
    for tried in [*range(size, least, -max(1, size // 16)), least]:
        lines, broken = _wrapped(text, tried, weight, width)
        room = max(1, int(height / tried / LEADING + 0.2))
        if len(lines) <= room and (not broken or tried == least):
            return Setting(tuple(lines), tried, False)
    return Setting((*lines[: room - 1], lines[room - 1][:-1] + "…"), least, True)


@lru_cache(maxsize=512)
def shortened(text: str, size: int, width: int, keep_end: bool) -> str:
    text = shown = _showable(text).replace("\n", " ")
    keep = len(text)
    while keep > 1 and length(shown, size) > width:
        keep = min(keep - 1, keep * 19 // 20)
        shown = "…" + text[-keep:] if keep_end else text[:keep] + "…"
    return shown


def render(setting: Setting, weight: Weight, colour: Colour, align: Align, edge: Colour | None = None) -> Image.Image:
    """The lines on a clear background no larger than they need, perhaps with an outline."""
    pitch = setting.size * LEADING
    rim = max(1, round(setting.size / 11)) if edge else 0
    width = max(length(line, setting.size, weight) for line in setting.lines)
    size = (math.ceil(width) + 2 * rim + 2, math.ceil(pitch * len(setting.lines)) + 2 * rim)
    image = Image.new("RGBA", size, (edge or colour)[:7] + "00")
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(setting.lines):
        spare = (width - length(line, setting.size, weight)) * {"left": 0, "centre": 0.5, "right": 1}[align]
        x, y = rim + 1 + spare, round(rim + pitch * row + setting.size * 0.99)
        for text, face in _runs(line, setting.size, weight):
            pen.text((round(x), y), text, colour, face, "ls", stroke_width=rim, stroke_fill=edge)
            x += face.getlength(text)
    return image

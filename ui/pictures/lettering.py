"""Text as pictures. Pillow sets it, so no character of a user's can be taken for markup."""

from __future__ import annotations

import math
import re
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from tada.ui.pictures.fonts import Weight, font_path
from tada.ui.pictures.theme import Colour

Align = Literal["left", "centre", "right"]
LEADING = 1.28
_BREAK = re.compile(r" (?![\d:.]+$)")  # a closing number stays with the word before it
_SMALLEST = 0.72  # of the size asked for, before words are cut


class Setting(NamedTuple):
    lines: tuple[str, ...]
    size: int
    cut: bool  # it did not fit even at the smallest size


@lru_cache(maxsize=128)
def font(size: int, weight: Weight = "Bold") -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_path(weight), max(1, size), layout_engine=ImageFont.Layout.BASIC)


def _wrapped(text: str, face: ImageFont.FreeTypeFont, width: float) -> tuple[list[str], bool]:
    """The lines, and whether a word had to be broken."""
    lines, broken = [], False
    for paragraph in text.split("\n"):
        line = ""
        for word in _BREAK.split(paragraph):
            if line and face.getlength(f"{line} {word}") > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
            while len(line) > 1 and face.getlength(line) > width:
                keep = max(1, int(len(line) * width / face.getlength(line)) - 1)
                lines.append(line[:keep])
                line, broken = line[keep:], True
        lines.append(line)
    return lines, broken


@lru_cache(maxsize=2048)
def fit(text: str, size: int, weight: Weight, width: int, height: int) -> Setting:
    """Wrap text into a box of pixels, shrinking it if need be, and at the last cutting it short."""
    text = "".join(c if c.isprintable() or c == "\n" else " " for c in text[:2000])
    least = max(1, math.ceil(size * _SMALLEST))
    for tried in [*range(size, least, -max(1, size // 16)), least]:
        lines, broken = _wrapped(text, font(tried, weight), width)
        room = max(1, int(height / tried / LEADING + 0.2))
        if len(lines) <= room and (not broken or tried == least):
            return Setting(tuple(lines), tried, False)
    return Setting((*lines[: room - 1], lines[room - 1][:-1] + "…"), least, True)


@lru_cache(maxsize=512)
def shortened(text: str, size: int, width: int, keep_end: bool) -> str:
    text = shown = "".join(c if c.isprintable() else " " for c in text[:2000])
    keep = len(text)
    while keep > 1 and font(size).getlength(shown) > width:
        keep = min(keep - 1, keep * 19 // 20)
        shown = "…" + text[-keep:] if keep_end else text[:keep] + "…"
    return shown


def render(setting: Setting, weight: Weight, colour: Colour, align: Align, edge: Colour | None = None) -> Image.Image:
    """The lines on a clear background no larger than they need, perhaps with an outline."""
    face, pitch = font(setting.size, weight), setting.size * LEADING
    rim = max(1, round(setting.size / 11)) if edge else 0
    width = max(face.getlength(line) for line in setting.lines)
    size = (math.ceil(width) + 2 * rim + 2, math.ceil(pitch * len(setting.lines)) + 2 * rim)
    image = Image.new("RGBA", size, (edge or colour)[:7] + "00")
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(setting.lines):
        spare = (width - face.getlength(line)) * {"left": 0, "centre": 0.5, "right": 1}[align]
        at = (round(rim + 1 + spare), round(rim + pitch * row + setting.size * 0.99))
        pen.text(at, line, colour, face, "ls", stroke_width=rim, stroke_fill=edge)
    return image

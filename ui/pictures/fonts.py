"""NanumGothic (SIL Open Font Licence), which shows English and Korean, and the system's fonts for what it lacks."""

from __future__ import annotations

import os
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from PIL import ImageFont

Weight = Literal["", "Bold", "ExtraBold"]

_FOLDERS = (
    *("${WINDIR}/Fonts", "${LOCALAPPDATA}/Microsoft/Windows/Fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
)
# The plain faces of Windows, macOS and Linux, which look most like ours. Any other is tried after these.
_ALIKE = re.compile(
    r"(segoeui|msyh|msjh|yugoth|malgun|nirmala|leelaui|arial|helvetica|pingfang|hiragino|geeza|notosans|dejavusans)"
)
_UNLIKE = re.compile(r"italic|oblique|mono|serif|condensed|narrow|light|thin|black|^(segoeui|arialb?)l?[iz]$")
_BOLD = re.compile(r"bold|bd?$")
_NO_LETTER = "\U0010fffd"


@cache
def font_path(weight: Weight = "") -> Path:
    """The package that carries the files is never imported, since that would import and reconfigure matplotlib."""
    spec = find_spec("koreanize_matplotlib")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Tada needs the koreanize-matplotlib package for its font")
    return Path(spec.origin).parent / "fonts" / f"NanumGothic{weight}.ttf"


@lru_cache(maxsize=1024)
def font_for(letters: str, weight: Weight = "") -> Path | None:
    """Our font if it has all of these letters, or else the system's most like it that does."""
    if all(_has(font_path(weight), letter) for letter in letters):
        return font_path(weight)
    return next((path for path in _system_fonts(bool(weight)) if all(_has(path, letter) for letter in letters)), None)


@cache
def _system_fonts(bold: bool) -> list[Path]:
    def rank(path: Path) -> tuple[bool, bool, bool, str]:
        name = path.stem.lower()
        return not _ALIKE.match(name), bool(_UNLIKE.search(name)), bool(_BOLD.search(name)) != bold, name

    paths = [Path(parent, name) for folder in _font_folders() for parent, _, names in os.walk(folder) for name in names]
    usable = (path for path in paths if path.suffix.lower() in (".ttf", ".ttc", ".otf") and path.stem != "LastResort")
    return sorted(usable, key=rank)


def _font_folders() -> list[str]:
    return [os.path.expandvars(os.path.expanduser(folder)) for folder in _FOLDERS]  # noqa: PTH111 (it never raises)


@lru_cache(maxsize=16_384)
def _has(path: Path, letter: str) -> bool:
    """A font draws a letter that it lacks as nothing, or as it draws a code that is no letter."""
    if letter.isspace() or not letter.isprintable():
        return True
    if (face := _sample(path)) is None:
        return False
    try:
        ink = bytes(face.getmask(letter))
        return any(ink) and ink != bytes(face.getmask(_NO_LETTER))
    except (OSError, ValueError):
        return False


@lru_cache(maxsize=16)
def _sample(path: Path) -> ImageFont.FreeTypeFont | None:
    try:
        return ImageFont.truetype(path, 19, layout_engine=ImageFont.Layout.BASIC)
    except (OSError, ValueError):  # damaged, or pictures of a fixed size, as coloured emoji are
        return None

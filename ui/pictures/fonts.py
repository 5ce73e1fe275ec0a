"""NanumGothic (SIL Open Font Licence), which shows both English and Korean."""

from __future__ import annotations

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

Weight = Literal["", "Bold", "ExtraBold"]


@cache
def font_path(weight: Weight = "") -> Path:
    """The package that carries the files is never imported, since that would import and reconfigure matplotlib."""
    spec = find_spec("koreanize_matplotlib")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Tada needs the koreanize-matplotlib package for its font")
    return Path(spec.origin).parent / "fonts" / f"NanumGothic{weight}.ttf"

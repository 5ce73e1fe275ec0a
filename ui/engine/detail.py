"""Whether this process draws the finer picture that a graphics card can afford."""

from __future__ import annotations

import os

from tada.ui.engine.display import Display

_fine = False


def choose(display: Display) -> None:
    """Call before anything is modelled. `TADA_DETAIL` may be `fine` or `plain`, whatever the hardware."""
    global _fine
    wanted = os.environ.get("TADA_DETAIL", "").lower()
    _fine = display.has_shaders and (wanted == "fine" or (wanted != "plain" and not display.is_software))


def is_fine() -> bool:
    return _fine

"""The first screen."""

from __future__ import annotations

from tada.ui.stage.stage import Screen


class Menu(Screen):
    """The menu."""

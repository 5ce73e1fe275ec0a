"""The games that the window and the page can show: one entry for each, under its name in `sim/games.py`."""

from __future__ import annotations

from tada.sim.state.codec import Json
from tada.ui.screens.circus.entry import CircusUi
from tada.ui.screens.leo.entry import LeoUi
from tada.ui.screens.table.entry import GameUi

GAME_UIS: dict[str, GameUi] = {"circus": CircusUi(), "leo": LeoUi()}


def make_web_asset(name: str, setup: Json) -> bytes | None:
    """What a host is given, to make the page's files with."""
    from tada.ui.web_assets.files import make

    return make(name, GAME_UIS, setup)

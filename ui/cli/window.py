"""Opening the window from a command."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import typer

from tada.ui import locale

if TYPE_CHECKING:
    from tada.sim.circus.box.box import Box
    from tada.ui.stage import Screen, Stage


def open_window(context: typer.Context, first: Callable[[Stage], Screen] | None = None, box: Box | None = None) -> None:
    """Run the window until it is closed, from the menu or from another screen. With no display, raise `NoDisplay`."""
    from tada.ui.screens.menu import Menu
    from tada.ui.stage import Stage

    stage = Stage()
    try:
        if context.obj["lang"] is None and stage.settings.values.language:
            locale.set_language(stage.settings.values.language)
        stage.home = partial(Menu, box=box) if box else Menu
        stage.show(first or stage.home)
        stage.run()
    finally:
        stage.close()

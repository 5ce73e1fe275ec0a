"""Opening the window from a command."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import typer

from tada.ui import locale

if TYPE_CHECKING:
    from tada.sim.circus.box.box import Box
    from tada.ui.app import App, Screen


def open_window(context: typer.Context, first: Callable[[App], Screen] | None = None, box: Box | None = None) -> None:
    """Run the window until it is closed, from the menu or from another screen. With no display, raise `NoDisplay`."""
    from tada.ui.app import App
    from tada.ui.screens.menu import Menu
    from tada.ui.screens.routing import room_screen

    app = App()
    try:
        if context.obj["lang"] is None and app.settings.values.language:
            locale.set_language(app.settings.values.language)
        app.home = partial(Menu, box=box) if box else Menu
        app.room_screen = room_screen
        app.show(first or app.home)
        app.run()
    finally:
        app.close()

"""The `--box` option, for every command that uses pieces."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tada.ui.locale import _

if TYPE_CHECKING:
    from tada.sim.circus.box.box import Box

BoxOption = Annotated[
    Path | None,
    typer.Option("--box", metavar="DIR", help=_("A folder of your own props, tiles and cards."), readable=False),
]


def open_box(folder: Path | None) -> Box:
    """The standard box, with the folder's contents laid over it if one was given."""
    from tada.sim.circus.box.reader import as_box

    return as_box(folder)

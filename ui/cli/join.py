"""`tada join`."""

from __future__ import annotations

from functools import partial
from typing import Annotated

import typer

from tada.ui.cli.window import open_window
from tada.ui.locale import _


def join(
    context: typer.Context,
    url: Annotated[str, typer.Argument(metavar="URL", help=_("The address that the host shows. #CODE may follow."))],
    code: Annotated[str | None, typer.Option("--code", help=_("The code that the host shows."))] = None,
    name: Annotated[str | None, typer.Option("--name", help=_("The name to play under."))] = None,
) -> None:
    from tada.ui.screens.together.joining import Joining
    from tada.ui.server.addresses import read_address

    address, given = read_address(url)
    open_window(context, partial(Joining, address=address, code=code or given, name=name))

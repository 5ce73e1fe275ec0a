"""`tada host`: each `tada play` command, with the flags that open its game to other devices."""

from __future__ import annotations

import functools
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.ui.cli import output
from tada.ui.cli.experiments import out_of_range
from tada.ui.cli.options import Command, with_options
from tada.ui.cli.window import open_window
from tada.ui.locale import _

if TYPE_CHECKING:
    from tada.sim.circus.box.box import Box
    from tada.sim.room.client import Client
    from tada.ui.server.hosting import Hosting, Opened

_BIND_HELP = _("Listen on this address alone. The default is every address of this machine.")
_PORT_HELP = _("Listen on this port, or with 0 on any free one. The default is 8123, if that is free.")
_NO_WINDOW_HELP = _("Host with no display. Play starts once every person's seat is taken.")
_FLAGS: dict[str, tuple[Any, object]] = {
    "bind": (Annotated[str, typer.Option("--bind", metavar="ADDRESS", help=_BIND_HELP, show_default=False)], "0.0.0.0"),
    "port": (Annotated[int | None, typer.Option("--port", metavar="N", help=_PORT_HELP)], None),
    "no_window": (Annotated[bool, typer.Option("--no-window", help=_NO_WINDOW_HELP)], False),
    "as_json": (output.JsonOption, False),
}
_LAST_PORT = 65535


@dataclass(frozen=True)
class HostFlags:
    bind: str
    port: int | None
    no_window: bool
    as_json: bool


def hosted(command: Command) -> Command:
    """A `tada play` command as a `tada host` one. It finds these flags with `host_flags`."""

    @functools.wraps(command)
    def run(context: typer.Context, **arguments: Any) -> None:
        flags = context.obj["host"] = HostFlags(**{name: arguments.pop(name) for name in _FLAGS})
        if flags.port is not None and not 0 <= flags.port <= _LAST_PORT:
            raise out_of_range("--port", flags.port, 0, _LAST_PORT)
        command(context, **arguments)

    return with_options(run, command, _FLAGS)


def host_flags(context: typer.Context) -> HostFlags | None:
    flags: HostFlags | None = context.obj.get("host")
    return flags


def host(context: typer.Context, flags: HostFlags, hosting: Hosting, box: Box | None = None) -> None:
    from tada.ui.screens.games import make_web_asset

    hosting = replace(hosting, bind=flags.bind, port=flags.port, staged=not flags.no_window)
    if flags.no_window:
        from tada.ui.cli.host_terminal import HostTerminal
        from tada.ui.server.host import serve

        serve(lambda opened: _announce(opened, flags), hosting, make_web_asset, HostTerminal())
        return

    from tada.ui.engine.display import NoDisplay
    from tada.ui.screens.table.screens import following
    from tada.ui.server.clients import HostProcess

    clients: list[Client[Any]] = []

    def lobby(app: Any) -> Any:
        opening = HostProcess(hosting, make_web_asset)
        while (client := opening.client(wait_s=1)) is None:
            pass
        assert opening.opened is not None
        _announce(opening.opened, flags)
        clients.append(client)
        return following(client)(app)

    try:
        open_window(context, lobby, box)
    except NoDisplay:
        raise BadInput(say("there is no display; add --no-window to host without one")) from None
    if any(client.is_ready and client.status.unsaved for client in clients):
        raise BadInput(say("the game could not be saved, so its latest moves are lost"))


def _announce(opened: Opened, flags: HostFlags) -> None:
    invitation = opened.invitation
    url = invitation.urls[0]
    code = invitation.code
    if flags.as_json:
        output.show_json({"format": 1, "url": url, "code": code})
        return
    output.show(_("Open {url} on each device, and type the code {code}.", url=url, code=code))
    for other in invitation.urls[1:]:
        output.show(_("This machine is also at {url}", url=other))
    if not opened.is_kept_awake:
        output.show(_("Tada could not keep this computer awake. If it sleeps, the game waits until it wakes."))
    if flags.no_window:
        import segno

        segno.make_qr(f"{url}#{code}").terminal(compact=True)
        output.show(_("Ctrl-C saves the game, and stops."))

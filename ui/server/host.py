"""The host: it listens, serves the page, and gives the room its time."""

from __future__ import annotations

import asyncio
import errno
import gc
import signal
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

from aiohttp import web

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say
from tada.sim.room.client import Invitation
from tada.sim.room.room import Room
from tada.ui.server import addresses, limits
from tada.ui.server.assets import MakeFile, add_routes
from tada.ui.server.connection import Connection, explain_fault
from tada.ui.server.hosting import Hosting, Opened
from tada.ui.server.keys import KeyKeeper, restore_keys

PAGE = Path(__file__).parents[1] / "web"
_FRAME_S = 1 / 60
_BUSY_FRAME_S = 1 / 30  # with many hands at work, each frame then takes two ticks for one look at the pointers
_BUSY_HANDS = 3
_SAVE_WAIT_S = 0.03  # a move is saved before anyone hears of it, unless the disk is slower than this
_LONGEST_FRAME_S = 0.1  # game time slows down rather than leaping
_RIVALS_EVERY_S = 0.06  # a seat hears of its own ring in every frame, and of the others this often
_STAGE_EVERY_S = 0.03
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' ws: wss:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class Terminal(Protocol):
    """Whoever runs a host that has no window."""

    def tell(self, text: Text) -> None: ...

    def follow(self, room: Room) -> None: ...


class HostServer:
    def __init__(self, room: Room, make_file: MakeFile) -> None:
        self.room = room
        room.play.limit_waiting_for_saves(_SAVE_WAIT_S)
        self.connections: set[Connection] = set()
        self._throttle = limits.JoinThrottle()
        self._files = {path.relative_to(PAGE).as_posix(): path for path in PAGE.rglob("*") if path.suffix in _TYPES}
        app = web.Application(client_max_size=limits.MAX_MESSAGE_BYTES)
        app.router.add_get("/ws", self._socket)
        add_routes(app, room, make_file)
        app.router.add_get("/{name:.*}", self._file)
        app.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)

    async def _file(self, request: web.Request) -> web.StreamResponse:
        """Only what the package holds is served, and with our own types: Windows' registry often has wrong ones."""
        path = self._files.get(request.match_info["name"] or "index.html")
        if path is None:
            raise web.HTTPNotFound
        headers = {"Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8", "Cache-Control": "no-cache"}
        return web.FileResponse(path, headers=headers)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if not _is_our_origin(request):
            raise web.HTTPForbidden(text="This page belongs to another site.")
        strangers = sum(each.address == request.remote and not each.session.joined for each in self.connections)
        if len(self.connections) >= limits.MAX_CONNECTIONS or strangers >= limits.MAX_STRANGERS:
            raise web.HTTPTooManyRequests
        connection = Connection(self.room, request, self._throttle)
        self.connections.add(connection)
        try:
            return await connection.run()
        finally:
            self.connections.remove(connection)

    async def listen(self, bind: str, ports: list[int]) -> int:
        """On the first of the ports that is free."""
        await self._runner.setup()
        for port in ports:
            try:
                await web.TCPSite(self._runner, bind, port).start()
            except (OSError, UnicodeError) as error:
                if port == ports[-1] or getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
                    reason = getattr(error, "strerror", None) or str(error)
                    cause = say("Tada cannot listen on {address} ({reason})", address=f"{bind}:{port}", reason=reason)
                    raise BadInput(cause) from None
            else:
                break
        return int(self._runner.addresses[0][1])

    async def keep_time(self, *each_frame: Callable[[], object]) -> None:
        last_s = time.perf_counter()
        due_s = last_s
        while True:
            now_s = time.perf_counter()
            seconds = min(now_s - last_s, _LONGEST_FRAME_S)
            try:
                self.room.advance(seconds)
                for duty in each_frame:
                    duty()
            except Exception as error:
                if self.room.play.trouble is None:
                    self.room.stop_for(explain_fault(error))
            for connection in self.connections:
                every_s = _STAGE_EVERY_S if connection.session.is_stage else _RIVALS_EVERY_S
                connection.flush(seconds, rivals=now_s // every_s != last_s // every_s)
            busy = sum(connection.session.is_busy for connection in self.connections) >= _BUSY_HANDS
            last_s = now_s
            due_s = max(due_s + (_BUSY_FRAME_S if busy else _FRAME_S), time.perf_counter())
            await asyncio.sleep(due_s - time.perf_counter())
            await asyncio.sleep(0)  # a message takes one turn of the loop to be read, and another to be handled

    async def close(self) -> None:
        self.room.close()
        for connection in self.connections:
            connection.abort()
        await self._runner.cleanup()


def _is_our_origin(request: web.Request) -> bool:
    """A browser always says which site's page is asking. Any other client says nothing, and is let in."""
    origin = request.headers.get("Origin")
    try:
        return origin is None or urlsplit(origin).netloc.lower() == request.host.lower() != ""
    except ValueError:
        return False


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _urls(bind: str, port: int) -> tuple[tuple[str, ...], str]:
    """Those for other devices, with the likeliest first, and the one for this machine."""
    if not addresses.is_everywhere(bind):
        return (addresses.url_of(bind, port),), addresses.url_of(bind, port)
    urls = tuple(addresses.url_of(ip, port) for ip in addresses.own_addresses())
    return urls, addresses.url_of("::1" if bind == "::" else "127.0.0.1", port)


async def _serve(
    room: Room, hosting: Hosting, make_file: MakeFile, announce: Callable[[Opened], object], terminal: Terminal | None
) -> None:
    usual_port = restore_keys(room) or addresses.USUAL_PORT
    host = HostServer(room, make_file)
    try:
        port = await host.listen(hosting.bind, [usual_port, 0] if hosting.port is None else [hosting.port])
        urls, own_url = _urls(hosting.bind, port)
        gc.freeze()  # or each full collection would go through all that has been imported, and hold up a frame
        with closing(KeyKeeper(room, port)) as keeper:
            duties = [keeper.keep, partial(terminal.follow, room)] if terminal else [keeper.keep]
            running = asyncio.create_task(host.keep_time(*duties))
            with suppress(NotImplementedError, RuntimeError, ValueError):  # on Windows, or in a thread
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
            announce(Opened(Invitation(urls, room.people.code), own_url, room.people.stage_token))
            await asyncio.wait([running])
        if not running.cancelled():
            running.result()
    finally:
        await host.close()


def serve(
    announce: Callable[[Opened], object], hosting: Hosting, make_file: MakeFile, terminal: Terminal | None = None
) -> None:
    """Host until Ctrl-C or SIGTERM, and then save, or raise `BadInput`. It can run as a background job.

    Meanwhile the computer is kept awake, and a stage's screen is kept on, wherever the system has a way to ask for it.
    """
    from wakepy import keep

    room = hosting.room()
    if terminal:
        room.on_announcement = terminal.tell
    awake = keep.presenting if hosting.staged else keep.running
    # Windows' usual loop stops listening for good if one client resets its connection as it is being accepted.
    with (
        suppress(KeyboardInterrupt),
        awake(on_fail="pass") as mode,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):

        def opened(listening: Opened) -> None:
            announce(listening._replace(is_kept_awake=bool(mode.active)))

        runner.run(_serve(room, hosting, make_file, opened, terminal))
    if room.play.lost:
        raise BadInput(
            say("the game could not be saved, so its latest moves are lost: {reason}", reason=room.play.lost)
        )

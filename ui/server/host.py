"""The host: it listens, serves the page, and gives the room its time."""

from __future__ import annotations

import asyncio
import errno
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web

from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.sim.room.client import Invitation
from tada.sim.room.room import Room
from tada.ui.server import addresses, limits
from tada.ui.server.assets import MakeFile, add_routes
from tada.ui.server.connection import Connection
from tada.ui.server.hosting import Hosting, Opened
from tada.ui.server.keys import KeyKeeper, restore_keys

PAGE = Path(__file__).parents[1] / "web"
_FRAME_S = 1 / 60
_BUSY_FRAME_S = 1 / 30  # with many hands at work, each frame then takes two ticks for one look at the pointers
_BUSY_HANDS = 3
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


class HostServer:
    def __init__(self, room: Room, make_file: MakeFile) -> None:
        self.room = room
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

    async def keep_time(self, keeper: KeyKeeper) -> None:
        last_s = due_s = time.perf_counter()
        while True:
            now_s = time.perf_counter()
            self.room.advance(min(now_s - last_s, _LONGEST_FRAME_S))
            keeper.keep()
            for connection in self.connections:
                every_s = _STAGE_EVERY_S if connection.session.is_stage else _RIVALS_EVERY_S
                connection.flush(rivals=now_s // every_s != last_s // every_s)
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


async def _serve(hosting: Hosting, make_file: MakeFile, announce: Callable[[Opened], object]) -> None:
    room = hosting.room()
    before = restore_keys(room)
    host = HostServer(room, make_file)
    try:
        port = await host.listen(
            hosting.bind, [before or addresses.USUAL_PORT, 0] if hosting.port is None else [hosting.port]
        )
        anywhere = addresses.is_everywhere(hosting.bind)
        urls = tuple(addresses.url_of(ip, port) for ip in (addresses.own_addresses() if anywhere else [hosting.bind]))
        own_url = addresses.url_of("::1" if hosting.bind == "::" else "127.0.0.1", port) if anywhere else urls[0]
        running = asyncio.create_task(host.keep_time(KeyKeeper(room, port)))
        with suppress(NotImplementedError, RuntimeError, ValueError):  # on Windows, or in a thread
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
        announce(Opened(Invitation(urls, room.seating.code), own_url, room.seating.stage_token))
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()
    finally:
        await host.close()


def serve(announce: Callable[[Opened], object], hosting: Hosting, make_file: MakeFile) -> None:
    """Host until Ctrl-C or SIGTERM, and then save. It can run as a background job."""
    # Windows' usual loop stops listening for good if one client resets its connection as it is being accepted.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(hosting, make_file, announce))

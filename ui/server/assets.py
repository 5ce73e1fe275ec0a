"""The files that are made for the page: words, shapes, pictures and sounds. A process of their own makes them."""

from __future__ import annotations

import asyncio
import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from aiohttp import web

from tada.sim.jobs.job import Job
from tada.sim.jobs.worker import Worker
from tada.sim.room.room import Room
from tada.sim.turns import Json

_IDLE_S = 90.0  # the process ends when it has had nothing to make for this long
_MOST_WAITING = 300
_ZIPPED = {"Content-Encoding": "gzip"}


MakeFile = Callable[[str, Json], bytes | None]  # from a file's name, and the set-up of the game that it belongs to


class Assets:
    """Each file is made once, when it is first asked for."""

    def __init__(self, room: Room, make_file: MakeFile) -> None:
        self._room = room
        self._make_file = make_file
        self._files: dict[str, asyncio.Future[bytes | None]] = {}
        self._waiting = 0
        self._closed = False
        self._thread = ThreadPoolExecutor(1)  # it alone talks to the process
        self._worker: Worker | None = None
        self._idle: asyncio.TimerHandle | None = None

    def _setup_for(self, name: str) -> Json:
        """A game's files are under its name, and some of them depend on how the game in progress was set up."""
        driver = self._room.driver
        if driver is None or not name.startswith(f"{driver.match.game.name}/"):
            return None
        return driver.match.record.setup

    def _make(self, name: str, setup: Json) -> bytes | None:
        if self._worker is None or not self._worker.alive:
            self._worker = Worker(urgent=True)
        worker = self._worker
        worker.submit(Job(self._make_file, name, setup))
        what, value = worker.decode(worker.inbox.get()[1])
        if what != "returned":
            raise value
        made: bytes | None = value
        return made

    def _start(self, name: str) -> None:
        loop = asyncio.get_running_loop()
        if self._waiting >= _MOST_WAITING:
            raise web.HTTPServiceUnavailable

        def done(file: asyncio.Future[bytes | None]) -> None:
            self._waiting -= 1
            if file.cancelled() or file.exception() or file.result() is None:
                del self._files[name]
            if self._idle:
                self._idle.cancel()
            if not self._closed:
                self._idle = loop.call_later(_IDLE_S, self._thread.submit, self._rest)

        self._waiting += 1
        self._files[name] = loop.run_in_executor(self._thread, self._make, name, self._setup_for(name))
        self._files[name].add_done_callback(done)

    async def foresee(self, app: web.Application) -> None:
        """A stage is about to show its QR code, so the first phone need not wait for the process to start."""
        if self._room.seating.stage_token:
            self._start("common.json")

    async def serve(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._files:
            self._start(name)
        body = await asyncio.shield(self._files[name])
        if body is None:
            raise web.HTTPNotFound
        headers = {"ETag": f'"{hashlib.sha256(body).hexdigest()[:24]}"', "Cache-Control": "no-cache"}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        if name.endswith(".json"):
            return web.Response(body=body, content_type="application/json", headers=headers | _ZIPPED)
        return web.Response(body=body, content_type="image/webp", headers=headers)

    def _rest(self) -> None:
        worker = self._worker
        self._worker = None
        if worker:
            worker.close()

    async def close(self, app: web.Application) -> None:
        self._closed = True
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._rest()


def add_routes(app: web.Application, room: Room, make_file: MakeFile) -> None:
    assets = Assets(room, make_file)
    app.router.add_get("/assets/{name:.{1,80}}", assets.serve)
    app.on_startup.append(assets.foresee)
    app.on_shutdown.append(assets.close)

"""A window's link to a room on the network. It runs in a thread of its own, and comes back by itself after a drop."""

from __future__ import annotations

import asyncio
import json
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue

import aiohttp

from tada.models.base.text import say
from tada.sim.games import ENTRIES
from tada.sim.room.client import wants
from tada.sim.room.reports import DISMISSALS, Refusal
from tada.sim.room.requests import PROTOCOL, Join, Ping
from tada.sim.state.codec import tagged
from tada.sim.turns import Json
from tada.ui.server.limits import HEARTBEAT_S

_CONNECT_S = 15.0
_RETRY_S = 0.7
_LAST_WORDS_S = 2.0
_THIS_RUN = secrets.token_urlsafe(16)  # so that joining again after a lost welcome takes no second seat
_MAX_MESSAGE_BYTES = 64_000_000  # a box is no larger than a save


class RemoteLink:
    """Until it has joined, any failure is final, and is told as an `error` message."""

    is_remote = True

    def __init__(
        self,
        url: str,
        *,
        code: str | None = None,
        name: str | None = None,
        token: str | None = None,
        on_token: Callable[[str], object] = lambda token: None,
        on_close: Callable[[], object] = lambda: None,
    ) -> None:
        """A `token` is tried first, and the `code` if that fails."""
        self._url = url
        self._on_token = on_token
        self._on_close = on_close
        self._join = Join(PROTOCOL, code, name, token, wants(ENTRIES, ENTRIES), attempt=f"{_THIS_RUN} {name}")
        self.connected = False
        self._has_joined = False
        self._inbox: SimpleQueue[Json] = SimpleQueue()
        self._outbox: asyncio.Queue[Json] = asyncio.Queue()
        self._answered = threading.Event()
        self._loop = asyncio.SelectorEventLoop()
        self._task = self._loop.create_task(self._run())
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def send(self, message: Json) -> None:
        """What is sent during a drop is lost: the state that follows it shows how things stand."""
        if self.connected:
            with suppress(RuntimeError):  # the loop has just ended
                self._loop.call_soon_threadsafe(self._outbox.put_nowait, message)

    def receive(self, seconds: float) -> list[Json]:
        return [self._inbox.get() for _ in range(self._inbox.qsize())]

    def close(self) -> None:
        """It first waits until the host has dealt with all that was sent."""
        self._answered.clear()
        self.send(tagged(Ping()))
        if self.connected:
            self._answered.wait(_LAST_WORDS_S)
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(_LAST_WORDS_S)
        self._on_close()

    def _work(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        self._loop.close()

    async def _run(self) -> None:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_CONNECT_S)) as session:
            while True:
                reason = ""
                try:
                    if not await self._visit(session):
                        return
                except (aiohttp.ClientError, OSError, ValueError, KeyError, TypeError) as error:
                    reason = getattr(error, "strerror", None) or type(error).__name__
                finally:
                    self.connected = False
                    self._answered.set()  # `close` need wait no longer
                if not self._has_joined:
                    cause = say("no game answers at {address} ({reason})", address=self._url, reason=reason or "EOF")
                    self._inbox.put(tagged(Refusal("unreachable", cause).report))
                    return
                await asyncio.sleep(_RETRY_S)

    async def _visit(self, session: aiohttp.ClientSession) -> bool:
        """One connection. Returns whether it is worth another."""
        async with session.ws_connect(
            f"{self._url}ws", heartbeat=HEARTBEAT_S, max_msg_size=_MAX_MESSAGE_BYTES
        ) as socket:
            self._outbox = asyncio.Queue()
            await socket.send_json(tagged(self._join))
            writing = asyncio.create_task(self._write(socket))
            try:
                async for frame in socket:
                    if frame.type != aiohttp.WSMsgType.TEXT:
                        break
                    message = json.loads(frame.data)
                    kind = message["type"]
                    if kind == "error" and not self._has_joined and self._join.token and self._join.code:
                        self._join = replace(self._join, token=None)
                        await socket.send_json(tagged(self._join))
                        continue
                    if kind == "welcome":
                        self._welcome(message["token"])
                    elif kind == "pong":
                        self._answered.set()
                    self._inbox.put(message)
                    if kind == "error" and (not self.connected or message["code"] in DISMISSALS):
                        return False
            finally:
                writing.cancel()
        return True

    def _welcome(self, token: str | None) -> None:
        self.connected = True
        self._has_joined = True
        if token and token != self._join.token:
            self._on_token(token)
        self._join = replace(self._join, token=token)

    async def _write(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        with suppress(ConnectionError):
            while True:
                await socket.send_json(await self._outbox.get())

"""One WebSocket: its messages go to the room, and its session's come back."""

from __future__ import annotations

import asyncio
import json
import traceback
from collections import deque
from contextlib import suppress

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from tada.models.base.text import Text, say
from tada.sim.room.reports import Refusal
from tada.sim.room.room import Room
from tada.sim.room.session import Session
from tada.sim.turns import Json
from tada.ui.server import limits

_COSTLY = 12  # of the allowance: a pick-up, a join, a question or anything refused


class Connection:
    def __init__(self, room: Room, request: web.Request, throttle: limits.JoinThrottle) -> None:
        self._room = room
        self._request = request
        self._throttle = throttle
        self.address = request.remote or ""
        self.session = Session()
        self._socket = web.WebSocketResponse(
            heartbeat=limits.HEARTBEAT_S,
            max_msg_size=limits.MAX_MESSAGE_BYTES + 1,
            compress=False,
            timeout=2,
            autoping=False,
        )
        self._allowance = limits.Allowance()
        self._backlog: deque[str] = deque()
        self._backlog_size = 0
        self._since_ping_s = 0.0
        self._has_mail = asyncio.Event()

    async def run(self) -> web.WebSocketResponse:
        await self._socket.prepare(self._request)
        writing = asyncio.create_task(self._write())
        overdue = asyncio.get_running_loop().call_later(limits.JOIN_WITHIN_S, self._drop_stranger)
        try:
            async for message in self._socket:
                if message.type != WSMsgType.ERROR and not self.session.dismissed:
                    self.session.silent_s = 0.0
                    await self._take(message)
        finally:
            overdue.cancel()
            self._room.leave(self.session)
            if self.session.dismissed:
                await asyncio.wait([writing], timeout=3)
            writing.cancel()
        return self._socket

    def _drop_stranger(self) -> None:
        if not self.session.joined:
            self.abort()

    async def _take(self, message: WSMessage) -> None:
        if message.type in (WSMsgType.PING, WSMsgType.PONG) and self._allowance.spend(1):
            if message.type == WSMsgType.PING:
                await self._socket.pong(message.data)
            return
        try:
            data = json.loads(message.data) if message.type == WSMsgType.TEXT else None
        except (ValueError, RecursionError):
            data = None
        if not self._allowance.spend(_cost(data)):
            self._room.leave(self.session, Refusal("flooding", say("too many messages came at once")))
        elif not isinstance(data, dict):
            self.session.post(Refusal("malformed", say("a message must be a JSON object, sent as text")).report)
        elif data.get("type") == "join" and data.get("token") is None and not self.session.joined:
            async with self._throttle.turn(self.address) as guesses:
                if not self._socket.closed and self._request.transport:
                    self._receive(data)
                    if not self._room.people.is_code(str(data.get("code"))):
                        guesses.missed()
        else:
            self._receive(data)

    def _receive(self, data: Json) -> None:
        try:
            self._room.receive(self.session, data)
        except Exception as error:
            self.session.post(Refusal("failed", explain_fault(error)).report)

    def flush(self, seconds: float, *, rivals: bool) -> None:
        """Call in every frame, to queue what the room has for this session. It never waits."""
        self.session.silent_s += seconds
        self._since_ping_s += seconds
        try:
            messages = self.session.collect(rivals=rivals)
            texts = [json.dumps(message, separators=(",", ":"), allow_nan=False) for message in messages]
        except Exception as error:  # the device comes back by itself, and is told everything afresh
            self._room.stop_for(explain_fault(error))
            self.abort()
            return
        self._backlog += texts
        self._backlog_size += sum(map(len, texts))
        if self._backlog_size > limits.MAX_BACKLOG + _largest(self._backlog):
            self.abort()
        elif self._backlog or self.session.dismissed or self._since_ping_s >= limits.PING_EVERY_S:
            self._has_mail.set()

    async def _write(self) -> None:
        with suppress(ConnectionError, TimeoutError):
            while await self._has_mail.wait():
                self._has_mail.clear()
                if self._since_ping_s >= limits.PING_EVERY_S:
                    self._since_ping_s = 0.0
                    async with asyncio.timeout(limits.STALLED_S):
                        await self._socket.ping()
                while self._backlog:
                    text = self._backlog.popleft()
                    self._backlog_size -= len(text)
                    async with asyncio.timeout(limits.STALLED_S):
                        await self._socket.send_str(text)
                if self.session.dismissed and not self._has_mail.is_set():
                    await self._socket.close(code=WSCloseCode.POLICY_VIOLATION)
                    return
        self.abort()

    def abort(self) -> None:
        if transport := self._request.transport:
            transport.abort()


def explain_fault(error: Exception) -> Text:
    """A fault of Tada's own must not end the evening. Its traceback goes to the terminal, and players are told."""
    traceback.print_exception(error)
    return say("Something went wrong in the host ({reason}). The game so far is kept.", reason=type(error).__name__)


def _largest(texts: deque[str]) -> int:
    """A designer's box may be large, and is no sign of a stalled reader."""
    return max(map(len, texts), default=0)


def _cost(data: Json) -> int:
    if not isinstance(data, dict):
        return _COSTLY
    command = data.get("command")
    if data.get("type") == "hand" and isinstance(command, dict):
        return _COSTLY if command.get("do") in ("grab", "take_from_tray", "put_back") else 1
    return 3 if data.get("type") in ("act", "ping", "presence") else _COSTLY

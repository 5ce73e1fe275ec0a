"""A real host on loopback, and clients that speak to it."""

import asyncio
import json
import random
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager

from websockets.sync.client import connect

from support.rooms import EVERYTHING, Mind

TADA = [sys.executable, "-c", "from tada.ui.cli.main import main; main()"]
PATIENCE_S = 60


class Host:
    def __init__(self, url, code, process=None):
        self.url, self.code, self.process = url, code, process
        self.port = int(self.url.rstrip("/").rpartition(":")[2])
        self.sockets = ExitStack()

    def connect(self, **options):
        options = {"max_size": None, "max_queue": None, "proxy": None, "close_timeout": 1} | options
        return self.sockets.enter_context(connect(f"ws{self.url.removeprefix('http')}ws", **options))

    def phone(self, name=None, wants=EVERYTHING, **join):
        phone = Phone(self.connect())
        phone.send("join", protocol=1, wants=wants, **(join or {"code": self.code, "name": name}))
        phone.until(lambda: "welcome" in phone.latest or "error" in phone.latest)
        return phone


@contextmanager
def real_host(*arguments, port=0, **streams):
    """`tada host` with these arguments, and no window."""
    flags = ["--no-window", "--bind", "127.0.0.1", "--json", *([] if port is None else ["--port", port])]
    command = [*TADA, "host", *map(str, [*arguments, *flags])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **streams) as process:
        try:
            first = json.loads(process.stdout.readline())
            host = Host(first["url"], first["code"], process)
            with host.sockets:
                yield host
        finally:
            process.kill()


class Phone(Mind):
    def __init__(self, socket):
        super().__init__()
        self.socket, self.received = socket, 0

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def hand(self, do, seq=0, **fields):
        self.send("hand", command={"do": do, **fields}, seq=seq)

    def listen(self, wait_s=0.0):
        """Take in what has come."""
        try:
            while True:
                text, wait_s = self.socket.recv(wait_s), 0
                self.received += len(text)
                self.hear(json.loads(text))
        except TimeoutError:
            pass

    def until(self, done):
        deadline = time.monotonic() + PATIENCE_S
        while not done():
            assert time.monotonic() < deadline, f"it did not happen; the last message was {self.heard[-1:]}"
            self.listen(0.05)

    def act(self, action):
        n = self.state["n"]
        self.send("act", n=n, action=action)
        self.until(lambda: self.state["n"] > n)


def draft(phones):
    """Choose until every phone is at its curtain."""
    for phone in phones:
        phone.until(lambda phone=phone: "state" in phone.latest)
    while not all(phone.own.get("state") == "curtain" for phone in phones):
        for phone in phones:
            phone.listen(0.01)
            if phone.state["legal"]:
                phone.act(phone.state["legal"][0])


def begin(phones):
    for phone in phones:
        phone.send("begin")
    for phone in phones:
        phone.until(lambda phone=phone: phone.own.get("state") == "building")


@contextmanager
def jittery_proxy(port, delay_s):
    """A port on loopback that leads to another. Each way, bytes take from half to one and a half times the delay."""
    chance, loop = random.Random(1), asyncio.new_event_loop()

    async def carry(reader, writer):
        due = 0.0
        while data := await reader.read(65536):
            due = max(due + 1e-6, loop.time() + delay_s * chance.uniform(0.5, 1.5))
            loop.call_at(due, writer.write, data)
        loop.call_at(due + 1e-6, writer.close)

    async def join(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer), return_exceptions=True)

    server = loop.run_until_complete(asyncio.start_server(join, "127.0.0.1", 0))
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        server.close()
        for task in (tasks := asyncio.all_tasks(loop)):
            task.cancel()
        loop.run_until_complete(asyncio.wait([*tasks, loop.create_task(asyncio.sleep(0))]))
        loop.close()

"""The two ways in which a window comes by a client on the network: it hosts a room, or it joins one."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, ConfigDict

from tada.models.base.documents import Count
from tada.models.base.errors import BadInput
from tada.models.base.text import say
from tada.sim.games import ENTRIES
from tada.sim.jobs.background import Background
from tada.sim.jobs.job import Job
from tada.sim.room.client import Client
from tada.ui.home.folders import data_folder
from tada.ui.home.remembered import Remembered
from tada.ui.server.addresses import read_address
from tada.ui.server.assets import MakeFile
from tada.ui.server.host import serve
from tada.ui.server.hosting import Hosting, Opened
from tada.ui.server.link import RemoteLink

_TOKENS_KEPT = 20


class HostProcess:
    """A host that is starting, in a process of its own: five rings' physics would leave no time to draw them."""

    def __init__(self, hosting: Hosting, make_file: MakeFile) -> None:
        self._process = Background(Job(serve, hosting, make_file), urgent=True)
        self.opened: Opened | None = None

    def client(self, wait_s: float = 0.0) -> Client[Any] | None:
        """The stage's client, once the host is listening. Closing it stops the host. A failure raises `BadInput`."""
        for item in self._process.poll(wait_s, most=1):
            if not isinstance(item, Opened):
                raise item
            self.opened = item
            link = RemoteLink(item.own_url, token=item.stage_token, on_close=self.close)
            return Client(link, ENTRIES, item.invitation)
        if self._process.done:
            raise BadInput(say("the host has stopped"))
        return None

    def close(self) -> None:
        self._process.close()


class _Joined(BaseModel):
    model_config = ConfigDict(extra="allow")
    format: Count = 1
    address: str = ""  # the latest, and the name that was used there
    name: str = ""
    tokens: dict[str, str] = {}


def remembered_joins() -> Remembered[_Joined]:
    return Remembered(data_folder() / "joined.json", _Joined)


def join(address: str, code: str | None, name: str) -> Client[Any]:
    """The token is remembered for this address and name, so a window that is opened again returns to its seat."""
    url, given = read_address(address)
    joins = remembered_joins()
    key = f"{url} {name}"

    def remember(token: str) -> None:
        others = [item for item in joins.values.tokens.items() if item[0] != key]
        joins.values.tokens = dict([*others[1 - _TOKENS_KEPT :], (key, token)])
        joins.values.address = url
        joins.values.name = name
        joins.save()

    token = joins.values.tokens.get(key)
    return Client(RemoteLink(url, code=code or given, name=name, token=token, on_token=remember), ENTRIES)

"""A link to a room in this process. It carries the same JSON as a network does, and gives the room its time."""

from __future__ import annotations

from typing import Any

from tada.sim.room.client import Client, wants
from tada.sim.room.requests import PROTOCOL, Join
from tada.sim.room.room import Room
from tada.sim.room.session import Session
from tada.sim.state.codec import tagged
from tada.sim.turns import Json


class LocalLink:
    is_remote = False
    connected = True

    def __init__(self, room: Room) -> None:
        self.room = room
        self._session = Session()
        self.send(
            tagged(Join(PROTOCOL, token=room.people.stage_token, wants=wants(room.lobby.entries, room.lobby.setups)))
        )

    def send(self, message: Json) -> None:
        self.room.receive(self._session, message)

    def receive(self, seconds: float) -> list[Json]:
        self.room.advance(seconds)
        return self._session.collect()

    def close(self) -> None:
        self.room.close()


def local_client(room: Room) -> Client[Any]:
    client: Client[Any] = Client(LocalLink(room), room.lobby.entries)
    client.refresh()
    return client

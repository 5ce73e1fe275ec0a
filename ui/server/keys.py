"""What lets the devices of a hosted game find their seats again, after the host has been stopped or killed."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import Annotated

from pydantic import Field

from tada.models.base.documents import Count, Flag, Name, Schema, read_json
from tada.models.base.errors import BadInput
from tada.models.base.files import write_atomically
from tada.sim.room.room import Room
from tada.ui.home.folders import data_folder

FORMAT = 1


class _Seat(Schema):
    key: str | None  # the SHA-256 of its token
    at_host: Flag


class _Keys(Schema):
    format: Count
    code: Name
    port: Annotated[Count, Field(le=65535)]
    seats: tuple[_Seat, ...]


def keys_file(save: Path) -> Path:
    """It is kept apart from the save, so that a save can be passed on without it."""
    return data_folder() / "hosted" / f"{save.stem}.json"


def restore_keys(room: Room) -> int | None:
    """Give a resumed room its code and tokens, and return its port. Without them, everyone joins anew by name."""
    if room.saver is None:
        return None
    try:
        document = read_json(keys_file(room.saver.path))
        document.format_number(FORMAT)
        keys = document.parse(_Keys)
    except BadInput:
        return None
    if len(keys.seats) == len(room.seating.chairs):
        room.seat_as_before(keys.code, [(seat.key, seat.at_host) for seat in keys.seats])
    return keys.port


class KeyKeeper:
    def __init__(self, room: Room, port: int) -> None:
        self._room = room
        self._port = port
        self._written: object = None

    def keep(self) -> None:
        """Write the keys if they have changed. A failure only means that people must join again."""
        room = self._room
        if room.saver is None:
            return
        seats = [(chair.key, chair.at_host) for chair in room.seating.chairs]
        if (room.saver.path, seats) != self._written:
            self._written = (room.saver.path, seats)
            stored = tuple(_Seat(key=key, at_host=at_host) for key, at_host in seats)
            keys = _Keys(format=FORMAT, code=room.seating.code, port=self._port, seats=stored)
            with contextlib.suppress(OSError):
                write_atomically(keys_file(room.saver.path), keys.model_dump_json(indent=1))

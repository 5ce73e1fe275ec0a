"""What lets the devices of a hosted game find their places again, after the host has been stopped or killed."""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from tada.models.base.documents import Count, Flag, Name, Schema, read_json
from tada.models.base.errors import BadInput
from tada.models.base.files import write_atomically
from tada.models.base.text import say
from tada.sim.room.people import Person
from tada.sim.room.room import Room
from tada.sim.room.seat import RoomSeat
from tada.sim.room.states import SeatState
from tada.ui.home.folders import data_folder

FORMAT = 1


class _WatcherKey(Schema):
    key: str  # the SHA-256 of its token
    name: Name | None = None


class _SeatKey(Schema):
    key: str | None
    at_host: Flag
    stand_in: Literal["covered", "lent"] | None = None
    former: tuple[str, ...] = ()  # the keys of the watchers who may take it back


class _RoomKeys(Schema):
    format: Count
    code: Name
    port: Annotated[Count, Field(le=65535)]
    seats: tuple[_SeatKey, ...]
    watchers: tuple[_WatcherKey, ...] = ()


def keys_file(save: Path) -> Path:
    """It is kept apart from the save, so that a save can be passed on without it."""
    return data_folder() / "hosted" / f"{save.stem}.json"


def restore_keys(room: Room) -> int | None:
    """Give a resumed room its code and its people, and return its port. Without them, everyone joins anew by name."""
    if room.saver is None or not (path := keys_file(room.saver.path)).exists():
        return None
    try:
        document = read_json(path)
        document.format_number(FORMAT)
        keys = document.parse(_RoomKeys)
        if len(keys.seats) != len(room.seating.seats):
            raise BadInput(say("they belong to another game"))
    except BadInput as error:
        words = say("The seats' keys could not be read ({reason}). Everyone must join again.", reason=error.cause)
        room.warn_the_host(words)
        return None
    room.people.code = keys.code
    room.play.starts_itself = True
    watchers = {watcher.key: Person(watcher.key, watcher.name) for watcher in keys.watchers}
    room.people.everyone += watchers.values()
    for seat, stored in zip(room.seating.seats, keys.seats, strict=True):
        if seat.is_vacant:
            _restore_seat(room, seat, stored)
            seat.former = [watchers[key] for key in stored.former if key in watchers]
    return keys.port


def _restore_seat(room: Room, seat: RoomSeat, stored: _SeatKey) -> None:
    person = room.people.stage if stored.at_host else None
    if stored.key:
        person = Person(stored.key, seat.seat.name)
        room.people.everyone.append(person)
    if person:
        room.seating.give(seat, person)
        room.seating.follow_presence()
    if stored.stand_in:
        room.seating.cover(seat, for_good=stored.stand_in == "lent")


def _seat_key(seat: RoomSeat) -> dict[str, object]:
    return {
        "key": seat.person.key if seat.person and not seat.is_at_host else None,
        "at_host": seat.is_at_host,
        "stand_in": {SeatState.COVERED: "covered", SeatState.LENT: "lent"}.get(seat.state),
        "former": [person.key for person in seat.former],
    }


class KeyKeeper:
    """Writes the keys, in a thread, whenever they change."""

    def __init__(self, room: Room, port: int) -> None:
        self._room = room
        self._port = port
        self._thread = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._written: object = None
        self._has_failed = False

    def keep(self) -> None:
        """Call in every frame."""
        room = self._room
        if self._writing and self._writing.done():
            self._report(self._writing.exception())
            self._writing = None
        if room.saver is None:
            return
        keys = {
            "format": FORMAT,
            "code": room.people.code,
            "port": self._port,
            "seats": [_seat_key(seat) for seat in room.seating.seats],
            "watchers": [{"key": watcher.key, "name": watcher.name} for watcher in room.admission.watchers],
        }
        if (room.saver.path, keys) != self._written:
            self._written = (room.saver.path, keys)
            text = _RoomKeys.model_validate(keys).model_dump_json(indent=1)
            self._writing = self._thread.submit(write_atomically, keys_file(room.saver.path), text)

    def _report(self, error: BaseException | None) -> None:
        if error and not self._has_failed:
            words = say(
                "The seats' keys could not be saved ({reason}). If the host stops, everyone must join again.",
                reason=getattr(error, "strerror", None) or str(error),
            )
            self._room.warn_the_host(words)
        self._has_failed = error is not None

    def close(self) -> None:
        self._thread.shutdown()

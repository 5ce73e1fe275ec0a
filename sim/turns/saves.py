"""Saved games: a record as a JSON file."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tada.models.base.bounds import too_heavy
from tada.models.base.documents import Count, Flag, Keyword, Number, Schema, read_json
from tada.models.base.errors import BadInput, unknown
from tada.models.base.outputs import write_document
from tada.models.base.text import say
from tada.sim.turns.chance import Shuffle
from tada.sim.turns.data import ready
from tada.sim.turns.game import Games, Seat, SeatSchema
from tada.sim.turns.match import Match
from tada.sim.turns.record import Move, Record, Unfinished

FORMAT = 1
MAX_SAVE_BYTES = 50_000_000
MAX_ENTRIES = 20_000  # moves, shuffles, or places in one shuffle

_LIMITED = Field(max_length=MAX_ENTRIES)


class _Shuffle(Schema):
    of: str
    order: Annotated[list[Count], _LIMITED]


class _Move(Schema):
    seat: Count
    action: dict[str, Any]
    time_s: Number = 0.0


class _Unfinished(Schema):
    seat: Count
    time_s: Number
    data: Any = None


class _Save(Schema):
    format: Count
    game: Keyword
    over: Flag
    seed: Annotated[int, Field(strict=True)]
    seats: Annotated[list[SeatSchema], _LIMITED]
    setup: Any
    shuffles: Annotated[list[_Shuffle], _LIMITED]
    moves: Annotated[list[_Move], _LIMITED]
    unfinished: Annotated[list[_Unfinished], _LIMITED] = Field(default_factory=list)


def _seat_entry(seat: Seat) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": seat.name, "bot": seat.bot}
    if seat.hand != "gentle":
        entry["hand"] = seat.hand
    if seat.face is not None:
        entry["face"] = seat.face
    return entry


def encode(record: Record) -> bytes:
    """A save's bytes: UTF-8 JSON, with a line for each seat, shuffle and move."""
    head = {"format": FORMAT, "game": record.game, "over": record.over, "seed": record.seed, "setup": record.setup}
    lists: dict[str, list[dict[str, Any]]] = {
        "seats": [_seat_entry(seat) for seat in record.seats],
        "shuffles": [shuffle._asdict() for shuffle in record.shuffles],
        "moves": [
            {"seat": seat, "action": action} | ({"time_s": time_s} if time_s else {})
            for seat, action, time_s in record.moves
        ],
        "unfinished": [
            {"seat": seat, "time_s": time_s, "data": ready(data)} for seat, (time_s, data) in record.unfinished.items()
        ],
    }
    text = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    entries = [f'"{key}": {text(value)}' for key, value in head.items()]
    for key, items in lists.items():
        lines = ",".join(f"\n  {text(item)}" for item in items)
        entries.append(f'"{key}": [{lines}\n ]' if items else f'"{key}": []')
    whole = "{\n " + ",\n ".join(entries) + "\n}\n"
    # Half of a surrogate pair has no UTF-8, and its backslash form is a JSON escape.
    content = whole.encode(errors="backslashreplace")
    if len(content) > MAX_SAVE_BYTES or too_heavy(whole) or max(len(record.moves), len(record.shuffles)) > MAX_ENTRIES:
        raise BadInput(say("the game is too large to be saved"))
    return content


def save_match(match: Match[Any, Any], path: Path) -> None:
    """Write a save in one step. On `BadInput` whatever was at `path` is untouched."""
    save_record(match.record, path)


def save_record(record: Record, path: Path) -> None:
    write_document(path, encode(record))


def read_record(path: Path) -> Record:
    """What a save says, before it is held against the rules."""
    document = read_json(path, MAX_SAVE_BYTES)
    document.format_number(FORMAT)
    save = document.parse(_Save)
    return Record(
        save.game,
        save.seed,
        tuple(Seat(seat.name, seat.bot, seat.hand, seat.face) for seat in save.seats),
        save.setup,
        tuple(Shuffle(shuffle.of, tuple(shuffle.order)) for shuffle in save.shuffles),
        tuple(Move(move.seat, move.action, move.time_s) for move in save.moves),
        save.over,
        {turn.seat: Unfinished(turn.time_s, turn.data) for turn in save.unfinished},
    )


def restore(record: Record, games: Games, path: Path) -> Match[Any, Any]:
    """The match of a record that was read from `path`."""
    if record.game not in games:
        raise BadInput(unknown(say("game"), record.game, games), path, "game")
    try:
        return Match.restore(games[record.game], record)
    except BadInput as error:
        raise BadInput(error.cause, path, error.place) from None


def load_match(path: Path, games: Games) -> Match[Any, Any]:
    """Open a save of one of `games`. A damaged or newer one raises `BadInput`. The file is only read."""
    return restore(read_record(path), games, path)

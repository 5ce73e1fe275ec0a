"""What the players choose before a game."""

from __future__ import annotations

from typing import Annotated, Any, NamedTuple

from pydantic import Field

from tada.models.base.documents import Count, Document, Flag, Keyword, Schema
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import Text, say
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Symbol
from tada.sim.circus.box.packing import unpack
from tada.sim.circus.box.patterns import MAX_SLOTS
from tada.sim.state.presentation import SEAT_COLOURS


class RingColour(NamedTuple):
    name: Text
    colour: str
    symbol: Symbol


RING_COLOURS = {
    "orange": RingColour(say("Orange ring"), SEAT_COLOURS[0], "star"),
    "teal": RingColour(say("Teal ring"), SEAT_COLOURS[1], "circle"),
    "purple": RingColour(say("Purple ring"), SEAT_COLOURS[2], "diamond"),
    "pink": RingColour(say("Pink ring"), SEAT_COLOURS[3], "heart"),
    "green": RingColour(say("Green ring"), SEAT_COLOURS[4], "triangle"),
}


class _Table(Schema):
    first: Count = 0
    timed: Flag = True
    dare: Flag = False
    rings: tuple[Keyword, ...] = ()
    extra_pieces: Annotated[tuple[Keyword, ...], Field(max_length=MAX_SLOTS)] = ()
    box: dict[str, Any]


class CircusGameSetup(NamedTuple):
    first: int
    timed: bool
    dare: bool
    rings: tuple[str, ...]
    box: Box
    extra_pieces: tuple[str, ...]  # kinds that every player also starts with, so that a card can be tried


def read_setup(data: object, seats: int) -> CircusGameSetup:
    document = Document(data)
    table = document.parse(_Table)
    rings = table.rings or tuple(RING_COLOURS)[:seats]
    if table.first >= seats:
        raise document.error(say("there is no seat {seat}", seat=table.first), "first")
    if len(rings) != seats:
        raise document.error(say("give one ring colour for each player"), "rings")
    for index, ring in enumerate(rings):
        if ring not in RING_COLOURS:
            raise document.error(unknown(say("colour"), ring, RING_COLOURS), "rings", index)
        if ring in rings[:index]:
            raise document.error(say("{name} is used twice", name=quoted(ring)), "rings", index)
    try:
        box = unpack(table.box)
    except BadInput as error:
        raise BadInput(error.cause, place=f"setup.box.{error.place or ''}".rstrip(".")) from None
    for index, kind in enumerate(table.extra_pieces):
        if kind not in box.kinds:
            raise document.error(unknown(say("kind"), kind, box.kinds), "extra_pieces", index)
    return CircusGameSetup(table.first, table.timed, table.dare, rings, box, table.extra_pieces)

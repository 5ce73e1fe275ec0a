"""Holding the names in a box against each other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import say
from tada.models.pieces.kind import BASIC_KINDS
from tada.models.pieces.names import unknown_kind
from tada.sim.circus.box.box import CARD_SECTIONS, Box, Entry
from tada.sim.circus.box.patterns import WILDCARDS
from tada.sim.circus.box.pictures import picture, pictured_cards
from tada.sim.circus.box.supply import check_supply


def check_box(box: Box, new_cards: Sequence[str]) -> None:
    """Raise `BadInput` for the first thing that would stop a game. Only the pictures of `new_cards` are read."""
    for error in (*_bad_ids(box), *_bad_kinds(box), *_bad_colours(box)):
        raise error
    check_supply(box)
    for card in pictured_cards(box):
        if card in new_cards:
            picture(box, card)


def _bad_ids(box: Box) -> Iterator[BadInput]:
    seen: dict[str, Entry] = {}
    for section in (*CARD_SECTIONS, "tiles"):
        for name, entry in box.entries(section).items():
            if name in seen:
                ours = seen[name] if entry.is_standard else entry
                yield ours.error(say("another card or tile has the id {name}", name=quoted(name)))
            seen[name] = entry


def _bad_kinds(box: Box) -> Iterator[BadInput]:
    for name, entry in box.entries("supply").items():
        if name not in box.kinds:
            yield entry.error(unknown_kind(name, box.kinds))
    for entry in box.entries("tiles").values():
        for index, kind in enumerate(entry.table.pieces):
            if kind not in box.kinds:
                yield entry.error(unknown_kind(kind, box.kinds), "pieces", index)
    for name, entry in box.entries("guests").items():
        if name not in box.kinds:
            yield entry.error(unknown_kind(name, box.kinds))
        elif name in BASIC_KINDS or (name in box.own_kinds and box.kinds[name].role != name):
            yield entry.error(say('a guest star needs a prop of its own, with role = "{name}"', name=name))
        elif sum(slot.kind == name for slot in entry.table.pattern.values()) != 1:
            yield entry.error(say("exactly one piece must be of kind {kind}", kind=quoted(name)), "pattern")
    for entry in (*box.entries("demands").values(), *box.entries("guests").values()):
        for name, slot in entry.table.pattern.items():
            if slot.kind not in box.kinds and slot.kind not in WILDCARDS:
                yield entry.error(unknown_kind(slot.kind, box.kinds, *WILDCARDS), "pattern", name, "kind")


def _bad_colours(box: Box) -> Iterator[BadInput]:
    for entry in box.entries("demands").values():
        if entry.table.colour not in box.colours:
            yield entry.error(unknown(say("colour"), entry.table.colour, box.colours), "colour")
    symbols = set()
    for entry in box.entries("colours").values():
        if entry.table.symbol in symbols:
            yield entry.error(say("{name} is used twice", name=quoted(entry.table.symbol)), "symbol")
        symbols.add(entry.table.symbol)

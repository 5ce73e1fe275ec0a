"""The arithmetic of the draft: enough tiles for a full table, and enough pieces for any choice of tiles."""

from __future__ import annotations

from collections import Counter

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import ACT_DECKS, Box, Deck

ACTS = 3
MAX_SEATS = 5
STARTING_PIECES = ("blue", "yellow")
COMPONENTS_OFFERED = 6

_OFFERED: dict[Deck, int] = {"component": COMPONENTS_OFFERED * ACTS, **dict.fromkeys(ACT_DECKS, MAX_SEATS + 1)}
_TAKEN: dict[Deck, int] = {"component": MAX_SEATS * ACTS, **dict.fromkeys(ACT_DECKS, MAX_SEATS)}


def most_drafted(box: Box) -> Counter[str]:
    """For each kind, the most that a full table can come to own."""
    most = Counter(STARTING_PIECES * MAX_SEATS)
    for deck, taken in _TAKEN.items():
        tiles = [box.tiles[name].pieces for name in box.deck(deck)]
        for kind in {kind for pieces in tiles for kind in pieces}:
            most[kind] += sum(sorted((pieces.count(kind) for pieces in tiles), reverse=True)[:taken])
    return most


def contents(box: Box) -> dict[Kind, int]:
    """How many of each piece a real box holds: its supply, or else enough for any draft; and one of any other prop."""
    drafted = most_drafted(box)
    counts = {
        kind: box.supply.get(name, drafted[name] or int(kind is not BUILT_IN.get(name)))
        for name, kind in box.kinds.items()
    }
    return {kind: count for kind, count in counts.items() if count}


def check_supply(box: Box) -> None:
    """Raise `BadInput` if some game could run out of tiles, cards or pieces."""
    for deck, least in _OFFERED.items():
        if (count := len(box.deck(deck))) < least:
            cause = say("the {deck} deck has {count} tiles, and needs {least}", deck=deck, count=count, least=least)
            raise BadInput(cause, place={"act2": "guests", "act3": "challenges"}.get(deck, "tiles"))
    if not box.demands:
        raise BadInput(say("a box needs at least one demand card"), place="demands")
    for kind, most in sorted(most_drafted(box).items()):
        if most > box.supply.get(kind, most):
            cause = say(
                "a draft could take {most} of {kind}, and the supply has {count}; raise it under [supply]",
                most=most,
                kind=quoted(kind),
                count=box.supply[kind],
            )
            stated = box.entries("supply")[kind]
            if not stated.is_standard:
                raise stated.error(cause)
            added = [box.entries("tiles")[tile] for tile in box.own("tiles") if kind in box.tiles[tile].pieces]
            raise added[-1].error(cause, "pieces") if added else stated.error(cause)

"""A card's pattern of kinds, "carries" links, poses and ground contact, and where an act matches it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tada.models.catalogue import BUILT_IN
from tada.models.documents import Flag, Keyword, Name, Table, folded
from tada.models.errors import BadInput, quoted, unknown
from tada.models.kind import ACROBATS, ANIMALS
from tada.models.pose import Z, rotate
from tada.models.text import say
from tada.sim.circus.counting import longest_run
from tada.sim.circus.structure import Structure
from tada.sim.physics.reading import PieceReading

MAX_SLOTS = 8
MAX_MATCHES = 5_000  # of one card in one act, leaving aside those that only swap like pieces
ANY_ACROBAT, ANY_ANIMAL, ANY_PIECE = WILDCARDS = ("acrobat", "animal", "any")

Posture = Literal["upright", "upside_down", "on_edge", "lying", "level", "on_end"]
_POSTURES: dict[str, tuple[Posture, ...]] = {"barrel": ("upright", "lying"), "beam": ("level", "on_end")}
_FIGURE_POSTURES: tuple[Posture, ...] = ("upright", "upside_down", "on_edge")


def posture(piece: PieceReading) -> Posture:
    """A barrel is upright or lying, a beam level or on end, and anything else one of the ways that a figure can be."""
    if piece.role == "beam":
        return "on_end" if piece.on_end else "level"
    if piece.lying:
        return "lying"
    if piece.role == "barrel" or rotate(piece.pose.turn, Z)[2] > math.sqrt(0.5):
        return "upright"
    return "upside_down" if piece.upside_down else "on_edge"


class Slot(Table):
    """One piece of a pattern."""

    kind: Keyword
    on: Annotated[tuple[Name, ...], Field(max_length=MAX_SLOTS)] = ()  # it rests on exactly these
    pose: Annotated[Posture, BeforeValidator(folded)] | None = None
    ground: Flag | None = None  # it must be on the ground, or must be off it
    top: Flag = False  # it must carry nothing

    @property
    def posture(self) -> Posture | None:
        """A barrel or a beam is always pictured one way or the other. Any other piece may be left free."""
        return self.pose or _POSTURES.get(self.kind, (None,))[0]

    def takes(self, kind: str, role: str | None) -> bool:
        if self.kind in WILDCARDS:
            return self.kind == ANY_PIECE or role in (ACROBATS if self.kind == ANY_ACROBAT else ANIMALS)
        return self.kind == role or (self.kind == kind and kind not in BUILT_IN)

    def fits(self, piece: PieceReading) -> bool:
        return (
            self.takes(piece.kind, piece.role)
            and self.posture in (None, posture(piece))
            and (False if self.on else self.ground) in (None, piece.on_ground)
            and not (self.top and piece.carries)
        )


def _buildable(pattern: dict[str, Slot]) -> dict[str, Slot]:
    for name, slot in pattern.items():
        for below in slot.on:
            if below not in pattern:
                raise BadInput(unknown(say("piece"), below, pattern), place=f"{name}.on")
            if slot.on.count(below) > 1:
                raise BadInput(say("{name} is used twice", name=quoted(below)), place=f"{name}.on")
            if pattern[below].top:
                raise BadInput(say("this cannot go with {other}", other=f"{name}.on"), place=f"{below}.top")
        if slot.on and slot.ground:
            raise BadInput(say("this cannot go with {other}", other="on"), place=f"{name}.ground")
        choices = _POSTURES.get(slot.kind, _FIGURE_POSTURES if slot.kind in (*BUILT_IN, *WILDCARDS) else None)
        if slot.pose and choices and slot.pose not in choices:
            cause = say("expected {choices}, not {value}", choices=choices, value=quoted(slot.pose))
            raise BadInput(cause, place=f"{name}.pose")
    if len(built := building_order(pattern)) < len(pattern):
        raise BadInput(say("{pieces} rest on each other in a circle", pieces=[n for n in pattern if n not in built]))
    if len(_linked_order(pattern, built[0])) < len(pattern):
        raise BadInput(say("the pieces must form one structure; join them with the key on"))
    return pattern


Pattern = Annotated[dict[Name, Slot], Field(min_length=1, max_length=MAX_SLOTS), AfterValidator(_buildable)]


def building_order(pattern: Mapping[str, Slot]) -> list[str]:
    """The pattern's pieces, each after those that it rests on."""
    order: list[str] = []
    while ready := [name for name, slot in pattern.items() if name not in order and set(slot.on) <= set(order)]:
        order += ready
    return order


def _linked_order(pattern: Mapping[str, Slot], start: str) -> list[str]:
    """The pieces joined to `start`, each linked to an earlier one. Supports come early, being known exactly."""
    order = [start]
    while True:
        below = [other for name in order for other in pattern[name].on if other not in order]
        above = [name for name, slot in pattern.items() if name not in order and set(slot.on) & set(order)]
        if not below + above:
            return order
        order.append((below + above)[0])


class Matcher:
    """One pattern held against one act. Pieces are taken by their place, so their names and order change nothing."""

    def __init__(self, pattern: Mapping[str, Slot], structure: Structure) -> None:
        self.pattern, self.structure = pattern, structure
        pieces = structure.pieces
        self.names = sorted(structure.counted, key=lambda n: (pieces[n].pose.at[::-1], pieces[n].kind, n))
        self.rank = {name: index for index, name in enumerate(self.names)}
        self.able = {
            key: {n for n in self.names if slot.fits(pieces[n]) and len(slot.on) in (0, len(structure.carriers(n)))}
            for key, slot in pattern.items()
        }
        self._narrow()
        # Two pieces of the pattern with the same part to play are filled in one order only.
        self.part = {
            key: (slot.model_copy(update={"on": ()}), set(slot.on), {k for k, s in pattern.items() if key in s.on})
            for key, slot in pattern.items()
        }

    def _narrow(self) -> None:
        """Strike out every piece that lacks a neighbour which the pattern calls for."""
        links = [(below, above) for above, slot in self.pattern.items() for below in slot.on]
        for below, above in links * len(self.pattern):
            self.able[above] = {n for n in self.able[above] if self.able[below] & set(self.structure.carriers(n))}
            self.able[below] = {n for n in self.able[below] if self.able[above] & set(self.structure.pieces[n].carries)}

    def matches(self, left_out: frozenset[str] = frozenset()) -> Iterator[dict[str, str]]:
        """Every way to give each of the pattern's pieces one of the act's."""
        able = {key: names - left_out for key, names in self.able.items()}
        return self._extend({}, _linked_order(self.pattern, building_order(self.pattern)[-1]), able)

    def match_with(self, key: str, name: str) -> dict[str, str] | None:
        """A match in which the piece `name` is the pattern's `key`."""
        return next(
            self._extend({}, _linked_order(self.pattern, key), self.able | {key: self.able[key] & {name}}), None
        )

    def _extend(self, found: dict[str, str], rest: list[str], able: Mapping[str, set[str]]) -> Iterator[dict[str, str]]:
        if not rest:
            yield found
            return
        key = rest[0]
        choices = able[key].difference(found.values())
        for other, name in found.items():
            if other in self.pattern[key].on:
                choices.intersection_update(self.structure.pieces[name].carries)
            if key in self.pattern[other].on:
                choices.intersection_update(self.structure.carriers(name))
            if self.part[key] == self.part[other]:
                choices = {choice for choice in choices if self.rank[choice] > self.rank[name]}
        for name in sorted(choices, key=self.rank.__getitem__):
            yield from self._extend(found | {key: name}, rest[1:], able)

    def counted(self) -> list[tuple[str, ...]]:
        """The most matches that can count, each with a piece that those before it have not used."""
        crowds = self._crowds()
        spare = frozenset(name for _, extras in crowds for name in extras)
        found = islice(self.matches(spare), MAX_MATCHES)
        run = longest_run(sum(1 << self.rank[name] for name in match.values()) for match in found)
        counted = [tuple(name for index, name in enumerate(self.names) if match >> index & 1) for match in run]
        for kept, extras in crowds:
            if swap := next(((match, name) for match in counted for name in match if name in kept), None):
                counted += [tuple(extra if name == swap[1] else name for name in swap[0]) for extra in extras]
        return counted

    def _crowds(self) -> list[tuple[list[str], list[str]]]:
        """Pieces that the pattern cannot tell apart: as many as one match can use, and the extras.

        Each extra is worth exactly one more match, so a plank full of acrobats needs no search.
        """
        alike = defaultdict(list)
        for name in self.names:
            if keys := frozenset(key for key, able in self.able.items() if name in able):
                below = self.structure.carriers(name) if any(self.pattern[key].on for key in keys) else ()
                over = [self.able[key] for key, slot in self.pattern.items() if keys.intersection(slot.on)]
                above = [other for other in self.structure.pieces[name].carries if any(other in a for a in over)]
                alike[keys, frozenset(below), frozenset(above)].append(name)
        return [(names[: len(keys)], names[len(keys) :]) for (keys, _, _), names in alike.items() if names[len(keys) :]]

"""A card's pattern of kinds, "carries" links, poses and ground contact."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tada.models.base.documents import Flag, Keyword, Name, Schema, folded
from tada.models.base.errors import BadInput, quoted, unknown
from tada.models.base.text import Text, say
from tada.models.geometry.pose import Z, rotate
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import ACROBATS, ANIMALS, Kind
from tada.sim.state.reading import PieceReading

MAX_SLOTS = 8
ANY_ACROBAT, ANY_ANIMAL, ANY_PIECE = WILDCARDS = ("acrobat", "animal", "any")

Posture = Literal["upright", "upside_down", "on_edge", "lying", "level", "on_end"]
_POSTURES: dict[str, tuple[Posture, ...]] = {"barrel": ("upright", "lying"), "beam": ("level", "on_end")}
_FIGURE_POSTURES: tuple[Posture, ...] = ("upright", "upside_down", "on_edge")
POSTURE_NAMES: dict[Posture, Text] = {
    "upright": say("the right way up"),
    "upside_down": say("upside down"),
    "on_edge": say("on its edge"),
    "lying": say("lying flat"),
    "level": say("lying level"),
    "on_end": say("on its end"),
}


def posture(piece: PieceReading) -> Posture:
    """A barrel is upright or lying, a beam level or on end, and anything else one of the ways that a figure can be."""
    if piece.role == "beam":
        return "on_end" if piece.on_end else "level"
    if piece.lying:
        return "lying"
    if piece.role == "barrel" or rotate(piece.pose.turn, Z)[2] > math.sqrt(0.5):
        return "upright"
    return "upside_down" if piece.upside_down else "on_edge"


class Slot(Schema):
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
        on_ground = False if self.on else self.ground
        return (
            self.takes(piece.kind, piece.role)
            and self.posture in (None, posture(piece))
            and on_ground in (None, piece.on_ground)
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
    if len(linked_order(pattern, built[0])) < len(pattern):
        raise BadInput(say("the pieces must form one structure; join them with the key on"))
    return pattern


Pattern = Annotated[dict[Name, Slot], Field(min_length=1, max_length=MAX_SLOTS), AfterValidator(_buildable)]


def can_cast(pattern: Mapping[str, Slot], owned: Iterable[Kind]) -> bool:
    """Whether these pieces are enough to fill a pattern."""
    return not unfilled(pattern, owned)


def unfilled(pattern: Mapping[str, Slot], owned: Iterable[Kind]) -> list[str]:
    """The pattern's pieces that these cannot play. Filling the choosiest slots first leaves the fewest."""

    def looseness(name: str) -> tuple[bool, bool, bool]:
        kind = pattern[name].kind
        return kind == ANY_PIECE, kind in WILDCARDS, kind in BUILT_IN

    left = list(owned)
    names = []
    for name in sorted(pattern, key=looseness):
        if able := [kind for kind in left if pattern[name].takes(kind.name, kind.role)]:
            left.remove(able[0])
        else:
            names.append(name)
    return names


def building_order(pattern: Mapping[str, Slot]) -> list[str]:
    """The pattern's pieces, each after those that it rests on."""
    order: list[str] = []
    while ready := [name for name, slot in pattern.items() if name not in order and set(slot.on) <= set(order)]:
        order += ready
    return order


def linked_order(pattern: Mapping[str, Slot], start: str) -> list[str]:
    """The pieces joined to `start`, each linked to an earlier one. Supports come early, being known exactly."""
    order = [start]
    while True:
        below = [other for name in order for other in pattern[name].on if other not in order]
        above = [name for name, slot in pattern.items() if name not in order and set(slot.on) & set(order)]
        if not below + above:
            return order
        order.append((below + above)[0])

"""How to build a card, read from the scene that is its picture."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tada.models.geometry.pose import Pose, from_degrees, vec
from tada.models.pieces.kind import ACROBATS, Kind
from tada.sim.circus.bots.profiles import COLUMN_MM, Profile, profile_of
from tada.sim.circus.bots.stacks import FLOOR, PlannedPiece, Stack, Support
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Challenge, Demand
from tada.sim.circus.box.patterns import Slot
from tada.sim.circus.box.pictures import picture
from tada.sim.circus.scoring.applause import Rule
from tada.sim.circus.scoring.rules import DemandRule, GuestRule
from tada.sim.circus.scoring.structure import Structure
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.rebuild import plan_of
from tada.sim.state.arrangement import Arrangement

_COPIED_CLEARANCE_MM = 2.0


class RecipePart(NamedTuple):
    profile: Profile  # as it is pictured
    column: int
    slot: Slot | None  # what the card asks of it, if anything

    def choices(self, owned: Iterable[Kind]) -> list[Kind]:
        """The kinds that could play this part. One that the card does not ask for can be played by anything."""
        owned = list(owned)
        role = self.profile.kind.role
        if self.slot:
            return [kind for kind in owned if self.slot.takes(kind.name, kind.role)]
        return [kind for kind in owned if kind.role == role or {kind.role, role} <= {*ACROBATS}] or owned


@dataclass(frozen=True)
class Recipe:
    parts: tuple[RecipePart, ...]
    copied: Stack | None = None  # a scene that cannot be worked out from the front, to be built exactly as it is


@lru_cache(maxsize=256)
def recipe(box: Box, card: str) -> Recipe | None:
    table = box.card(card)
    if table.scene is None:
        return None
    scene = picture(box, card).arrangement
    slots = {} if isinstance(table, Challenge) else table.pattern
    parts = []
    depths = []
    stack: Stack | None = Stack()
    for piece in scene.pieces:
        pose = Pose(vec((*piece.at_mm, 0.0)), from_degrees(piece.turn_deg))
        x, y, _ = pose.point(piece.kind.centre_of_mass_mm)
        parts.append(RecipePart(profile_of(piece.kind, pose.turn), round(x / COLUMN_MM), slots.get(piece.id)))
        depths.append(y)
        stack = stack and stack.add(parts[-1].profile, parts[-1].column)
    flat = max(depths) - min(depths) < 2
    if stack and flat and (isinstance(table, Challenge) or any(_rule(box, card).awards(Structure(stack.reading())))):
        return Recipe(tuple(parts))
    return _copy(scene, slots)


def _rule(box: Box, card: str) -> Rule:
    table = box.card(card)
    return (
        DemandRule(card, table)
        if isinstance(table, Demand)
        else GuestRule(card, box.guests[card], box.kinds[card].label)
    )


def _copy(scene: Arrangement, slots: dict[str, Slot]) -> Recipe:
    plan = plan_of(lay_out(scene))
    order = list(plan.under)
    planned_pieces: list[PlannedPiece] = []
    for name in order:
        piece = plan.layout.pieces[name]
        under = sorted(map(order.index, plan.under[name]))
        profile = profile_of(piece.kind, piece.pose.turn)
        x, y, z = (there - here for there, here in zip(piece.pose.at, profile.read.pose.at, strict=True))
        supports = tuple(Support(on, x, x) for on in under or [FLOOR])
        storey = 1 + max((planned_pieces[on].storey for on in under), default=0)
        planned_pieces.append(PlannedPiece(profile, round(x / COLUMN_MM), z, supports, _COPIED_CLEARANCE_MM, storey, y))
    parts = [
        RecipePart(planned.profile, planned.column, slots.get(name))
        for name, planned in zip(order, planned_pieces, strict=True)
    ]
    return Recipe(tuple(parts), Stack(tuple(planned_pieces), sealed=True))

"""Demands, guest stars and challenges as rules that award applause."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import assert_never

from tada.models.base.errors import BadInput, unknown
from tada.models.base.text import Text, Words, say
from tada.models.pieces.kind import ACROBATS, BASIC_KINDS
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Challenge, Demand, Guest, Measure
from tada.sim.circus.box.patterns import posture
from tada.sim.circus.scoring.applause import Award, Rule
from tada.sim.circus.scoring.cue_sheet import CueSheet, Deed
from tada.sim.circus.scoring.matching import Matcher
from tada.sim.circus.scoring.structure import Structure
from tada.sim.state import arena

GUEST_FACTOR = {1: 1, 2: 1, 3: 2}  # by act


@dataclass(frozen=True)
class DemandRule:
    id: str
    card: Demand

    def awards(self, structure: Structure) -> Iterator[Award]:
        reason = say("public demand: {name}", name=self.card.name.words)
        for pieces in Matcher(self.card.pattern, structure).counted():
            yield Award("demands", self.card.points, reason, pieces, self.id)


@dataclass(frozen=True)
class GuestRule:
    id: str
    card: Guest
    name: Words
    factor: int = 1

    def awards(self, structure: Structure) -> Iterator[Award]:
        matcher = Matcher(self.card.pattern, structure)
        star = next(key for key, slot in self.card.pattern.items() if slot.kind == self.id)
        for guest in [name for name in structure.counted if name in matcher.able[star]]:
            match = matcher.match_with(star, guest)
            count, measured = _measure(self.card.per, structure, guest)
            if match and count:
                points = min(self.card.points * count, self.card.most or self.card.points) * self.factor
                pieces = tuple(dict.fromkeys([guest, *match.values(), *measured]))
                yield Award("guest", points, self._reason(), pieces, self.id)

    def _reason(self) -> Text:
        if self.factor > 1:
            return say("guest star, doubled: {name}", name=self.name)
        return say("guest star: {name}", name=self.name)


def _measure(per: Measure | None, structure: Structure, guest: str) -> tuple[int, list[str]]:
    """How many times a guest earns its points, and the pieces that make it so."""
    match per:
        case None:
            return 1, []
        case "ruler_mark":
            return arena.ruler_value(structure.pieces[guest].top_mm), []
        case "piece_held_alone":
            pieces = structure.held_alone_by(guest)
        case "piece_carried":
            pieces = list(structure.pieces[guest].carries)
        case "acrobat_beneath":
            pieces = [name for name in structure.bearers(guest) if structure.pieces[name].role in ACROBATS]
        case _:
            assert_never(per)
    counted = [name for name in pieces if name in structure.counted]
    return len(counted), counted


@dataclass(frozen=True)
class ChallengeRule:
    id: str
    card: Challenge
    owned: Collection[str] = ()  # with any piece that is not in the reading, having never left backstage
    log: Sequence[Deed] = ()
    time_s: float = 0.0
    guests: Collection[str] = ()  # the roles that are guest stars

    def awards(self, structure: Structure) -> Iterator[Award]:
        if self.shortfall(structure) is None:
            group = next(group for group in structure.groups if not self._lacks(structure, group))
            reason = say("challenge: {name}", name=self.card.name.words)
            pieces = structure.counted if self.card.needs.every_piece else group
            yield Award("challenge", self.card.points, reason, pieces, self.id)

    def shortfall(self, structure: Structure) -> Text | None:
        """Why the challenge is not met, in plain words; None if it is."""
        needs = self.card.needs
        lacks = [self._lacks(structure, group) for group in structure.groups if len(group) >= needs.pieces]
        if not lacks:
            return say("no structure has {count} pieces without a fault", count=needs.pieces)
        if all(lacks):
            return lacks[0]
        grounded = [n for n, piece in structure.pieces.items() if piece.on_ground and n not in structure.backstage]
        if needs.one_on_ground and len(grounded) > 1:
            return say("more than one piece is on the ground")
        if needs.every_piece and {*self.owned, *structure.pieces} - {*structure.counted}:
            return say("a piece is unused, or does not count")
        cue_sheet = CueSheet(self.card.cues, self.log)
        if self.card.handicap == "no_second_grab" and max(cue_sheet.pick_ups().values(), default=0) > 1:
            return say("a piece was picked up twice")
        return cue_sheet.shortfall(self.time_s)

    def _lacks(self, structure: Structure, group: Sequence[str]) -> Text | None:
        needs = self.card.needs
        pieces = [structure.pieces[name] for name in group]
        postures = Counter(posture(piece) for piece in pieces if piece.role in ACROBATS)
        top_mm = max(piece.top_mm for piece in pieces)
        guest_on_top = any(
            piece.role in self.guests and not piece.carries
            for piece in pieces
            if piece.top_mm >= top_mm - arena.RULER_TOLERANCE_MM
        )
        tests = (
            (len(pieces) >= needs.pieces, say("no structure has {count} pieces without a fault", count=needs.pieces)),
            (arena.ruler_value(top_mm) >= needs.ruler, say("it does not reach ruler mark {mark}", mark=needs.ruler)),
            (len({piece.role or piece.kind for piece in pieces}) >= needs.kinds, say("too few kinds of piece")),
            (sum(piece.on_ground for piece in pieces) >= needs.on_ground, say("too few pieces on the ground")),
            (postures["upside_down"] >= needs.upside_down, say("too few acrobats upside down")),
            (postures["on_edge"] >= needs.on_edge, say("too few acrobats on their edge")),
            (guest_on_top or not needs.guest_on_top, say("no guest star is at the very top")),
        )
        return next((reason for met, reason in tests if not met), None)


def card_rules(box: Box, act: int, demands: Sequence[str], structure: Structure) -> list[Rule]:
    """The rules of the face-up demands, and of the guest stars in the act. Only those sections of the box are read."""
    rules: list[Rule] = []
    for card in demands:
        if card not in box.demands:
            raise BadInput(unknown(say("card"), card, box.demands))
        rules.append(DemandRule(card, box.demands[card]))
    for role in dict.fromkeys(piece.role for piece in structure.pieces.values()):
        if role is not None and role not in BASIC_KINDS and role in box.guests:
            rules.append(GuestRule(role, box.guests[role], box.kinds[role].label, GUEST_FACTOR[act]))
    return rules


ACT_NAMES = {1: say("First rehearsal"), 2: say("Second rehearsal"), 3: say("The great performance")}

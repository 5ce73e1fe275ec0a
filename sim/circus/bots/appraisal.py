"""What a plan is worth to a bot: the applause that the real rules would give it, less its risk and its time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tada.sim.circus.bots.recipes import recipe
from tada.sim.circus.bots.sites import fits
from tada.sim.circus.bots.stacks import Stack
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.patterns import Pattern
from tada.sim.circus.game.skills import Bot
from tada.sim.circus.game.view import View
from tada.sim.circus.scoring.applause import score
from tada.sim.circus.scoring.rules import ChallengeRule, card_rules
from tada.sim.circus.scoring.structure import Structure
from tada.sim.state import arena

_PIECE_COST = 0.04  # in points, so that no piece is used for nothing
_RACING_PIECE_COST = 0.2  # while a speed token is at stake
_STOREY_COST = 2.5  # for each storey above what the bot dares


class Marks(NamedTuple):
    points: int  # apart from the challenge
    sound: bool  # every piece counts
    meets_challenge: bool  # as far as one structure can


class Appraisal:
    def __init__(self, box: Box, view: View, seat: int, bot: Bot) -> None:
        self._box = box
        self._view = view
        self._seat = seat
        self.bot = bot
        player = view.players[seat]
        self.kinds = {kind: box.kinds[kind] for _, kind in player.pieces}
        self.racing = view.speed_tokens
        guests = [kind.role for kind in self.kinds.values() if kind.role in box.guests]
        cards = filter(None, (*view.demands, *guests, player.challenge))
        self.recipes = [found for card in cards if (found := recipe(box, card))]
        self._owned = len(player.pieces)
        self._piece_cost = _RACING_PIECE_COST if self.racing else _PIECE_COST
        self.challenge = box.challenges[player.challenge] if player.challenge else None
        self._rule = None
        if self.challenge:
            needs = self.challenge.needs.model_copy(update={"one_on_ground": False, "every_piece": False})
            self._rule = ChallengeRule(
                "", self.challenge.model_copy(update={"cues": (), "needs": needs}), guests=box.guests
            )
        self._marks: dict[Hashable, Marks] = {}
        self._known: dict[Stack, tuple[Marks, float, int]] = {}

    def for_bot(self, bot: Bot) -> Appraisal:
        return Appraisal(self._box, self._view, self._seat, bot)

    def _study(self, stack: Stack) -> tuple[Marks, float, int]:
        """Its marks, the bot's trust in it, and how many storeys too tall it is."""
        if stack not in self._known:
            # Stacks that differ only in where along a ledge their pieces are, score alike.
            key = tuple((b.figure, *b.under, -1, arena.ruler_value(b.z + b.figure.height_mm)) for b in stack.bricks)
            if key not in self._marks:
                self._marks[key] = self._mark(stack)
            trust = stack.chance(self.bot.error_mm) ** self.bot.caution * fits(stack)
            excess = max(0, max(brick.storey for brick in stack.bricks) - self.bot.storeys)
            self._known[stack] = (self._marks[key], trust, excess)
        return self._known[stack]

    def _mark(self, stack: Stack) -> Marks:
        structure = Structure(stack.reading())
        demands = [card for card in self._view.demands if _has_pieces_for(self._box.demands[card].pattern, stack)]
        points = score(structure, card_rules(self._box, self._view.act, demands, structure)).total
        met = self._rule is not None and self._rule.shortfall(structure) is None
        return Marks(points, len(structure.counted) == len(stack.bricks), met)

    def worth(self, stacks: Sequence[Stack]) -> float:
        total = 0.0
        best_trust = 0.0
        all_trust = 1.0
        sound = True
        for stack in stacks:
            marks, trust, excess = self._study(stack)
            total += marks.points * trust - self._piece_cost * len(stack.bricks)
            total -= _STOREY_COST * excess * (0.2 if marks.meets_challenge else 1)
            best_trust = max(best_trust, trust * marks.meets_challenge)
            all_trust = all_trust * trust
            sound = sound and marks.sound
        if self.challenge is None or not best_trust:
            return total
        needs = self.challenge.needs
        if needs.one_on_ground and sum(stack.feet for stack in stacks) > 1:
            return total
        if needs.every_piece:
            best_trust = all_trust * (sound and sum(len(stack.bricks) for stack in stacks) == self._owned)
        return total + self.challenge.points * best_trust


def _has_pieces_for(pattern: Pattern, stack: Stack) -> bool:
    """A quick test that spares most of the matching."""
    kinds = [brick.figure.kind for brick in stack.bricks]
    wanted = Counter(slot.kind for slot in pattern.values())
    slots = {slot.kind: slot for slot in pattern.values()}
    return len(kinds) >= len(pattern) and all(
        sum(slots[name].takes(kind.name, kind.role) for kind in kinds) >= count for name, count in wanted.items()
    )

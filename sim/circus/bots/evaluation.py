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


class StackScore(NamedTuple):
    points: int  # apart from the challenge
    sound: bool  # every piece counts
    meets_challenge: bool  # as far as one structure can


class PlanEvaluator:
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
        self._scores: dict[Hashable, StackScore] = {}
        self._known: dict[Stack, tuple[StackScore, float, int]] = {}

    def for_bot(self, bot: Bot) -> PlanEvaluator:
        return PlanEvaluator(self._box, self._view, self._seat, bot)

    def _evaluate(self, stack: Stack) -> tuple[StackScore, float, int]:
        """Its score, the bot's confidence that it will stand, and how many storeys too tall it is."""
        if stack not in self._known:
            # Stacks that differ only in where along a ledge their pieces are, score alike.
            key = tuple((b.profile, *b.under, -1, arena.ruler_value(b.z + b.profile.height_mm)) for b in stack.pieces)
            if key not in self._scores:
                self._scores[key] = self._score(stack)
            confidence = stack.chance(self.bot.error_mm) ** self.bot.caution * fits(stack)
            excess = max(0, max(piece.storey for piece in stack.pieces) - self.bot.storeys)
            self._known[stack] = (self._scores[key], confidence, excess)
        return self._known[stack]

    def _score(self, stack: Stack) -> StackScore:
        structure = Structure(stack.reading())
        demands = [card for card in self._view.demands if _has_pieces_for(self._box.demands[card].pattern, stack)]
        points = score(structure, card_rules(self._box, self._view.act, demands, structure)).total
        met = self._rule is not None and self._rule.shortfall(structure) is None
        return StackScore(points, len(structure.counted) == len(stack.pieces), met)

    def worth(self, stacks: Sequence[Stack]) -> float:
        total = 0.0
        best_confidence = 0.0
        joint_confidence = 1.0
        sound = True
        for stack in stacks:
            stack_score, confidence, excess = self._evaluate(stack)
            total += stack_score.points * confidence - self._piece_cost * len(stack.pieces)
            total -= _STOREY_COST * excess * (0.2 if stack_score.meets_challenge else 1)
            best_confidence = max(best_confidence, confidence * stack_score.meets_challenge)
            joint_confidence = joint_confidence * confidence
            sound = sound and stack_score.sound
        if self.challenge is None or not best_confidence:
            return total
        needs = self.challenge.needs
        if needs.one_on_ground and sum(stack.feet for stack in stacks) > 1:
            return total
        if needs.every_piece:
            best_confidence = joint_confidence * (sound and sum(len(stack.pieces) for stack in stacks) == self._owned)
        return total + self.challenge.points * best_confidence


def _has_pieces_for(pattern: Pattern, stack: Stack) -> bool:
    """A quick test that spares most of the matching."""
    kinds = [piece.profile.kind for piece in stack.pieces]
    wanted = Counter(slot.kind for slot in pattern.values())
    slots = {slot.kind: slot for slot in pattern.values()}
    return len(kinds) >= len(pattern) and all(
        sum(slots[name].takes(kind.name, kind.role) for kind in kinds) >= count for name, count in wanted.items()
    )

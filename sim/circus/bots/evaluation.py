"""What a plan is worth to a bot: the applause that the real rules would give it, less its risk and its time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tada.sim.circus.bots.daring import planned_margin_deg, steepest_dare
from tada.sim.circus.bots.recipes import recipe
from tada.sim.circus.bots.sites import fits
from tada.sim.circus.bots.stacks import Stack
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.patterns import Pattern
from tada.sim.circus.game.skills import Bot
from tada.sim.circus.game.view import CircusView
from tada.sim.circus.scoring.applause import score
from tada.sim.circus.scoring.dare import dare_bonus
from tada.sim.circus.scoring.rules import ChallengeRule, card_rules
from tada.sim.circus.scoring.structure import Structure
from tada.sim.state import arena

_PIECE_COST = 0.04  # in points, so that no piece is used for nothing
_RACING_PIECE_COST = 0.2  # while a speed token is at stake
_STOREY_COST = 2.5  # for each storey above what the bot likes
_UNSTEADY_COST = 20.0  # for each stack that would not bear the tilt that is planned for


class StackScore(NamedTuple):
    points: int  # apart from the challenge
    all_count: bool  # no piece is at fault
    meets_challenge: bool  # as far as one structure can


class _Evaluation(NamedTuple):
    score: StackScore
    confidence: float  # the bot's, that it will stand
    excess: int  # storeys above what the bot likes


class PlanEvaluator:
    def __init__(self, box: Box, view: CircusView, seat: int, bot: Bot, plans_for_deg: int | None = None) -> None:
        """With `plans_for_deg`, it counts the dare's bonus, and shuns any stack that would not bear that tilt."""
        self._plans_for_deg = plans_for_deg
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
        self._known: dict[Stack, _Evaluation] = {}
        self._margins_deg: dict[Stack, float] = {}

    def for_bot(self, bot: Bot) -> PlanEvaluator:
        return PlanEvaluator(self._box, self._view, self._seat, bot)

    def for_each_dare(self) -> list[PlanEvaluator]:
        """One for each tilt that the bot plans for: small changes seldom lead from a tall act to a steady one."""
        if not (self._view.dare and self.bot.plans_for_deg):
            return [self]
        return [PlanEvaluator(self._box, self._view, self._seat, self.bot, deg) for deg in self.bot.plans_for_deg]

    def _evaluate(self, stack: Stack) -> _Evaluation:
        if stack not in self._known:
            # Stacks that differ only in where along a ledge their pieces are, score alike.
            key = tuple((b.profile, *b.under, -1, arena.ruler_value(b.z + b.profile.height_mm)) for b in stack.pieces)
            if key not in self._scores:
                self._scores[key] = self._score(stack)
            confidence = stack.chance(self.bot.error_mm) ** self.bot.caution if fits(stack) else 0.0
            excess = max(0, max(piece.storey for piece in stack.pieces) - self.bot.storeys)
            self._known[stack] = _Evaluation(self._scores[key], confidence, excess)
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
        all_count = True
        for stack in stacks:
            stack_score, confidence, excess = self._evaluate(stack)
            total += stack_score.points * confidence - self._piece_cost * len(stack.pieces)
            total -= _STOREY_COST * excess * (0.2 if stack_score.meets_challenge else 1)
            best_confidence = max(best_confidence, confidence * stack_score.meets_challenge)
            joint_confidence *= confidence
            all_count = all_count and stack_score.all_count
        if self._plans_for_deg is not None and stacks:
            total += self._dare_worth(stacks, joint_confidence, self._plans_for_deg)
        if self.challenge is None or not best_confidence:
            return total
        needs = self.challenge.needs
        if needs.one_on_ground and sum(stack.feet for stack in stacks) > 1:
            return total
        if needs.every_piece:
            uses_all = all_count and sum(len(stack.pieces) for stack in stacks) == self._owned
            best_confidence = joint_confidence if uses_all else 0.0
        return total + self.challenge.points * best_confidence

    def _dare_worth(self, stacks: Sequence[Stack], confidence: float, least_deg: int) -> float:
        for stack in stacks:
            if stack not in self._margins_deg:
                self._margins_deg[stack] = max(0.0, planned_margin_deg(stack, self.bot.error_mm))
        margins_deg = [self._margins_deg[stack] for stack in stacks]
        tilt_deg = steepest_dare(min(margins_deg))
        bonus = dare_bonus(tilt_deg, sum(len(stack.pieces) for stack in stacks)) if tilt_deg else 0
        return bonus * confidence - _UNSTEADY_COST * sum(margin < least_deg for margin in margins_deg)


def _has_pieces_for(pattern: Pattern, stack: Stack) -> bool:
    """A quick test that spares most of the matching."""
    kinds = [piece.profile.kind for piece in stack.pieces]
    wanted = Counter(slot.kind for slot in pattern.values())
    slots = {slot.kind: slot for slot in pattern.values()}
    return len(kinds) >= len(pattern) and all(
        sum(slots[name].takes(kind.name, kind.role) for kind in kinds) >= count for name, count in wanted.items()
    )

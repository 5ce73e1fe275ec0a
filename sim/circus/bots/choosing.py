"""The draft, and which demand to replace. Both go by a rough count of pieces against cards, and run no physics."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean

from tada.models.base.text import say
from tada.models.pieces.kind import ACROBATS, ANIMALS, BASIC_KINDS
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Challenge, Guest
from tada.sim.circus.box.patterns import Pattern
from tada.sim.circus.box.supply import ACTS
from tada.sim.circus.game.rules import CONTINUE, replace_demand, take
from tada.sim.circus.game.skills import BOTS, Bot, handicapped
from tada.sim.circus.game.view import CircusView
from tada.sim.circus.scoring.rules import GUEST_FACTOR
from tada.sim.turns import Action, IllegalAction, derive_seed

_REPEAT = 0.75  # what a card's next copy is worth beside the one before, since cards compete for the same pieces
_NEARLY = 0.25  # of its points, for a card that lacks one piece while there are tiles still to come
_REDS = (1.0, 0.6, 0.4)  # only one red can top the tallest tower


def choose(box: Box, view: CircusView, bot: str, seed: int) -> Action:
    """The move of the seat whose view this is, in any phase but the performance."""
    if view.seat is None or view.seat not in view.acting or view.phase == "perform":
        raise IllegalAction(say("this seat has nothing to choose now"))
    if view.phase == "score":
        return dict(CONTINUE)
    skill = BOTS[bot]
    player = view.players[view.seat]
    random = Random(derive_seed(seed, f"{view.phase}/{len(player.tiles)}"))
    ratings = _rate_tiles(box, view, view.seat, skill) if view.phase == "draft" else _rate_demands(box, view, view.seat)
    best = max(ratings, key=lambda name: ratings[name] + random.gauss(0, skill.whim))
    return take(best) if view.phase == "draft" else replace_demand(best)


def _rate_tiles(box: Box, view: CircusView, seat: int, bot: Bot) -> dict[str, float]:
    player = view.players[seat]
    owned = [kind for _, kind in player.pieces]
    decks = [view.component_tiles, view.act_tiles]

    def worth(*tiles: str) -> float:
        kinds = [*owned, *(kind for tile in tiles for kind in box.tiles[tile].pieces)]
        challenge = next((tile for tile in tiles if tile in box.challenges), player.challenge)
        bonus = _challenge_worth(box, box.challenges[challenge], kinds, bot) if challenge else 0.0
        return _pieces_worth(box, view, kinds, bot) + bonus

    if len(player.tiles) % 2:
        took_a_component = box.tiles[player.tiles[-1]].deck == "component"
        return {tile: worth(tile) for tile in (view.act_tiles if took_a_component else view.component_tiles)}
    # The rivals choose before its second tile, so it counts on a good one of the other kind but not on the best.
    return {
        tile: fmean(sorted((worth(tile, second) for second in others), reverse=True)[: len(view.players)])
        for tiles, others in (decks, decks[::-1])
        for tile in tiles
    }


def _rate_demands(box: Box, view: CircusView, seat: int) -> dict[str, float]:
    """A card is best gone if it does more for the rivals than for this seat."""
    ratings = {}
    for card in view.demands:
        worths = [_demand_worth(box, card, [kind for _, kind in p.pieces], to_come=True) for p in view.players]
        mine = worths.pop(seat)
        ratings[card] = fmean(worths or [0.0]) - mine
    return ratings


def _pieces_worth(box: Box, view: CircusView, kinds: Sequence[str], bot: Bot) -> float:
    roles = Counter(box.kinds[kind].role or kind for kind in kinds)
    mark = max(0.0, min(bot.storeys, len(kinds) * 0.7) - 1)
    worth = roles["blue"] * 0.8 + roles["yellow"] + mark * sum(_REDS[: roles["red"]])
    worth += sum(_demand_worth(box, card, kinds, to_come=view.act < ACTS) for card in view.demands)
    factor = fmean(GUEST_FACTOR[act] for act in range(max(2, view.act), ACTS + 1))
    return worth + factor * sum(_guest_worth(box, box.guests[role], kinds) for role in roles if role in box.guests)


def _demand_worth(box: Box, card: str, kinds: Sequence[str], *, to_come: bool) -> float:
    demand = box.demands[card]
    left = Counter(kinds)
    worth = 0.0
    share = 1.0
    while not (lacking := _spend(box, demand.pattern, left)):
        worth += demand.points * share
        share *= _REPEAT
    return worth + (demand.points * share * _NEARLY if to_come and lacking == 1 else 0.0)


def _guest_worth(box: Box, guest: Guest, kinds: Sequence[str]) -> float:
    return (guest.most or guest.points) * _NEARLY ** _spend(box, guest.pattern, Counter(kinds))


def _spend(box: Box, pattern: Pattern, left: Counter[str]) -> int:
    """Take one copy of a pattern out of the pieces, and say how many it lacked. The choosiest parts go first."""
    able: Mapping[str, list[str]] = {
        name: [kind for kind in left if slot.takes(kind, box.kinds[kind].role)] for name, slot in pattern.items()
    }
    lacking = 0
    for kinds in sorted(able.values(), key=len):
        if (kind := max(kinds, key=left.__getitem__, default=None)) and left[kind]:
            left[kind] -= 1
        else:
            lacking += 1
    return lacking


def _challenge_worth(box: Box, challenge: Challenge, kinds: Sequence[str], bot: Bot) -> float:
    needs = challenge.needs
    pieces = [box.kinds[kind] for kind in kinds]
    roles = [kind.role or kind.name for kind in pieces]
    possible = (
        len(pieces) >= needs.pieces
        and len(set(roles)) >= needs.kinds
        and sum(role in ACROBATS for role in roles) >= needs.upside_down + needs.on_edge
        and sum(role not in ANIMALS for role in roles) >= needs.on_ground
        and (not needs.guest_on_top or any(role not in BASIC_KINDS for role in roles))
    )
    storeys = max(needs.pieces * 0.7, needs.ruler + 1, len(pieces) * 0.6 * needs.one_on_ground)
    chance: float = (1 - bot.lapse) ** len(challenge.cues) * 0.8 ** max(0.0, storeys - bot.storeys)
    wobble = handicapped(bot, challenge.handicap).error_mm - bot.error_mm
    return challenge.points * chance * possible - wobble

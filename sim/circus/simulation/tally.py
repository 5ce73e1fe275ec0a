"""What many games say about the seats, the cards and the tiles."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev
from typing import Any, NamedTuple

from scipy.special import stdtrit

from tada.models.base.odds import interval
from tada.sim.circus.box.box import CARD_SECTIONS, Box
from tada.sim.circus.box.supply import ACTS
from tada.sim.circus.game.view import CircusView
from tada.sim.circus.scoring.applause import SOURCES
from tada.sim.circus.simulation.games import PlayedGame

FORMAT = 1
ENOUGH = 10  # chances of a card, or holders of a tile, before anything is said against it
MOST_SHARE = 1 / 3  # of the applause while it is in play: a card that earns more is too strong
MOST_LEAD = 0.1  # of a mean score: a tile whose holders surely lead by more is too strong


class Mean(NamedTuple):
    value: float
    interval: tuple[float, float] | None  # Student's, of 95%. One value gives none

    @classmethod
    def of(cls, values: Iterable[float]) -> Mean | None:
        sample = list(values)
        if len(sample) < 2:
            return cls(sample[0], None) if sample else None
        middle = fmean(sample)
        half = float(stdtrit(len(sample) - 1, 0.975)) * stdev(sample) / math.sqrt(len(sample))
        return cls(middle, (middle - half, middle + half))


@dataclass
class CardTally:
    """A chance is one player's act with the card in play: a face-up demand, or the player's own guest or challenge."""

    games: int = 0
    chances: int = 0
    scored: int = 0  # chances in which it scored at least once
    times: int = 0
    points: int = 0
    applause: int = 0  # all that those acts earned, from every source
    most: int = 0  # points in one act
    decided: int = 0  # games that would have had other winners without its points

    @property
    def rate(self) -> float | None:
        return self.scored / self.chances if self.chances else None

    @property
    def points_per_chance(self) -> float | None:
        return self.points / self.chances if self.chances else None


@dataclass
class TileTally:
    offered: int = 0
    holders: list[tuple[int, int]] = field(default_factory=list)  # the game and the seat


@dataclass
class SeatTally:
    by_source: dict[str, int]
    by_act: list[int] = field(default_factory=lambda: [0] * ACTS)
    seconds: list[float] = field(default_factory=lambda: [0.0] * ACTS)
    falls: int = 0


def _wins(scores: Sequence[int]) -> list[float]:
    """Each seat's share of the win."""
    return [(score == max(scores)) / scores.count(max(scores)) for score in scores]


class Tally:
    def __init__(self, box: Box, bots: Sequence[str], *, dare: bool = False) -> None:
        self.box = box
        self.bots = tuple(bots)
        self.scores: list[tuple[int, ...]] = []
        self.seeds: list[int] = []
        self.firsts: list[int] = []
        self.sources = (*SOURCES, "dare") if dare else SOURCES
        self.seats = [SeatTally(dict.fromkeys(self.sources, 0)) for _ in bots]
        self.cards = {card: CardTally() for card in box.card_ids()}
        self.tiles = {tile: TileTally() for tile in box.tiles}

    @property
    def games(self) -> int:
        return len(self.scores)

    def add(self, played: PlayedGame) -> None:
        views = list(played.match.past_views(None))
        end = views[-1]
        earned: dict[str, list[int]] = defaultdict(lambda: [0] * len(self.bots))
        for view in views:
            if view.phase == "score":
                self._add_act(view, earned)
        for card, points in earned.items():
            self.cards[card].games += 1
            without = [score - own for score, own in zip(end.scores, points, strict=True)]
            self.cards[card].decided += _wins(without) != _wins(end.scores)
        for tile in {tile for view in views for tile in (*view.component_tiles, *view.act_tiles)}:
            self.tiles[tile].offered += 1
        for seat, player in enumerate(end.players):
            self.seats[seat].falls += played.falls[seat]
            for tile in player.tiles:
                self.tiles[tile].holders.append((self.games, seat))
        self.scores.append(end.scores)
        self.seeds.append(played.match.seed)
        self.firsts.append(views[0].first)

    def _add_act(self, view: CircusView, earned: dict[str, list[int]]) -> None:
        for seat, (player, result) in enumerate(zip(view.players, view.results[-1], strict=True)):
            mine = self.seats[seat]
            sheet = result.sheet
            mine.by_act[view.act - 1] += sheet.total
            mine.seconds[view.act - 1] += result.performance.time_s
            for source, points in sheet.by_source().items():
                mine.by_source[source] += points
            roles = dict.fromkeys(kind.role for kind in player.kinds(self.box).values())
            guests = [role for role in roles if role in self.box.guests]
            for card in filter(None, (*view.demands, *guests, player.challenge)):
                tally = self.cards[card]
                points = sum(award.points for award in sheet.awards if award.card == card)
                tally.chances += 1
                tally.scored += points > 0
                tally.times += sheet.times_scored(card)
                tally.points += points
                tally.applause += sheet.total
                tally.most = max(tally.most, points)
                earned[card][seat] += points

    def applause(self, seats: Iterable[int]) -> Mean:
        """The total of one seat, or the mean of several, over the games."""
        chosen = list(seats)
        return Mean.of(fmean(scores[seat] for seat in chosen) for scores in self.scores) or Mean(0.0, None)

    def wins(self, places: Iterable[tuple[int, int]]) -> float:
        """Of these games and seats. A shared win is split."""
        return sum(_wins(self.scores[game])[seat] for game, seat in places)

    def seat_places(self, seat: int) -> list[tuple[int, int]]:
        return [(game, seat) for game in range(self.games)]

    def starting_places(self, turn: int) -> list[tuple[int, int]]:
        """The seat in each game that drafted in this turn of act one, counted from 0."""
        return [(game, (first + turn) % len(self.bots)) for game, first in enumerate(self.firsts)]

    def lead(self, places: Iterable[tuple[int, int]]) -> Mean | None:
        """How far these seats finished above their rivals' mean, beyond what the bots' own strengths explain."""
        if len(self.bots) == 1:
            return None
        usual = {
            bot: fmean(scores[seat] for scores in self.scores for seat, other in enumerate(self.bots) if other == bot)
            for bot in set(self.bots)
        }
        leads = []
        for game, seat in places:
            above = [score - usual[bot] for score, bot in zip(self.scores[game], self.bots, strict=True)]
            leads.append(above.pop(seat) - fmean(above))
        return Mean.of(leads)

    def section(self, name: str) -> dict[str, CardTally]:
        """The demands, the guests or the challenges."""
        return {card: self.cards[card] for card in self.box.entries(name)}

    @property
    def never_scored(self) -> list[str]:
        return [name for name, card in self.cards.items() if card.chances >= ENOUGH and not card.scored]

    @property
    def too_strong(self) -> list[str]:
        """The cards and tiles that come near to deciding a game alone."""
        tried = {name: card for name, card in self.cards.items() if card.chances >= ENOUGH}
        cards = [name for name, card in tried.items() if card.points > MOST_SHARE * card.applause]
        limit = MOST_LEAD * self.applause(range(len(self.bots))).value
        leads = {name: self.lead(tile.holders) for name, tile in self.tiles.items() if len(tile.holders) >= ENOUGH}
        tiles = [name for name, lead in leads.items() if lead and lead.interval and lead.interval[0] > limit]
        return list(dict.fromkeys(cards + tiles))

    def as_json(self) -> dict[str, Any]:
        starts = [self.starting_places(turn) for turn in range(len(self.bots))]
        order = [{"lead": _mean(self.lead(places)), "win_rate": self.wins(places) / self.games} for places in starts]
        return {
            "games": self.games,
            "scores": [list(scores) for scores in self.scores],
            "seeds": self.seeds,
            "firsts": self.firsts,
            "seats": [self._seat_json(seat) for seat in range(len(self.bots))],
            "first_player": order[0],
            "turn_order": order,
            "never_scored": self.never_scored,
            "too_strong": self.too_strong,
            **{name: {card: _card_json(each) for card, each in self.section(name).items()} for name in CARD_SECTIONS},
            "tiles": {
                name: {
                    "offered": tile.offered,
                    "taken": len(tile.holders),
                    "wins": self.wins(tile.holders),
                    "lead": _mean(self.lead(tile.holders)),
                }
                for name, tile in self.tiles.items()
            },
        }

    def _seat_json(self, seat: int) -> dict[str, Any]:
        mine = self.seats[seat]
        return {
            "bot": self.bots[seat],
            "score": _mean(self.applause([seat])),
            "wins": self.wins(self.seat_places(seat)),
            "by_act": [points / self.games for points in mine.by_act],
            "by_source": {source: points / self.games for source, points in mine.by_source.items()},
            "time_s": [round(seconds / self.games, 2) for seconds in mine.seconds],
            "falls": mine.falls / self.games,
        }


def _mean(mean: Mean | None) -> dict[str, Any] | None:
    if mean is None:
        return None
    return {"mean": round(mean.value, 4), "interval": mean.interval and [round(end, 4) for end in mean.interval]}


def _card_json(card: CardTally) -> dict[str, Any]:
    return vars(card) | {"rate": card.rate, "interval": interval(card.scored, card.chances) if card.chances else None}

"""One card or tile that was dealt into every game: how often bots scored it, and why they did not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tada.models.base.text import Text, Words, say
from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.cards import Demand, Guest
from tada.sim.circus.box.patterns import ANY_ACROBAT, ANY_ANIMAL, Pattern, unfilled
from tada.sim.circus.game.skills import BOTS
from tada.sim.circus.game.view import CircusView, Result
from tada.sim.circus.scoring.rules import card_rules
from tada.sim.circus.simulation.dealing import pieces_needed
from tada.sim.circus.simulation.games import PlayedGame
from tada.sim.circus.simulation.tally import ENOUGH
from tada.sim.lab.fields import Fields, Share
from tada.sim.lab.pricing import price_of
from tada.sim.lab.trial import odds_of
from tada.sim.scene.cards import card_scene
from tada.sim.scene.review import review_card

PICTURE_RUNS = 40
SELDOM = 1 / 3  # of its chances: a card that bots with its pieces surely score less often is not worth their while

Strength = Literal["too_weak", "fair", "too_strong"]
Cause = Literal["lacked_pieces", "fault", "fell", "out_of_time", "built_otherwise", "left_unused", "shortfall"]


@dataclass(frozen=True)
class Miss(Fields):
    JSON = ("cause", "count", "reason")

    cause: Cause
    reason: Text
    count: int


@dataclass(frozen=True)
class PictureOdds(Share):
    """How often the card's own scene stands when it is built by a hand like the bots'."""

    JSON = ("sound", "error_mm", *Share.JSON, "fails_first")

    sound: bool  # built perfectly, it stands and scores the card
    error_mm: float
    fails_first: str | None


class Focus(Fields):
    """A chance is one player's act with the card face up, or with the tile in hand. A tile of pieces scores in an act
    in which all the player's pieces of its kinds count."""

    JSON = ("id", "games", "forced", "scored", "misses", "picture", "dealt", "suggested_points", "strength")

    def __init__(self, box: Box, focus: str, bots: Sequence[str], seed: int, jobs: int | None = 1) -> None:
        self.box = box
        self.id = focus
        self.games = 0
        self.forced = 0  # games in which no bot chose the tile, and the last that could was given it
        self._chances = 0
        self._misses: Counter[tuple[Cause, Text]] = Counter()
        self.picture = _picture(box, focus, max(BOTS[bot].error_mm for bot in bots), seed)
        self.dealt = pieces_needed(box, focus)  # the kinds that every player was given for it
        self._seed = seed
        self._jobs = jobs

    @cached_property
    def suggested_points(self) -> int | None:
        """For a demand or a guest's rule whose picture works."""
        if self.id in self.box.challenges or not (self.picture and self.picture.sound):
            return None
        return price_of(self.box, self.id, seed=self._seed, jobs=self._jobs).points

    @property
    def points(self) -> int | None:
        """What the card gives for its picture. A guest that counts something gives up to its `most`."""
        card = self.box.demands.get(self.id) or self.box.guests.get(self.id)
        if isinstance(card, Guest) and card.most:
            return card.most
        return card.points if card else None

    @property
    def strength(self) -> Strength | None:
        """A card is too strong or too weak if its points are two from those suggested, or half of them.

        It is also too weak if bots that have its pieces seldom score it. None for what cannot be priced.
        """
        if self.points is None or self.suggested_points is None:
            return None
        if self.points >= self.suggested_points + 2:
            return "too_strong"
        if self.points <= max(self.suggested_points - 2, self.suggested_points / 2) or self.is_seldom_scored:
            return "too_weak"
        return "fair"

    @property
    def is_seldom_scored(self) -> bool:
        return self.scored is not None and self._chances >= ENOUGH and self.scored.interval[1] < SELDOM

    @property
    def scored(self) -> Share | None:
        return Share(self._chances - self._misses.total(), self._chances) if self._chances else None

    @property
    def misses(self) -> list[Miss]:
        """The commonest first."""
        return [Miss(cause, reason, count) for (cause, reason), count in self._misses.most_common()]

    def add(self, played: PlayedGame) -> None:
        self.games += 1
        self.forced += played.forced
        for view in (view for view in played.match.past_views(None) if view.phase == "score"):
            for seat, player in enumerate(view.players):
                if self.id in (*view.demands, *player.tiles):
                    self._chances += 1
                    if miss := why_missed(self.box, self.id, view, seat, fell=(view.act, seat) in played.fell):
                        self._misses[miss] += 1


def _picture(box: Box, focus: str, error_mm: float, seed: int) -> PictureOdds | None:
    if focus not in box.card_ids() or box.card(focus).scene is None:
        return None
    odds = odds_of(card_scene(box, focus), error_mm, PICTURE_RUNS, seed)
    return PictureOdds(odds.stood, odds.runs, review_card(box, focus).passed, error_mm, odds.weakest)


def why_missed(box: Box, focus: str, view: CircusView, seat: int, *, fell: bool) -> tuple[Cause, Text] | None:
    """Of a seat's act that has just been scored; `None` if it did not miss."""
    result = view.results[-1][seat]
    owned = view.players[seat].kinds(box)
    if result.sheet.times_scored(focus):
        return None
    if focus in box.challenges and result.shortfall:
        return "shortfall", say("{reason}, after a fall", reason=result.shortfall) if fell else result.shortfall
    structure = result.performance.structure
    card: Demand | Guest | None = box.demands.get(focus) or box.guests.get(focus)
    if card is None:
        idle = [
            name
            for name, kind in owned.items()
            if kind.name in box.tiles[focus].pieces and name not in structure.counted
        ]
        if not idle:
            return None
        if fault := next((structure.faults[name] for name in idle if name in structure.faults), None):
            return "fault", say("{piece} {reason}", piece=owned[fault.piece].label, reason=fault.reason)
        labels = tuple(dict.fromkeys(owned[name].label for name in idle))
        return _mishap(view, result, fell=fell) or ("left_unused", say("it found no use for: {pieces}", pieces=labels))
    if lacking := _lacking(box, card.pattern, list(owned.values())):
        return "lacked_pieces", say("it lacked a piece: {pieces}", pieces=lacking)
    if structure.faults and _scores_but_for_faults(box, focus, view, result):
        return "fault", say("it built it, but broke a building rule")
    return _mishap(view, result, fell=fell) or ("built_otherwise", say("it had the pieces, but built something else"))


def _mishap(view: CircusView, result: Result, *, fell: bool) -> tuple[Cause, Text] | None:
    if view.timed and not any(deed.did == "ta_da" for deed in result.performance.log):
        return "out_of_time", say("the music ended before it had finished")
    return ("fell", say("something fell during its act")) if fell else None


def _lacking(box: Box, pattern: Pattern, owned: Sequence[Kind]) -> tuple[Text | Words, ...]:
    wild = {ANY_ACROBAT: say("acrobat"), ANY_ANIMAL: say("animal")}
    kinds = sorted({pattern[name].kind for name in unfilled(pattern, owned)})
    return tuple(box.kinds[kind].label if kind in box.kinds else wild.get(kind, say("piece")) for kind in kinds)


def _scores_but_for_faults(box: Box, focus: str, view: CircusView, result: Result) -> bool:
    lenient = result.performance.structure
    lenient.faults = {}
    rules = card_rules(box, view.act, view.demands, lenient)
    return any(award.card == focus for rule in rules for award in rule.awards(lenient))

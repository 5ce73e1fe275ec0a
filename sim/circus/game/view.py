"""What a seat may know of a game of Meeple Circus, and the events that everyone sees. It is all plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from tada.models.base.text import Text
from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import Box
from tada.sim.circus.box.supply import ACTS
from tada.sim.circus.game.performance import Performance
from tada.sim.circus.scoring.applause import ScoreSheet, score
from tada.sim.circus.scoring.cue_sheet import CueSheet, Deed
from tada.sim.circus.scoring.dare import Dare
from tada.sim.circus.scoring.reminder import ReminderTopic, reminder
from tada.sim.circus.scoring.rules import ChallengeRule, card_rules
from tada.sim.state.reading import Reading

Phase = Literal["draft", "perform", "score", "replace", "over"]


@dataclass(frozen=True)
class Player:
    ring: str  # a key of `RING_COLOURS`
    pieces: tuple[tuple[str, str], ...] = ()  # each piece's name, which it keeps all game, and its kind's
    tiles: tuple[str, ...] = ()  # in the order drafted
    challenge: str | None = None
    score: int = 0  # with the act that is being shown

    def kinds(self, box: Box) -> dict[str, Kind]:
        """The pieces that the player owns, by name."""
        return {name: box.kinds[kind] for name, kind in self.pieces}


@dataclass(frozen=True)
class Result:
    """One seat's scored act."""

    performance: Performance
    sheet: ScoreSheet
    shortfall: Text | None = None  # why its challenge was not met


@dataclass(frozen=True)
class CircusView:
    seat: int | None
    act: int
    phase: Phase
    timed: bool
    first: int
    acting: tuple[int, ...]
    order: tuple[int, ...]  # of this act's performances, and so of its scoring show
    players: tuple[Player, ...]
    demands: tuple[str, ...]  # face up, one of each colour
    component_tiles: tuple[str, ...]  # still on offer in the draft
    act_tiles: tuple[str, ...]
    performed: tuple[int, ...]  # the seats that have handed in this act
    performances: Mapping[int, Performance]  # of this act; a rival's rehearsal is hidden until it is scored
    results: tuple[tuple[Result, ...], ...]  # for each act scored so far, by seat
    winners: tuple[int, ...]
    on_offer: tuple[str, ...] = ()  # the tiles or the cards from which the acting seat is to choose
    dare: bool = False  # whether that house rule is played

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(player.score for player in self.players)

    @property
    def is_last_act(self) -> bool:
        """The great performance, in which the players take the stage one at a time."""
        return self.act == ACTS

    @property
    def speed_tokens(self) -> bool:
        return self.timed and not self.is_last_act and len(self.players) > 1

    @property
    def reminder(self) -> dict[ReminderTopic, Text]:
        return reminder(self.act, speed_tokens=self.speed_tokens, dare=self.dare)

    def cue_sheet(self, box: Box, seat: int, log: Iterable[Deed] = ()) -> CueSheet:
        """The log for a seat's performance, with its challenge's cues if it has any."""
        challenge = self.players[seat].challenge
        return CueSheet(box.challenges[challenge].cues if challenge else (), log)

    def live(
        self,
        box: Box,
        seat: int,
        reading: Reading,
        log: Iterable[Deed] = (),
        time_s: float = 0.0,
        dare: Dare | None = None,
    ) -> Result:
        """What a seat's act would score as it stands, without a speed token."""
        return self.result(box, seat, Performance(reading, tuple(log), time_s, dare=dare))

    def result(self, box: Box, seat: int, performance: Performance, speed_token: int = 0) -> Result:
        player = self.players[seat]
        structure = performance.structure
        rules = card_rules(box, self.act, self.demands, structure)
        shortfall = None
        if player.challenge:
            card = box.challenges[player.challenge]
            owned = dict(player.pieces)
            rule = ChallengeRule(player.challenge, card, owned, performance.log, performance.time_s, box.guests)
            rules.append(rule)
            shortfall = rule.shortfall(structure)
        if performance.dare:
            rules.append(performance.dare)
        return Result(performance, score(structure, rules, speed_token), shortfall)


@dataclass(frozen=True)
class PhaseBegan:
    act: int
    phase: Phase


@dataclass(frozen=True)
class Drafted:
    seat: int
    tile: str
    pieces: tuple[str, ...]  # the names of the new pieces


@dataclass(frozen=True)
class Performed:
    seat: int


@dataclass(frozen=True)
class Scored:
    seat: int
    sheet: ScoreSheet


@dataclass(frozen=True)
class Replaced:
    seat: int
    old: str
    new: str


Event = PhaseBegan | Drafted | Performed | Scored | Replaced

"""Scoring an act. Every point on the sheet names its reason and its pieces."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, get_args

from tada.models.base.text import Text, say
from tada.sim.circus.scoring.structure import Fault, Structure
from tada.sim.state import arena

PublishedSource = Literal["acrobats", "demands", "guest", "speed", "challenge"]
Source = Literal[PublishedSource, "dare"]
SOURCES: tuple[Source, ...] = get_args(PublishedSource)


@dataclass(frozen=True)
class Award:
    source: Source
    points: int
    reason: Text
    pieces: tuple[str, ...] = ()  # for an acrobat's or a guest's points, the one who earned them comes first
    card: str | None = None  # the id of the demand or challenge


@dataclass(frozen=True)
class ScoreSheet:
    awards: tuple[Award, ...] = ()
    faults: tuple[Fault, ...] = ()

    @property
    def total(self) -> int:
        return sum(award.points for award in self.awards)

    @property
    def acrobats(self) -> int:
        return self.by_source()["acrobats"]

    @property
    def demands(self) -> int:
        return self.by_source()["demands"]

    @property
    def guest(self) -> int:
        return self.by_source()["guest"]

    @property
    def speed(self) -> int:
        return self.by_source()["speed"]

    @property
    def challenge(self) -> int:
        return self.by_source()["challenge"]

    def by_source(self) -> dict[str, int]:
        """Every source of the published game, and a house rule only if it scored."""
        sources = dict.fromkeys([*SOURCES, *(award.source for award in self.awards)])
        return {source: sum(a.points for a in self.awards if a.source == source) for source in sources}

    def points_of(self, piece: str) -> int:
        """What a piece earned by itself, as an acrobat or a guest."""
        return sum(a.points for a in self.awards if a.source in ("acrobats", "guest") and a.pieces[0] == piece)

    def times_scored(self, card: str) -> int:
        return sum(award.card == card for award in self.awards)


class Rule(Protocol):
    """Anything beyond the acrobats that earns applause, such as a card."""

    def awards(self, structure: Structure) -> Iterator[Award]: ...


def score(structure: Structure, rules: Sequence[Rule] = (), speed_token: int = 0) -> ScoreSheet:
    awards = [*_acrobats(structure), *(award for rule in rules for award in rule.awards(structure))]
    if speed_token and awards:
        awards.append(Award("speed", speed_token, say("speed token")))
    return ScoreSheet(tuple(awards), tuple(structure.faults.values()))


def _acrobats(structure: Structure) -> Iterator[Award]:
    for name in structure.counted:
        piece = structure.pieces[name]
        if piece.role == "blue" and piece.on_ground:
            yield Award("acrobats", 1, say("blue acrobat on the ground"), (name,))
        elif piece.role == "yellow" and not piece.on_ground:
            yield Award("acrobats", 1, say("yellow acrobat off the ground"), (name,))
        elif piece.role == "red" and not piece.carries and (marks := arena.ruler_value(piece.top_mm)):
            yield Award("acrobats", marks, say("red acrobat on top, at ruler mark {mark}", mark=marks), (name,))

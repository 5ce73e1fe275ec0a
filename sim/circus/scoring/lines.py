"""A score sheet as every screen lists it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tada.models.base.text import Text, say
from tada.models.pieces.kind import Kind
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.circus.scoring.structure import Fault, FaultCode


@dataclass(frozen=True)
class ScoreLine:
    sentence: Text
    points: int = 0
    fault: FaultCode | None = None


def fault_sentence(fault: Fault, kind: Kind) -> Text:
    return say("{piece}: {reason}", piece=kind.label, reason=fault.reason)


def score_lines(sheet: ScoreSheet, kinds: Mapping[str, Kind]) -> tuple[ScoreLine, ...]:
    """Points, with equal reasons added up; then each different fault of the pieces in `kinds`."""
    lines: dict[str, ScoreLine] = {}  # by their words
    for award in sheet.awards:
        before = lines.get(str(award.reason), ScoreLine(award.reason))
        lines[str(award.reason)] = replace(before, points=before.points + award.points)
    for fault in sheet.faults:
        if fault.piece in kinds:
            sentence = fault_sentence(fault, kinds[fault.piece])
            lines[str(sentence)] = ScoreLine(sentence, fault=fault.code)
    return tuple(lines.values())

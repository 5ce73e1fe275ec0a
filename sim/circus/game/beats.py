"""The scoring show as a list of beats. Every screen acts out the same list, and the room's bots wait for as long."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from tada.models.base.text import Text, say
from tada.sim.circus.box.box import Box
from tada.sim.circus.game.view import CircusView
from tada.sim.circus.scoring.applause import Award, ScoreSheet
from tada.sim.circus.scoring.lines import ScoreLine, fault_sentence, score_lines
from tada.sim.state.presentation import SoundEffect

_OVATION = 22  # the applause at which the crowd is as loud as it gets

ScoringSubject = Literal["arrival", "fault", "award", "shortfall", "applause", "standings"]


@dataclass(frozen=True)
class ScoringBeat:
    subject: ScoringSubject
    seconds: float
    seat: int | None = None  # whose ring is shown; None for the standings
    sound: SoundEffect | None = None
    sentence: Text | None = None
    pieces: tuple[str, ...] = ()  # that are picked out
    points: int = 0  # of the award, or at the applause of the whole act
    ruler_marks: int = 0  # how far up the ruler is drawn, where it decides the award
    cheer: float = 0.0  # of the crowd, from 0 to 1
    awards_shown: int = 0  # how much of the seat's score sheet has been pointed out, this beat included
    faults_shown: int = 0
    lines: tuple[ScoreLine, ...] = ()  # of that much

    def shown_of(self, sheet: ScoreSheet) -> ScoreSheet:
        return ScoreSheet(sheet.awards[: self.awards_shown], sheet.faults[: self.faults_shown])


@dataclass(frozen=True)
class ActSummary:
    """What is shown of a scored act, besides its score sheet."""

    pieces: tuple[str, ...]  # all but the unused ones, which would only stand in front of it
    missed: Text | None  # why its challenge did not score
    remark: Text | None  # why its score sheet is blank
    lines: tuple[ScoreLine, ...]


def summarise(box: Box, view: CircusView, act: int, seat: int) -> ActSummary:
    result = view.results[act - 1][seat]
    used = result.performance.structure.used
    missed = None
    challenge = view.players[seat].challenge
    if challenge and result.shortfall:
        name = box.challenges[challenge].name.words
        missed = say("Challenge missed, {name}: {reason}", name=name, reason=result.shortfall)
    remark = None
    if not used:
        remark = say("The ring is empty")
    elif result.sheet == ScoreSheet():
        remark = say("The act stood, but nothing in it earns applause.")
    return ActSummary(used, missed, remark, score_lines(result.sheet, view.players[seat].kinds(box)))


def scoring_beats(box: Box, view: CircusView) -> tuple[ScoringBeat, ...]:
    """The show for the act that was scored last: each ring in turn, and then the standings."""
    rings = []
    for seat in view.order:
        sheet = view.results[-1][seat].sheet
        kinds = view.players[seat].kinds(box)
        rings += [
            replace(beat, lines=score_lines(beat.shown_of(sheet), kinds)) for beat in _ring_beats(box, view, seat)
        ]
    return (*rings, ScoringBeat("standings", 3.0, sentence=say("The applause so far")))


def _ring_beats(box: Box, view: CircusView, seat: int) -> Iterator[ScoringBeat]:
    result = view.results[-1][seat]
    sheet = result.sheet
    kinds = view.players[seat].kinds(box)
    summary = summarise(box, view, len(view.results), seat)
    yield ScoringBeat("arrival", 1.3, seat)

    oops = SoundEffect("oops", 0.45)
    for number, fault in enumerate(sheet.faults, 1):
        sentence = fault_sentence(fault, kinds[fault.piece])
        if fault.spoils:
            sentence = say("{fault}. Nothing that it holds up can score.", fault=sentence)
        yield ScoringBeat("fault", 2.6, seat, oops, sentence, (fault.piece,), faults_shown=number)

    for number, award in enumerate(sheet.awards, 1):
        is_measured = award.source == "acrobats" and kinds[award.pieces[0]].role == "red"
        beat = _award_beat(seat, award, number, is_measured=is_measured)
        yield replace(beat, faults_shown=len(sheet.faults))

    last = ScoringBeat("applause", 2.4, seat, awards_shown=len(sheet.awards), faults_shown=len(sheet.faults))
    if summary.missed:
        yield replace(last, subject="shortfall", seconds=2.8, sentence=summary.missed)
    if sheet.total:
        cheer = 0.15 + 0.85 * min(1.0, sheet.total / _OVATION)
        yield replace(last, sound=SoundEffect("applause", cheer), points=sheet.total, cheer=cheer)
    else:
        yield replace(last, sentence=summary.remark)


def _award_beat(seat: int, award: Award, number: int, *, is_measured: bool) -> ScoringBeat:
    """The chime of each award is a semitone above the one before, for up to an octave."""
    is_brief = award.source == "acrobats" and not is_measured
    return ScoringBeat(
        "award",
        1.1 if is_brief else 1.9,
        seat,
        SoundEffect("chime", 0.5, 2 ** (min(12, number - 1) / 12)),
        award.reason,
        award.pieces,
        award.points,
        ruler_marks=award.points if is_measured else 0,
        awards_shown=number,
    )

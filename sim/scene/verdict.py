"""Judging a scene: let it settle, read it and score it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from os import PathLike
from typing import Any

from tada.models.base.errors import BadInput, unknown
from tada.models.base.text import Text, say
from tada.models.geometry.pose import Pose, Vec, to_degrees
from tada.sim.circus.box.box import BoxOrPath
from tada.sim.circus.box.reader import as_box
from tada.sim.circus.scoring.applause import Award, ScoreSheet, score
from tada.sim.circus.scoring.rules import ChallengeRule, card_rules
from tada.sim.circus.scoring.structure import Fault, Structure
from tada.sim.physics import recording, settle
from tada.sim.physics.budget import Budget, OutOfTime, check_budget
from tada.sim.physics.decision import Decision, Method, out_of_time
from tada.sim.physics.forces import Force, forces_of
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.margin import Margin, margin_of
from tada.sim.physics.recording import Recording
from tada.sim.physics.tolerances import BUDGET_S
from tada.sim.scene.cards import find_scene
from tada.sim.scene.scene import Scene
from tada.sim.scene.sketch import svg
from tada.sim.scene.tables import MAX_HOLD_S
from tada.sim.state.layout import Layout
from tada.sim.state.reading import Reading

REPORT_FORMAT = 1
SceneOrPath = Scene | str | PathLike[str]


class Unsure(Exception):
    """The judge cannot tell whether a scene stands. The message says why."""


@dataclass(frozen=True)
class PieceVerdict:
    kind: str
    on_ground: bool
    backstage: bool
    carries: tuple[str, ...]
    top_mm: float
    moved_mm: float  # the furthest that any of its points ended from where the scene put it
    fault: str | None
    points: int
    pose: Pose
    fixed: bool = False

    @property
    def at_mm(self) -> Vec:
        """Where its origin ended, as a scene file would give it."""
        return self.pose.at

    @property
    def turn_deg(self) -> Vec:
        return to_degrees(self.pose.turn)


@dataclass(frozen=True)
class Verdict:
    stable: bool  # it settled, and no piece moved further than seating allows
    settled: bool
    height_mm: float
    drift_mm: float  # the furthest that any point moved during the hold
    pieces: Mapping[str, PieceVerdict]
    score: ScoreSheet
    shortfall: Text | None = None  # why the scene's challenge is not met
    _: KW_ONLY
    sure: bool = True  # if not, `stable` is only the best guess, and `warnings` says why
    method: Method = "simulation"  # which of the two said whether it is stable
    warnings: tuple[Text, ...] = ()
    margin: Margin | None = None  # if it was asked for, and the scene stands
    forces: tuple[Force, ...] | None = None  # if they were asked for
    margin_asked: bool = field(default=False, repr=False)
    start: Layout = field(default=Layout({}), repr=False, compare=False)
    end: Layout = field(default=Layout({}), repr=False, compare=False)  # of the pieces that are still on the table

    @property
    def awards(self) -> tuple[Award, ...]:
        return self.score.awards

    @property
    def faults(self) -> tuple[Fault, ...]:
        return self.score.faults

    @property
    def state(self) -> Text:
        """The verdict in a few words."""
        return state_text(self.stable, self.sure) if self.settled or not self.sure else say("did not settle")

    def _repr_svg_(self) -> str:
        """How a notebook shows it."""
        margin = f", margin {self.margin.tilt_deg:.1f}°" if self.margin else ""
        return svg(self.start, self.end, f"{self.state}, {self.height_mm:.1f} mm high{margin}")

    def as_json(self) -> dict[str, Any]:
        """What `tada judge --json` prints, less the format number and the scene's name. Reasons are in English."""
        asked: dict[str, Any] = {"margin": self.margin and self.margin.as_json()} if self.margin_asked else {}
        if self.forces is not None:
            asked["forces"] = [force.as_json() for force in self.forces]
        return {
            "stable": self.stable,
            "sure": self.sure,
            "settled": self.settled,
            "method": self.method,
            "warnings": [str(warning) for warning in self.warnings],
            "height_mm": _mm(self.height_mm),
            "drift_mm": _mm(self.drift_mm),
            "pieces": {
                name: {
                    "kind": piece.kind,
                    "on_ground": piece.on_ground,
                    "backstage": piece.backstage,
                    "carries": list(piece.carries),
                    "top_mm": _mm(piece.top_mm),
                    "moved_mm": _mm(piece.moved_mm),
                    "fault": piece.fault,
                    "points": piece.points,
                    "at_mm": [_mm(value) for value in piece.at_mm],
                    "turn_deg": [_mm(value) for value in piece.turn_deg],
                }
                for name, piece in self.pieces.items()
            },
            "score": self.score.by_source() | {"total": self.score.total},
            "awards": [
                {"source": a.source, "card": a.card, "points": a.points, "pieces": a.pieces, "reason": str(a.reason)}
                for a in self.score.awards
            ],
            "faults": [
                {"piece": f.piece, "fault": f.code, "spoils": f.spoils, "reason": str(f.reason)}
                for f in self.score.faults
            ],
            **asked,
        }


def state_text(stable: bool, sure: bool) -> Text:
    if sure:
        return say("stands") if stable else say("falls")
    return say("unsure (best guess: {guess})", guess=state_text(stable, sure=True))


def _mm(value: float) -> float:
    return round(value, 3) + 0.0


def as_scene(scene: SceneOrPath, box: BoxOrPath = None) -> Scene:
    """A scene that is already loaded keeps its pieces, and also its own box unless another is given."""
    if not isinstance(scene, Scene):
        return find_scene(scene, as_box(box))
    return scene if box is None else replace(scene, box=as_box(box))


def score_scene(scene: Scene, reading: Reading) -> tuple[Structure, ScoreSheet]:
    """Score a reading by the scene's act, cards and token. Scenery is no part of the act."""
    if scenery := {piece.id for piece in scene.pieces if piece.fixed}:
        reading = {
            name: replace(piece, carries=tuple(other for other in piece.carries if other not in scenery))
            for name, piece in reading.items()
            if name not in scenery
        }
    structure = Structure(reading)
    rules = card_rules(scene.box, scene.act, scene.demands, structure)
    if challenge := judged_challenge(scene):
        rules.append(challenge)
    return structure, score(structure, rules, scene.speed_token)


def judged_challenge(scene: Scene) -> ChallengeRule | None:
    """A scene has no performer, so only a structure challenge is judged. Its pieces are all that the player owns."""
    if scene.challenge is None:
        return None
    if scene.challenge not in scene.box.challenges:
        raise scene.source.error(unknown(say("card"), scene.challenge, scene.box.challenges), "challenge")
    card = scene.box.challenges[scene.challenge]
    owned = [piece.id for piece in scene.pieces if not piece.fixed]
    return ChallengeRule(scene.challenge, card, owned, guests=scene.box.guests) if card.family == "structure" else None


def judge(
    scene: SceneOrPath,
    hold_s: float = 0.0,
    *,
    box: BoxOrPath = None,
    margin: bool = False,
    forces: bool = False,
    towards_deg: float | None = None,
    budget_s: float = BUDGET_S,
) -> Verdict:
    """Let a scene settle, simulate `hold_s` seconds more with every piece awake, and report it.

    `towards_deg` asks for the margin along that heading alone. The hold is not charged to `budget_s`.
    """
    if not 0 <= hold_s <= MAX_HOLD_S:
        raise BadInput(say("a hold lasts from 0 to {limit:g} seconds, not {value}", limit=MAX_HOLD_S, value=hold_s))
    if towards_deg is not None:
        check_heading(towards_deg)
    check_budget(budget_s)
    scene = as_scene(scene, box)
    layout = lay_out(scene)
    budget = Budget(budget_s)
    outcome = settle.settle(layout, hold_s, budget)
    verdict = verdict_of(scene, outcome)
    if margin or towards_deg is not None:
        verdict = with_margin(verdict, towards_deg, budget)
    return replace(verdict, forces=forces_of(outcome.rest, outcome.contacts)) if forces else verdict


def check_heading(degrees: float, place: str = "towards_deg") -> None:
    if not math.isfinite(degrees):
        raise BadInput(say("a heading is a number of degrees, not {value}", value=degrees), place=place)


def with_margin(verdict: Verdict, towards_deg: float | None, budget: Budget) -> Verdict:
    """Only what is sure to stand has a margin."""
    verdict = replace(verdict, margin_asked=True)
    if not (verdict.stable and verdict.sure) or all(piece.fixed for piece in verdict.pieces.values()):
        return verdict
    try:
        margin = margin_of(verdict.start, towards_deg, budget)
    except OutOfTime:
        return replace(verdict, sure=False, warnings=(*verdict.warnings, out_of_time(budget)))
    if margin is None:
        warning = say("there is no margin, because statics found no steady balance to measure from")
        return replace(verdict, warnings=(*verdict.warnings, warning))
    return replace(verdict, margin=margin)


def decide(scene: SceneOrPath, *, box: BoxOrPath = None, budget_s: float = BUDGET_S) -> Decision:
    """Whether a scene stands, and whether that is sure. It stops as soon as that is known."""
    check_budget(budget_s)
    layout = lay_out(as_scene(scene, box))
    return settle.decide(layout, Budget(budget_s))


def stands(scene: SceneOrPath, *, box: BoxOrPath = None, budget_s: float = BUDGET_S) -> bool:
    """The `stable` of `judge`, found sooner. It raises `Unsure` where that would be only a guess."""
    decision = decide(scene, box=box, budget_s=budget_s)
    if not decision.sure:
        raise Unsure("; ".join(map(str, decision.warnings)))
    return decision.stable


def record(scene: SceneOrPath, seconds: float, *, box: BoxOrPath = None) -> Recording:
    """Simulate a scene for so long, and note where every piece is 60 times a second, from time 0."""
    if not 0 <= seconds <= MAX_HOLD_S:
        cause = say("a recording lasts from 0 to {limit:g} seconds, not {value}", limit=MAX_HOLD_S, value=seconds)
        raise BadInput(cause)
    return recording.record(lay_out(as_scene(scene, box)), seconds, to_rest=False)


def verdict_of(scene: Scene, outcome: settle.Outcome) -> Verdict:
    structure, sheet = score_scene(scene, outcome.reading)
    pieces = {
        name: PieceVerdict(
            kind=piece.kind,
            on_ground=piece.on_ground,
            backstage=name in structure.backstage,
            carries=piece.carries,
            top_mm=piece.top_mm,
            moved_mm=outcome.moved_mm[name],
            fault=structure.faults[name].code if name in structure.faults else None,
            points=sheet.points_of(name),
            pose=piece.pose,
            fixed=outcome.start.pieces[name].fixed,
        )
        for name, piece in outcome.reading.items()
    }
    challenge = judged_challenge(scene)
    shortfall = challenge.shortfall(structure) if challenge else None
    return Verdict(
        outcome.stable,
        outcome.settled,
        structure.height_mm,
        outcome.drift_mm,
        pieces,
        sheet,
        shortfall,
        sure=outcome.sure,
        method=outcome.method,
        warnings=outcome.warnings,
        start=outcome.start,
        end=outcome.rest,
    )

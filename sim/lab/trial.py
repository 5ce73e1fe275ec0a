"""Trials: how often a scene stands and scores when a sloppy hand builds it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any

import numpy as np

from tada.models.base.errors import BadInput, quoted
from tada.models.base.odds import interval
from tada.models.base.text import say
from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import BoxOrPath
from tada.sim.jobs.batches import run_all
from tada.sim.jobs.job import MAX_JOBS, Job
from tada.sim.physics import settle
from tada.sim.physics.budget import Budget, check_budget
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.rebuild import Plan, Rebuilt, plan_of, rebuild
from tada.sim.physics.tolerances import BUDGET_S
from tada.sim.puzzles.judging import result_of
from tada.sim.scene.cards import PuzzleScene
from tada.sim.scene.scene import Scene
from tada.sim.scene.verdict import SceneOrPath, as_scene, verdict_of
from tada.sim.turns.chance import derive_seed

FORMAT = 1
ERROR_MM = 1.0
MAX_ERROR_MM = 50.0
RUNS = 200
MAX_RUNS = 100_000


@dataclass(frozen=True)
class TrialRun:
    stood: bool
    scored: bool
    parted: bool
    culprit: str | None  # the piece that fell first, or that missed its place
    unsure: bool = False  # the judge could not tell, so it neither stood nor fell


@dataclass
class Odds:
    runs: int = 0
    stood: int = 0
    scored: int = 0
    parted: int = 0
    unsure: int = 0
    culprits: Counter[str] = field(default_factory=Counter)

    def add(self, run: TrialRun) -> None:
        self.runs += 1
        self.stood += run.stood
        self.scored += run.scored
        self.parted += run.parted
        self.unsure += run.unsure
        self.culprits.update([run.culprit] if run.culprit else [])

    @property
    def rate(self) -> float:
        return self.stood / self.runs

    @property
    def weakest(self) -> str | None:
        """The piece that most often fails first."""
        return min(self.culprits, key=lambda name: (-self.culprits[name], name), default=None)

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.stood, self.runs)

    @property
    def scored_rate(self) -> float:
        return self.scored / self.runs

    @property
    def scored_interval(self) -> tuple[float, float]:
        return interval(self.scored, self.runs)

    @property
    def fails_first(self) -> str | None:
        return self.weakest

    @property
    def failures(self) -> dict[str, int]:
        return dict(self.culprits.most_common())

    def as_json(self) -> dict[str, Any]:
        keys = ("runs", "stood", "unsure", "scored", "rate", "interval", "scored_rate", "scored_interval", "parted")
        return {key: getattr(self, key) for key in (*keys, "fails_first", "failures")}


@dataclass(kw_only=True)
class TrialReport(Odds):
    error_mm: float
    seed: int
    score: int  # of the scene as it is written

    def as_json(self) -> dict[str, Any]:
        return {"error_mm": self.error_mm, "seed": self.seed} | super().as_json() | {"score": self.score}


@dataclass(frozen=True)
class Trial:
    """A scene made ready to be rebuilt. Run `number` of a seed has the same slips in every trial of a scene."""

    scene: Scene
    plan: Plan
    error_mm: float
    score: int  # of the scene as it is written, or all the stars of a puzzle
    stable: bool
    sure: bool
    budget_s: float  # for each verdict

    @classmethod
    def of(cls, scene: Scene, error_mm: float = ERROR_MM, budget_s: float = BUDGET_S) -> Trial:
        if all(piece.fixed for piece in scene.pieces):
            raise scene.source.error(say("the scene has no pieces to build"), "pieces")
        layout = lay_out(scene)
        verdict = verdict_of(scene, settle.settle(layout, budget=Budget(budget_s)))
        score = len(scene.puzzle.stars) if isinstance(scene, PuzzleScene) else verdict.score.total
        return cls(scene, plan_of(layout), error_mm, score, verdict.stable, verdict.sure, budget_s)

    def varied(self, error_mm: float, kinds: Mapping[str, Kind]) -> Trial:
        """The trial with another hand, and other kinds for the pieces named. It is held to the same score."""
        plan = plan_of(self.plan.layout, kinds) if kinds else self.plan
        return replace(self, plan=plan, error_mm=error_mm)

    def run(self, seed: int, number: int) -> TrialRun:
        built = sloppily(self.plan, self.error_mm, seed, number)
        if built.missed:
            return TrialRun(False, False, built.parted, built.missed)
        outcome = settle.foresee(built.layout, Budget(self.budget_s))
        if not outcome.sure:
            return TrialRun(False, False, built.parted, None, unsure=True)
        if not isinstance(outcome, settle.Outcome):
            return TrialRun(False, False, built.parted, outcome.faller)
        return TrialRun(True, self._score_of(outcome) >= self.score, built.parted, None)

    def _score_of(self, outcome: settle.Outcome) -> int:
        if isinstance(self.scene, PuzzleScene):
            return result_of(self.scene.puzzle, outcome.reading).stars
        return verdict_of(self.scene, outcome).score.total


def sloppily(plan: Plan, error_mm: float, seed: int, number: int) -> Rebuilt:
    random = np.random.default_rng(derive_seed(seed, f"run {number}"))
    return rebuild(plan, random.normal(size=(len(plan.under), 2)) * error_mm)


def runs_of(trials: Sequence[Trial], runs: int, seed: int, jobs: int | None) -> Generator[tuple[int, TrialRun]]:
    """Every run of every trial in order, each with its trial's index."""
    tasks = (Job(Trial.run, trial, seed, number) for trial in trials for number in range(runs))
    with closing(run_all(tasks, len(trials) * runs, jobs)) as results:
        for count, run in enumerate(results):
            yield count // runs, run


def trial(
    scene: SceneOrPath,
    error_mm: float = ERROR_MM,
    runs: int = RUNS,
    seed: int = 0,
    jobs: int | None = 1,
    *,
    box: BoxOrPath = None,
    budget_s: float = BUDGET_S,
) -> TrialReport:
    """What `tada trial` reports. `jobs=None` takes every core, and any number of jobs gives the same answer."""
    for key, value, sort, least, most in (
        ("error_mm", error_mm, Real, 0, MAX_ERROR_MM),
        ("runs", runs, Integral, 1, MAX_RUNS),
        ("jobs", 1 if jobs is None else jobs, Integral, 1, MAX_JOBS),
    ):
        if not (issubclass(type(value), sort) and least <= value <= most):
            cause = say("expected {least} to {most:,}, not {value}", least=least, most=most, value=quoted(value))
            raise BadInput(cause, place=key)
    check_budget(budget_s)
    ready = Trial.of(as_scene(scene, box), float(error_mm), budget_s)
    report = TrialReport(error_mm=ready.error_mm, seed=int(seed), score=ready.score)
    for _, run in runs_of([ready], int(runs), report.seed, jobs):
        report.add(run)
    return report


def odds_of(
    scene: Scene,
    error_mm: float = ERROR_MM,
    runs: int = RUNS,
    seed: int = 0,
    jobs: int | None = 1,
    advance: Callable[[int], None] | None = None,
) -> Odds:
    """One whole trial. `advance` is told of each run."""
    odds = Odds()
    for _, run in runs_of([Trial.of(scene, error_mm)], runs, seed, jobs):
        odds.add(run)
        if advance:
            advance(1)
    return odds

"""The balance report of one prop."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from tada.models.base.odds import interval
from tada.models.base.text import Text, say
from tada.models.geometry.pose import UPRIGHT, Quat, to_degrees
from tada.models.importing.request import Progress
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import FRICTION, Kind
from tada.sim.jobs.batches import run_all
from tada.sim.jobs.job import Job
from tada.sim.lab import balance, poses, tricks
from tada.sim.state.layout import Layout

FORMAT = 1
DROPS = 200
ATTEMPTS = 40
COMPARED = ("blue", "beam", "balloon", "barrel", "horse", "elephant")
_LEAST_TIP_DEG = 0.05
_SHAKY_DEG = 3.0

Result = TypeVar("Result")


@dataclass(frozen=True)
class Share:
    successes: int
    runs: int

    @property
    def rate(self) -> float:
        return self.successes / self.runs

    def as_json(self) -> dict[str, Any]:
        return {"runs": self.runs, "rate": self.rate, "interval": interval(self.successes, self.runs)}


@dataclass(frozen=True)
class RestingPose:
    rest: poses.Rest
    tip_deg: float
    dropped: Share | None = None

    @property
    def chance(self) -> float:
        return self.dropped.rate if self.dropped else self.rest.chance


@dataclass(frozen=True)
class Trick:
    other: Kind
    on_top: bool  # the prop is the one that is carried
    stands: bool  # with a perfect hand
    sloppy: Share
    layout: Layout | None  # none if the upper piece cannot reach the lower


@dataclass(frozen=True)
class Standing:
    """How a kind stands the way up that it was drawn."""

    kind: Kind
    turn: Quat | None  # at which it rests, if it stands
    tip_deg: float
    tips_deg: tuple[float, ...]  # for each whole degree of downhill, from +x towards +y
    carries_acrobat: Share | None = None

    @property
    def stands(self) -> bool:
        return self.turn is not None

    @property
    def slide_deg(self) -> float:
        return math.degrees(math.atan(math.sqrt(self.kind.friction * FRICTION)))


@dataclass(frozen=True)
class Report:
    prop: Standing
    poses: tuple[RestingPose, ...]
    compared: tuple[Standing, ...]
    warnings: tuple[Text, ...]
    quick: bool = True  # there were no trials, so it has none of what follows
    footing: tricks.Footing | None = None
    tricks: tuple[Trick, ...] = ()

    def as_json(self) -> dict[str, Any]:
        """What `tada lab --json` prints, less the prop's name. Sentences are in English."""
        kind, footing = self.prop.kind, self.footing
        return {
            "format": FORMAT,
            "quick": self.quick,
            **_standing_json(self.prop),
            "volume_mm3": _rounded(kind.shape.volume),
            "centre_of_mass_mm": _rounded(kind.centre_of_mass_mm),
            "density_g_cm3": kind.density_g_cm3,
            "friction": kind.friction,
            "collision_parts": len(kind.shape.parts),
            "slide_deg": _rounded(self.prop.slide_deg),
            "tip_deg_by_direction": [round(tip, 2) for tip in self.prop.tips_deg],
            "poses": [_pose_json(pose) for pose in self.poses],
            "acrobat_map": footing
            and {
                "x_mm": footing.x_mm,
                "y_mm": footing.y_mm,
                "rows": footing.rows,
                "area_mm2": _rounded(footing.area_mm2),
                "best_mm": footing.best,
            },
            "tricks": [
                {"kind": t.other.name, "prop_is": "above" if t.on_top else "below", "stands": t.stands}
                | t.sloppy.as_json()
                for t in self.tricks
            ],
            "built_in": [_standing_json(other) for other in self.compared],
            "assumed": [str(text) for text in kind.assumed],
            "warnings": [str(text) for text in self.warnings],
        }


def _rounded(value: float | Iterable[float]) -> Any:
    return [_rounded(item) for item in value] if isinstance(value, Iterable) else round(value, 4) + 0.0


def _standing_json(standing: Standing) -> dict[str, Any]:
    return {
        "kind": standing.kind.name,
        "size_mm": _rounded(standing.kind.shape.size),
        "mass_g": float(f"{standing.kind.mass_g:.7g}"),
        "stands": standing.stands,
        "tip_deg": _rounded(standing.tip_deg),
        "carries_acrobat": standing.carries_acrobat and standing.carries_acrobat.as_json(),
    }


def _pose_json(pose: RestingPose) -> dict[str, Any]:
    return {
        "name": pose.rest.name,
        "turn_deg": _rounded(to_degrees(pose.rest.turn)),
        "probability": _rounded(pose.chance),
        "drops": pose.dropped and pose.dropped.as_json(),
        "tip_deg": _rounded(pose.tip_deg),
        "faces": pose.rest.faces,
    }


def standing_of(kind: Kind) -> Standing:
    turn = balance.seated(kind)
    least, tips = balance.tipping_deg(kind, turn or UPRIGHT)
    if turn is None or least < _LEAST_TIP_DEG:
        return Standing(kind, None, 0.0, (0.0,) * len(tips))
    return Standing(kind, turn, least, tuple(tips.tolist()))


@cache
def _built_in() -> tuple[Standing, ...]:
    return tuple(standing_of(BUILT_IN[name]) for name in COMPARED)


def quick_report(kind: Kind) -> Report:
    """All that geometry alone can tell."""
    prop, warnings = standing_of(kind), list(kind.warnings)
    if not prop.stands:
        warnings.append(say("it does not stand as it was drawn: its centre of mass is not over its feet"))
    elif prop.tip_deg < _SHAKY_DEG:
        warnings.append(say("it only just balances; give it a wider, flat foot"))
    # Each pose's angle is taken on the collision shape, whose faces the poses are.
    coarse = replace(kind, shape=replace(kind.shape, skin=None))
    found = [
        RestingPose(rest, 0.0 if rest.rolls else balance.tipping_deg(coarse, rest.turn)[0])
        for rest in poses.rests_of(kind).poses
    ]
    return Report(prop, _likeliest_first(found), _built_in(), tuple(warnings))


def _likeliest_first(found: Iterable[RestingPose]) -> tuple[RestingPose, ...]:
    return tuple(sorted(found, key=lambda pose: -round(pose.chance, 6)))


@dataclass(frozen=True)
class _Bench:
    """Runs the stages of a full report."""

    seed: int
    jobs: int | None
    progress: Progress | None

    def run(self, stage: Text, start: float, end: float, tasks: Sequence[Job[Result]]) -> list[Result]:
        results = []
        with closing(run_all(tasks, len(tasks), self.jobs)) as done:
            for result in done:
                results.append(result)
                if self.progress:
                    self.progress(stage, start + (end - start) * len(results) / len(tasks))
        return results

    def dropped(self, kind: Kind, found: Iterable[RestingPose]) -> tuple[RestingPose, ...]:
        rests = poses.rests_of(kind)
        turns = self.run(say("Dropping it"), 0.0, 0.1, [Job(poses.drop, kind, self.seed, n) for n in range(DROPS)])
        landed = Counter(rests.poses[rests.pose_of(turn)] for turn in turns)
        return _likeliest_first(replace(pose, dropped=Share(landed[pose.rest], DROPS)) for pose in found)

    def footing(self, kind: Kind) -> tricks.Footing:
        tasks = [Job(tricks.footing_at, kind, spot) for spot in tricks.spots(kind)]
        return tricks.Footing.of(kind, self.run(say("Standing an acrobat on it"), 0.1, 0.45, tasks))

    def best_spots(self, kind: Kind, riders: Sequence[Kind], footing: tricks.Footing) -> list[tricks.Spot]:
        """For each rider, the best place along the line on which an acrobat stands best."""
        x, y = footing.best or kind.centre_of_mass_mm[:2]
        tasks = [Job(tricks.carries, kind, rider, (across, y)) for rider in riders for across in footing.x_mm]
        stood = iter(self.run(say("Trying tricks"), 0.45, 0.7, tasks))
        cells = [tricks.roomiest([list(islice(stood, len(footing.x_mm)))], (1, len(footing.x_mm))) for _ in riders]
        return [(footing.x_mm[cell[1]] if cell else x, y) for cell in cells]

    def tried(self, stacks: Sequence[tuple[Kind, Kind, tricks.Spot]]) -> list[Trick]:
        """Each rider on its base, once with a perfect hand and then with a sloppy one."""
        plans = [tricks.trick(*stack) for stack in stacks]
        errors = [0.0] + [tricks.ERROR_MM] * ATTEMPTS
        tasks = [Job(tricks.attempt, plan, mm, self.seed, n) for plan in plans for n, mm in enumerate(errors)]
        stood = iter(self.run(say("Trying tricks"), 0.7, 1.0, tasks))
        return [
            Trick(
                rider, False, next(stood), Share(sum(islice(stood, ATTEMPTS)), ATTEMPTS), plan.layout if plan else None
            )
            for (_, rider, _), plan in zip(stacks, plans, strict=True)
        ]


def full_report(kind: Kind, seed: int = 0, jobs: int | None = 1, progress: Progress | None = None) -> Report:
    """The quick report, with drops, the map and the tricks simulated."""
    bench, report = _Bench(seed, jobs, progress), quick_report(kind)
    report = replace(report, quick=False, poses=bench.dropped(kind, report.poses))
    if not report.prop.stands:
        return report
    footing, middle = bench.footing(kind), (0.0, 0.0)
    acrobat, *others = riders = [BUILT_IN[name] for name in tricks.RIDERS]
    spots = [footing.best or kind.centre_of_mass_mm[:2], *bench.best_spots(kind, others, footing)]
    tried = bench.tried(
        [(kind, rider, spot) for rider, spot in zip(riders, spots, strict=True)]
        + [(acrobat, kind, middle)]
        + [(other.kind, acrobat, middle) for other in report.compared]
    )
    below, (above, *compared) = tried[: len(riders)], tried[len(riders) :]
    return replace(
        report,
        prop=replace(report.prop, carries_acrobat=below[0].sloppy),
        compared=tuple(replace(s, carries_acrobat=t.sloppy) for s, t in zip(report.compared, compared, strict=True)),
        footing=footing,
        tricks=(*below, replace(above, other=acrobat, on_top=True)),
    )

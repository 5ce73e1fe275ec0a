"""Making a balance report: first by geometry, then by trials."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import NamedTuple, TypeVar

from tada.models.base.documents import Document
from tada.models.base.errors import BadInput
from tada.models.base.text import Text, say
from tada.models.importing.request import Progress
from tada.models.making.checks import LASER, Limits
from tada.models.making.plank import plank_of
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.models.pieces.names import kind_id, unknown_kind
from tada.models.pieces.opening import open_prop
from tada.models.pieces.props import PropTable, build_kind
from tada.sim.circus.box.box import BoxOrPath
from tada.sim.circus.box.reader import as_box
from tada.sim.jobs.batches import run_all
from tada.sim.jobs.job import Job
from tada.sim.lab import poses, tricks
from tada.sim.lab.balance import seated
from tada.sim.lab.fixes import fixes_of
from tada.sim.lab.hanging import hangs_of
from tada.sim.lab.loads import loads_of
from tada.sim.lab.report import Compared, Report, RestingPose, Share, Trick, flaws_of
from tada.sim.lab.standing import miscut, standing_of
from tada.sim.lab.tipping import Hull
from tada.sim.physics.constants import SEATING_MM
from tada.sim.physics.rebuild import Plan

DROPS = 200
ATTEMPTS = 40
ROCKERS_ATTEMPTS = 28
AUDITION = 8  # of the attempts, for each turn at which a trick might be done
COMPARED = ("blue", "beam", "balloon", "barrel", "horse", "elephant")
_NEAR_TIE = 1.5  # attempts
_SHAKY_DEG = 3.0

Result = TypeVar("Result")


def balance(
    prop: str | PathLike[str] | PropTable | Kind,
    *,
    quick: bool = False,
    seed: int = 0,
    jobs: int | None = 1,
    box: BoxOrPath = None,
) -> Report:
    """What `tada lab` reports of a kind's name, a file or a prop's table. Each field of its JSON is an attribute."""
    opened = as_box(box)
    kinds = opened.kinds
    if isinstance(prop, PropTable):
        kind = build_kind("prop", prop, kinds, Document({}))
    elif isinstance(prop, Kind):
        kind = prop
    else:
        kind = open_prop(named(fspath(prop), kinds), known=kinds, defaults=opened.material)
    report = quick_report(kind) if quick else full_report(kind, seed, jobs)
    return replace(report, prop=fspath(prop)) if isinstance(prop, str | PathLike) else report


def named(prop: str, kinds: Mapping[str, Kind]) -> Path | Kind:
    """The kind of that name, or else the file."""
    path = Path(prop)
    if not (path.suffix and path.is_file()) and (name := kind_id(prop, kinds)) in kinds:
        return kinds[name]
    if path.suffix or path.name != prop:
        return path
    raise BadInput(unknown_kind(prop, kinds))


@cache
def _built_in() -> tuple[Compared, ...]:
    found = (standing_of(BUILT_IN[name]) for name in COMPARED)
    return tuple(Compared(each.piece, each.turn, each.tipping, None) for each in found)


def quick_report(kind: Kind, limits: Limits = LASER) -> Report:
    """All that geometry can tell, with the judge's word on any fixes."""
    standing = standing_of(kind)
    plank = plank_of(kind.shape)
    notes = list(kind.warnings)
    if not standing.stands:
        notes.append(say("it does not stand as it was drawn: its centre of mass is not over its feet"))
    elif standing.tip_deg < _SHAKY_DEG:
        notes.append(say("it only just balances; give it a wider, flat foot"))
    # The poses are faces of the collision shape. The true surface rests very near to each.
    hull = Hull(kind)
    turns = {
        rest: None if rest.rolls else seated(kind, rest.turn, 3 * SEATING_MM) for rest in poses.rests_of(kind).poses
    }
    found = [RestingPose(rest, hull.tipping(turn).tip_deg if turn else 0.0) for rest, turn in turns.items()]
    return Report(
        kind,
        standing.turn,
        standing.tipping,
        carries_acrobat=None,
        prop=kind.name,
        poses=_likeliest_first(found),
        built_in=_built_in(),
        notes=tuple(notes),
        fixes=fixes_of(standing, plank),
        making=flaws_of(kind, limits),
        miscut=miscut(standing, plank) if plank and standing.stands else None,
        loads=loads_of(standing) if standing.stands else (),
    )


def _likeliest_first(found: Iterable[RestingPose]) -> tuple[RestingPose, ...]:
    return tuple(sorted(found, key=lambda pose: -round(pose.probability, 6)))


class _Try(NamedTuple):
    """One way to do a trick, and whether it has stood each time: first with a perfect hand, then with a sloppy one."""

    turn_deg: float
    plan: Plan | None
    stood: list[bool]


@dataclass(frozen=True)
class _Bench:
    """Runs the stages of a full report."""

    seed: int
    jobs: int | None
    progress: Progress | None
    rocker: bool  # whatever is set on one rocks, and has to be simulated, so its tricks are searched more sparingly

    def run(
        self, stage: Text, shares: tuple[float, float], tasks: Sequence[Job[Result]], *, slow: bool = False
    ) -> list[Result]:
        results = []
        (start, end) = shares
        with closing(run_all(tasks, len(tasks), self.jobs, slow=slow)) as done:
            for result in done:
                results.append(result)
                if self.progress:
                    self.progress(stage, start + (end - start) * len(results) / len(tasks))
        return results

    def dropped(self, kind: Kind, found: Iterable[RestingPose]) -> tuple[RestingPose, ...]:
        rests = poses.rests_of(kind)
        tasks = [Job(poses.drop, kind, rests, self.seed, number) for number in range(DROPS)]
        landed = Counter(rests.poses[pose] for pose in self.run(say("Dropping it"), (0.0, 0.2), tasks))
        return _likeliest_first(replace(pose, drops=Share(landed[pose.rest], DROPS)) for pose in found)

    def footing(self, kind: Kind) -> tricks.Footing:
        across, deep = tricks.grid(kind)
        tried = deep[: len(deep) // 2 + 1] if tricks.is_alike_front_and_back(kind) else deep
        tasks = [Job(tricks.footing_at, kind, [(x, y) for x in across]) for y in tried]
        rows = self.run(say("Standing an acrobat on it"), (0.2, 0.35), tasks, slow=True)
        return tricks.Footing(across, deep, (*rows, *rows[: len(deep) - len(rows)][::-1]))

    def attempt(self, tries: Sequence[_Try], attempts: int, shares: tuple[float, float]) -> None:
        """Go on with each until a sloppy hand has built it so many times. All meet the same slips."""
        wanted = [(each, number) for each in tries for number in range(len(each.stood), attempts + 1)]
        tasks = [Job(tricks.attempt, each.plan, tricks.ERROR_MM * bool(n), self.seed, n) for each, n in wanted]
        for (each, _), stood in zip(wanted, self.run(say("Trying tricks"), shares, tasks), strict=True):
            each.stood.append(stood)

    def ways(self, kind: Kind, footing: tricks.Footing) -> list[list[_Try]]:
        """For each rider on the prop, and then the prop on an acrobat, the turns at which it might stand."""
        acrobat, *_ = riders = [BUILT_IN[name] for name in tricks.RIDERS]
        usual = footing.best_mm or kind.centre_of_mass_mm[:2]
        line = [(x, usual[1]) for x in footing.x_mm]  # along which an acrobat stands best
        if self.rocker:  # a load further out rolls it
            line = sorted(sorted(line, key=lambda spot: abs(spot[0] - usual[0]))[: len(line) // 4 | 1])
        turned = [(rider, turn) for rider in riders for turn in tricks.turns_deg(kind, rider)][1:]
        tasks = [Job(tricks.best_spot, kind, rider, line, turn, self.rocker) for rider, turn in turned]
        spots = self.run(say("Trying tricks"), (0.35, 0.5), tasks, slow=True)
        ways: dict[Kind, list[_Try]] = {rider: [] for rider in riders}
        for (rider, turn), spot in zip([(acrobat, 0.0), *turned], [usual, *spots], strict=True):
            ways[rider].append(_Try(turn, tricks.trick(kind, rider, spot or usual, turn), []))
        above = [
            _Try(turn, tricks.trick(acrobat, kind, (0.0, 0.0), turn), []) for turn in tricks.turns_deg(acrobat, kind)
        ]
        return [*ways.values(), above]

    def best(self, ways: Sequence[Sequence[_Try]]) -> list[_Try]:
        """Each way has a short audition, and those that do best are tried in full. The straight way wins a near tie."""
        self.attempt([way for each in ways for way in each], 0, (0.5, 0.52))
        ways = [[way for way in each if way.stood[0]] or each[:1] for each in ways]
        attempts = min(ROCKERS_ATTEMPTS, ATTEMPTS) if self.rocker else ATTEMPTS
        audition = min(AUDITION, attempts)
        self.attempt([each[0] for each in ways], audition, (0.52, 0.6))
        ways = [each[:1] if self.rocker and each[0].stood.count(False) <= 2 else each for each in ways]
        self.attempt([way for each in ways for way in each], audition, (0.6, 0.68))
        ranked = [sorted(each, key=lambda way: -sum(way.stood)) for each in ways]
        finals = [
            [way for way in each[: 1 if self.rocker else 2] if sum(way.stood) >= sum(each[0].stood) - 1]
            for each in ranked
        ]
        self.attempt([way for each in finals for way in each], attempts, (0.68, 1.0))
        return [max(each, key=lambda way: sum(way.stood) + _NEAR_TIE * (not way.turn_deg)) for each in finals]


def full_report(
    kind: Kind, seed: int = 0, jobs: int | None = 1, progress: Progress | None = None, limits: Limits = LASER
) -> Report:
    """The quick report, with drops, hanging, the map and the tricks simulated."""
    report = quick_report(kind, limits)
    bench = _Bench(seed, jobs, progress, rocker=report.rocking is not None)
    report = replace(report, quick=False, poses=bench.dropped(kind, report.poses), hangs=hangs_of(kind))
    if not report.stands:
        return report
    footing = bench.footing(kind)
    acrobat = BUILT_IN[tricks.ACROBAT]
    others = [[_Try(0.0, tricks.trick(other.piece, acrobat, (0.0, 0.0)), [])] for other in report.built_in]
    tried = iter(bench.best([*bench.ways(kind, footing), *others]))
    found = [_trick(next(tried), BUILT_IN[name]) for name in tricks.RIDERS] + [
        _trick(next(tried), acrobat, on_top=True)
    ]
    return replace(
        report,
        carries_acrobat=found[0].odds,
        built_in=tuple(replace(other, carries_acrobat=_trick(next(tried), acrobat).odds) for other in report.built_in),
        acrobat_map=footing,
        tricks=tuple(found),
    )


def _trick(tried: _Try, other: Kind, *, on_top: bool = False) -> Trick:
    stands, *sloppy = tried.stood
    return Trick(
        sum(sloppy), len(sloppy), other, on_top, stands, tried.turn_deg, tried.plan.layout if tried.plan else None
    )

"""Making a balance report: first by geometry, then by simulation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeVar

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
from tada.sim.circus.box.box import Box, BoxOrPath
from tada.sim.circus.box.reader import as_box
from tada.sim.jobs.batches import run_all
from tada.sim.jobs.job import Job
from tada.sim.lab import acrobat_map, poses, stacking
from tada.sim.lab.acrobat_map import ACROBAT, AcrobatMap
from tada.sim.lab.balance import seated
from tada.sim.lab.fields import Share
from tada.sim.lab.fixes import STEADY_DEG, check_aim, fixes_of
from tada.sim.lab.hanging import hangs_of
from tada.sim.lab.loads import loads_of
from tada.sim.lab.report import BalanceReport, Compared, Pair, RestingPose, Trick, flaws_of
from tada.sim.lab.stacking import StackOdds
from tada.sim.lab.standing import miscut, standing_of
from tada.sim.lab.tipping import Hull
from tada.sim.physics.constants import SEATING_MM

DROPS = 200
COMPARED = ("blue", "beam", "balloon", "barrel", "horse", "elephant")
RIDERS = (ACROBAT, "beam", "balloon", "barrel", "horse", "elephant")

Prop = str | PathLike[str] | PropTable | Kind
Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


def balance(
    prop: Prop,
    *,
    quick: bool = False,
    seed: int = 0,
    jobs: int | None = 1,
    box: BoxOrPath = None,
    fix_deg: float = STEADY_DEG,
    others: Sequence[Prop] = (),
) -> BalanceReport:
    """What `tada lab` reports of a kind's name, a file or a prop's table. Each field of its JSON is an attribute.

    Its `pairs` tell how each of the `others` stands on it.
    """
    check_aim(fix_deg, "fix_deg")
    opened = as_box(box)
    report = quick_report(_kind(prop, opened), fix_deg=fix_deg)
    if isinstance(prop, str | PathLike):
        report = replace(report, prop=fspath(prop))
    if quick:
        return report
    return full_reports([report], seed, jobs, others=[_kind(other, opened) for other in others])[0]


def _kind(prop: Prop, box: Box) -> Kind:
    if isinstance(prop, Kind):
        return prop
    if isinstance(prop, PropTable):
        return build_kind("prop", prop, box.kinds, Document({}))
    return open_prop(named(fspath(prop), box.kinds), known=box.kinds, defaults=box.material)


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


def quick_report(kind: Kind, limits: Limits = LASER, fix_deg: float = STEADY_DEG) -> BalanceReport:
    """All that geometry can tell, with the judge's word on any fixes."""
    standing = standing_of(kind)
    plank = plank_of(kind.shape)
    hull = Hull(kind)
    found = []
    for rest in poses.rests_of(kind).poses:
        # The poses are faces of the collision shape. The true surface rests very near to each.
        turn = None if rest.rolls else seated(kind, rest.turn, 3 * SEATING_MM)
        found.append(RestingPose(rest, hull.tipping(turn).tip_deg if turn else 0.0))
    return BalanceReport(
        kind,
        standing.turn,
        standing.tipping,
        carries_acrobat=None,
        prop=kind.name,
        poses=_likeliest_first(found),
        built_in=_built_in(),
        fix_deg=fix_deg,
        fixes=fixes_of(standing, plank, fix_deg),
        making=flaws_of(kind, limits),
        miscut=miscut(standing, plank) if plank and standing.stands else None,
        loads=loads_of(standing) if standing.stands else (),
    )


def _likeliest_first(found: Iterable[RestingPose]) -> tuple[RestingPose, ...]:
    return tuple(sorted(found, key=lambda pose: -round(pose.probability, 6)))


def full_reports(
    reports: Sequence[BalanceReport],
    seed: int = 0,
    jobs: int | None = 1,
    progress: Progress | None = None,
    *,
    others: Sequence[Kind] = (),
    drops: bool = True,
    all_tricks: bool = True,
) -> list[BalanceReport]:
    """Quick reports completed by simulation. Each piece is also set on each other, and so are the `others`.

    What will not be shown can be spared: the `drops`, and without `all_tricks` every trick but the acrobat's.
    """
    lab = _Simulations(seed, jobs, progress)
    reports = lab.alone(reports, drops)
    return lab.stacked(reports, others, all_tricks)


class _Simulations:
    """The jobs of all the pieces go out together, so that no core waits."""

    def __init__(self, seed: int, jobs: int | None, progress: Progress | None) -> None:
        self._seed = seed
        self._jobs = jobs
        self._progress = progress

    def _run(self, stage: Text, start: float, end: float, tasks: Mapping[Key, Job[Result]]) -> dict[Key, Result]:
        results = {}
        with closing(run_all(tasks.values(), len(tasks), self._jobs, slow=True)) as done:
            for key, result in zip(tasks, done, strict=True):
                results[key] = result
                if self._progress:
                    self._progress(stage, start + (end - start) * len(results) / len(tasks))
        return results

    def alone(self, reports: Sequence[BalanceReport], drops: bool) -> list[BalanceReport]:
        """With the drops, the places to hang from, and the acrobat's map."""
        tasks: dict[tuple[int, str], Job[Any]] = {}
        for index, report in enumerate(reports):
            if report.stands:
                tasks[index, "map"] = Job(acrobat_map.map_of, report.piece)
            if drops:
                tasks[index, "drops"] = Job(poses.drops, report.piece, self._seed, DROPS)
            tasks[index, "hangs"] = Job(hangs_of, report.piece)
        done = self._run(say("Standing an acrobat on it"), 0.0, 0.35, tasks)
        return [
            replace(
                report,
                quick=False,
                poses=_with_drops(report, done[index, "drops"]) if drops else report.poses,
                hangs=done[index, "hangs"],
                acrobat_map=done.get((index, "map")),
            )
            for index, report in enumerate(reports)
        ]

    def stacked(
        self, reports: Sequence[BalanceReport], others: Sequence[Kind], all_tricks: bool
    ) -> list[BalanceReport]:
        """With the tricks and the pairs."""
        acrobat = BUILT_IN[ACROBAT]
        riders = [BUILT_IN[name] for name in RIDERS] if all_tricks else [acrobat]
        pieces = [*(report.piece for report in reports), *others]
        searches: dict[Hashable, Job[StackOdds]] = {}  # by the lower and the upper piece, or by a built-in kind's name
        for index, report in enumerate(reports):
            if report.acrobat_map:
                y_mm = _best_line(report.piece, report.acrobat_map)
                for upper in (*_without(pieces, index), *riders):
                    search = Job(stacking.best_stack, report.piece, upper, y_mm, self._seed, bool(report.rocking))
                    searches[report.piece, upper] = search
                searches[acrobat, report.piece] = Job(stacking.best_stack, acrobat, report.piece, 0.0, self._seed)
        for each in _built_in() if searches and all_tricks else ():
            searches[each.kind] = Job(stacking.stack_at, each.piece, acrobat, (0.0, 0.0), self._seed)
        done = self._run(say("Trying tricks"), 0.35, 1.0, searches)
        completed = []
        for index, report in enumerate(reports):
            lower = report.piece
            pairs = [
                Pair(lower.name, upper.name, done.get((lower, upper), stacking.no_stack()))
                for upper in _without(pieces, index)
            ]
            report = replace(report, pairs=tuple(pairs))
            if report.stands:
                tricks = [Trick(rider, False, done[lower, rider]) for rider in riders]
                tricks.append(Trick(acrobat, True, done[acrobat, lower]))
                built_in = [replace(each, carries_acrobat=done.get(each.kind)) for each in report.built_in]
                report = replace(
                    report, tricks=tuple(tricks), carries_acrobat=tricks[0].stack, built_in=tuple(built_in)
                )
            completed.append(report)
        return completed


def _without(pieces: Sequence[Kind], index: int) -> list[Kind]:
    return [*pieces[:index], *pieces[index + 1 :]]


def _best_line(kind: Kind, found: AcrobatMap) -> float:
    """The y at which an acrobat stands best."""
    return (found.best_mm or kind.centre_of_mass_mm)[1]


def _with_drops(report: BalanceReport, landings: Sequence[int]) -> tuple[RestingPose, ...]:
    rests = poses.rests_of(report.piece).poses
    landed = Counter(rests[index] for index in landings)
    return _likeliest_first(replace(pose, drops=Share(landed[pose.rest], len(landings))) for pose in report.poses)

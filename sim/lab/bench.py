"""Making a balance report: first by geometry, then by trials."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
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

DROPS = 200
ATTEMPTS = 40
COMPARED = ("blue", "beam", "balloon", "barrel", "horse", "elephant")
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
    kinds = as_box(box).kinds
    if isinstance(prop, PropTable):
        kind = build_kind("prop", prop, kinds, Document({}))
    else:
        kind = prop if isinstance(prop, Kind) else open_prop(named(fspath(prop), kinds), known=kinds)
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
    standing, plank, notes = standing_of(kind), plank_of(kind.shape), list(kind.warnings)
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


class _Stack(NamedTuple):
    base: Kind
    rider: Kind
    spot: tricks.Spot
    turn_deg: float = 0.0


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
        turns = self.run(say("Dropping it"), 0.0, 0.2, [Job(poses.drop, kind, self.seed, n) for n in range(DROPS)])
        landed = Counter(rests.poses[rests.pose_of(turn)] for turn in turns)
        return _likeliest_first(replace(pose, drops=Share(landed[pose.rest], DROPS)) for pose in found)

    def footing(self, kind: Kind) -> tricks.Footing:
        tasks = [Job(tricks.footing_at, kind, spot) for spot in tricks.spots(kind)]
        return tricks.Footing.of(kind, self.run(say("Standing an acrobat on it"), 0.2, 0.5, tasks))

    def best_spots(
        self, kind: Kind, riders: Sequence[Kind], footing: tricks.Footing, turn_deg: float, *shares: float
    ) -> list[tricks.Spot | None]:
        """For each rider, the best place along the line on which an acrobat stands best, if it stands at any."""
        y = (footing.best_mm or kind.centre_of_mass_mm)[1]
        tasks = [Job(tricks.carries, kind, rider, (x, y), turn_deg) for rider in riders for x in footing.x_mm]
        stood = iter(self.run(say("Trying tricks"), shares[0], shares[1], tasks))
        cells = [tricks.roomiest([list(islice(stood, len(footing.x_mm)))], (1, len(footing.x_mm))) for _ in riders]
        return [cell and (footing.x_mm[cell[1]], y) for cell in cells]

    def tried(self, stacks: Sequence[_Stack], *shares: float) -> list[Trick]:
        """Each rider on its base, once with a perfect hand and then with a sloppy one."""
        plans = [tricks.trick(*stack) for stack in stacks]
        errors = [0.0] + [tricks.ERROR_MM] * ATTEMPTS
        tasks = [Job(tricks.attempt, plan, mm, self.seed, n) for plan in plans for n, mm in enumerate(errors)]
        stood = iter(self.run(say("Trying tricks"), shares[0], shares[1], tasks))
        found = []
        for stack, plan in zip(stacks, plans, strict=True):
            stands, successes = next(stood), sum(islice(stood, ATTEMPTS))
            found.append(
                Trick(successes, ATTEMPTS, stack.rider, False, stands, stack.turn_deg, plan.layout if plan else None)
            )
        return found

    def best_tricks(self, kind: Kind, footing: tricks.Footing) -> list[Trick]:
        """Each rider on the prop, and then the prop on an acrobat, each at the turn that suits it best."""
        riders, best = [BUILT_IN[name] for name in tricks.RIDERS], dict[Kind | None, Trick]()
        for number, turn_deg in enumerate(tricks.TURNS_DEG):
            start, middle, end = (1 - 0.4 * 0.5 ** (number + half) for half in (0, 0.5, 1))
            hard = [rider for rider in (*riders, None) if rider not in best or best[rider].rate < tricks.EASY]
            asked = [rider for rider in hard if rider and (turn_deg < 180 or tricks.is_lopsided(rider))]
            mapped = {riders[0]: footing.best_mm} if not number else {}
            asked = [rider for rider in asked if rider not in mapped]
            spots = mapped | dict(
                zip(asked, self.best_spots(kind, asked, footing, turn_deg, start, middle), strict=True)
            )
            anywhere = footing.best_mm or kind.centre_of_mass_mm[:2]
            stacks: dict[Kind | None, _Stack] = {
                rider: _Stack(kind, rider, spot or anywhere, turn_deg)
                for rider, spot in spots.items()
                if spot or not number
            }
            above = _Stack(riders[0], kind, (0.0, 0.0), turn_deg)
            if None in hard and (not number or (turn_deg < 180 and tricks.carries(*above))):
                stacks[None] = above
            for rider, trick in zip(stacks, self.tried(list(stacks.values()), middle, end), strict=True):
                if rider not in best or (trick.rate, trick.stands) > (best[rider].rate, best[rider].stands):
                    best[rider] = trick if rider else replace(trick, other=riders[0], on_top=True)
        return list(best.values())


def full_report(
    kind: Kind, seed: int = 0, jobs: int | None = 1, progress: Progress | None = None, limits: Limits = LASER
) -> Report:
    """The quick report, with drops, hanging, the map and the tricks simulated."""
    bench, report = _Bench(seed, jobs, progress), quick_report(kind, limits)
    report = replace(report, quick=False, poses=bench.dropped(kind, report.poses), hangs=hangs_of(kind))
    if not report.stands:
        return report
    footing, acrobat = bench.footing(kind), BUILT_IN[tricks.ACROBAT]
    others = bench.tried([_Stack(other.piece, acrobat, (0.0, 0.0)) for other in report.built_in], 0.5, 0.6)
    found = bench.best_tricks(kind, footing)
    return replace(
        report,
        carries_acrobat=found[0].odds,
        built_in=tuple(replace(s, carries_acrobat=t.odds) for s, t in zip(report.built_in, others, strict=True)),
        acrobat_map=footing,
        tricks=tuple(found),
    )

"""How much further the table could tilt, and how many times harder the pushes could be, before a layout falls.

A margin is where the verdict changes, so it is found by asking the verdict. Limit analysis says where to ask, and as a
rule is right, which makes the margin exact. But pieces that lose their balance may slip a little and find a new one,
and a balance in limit analysis may rest on a false squeeze. The margin is then found by bisection.

A rocker is the one exception: see `rocking.py`.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from tada.models.geometry.pose import Vec, vec
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Loading
from tada.sim.physics.budget import UNLIMITED, Budget, OutOfTime
from tada.sim.physics.deciding import decision_of
from tada.sim.physics.decision import Decision
from tada.sim.physics.equilibrium import equilibrium_of
from tada.sim.physics.limit_analysis import BorneTilt, FurtherTilt, LimitAnalysis, Mechanism
from tada.sim.physics.resting import Resting
from tada.sim.physics.rocking import RockerFollower
from tada.sim.physics.statics import Statics
from tada.sim.state.layout import Layout


@dataclass(frozen=True)
class Margin:
    tilt_deg: float
    downhill_deg: float  # from +x towards +y
    how: Literal["tips", "slides"]
    pieces: tuple[str, ...]  # those that go first
    at_mm: Vec  # the weakest contact: where it hinges or slips
    push_factor: float | None = None  # how many times its pushes it would bear, if it has any

    def as_json(self) -> dict[str, Any]:
        pushes = {} if self.push_factor is None else {"push_factor": round(self.push_factor, 3)}
        return {
            "tilt_deg": round(self.tilt_deg, 2),
            "downhill_deg": round(self.downhill_deg, 1) % 360,
            "how": self.how,
            "pieces": list(self.pieces),
            "at_mm": [round(mm, 3) + 0.0 for mm in self.at_mm],
            **pushes,
        }


def margin_of(layout: Layout, towards_deg: float | None = None, budget: Budget = UNLIMITED) -> Margin | None:
    """Along one heading, or the least of all. `None` if it falls, has no stable balance, or has nothing loose.

    It raises `OutOfTime` if the budget runs out.
    """
    statics = Statics(layout, budget)
    decision = _decided(statics)
    if not (decision.stable and decision.rest and decision.rest.path.resting):
        return None
    search = _MarginSearch(statics, decision.rest)
    boundary = search.least() if towards_deg is None else search.along(math.radians(towards_deg))
    mechanism = search.mechanism(boundary)
    push_factor = search.push_factor() if statics.pushed_loadings else None
    heading = math.degrees(boundary.heading) % 360
    if boundary.tilt_deg >= t.STEEPEST_DEG:  # it is shut in by what is fixed
        return Margin(90.0, heading, "slides", (), mechanism.weakest, push_factor)
    pieces = tuple(statics.names[mover] for mover in mechanism.movers)
    how: Literal["tips", "slides"] = "slides" if mechanism.slides else "tips"
    return Margin(boundary.tilt_deg, heading, how, pieces, mechanism.weakest, push_factor)


def peril(layout: Layout) -> float:
    """How near a layout is to falling, roughly and quickly: 0 if it could tilt by `CALM_DEG`, up to 1 at no tilt."""
    statics = Statics(layout)
    if not statics.stands:
        return 1.0
    if not statics.path.resting:
        return 0.0
    analysis = LimitAnalysis(statics.end.assembly(), FurtherTilt(statics.gravity.down), (), UNLIMITED)
    return max(0.0, 1 - analysis.nearest(t.FIRST_HEADINGS).side_deg / k.CALM_DEG)


def _decided(statics: Statics) -> Decision:
    with ExitStack() as worlds:
        decision = decision_of(statics, worlds, checked=False)
    if statics.budget.is_spent:
        raise OutOfTime
    return decision


class _MarginSearch:
    def __init__(self, statics: Statics, rest: Resting) -> None:
        """`statics` is of the layout as it was given, and `rest` is where its pieces come to rest."""
        self._statics = statics
        self._rest = rest
        self._table = FurtherTilt(statics.gravity.down)
        self._at_rest = self._analysis(rest)

    @cached_property
    def _weakest_heading(self) -> float:
        return self._at_rest.nearest().side_heading

    @cached_property
    def _rocking(self) -> RockerFollower | None:
        """If the weakest thing is a rocker."""
        rocking = RockerFollower(self._statics, self._rest, self._table, self._at_rest)
        return rocking if not self._statics.layout.motion and rocking.is_rocker(self._weakest_heading) else None

    def least(self) -> BorneTilt:
        """From the heading that limit analysis finds weakest, try all the way round, and then on either side."""
        best = self._descended(self.along(self._weakest_heading))
        spacing = math.tau / t.PROBED_HEADINGS
        start = best
        undecided = {}
        for heading in (start.heading + number * spacing for number in range(1, t.PROBED_HEADINGS)):
            probe = self._just_inside(best, heading)
            if probe.stands is None:  # simulating is slow, and may be spared once the least margin so far is lower
                undecided[heading] = probe
            elif not probe.stands:
                best = self._lesser(best, heading, probe)
        for heading, probe in undecided.items():
            best = self._lesser(best, heading, probe if best is start else None)
        if best is not start:
            for turn in (spacing / 2, -spacing / 2):
                best = self._lesser(best, best.heading + turn)
            best = self._descended(best)
        return best

    def along(self, heading: float, lost_deg: float = math.inf) -> BorneTilt:
        """`lost_deg` is a tilt at which the layout is known to fall."""
        if self._rocking and (rocked := self._rocking.limit(heading, lost_deg)):
            return rocked
        tilt, analysis = self._search(
            lambda tilt: self._tilted(tilt, heading), lambda at: at.along(heading).tilt_deg, t.STEEPEST_DEG, lost_deg
        )
        return BorneTilt(tilt, heading, analysis)

    def push_factor(self) -> float:
        def limit(analysis: LimitAnalysis) -> float:
            return math.log(max(1.0, analysis.push_factor()[0]), t.PUSH_STEP)

        forces_g = [push.force_g for loading in self._statics.pushed_loadings for push in loading.pushes]
        hardest = t.HARDEST_PUSH * self._at_rest.assembly.masses.sum() / (np.abs(forces_g).max() + 1e-30)
        most = math.log(hardest, t.PUSH_STEP)
        power, analysis = self._search(lambda power: self._pushed(t.PUSH_STEP**power), limit, most)
        factor = float(t.PUSH_STEP**power)
        return min(t.MOST_PUSH_FACTOR, max(factor, analysis.push_factor()[0]) if power >= most else factor)

    def mechanism(self, boundary: BorneTilt) -> Mechanism:
        """That of limit analysis, unless the pieces go sooner than that finds."""
        limit = boundary.analysis.along(boundary.heading)
        if limit.tilt_deg > boundary.tilt_deg + t.INSIDE_STEP or not limit.mechanism.motion.any():
            assembly = boundary.analysis.assembly
            pull = self._table.pull(boundary.tilt_deg + t.BEYOND_STEP, boundary.heading)
            for pushes in ((), *(loading.pushes for loading in self._statics.pushed_loadings)):
                found = equilibrium_of(assembly, Loading(pull, pushes), self._statics.budget)
                if found and not found.balanced:
                    return Mechanism(assembly, found.forces[:, 0], found.motion)
        return limit.mechanism

    def _search(
        self,
        loaded: Callable[[float], Layout],
        limit_of: Callable[[LimitAnalysis], float],
        most: float,
        high: float = math.inf,
    ) -> tuple[float, LimitAnalysis]:
        """The greatest amount, from 0 to `most`, at which the `loaded` layout stands, and its analysis there.

        It stands at `low` and falls at `high`. A limit between them is tried just inside and just beyond. If that does
        not end the search, the steps double until it falls, and then halve.
        """
        low = 0.0
        step = t.BEYOND_STEP
        error = t.FINE_STEP
        analysis = self._at_rest
        limit = min(most, limit_of(analysis))

        def verdict(amount: float) -> Decision:
            nonlocal error
            decision = _decided(self._statics_of(loaded(amount)))
            error = t.COARSE_STEP if decision.method == "simulation" else error
            return decision

        while high - low > error and low < most:
            if low < limit < high:
                if limit - t.INSIDE_STEP > low and not verdict(limit - t.INSIDE_STEP).stable:
                    high = limit - t.INSIDE_STEP
                    step = math.inf
                    continue
                step = t.BEYOND_STEP if limit > low + step else step
                low = limit
            amount = min(low + step, (low + high) / 2, most)
            decision = verdict(amount)
            if not decision.stable and low == limit and step == t.BEYOND_STEP:
                break
            if not decision.stable:
                high = amount
                continue
            low = amount
            step *= 2
            if (rest := decision.rest) and rest.path.solids is not self._rest.path.solids:
                error = t.COARSE_STEP
                analysis = self._analysis(rest)
                limit = min(most, limit_of(analysis))
        return low, analysis

    def _just_inside(self, best: BorneTilt, heading: float) -> Statics:
        return self._statics_of(self._tilted(max(0.0, best.tilt_deg - t.PROBE_INSIDE_DEG), heading))

    def _lesser(self, best: BorneTilt, heading: float, probe: Statics | None = None) -> BorneTilt:
        if _decided(probe or self._just_inside(best, heading)).stable:
            return best
        inside = best.tilt_deg - t.PROBE_INSIDE_DEG
        other = self.along(heading, inside)
        return other if other.tilt_deg < inside else best

    def _descended(self, best: BorneTilt) -> BorneTilt:
        """Where a boundary is on a side of the region of limit analysis, go to the nearest point of that side."""
        for _ in range(t.MOST_REFINEMENTS):
            limit = best.analysis.along(best.heading)
            if abs(limit.tilt_deg - best.tilt_deg) > t.FINE_STEP or limit.tilt_deg - limit.side_deg < t.SAME_TILT_DEG:
                break
            beyond = best.tilt_deg + t.FINE_STEP
            if _decided(self._statics_of(self._tilted(beyond, limit.side_heading))).stable:
                break
            other = self.along(limit.side_heading, beyond)
            if other.tilt_deg >= best.tilt_deg:
                break
            best = other
        return best

    def _analysis(self, rest: Resting) -> LimitAnalysis:
        return LimitAnalysis(rest.assembly(), self._table, self._statics.pushed_loadings, self._statics.budget)

    def _statics_of(self, layout: Layout) -> Statics:
        return Statics(layout, self._statics.budget, self._statics.groups)

    def _tilted(self, tilt_deg: float, heading: float) -> Layout:
        x, y, z = self._table.pull(tilt_deg, heading)
        turns = (math.degrees(math.atan2(-y, -z)), math.degrees(math.atan2(x, math.hypot(y, z))))
        return replace(self._statics.layout, tilt_deg=turns)

    def _pushed(self, factor: float) -> Layout:
        layout = self._statics.layout
        assert layout.motion is not None
        pushes = tuple(replace(push, force_g=vec(np.multiply(push.force_g, factor))) for push in layout.motion.pushes)
        return replace(layout, motion=replace(layout.motion, pushes=pushes))

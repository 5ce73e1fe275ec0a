"""How much further the table could tilt, and how many times harder the pushes could be, before a layout falls.

A margin is where the verdict changes, so it is found by asking the verdict. Limit analysis says where to ask, and as a
rule is right, which makes the margin exact. But pieces that lose their balance may slip a little and find a new one,
and a balance in limit analysis may rest on a false squeeze. The margin is then found by bisection.

A rocker is the one exception. It rolls further than seating allows and is not lost, so it is followed until it is.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple

import numpy as np

from tada.models.geometry.pose import Vec, vec
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Loading
from tada.sim.physics.budget import UNLIMITED, Budget, OutOfTime
from tada.sim.physics.decision import Decision, decision_of
from tada.sim.physics.equilibrium import equilibrium_of
from tada.sim.physics.following import StaticPath, drop_mm, furthest_mm
from tada.sim.physics.limit_analysis import FurtherTilt, LimitAnalysis, Mechanism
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


class _Boundary(NamedTuple):
    """The greatest tilt that is borne along one heading, in radians, and the limit analysis of the pieces there."""

    tilt_deg: float
    heading: float
    analysis: LimitAnalysis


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
    assembly = statics.follower.whole_assembly(statics.path.solids)
    analysis = LimitAnalysis(assembly, FurtherTilt(statics.gravity.down), (), UNLIMITED)
    return max(0.0, 1 - analysis.nearest(t.FIRST_HEADINGS).side_deg / k.CALM_DEG)


def _decided(statics: Statics) -> Decision:
    with ExitStack() as worlds:
        decision = decision_of(statics, worlds)
    if statics.budget.is_spent:
        raise OutOfTime
    return decision


class _MarginSearch:
    def __init__(self, statics: Statics, rest: Statics) -> None:
        """`statics` is of the layout as it was given, and the path of `rest` ends where its pieces come to rest."""
        self._statics = statics
        self._rest = rest
        self._table = FurtherTilt(statics.gravity.down)
        self._at_rest = self._analysis(rest, rest.path)

    @cached_property
    def _weakest_heading(self) -> float:
        return self._at_rest.nearest().side_heading

    def least(self) -> _Boundary:
        """From the heading that limit analysis finds weakest, try all the way round, and then on either side."""
        best = self._descended(self.along(self._weakest_heading))
        spacing = math.tau / t.PROBED_HEADINGS
        start = best
        undecided = []
        for heading in (start.heading + number * spacing for number in range(1, t.PROBED_HEADINGS)):
            stands = self._just_inside(best, heading).stands
            if stands is None:  # simulating is slow, and may be spared once the least margin so far is lower
                undecided.append(heading)
            elif not stands:
                best = self._lesser(best, heading)
        for heading in undecided:
            best = self._lesser(best, heading)
        if best is not start:
            for turn in (spacing / 2, -spacing / 2):
                best = self._lesser(best, best.heading + turn)
            best = self._descended(best)
        return best

    def along(self, heading: float, lost_deg: float = math.inf) -> _Boundary:
        """`lost_deg` is a tilt at which the layout is known to fall."""
        if self._has_rocker and (rocked := self._rocked(heading, lost_deg)):
            return rocked
        tilt, analysis = self._search(
            lambda tilt: self._tilted(tilt, heading), lambda at: at.along(heading).tilt_deg, t.STEEPEST_DEG, lost_deg
        )
        return _Boundary(tilt, heading, analysis)

    def push_factor(self) -> float:
        def limit(analysis: LimitAnalysis) -> float:
            return math.log(max(1.0, analysis.push_factor()[0]), t.PUSH_STEP)

        most = math.log(t.MOST_PUSH_FACTOR, t.PUSH_STEP)
        power, _ = self._search(lambda power: self._pushed(t.PUSH_STEP**power), limit, most)
        return t.MOST_PUSH_FACTOR if power >= most else float(t.PUSH_STEP**power)

    def mechanism(self, boundary: _Boundary) -> Mechanism:
        """That of limit analysis, unless the pieces go sooner than that finds."""
        limit = boundary.analysis.along(boundary.heading)
        beyond = boundary.tilt_deg + t.BEYOND_STEP
        if limit.tilt_deg > beyond or not limit.mechanism.motion.any():
            assembly = boundary.analysis.assembly
            pull = self._table.pull(beyond, boundary.heading)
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
            error = t.COARSE_STEP if decision.simulation else error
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
                analysis = self._analysis(rest, rest.path)
                limit = min(most, limit_of(analysis))
        return low, analysis

    def _just_inside(self, best: _Boundary, heading: float) -> Statics:
        return self._statics_of(self._tilted(max(0.0, best.tilt_deg - t.PROBE_INSIDE_DEG), heading))

    def _lesser(self, best: _Boundary, heading: float) -> _Boundary:
        if _decided(self._just_inside(best, heading)).stable:
            return best
        inside = best.tilt_deg - t.PROBE_INSIDE_DEG
        other = self.along(heading, inside)
        return other if other.tilt_deg < inside else best

    def _descended(self, best: _Boundary) -> _Boundary:
        """Where a boundary is on a side of the region of limit analysis, go to the nearest point of that side."""
        for _ in range(t.MOST_REFINEMENTS):
            limit = best.analysis.along(best.heading)
            if abs(limit.tilt_deg - best.tilt_deg) > t.FINE_STEP or limit.tilt_deg - limit.side_deg < t.SAME_TILT_DEG:
                break
            other = self.along(limit.side_heading, best.tilt_deg + t.FINE_STEP)
            if other.tilt_deg >= best.tilt_deg:
                break
            best = other
        return best

    @cached_property
    def _has_rocker(self) -> bool:
        """Whether the weakest way to go is a roll over facet after facet. To tip once or twice and be caught is not."""
        if self._statics.layout.motion:
            return False
        rolls = list(islice(self._rolls(self._weakest_heading), t.LEAST_ROLLS + 1))
        return len(rolls) > t.LEAST_ROLLS

    def _rocked(self, heading: float, enough_deg: float) -> _Boundary | None:
        """Where a rocker is lost, or passes `enough_deg`. `None` if it does not roll further than seating allows."""
        found = None
        for path, boundary in self._rolls(heading):
            if furthest_mm(self._statics.solids, path.solids) > self._statics.layout.surroundings.seating_mm:
                found = boundary
                if boundary.tilt_deg >= enough_deg:
                    break
        return found

    def _rolls(self, heading: float) -> Iterator[tuple[StaticPath, _Boundary]]:
        """The pieces at rest, and then each balance that they roll on to as the table tilts, each with its limit."""
        path = self._rest.path
        analysis = self._at_rest
        tilt = 0.0
        while True:
            limit = analysis.along(heading)
            tilt = max(tilt, limit.tilt_deg)
            yield path, _Boundary(tilt, heading, analysis)
            if tilt >= t.STEEPEST_DEG or limit.mechanism.slides or not (rolled := self._rolled(path, tilt, heading)):
                return
            path, tilt = rolled
            analysis = self._analysis(self._rest, path)

    def _rolled(self, path: StaticPath, tilt_deg: float, heading: float) -> tuple[StaticPath, float] | None:
        """The balance that pieces roll to gently just past a limit, on one support, and its tilt."""
        for step in t.ROCKING_STEPS_DEG:
            loading = Loading(self._table.pull(tilt_deg + step, heading))
            rolled = self._rest.follower.follow(path.solids, loading, t.ROCKING_MM)
            if rolled.ending != "rests" or rolled.solids is path.solids:
                continue
            if drop_mm(path.solids, rolled.solids, loading) <= t.HARD_DROP_MM and _is_one_support(path, rolled):
                return rolled, tilt_deg + step
        return None

    def _analysis(self, rest: Statics, path: StaticPath) -> LimitAnalysis:
        assembly = rest.follower.whole_assembly(path.solids)
        return LimitAnalysis(assembly, self._table, self._statics.pushed_loadings, self._statics.budget)

    def _statics_of(self, layout: Layout) -> Statics:
        return Statics(layout, self._statics.budget, self._statics.follower)

    def _tilted(self, tilt_deg: float, heading: float) -> Layout:
        x, y, z = self._table.pull(tilt_deg, heading).tolist()
        turns = (math.degrees(math.atan2(-y, -z)), math.degrees(math.atan2(x, math.hypot(y, z))))
        return replace(self._statics.layout, tilt_deg=turns)

    def _pushed(self, factor: float) -> Layout:
        layout = self._statics.layout
        assert layout.motion is not None
        pushes = tuple(replace(push, force_g=vec(np.multiply(push.force_g, factor))) for push in layout.motion.pushes)
        return replace(layout, motion=replace(layout.motion, pushes=pushes))


def _is_one_support(before: StaticPath, after: StaticPath) -> bool:
    """Whether the pieces that moved touch one and the same thing that did not, before and after."""
    moved = {i for i, (then, now) in enumerate(zip(before.solids, after.solids, strict=True)) if then is not now}
    touches = (touch for path in (before, after) for found in path.resting for touch in found.assembly.touches)
    return len({(touch.on, touch.by) for touch in touches if (touch.on in moved) != (touch.by in moved)}) == 1

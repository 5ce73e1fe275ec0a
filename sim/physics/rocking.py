"""The margin of a rocker, which rolls further than seating allows and is not lost.

A curve is its facets, so a rocker loses its balance on one facet and finds it on the next. It is followed from each to
the next, as on a table that is tilted slowly, until there is no next one.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Loading
from tada.sim.physics.following import StaticPath, drop_mm, follow, furthest_mm
from tada.sim.physics.limit_analysis import BorneTilt, FurtherTilt, LimitAnalysis
from tada.sim.physics.resting import Resting
from tada.sim.physics.statics import Statics


class RockerFollower:
    def __init__(self, start: Statics, rest: Resting, table: FurtherTilt, at_rest: LimitAnalysis) -> None:
        """`start` is of the layout as it was given, and `rest` is where its pieces come to rest."""
        self._start = start
        self._rest = rest
        self._table = table
        self._at_rest = at_rest

    def is_rocker(self, heading: float) -> bool:
        """Whether it rolls that way over facet after facet. To tip once or twice and be caught is not to rock."""
        rolls = islice(self._balances(heading), 1, t.LEAST_ROLLS + 1)
        return len(list(rolls)) == t.LEAST_ROLLS

    def limit(self, heading: float, enough_deg: float) -> BorneTilt | None:
        """Where it is lost, or passes `enough_deg`. `None` if it does not roll further than seating allows."""
        found = None
        for path, borne in self._balances(heading):
            if furthest_mm(self._start.solids, path.solids) > self._start.layout.surroundings.seating_mm:
                found = borne
                if borne.tilt_deg >= enough_deg:
                    break
        return found

    def _balances(self, heading: float) -> Iterator[tuple[StaticPath, BorneTilt]]:
        """The pieces at rest, and then each balance that they roll on to, each with its limit."""
        path = self._rest.path
        analysis = self._at_rest
        tilt = 0.0
        while True:
            limit = analysis.along(heading)
            tilt = max(tilt, limit.tilt_deg)
            yield path, BorneTilt(tilt, heading, analysis)
            if tilt >= t.STEEPEST_DEG or limit.mechanism.slides or not (rolled := self._rolled(path, tilt, heading)):
                return
            path, tilt = rolled
            assembly = self._rest.groups.whole(path.solids)
            analysis = LimitAnalysis(assembly, self._table, (), self._start.budget)

    def _rolled(self, path: StaticPath, tilt_deg: float, heading: float) -> tuple[StaticPath, float] | None:
        """The balance that pieces roll to gently just past a limit, on one support, and its tilt."""
        for step in t.ROCKING_STEPS_DEG:
            loading = Loading(self._table.pull(tilt_deg + step, heading))
            rolled = follow(self._rest.groups, path.solids, loading, t.ROCKING_MM)
            if rolled.ending != "rests" or not _is_on_one_support(path, rolled):
                continue
            if drop_mm(path.solids, rolled.solids, loading) <= t.HARD_DROP_MM:
                return rolled, tilt_deg + step
        return None


def _is_on_one_support(before: StaticPath, after: StaticPath) -> bool:
    """Whether some pieces moved, and touch one and the same thing that did not, before and after."""
    moved = {i for i, (then, now) in enumerate(zip(before.solids, after.solids, strict=True)) if then is not now}
    touches = (touch for path in (before, after) for found in path.resting for touch in found.assembly.touches)
    return len({(touch.on, touch.by) for touch in touches if (touch.on in moved) != (touch.by in moved)}) == 1

"""How much further the table could tilt before a resting layout has no balance left.

The tilts that a group can bear make a convex region. Walking out along one heading is a linear program, whose dual is
the collapse and gives one side of that region; a few walks find the nearest side. A piece with a curved foot rocks on
to a new balance there, and is followed until it has none.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from tada.models.geometry.pose import Array, Vec, vec
from tada.sim.physics import constants as k
from tada.sim.physics.loads import Group, cone_edges, cross, least_forces, loads_of
from tada.sim.physics.statics import Path, Statics
from tada.sim.state.layout import Layout


@dataclass(frozen=True)
class Margin:
    tilt_deg: float
    downhill_deg: float  # from +x towards +y
    how: Literal["tips", "slides"]
    pieces: tuple[str, ...]  # those that go first
    at_mm: Vec  # the weakest contact: where it hinges or slips

    def as_json(self) -> dict[str, Any]:
        return {
            "tilt_deg": round(self.tilt_deg, 2),
            "downhill_deg": round(self.downhill_deg, 1) % 360,
            "how": self.how,
            "pieces": list(self.pieces),
            "at_mm": [round(mm, 3) + 0.0 for mm in self.at_mm],
        }


@dataclass(frozen=True)
class _Limit:
    """Where a group loses its balance. Tilts are slopes, and headings are in radians."""

    slope: float
    heading: float
    side_slope: float  # the same for the nearest point of the region's side there
    side_heading: float
    group: Group = field(repr=False)
    pushes: Array = field(repr=False)
    motion: Array = field(repr=False)

    @property
    def nearest(self) -> _Limit:
        return replace(self, slope=self.side_slope, heading=self.side_heading)

    @property
    def slides(self) -> bool:
        slips = np.hypot(*(self.group.effects[:, 1:] @ self.motion).T)
        travels = self.group.travels(self.motion)
        return bool(slips @ self.pushes > k.SLIPPING * (self.group.masses @ travels))

    @property
    def movers(self) -> list[int]:
        travels = self.group.travels(self.motion)
        return [member for member, mm in zip(self.group.members, travels, strict=True) if mm > k.MOVING * travels.max()]

    @property
    def weakest(self) -> Vec:
        """Of the most loaded touch that gives way, the middle of the hinge, or else the centre of pressure."""
        starts = np.cumsum([0, *(len(touch.spots) for touch in self.group.touches[:-1])])
        moves = abs(self.group.effects @ self.motion).max(axis=1)
        giving = np.maximum.reduceat(moves, starts)
        best = int((np.add.reduceat(self.pushes, starts) * (giving >= k.MOVING * giving.max())).argmax())
        spots = slice(starts[best], starts[best] + len(self.group.touches[best].spots))
        hinge = (moves[spots] < k.MOVING * giving[best]) & (self.group.gaps[spots] == 0)
        weights = hinge if hinge.any() else self.pushes[spots] + 1e-12
        return vec(np.average(self.group.points[spots], axis=0, weights=weights))


class _Table:
    """Gravity, as the table tilts further."""

    def __init__(self, down: Vec) -> None:
        self.down = np.array(down)
        across = cross(self.down, np.array([0.0, 1.0, 0.0] if abs(down[1]) < 1 - 1e-9 else [0.0, 0.0, 1.0]))
        self.x = across / math.hypot(*across)
        self.y = cross(self.x, self.down)

    def way(self, heading: float) -> Array:
        return np.asarray(self.x * math.cos(heading) + self.y * math.sin(heading))

    def pull(self, slope: float, heading: float) -> Array:
        return np.asarray(self.down + slope * self.way(heading))


class _Region:
    """The tilts that one group can bear. Unless it is `exact`, friction is a pyramid in place of a cone."""

    def __init__(self, group: Group, table: _Table, *, exact: bool = True) -> None:
        self.group = group
        self.table = table
        self.exact = exact
        self._touching = np.flatnonzero(group.gaps == 0)
        size = 1.0 if exact else 1 / math.cos(math.pi / k.MARGIN_SIDES)
        edges = cone_edges(group, k.MARGIN_SIDES, np.zeros(len(group.gaps)), size)[self._touching]
        self._columns = (edges @ group.effects[self._touching]).reshape(-1, group.effects.shape[2])
        self._owners = self._touching.repeat(k.MARGIN_SIDES)

    def walk(self, heading: float, start: float = 0.0) -> _Limit:
        """Out from the slope `start`, which must be borne. The cones gain edges as the collapse asks for them."""
        group = self.group
        table = self.table
        columns = self._columns
        owners = self._owners
        urge = k.MARGIN_URGE * math.sqrt(group.masses.min())
        wanted = np.append(-group.weights(table.pull(start, heading)), urge * k.STEEPEST_MARGIN)
        for _ in range(k.MOST_MARGIN_ROUNDS):
            system = np.zeros((len(wanted), len(columns) + 1))
            system[:-1, :-1] = columns.T
            system[:-1, -1] = group.weights(table.way(heading))
            system[-1, -1] = urge
            found = least_forces(system, wanted)
            motion = (system @ found - wanted)[:-1]
            slope = start + found[-1]
            pushes = np.bincount(owners, found[:-1], len(group.gaps)).astype(float)
            if slope > k.STEEPEST_MARGIN - 1:
                return _Limit(k.STEEPEST_MARGIN, heading, k.STEEPEST_MARGIN, heading, group, pushes, motion)
            moves = group.effects[self._touching] @ motion
            slid = np.hypot(moves[:, 1], moves[:, 2])
            frictions = group.frictions[self._touching]
            short = frictions * slid - moves[:, 0] > k.CONE_ERROR * abs(moves).max() * frictions + 1e-30
            if not (self.exact and (short := short & (frictions * slid > 0)).any()):
                break
            edges = np.column_stack(
                [np.ones(short.sum()), -moves[short, 1:] * (frictions / (slid + 1e-300))[short, None]]
            )
            columns = np.vstack([columns, (edges[:, None] @ group.effects[self._touching[short]])[:, 0]])
            owners = np.append(owners, self._touching[short])
        held, x, y = (float(motion @ group.weights(pull)) for pull in (table.down, table.x, table.y))
        side = -held / (math.hypot(x, y) + 1e-300)
        return _Limit(slope, heading, min(slope, max(0.0, side)), math.atan2(y, x), group, pushes, motion)

    def nearest(self, below: float, error_deg: float, most_walks: int) -> _Limit:
        """The nearest side. It is not looked for closely if it is sure to be further than the slope `below`."""
        limits = [self.walk(heading) for heading in np.radians(np.arange(0, 360, 90))]
        while len(limits) < most_walks:
            best = min(limit.side_slope for limit in limits)
            limits.sort(key=lambda limit: limit.heading % math.tau)
            inside, heading = min(map(_chord, limits, [*limits[1:], limits[0]]))
            if math.degrees(math.atan(min(best, below)) - math.atan(inside)) < error_deg:
                break
            limits.append(self.walk(heading))
        return min(limits, key=lambda limit: round(limit.side_slope, 5)).nearest


def _chord(one: _Limit, other: _Limit) -> tuple[float, float]:
    """The region holds the line between two of its points: how near that comes, and the heading to try next."""
    a, b = (limit.slope * complex(math.cos(limit.heading), math.sin(limit.heading)) for limit in (one, other))
    along = min(1.0, max(0.0, -(a.conjugate() * (b - a)).real / (abs(b - a) ** 2 + 1e-300)))
    span = (other.heading - one.heading) % math.tau + 1e-12
    foot = a + along * (b - a)
    turn = (math.atan2(foot.imag, foot.real) - one.heading) % math.tau
    return abs(foot), one.heading + (turn if k.NEW_HEADING < turn / span < 1 - k.NEW_HEADING else span / 2)


def margin_of(layout: Layout) -> Margin | None:
    """Of a layout where it comes to rest. `None` if statics finds no steady balance, or nothing that could fall."""
    statics = Statics(layout)
    if not (statics.stands and statics.path.loads):
        return None
    table = _Table(statics.down)
    limits = list[_Limit]()
    for loads in statics.path.loads:
        below = min((limit.slope for limit in limits), default=math.inf) + k.SAME_MARGIN
        limits.append(_Region(loads.group, table).nearest(below, k.MARGIN_ERROR_DEG, k.MOST_WALKS))
    least = min(limits, key=lambda limit: limit.slope)
    if not least.slides and _rocked(statics, statics.path, table, least, k.ROCKING_SLOPES[-1:]):
        limits = [least := _least_when_rocking(statics, table, least.heading)]
    else:
        limits += _unsqueezed(statics.path, table, least.slope)
        least = min(limits, key=lambda limit: limit.slope)
    together = [
        limit
        for limit in limits
        if limit.slope < least.slope + k.SAME_MARGIN and limit.slides == least.slides
        if least.slides
        or _Region(limit.group, table).walk(least.heading).slope < least.slope + k.SAME_MARGIN
        or limit is least
    ]
    if least.slope >= k.STEEPEST_MARGIN:  # it is shut in by what is fixed
        return Margin(90.0, 0.0, "slides", (), least.weakest)
    pieces = tuple(statics.names[i] for i in sorted({mover for limit in together for mover in limit.movers}))
    tilt = math.degrees(math.atan(least.slope))
    heading = math.degrees(least.heading) % 360
    return Margin(tilt, heading, "slides" if least.slides else "tips", pieces, least.weakest)


def _unsqueezed(path: Path, table: _Table, slope: float) -> list[_Limit]:
    """A linear program may use a squeeze that nothing supplies. These are the limits that come sooner without one."""
    found = []
    for group in (loads.group for loads in path.loads if len(loads.group.touches) > len(loads.group.members)):
        for heading in np.radians(np.arange(0, 360, 360 / k.ROCKING_HEADINGS)).tolist():
            low = 0.0
            high = min(slope, 1.0) - k.SQUEEZE_SLOPE
            if high <= 0 or (lost := loads_of(group, table.pull(high, heading))).travel_mm < k.STILL_MM:
                continue
            while high - low > k.SAME_MARGIN:
                if (loads := loads_of(group, table.pull((low + high) / 2, heading))).travel_mm < k.STILL_MM:
                    low = (low + high) / 2
                else:
                    high = (low + high) / 2
                    lost = loads
            found.append(_Limit(slope := high, heading, high, heading, group, lost.forces[:, 0], lost.motion))
    return found


def _rocked(
    statics: Statics, path: Path, table: _Table, limit: _Limit, steps: Sequence[float]
) -> tuple[Path, float] | None:
    """The new balance that the pieces rock to just past a limit, and the slope at which they do."""
    for step in steps:
        rocked = statics.follow(path.solids, table.pull(limit.slope + step, limit.heading), k.ROCKING_MM)
        if rocked.ending == "rests":
            return rocked, limit.slope + step
    return None


def _least_when_rocking(statics: Statics, table: _Table, first: float) -> _Limit:
    def climb(heading: float, most: float) -> _Limit:
        path = statics.path
        start = 0.0
        while True:
            walks = [_Region(loads.group, table).walk(heading, start) for loads in path.loads]
            limit = min(walks, key=lambda walk: walk.slope)
            if limit.slope >= most or limit.slides:
                return limit
            if not (rocked := _rocked(statics, path, table, limit, k.ROCKING_SLOPES)):
                return limit
            path, start = rocked

    # Across the way that it rocks, a piece is likely to be lost soonest, which cuts the other climbs short.
    best = climb(first + math.pi / 2, k.STEEPEST_MARGIN)
    for number in range(1, k.ROCKING_HEADINGS):
        other = climb(first + math.pi / 2 + math.tau * number / k.ROCKING_HEADINGS, best.slope)
        best = min(best, other, key=lambda limit: limit.slope)
    for _ in range(k.ROCKING_HEADINGS):
        if (
            best.side_slope > best.slope - k.SAME_MARGIN
            or (other := climb(best.side_heading, best.slope)).slope >= best.slope
        ):
            break
        best = other
    return best


def peril(layout: Layout) -> float:
    """How near a layout is to falling, roughly and quickly: 0 if it could tilt by `CALM_DEG`, up to 1 at no tilt."""
    statics = Statics(layout)
    if not statics.stands:
        return 1.0
    table = _Table(statics.down)
    slope = math.tan(math.radians(k.CALM_DEG))
    for loads in statics.path.loads:
        slope = min(
            slope, _Region(loads.group, table, exact=False).nearest(slope, k.QUICK_ERROR_DEG, k.MOST_QUICK_WALKS).slope
        )
    return max(0.0, 1 - math.degrees(math.atan(slope)) / k.CALM_DEG)

"""Limit analysis: the tilt, or the multiple of their pushes, at which resting pieces have no balance left.

With associated friction the tilts that they can bear make a convex region round the level one. Along one heading its
edge is one cone program, whose collapse u also gives the side of the region there: the tilts at which the load does no
work in u. A few headings find the nearest side.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tada.models.geometry.pose import Array, Vec, vec
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Assembly, Loading, cross
from tada.sim.physics.budget import Budget
from tada.sim.physics.equilibrium import slides
from tada.sim.physics.limit_program import LimitProgram

_NO_PULL = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Mechanism:
    """How pieces begin to go."""

    assembly: Assembly
    normal_forces: Array
    motion: Array

    @property
    def slides(self) -> bool:
        return slides(self.assembly, self.normal_forces, self.motion)

    @property
    def movers(self) -> list[int]:
        travels = self.assembly.travels(self.motion)
        return [self.assembly.members[place] for place in np.flatnonzero(travels > t.MOVING * travels.max()).tolist()]

    @property
    def weakest(self) -> Vec:
        """Of the most loaded touch that gives way, the middle of the hinge, or else the centre of pressure."""
        assembly = self.assembly
        ends = assembly.touch_starts
        moves = abs(assembly.moves(self.motion)).max(axis=1)
        giving = np.maximum.reduceat(moves, ends[:-1])
        loads = np.add.reduceat(self.normal_forces, ends[:-1])
        best = int((loads * (giving >= t.MOVING * giving.max())).argmax())
        points = slice(ends[best], ends[best + 1])
        hinge = (moves[points] < t.MOVING * giving[best]) & (assembly.gaps[points] == 0)
        weights = hinge if hinge.any() else self.normal_forces[points] + 1e-12
        return vec(np.average(assembly.points[points], axis=0, weights=weights))


@dataclass(frozen=True)
class TiltLimit:
    """Headings are in radians."""

    tilt_deg: float
    heading: float
    side_deg: float  # the same two for the nearest point of the region's side there
    side_heading: float
    mechanism: Mechanism = field(repr=False)

    @property
    def slope(self) -> complex:
        return cmath.rect(math.tan(math.radians(self.tilt_deg)), self.heading)


class FurtherTilt:
    """Gravity, as a table tilts further from where it is."""

    def __init__(self, down: Vec) -> None:
        self.down = np.array(down)
        across = cross(self.down, np.array([0.0, 1.0, 0.0] if abs(down[1]) < 1 - 1e-9 else [0.0, 0.0, 1.0]))
        self.x = across / math.hypot(*across)
        self.y = cross(self.x, self.down)

    def pull(self, tilt_deg: float, heading: float) -> Vec:
        tilt = math.radians(tilt_deg)
        way = self.x * math.cos(heading) + self.y * math.sin(heading)
        return vec(self.down * math.cos(tilt) + way * math.sin(tilt))


class LimitAnalysis:
    def __init__(self, assembly: Assembly, table: FurtherTilt, pushed: Sequence[Loading], budget: Budget) -> None:
        """The pieces must bear their weight alone, and with the pushes of each of the `pushed` loadings."""
        self.assembly = assembly
        self._program = LimitProgram(assembly)
        self._budget = budget
        self._known: dict[float, TiltLimit] = {}
        pulls = (table.down, table.x, table.y)
        self._weight, self._along_x, self._along_y = (assembly.load(Loading(vec(p))) for p in pulls)
        self._pushes = [assembly.load(Loading(_NO_PULL, loading.pushes)) for loading in pushed]

    def push_factor(self) -> tuple[float, Mechanism]:
        collapses = (self._program.solve(self._weight, pushes, self._budget) for pushes in self._pushes)
        factor, forces, motion = min(collapses, key=lambda collapse: collapse.factor)
        return factor, Mechanism(self.assembly, forces, motion)

    def along(self, heading: float) -> TiltLimit:
        if heading not in self._known:
            self._known[heading] = self._least_along(heading)
        return self._known[heading]

    def _least_along(self, heading: float) -> TiltLimit:
        limits = [self._along(heading, self._weight)]
        for pushes in self._pushes:
            # At a tilt θ the load is, over cos θ, w + pushes / cos θ + tan θ (w turned along the heading).
            limit = limits[0]
            for _ in range(2):
                limit = self._along(heading, self._weight + pushes / math.cos(math.radians(limit.tilt_deg)))
            limits.append(limit)
        return min(limits, key=lambda limit: limit.tilt_deg)

    def _along(self, heading: float, dead: Array) -> TiltLimit:
        live = self._along_x * math.cos(heading) + self._along_y * math.sin(heading)
        slope, forces, motion = self._program.solve(dead, live, self._budget)
        tilt = min(t.STEEPEST_DEG, math.degrees(math.atan(slope)))
        mechanism = Mechanism(self.assembly, forces, motion)
        if not 0 < tilt < t.STEEPEST_DEG:
            return TiltLimit(tilt, heading, tilt, heading, mechanism)
        gain = complex(motion @ self._along_x, motion @ self._along_y)
        side = math.degrees(math.atan2(-(motion @ dead), abs(gain)))
        return TiltLimit(tilt, heading, side, cmath.phase(gain), mechanism)

    def nearest(self, most_headings: int = t.MOST_HEADINGS) -> TiltLimit:
        """The limit whose side is nearest."""
        limits = [self.along(math.tau * number / t.FIRST_HEADINGS) for number in range(t.FIRST_HEADINGS)]
        while len(limits) < most_headings:
            at_most = min(limit.side_deg for limit in limits)
            at_least, heading = min(map(_chord, limits, [*limits[1:], limits[0]]))
            if at_most - at_least < t.HEADING_ERROR_DEG:
                break
            limits.append(self.along(heading))
            limits.sort(key=lambda limit: limit.heading % math.tau)
        return min(limits, key=lambda limit: round(limit.side_deg, 2))


class BorneTilt(NamedTuple):
    """The greatest tilt that is borne along a heading, in radians, and the analysis of the pieces at rest there."""

    tilt_deg: float
    heading: float
    analysis: LimitAnalysis


def _chord(one: TiltLimit, other: TiltLimit) -> tuple[float, float]:
    """The region holds the line between two of its points: the least tilt on that, and the heading to try next."""
    start = one.slope
    line = other.slope - start
    share = -(start.conjugate() * line).real / (abs(line) ** 2 + 1e-300)
    foot = start + min(1.0, max(0.0, share)) * line
    span = (other.heading - one.heading) % math.tau + 1e-12
    turn = (cmath.phase(foot) - one.heading) % math.tau
    is_new = t.NEW_HEADING < turn / span < 1 - t.NEW_HEADING
    return math.degrees(math.atan(abs(foot))), one.heading + (turn if is_new else span / 2)

"""Quasi-static path following: where pieces with no balance go, if they gather no momentum.

Each stride solves every assembly's equilibrium, moves those that have none a short way along the motion that they
start on, and searches for the contacts again.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Assembly, Loading, cross
from tada.sim.physics.budget import Budget
from tada.sim.physics.equilibrium import Equilibrium, equilibrium_of
from tada.sim.physics.solids import Solid
from tada.sim.physics.touching import FLOOR, Touch, deepening_mm, survey
from tada.sim.state.layout import Layout

Ending = Literal["rests", "falls", "knocks", "unstable", "edge", "glides", "unknown"]
_AssemblyKey = tuple[Solid | Touch, ...]
GroupStates = dict[_AssemblyKey, tuple[Ending, Equilibrium | None]]  # under one loading


@dataclass(frozen=True)
class StaticPath:
    """Where following the pieces led.

    It `rests` in a stable balance, or `falls` past the limit. Short of either, it `knocks` into something, or stops in
    a balance that is `unstable`, that is on the `edge` of being lost, or that `glides` for want of friction. It is
    `unknown` if the forces could not be worked out, or the strides ran out.
    """

    ending: Ending
    solids: Sequence[Solid]
    resting: Sequence[Equilibrium]  # of each assembly that is in a stable balance there


class PathFollower:
    """It knows a layout's pieces and friction, and may be asked about any tilt and any pushes."""

    def __init__(self, layout: Layout, budget: Budget) -> None:
        self.budget = budget
        self._search = survey(layout)
        self.solids = self._search.solids
        self._floor_friction = layout.surroundings.floor_friction
        self._fixed = {FLOOR, *(i for i, piece in enumerate(layout.pieces.values()) if piece.fixed)}
        self._first_assemblies: dict[_AssemblyKey, Assembly] = {}

    def follow(
        self, start: Sequence[Solid], loading: Loading, limit_mm: float, stopped: GroupStates | None = None
    ) -> StaticPath:
        """Until the pieces rest, or one has gone further than the limit.

        After a knock only a fall is believed: speed may carry pieces through a balance, but gives them none.
        """
        solids = start
        touches = self.touches(solids)
        stride = t.LONGEST_STRIDE_MM
        knock: StaticPath | None = None
        last_motions: dict[Sequence[int], Array] = {}
        stopped = {} if stopped is None else stopped
        for _ in range(t.MOST_STRIDES):
            states = [self.state(solids, *group, loading, stopped) for group in self.groups(touches)]
            resting = [found for ending, found in states if found and ending == "rests"]
            moving = [found for ending, found in states if found and ending == "falls"]
            if not moving:
                unsteady = (ending for ending, _ in states if ending != "rests")
                return StaticPath("knocks" if knock else next(unsteady, "rests"), solids, resting)
            motions = {found.assembly.members: found.motion for found in moving}
            if any(last_motions[members] @ motions[members] < 0 for members in motions.keys() & last_motions.keys()):
                stride /= 2  # they are turning back, so their balance was passed
            last_motions = motions

            ahead = _advanced(solids, moving, stride)
            gone = [(i, mm) for i, solid in enumerate(solids) if (mm := solid.furthest_from(start[i])) > limit_mm]
            if any(ahead[i].furthest_from(start[i]) > mm + k.REACH_MM for i, mm in gone):
                return StaticPath("falls", solids, resting)
            touches_before = touches
            while (depth := _deepest_mm(touches := self.touches(ahead))) >= t.KNOCK_MM:
                drop_to_contact = drop_mm(start, ahead, loading) * (1 - depth / stride)
                if stride < t.KNOCK_MM or drop_to_contact > t.HARD_DROP_MM:
                    knock = knock or StaticPath("knocks", solids, resting)
                if knock and stride < t.KNOCK_MM:
                    return knock
                stride *= t.SHORTER_STRIDE
                ahead = _advanced(solids, moving, stride)
            meets_something = deepening_mm(touches_before, touches) >= t.TOUCHING_MM
            if meets_something and stride >= t.KNOCK_MM and furthest_mm(start, ahead) > limit_mm and not gone:
                stride *= t.SHORTER_STRIDE  # it may have been caught short of the limit
                touches = touches_before
                continue
            solids = ahead
            if knock and not meets_something:  # the knock is past
                stride = min(2 * stride, t.LONGEST_STRIDE_MM)
            falls_freely = depth < k.GRAZE_MM and all(found.gathers_speed for found in moving)
            if falls_freely and furthest_mm(start, solids) > limit_mm:
                return StaticPath("falls", solids, resting)
        return knock or StaticPath("unknown", solids, [])

    @property
    def widest_gap_mm(self) -> float:
        """Between pieces that count as touching at the start."""
        return max((touch.gap_mm for touch in self.touches(self.solids) if touch.is_closed), default=0.0)

    def whole_assembly(self, solids: Sequence[Solid]) -> Assembly:
        """All the loose pieces as one, whether they touch each other or not."""
        members = [i for i in range(len(solids)) if i not in self._fixed]
        return self.assembly(solids, members, self.touches(solids))

    def assembly(self, solids: Sequence[Solid], members: Sequence[int], touches: Sequence[Touch]) -> Assembly:
        return Assembly(members, solids, touches, self._floor_friction)

    def touches(self, solids: Sequence[Solid]) -> list[Touch]:
        self.budget.check()
        touches = self._search.touches if solids is self.solids else self._search.among(solids)
        return [touch for touch in touches if not (touch.on in self._fixed and touch.by in self._fixed)]

    def groups(self, touches: Sequence[Touch]) -> Iterator[tuple[tuple[int, ...], list[Touch]]]:
        """The pieces that are joined other than through what is fixed, each group with its touches."""
        group_of = {i: [i] for i in range(len(self.solids)) if i not in self._fixed}
        for touch in touches:
            one = group_of.get(touch.on)
            other = group_of.get(touch.by)
            if one and other and one is not other:
                smaller, larger = sorted((one, other), key=len)
                larger.extend(smaller)
                group_of.update(dict.fromkeys(smaller, larger))
        touches_of: dict[int, list[Touch]] = {group[0]: [] for group in group_of.values()}
        for touch in touches:
            touches_of[group_of[touch.on if touch.on in group_of else touch.by][0]].append(touch)
        return ((tuple(sorted(group_of[first])), theirs) for first, theirs in touches_of.items())

    def state(
        self,
        solids: Sequence[Solid],
        members: tuple[int, ...],
        touches: Sequence[Touch],
        loading: Loading,
        stopped: GroupStates,
    ) -> tuple[Ending, Equilibrium | None]:
        """What one group does where it is: it `falls` if it moves at all. Those that do not are noted in `stopped`."""
        key: _AssemblyKey = (*(solids[member] for member in members), *touches)
        if key in stopped:
            return stopped[key]
        assembly = self._first_assemblies.get(key) or self.assembly(solids, members, touches)
        if solids is self.solids:
            self._first_assemblies[key] = assembly
        found = equilibrium_of(assembly, loading, self.budget)
        ending: Ending
        if found is None:
            ending = "unknown"
        elif not found.balanced:
            return "falls", found
        elif found.is_stable(self.budget):
            ending = "rests"
        elif found.is_slippery:
            ending = "glides"
        else:
            ending = "edge" if found.is_on_edge() else "unstable"
        stopped[key] = (ending, found)
        return stopped[key]


def furthest_mm(before: Sequence[Solid], after: Sequence[Solid]) -> float:
    """The furthest that any point of any piece has moved."""
    return max((now.furthest_from(then) for then, now in zip(before, after, strict=True)), default=0.0)


def mean_shift_mm(before: Sequence[Solid], after: Sequence[Solid]) -> Array:
    """The shift of the common centre of mass of the pieces that have moved."""
    moved = [(then, now) for then, now in zip(before, after, strict=True) if then is not now]
    masses = np.array([then.kind.mass_g for then, _ in moved])
    shift: Array = masses @ np.array([np.subtract(now.centre, then.centre) for then, now in moved]) / masses.sum()
    return shift


def drop_mm(before: Sequence[Solid], after: Sequence[Solid], loading: Loading) -> float:
    return float(mean_shift_mm(before, after) @ loading.down)


def _deepest_mm(touches: Sequence[Touch]) -> float:
    return max((touch.depth_mm for touch in touches), default=0.0)


def _advanced(solids: Sequence[Solid], moving: Sequence[Equilibrium], stride_mm: float) -> list[Solid]:
    """The pieces after as much of their motion as takes none further than a stride, or through another."""
    ahead = list(solids)
    for found in moving:
        assembly = found.assembly
        twists = assembly.twists(found.motion)
        movers = np.flatnonzero(assembly.travels(found.motion) > k.TOUCH_MM * found.travel_mm).tolist()
        reaches = [_reach_mm(assembly.solids[place], twists[place]) for place in movers]
        thinnest = min(min(assembly.solids[place].kind.shape.size) for place in movers)
        longest = t.GRAZING_STRIDE_MM if found.grazes else t.LONGEST_STRIDE_MM
        share = min(found.room, min(stride_mm, thinnest, longest) / max(reaches))
        for place, reach in zip(movers, reaches, strict=True):
            if reach * share > k.TOUCH_MM:
                ahead[assembly.members[place]] = assembly.solids[place].screwed(twists[place] * share)
    return ahead


def _reach_mm(solid: Solid, twist: Array) -> float:
    """How far a small shift and turn take a piece's furthest point."""
    moves = twist[:3] + cross(twist[3:], solid.points - solid.centre)
    return math.sqrt(np.square(moves).sum(axis=1).max())

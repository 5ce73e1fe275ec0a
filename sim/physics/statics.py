"""Deciding by statics whether a layout stands, so that it need not be simulated.

Pieces that are in a steady balance stand. Those that are not are followed, a short step at a time, along the motion
that their loads start them on. If that takes one past the seating limit, the layout falls. If it ends gently in a
steady balance, the pieces have only seated themselves. Whatever lands with a knock is left to the simulation.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from tada.models.geometry.pose import Array, Pose, about, compose, rotate, vec
from tada.sim.physics import constants as k
from tada.sim.physics.loads import Group, Loads, Pull, cross, loads_of, nudges
from tada.sim.physics.solids import Solid
from tada.sim.physics.touching import FLOOR, Touch, survey
from tada.sim.state.layout import Layout, down_on
from tada.sim.state.reading import Contact

Ending = Literal["rests", "falls", "knocks", "wavers", "glides", "unknown"]


@dataclass(frozen=True)
class Path:
    """Where following the pieces led.

    It `rests` in a steady balance, or `falls` past the limit. Short of either, it `knocks` into something, `wavers` in
    a balance that is not steady, or `glides` with no friction. It is `unknown` if there are too many pieces in one
    group, or if their friction could not be worked out.
    """

    ending: Ending
    solids: Sequence[Solid]
    loads: Sequence[Loads]  # of each group that is in a steady balance there


class Statics:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.names = list(layout.pieces)
        _, self.solids, self._touching, touches = survey(layout)
        self.down = down_on(layout.tilt_deg)
        self._seating_mm = layout.surroundings.seating_mm
        self._limit_mm = self._seating_mm + k.FALL_MM
        self._fixed = {FLOOR, *(i for i, piece in enumerate(layout.pieces.values()) if piece.fixed)}
        # An overlap that the pieces start with is rounding, and pushes nothing.
        self._sunk = {(touch.on, touch.by): min(0.0, touch.gap_mm) for touch in touches}
        self.wavers = False  # they start in a balance that is not steady

    @cached_property
    def path(self) -> Path:
        """What the pieces do when they are let go."""
        path = self.follow(self.solids, self.down, self._limit_mm)
        if path.ending == "wavers":
            self.wavers, path = True, self._nudged(path)
        moved = max(self.moved_mm(path), default=0.0)
        if path.ending != "rests" or moved <= k.REACH_MM:
            return path
        swing = self._swing(path)
        if swing is not None and (swing.ending == "rests" or (swing.ending == "falls" and self.wavers)):
            return path if swing.ending == "rests" else swing
        return replace(path, ending="knocks")

    @property
    def stands(self) -> bool | None:
        """`None` if only a simulation can tell."""
        if self.layout.motion:
            return None
        if self.path.ending == "rests":
            return max(self.moved_mm(self.path), default=0.0) <= self._seating_mm
        return False if self.path.ending == "falls" else None

    @property
    def faller(self) -> str:
        """The piece that went furthest."""
        return self.names[int(np.argmax(self.moved_mm(self.path)))]

    def poses(self) -> dict[str, Pose]:
        """Where the path ends."""
        return {name: solid.pose for name, solid in zip(self.names, self.path.solids, strict=True)}

    def undisturbed(self) -> list[Sequence[int]]:
        """The groups that are in a steady balance where the layout has them."""
        groups = (loads.group for loads in self.path.loads)
        return [g.members for g in groups if all(self.solids[i] is s for i, s in zip(g.members, g.solids, strict=True))]

    def moved_mm(self, path: Path) -> list[float]:
        return [now.furthest_from(start) for now, start in zip(path.solids, self.solids, strict=True)]

    def contacts(self) -> list[Contact]:
        """The spots of the groups that rest, once for each piece in them."""
        names = [*self.names, None]
        found = []
        for loads in self.path.loads:
            spots = [(names[touch.on], names[touch.by], spot) for touch in loads.group.touches for spot in touch.spots]
            forces = (loads.vectors * self.layout.surroundings.gravity_mm_s2).tolist()
            for index in np.flatnonzero(loads.group.gaps == 0).tolist():
                (on, by, (x, y, z, u, v, w, _)) = spots[index]
                (p, q, r) = forces[index]
                if on is not None:
                    found.append(Contact(on, by, (x, y, z), (u, v, w), (p, q, r)))
                if by is not None:
                    found.append(Contact(by, on, (x, y, z), (-u, -v, -w), (-p, -q, -r)))
        return found

    def follow(self, start: Sequence[Solid], down: Pull, limit_mm: float) -> Path:
        """Let the pieces go where they lean, with no momentum, until they rest or one has gone a distance."""
        solids = list(start)
        stride = k.LONGEST_STRIDE_MM
        touches = self._closed(solids)
        last: dict[tuple[int, ...], Array] = {}
        solved: dict[tuple[object, ...], tuple[Loads, bool]] = {}
        for _ in range(k.MOST_STRIDES):
            resting = []
            moving = []
            doubt: Ending | None = None
            for members, theirs in self._groups(touches):
                if len(members) > k.MOST_IN_A_GROUP:
                    doubt = "unknown"
                    continue
                key = (*(solids[member] for member in members), *(touch[:2] for touch in theirs))
                if key not in solved:
                    loads = loads_of(Group(members, solids, theirs, self.layout.surroundings.floor_friction), down)
                    solved[key] = loads, loads.balanced and loads.is_steady()
                loads, steady = solved[key]
                if steady:
                    resting.append(loads)
                elif loads.lawful and not loads.balanced:
                    moving.append(loads)
                else:
                    doubt = doubt or ("unknown" if not loads.lawful else "glides" if loads.is_slippery else "wavers")
            if not moving:
                return Path(doubt or "rests", solids, resting)
            if any(last[loads.group.members] @ loads.motion < 0 for loads in moving if loads.group.members in last):
                stride /= 2  # they are turning back, so their balance was passed
            last = {loads.group.members: loads.motion for loads in moving}
            ahead = _advanced(solids, moving, stride)
            far = [(i, mm) for i, solid in enumerate(solids) if (mm := solid.furthest_from(start[i])) > limit_mm]
            if any(ahead[i].furthest_from(start[i]) > mm + k.REACH_MM for i, mm in far):
                return Path("falls", solids, resting)
            while True:
                beyond = self._closed(ahead)
                depth = -min((touch.gap_mm for touch in beyond), default=0.0)
                if depth < k.KNOCK_MM:
                    break
                if stride < k.KNOCK_MM or self._drop_mm(start, ahead, down) * (1 - depth / stride) > k.HARD_DROP_MM:
                    return Path("knocks", solids, resting)
                ahead = _advanced(solids, moving, stride := stride * k.SHORTER_STRIDE)
            gone = any(solid.furthest_from(start[i]) > limit_mm for i, solid in enumerate(ahead))
            if gone and all(loads.gathers_speed for loads in moving) and self._is_clear(ahead):
                return Path("falls", ahead, resting)
            solids = ahead
            touches = beyond
        return Path("unknown", solids, [])

    def _nudged(self, path: Path) -> Path:
        """Where a balance that is not steady leads, when the table leans a very little each way in turn."""
        ends = []
        for pull in nudges(self.down, k.NUDGE_SLOPE):
            end = self.follow(path.solids, pull, self._limit_mm)
            if end.ending == "falls":
                return end
            ends.append(end)
        if all(end.ending == "rests" for end in ends):
            return self.follow(ends[0].solids, self.down, self._limit_mm)
        return path

    def _is_clear(self, solids: Sequence[Solid]) -> bool:
        """Whether no piece has pressed into anything at all."""
        return all(gap > self._sunk.get((on, by), 0.0) - k.GRAZE_MM for on, by, _, gap in self._touching.among(solids))

    def _closed(self, solids: Sequence[Solid]) -> list[Touch]:
        """The touches, with no gap left at the spots that are as near as wood can be."""
        found = []
        for on, by, spots, gap in self._touching.among(solids):
            if on in self._fixed and by in self._fixed:
                continue
            sunk = self._sunk.get((on, by), 0.0)
            shift = gap if sunk - k.TOUCHING_MM < gap < k.TOUCHING_MM else sunk
            closed = []
            for x, y, z, u, v, w, mm in spots:
                flat = shift == gap and (
                    mm - gap <= k.TOUCH_MM
                    or all(mm - s[6] <= k.TOUCH_MM + k.FLAT_SLOPE * math.dist((x, y, z), s[:3]) for s in spots)
                )
                closed.append((x, y, z, u, v, w, 0.0 if flat else mm - shift))
            found.append(Touch(on, by, closed, gap - shift))
        return found

    def _groups(self, touches: Sequence[Touch]) -> Iterator[tuple[tuple[int, ...], list[Touch]]]:
        """The pieces that are joined other than through what is fixed, each lot with its touches."""
        lots = {i: [i] for i in range(len(self.solids)) if i not in self._fixed}
        for on, by, _, _ in touches:
            if on in lots and by in lots and lots[on] is not lots[by]:
                joined = sorted(lots[on] + lots[by])
                lots.update(dict.fromkeys(joined, joined))
        theirs: dict[int, list[Touch]] = {lot[0]: [] for lot in lots.values()}
        for touch in touches:
            theirs[lots[touch.on if touch.on in lots else touch.by][0]].append(touch)
        return ((tuple(lots[first]), found) for first, found in theirs.items())

    def _drop_mm(self, before: Sequence[Solid], after: Sequence[Solid], down: Pull) -> float:
        """How far the pieces that moved have come down, taken together."""
        masses, shifts = _shifts(before, after)
        return float(masses @ shifts @ down / masses.sum())

    def _swing(self, path: Path) -> Path | None:
        """Where their speed takes pieces that arrive gently at a balance. `None` if they arrive hard.

        They swing on as far again, as they would if the table leant their way by as much as started them.
        """
        drop = self._drop_mm(self.solids, path.solids, self.down)
        if drop > k.GENTLE_DROP_MM:
            return None
        masses, shifts = _shifts(self.solids, path.solids)
        way = masses @ shifts / masses.sum()
        way -= np.multiply(self.down, way @ self.down)
        lean = way * min(2 * max(drop, 0.0) / (way @ way + 1e-12), k.STEEPEST_SWING / (math.hypot(*way) + 1e-12))
        return self.follow(path.solids, lean + self.down, 2 * self._seating_mm)


def _shifts(before: Sequence[Solid], after: Sequence[Solid]) -> tuple[Array, Array]:
    """The mass of each piece that moved, and the shift of its centre."""
    pairs = [(one, other) for one, other in zip(before, after, strict=True) if one is not other]
    return np.array([one.kind.mass_g for one, _ in pairs]), np.array(
        [np.subtract(b.centre, a.centre) for a, b in pairs]
    )


def _advanced(solids: Sequence[Solid], moving: Sequence[Loads], stride_mm: float) -> list[Solid]:
    """The pieces after as much of their motion as takes none further than a stride, or through another."""
    ahead = list(solids)
    for loads in moving:
        group = loads.group
        twists = group.twists(loads.motion)
        reach = [
            math.sqrt(np.square(twist[:3] + cross(twist[3:], solid.points - solid.centre)).sum(axis=1).max())
            if travel > k.TOUCH_MM * loads.travel_mm
            else 0.0
            for solid, twist, travel in zip(group.solids, twists, group.travels(loads.motion), strict=True)
        ]
        thinnest = min(min(solid.kind.shape.size) for solid, mm in zip(group.solids, reach, strict=True) if mm)
        share = min(loads.room, min(stride_mm, thinnest) / max(reach))
        for member, twist, mm in zip(group.members, twists * share, reach, strict=True):
            if mm * share > k.TOUCH_MM:
                ahead[member] = _screwed(solids[member], twist)
    return ahead


def _screwed(solid: Solid, twist: Array) -> Solid:
    """A piece after a steady screw motion, which leaves a hinge exactly where it is."""
    shift = twist[:3]
    spin = twist[3:]
    angle = math.hypot(*spin) + 1e-12
    turn = about(vec(spin / angle), math.degrees(angle))
    sideways = cross(spin, shift)
    centre = solid.centre + shift + sideways * (0.5 - angle**2 / 24) + cross(spin, sideways) / 6
    turn = compose(turn, solid.pose.turn)
    return Solid(solid.kind, Pose(vec(centre - rotate(turn, solid.kind.centre_of_mass_mm)), turn))

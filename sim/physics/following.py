"""Quasi-static path following: where pieces with no balance go, if they gather no momentum.

Each stride solves every assembly's equilibrium, moves those that have none a short way along the motion that they
start on, and searches for the contacts again.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.physics import constants as k
from tada.sim.physics import tolerances as t
from tada.sim.physics.assembly import Loading
from tada.sim.physics.equilibrium import Equilibrium
from tada.sim.physics.groups import Ending, Groups
from tada.sim.physics.solids import Solid
from tada.sim.physics.touching import Touch, is_carried, meet_anew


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


def follow(groups: Groups, start: Sequence[Solid], loading: Loading, limit_mm: float) -> StaticPath:
    """Until the pieces rest, or one has gone further than the limit.

    After a knock only a brisk fall is believed: speed may carry pieces through a balance, but gives them none.
    """
    solids = start
    touches = groups.touches(solids)
    stride = t.LONGEST_STRIDE_MM
    knock: StaticPath | None = None
    has_met = False
    drive_mm = 0.0  # the motion that they start on, which is in proportion to their acceleration
    last_motions: dict[Sequence[int], Array] = {}
    for _ in range(t.MOST_STRIDES):
        parts = groups.split(solids, touches)
        states = [groups.state(group, loading, was_moving=group.members in last_motions) for group in parts]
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
        drive_before_mm, drive_mm = drive_mm, max(found.travel_mm for found in moving)
        if gone and drive_mm < min(t.SLOW_MM, drive_before_mm):  # it may have found a balance on the way
            return StaticPath("knocks", solids, resting)
        if any(ahead[i].furthest_from(start[i]) > mm + k.REACH_MM for i, mm in gone):
            return StaticPath("falls", solids, resting)
        touches_before = touches
        while (depth := _deepest_mm(touches := groups.touches(ahead))) >= t.KNOCK_MM:
            drop_to_contact = drop_mm(start, ahead, loading) * (1 - depth / stride)
            if stride < t.KNOCK_MM or drop_to_contact > t.HARD_DROP_MM:
                knock = knock or StaticPath("knocks", solids, resting)
            if knock and stride < t.KNOCK_MM:
                return knock
            stride *= t.SHORTER_STRIDE
            ahead = _advanced(solids, moving, stride)
        taken_mm = furthest_mm(solids, ahead)
        meets_something = meet_anew(touches_before, touches, taken_mm)
        if drive_mm < t.HEADLONG_MM and not meets_something:  # a support that is lost may have led it to another
            meets_something = not all(_keeps_its_supports(found, touches, taken_mm) for found in moving)
        passes = not gone and furthest_mm(start, ahead) > limit_mm
        has_met |= meets_something
        if has_met and passes and drive_mm < t.SLOW_MM:
            return StaticPath("knocks", solids, resting)
        if meets_something and passes and stride >= t.KNOCK_MM:
            stride *= t.SHORTER_STRIDE  # it may have been caught short of the limit
            touches = touches_before
            continue
        solids = ahead
        if knock and not meets_something:  # the knock is past
            stride = min(2 * stride, t.LONGEST_STRIDE_MM)
        falls_freely = depth < t.TOUCHING_MM and all(found.gathers_speed(stride) for found in moving)
        if falls_freely and furthest_mm(start, solids) > limit_mm:
            return StaticPath("falls", solids, resting)
    return knock or StaticPath("unknown", solids, [])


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


def _keeps_its_supports(found: Equilibrium, after: Sequence[Touch], stride_mm: float) -> bool:
    """Whether each point that bore a load still has one like it, after a stride."""
    later = {(touch.on, touch.by): touch.points for touch in after}
    points = ((touch, point) for touch in found.assembly.touches for point in touch.bearing_points)
    return all(
        any(is_carried(point, other, stride_mm) for other in later.get((touch.on, touch.by), ()))
        for touch, point in compress(points, found.loaded)
    )


def _deepest_mm(touches: Sequence[Touch]) -> float:
    return max((touch.depth_mm for touch in touches), default=0.0)


def _advanced(solids: Sequence[Solid], moving: Sequence[Equilibrium], stride_mm: float) -> list[Solid]:
    """The pieces after as much of their motion as takes none further than a stride, or through another."""
    ahead = list(solids)
    for found in moving:
        assembly = found.assembly
        twists = assembly.twists(found.motion)
        movers = np.flatnonzero(assembly.travels(found.motion) > t.LEFT_BEHIND * found.travel_mm).tolist()
        reaches = [assembly.solids[place].reach_mm(twists[place]) for place in movers]
        thinnest = min(min(assembly.solids[place].kind.shape.size) for place in movers)
        longest = t.GRAZING_STRIDE_MM if found.grazes else t.LONGEST_STRIDE_MM
        share = min(found.room, min(stride_mm, thinnest, longest) / max(reaches))
        for place, reach in zip(movers, reaches, strict=True):
            if reach * share > k.TOUCH_MM:
                ahead[assembly.members[place]] = assembly.solids[place].screwed(twists[place] * share)
    return ahead

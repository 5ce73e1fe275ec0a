"""Geometry before time starts: lowering a piece onto what is there, and finding overlaps."""

from __future__ import annotations

import math
from typing import NamedTuple

from tada.models.geometry.pose import Pose, matrix, vec
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics.world import Clearance, World
from tada.sim.state.snapshot import Landing


class Overlap(NamedTuple):
    other: str | None  # None is the floor
    mm: float


def bottom_mm(kind: Kind, pose: Pose) -> float:
    return float((kind.shape.corners * matrix(pose.turn)[2]).sum(axis=1).min()) + pose.at[2]


def landing(world: World, name: str, pose: Pose) -> Landing:
    """Where a piece would first touch if it sank straight down from `pose`. Nothing moves."""
    points = pose.points(world.bodies[name].kind.shape.corners)
    low = points.min(axis=0).tolist()
    high = points.max(axis=0).tolist()
    drop = low[2]
    on = None
    shaft = (low[0], low[1], -math.inf), vec(high)
    others = (other for other in world.near(shaft) if other != name)
    beneath = [(max(0.0, low[2] - world.box(other)[1][2] - k.REACH_MM), other) for other in others]
    for clear, other in sorted(beneath):
        if clear < drop and (reached := _sink(world, name, pose, other, clear, drop)) < drop:
            drop = reached
            on = other
    return Landing(pose.shifted(z=-drop), on)


def _sink(world: World, name: str, pose: Pose, other: str, drop: float, limit: float) -> float:
    """Conservative advancement: two convex parts cannot meet before the plane between them is reached."""
    for _ in range(k.MOST_SINKING_ROUNDS):
        gaps = world.gaps(name, pose.shifted(z=-drop), other, limit - drop + k.GRAZE_MM)
        ahead = [
            ((gap.mm + k.GRAZE_MM) / gap.away[2], gap.away[2]) for gap in gaps if gap.away[2] > k.LEAST_STOPPING_RISE
        ]
        if not ahead:
            return limit
        step, rise = min(ahead)
        if step * rise < k.TOUCH_MM:
            return drop + max(step, 0.0) - k.GRAZE_MM / rise
        drop += step
        if drop > limit + 1:
            return limit
    return drop


def lower(world: World, name: str, kind: Kind, pose: Pose, *, fixed: bool = False) -> Landing:
    """Add a piece, lowered from high above onto whatever is at the x and y of `pose`."""
    x, y, _ = pose.point(kind.centre_of_mass_mm)
    reach = math.hypot(*kind.shape.size)
    shaft = (x - reach, y - reach, -math.inf), (x + reach, y + reach, math.inf)
    sky = max([0.0, *(world.box(other)[1][2] for other in world.near(shaft))]) + 1
    high = pose.shifted(z=sky - bottom_mm(kind, pose))
    world.add(name, kind, high, fixed=fixed)
    found = landing(world, name, high)
    world.put(name, found.pose)
    return found


def deepest_gap(world: World, name: str, other: str) -> Clearance | None:
    return min(world.gaps(name, world.pose(name), other, 0.0), key=lambda gap: gap.mm, default=None)


def overlaps_of(world: World, name: str) -> list[Overlap]:
    """With the floor and the other pieces. Scenery may be sunk in the floor, and in other scenery."""
    body = world.bodies[name]
    overlaps = [Overlap(None, 0.0 if body.fixed else -bottom_mm(body.kind, world.pose(name)))]
    for other in world.near(world.box(name)):
        if (
            other != name
            and not (body.fixed and world.bodies[other].fixed)
            and (gap := deepest_gap(world, name, other))
        ):
            overlaps.append(Overlap(other, -gap.mm))
    return overlaps


def deepest_overlap(world: World, name: str) -> Overlap:
    """It is zero or less if there is none."""
    return max(overlaps_of(world, name), key=lambda overlap: overlap.mm)

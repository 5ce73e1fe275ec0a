"""Geometry before time starts: lowering a piece onto what is there, and finding and parting overlaps."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tada.models.geometry.pose import Pose
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics.world import Gap, World
from tada.sim.state.snapshot import Landing

_STEEPEST = 0.01  # a face whose normal rises less than this is a wall, and stops nothing that is lowered past it
_MOST_ROUNDS = 400


class Overlap(NamedTuple):
    other: str | None  # None is the floor
    mm: float


def bottom_mm(kind: Kind, pose: Pose) -> float:
    return float(pose.points(kind.shape.corners)[:, 2].min())


def landing(world: World, name: str, pose: Pose) -> Landing:
    """Where a piece would first touch if it sank straight down from `pose`. Nothing moves."""
    points = pose.points(world.bodies[name].kind.shape.corners)
    low, high = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    drop, on = low[2], None
    beneath = []
    for other in world.bodies:
        least, most = world.box(other)
        if other != name and least[2] < high[2] and all(least[i] < high[i] and low[i] < most[i] for i in (0, 1)):
            beneath.append((max(0.0, low[2] - most[2] - 0.1), other))
    for clear, other in sorted(beneath):
        if clear < drop and (reached := _sink(world, name, pose, other, clear, drop)) < drop:
            drop, on = reached, other
    return Landing(pose.shifted(z=-drop), on)


def _sink(world: World, name: str, pose: Pose, other: str, drop: float, limit: float) -> float:
    """Conservative advancement: two convex parts cannot meet before the plane between them is reached."""
    for _ in range(50):
        gaps = world.gaps(name, pose.shifted(z=-drop), other, limit - drop + k.GRAZE_MM)
        ahead = [((gap.mm + k.GRAZE_MM) / gap.away[2], gap.away[2]) for gap in gaps if gap.away[2] > _STEEPEST]
        if not ahead:
            return limit
        step, rise = min(ahead)
        if step * rise < k.TOUCH_MM:
            return drop + max(step, 0.0) - k.GRAZE_MM / rise
        drop += step
        if drop > limit + 1:
            return limit
    return drop


def lower(world: World, name: str, kind: Kind, pose: Pose) -> Landing:
    """Add a piece, lowered from high above onto whatever is at the x and y of `pose`."""
    sky = max((world.box(other)[1][2] for other in world.bodies), default=0.0) + 1
    high = pose.shifted(z=sky - bottom_mm(kind, pose))
    world.add(name, kind, high)
    found = landing(world, name, high)
    world.put(name, found.pose)
    return found


def _neighbours(world: World, name: str, within_mm: float) -> Iterator[str]:
    low, high = world.box(name)
    for other in world.bodies:
        least, most = world.box(other)
        if other != name and all(least[i] < high[i] + within_mm and low[i] < most[i] + within_mm for i in range(3)):
            yield other


def _deepest(world: World, name: str, other: str) -> Gap | None:
    return min(world.gaps(name, world.pose(name), other, 0.0), key=lambda gap: gap.mm, default=None)


def deepest_overlap(world: World, name: str) -> Overlap:
    """The worst of a piece's overlaps with the floor and the other pieces. It is zero or less if there is none."""
    overlaps = [Overlap(None, -bottom_mm(world.bodies[name].kind, world.pose(name)))]
    overlaps += [Overlap(o, -gap.mm) for o in _neighbours(world, name, 0.0) if (gap := _deepest(world, name, o))]
    return max(overlaps, key=lambda overlap: overlap.mm)


def part(world: World) -> None:
    """Ease shallow overlaps apart. Left in, they would pop pieces into the air and read as false loads."""
    order = sorted(world.bodies, key=lambda name: world.box(name)[0][2])
    near = {name: list(_neighbours(world, name, 2.0)) for name in order}
    unsure = set(order)
    for _ in range(_MOST_ROUNDS):
        for name in [name for name in order if name in unsure]:
            unsure.discard(name)
            if (sunk := -bottom_mm(world.bodies[name].kind, world.pose(name))) > k.PARTED_MM:
                world.put(name, world.pose(name).shifted(z=sunk))
            for other in near[name]:
                if (gap := _deepest(world, name, other)) and gap.mm < -k.PARTED_MM:
                    unsure.update(_separate(world, name, gap))
        if not unsure:
            return


def _separate(world: World, name: str, gap: Gap) -> list[str]:
    """The upper piece rises; pieces side by side each give way by half. Returns those that moved."""
    way = np.array(gap.away)
    if abs(way[2]) > 0.5:
        moves = {name if way[2] > 0 else gap.other: np.array([0, 0, -gap.mm / abs(way[2])])}
    else:
        half = way * [1, 1, 0] * -gap.mm / (2 * (1 - way[2] ** 2))
        moves = {name: half, gap.other: -half}
    for moved, by in moves.items():
        world.put(moved, world.pose(moved).shifted(*by.tolist()))
    return list(moves)

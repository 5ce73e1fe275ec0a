"""Easing overlapping pieces apart before time starts. Left in, overlaps would pop them into the air."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.world import World


class Clash(NamedTuple):
    shift_mm: Array  # of the second piece from the first, which would end it
    first_gives: float  # the share of that by which the first piece moves back


def least_clash(world: World, first: str, second: str) -> Clash | None:
    """The upper piece rises, and pieces side by side each give way by half."""
    gap = placing.deepest_gap(world, second, first)
    if gap is None or gap.mm >= -k.PARTED_MM:
        return None
    way = np.array(gap.away)
    if abs(way[2]) > k.WALL_RISE:
        return Clash(np.array([0, 0, -gap.mm / way[2]]), float(way[2] < 0))
    return Clash(way * [1, 1, 0] * -gap.mm / (1 - way[2] ** 2), 0.5)


def separate(
    world: World,
    pairs: Sequence[tuple[str, str]] | None = None,
    clash_of: Callable[[World, str, str], Clash | None] = least_clash,
) -> bool:
    """Move pieces until none of the pairs clash, and say whether any did. By default all pairs, and the floor."""
    if pairs is None:
        for name, body in world.bodies.items():
            if not body.fixed and (sunk := -placing.bottom_mm(body.kind, world.pose(name))) > k.PARTED_MM:
                world.put(name, world.pose(name).shifted(z=sunk))
        boxes = {name: world.box(name) for name in world.bodies}
        order = sorted(boxes, key=lambda name: boxes[name][0][2])
        pairs = [(a, b) for a, b in combinations(order, 2) if placing.boxes_meet(boxes[a], boxes[b], k.PARTING_MM)]
    unsure = set(world.bodies)
    parted = False
    for _ in range(k.MOST_PARTING_ROUNDS):
        moved: set[str] = set()
        for a, b in pairs:
            if not ({a, b} & (unsure | moved) and placing.boxes_meet(world.box(a), world.box(b))):
                continue
            if clash := clash_of(world, a, b):
                share = 0.0 if world.bodies[a].fixed else 1.0 if world.bodies[b].fixed else clash.first_gives
                for name, by in ((a, -share), (b, 1 - share)):
                    if by and not world.bodies[name].fixed:
                        world.put(name, world.pose(name).shifted(*(clash.shift_mm * by).tolist()))
                        moved.add(name)
        if not moved:
            break
        unsure = moved
        parted = True
    return parted

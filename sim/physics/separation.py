"""Easing overlapping pieces apart before time starts. Left in, overlaps would pop them into the air.

This is relaxation: each pair in turn is moved just clear, from the lowest up, until a round moves nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tada.models.geometry.pose import Array
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.boxes import boxes_meet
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
        pairs = _neighbours(world)
    unchecked = set(world.bodies)
    separated = False
    for _ in range(k.MOST_PARTING_ROUNDS):
        moved: set[str] = set()
        for a, b in pairs:
            if not (
                any(name in unchecked or name in moved for name in (a, b)) and boxes_meet(world.box(a), world.box(b))
            ):
                continue
            if clash := clash_of(world, a, b):
                share = 0.0 if world.bodies[a].fixed else 1.0 if world.bodies[b].fixed else clash.first_gives
                for name, by in ((a, -share), (b, 1 - share)):
                    if by and not world.bodies[name].fixed:
                        world.put(name, world.pose(name).shifted(*(clash.shift_mm * by).tolist()))
                        moved.add(name)
        if not moved:
            break
        unchecked = moved
        separated = True
    return separated


def _neighbours(world: World) -> list[tuple[str, str]]:
    """The pairs that might come to clash, from the lowest up."""
    order = sorted(world.bodies, key=lambda name: world.box(name)[0][2])
    rank = {name: number for number, name in enumerate(order)}
    near = ((a, b) for a in order for b in sorted(world.near(world.box(a), k.PARTING_MM), key=rank.__getitem__))
    return [(a, b) for a, b in near if rank[a] < rank[b]]

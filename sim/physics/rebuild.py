"""Building a layout again with a sloppy hand."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from tada.models.geometry.pose import Array, Pose
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.laying import world_of
from tada.sim.physics.world import Gap, World
from tada.sim.state.layout import Layout, Placed

_ALOFT_MM = 20_000.0  # pieces wait up here, out of the way, until it is their turn
_NEAR_MM = 0.3  # a piece this near above another rests on it
_CLEAR_MM = 0.02  # parted neighbours are left this far apart
_WALL = 0.5  # a face whose normal rises less is a wall, which a hand slides a piece clear of
_LEAST_RISE = math.sin(math.radians(k.SIDE_TOUCH_DEG))
_MOST_ROUNDS = 200


@dataclass(frozen=True)
class Plan:
    """Where each piece is meant to go, and what it is meant to rest on."""

    layout: Layout
    under: Mapping[str, frozenset[str]]  # in the order of building, which puts every piece after those under it
    pairs: tuple[tuple[str, str], ...] = ()  # pieces that share some of their height, and so might collide sideways


@dataclass(frozen=True)
class Rebuilt:
    layout: Layout
    parted: bool  # neighbours had to be moved apart
    missed: str | None  # the first piece to find nothing under it at its place; the hand stops there


def plan_of(layout: Layout, kinds: Mapping[str, Kind] | None = None) -> Plan:
    """Read from an exact layout how it is built. `kinds` gives some pieces other kinds, which may be of other sizes."""
    with world_of(layout) as world:
        under = {name: _under(world, name) for name in layout.pieces}
    order: dict[str, frozenset[str]] = {}
    waiting = sorted(layout.pieces, key=lambda name: round(_span(layout.pieces[name])[0], 2))
    while waiting:  # pieces that lean on each other are built from the lowest
        name = next((name for name in waiting if under[name] <= order.keys()), waiting[0])
        order[name] = under[name].intersection(order)
        waiting.remove(name)
    pieces = {name: Placed((kinds or {}).get(name, piece.kind), piece.pose) for name, piece in layout.pieces.items()}
    with world_of(Layout(pieces)) as world:
        for name, below in order.items():
            _clear(world)
            for other in below:
                world.put(other, pieces[other].pose)
            rise = max((_span(pieces[other])[1] - _span(layout.pieces[other])[1] for other in below), default=0.0)
            pieces[name] = Placed(pieces[name].kind, _set_down(world, name, pieces[name].pose.shifted(z=rise)))
    spans = {name: _span(piece) for name, piece in pieces.items()}
    pairs = [
        (a, b)
        for a, b in combinations(order, 2)
        if min(spans[a][1], spans[b][1]) - max(spans[a][0], spans[b][0]) > _NEAR_MM
    ]
    return Plan(replace(layout, pieces=pieces), order, tuple(pairs))


def _span(piece: Placed) -> tuple[float, float]:
    heights = piece.pose.points(piece.kind.shape.corners)[:, 2]
    return float(heights.min()), float(heights.max())


def _under(world: World, name: str) -> frozenset[str]:
    pose = world.pose(name)
    landing = placing.landing(world, name, pose.shifted(z=_CLEAR_MM))
    touching = {
        other
        for other in world.bodies
        if other != name and _boxes_meet(world, name, other, _NEAR_MM)
        if any(gap.away[2] > _LEAST_RISE for gap in world.gaps(name, pose, other, _NEAR_MM))
    }
    return frozenset(touching | ({landing.on} if landing.on else set()))


def _boxes_meet(world: World, a: str, b: str, within_mm: float = 0.0) -> bool:
    (low, high), (least, most) = world.box(a), world.box(b)
    return all(least[i] < high[i] + within_mm and low[i] < most[i] + within_mm for i in range(3))


def _clear(world: World) -> None:
    for name in world.bodies:
        world.put(name, Pose((0.0, 0.0, _ALOFT_MM)))


def _set_down(world: World, name: str, pose: Pose) -> Pose:
    """Hold a piece at `pose`, or as little above it as is free, and lower it. It is not dropped from the sky, since
    its place may be under an overhang."""
    pose = pose.shifted(z=_CLEAR_MM)
    world.put(name, pose)
    while (depth := placing.deepest_overlap(world, name).mm) > k.PARTED_MM:
        pose = pose.shifted(z=max(depth, _NEAR_MM))
        world.put(name, pose)
    pose = placing.landing(world, name, pose).pose
    world.put(name, pose)
    return pose


def rebuild(plan: Plan, errors_mm: Array) -> Rebuilt:
    """Build the plan with each piece off by its row of `errors_mm`, in x and y."""
    meant = plan.layout.pieces
    aimed = {
        name: piece.pose.shifted(*error) for (name, piece), error in zip(meant.items(), errors_mm.tolist(), strict=True)
    }
    missed = None
    with world_of(plan.layout) as world:
        parted = _part(world, plan, aimed)
        _clear(world)
        for name in plan.under:
            pose = _set_down(world, name, aimed[name])
            if pose.at[2] < aimed[name].at[2] - k.SEATING_MM:
                missed = name
                break
            aimed[name] = pose
    return Rebuilt(replace(plan.layout, pieces={n: Placed(meant[n].kind, aimed[n]) for n in meant}), parted, missed)


def _part(world: World, plan: Plan, aimed: dict[str, Pose]) -> bool:
    """Move apart the pieces that would overlap at their places, and say whether any did."""
    for name, pose in aimed.items():
        world.put(name, pose)
    unsure, parted = set(aimed), False
    for _ in range(_MOST_ROUNDS):
        moved = set()
        for a, b in plan.pairs:
            if (a in unsure or b in unsure) and _boxes_meet(world, a, b):
                for name, by in _giving_way(world, plan, a, b, aimed[b]).items():
                    aimed[name] = aimed[name].shifted(*by.tolist())
                    world.put(name, aimed[name])
                    moved.add(name)
        if not moved:
            break
        unsure, parted = moved, True
    return parted


def _giving_way(world: World, plan: Plan, first: str, second: str, pose: Pose) -> dict[str, Array]:
    """Neighbours each give way by half. A piece that would hit a wall of what it stands on slides clear alone."""
    stands_on = first in plan.under[second]
    gaps = world.gaps(second, pose.shifted(z=_NEAR_MM if stands_on else 0.0), first, 0.0)
    hits = [gap for gap in gaps if gap.mm < -k.GRAZE_MM / 2 and (not stands_on or abs(gap.away[2]) < _WALL)]
    if not hits:
        return {}
    deepest = min(hits, key=lambda gap: gap.mm)
    if stands_on:
        return {second: _level(deepest) * (_CLEAR_MM - deepest.mm)}
    way = _way_apart(world, plan, first, second) * (_CLEAR_MM - deepest.mm) / 2
    return {first: -way, second: way}


def _level(gap: Gap) -> Array:
    way: Array = np.array(gap.away[:2]) / math.hypot(*gap.away[:2])
    return way


def _way_apart(world: World, plan: Plan, first: str, second: str) -> Array:
    """Square to the gap between the two where they were meant to be, so that they keep their sides."""
    one, other = plan.layout.pieces[first], plan.layout.pieces[second]
    meant = other.pose.shifted(*np.subtract(world.pose(first).at, one.pose.at).tolist())
    walls = [gap for gap in world.gaps(second, meant, first, 20.0) if abs(gap.away[2]) < 1 - _LEAST_RISE]
    nearest = min(walls, key=lambda gap: gap.mm, default=None)
    if nearest and nearest.mm > -_NEAR_MM:
        return _level(nearest)
    apart = np.subtract(other.pose.point(other.kind.centre_of_mass_mm), one.pose.point(one.kind.centre_of_mass_mm))[:2]
    way: Array = apart / math.hypot(*apart) if apart.any() else np.array([1.0, 0.0])
    return way

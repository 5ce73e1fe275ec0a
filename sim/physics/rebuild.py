"""Building a layout again with a sloppy hand."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import combinations

import numpy as np

from tada.models.geometry.pose import Array, Pose
from tada.models.pieces.kind import Kind
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.initial_poses import world_of
from tada.sim.physics.separation import Clash, separate
from tada.sim.physics.world import Clearance, World
from tada.sim.state.layout import Layout, Placed


@dataclass(frozen=True, eq=False)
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
        under = {name: frozenset() if p.fixed else _under(world, name) for name, p in layout.pieces.items()}
    order: dict[str, frozenset[str]] = {}
    waiting = sorted(layout.pieces, key=lambda n: (not layout.pieces[n].fixed, round(_span(layout.pieces[n])[0], 2)))
    while waiting:  # pieces that lean on each other are built from the lowest
        name = next((name for name in waiting if under[name] <= order.keys()), waiting[0])
        order[name] = under[name].intersection(order)
        waiting.remove(name)
    pieces = {name: replace(piece, kind=(kinds or {}).get(name, piece.kind)) for name, piece in layout.pieces.items()}
    with world_of(Layout(pieces)) as world:
        for name, below in order.items():
            if pieces[name].fixed:
                continue
            _clear(world)
            for other in below:
                world.put(other, pieces[other].pose)
            rise = max((_span(pieces[other])[1] - _span(layout.pieces[other])[1] for other in below), default=0.0)
            pieces[name] = Placed(pieces[name].kind, set_down(world, name, pieces[name].pose.shifted(z=rise)))
    spans = {name: _span(piece) for name, piece in pieces.items()}
    pairs = [
        (a, b)
        for a, b in combinations(order, 2)
        if min(spans[a][1], spans[b][1]) - max(spans[a][0], spans[b][0]) > k.RESTS_ON_MM
        if not (pieces[a].fixed and pieces[b].fixed)
    ]
    return Plan(replace(layout, pieces=pieces), order, tuple(pairs))


def _span(piece: Placed) -> tuple[float, float]:
    heights = piece.pose.points(piece.kind.shape.corners)[:, 2]
    return float(heights.min()), float(heights.max())


def _under(world: World, name: str) -> frozenset[str]:
    pose = world.pose(name)
    landing = placing.landing(world, name, pose.shifted(z=k.CLEAR_MM))
    touching = {
        other
        for other in world.near(world.box(name), k.RESTS_ON_MM)
        if other != name
        if any(gap.away[2] > k.LEAST_RISE for gap in world.gaps(name, pose, other, k.RESTS_ON_MM))
    }
    return frozenset(touching | ({landing.on} if landing.on else set()))


def _clear(world: World) -> None:
    """Of all but the scenery."""
    for name, body in world.bodies.items():
        if not body.fixed:
            world.put(name, Pose((0.0, 0.0, k.ALOFT_MM)))


def set_down(world: World, name: str, pose: Pose) -> Pose:
    """Hold a piece at `pose`, or as little above it as is free, and lower it. It is not dropped from the sky, since
    its place may be under an overhang."""
    pose = pose.shifted(z=k.CLEAR_MM)
    world.put(name, pose)
    while (depth := placing.deepest_overlap(world, name).mm) > k.HULL_MARGIN_MM:
        pose = pose.shifted(z=max(depth, k.RESTS_ON_MM))
        world.put(name, pose)
    pose = placing.landing(world, name, pose).pose
    world.put(name, pose)
    return pose


@lru_cache(maxsize=1)
def _bench(plan: Plan) -> World:
    """A plan is built many times in a row. Its world is only measured in, and never stepped, so one will do."""
    return world_of(plan.layout)


def rebuild(plan: Plan, errors_mm: Array) -> Rebuilt:
    """Build the plan with each piece off by its row of `errors_mm`, in x and y. Scenery is where it is."""
    meant = plan.layout.pieces
    aimed = {
        name: piece.pose if piece.fixed else piece.pose.shifted(*error)
        for (name, piece), error in zip(meant.items(), errors_mm.tolist(), strict=True)
    }
    missed = None
    world = _bench(plan)
    for name, pose in aimed.items():
        world.put(name, pose)
    if parted := separate(world, plan.pairs, partial(_clash, plan)):
        aimed = world.poses()
    _clear(world)
    for name in (name for name in plan.under if not meant[name].fixed):
        pose = set_down(world, name, aimed[name])
        if pose.at[2] < aimed[name].at[2] - max(k.SEATING_MM, plan.layout.surroundings.seating_mm):
            missed = name
            break
        aimed[name] = pose
    return Rebuilt(replace(plan.layout.moved_to(aimed), motion=plan.layout.motion), parted, missed)


def _clash(plan: Plan, world: World, first: str, second: str) -> Clash | None:
    """A hand moves pieces only sideways. One that would hit a wall of what it stands on slides clear alone."""
    stands_on = first in plan.under[second]
    gaps = world.gaps(second, world.pose(second).shifted(z=k.RESTS_ON_MM if stands_on else 0.0), first, 0.0)
    hits = [gap for gap in gaps if gap.mm < -k.PARTED_MM and (not stands_on or abs(gap.away[2]) < k.WALL_RISE)]
    if not hits:
        return None
    deepest = min(hits, key=lambda gap: gap.mm)
    way = _level(deepest) if stands_on else _way_apart(world, plan, first, second)
    return Clash(way * (k.CLEAR_MM - deepest.mm), 0.0 if stands_on else 0.5)


def _level(gap: Clearance) -> Array:
    way: Array = np.array(gap.away[:2]) / math.hypot(*gap.away[:2])
    return way


def _way_apart(world: World, plan: Plan, first: str, second: str) -> Array:
    """Square to the gap between the two where they were meant to be, so that they keep their sides."""
    one = plan.layout.pieces[first]
    other = plan.layout.pieces[second]
    meant = other.pose.shifted(*np.subtract(world.pose(first).at, one.pose.at).tolist())
    walls = [gap for gap in world.gaps(second, meant, first, k.NEIGHBOUR_MM) if abs(gap.away[2]) < 1 - k.LEAST_RISE]
    nearest = min(walls, key=lambda gap: gap.mm, default=None)
    if nearest and nearest.mm > -k.RESTS_ON_MM:
        return _level(nearest)
    apart = np.subtract(other.pose.point(other.kind.centre_of_mass_mm), one.pose.point(one.kind.centre_of_mass_mm))[:2]
    way: Array = apart / math.hypot(*apart) if apart.any() else np.array([1.0, 0.0])
    return way

"""Giving pieces their exact poses, and making a world of them."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from tada.models.base.errors import quoted
from tada.models.base.text import say
from tada.models.geometry.pose import Pose, from_degrees, inverse, rotate, vec
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.mating import do_mate, trimmed
from tada.sim.physics.separation import separate
from tada.sim.physics.touching import survey
from tada.sim.physics.world import World
from tada.sim.state.arrangement import Arrangement
from tada.sim.state.layout import InitialMotion, Layout, Placed, Push


def world_of(layout: Layout) -> World:
    world = World(layout.tilt_deg, surroundings=layout.surroundings)
    for name, piece in layout.pieces.items():
        world.add(name, piece.kind, piece.pose, fixed=piece.fixed)
    return world


def separated(layout: Layout) -> Layout:
    """With the overlaps of a moment in mid-fall eased apart, so that it can be written as a scene."""
    with world_of(layout) as world:
        separate(world)
        return layout.moved_to(world.poses())


def restacked(layout: Layout) -> Layout:
    """With every piece lowered again where it is, from the lowest up: for after one has changed its shape."""
    with World() as world:
        for name, p in sorted(layout.pieces.items(), key=lambda item: placing.bottom_mm(item[1].kind, item[1].pose)):
            if p.fixed:
                world.add(name, p.kind, p.pose, fixed=True)
            else:
                placing.lower(world, name, p.kind, p.pose)
        return layout.moved_to(world.poses())


def _pose_on_table(arrangement: Arrangement, index: int) -> Pose:
    piece = arrangement.pieces[index]
    pose = Pose(vec((*piece.at_mm, 0.0)), from_degrees(piece.turn_deg))
    if math.hypot(*pose.point(piece.kind.centre_of_mass_mm)[:2]) > k.TABLE_RADIUS_MM:
        cause = say(
            "{piece} is off the table, which reaches {radius:g} mm from the centre",
            piece=quoted(piece.id),
            radius=k.TABLE_RADIUS_MM,
        )
        raise arrangement.source.error(cause, "pieces", index, "at_mm")
    return pose


def lay_out(arrangement: Arrangement, among: Layout | None = None) -> Layout:
    """Give every piece its exact pose, in order. A deep overlap, or a piece off the table, is `BadInput`.

    It is laid `among` what is there already, which is not part of the result.
    """
    layout = _posed(arrangement, among)
    velocities = {
        piece.id: (piece.velocity_mm_s, vec(np.radians(piece.spin_deg_s)))
        for piece in arrangement.pieces
        if any(piece.velocity_mm_s) or any(piece.spin_deg_s)
    }
    pushes = []
    for push in arrangement.pushes:
        at, turn = layout.pieces[push.piece].pose
        on_mm = rotate(inverse(turn), vec(np.subtract(push.at_mm, at))) if push.at_mm else None
        pushes.append(Push(push.piece, vec(push.force_g), push.from_s, push.for_s, on_mm))
    return replace(layout, motion=InitialMotion(velocities, tuple(pushes))) if velocities or pushes else layout


def _posed(arrangement: Arrangement, among: Layout | None) -> Layout:
    poses = [_pose_on_table(arrangement, index) for index in range(len(arrangement.pieces))]
    given = {
        piece.id: Placed(piece.kind, pose, piece.fixed) for piece, pose in zip(arrangement.pieces, poses, strict=True)
    }
    layout = Layout(given, arrangement.tilt_deg, arrangement.surroundings)
    exact = not among and all(len(piece.at_mm) == 3 for piece in arrangement.pieces)
    if exact and all(touch.gap_mm > -k.SNUG_MM for touch in survey(layout).touches):
        return layout  # there is nothing to lower or to part
    with world_of(among or Layout({})) as world:
        for index, (piece, pose) in enumerate(zip(arrangement.pieces, poses, strict=True)):
            if len(piece.at_mm) == 2:
                placing.lower(world, piece.id, piece.kind, pose, fixed=piece.fixed)
                continue
            world.add(piece.id, piece.kind, pose, fixed=piece.fixed)
            if placing.deepest_overlap(world, piece.id).mm <= k.SNUG_MM:
                continue
            _fit_mating_faces(world, piece.id)
            other, depth = placing.deepest_overlap(world, piece.id)
            if depth > k.MAX_OVERLAP_MM + k.PARTED_MM:
                cause = say(
                    "{piece} and {other} overlap by {depth:.2f} mm; the most allowed is {limit:g} mm",
                    piece=quoted(piece.id),
                    other=say("the floor") if other is None else quoted(other),
                    depth=depth,
                    limit=k.MAX_OVERLAP_MM,
                )
                raise arrangement.source.error(cause, "pieces", index, "at_mm")
        if any(len(piece.at_mm) == 3 for piece in arrangement.pieces):
            separate(world)
        return replace(layout, pieces={name: _placed(world, name) for name in layout.pieces})


def _fit_mating_faces(world: World, name: str) -> None:
    """Of a piece and each neighbour that it mates with, the one with more parts is the hollow one, and is trimmed."""
    for other, depth in placing.overlaps_of(world, name):
        if other is not None and depth > k.SNUG_MM and do_mate(_placed(world, name), _placed(world, other)):
            solid, hollow = sorted((name, other), key=lambda each: len(world.bodies[each].kind.shape.parts))
            piece = _placed(world, hollow)
            world.remove(hollow)
            world.add(hollow, trimmed(piece, _placed(world, solid)), piece.pose, fixed=piece.fixed)


def _placed(world: World, name: str) -> Placed:
    return Placed(world.bodies[name].kind, world.pose(name), world.bodies[name].fixed)

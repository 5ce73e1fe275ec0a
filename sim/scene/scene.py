"""A scene: pieces, where they go and what is expected of them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from tada.models.documents import Document
from tada.models.errors import quoted
from tada.models.kind import Kind
from tada.models.pose import Pose, Vec, from_degrees, to_degrees, vec
from tada.models.text import Words, say
from tada.sim.circus.boxes import STANDARD, Box
from tada.sim.physics import constants as k
from tada.sim.physics import placing
from tada.sim.physics.layout import Layout, Placed
from tada.sim.physics.solids import Solid, all_apart
from tada.sim.physics.world import World
from tada.sim.scene.tables import Expectations


@dataclass(frozen=True)
class Piece:
    id: str
    kind: Kind
    at_mm: tuple[float, ...]  # x and y: lowered onto whatever is there. With z: exactly there
    turn_deg: Vec = (0.0, 0.0, 0.0)

    @classmethod
    def at_pose(cls, name: str, kind: Kind, pose: Pose) -> Piece:
        return cls(name, kind, pose.at, to_degrees(pose.turn))


@dataclass(frozen=True)
class Scene:
    """A scene file's contents. `load_scene` reads one, and `judge` and `check` take one."""

    pieces: tuple[Piece, ...] = ()
    title: Words | None = None
    act: int = 1
    demands: tuple[str, ...] = ()
    challenge: str | None = None
    speed_token: int = 0
    tilt_deg: tuple[float, float] = (0.0, 0.0)
    props: Mapping[str, Kind] = field(default_factory=dict)  # the scene's own kinds, used or not
    expect: Expectations = field(default_factory=Expectations)
    box: Box = field(default=STANDARD, repr=False, compare=False)  # where its cards and guest stars are looked up
    source: Document = field(default=Document({}), repr=False, compare=False)


def _pose_on_table(scene: Scene, index: int) -> Pose:
    piece = scene.pieces[index]
    pose = Pose(vec((*piece.at_mm, 0.0)), from_degrees(piece.turn_deg))
    if math.hypot(*pose.point(piece.kind.centre_of_mass_mm)[:2]) > k.TABLE_RADIUS_MM:
        cause = say(
            "{piece} is off the table, which reaches {radius:g} mm from the centre",
            piece=quoted(piece.id),
            radius=k.TABLE_RADIUS_MM,
        )
        raise scene.source.error(cause, "pieces", index, "at_mm")
    return pose


def lay_out(scene: Scene) -> Layout:
    """Give every piece its exact pose, in order. A deep overlap, or a piece off the table, is `BadInput`."""
    poses = [_pose_on_table(scene, index) for index in range(len(scene.pieces))]
    given = {piece.id: Placed(piece.kind, pose) for piece, pose in zip(scene.pieces, poses, strict=True)}
    if all(len(piece.at_mm) == 3 for piece in scene.pieces) and all_apart(
        [Solid(placed.kind, placed.pose) for placed in given.values()], -k.PARTED_MM
    ):
        return Layout(given, scene.tilt_deg)  # there is nothing to lower or to part
    with World() as world:
        for index, (piece, pose) in enumerate(zip(scene.pieces, poses, strict=True)):
            if len(piece.at_mm) == 2:
                placing.lower(world, piece.id, piece.kind, pose)
                continue
            world.add(piece.id, piece.kind, pose)
            other, depth = placing.deepest_overlap(world, piece.id)
            if depth > k.MAX_OVERLAP_MM + k.PARTED_MM:
                cause = say(
                    "{piece} and {other} overlap by {depth:.2f} mm; the most allowed is {limit:g} mm",
                    piece=quoted(piece.id),
                    other=say("the floor") if other is None else quoted(other),
                    depth=depth,
                    limit=k.MAX_OVERLAP_MM,
                )
                raise scene.source.error(cause, "pieces", index, "at_mm")
        if any(len(piece.at_mm) == 3 for piece in scene.pieces):
            placing.part(world)
        return Layout({piece.id: Placed(piece.kind, world.pose(piece.id)) for piece in scene.pieces}, scene.tilt_deg)

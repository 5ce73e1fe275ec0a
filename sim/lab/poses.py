"""The ways in which a piece can rest, and how likely each is: estimated from its hull, or found by dropping it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import ConvexHull

from tada.models.geometry.pose import Array, Quat, inverse, rotate, vec
from tada.models.pieces.kind import Kind
from tada.sim.lab.balance import facing_down, on_table
from tada.sim.physics import constants as k
from tada.sim.physics.initial_poses import world_of
from tada.sim.physics.rest_monitor import RestMonitor
from tada.sim.state.layout import Layout, Placed, Surroundings
from tada.sim.turns.chance import derive_seed

PoseName = Literal["upright", "upside_down", "flat", "side", "end", "leaning", "rolling"]

DROP_MM = 30.0
_DROP_TICKS = 3 * k.TICKS_PER_S  # one that still rolls by then is taken as it lies
_STILL_TICKS = 6
_KEPT_TICKS = 45  # one that has rocked or rolled within a pose for this long is losing energy, and stays in it
_ROLLS = 0.022  # of its height: a piece that need not be lifted more to reach its next face rolls, as a 16-gon does
_ALIKE = 0.01  # poses whose heights and slants differ by less are mirror images, or the staves of a barrel
_SQUARE = math.cos(math.radians(7))


@dataclass(frozen=True)
class Rest:
    name: PoseName
    turn: Quat
    chance: float  # of ending so, if it is set down at random and rolls without a bounce
    faces: int  # how many of its hull's faces this stands for

    @property
    def rolls(self) -> bool:
        return self.name == "rolling"


@dataclass(frozen=True)
class Rests:
    poses: tuple[Rest, ...]
    normals: Array  # of the hull's triangles
    leads_to: Sequence[int]  # for each triangle, the pose to which it rolls

    def pose_of(self, turn: Quat) -> int:
        return self.leads_to[int((self.normals @ rotate(inverse(turn), (0.0, 0.0, -1.0))).argmax())]


def rests_of(kind: Kind) -> Rests:
    """Each triangle of the hull rolls down to a face that holds the piece, and brings it its share of the sphere."""
    hull = ConvexHull(kind.shape.corners - kind.centre_of_mass_mm)
    normals = hull.equations[:, :3]
    heights = -hull.equations[:, 3]
    triangles = hull.points[hull.simplices]
    sinks = _sinks(hull, triangles)
    faces = DisjointSet(sorted(set(sinks)))
    rolling = DisjointSet(sorted(set(sinks)))
    for one, others in enumerate(hull.neighbors):
        for corner, other in enumerate(others):
            a = sinks[one]
            b = sinks[other]
            if a < b:
                ridge = _distance_to_edge(*np.delete(triangles[one], corner, axis=0))
                if normals[a] @ normals[b] > math.cos(math.radians(0.5)):
                    faces.merge(a, b)
                if ridge < (1 + _ROLLS) * min(heights[a], heights[b]):
                    rolling.merge(a, b)
    shares = np.bincount(sinks, _solid_angles(triangles) / (4 * math.pi), len(triangles))
    groups: list[list[int]] = []
    rolls: list[bool] = []
    for members in sorted(map(sorted, rolling.subsets()), key=lambda members: -round(shares[members].sum(), 9)):
        # The face that it was drawn on stands for the rest, or else the one on which it lies lowest.
        members.sort(key=lambda face: (-normals[face, 2] < _SQUARE, round(float(heights[face]), 3)))
        first = members[0]
        is_round = bool((normals[members] @ normals[members[0]]).min() < math.cos(math.pi / 3))
        for group in groups:
            same_height = abs(heights[group[0]] / heights[first] - 1) < _ALIKE
            same_slant = abs(normals[group[0], 2] - normals[first, 2]) < _ALIKE
            if same_height and same_slant and _name(kind, normals[group[0]]) == _name(kind, normals[first]):
                group += members
                break
        else:
            groups.append(members)
            rolls.append(is_round)
    poses = tuple(
        Rest(
            "rolling" if is_round else _name(kind, normals[group[0]]),
            facing_down(vec(normals[group[0]])),
            float(shares[group].sum()),
            len({faces[face] for face in group}),
        )
        for group, is_round in zip(groups, rolls, strict=True)
    )
    number = {face: index for index, group in enumerate(groups) for face in group}
    return Rests(poses, normals, [number[sink] for sink in sinks])


def _sinks(hull: ConvexHull, triangles: Array) -> list[int]:
    """For each triangle, the one on which the piece stops: it tips over the edge that its weight is furthest beyond."""
    normals = hull.equations[:, None, :3]
    start, end = np.roll(triangles, -1, axis=1), np.roll(triangles, -2, axis=1)  # the edge opposite each corner
    outward = np.cross(end - start, normals)
    outward *= np.sign((outward * (start - triangles)).sum(axis=2, keepdims=True))
    beyond = -(outward * start).sum(axis=2) / np.maximum(np.linalg.norm(outward, axis=2), 1e-30)
    own = np.arange(len(triangles))
    following = np.where(beyond.max(axis=1) > 1e-7, hull.neighbors[own, beyond.argmax(axis=1)], own)
    for _ in range(len(triangles).bit_length()):
        following = following[following]
    return [int(sink) for sink in following]


def _distance_to_edge(a: Array, b: Array) -> float:
    along = np.clip(-(a @ (b - a)) / ((b - a) @ (b - a)), 0, 1)
    return float(np.linalg.norm(a + along * (b - a)))


def _solid_angles(triangles: Array) -> Array:
    a, b, c = (triangles / np.linalg.norm(triangles, axis=2, keepdims=True)).transpose(1, 0, 2)
    angles: Array = 2 * np.arctan2(abs((a * np.cross(b, c)).sum(axis=1)), 1 + (a * b + b * c + c * a).sum(axis=1))
    return angles


def _name(kind: Kind, down: Array) -> PoseName:
    if abs(down[2]) > _SQUARE:
        return "upright" if down[2] < 0 else "upside_down"
    if kind.stance.flat and abs(down @ kind.stance.axis) > _SQUARE:
        return "flat"
    middle, long = sorted(kind.shape.size)[1:]
    if long > 1.5 * middle and abs(down @ kind.stance.length) > _SQUARE:
        return "end"
    return "side" if down[2] ** 2 < 1 - _SQUARE**2 else "leaning"


def drops(kind: Kind, seed: int, count: int) -> list[int]:
    rests = rests_of(kind)
    return [drop(kind, rests, seed, number) for number in range(count)]


def drop(kind: Kind, rests: Rests, seed: int, number: int) -> int:
    """The pose in which the piece ends after it is let go at a random turn, a little above the table."""
    random = np.random.default_rng(derive_seed(seed, f"drop {number}")).normal(size=4)
    x, y, z, w = (random / np.linalg.norm(random)).tolist()
    pose = -1
    kept_ticks = 0
    aloft = Placed(kind, on_table(kind, (x, y, z, w)).shifted(z=DROP_MM))
    with world_of(Layout({"prop": aloft}, surroundings=Surroundings(floor_friction=kind.floor_friction))) as world:
        watch = RestMonitor(world)
        while watch.still_ticks < _STILL_TICKS and kept_ticks < _KEPT_TICKS and watch.ticks < _DROP_TICKS:
            world.tick()
            watch.observe(contacts=False)
            if watch.fallen:
                return rests.pose_of(watch.fallen["prop"].pose.turn)
            before = pose
            pose = rests.pose_of(watch.poses["prop"].turn)
            kept_ticks = kept_ticks + 1 if pose == before else 0
    return pose

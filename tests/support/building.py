"""Short ways to build scenes in tests."""

import math
from contextlib import contextmanager
from functools import cache
from unittest import mock

import shapely

from tada.models.base.text import Words
from tada.models.geometry.pose import Pose
from tada.models.geometry.shape import extruded
from tada.models.pieces.catalogue import BUILT_IN
from tada.models.pieces.kind import Kind
from tada.sim.physics.constants import SEATING_MM
from tada.sim.physics.following import StaticPath
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.physics.seating import Seating
from tada.sim.ring.ring import Ring
from tada.sim.scene.scene import Scene
from tada.sim.state.arrangement import ArrangedPiece
from tada.sim.state.commands import Bring, Grab, Lift

from .statics import DEPTH_MM


@contextmanager
def simulation_only(ending="knocks"):
    """A context in which the engine decides everything: statics and time stepping get nowhere, with this ending."""

    def path(groups, *_):
        return StaticPath(ending, groups.start, [])

    def seating(statics, *_):
        return Seating(None, path(statics.groups), [], moved_mm=0.0, furthest_mm=0.0, faller=None, is_brisk=False)

    with (
        mock.patch("tada.sim.physics.statics.follow", path),
        mock.patch("tada.sim.physics.deciding.seating_of", seating),
    ):
        yield


@cache
def block(width, height, depth=DEPTH_MM, **material):
    return Kind("block", Words("block"), extruded(shapely.box(-width / 2, 0, width / 2, height), depth), **material)


def prism(outline, depth=DEPTH_MM, **material):
    return Kind("prism", Words("prism"), extruded(shapely.Polygon(outline), depth), **material)


def tilt(degrees, towards_deg):
    """The turns about x and y that slope the table by `degrees`, downhill towards a compass angle from +x."""
    slope, way = math.radians(degrees), math.radians(towards_deg)
    about_y = math.asin(math.sin(slope) * math.cos(way))
    about_x = -math.atan2(math.sin(slope) * math.sin(way), math.cos(slope))
    return math.degrees(about_x), math.degrees(about_y)


def scene(*pieces, **settings):
    """Each piece is (kind, at_mm) or (kind, at_mm, turn_deg), and they are named a, b, c and so on."""
    names = [chr(ord("a") + i) if i < 26 else f"p{i}" for i in range(len(pieces))]
    return Scene(
        tuple(
            ArrangedPiece(name, BUILT_IN[kind] if isinstance(kind, str) else kind, *place)
            for name, (kind, *place) in zip(names, pieces, strict=True)
        ),
        **settings,
    )


def block_scene(blocks):
    return scene(*[(block(b.width, b.height), (b.x, 0, b.z)) for b in blocks])


def acrobat_scene(blocks):
    """The acrobats of a `random_tower`."""
    return scene(*[("blue", (0, float(b.x), b.z)) for b in blocks])


def sloppy_tower(random, count, error_mm=0.5, error_deg=3):
    def place():
        return tuple(random.uniform(-error_mm, error_mm, 2)), (0, 0, random.uniform(-error_deg, error_deg))

    return scene(*[("blue", *place()) for _ in range(count)])


def holds_live(layout, seconds):
    """Whether nothing moves more than seating allows, while a hand keeps a live ring awake beside the layout."""
    with Ring(layout) as ring:
        ring.send(Bring("spare", BUILT_IN["balloon"], Pose((0, -200, 0))))
        ring.send(Grab("spare"))
        ring.send(Lift(-90))  # on the floor, where it cannot be stepped by itself
        for _ in range(round(seconds * 60)):
            ring.tick()
        poses = ring.world.poses()
    return all(n in poses and moved_mm(p.kind, p.pose, poses[n]) <= SEATING_MM for n, p in layout.pieces.items())

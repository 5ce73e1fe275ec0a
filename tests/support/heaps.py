"""Random heaps of the standard pieces in three dimensions, as scenes: level, tilted and pushed. All are seeded."""

from dataclasses import replace

import numpy as np

from tada.models.geometry.pose import Pose, about, compose, rotate, to_degrees
from tada.models.pieces.catalogue import BUILT_IN
from tada.sim import make_scene
from tada.sim.physics.initial_poses import lay_out, separated, world_of
from tada.sim.physics.rest_monitor import RestMonitor
from tada.sim.state.layout import Layout, Placed, down_on

FAMILIES = ("level", "tilted", "pushed")
KINDS = tuple(BUILT_IN)
_LONGEST_TICKS = 180
_STILL_TICKS = 6


def dropped(random, count):
    """Pieces at random turns, each lowered onto those before it, and not yet let go."""
    pieces = []
    for _ in range(count):
        turn = [random.choice([0, 90, 90]) + random.normal(0, 6), random.normal(0, 6), random.uniform(0, 360)]
        pieces.append({"kind": KINDS[random.integers(len(KINDS))], "at_mm": random.normal(0, 8, 2), "turn_deg": turn})
    return lay_out(make_scene(pieces))


def heap(random, count=None):
    """A layout of two to five pieces that have tumbled over each other until they were nearly still."""
    layout = dropped(random, count or int(random.integers(2, 6)))
    with world_of(layout) as world:
        monitor = RestMonitor(world)
        while monitor.ticks < _LONGEST_TICKS and monitor.still_ticks < _STILL_TICKS:
            world.tick()
            monitor.observe(contacts=False)
    return separated(layout.moved_to(monitor.poses))


def scene_of(layout, **keys):
    """The layout's pieces at their exact poses, with any other keys of a scene."""
    pieces = [
        {"id": name, "kind": piece.kind.name, "at_mm": piece.pose.at, "turn_deg": to_degrees(piece.pose.turn)}
        for name, piece in layout.pieces.items()
    ]
    return make_scene(pieces, **keys)


def tilt_towards(downhill_deg, tilt_deg):
    """The `tilt_deg` of a table that slopes so steeply, down a heading from +x towards +y."""
    heading, slope = np.radians([downhill_deg, tilt_deg])
    x, y, z = np.sin(slope) * np.cos(heading), np.sin(slope) * np.sin(heading), np.cos(slope)
    return float(np.degrees(np.arctan2(-y, z))), float(np.degrees(np.arcsin(x)))


def random_scene(seed):
    """A heap, and its family. Each seed gives one scene, whatever other seeds are run."""
    random = np.random.default_rng(seed)
    family = FAMILIES[seed % len(FAMILIES)]
    layout = heap(random)
    if family == "tilted":
        return scene_of(layout, tilt_deg=tilt_towards(random.uniform(0, 360), random.uniform(2, 28))), family
    if family == "pushed":
        return scene_of(layout, pushes=[_random_push(random, layout)]), family
    return scene_of(layout), family


def _random_push(random, layout):
    """On the piece that is highest, between its centre and a corner, with up to 0.8 of its weight."""
    name, piece = max(layout.pieces.items(), key=lambda item: item[1].pose.point(item[1].kind.centre_of_mass_mm)[2])
    point = np.add(random.choice(piece.kind.shape.corners), piece.kind.centre_of_mass_mm) / 2
    way = random.normal(size=3) * (1, 1, 0.5)
    force = way / np.linalg.norm(way) * piece.kind.mass_g * random.uniform(0.05, 0.8)
    return {"piece": name, "force_g": force, "at_mm": piece.pose.point(tuple(point)), "for_s": 0.5}


def disguised(layout, random):
    """The same scene, turned about z, shifted, and listed in another order."""
    turn = about((0, 0, 1), degrees := random.uniform(0, 360))
    shift = (*random.uniform(-30, 30, 2), 0.0)
    pieces = {}
    for name in random.permutation(list(layout.pieces)).tolist():
        kind, pose, fixed = layout.pieces[name].kind, layout.pieces[name].pose, layout.pieces[name].fixed
        pieces[name] = Placed(kind, Pose(rotate(turn, pose.at), compose(turn, pose.turn)).shifted(*shift), fixed)
    motion = layout.motion
    if motion:
        pushes = tuple(replace(push, force_g=rotate(turn, push.force_g)) for push in motion.pushes)
        velocities = {name: (rotate(turn, v), rotate(turn, w)) for name, (v, w) in motion.velocities.items()}
        motion = replace(motion, velocities=velocities, pushes=pushes)
    x, y, z = down_on(layout.tilt_deg)
    tilt = tilt_towards(np.degrees(np.arctan2(y, x)) + degrees, np.degrees(np.arctan2(np.hypot(x, y), -z)))
    return Layout(pieces, tilt, layout.surroundings, motion)

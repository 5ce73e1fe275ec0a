"""The simulation alone, with no word from statics."""

from tada.sim.physics import constants as k
from tada.sim.physics.initial_motion import launch, pushing
from tada.sim.physics.initial_poses import world_of
from tada.sim.physics.rest_monitor import moved_mm
from tada.sim.state.layout import InitialMotion


def poses_by_tick(layout, seconds):
    motion = layout.motion or InitialMotion()
    with world_of(layout) as world:
        launch(world, motion)
        for tick in range(round(seconds * k.TICKS_PER_S)):
            world.tick(pushing(world, motion.pushes, tick))
            yield world.poses()


def stepped(layout, seconds):
    *_, poses = poses_by_tick(layout, seconds)
    return poses


def furthest_mm(layout, seconds):
    """How far from its place any point is after so long."""
    poses = stepped(layout, seconds)
    return max(moved_mm(piece.kind, piece.pose, poses[name]) for name, piece in layout.pieces.items())

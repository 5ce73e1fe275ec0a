"""A scene's starting speeds and pushes, acted out in a world."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from tada.models.geometry.pose import rotate, vec
from tada.sim.physics import constants as k
from tada.sim.physics.world import World
from tada.sim.state.layout import STILL, InitialMotion, Push


def launch(world: World, motion: InitialMotion) -> None:
    for name, velocity in motion.velocities.items():
        world.launch(name, *velocity)


def last_tick(motion: InitialMotion) -> int:
    """How many ticks pass before the last push has ended."""
    return math.ceil(motion.ends_s * k.TICKS_PER_S)


def pushing(world: World, pushes: Sequence[Push], tick: int) -> Callable[[], None] | None:
    """What to do before each step of a tick. A step that a push only partly covers gets its share of the impulse."""
    start_s = tick / k.TICKS_PER_S
    end_s = (tick + 1) / k.TICKS_PER_S
    due = [p for p in pushes if p.from_s < end_s and start_s < p.from_s + p.for_s and p.piece in world.bodies]
    now_s = start_s

    def before_step() -> None:
        nonlocal now_s
        step_s = world.step_s
        for push in due:
            share = (min(now_s + step_s, push.from_s + push.for_s) - max(now_s, push.from_s)) / step_s
            if share > 0:
                force = vec([g * share * world.surroundings.gravity_mm_s2 for g in push.force_g])
                torque = STILL
                if push.on_mm:
                    arm = vec(np.subtract(push.on_mm, world.bodies[push.piece].kind.centre_of_mass_mm))
                    torque = vec(np.cross(rotate(world.pose(push.piece).turn, arm), force))
                world.push(push.piece, force, torque)
        now_s += step_s

    return before_step if due else None

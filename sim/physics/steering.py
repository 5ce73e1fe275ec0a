"""Letting a slide change its direction and its spin, as Coulomb's law has it.

Bullet's rigid solver takes each point's direction of slip from the velocities that the two bodies would have with no
contact, and holds the point to it by a sideways force, which Coulomb's law does not have. For a straight slide on
scenery that direction is right. But a piece that spins, or slides on a loose one, would run on as if in a groove.

So after each step of h the sideways forces are taken back. With their sum F and their moment M about the normal,

    v -= s F h / m        w -= s M h / I        s = 1 / (1 + f h / (m u))        m u² = m v² + I w²

where v and w are the slip and the spin about the normal, and f is all the friction along the slip. The factor s makes
the step implicit, so that a slow slip does not overshoot. The forces did no work, so u is kept.
"""

from __future__ import annotations

import math

import numpy as np

from tada.models.geometry.pose import vec
from tada.sim.physics.bodies import EngineBody
from tada.sim.physics.constants import MM_PER_UNIT
from tada.sim.physics.engine import bullet


def steer(client: int, slider: EngineBody, support: int, step_s: float) -> None:
    """`support` is the number of a body or a floor. All here is in the engine's units."""
    points = bullet.getContactPoints(slider.number, support, physicsClientId=client)
    if not points:
        return
    centre, turn = bullet.getBasePositionAndOrientation(slider.number, client)
    velocity, spin = np.array(bullet.getBaseVelocity(slider.number, client))
    its_velocity, its_spin = bullet.getBaseVelocity(support, client)
    normal = np.array(points[0][7])
    slip = velocity - its_velocity
    slip -= normal * (slip @ normal)
    twist = (spin - its_spin) @ normal
    mass = slider.kind.mass_g
    inertia = 1 / (normal @ slider.spin_from(vec(normal), turn)) / MM_PER_UNIT**2
    speed = math.sqrt(slip @ slip + inertia / mass * twist**2)
    if not speed:
        return

    rows = np.array([(*point[6], point[10], *point[11], point[12], *point[13]) for point in points])
    x, y, z = normal
    levers = (rows[:, :3] - centre) @ [[0, z, -y], [-z, 0, x], [y, -x, 0]]  # each point's velocity for a unit of twist
    along = rows[:, 3:4] * rows[:, 4:7]
    sideways = rows[:, 7:8] * rows[:, 8:11]
    if np.vdot(along, slip + twist * levers) > 0:  # friction cannot speed a slider up, so these act on the support
        sideways = -sideways

    share = step_s / (1 + abs(rows[:, 3]).sum() * step_s / (mass * speed))
    new_slip = slip - share * sideways.sum(axis=0) / mass
    new_twist = twist - share * np.vdot(sideways, levers) / inertia
    scale = speed / math.sqrt(new_slip @ new_slip + inertia / mass * new_twist**2)
    velocity += scale * new_slip - slip
    spin += (scale * new_twist - twist) * normal
    bullet.resetBaseVelocity(slider.number, velocity.tolist(), spin.tolist(), client)

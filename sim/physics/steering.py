"""Letting the slip of one loose piece on another change its direction, as Coulomb's law has it.

Bullet's rigid solver takes each point's direction of slip from the velocities that the two bodies would have in free
fall, and holds the point to it by a sideways force, which Coulomb's law does not have. On scenery, gravity keeps that
direction right. Between two loose pieces gravity cancels, and a slider would run on as if in a groove.

So after each step of h the sideways forces are taken back. With their sum F and their moment M about the normal,

    v -= s F h / m        w -= s M h / I        s = 1 / (1 + |f| h / (m |v|))

where v and w are the slip and the spin about the normal, and f is the friction along the slip. The factor s makes the
step implicit, so that a slow slip does not overshoot. The forces did no work, so the energy of v and w is kept.
"""

from __future__ import annotations

import math

import numpy as np

from tada.models.geometry.pose import vec
from tada.sim.physics.bodies import ContactModel, EngineBody
from tada.sim.physics.constants import MM_PER_UNIT
from tada.sim.physics.engine import bullet


def steer(client: int, slider: EngineBody, support: EngineBody, step_s: float) -> None:
    """All here is in the engine's units."""
    if slider.model is not ContactModel.CLIPPED:
        return
    points = bullet.getContactPoints(slider.number, support.number, physicsClientId=client)
    if not points:
        return
    centre, turn = bullet.getBasePositionAndOrientation(slider.number, client)
    velocity, spin = np.array(bullet.getBaseVelocity(slider.number, client))
    its_velocity, its_spin = bullet.getBaseVelocity(support.number, client)
    normal = np.array(points[0][7])
    slip = velocity - its_velocity
    slip -= normal * (slip @ normal)
    twist = (spin - its_spin) @ normal
    speed = math.hypot(*slip)
    if not speed:
        return

    rows = np.array([(*point[6], point[10], *point[11], point[12], *point[13]) for point in points])
    along = rows[:, 3] @ rows[:, 4:7]
    sideways = rows[:, 7:8] * rows[:, 8:11] * (-1 if along @ slip > 0 else 1)  # Bullet may give the support's forces
    moments = (rows[:, :3] - centre).T @ sideways
    moment = (moments - moments.T)[(1, 2, 0), (2, 0, 1)] @ normal

    mass = slider.kind.mass_g
    inertia = 1 / (normal @ slider.spin_from(vec(normal), turn)) / MM_PER_UNIT**2
    share = step_s / (1 + math.hypot(*along) * step_s / (mass * speed))
    new_slip = slip - share * sideways.sum(axis=0) / mass
    new_twist = twist - share * moment / inertia
    scale = math.sqrt((mass * speed**2 + inertia * twist**2) / (mass * new_slip @ new_slip + inertia * new_twist**2))
    velocity += scale * new_slip - slip
    spin += (scale * new_twist - twist) * normal
    bullet.resetBaseVelocity(slider.number, velocity.tolist(), spin.tolist(), client)

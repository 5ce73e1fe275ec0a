"""Rolling resistance, without which a dowel would roll and a rocker would rock for ever.

Two pieces that roll on each other meet a couple M = c N against their turning, where N is their load. The arm c is a
share of the height of the nearer centre of mass over the contact. It is applied once a tick, as an angular impulse
that never takes more than a share of the turning, so it fades as they stop and holds nothing still.

It acts on curves, and on what hangs. A piece that rocks on sharp edges is slowed only by its impacts.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np

from tada.models.geometry.pose import Vec, cross_vec, inverse, rotate, vec
from tada.sim.physics import constants as k
from tada.sim.physics.bodies import EngineBody
from tada.sim.physics.contact_pairs import BodyState, ContactPair


def resisted_spins(
    bodies: Mapping[str, EngineBody],
    before: Mapping[str | None, BodyState],
    pairs: Sequence[ContactPair],
    factor: float,
) -> dict[str, Vec]:
    """The new spins of the pieces that it slows. `before` has those that can move, and `factor` scales the arm."""
    states = dict(before)
    spins = {}
    for pair in pairs:
        spin = pair.relative_spin(states)
        rate = math.hypot(*spin)
        loose = [name for name in pair.names if name in states]
        if not loose or rate * max(bodies[name].hulls.radius_mm for name in loose) < k.LEAST_ROLL_MM_S:
            continue
        axis = (spin[0] / rate, spin[1] / rate, spin[2] / rate)
        if pair.load <= 0 or (rate < k.SWAY_RAD_S and _lies_flat(pair, axis)):
            continue  # a stack sways on its soft contacts, and a kick in each tick would feed that
        heights = [_height_mm(pair, name, states[name]) for name in loose]
        if min(heights) > 0 and any(_is_on_edge(pair, name, bodies[name], states[name], axis) for name in loose):
            continue
        arm_mm = factor * max(k.LEAST_ROLLING_MM, k.ROLLING * min(map(abs, heights)))
        responses = {name: bodies[name].spin_from(axis, states[name].turn) for name in loose}
        stopping_impulse = rate / sum(p * axis[0] + q * axis[1] + r * axis[2] for p, q, r in responses.values())
        impulse = min(pair.load * arm_mm / k.TICKS_PER_S, k.ROLLING_FADE * stopping_impulse)
        for name, (p, q, r) in responses.items():
            x, y, z = states[name].spin
            by = -impulse if name == pair.first else impulse
            spins[name] = (x + by * p, y + by * q, z + by * r)
            states[name] = states[name]._replace(spin=spins[name])
    return spins


def _lies_flat(pair: ContactPair, axis: Vec) -> bool:
    """Whether a pair's contact points are spread across the axis that it turns about, as a rolling pair's are not."""
    x, y, z = cross_vec(axis, pair.main[1])
    reaches = [x * p + y * q + z * r for p, q, r in pair.places()]
    return max(reaches) - min(reaches) > k.FLAT_MM * math.hypot(x, y, z)


def _height_mm(pair: ContactPair, name: str, state: BodyState) -> float:
    """Of a piece's centre over the contact, the way that it is pushed. It is negative if the piece hangs there."""
    point, normal = pair.main
    height = sum((state.centre[i] - point[i]) * normal[i] for i in range(3))
    return height if name == pair.first else -height


def _is_on_edge(pair: ContactPair, name: str, body: EngineBody, state: BodyState, axis: Vec) -> bool:
    """Whether the piece could turn through a wide angle, one way and the other, before another corner touched.

    On a curve that angle is the one between two facets. On a flat face it is nothing.
    """
    point, normal = pair.main
    into_body = inverse(state.turn)
    up = rotate(into_body, normal if name == pair.first else vec([-part for part in normal]))
    forward = cross_vec(rotate(into_body, axis), up)
    sine = math.hypot(*forward)
    if sine < k.LEAST_ROLL_SINE:
        return False  # it spins like a top
    offset = rotate(into_body, (point[0] - state.centre[0], point[1] - state.centre[1], point[2] - state.centre[2]))
    ahead, above = np.array([np.divide(forward, sine), up]) @ (body.hulls.corners_mm - offset).T
    angles = np.arctan2(above, ahead)[(above > -k.SAME_CORNER_MM) & (np.hypot(ahead, above) > k.SAME_CORNER_MM)]
    angles = np.where(angles < -math.pi / 2, angles + math.tau, angles)
    return len(angles) > 0 and math.pi - float(np.ptp(angles)) > math.radians(k.SHARP_DEG)

"""The way up in which the hand holds a piece that it has just picked up."""

from __future__ import annotations

import math
from itertools import product

from tada.models.geometry.pose import Quat, X, Y, Z, about, compose, from_degrees, inverse, rotate
from tada.models.pieces.kind import MAY_LIE, Kind
from tada.sim.ring import constants as h

_WAYS_UP = [from_degrees(turn) for turn in ((0, 0, 0), (0, 180, 0), (0, 90, 0), (0, -90, 0), (90, 0, 0), (-90, 0, 0))]


def angle_deg(a: Quat, b: Quat) -> float:
    return math.degrees(2 * math.acos(min(1.0, abs(compose(a, inverse(b))[3]))))


def posture(kind: Kind, turn: Quat) -> Quat:
    """The nearest level pose. A piece that lies comes upright, and one that fell askew comes square to the act."""
    lying = kind.stance.is_lying(turn)
    if kind.role not in MAY_LIE and lying and abs(rotate(turn, Z)[2]) < 0.9:
        return about(Z, 0 if rotate(turn, X)[0] > -0.5 else 180)
    if kind.role == "beam" and not lying and not kind.stance.is_on_end(turn):  # it is on its narrow side
        turn = compose(turn, about(kind.stance.length, 90))
    elif kind.role == "barrel" and lying:  # it may have rolled by any amount
        x, y, _ = rotate(turn, Z)
        turn = compose(about(Z, math.degrees(math.atan2(y, x))), about(Y, 90)) if kind.stance.axis == Z else turn

    def nearest(step: float) -> Quat:
        poses = (compose(about(Z, step * n), up) for n, up in product(range(round(360 / step)), _WAYS_UP))
        return min(poses, key=lambda pose: round(angle_deg(pose, turn), 3))

    fine = nearest(h.TURN_STEP_DEG)
    return fine if angle_deg(fine, turn) < h.MEANT_DEG else nearest(90)

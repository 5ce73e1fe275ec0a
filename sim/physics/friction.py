"""What the engine needs help with where wood rolls or slides."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from tada.models.geometry.pose import UPRIGHT, Quat, Vec, inverse, rotate
from tada.sim.physics import constants as k
from tada.sim.physics.engine import Body, bullet

_STILL: Vec = (0.0, 0.0, 0.0)


def _yield(body: Body, turn: Quat, axis: Vec) -> Vec:
    """The spin that a unit of angular impulse about an axis gives a body whose principal frame is at `turn`."""
    (x, y, z) = rotate(inverse(turn), axis)
    (p, q, r) = body.moments_g_mm2
    return rotate(turn, (x / p, y / q, z / r))


def _lies_flat(points: list[Any], axis: Vec) -> bool:
    """Whether a pair's contact points are spread across the axis that it turns about, as a rolling pair's are not."""
    first = points[0][6]
    for point in points[1:]:
        x, y, z = ((point[6][i] - first[i]) * k.MM_PER_UNIT for i in range(3))
        if x * x + y * y + z * z - (x * axis[0] + y * axis[1] + z * axis[2]) ** 2 > k.FLAT_MM**2:
            return True
    return False


class Rubbing:
    def __init__(self, client: int, floor: int, new_floor: Callable[[], int]) -> None:
        self._client = client
        self._floor = floor
        self._new_floor = new_floor
        self._own_floors: dict[int, int] = {}
        self._spare: list[int] = []
        self.sliders: list[int] = []
        self.launched: set[int] = set()  # before its first step, the engine does not know what a body is on

    def attend(self, bodies: Mapping[int, Body], velocities: Mapping[int, tuple[Vec, Vec]]) -> None:
        """Call before each tick, with the velocities of the bodies that can move."""
        spins = {number: spin for number, (_, spin) in velocities.items()}
        gliding = [
            number
            for number, ((x, y, _), (p, q, _)) in velocities.items()
            if math.hypot(x, y) > max(k.SLIDE_MM_S, 2 * math.hypot(p, q) * bodies[number].hulls.radius_mm)
        ]
        self.sliders = []
        turning = (math.hypot(*spin) * bodies[n].hulls.radius_mm > k.LEAST_ROLL_MM_S for n, spin in spins.items())
        if not gliding and not any(turning):
            return
        pairs: dict[tuple[int, int], list[Any]] = defaultdict(list)
        for point in bullet.getContactPoints(physicsClientId=self._client):
            pairs[point[1], point[2]].append(point)
        self._resist_rolling(bodies, spins, pairs)
        grounded = {a if a in bodies else b for a, b in pairs if a not in bodies or b not in bodies}
        self.sliders = [number for number in gliding if number in grounded or number in self.launched]
        self.launched.clear()
        for number in self.sliders:
            self._give_floor(number)

    def _resist_rolling(
        self, bodies: Mapping[int, Body], spins: dict[int, Vec], pairs: Mapping[tuple[int, int], list[Any]]
    ) -> None:
        """Each pair that turn on each other meet a couple in proportion to their load.

        It fades as the turning stops, and so holds nothing still: the angles of tipping and sliding stay as they are.
        """
        before = dict(spins)
        for (a, b), points in pairs.items():
            load = sum(point[9] for point in points) * k.MM_PER_UNIT
            (x, y, z) = spins.get(a, _STILL)
            (u, v, w) = spins.get(b, _STILL)
            rate = math.hypot(x - u, y - v, z - w)
            radius = max((bodies[n].hulls.radius_mm for n in (a, b) if n in spins), default=0.0)
            if rate * radius < k.LEAST_ROLL_MM_S or load <= 0:
                continue
            axis = ((x - u) / rate, (y - v) / rate, (z - w) / rate)
            if rate < k.SWAY_RAD_S and _lies_flat(points, axis):
                continue  # this is a stack's sway on its soft contacts, which a kick in each tick would feed
            places = {n: bullet.getBasePositionAndOrientation(n, self._client) for n in (a, b) if n in spins}
            yields = {n: _yield(bodies[n], turn, axis) for n, (_, turn) in places.items()}
            at, normal = points[0][6:8]
            height = min(abs(sum((centre[i] - at[i]) * normal[i] for i in range(3))) for centre, _ in places.values())
            ease = sum(p * axis[0] + q * axis[1] + r * axis[2] for p, q, r in yields.values())
            couple = load * max(k.LEAST_ROLLING_MM, k.ROLLING * height * k.MM_PER_UNIT)
            impulse = min(couple / k.TICKS_PER_S, k.ROLLING_FADE * rate / ease)
            for number, (p, q, r) in yields.items():
                (x, y, z) = spins[number]
                by = impulse if number == b else -impulse
                spins[number] = (x + by * p, y + by * q, z + by * r)
        for number, spin in spins.items():
            if spin is not before[number]:
                bullet.resetBaseVelocity(number, angularVelocity=spin, physicsClientId=self._client)

    def _give_floor(self, number: int) -> None:
        """Bullet forgets a contact point that has slid a little, and finds only one new one in a step. So a sliding
        piece would rattle from corner to corner, and lose a lot of speed by it. It gets a floor of its own, the same
        plane at rest, whose origin is kept under it."""
        if number not in self._own_floors:
            own = self._own_floors[number] = self._spare.pop() if self._spare else self._new_floor()
            bullet.setCollisionFilterGroupMask(own, -1, 0, 0, self._client)
            bullet.setCollisionFilterPair(number, own, -1, -1, 1, self._client)
            bullet.setCollisionFilterPair(number, self._floor, -1, -1, 0, self._client)

    def follow_sliders(self) -> None:
        """Call before each step."""
        for number in self.sliders:
            x, y, _ = bullet.getBasePositionAndOrientation(number, self._client)[0]
            bullet.resetBasePositionAndOrientation(self._own_floors[number], (x, y, 0.0), UPRIGHT, self._client)

    def forget(self, number: int) -> None:
        """Call before a body is removed, since another may be given its number."""
        if number in self._own_floors:
            own = self._own_floors.pop(number)
            bullet.setCollisionFilterPair(number, self._floor, -1, -1, 1, self._client)
            bullet.setCollisionFilterPair(number, own, -1, -1, 0, self._client)
            self._spare.append(own)
